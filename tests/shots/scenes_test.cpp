// The pinned scenes, whose figures must never change. Those of the first two were published with pfx.
#include "support/test.hpp"

#include "support/play_scene.hpp"
#include "support/scene_hash.hpp"

#include <salvo/salvo.hpp>

namespace {

using namespace salvo;

constexpr i32 guns = 50, ticks = 300;

Fire flat_fire(i32 i) {
    const Pattern patterns[] = {Fan{5, 40'000}, Ring{12}, Spiral{3, 7'500}, Single{}};
    return {.pattern = patterns[i % 4],
            .rate = {static_cast<u32>(3 + i % 5), 200},
            .burst = i % 7 == 0 ? std::optional(Burst{3, 2, 20}) : std::nullopt,
            .windup = i % 5 == 0 ? 6U : 0U,
            .speed = 300 + 20 * i,
            .spread = i % 3 == 0 ? 2'000 : 0};
}

Fire deep_fire(i32 i) {
    return {.pattern = i % 2 == 0 ? Pattern(Crown{8, 20'000}) : Pattern(Fan{4, 30'000}),
            .rate = {static_cast<u32>(2 + i % 3), 400},
            .speed = 500 + 10 * i,
            .spread = i % 4 == 0 ? 3'000 : 0};
}

std::vector<Emitter> emitters_of(Fire fire(i32)) {
    std::vector<Emitter> all;
    all.reserve(guns);
    for (i32 i = 0; i < guns; ++i) all.emplace_back(fire(i));
    return all;
}

}  // namespace

TEST_CASE("The flat scene gives its pinned hash") {
    Shots<2> shots(4096);
    Rng rng = Rng(92).fork(1);
    auto emitters = emitters_of(flat_fire);
    for (i32 t = 0; t < ticks; ++t) {
        for (u32 tag = 0; tag < guns; ++tag) {
            const auto i = static_cast<i32>(tag);
            const Vec<2> origin{7'000 * i - 175'000, 20'000 * (i % 9) - 80'000};
            const Aim2 aim = i % 2 == 0 ? Aim2::at({40 * t - 20'000, 0}, {40, 0}) : Aim2::angle(9'000 * i);
            emitters[tag].tick2(origin, aim, true, rng, [&](Vec<2> vel) {
                shots.spawn({.pos = origin, .vel = vel, .half = {4, 8}, .life = 400, .tag = tag});
            });
        }
        shots.step(Aabb{}.grown({200'000, 120'000}));
    }
    CHECK(shots.size() == 1620);
    CHECK(test::scene_hash(shots) == 6559739396303870446U);
}

TEST_CASE("The deep scene gives its pinned hash") {
    Shots<3> shots(4096);
    Rng rng = Rng(92).fork(2);
    auto emitters = emitters_of(deep_fire);
    for (i32 t = 0; t < ticks; ++t) {
        for (u32 tag = 0; tag < guns; ++tag) {
            const auto i = static_cast<i32>(tag);
            const Vec<3> origin{5'000 * i - 125'000, 0, 3'000 * (i % 5)}, up{0, 0, 1};
            const Aim3 aim =
                i % 3 == 0 ? Aim3::at({0, 30 * t, 10'000}, {0, 30, 0}, up) : Aim3::basis({1, i - 25, 2}, up);
            emitters[tag].tick3(origin, aim, true, rng, [&](Vec<3> vel) {
                shots.spawn({.pos = origin, .vel = vel, .half = {6, 6, 6}, .life = 500, .tag = tag});
            });
        }
        shots.step(Aabb3{}.grown(300'000));
    }
    CHECK(shots.size() == 592);
    CHECK(test::scene_hash(shots) == 8229261719678727378U);
}

TEST_CASE("The scene that uses every feature gives its pinned hashes") {
    test::PlayScene<2> flat;
    test::PlayScene<3> deep;
    for (i32 t = 0; t < ticks; ++t) flat.tick(), deep.tick();
    CHECK(flat.shots.size() == 376);
    CHECK(test::scene_hash(flat.shots) == 11804585303537343103U);
    CHECK(flat.events == 364995275420857280U);
    CHECK(deep.shots.size() == 442);
    CHECK(test::scene_hash(deep.shots) == 3468901665887628724U);
    CHECK(deep.events == 13559196268284799797U);
}

#ifdef SALVO_SIMD
#define SALVO_TEST_QUOTE(name) #name
#define SALVO_TEST_NAME(name) SALVO_TEST_QUOTE(name)
TEST_CASE("SALVO_SIMD forces the back end") { CHECK(std::string(simd_name()) == SALVO_TEST_NAME(SALVO_SIMD)); }
#endif
