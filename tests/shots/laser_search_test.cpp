// A laser that is searched piece by piece strikes what one that is tried against its whole box does.
#include "support/test.hpp"

#include "support/random.hpp"

#include <salvo/scene.hpp>
#include <salvo/shots.hpp>
#include <salvo/snapshot.hpp>

#include <algorithm>

namespace {

using namespace salvo;

/// For so few shots a list of targets has no grid, so it is the reference. A scene always has one.
constexpr u32 laser_count = 12;

template <std::size_t N>
void spawn_laser(test::World<N>& world, Shots<N>& shots, i32 size) {
    Shot<N> shot{.pos = world.point(), .pierce = UINT32_MAX, .radius = world.number(size / 40)};
    if (world.one_in(4)) shot.half = world.vec(size / 40);
    if (world.one_in(4)) shot.layers = world.below(16);
    shot.once = world.one_in(8);
    Motion<N> motion{.heading = world.vec(99)};
    if (world.one_in(2)) motion.turn = world.number(world.one_in(3) ? 200'000 : 3'000);
    motion.axis = {world.number(3), 1, world.number(3)};
    if (world.one_in(3)) {
        shot.vel = world.vec(world.one_in(4) ? size / 2 : size / 30);
        shot.trail = 2 + world.below(70);
        if (world.one_in(3)) shot.length = world.number(size / 10);
        motion.bounces = 50;
        motion.edge = static_cast<EdgeRule>(world.below(3));
    } else {
        if (world.one_in(3)) shot.vel = world.vec(size / 20);
        shot.length = 1 + static_cast<i32>(world.below(2 * static_cast<u64>(size)));
        if (world.one_in(3)) shot.length = detail::saturate(i64{shot.length} * 40);
        shot.beam = BeamRules{.warn = world.one_in(4) ? 2U : 0U, .stops_at_walls = !world.one_in(3)};
    }
    shots.spawn(shot, motion);
}

template <std::size_t N>
Scene<N> crowded_scene(test::World<N>& world, i32 size) {
    const auto some = [&](u32 count) {
        std::vector<Target<N>> all = world.targets(count, 40);
        for (Target<N>& target : all) {
            if (!world.one_in(4)) target.role = Role::body;
            if (world.one_in(40)) target.moved = world.vec(size / 2);
            target.key.reset();
        }
        return all;
    };
    Scene<N> scene;
    scene.set_targets(some(400));
    if (world.one_in(2)) scene.set_fixed(some(50));
    if (world.one_in(2)) {
        constexpr i32 side = N == 2 ? 30 : 10;
        const auto all_of = [](i32 value) { return Span<N>{}.grown(value).max; };
        std::vector<std::uint8_t> kinds(N == 2 ? side * side : side * side * side);
        for (std::uint8_t& kind : kinds) kind = world.one_in(30) ? static_cast<std::uint8_t>(1 + world.below(2)) : 0;
        if (world.one_in(2)) REQUIRE(scene.set_kind(2, Role::body));
        REQUIRE(scene.set_tiles(all_of(-size / 4), all_of(size / 60), all_of(side), kinds));
    }
    return scene;
}

/// Gives the number of strikes.
template <std::size_t N>
std::size_t play_lasers(u64 seed) {
    const i32 size = seed % 10 == 9 ? 400'000'000 : seed % 2 == 0 ? 300 : 5'000;
    test::World<N> world(seed, size, seed % 10 == 8, true);
    const Scene<N> scene = crowded_scene(world, size);
    std::vector<Target<N>> list;
    for (u32 i = 0; i < scene.terrain_index(); ++i) list.push_back(scene.target(i));
    Shots<N> shots(laser_count, {.motion = true, .keys = 2, .trail = 72, .beams = true});
    const Span<N> bounds = Span<N>{}.grown(size);
    const auto accept = [](ShotId id, u32 target) { return (id.index + target) % 3 != 0; };

    std::size_t count = 0;
    for (u32 round = 0; round < (size > 5'000 ? 2U : 6U); ++round) {
        for (u32 i = shots.size(); i < laser_count; ++i) spawn_laser(world, shots, size);
        shots.update({world.below(laser_count), 0}, [&](Shot<N>& shot) { shot.length /= 3; });
        // Now and then it is not stepped, so that beams are still cut.
        for (u32 steps = round == 2 ? 50 : round == 4 ? 0 : 1; steps != 0; --steps) shots.step(bounds);
        Shots<N> plain = shots;
        const Sweep sweep = world.one_in(5) ? Sweep::box : Sweep::path;
        const bool refuses = world.one_in(3);
        const auto found = refuses ? shots.collide(scene, accept, sweep) : shots.collide(scene, {}, sweep);
        const auto wanted = refuses ? plain.collide(list, accept, sweep) : plain.collide(list, {}, sweep);
        REQUIRE(std::ranges::equal(found, wanted));
        REQUIRE(shots == plain);
        count += found.size();
    }
    return count;
}

TEST_CASE("Long beams and trails strike in a crowded scene what they strike in its flat list") {
    std::size_t flat = 0, solid = 0;
    for (u64 seed = 0; seed < 14; ++seed) {
        CAPTURE(seed);
        flat += play_lasers<2>(seed);
        solid += play_lasers<3>(seed);
    }
    CHECK((flat > 1'000 && solid > 100));
}

}  // namespace
