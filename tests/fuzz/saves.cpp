// Feeds libFuzzer's input to `restore` and `read_json`. What they refuse must change nothing, and what they accept must
// save again to the same bytes and play on.
#include "../support/saved_game.hpp"
#include "fuzzing.hpp"

#include <salvo/checksum.hpp>
#include <salvo/json.hpp>
#include <salvo/self_test.hpp>

namespace {

using namespace salvo;

using fuzzing::limits, fuzzing::require;

/// The two loaders plan a pool's next steps differently, so each is a check on the other.
template <class Game>
void play_on(const Game& game) {
    const std::string text = write_json(game);
    Result<Game> from_text = read_json<Game>(text, limits);
    require(from_text && *from_text == game && write_json(*from_text) == text, "JSON comes back the same");
    Game from_bytes;
    require(restore(snapshot(game), limits, from_bytes) && from_bytes == game, "a snapshot comes back the same");

    for (int tick = 0; tick < 3; ++tick) {
        from_text->tick();
        from_bytes.tick();
    }
    require(checksum(*from_text) == checksum(from_bytes), "both play on alike");
    require(bool(restore(snapshot(*from_text), limits, from_bytes)), "a state that was played to can be loaded");
}

template <class Game>
void try_snapshot(std::span<const std::byte> bytes, const Game& before) {
    Game game = before;
    if (!restore(bytes, limits, game)) return require(game == before, "a refusal changes nothing");
    require(std::ranges::equal(snapshot(game), bytes), "an accepted snapshot saves to the same bytes");
    play_on(game);
}

template <class Game>
void try_input(const std::uint8_t* data, std::size_t size, const Game& before) {
    if (const Result<Game> game = read_json<Game>({reinterpret_cast<const char*>(data), size}, limits)) play_on(*game);

    const auto input = std::as_bytes(std::span(data, size));
    try_snapshot(input, before);
    if (size < detail::header_size + detail::check_size) return;
    std::vector<std::byte> resealed(input.begin(), input.end());  // or nearly every input would stop at the check
    detail::seal(resealed);
    try_snapshot(resealed, before);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's entry point
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const test::Game game = test::game_after(9);
    static const detail::WorldScene<2> world;
    try_input(data, size, game);
    static const detail::SiegeScene<2> siege;
    try_input(data, size, world);
    try_input(data, size, siege);
    return 0;
}
