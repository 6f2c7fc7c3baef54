// A whole frame: fire, move, collide and fill a draw buffer, all on the clock.
#pragma once

#include "../support/bench.hpp"
#include "level.hpp"

#include <cstdlib>

namespace frames {

inline constexpr u32 warm_up_frames = 400;  ///< until slots are reused out of order, as in a game
inline constexpr u32 timed_frames = 450;

/// Gives the number of strikes.
template <class Game>
u64 play_frame(Level& level, Game& game) {
    level.move_enemies();
    while (game.size() < level.genre.shots) game.fire(level, level.next_volley());
    if (level.genre.replays) {
        game.save();
        for (u32 again = 0; again < level.genre.replays; ++again) {
            game.tick(level);
            game.save_spare();
        }
        game.load();
    }
    const u64 strikes = game.tick(level);
    game.draw();
    return strikes;
}

/// Another seed shows whether a gain holds beyond one level.
inline u32 seed() {
    const char* given = std::getenv("SALVO_BENCH_SEED");
    return given ? u32(std::strtoul(given, nullptr, 10)) : 1;
}

/// The games round differently, so they publish no digest. The report compares their counts of strikes instead.
template <class Game>
std::function<void(benchmark::State&)> play(const Genre& genre) {
    return [genre](benchmark::State& state) {
        Level level(genre, seed());
        Game game(level);
        benchmark::DoNotOptimize(&game);  // nothing reads the sprites or the spare save
        u64 strikes = 0;
        for (u32 frame = 0; frame < warm_up_frames; ++frame) strikes += play_frame(level, game);
        for ([[maybe_unused]] auto round : state)
            strikes += bench::timed(state, [&] { return play_frame(level, game); });
        state.counters["strikes"] = double(strikes);
    };
}

inline bench::Row row_of(const std::string& name, const Genre& genre) {
    return {"frame, " + name, genre.shots, timed_frames};
}

/// The row that two programs share: debug_build.cpp plays salvo's side, and frames_bench.cpp its baselines.
inline constexpr Genre debug_genre = danmaku(20'000);
inline bench::Row debug_row() { return row_of("danmaku, game at -O0", debug_genre); }

}  // namespace frames
