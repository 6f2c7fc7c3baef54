// Plays pattern files with the C++ headers, and prints their checksums. headless/peer_test.gd plays the same game.
#include <salvo/checksum.hpp>
#include <salvo/script.hpp>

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
    Rng rng(7);
    Shots<2> shots(capacity, program->options());
    script::Player player(*program, 2 * capacity);
    Scene<2> scene;
    const std::uint8_t wall[] = {1, 1, 1, 1};
    if (!scene.set_tiles({100 * px, 400 * px}, {20 * px, 20 * px}, {4, 1}, wall)) return false;
    if (!player.start("main", {240 * px, 200 * px}, {.scale = px, .field = field, .rank = 0.5_fx, .layers = 1}))
        return false;

    std::size_t hits = 0;
    for (i32 tick = 0; tick < 240; ++tick) {
        Target<2> ship = Target<2>::ball({(100 + tick) * px, 360 * px}, 10 * px);
        ship.moved = {tick == ship_comes ? 0 : px, 0};
        ship.layers = 1;
        ship.key = 0;
        const bool has_ship = tick >= ship_comes;
        if (has_ship) scene.set_targets({ship});
        player.tick(shots, ship.box.min, rng);
        shots.step(field.grown(32 * px), scene);
        const auto strikes = shots.collide(scene);
        player.report_strikes(strikes, scene);
        for (const Strike<2>& strike : strikes) hits += has_ship && strike.target == 0;
    }
    const auto sum = static_cast<i64>(checksum(rng, shots, player));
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
