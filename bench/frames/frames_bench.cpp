// Whole frames of several kinds of game, against the same games in tuned floats and in plain ones.
#include "plain_game.hpp"
#include "play.hpp"
#include "salvo_game.hpp"
#include "tuned_game.hpp"

namespace bench {
namespace {

using frames::danmaku, frames::Genre;

auto play_tuned(const Genre& genre) {
    return [genre](benchmark::State& state) {
#ifdef __x86_64__
        if (frames::Avx2Loops::run_here()) return frames::play<frames::TunedGame<frames::Avx2Loops>>(genre)(state);
#endif
        frames::play<frames::TunedGame<frames::BaseLoops>>(genre)(state);
    };
}

void add_genre(const std::string& name, const Genre& genre) {
    const Row row = frames::row_of(name, genre);
    add(row, "salvo", frames::play<frames::SalvoGame>(genre));
    add(row, "tuned floats", play_tuned(genre));
    add(row, "plain structs", frames::play<frames::PlainGame>(genre));
}

const Rows rows([] {
    add_genre("jam", {.shots = 300, .enemies = 30, .side = 720, .thrusting = 10, .turning = 10, .homing = 10});
    add_genre("danmaku", danmaku(2'000));
    add_genre("danmaku", danmaku(20'000));
    add_genre("danmaku", danmaku(200'000, 2'000));
    add_genre("horde", {.shots = 2'000, .enemies = 3'000, .side = 4'000, .homing = 20, .pierce = 3});
    add_genre("horde", {.shots = 20'000, .enemies = 30'000, .side = 12'600, .homing = 20, .pierce = 3});
    add_genre("dungeon", {.shots = 500, .enemies = 100, .side = frames::tile * frames::tiles, .walls = true});

    Genre rollback = danmaku(2'000);
    rollback.replays = 8;
    add_genre("rollback by copy", rollback);
    rollback.snapshots = true;
    add_genre("rollback by snapshot", rollback);

    add(frames::debug_row(), "optimised", frames::play<frames::SalvoGame>(frames::debug_genre));
    add(frames::debug_row(), "tuned floats", play_tuned(frames::debug_genre));
});

}  // namespace
}  // namespace bench
