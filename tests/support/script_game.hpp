// A pattern file, played on a field of 480 by 640 pixels with a wall, a body and a ship in it.
#pragma once

#include <salvo/checksum.hpp>
#include <salvo/script.hpp>

#include <fstream>
#include <iterator>

namespace test {

/// The text of a pattern file, by its path from the root of the project.
inline std::string pattern_file(const std::string& path) {
    std::ifstream file(std::string(SALVO_TESTS_DIR) + "/../" + path + ".salvo", std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}
inline std::string example_pattern(const std::string& name) { return pattern_file("examples/patterns/" + name); }
inline std::string every_feature() { return pattern_file("tests/script/everything"); }

struct ScriptGame {
    static constexpr salvo::i32 px = 256;
    static constexpr salvo::Aabb field{{-240 * px, -320 * px}, {240 * px, 320 * px}};

    salvo::Shots<2> shots{0};
    salvo::script::Player player{};
    salvo::Rng rng{7};
    salvo::script::Handle handle{};
    salvo::i32 ticks = 0;

    static constexpr auto salvo_fields() { return "shots player rng handle ticks"; }
    friend bool operator==(const ScriptGame&, const ScriptGame&) = default;

    /// One whose first pattern has been started.
    static ScriptGame of(const salvo::script::Program& program, salvo::u32 capacity) {
        ScriptGame game{salvo::Shots<2>(capacity, program.options()), {program, capacity}};
        const auto started = game.player.start(program.patterns()[0], {0, -80 * px}, {.scale = px, .field = field});
        if (started) game.handle = *started;
        return game;
    }

    salvo::script::Report tick() {
        const salvo::Vec<2> ship{salvo::sim::polar(ticks++ % 400 * 900, 120 * px).y, 200 * px};
        const salvo::Target<2> targets[] = {
            salvo::Target<2>::ball(ship, 30 * px),
            {.box = {{-240 * px, 0}, {-200 * px, 300 * px}}, .role = salvo::Role::wall}};
        if (ticks == 140) player.signal("rage");
        const salvo::script::Report report = player.tick(shots, ship, rng);
        shots.step(field.grown(16 * px), targets);
        player.report_strikes(shots.collide(targets), targets);
        return report;
    }
};

}  // namespace test
