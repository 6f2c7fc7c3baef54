// Plays pattern files with the C++ headers, and prints their checksums. headless/peer_test.gd plays the same game.
#include <salvo/script.hpp>
#include <salvo/world.hpp>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

namespace {

using namespace salvo;

constexpr i32 px = 256;
constexpr u32 capacity = 4096;

// No example homes. The last of these has nothing to home on in its first 60 ticks.
constexpr const char* homing[] = {
    "pattern main { repeat every 9 { ring 5 { fire { seek 3, lead } } } }",
    "pattern main { repeat every 9 { ring 5 { fire { seek 5, reach 90, pierce 2, once } } } }",
    "pattern main { repeat every 9 { ring 5 { fire { seek 2, curve 0.7, thrust 0.01 }, fire { pull 0.03 } } } }",
};

bool play(const std::string& name, const std::string& text, i32 ship_comes = 0) {
    const Result<script::Program> program = script::read(text);
    if (!program) return false;

    const Aabb field{{0, 0}, {480 * px, 640 * px}};
    // The addon's first look is that of a file which names none.
    World<2> world({.capacity = capacity, .bounds = field.grown(32 * px), .seed = 7, .field = field, .looks = {""}});
    const std::uint8_t wall[] = {1, 1, 1, 1};
    if (!world.set_tiles({100 * px, 400 * px}, {20 * px, 20 * px}, {4, 1}, wall)) return false;
    const auto ship_at = [&](i32 tick) {
        Target<2> ball = Target<2>::ball({(100 + tick) * px, 360 * px}, 10 * px);
        ball.layers = tick >= ship_comes;
        return ball;
    };
    const BodyId ship = world.add(ship_at(0));
    if (!world.play(*program, "main", {240 * px, 200 * px}, {.layers = 1, .rank = 0.5_fx})) return false;

    std::size_t hits = 0;
    for (i32 tick = 0; tick < 240; ++tick) {
        world.move(ship, ship_at(tick).box.min);
        if (tick == ship_comes) world.set_parts(ship, {ship_at(tick)});
        for (const StrikeEvent<2>& strike : world.tick().strikes) hits += strike.body == ship;
    }
    const auto sum = static_cast<i64>(checksum(world));
    std::cout << name << '\t' << ship_comes << '\t' << sum << '\t' << hits << '\n';
    return true;
}

}  // namespace

int main(int count, char** files) {
    for (int i = 1; i < count; ++i) {
        std::ostringstream text;
        text << std::ifstream(files[i], std::ios::binary).rdbuf();
        if (play(std::filesystem::path(files[i]).filename().string(), text.str())) continue;
        std::cerr << "could not play " << files[i] << '\n';
        return 1;
    }
    return play(homing[0], homing[0]) && play(homing[1], homing[1]) && play(homing[2], homing[2], 60) ? 0 : 1;
}
