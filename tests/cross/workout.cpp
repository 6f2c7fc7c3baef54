// What `./dev cross` runs on each platform, from the root of the checkout. It is one file, so that any compiler builds
// it with one command.
//
//   workout play FILE     checks the pinned scenes and the worked cases, plays a seeded game, and saves it to FILE;
//                         prints the back end, the checks passed, and the checksum then and 300 ticks later
//   workout resume FILE   prints the checksum of the saved game, 300 ticks later
#ifdef _WIN32
#include <windows.h>
#endif

#define SALVO_TESTS_DIR "tests"
#include "pinned/patterns_test.cpp"
#include "shots/draw_test.cpp"
#include "vectors/aiming_test.cpp"
#include "vectors/followers_test.cpp"
#include "vectors/shots_test.cpp"

#include "arena.hpp"
#include "pattern.hpp"
#include "support/xxhash.hpp"

#include <salvo/bulletml/player.hpp>
#include <salvo/checksum.hpp>
#include <salvo/json.hpp>
#include <salvo/self_test.hpp>
#include <salvo/wire.hpp>

#include <cinttypes>

namespace {

struct Game {
    std::vector<test::Arena<2>> flat;
    std::vector<test::Arena<3>> deep;
    Shots<2> bullets{512, {.motion = true}};
    bulletml::Player player;
    Rng rng{4};

    static constexpr auto salvo_fields() { return "flat deep bullets player rng"; }

    void play() {
        for (int tick = 0; tick < 300; ++tick) {
            for (auto& arena : flat) arena.tick();
            for (auto& arena : deep) arena.tick();
            player.tick(bullets, flat[1].leader.pos, rng);
            bullets.step(Aabb{}.grown(200'000));
        }
    }
};

Game blank_game() {
    const auto program = test::pattern();
    REQUIRE(program);
    return {.flat = {}, .deep = {}, .player = {std::span(&*program, 1), 256}};
}

void succeeds(const auto& result) { test::require(bool(result), __FILE__, __LINE__, result.error().message.c_str()); }

/// Text and wire bytes must come back as they went, and must be the same everywhere too.
template <std::size_t N>
void transcribe(test::Arena<N>& arena) {
    const std::string text = write_json(arena);
    const auto read = read_json<test::Arena<N>>(text);
    succeeds(read);
    REQUIRE(*read == arena);

    std::byte wire[4 * wire_slot_size<N>];
    succeeds(write_wire(wire, arena.table));
    succeeds(read_wire(wire, arena.table));
    REQUIRE(*read == arena);
    arena.events ^= XXH3_64bits(text.data(), text.size()) ^ XXH3_64bits(wire, sizeof wire);
}

void play(const char* path) {
    succeeds(self_test());
    for (const auto test_case : test::registered) test_case();

    Game game = blank_game();
    for (const auto& [size, wild] : {std::pair{3'000, false}, {1 << 20, false}, {1 << 20, true}, {INT32_MAX, true}}) {
        game.flat.push_back({size, wild, Rng(game.flat.size()).fork(2)});
        game.deep.push_back({size, wild, Rng(game.deep.size()).fork(3)});
    }
    REQUIRE(game.player.start(0, {}, {.rank = 0.3_fx}));
    game.play();
    REQUIRE(game.player.size() > 20);
    for (auto& arena : game.flat) transcribe(arena);
    for (auto& arena : game.deep) transcribe(arena);

    const std::vector<std::byte> bytes = snapshot(game);
    std::ofstream file(path, std::ios::binary);
    REQUIRE(file.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size())));
    const u64 saved = checksum(game);
    game.play();
    std::printf("%s %u %016" PRIx64 " %016" PRIx64 "\n", simd_name(), test::passed, saved, checksum(game));
}

void resume(const char* path) {
    std::ifstream file(path, std::ios::binary);
    const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
    Game game = blank_game();
    succeeds(restore(std::as_bytes(std::span(bytes)), game));
    game.play();
    std::printf("%016" PRIx64 "\n", checksum(game));
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    const std::string_view verb = argc == 3 ? argv[1] : "";
    if (verb != "play" && verb != "resume") {
        std::fputs("usage: workout play FILE | resume FILE\n", stderr);
        return 2;
    }
    verb == "play" ? play(argv[2]) : resume(argv[2]);
}
