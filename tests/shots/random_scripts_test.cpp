// Random pattern files, with ordinary and extreme values. A restored game has none of its short cuts, so it is the
// reference for one that has played on.
#include "support/test.hpp"

#include "support/script_game.hpp"

namespace {

using namespace salvo;

/// In a form, V is a value, T a time, P a property, E an event and B a block.
class Author {
public:
    Author(u64 seed, bool wild) : rng_(seed), wild_(wild) {}

    std::string file() {
        return filled("pattern main { repeat every 6 { ring 3 { fire at speed V B } } }\nshot other B", 0);
    }

private:
    using Forms = std::initializer_list<const char*>;

    std::string filled(std::string_view form, u32 depth) {
        std::string text;
        for (const char c : form) text += c >= 'A' && c <= 'Z' ? part(c, depth + 1) : std::string(1, c);
        return text;
    }
    std::string one_of(Forms forms, u32 depth) { return filled(forms.begin()[rng_.below(forms.size())], depth); }

    std::string part(char kind, u32 depth) {
        if (kind == 'T') return one_of({"0", "1", "2.5", "7", "V"}, depth);
        if (kind == 'E') return one_of({"edge", "hit", "wall", "death", "near V", "age T", "\"go\""}, depth);
        if (kind == 'P')
            return one_of({"speed", "speed", "speed", "heading", "radius", "length", "pace", "orbit", "thrust", "keep",
                           "drag", "min_speed", "max_speed", "curve", "seek", "pull", "gravity", "drift_x"},
                          depth);
        if (kind == 'V' && wild_ && rng_.below(3) == 0)
            return one_of({"forever", "(-forever - 1)", "0.0000000003", "8000000", "-70000"}, depth);
        if (kind == 'V' && depth < 6 && rng_.below(3) == 0)
            return one_of({"(V * V)", "(V / V)", "(V % V)", "(V - V)", "random(V, V)", "sqrt(V)", "angle_to(V, V)",
                           "distance", "rank", "[V, V][V]"},
                          depth);
        if (kind == 'V') return one_of({"0", "1", "-2", "0.1", "3", "30", "200"}, depth);

        std::string block = "{\n";
        for (u64 count = depth < 4 ? 2 + rng_.below(4) : 0; count > 0; --count)
            block += one_of({"P V",
                             "P to V over T",
                             "P by V over T ease in out",
                             "P to P over T ease out",
                             "wait T",
                             "turn V over T",
                             "aim over T",
                             "move to (V, V) over T",
                             "shift (V, V) over T",
                             "meanwhile B",
                             "on E B",
                             "until E B",
                             "for T B",
                             "if V B",
                             "fire attached B",
                             "fire other at speed V",
                             "detach",
                             "signal \"go\" within V",
                             "if V { vanish }",
                             "life V",
                             "delay T",
                             "beam V",
                             "trail 3",
                             "rehit V",
                             "bounces V, restitution V, edges bounce",
                             "edges wrap",
                             "fan 2 over V B",
                             "flipped, offset (V, V) B",
                             "at (V, V), toward (V, V) B",
                             "polygon 2 radius V sides V step V B",
                             "stack 2 over V every T B"},
                            depth) +
                     "\n";
        return block + "}";
    }

    Rng rng_;
    bool wild_;
};

}  // namespace

TEST_CASE("Random pattern files play on alike from a snapshot") {
    const char* const more = std::getenv("SALVO_TEST_SEEDS");
    u32 fired = 0;
    for (u64 seed = 0; seed < (more != nullptr ? std::strtoull(more, nullptr, 10) : 60); ++seed) {
        const std::string text = Author(seed, seed % 2 == 1).file();
        const auto program = script::read(text);
        CAPTURE(seed, text, program.error().message);
        REQUIRE(program);
        test::ScriptGame game = test::ScriptGame::of(*program, 64), twin = game;
        if (seed % 4 == 3)
            REQUIRE(game.player.start("main", {INT32_MAX, INT32_MIN + 9}, {.scale = seed % 8 == 3 ? 1 : INT32_MAX}));
        for (int tick = 0; tick < 40; ++tick) {
            const Result<void> restored = restore(snapshot(game), twin);
            CAPTURE(tick, restored.error().message);
            REQUIRE(restored);
            const script::Report report = game.tick();
            REQUIRE((twin.tick() == report && checksum(twin) == checksum(game)));
            fired += report.fired;
        }
    }
    CHECK(fired > 1000);
}
