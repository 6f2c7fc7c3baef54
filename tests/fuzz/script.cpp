// Feeds libFuzzer's input to `script::read`, and to `restore` of a player. Whatever either accepts must play, and play
// on alike from a snapshot.
#include "../support/script_game.hpp"
#include "fuzzing.hpp"

#include <algorithm>

namespace {

using namespace salvo;
using Game = test::ScriptGame;

using fuzzing::limits, fuzzing::require;

/// A restored pool and player have none of their short cuts yet, so each is a check on the other.
void play_on(Game& game, Game twin, int ticks) {
    for (int i = 0; i < ticks; ++i) {
        if (i % 8 == 1) {
            const Result<void> restored = restore(snapshot(game), limits, twin);
            require(restored && twin == game, "it comes back the same " + restored.error().message);
        }
        const script::Report report = game.tick();
        require(i == 0 || twin.tick() == report, "both report alike");
        if (report.stopped != 0 && i != 0) break;
    }
    require(twin == game, "both play on alike");
}

/// A form feed starts another file. Those are called "1", "2" and so on, and every path that begins with "x" is one
/// that imports the next, with no end.
void try_file(std::string_view text) {
    std::vector<std::string> files(1);
    for (const char c : text) c == '\f' ? void(files.emplace_back()) : files.back().push_back(c);
    const Result<script::Program> program = script::read(files[0], {}, [&](std::string_view path) {
        if (path.starts_with('x'))
            return std::optional("import \"x" + std::to_string(path.size()) + std::string(path) + '"');
        const std::size_t index = path.size() == 1 ? static_cast<std::size_t>(path[0] - '0') : files.size();
        return index < files.size() ? std::optional(files[index]) : std::nullopt;
    });
    const std::string& message = program.error().message;
    if (!program)
        return require(message.starts_with("line ") || message.starts_with("the file is ") ||
                           message.starts_with("in \""),
                       "a refusal names a line");
    if (program->patterns().empty()) return;
    Game game = Game::of(*program, 96);
    play_on(game, game, 48);
}

void try_snapshot(std::span<const std::byte> bytes) {
    static const Game before = Game::of(*script::read(test::every_feature()), 512);
    Game game = before;
    if (!restore(bytes, limits, game)) return require(game == before, "a refusal changes nothing");
    // A player from before version 4 is saved again as version 4. `play_on` checks that one.
    const std::vector<std::byte> again = snapshot(game);
    require(std::ranges::equal(again, bytes) || detail::get_number<u32>(&bytes[detail::version_place]) < 4,
            "an accepted snapshot saves to the same bytes");
    if (game.shots.options() == before.shots.options() && game.ticks < INT32_MAX / 2)
        play_on(game, before, 20);  // else it may assert
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's entry point
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzzing::try_both(data, size, try_file, try_snapshot);
    return 0;
}
