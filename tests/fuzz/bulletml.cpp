// Feeds libFuzzer's input to `bulletml::read`, and to `restore` of a player. Whatever either accepts must play, and
// play on alike from a snapshot.
#include "../support/bulletml_game.hpp"
#include "fuzzing.hpp"

#include <salvo/snapshot.hpp>

#include <algorithm>

namespace {

using namespace salvo;
using Game = test::BulletmlGame;

using fuzzing::limits, fuzzing::require;

/// A restored pool and player have none of their short cuts yet, so each is a check on the other.
void play_on(Game& game, Game twin, int ticks) {
    const auto tick = [](Game& one) {
        const bulletml::Report report = one.player.tick(one.shots, {900, 20'000}, one.rng);
        one.shots.step(Aabb{}.grown(99'000));
        return report;
    };
    for (int i = 0; i < ticks; ++i) {
        if (i % 16 == 1) require(restore(snapshot(game), limits, twin) && twin == game, "it comes back the same");
        const bulletml::Report report = tick(game);
        require(i == 0 || tick(twin) == report, "both report alike");
        if (report.stopped != 0 && i != 0) break;
    }
    require(twin == game, "both play on alike");
}

void try_file(std::string_view text) {
    const Result<bulletml::Program> program = bulletml::read(text);
    if (!program) return require(program.error().message.starts_with("line "), "a refusal names a line");
    Game game{.player{{&*program, 1}, 40}};
    const Game fresh = game;
    game.player.start(0, {}, {.rank = 0.5_fx});
    play_on(game, fresh, 40);
}

void try_snapshot(std::span<const std::byte> bytes) {
    static const Game before;
    Game game = before;
    if (!restore(bytes, limits, game)) return require(game == before, "a refusal changes nothing");
    require(std::ranges::equal(snapshot(game), bytes), "an accepted snapshot saves to the same bytes");
    if (game.shots.options().motion && game.shots.options().keys != 0) play_on(game, before, 20);  // else it may assert
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's entry point
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzzing::try_both(data, size, try_file, try_snapshot);
    return 0;
}
