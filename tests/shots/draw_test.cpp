#include "support/test.hpp"

#include "support/random.hpp"

#include <salvo/shots.hpp>

#include <cmath>

namespace {

using namespace salvo;

template <std::size_t N>
void check_sprites() {
    test::World<N> world(4, 1'000'000, false);
    Shots<N> shots(333, {.motion = true});
    std::vector<Vec<N>> before(shots.capacity());
    std::vector<Sprite<N>> sprites;
    for (int tick = 0; tick < 6; ++tick) {
        for (const auto [id, shot] : shots) before[id.index] = shot.pos;
        shots.step(world.bounds());
        for (int i = 0; i < 90; ++i) {
            const Shot<N> shot = world.shot(world.one_in(9) ? 1'000'000 : 100);
            if (const auto id = world.one_in(3) ? shots.spawn(shot, world.motion(100)) : shots.spawn(shot))
                before[id->index] = shot.pos;
        }
        shots.update({5, 0}, [](Shot<N>& shot) { shot.vel = -shot.vel; });

        const View<N> view{.alpha = 0.25F, .scale = 0.5F, .origin = world.point()};
        REQUIRE(shots.draw(sprites, view).size() == shots.size());
        const Sprite<N>* sprite = sprites.data();
        for (const auto [id, shot] : shots) {
            Vec<N> way = shots.motion(id) ? shots.motion(id)->heading : shot.vel;
            if (way == Vec<N>{}) way.x = 1;
            double squared = 0;
            for (std::size_t k = 0; k < N; ++k) squared += std::pow(way[k], 2);
            bool right = sprite->tag == shot.tag;
            for (std::size_t k = 0; k < N; ++k) {
                const double at = before[id.index][k] * 0.75 + shot.pos[k] * 0.25 - view.origin[k];
                right &= std::abs(double{sprite->pos[k]} - at / 2) < 0.13;
                right &= std::abs(double{sprite->heading[k]} - way[k] / std::sqrt(squared)) < 1e-6;
            }
            REQUIRE(right);
            ++sprite;
        }
    }

    std::vector<Sprite<N>> few(100);
    CHECK(test::assert_from([&] { CHECK(shots.draw(std::span(few)).size() == 100); }).find("draw") !=
          std::string::npos);
    shots.draw(sprites);
    sprites.resize(100);
    CHECK(few == sprites);
}

}  // namespace

TEST_CASE("Sprites have each shot's place between ticks, heading and tag") {
    check_sprites<2>();
    check_sprites<3>();
    std::vector<Sprite<2>> sprites(3);
    CHECK(Shots<2>(0).draw(sprites).empty());
}

TEST_CASE("Sprites are in slot order where rows follow their slots, and in a pool of any size") {
    for (const u32 size : {1000U, 270'000U}) {
        Rng rng(size);
        Shots<2> shots(size, {.motion = true});
        while (!shots.full()) shots.spawn({.vel = {1, 0}, .tag = shots.size()}, {.turn = rng.below(50) == 0 ? 0 : 1});
        for (int i = 0; i < 30; ++i) shots.despawn({static_cast<u32>(rng.below(size)), 0});
        std::vector<Sprite<2>> sprites;
        const Sprite<2>* sprite = shots.draw(sprites).data();
        u32 misplaced = 0;
        for (const auto [id, shot] : shots) misplaced += sprite++->tag != id.index;
        CHECK(misplaced == 0);
    }
}
