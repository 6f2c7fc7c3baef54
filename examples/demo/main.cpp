// Plays the fight in fight.hpp to its end, says what that cost, and draws one moment of it.
//   demo [PICTURE.svg]
#include "fight.hpp"
#include "picture.hpp"

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iomanip>
#include <iostream>

int main(int argc, char** argv) {
    constexpr unsigned picture_tick = 690, last_tick = 60 * 60;
    const char* path = argc > 1 ? argv[1] : "demo.svg";
    std::ofstream picture(path);

    demo::Fight fight;
    std::chrono::duration<double, std::micro> spent{};
    std::size_t most_alive = 0;
    while (fight.boss_health > 0 && fight.world.ticks() < last_tick) {
        const auto start = std::chrono::steady_clock::now();
        fight.tick();
        spent += std::chrono::steady_clock::now() - start;

        most_alive = std::max<std::size_t>(most_alive, fight.world.size());
        if (fight.world.ticks() == picture_tick) demo::draw(picture, fight);
    }

    std::cout << "The boss " << (fight.boss_health > 0 ? "still stands" : "fell") << " after " << fight.world.ticks()
              << " ticks.\n"
              << "  shots     " << fight.ended + fight.world.size() << " fired, at most " << most_alive
              << " in flight\n"
              << "  strikes   " << fight.strikes << '\n'
              << "  time      " << std::fixed << std::setprecision(2)
              << spent.count() / static_cast<double>(fight.world.ticks()) << " microseconds a tick\n"
              << "  back end  " << salvo::simd_name() << '\n';
    if (!picture.flush()) {
        std::cerr << "demo: cannot write " << path << '\n';
        return 1;
    }
    std::cout << "  picture   " << path << '\n';
}
