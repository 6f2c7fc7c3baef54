// BulletML, scripts and movement together, against libbulletml with a plain array of bullets.
#include "baseline/libbulletml_game.hpp"
#include "support/bench.hpp"
#include "support/bulletml_files.hpp"

#include <salvo/bulletml.hpp>

namespace bench {
namespace {

using Game = baseline::BulletmlGame;

constexpr u32 files = 226, ranks = 3, ticks = 600, capacity = 1 << 14;
constexpr Vec<2> origin{0, -160'000}, aim{37'000, 181'000}, corner{240'317, 320'317};

Game::Point in_pixels(Vec<2> pos) { return {pos.x / 1e3, pos.y / 1e3}; }

/// A round plays one file at one rank. `prepare(path, half_ranks)` gives its work, which counts the bullets fired.
void play_all(benchmark::State& state, auto prepare) {
    const std::vector<std::string> paths = game_patterns();
    Digest digest;
    u32 played = 0;
    for ([[maybe_unused]] auto round : state) {
        digest.add(prepare(paths[played / ranks % paths.size()], played % ranks));
        ++played;
    }
    digest.publish(state);
}

void ours(benchmark::State& state) {
    Shots<2> shots(capacity, {.motion = true});
    Rng rng;
    play_all(state, [&](const std::string& path, u32 halves) {
        // Both sides read $rand as $rank, so that they fire the same bullets and neither can fold it away.
        const bulletml::Program program = *bulletml::read(with_random(contents_of(path), "$rank"));
        bulletml::Player player({&program, 1}, capacity);
        shots.clear();
        return timed(state, [&] {
            player.start(0, origin, {.rank = Fixed::ratio(halves, 2)});
            u32 fired = 0;
            for (u32 tick = 0; tick < ticks; ++tick) {
                fired += player.tick(shots, aim, rng).fired;
                shots.step({Vec<2>{} - corner, corner});
            }
            return fired;
        });
    });
}

void theirs(benchmark::State& state, bool keeps_velocity) {
    const auto inside = [wall = in_pixels(corner)](Game::Point pos) {
        return std::abs(pos.x) < wall.x && std::abs(pos.y) < wall.y;
    };
    play_all(state, [&](const std::string& path, u32 halves) {
        const std::unique_ptr<BulletMLParser> parser = baseline::parse_bulletml(path);
        Game game(*parser, {in_pixels(origin), in_pixels(aim), halves / 2.0, halves / 2.0, keeps_velocity});
        return timed(state, [&] {
            for (u32 tick = 0; tick < ticks; ++tick) {
                game.run_scripts();
                game.move(inside);
            }
            return game.fired();
        });
    });
}

const Rows rows([] {
    const Row row{"BulletML, 600 ticks", files, files * ranks};
    add(row, "salvo", ours);
    add(row, "libbulletml", [](benchmark::State& state) { theirs(state, false); });
    add(row, "libbulletml, kept velocity", [](benchmark::State& state) { theirs(state, true); });
});

}  // namespace
}  // namespace bench
