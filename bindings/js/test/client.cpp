// The C++ end of exchange.test.js: client FILE.salvo
// For each line, which is a snapshot in hex, it loads that and prints its checksum. It then plays 60 ticks, and prints
// its own snapshot.
#include <salvo/checksum.hpp>
#include <salvo/script.hpp>

#include <cstdio>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>

using namespace salvo;

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    std::ifstream file(argv[1]);
    const Result<script::Program> program = script::read(std::string(std::istreambuf_iterator<char>(file), {}));
    if (!program) return 2;

    // All else comes from the server, the walls too.
    script::Player player(*program, 1);
    Shots<2> shots(1);
    Scene<2> scene;
    Rng rng;

    for (std::string line; std::getline(std::cin, line);) {
        std::vector<std::byte> bytes;
        for (std::size_t at = 0; at < line.size(); at += 2)
            bytes.push_back(static_cast<std::byte>(std::stoi(line.substr(at, 2), nullptr, 16)));
        if (const Result<void> loaded = restore(bytes, player, shots, scene, rng); !loaded) {
            std::cerr << loaded.error().message << '\n';
            return 1;
        }
        std::cout << checksum(player, shots, scene, rng) << std::endl;

        for (int tick = 0; tick < 60; ++tick) {
            player.tick(shots, {tick * 1000, 250'000}, rng);
            shots.step(Aabb{{-300'000, -400'000}, {300'000, 400'000}});
            player.report_strikes(shots.collide(scene), scene);
        }
        for (const std::byte byte : snapshot(player, shots, scene, rng))
            std::printf("%02x", static_cast<unsigned>(byte));
        std::cout << std::endl;
    }
}
