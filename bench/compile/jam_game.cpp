// The smallest real game, whose build compile_bench.cpp times: straight shots from an emitter, against plain boxes.
#include <salvo/salvo.hpp>

#include <cstdio>
#include <vector>

int main() {
    using namespace salvo;
    Shots<2> shots(4096);
    Emitter gun({.pattern = Ring{12}, .rate = {1, 6}, .speed = 512});
    Rng rng(1);
    const std::vector<Aabb> ships{Aabb::around({50'000, 0}, {2000, 2000}), Aabb::around({0, 60'000}, {2000, 2000})};
    std::vector<Sprite<2>> sprites;
    std::size_t hits = 0;
    for (i32 tick = 0; tick < 600; ++tick) {
        gun.shoot(shots, {.half = {512, 512}}, Aim2::angle(tick * 1000), true, rng);
        shots.step(Aabb{}.grown(100'000));
        hits += shots.collide(ships).size();
        shots.draw(sprites);
    }
    std::printf("%zu hits, and %zu shots in the air\n", hits, sprites.size());
}
