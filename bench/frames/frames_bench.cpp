// Whole frames of several kinds of game, against the same games in tuned floats and in plain ones.
#include "plain_game.hpp"
#include "play.hpp"
#include "salvo_game.hpp"
#include "tuned_game.hpp"

namespace bench {
namespace {

using frames::Genre;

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
    frames::each_genre(add_genre);
    add(frames::debug_row(), "optimised", frames::play<frames::SalvoGame>(frames::debug_genre));
    add(frames::debug_row(), "tuned floats", play_tuned(frames::debug_genre));
});

}  // namespace
}  // namespace bench
