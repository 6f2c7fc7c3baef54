// Times whole frames under Google Benchmark.
#pragma once

#include "../support/bench.hpp"
#include "frame.hpp"

#include <cstdlib>

namespace frames {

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
