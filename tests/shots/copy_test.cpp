// A copy skips what it has already, so these assign pools to one another in every order.
#include "support/test.hpp"

#include "support/random.hpp"

#include <salvo/checksum.hpp>

using namespace salvo;

namespace {

constexpr Options everything{.motion = true, .keys = 2, .trail = 3, .beams = true, .ages = true};

/// One tick, with a few of every kind of change.
template <std::size_t N>
void play(Shots<N>& shots, u64 seed) {
    test::World<N> world(seed, 3000, false);
    for (u32 count = world.one_in(10) ? 150 : world.below(3); count != 0; --count) {
        Shot<N> shot = world.one_in(3) ? world.shot(60) : world.fancy_shot(60);
        if (world.one_in(20)) shot.trail = 3;
        if (world.one_in(20)) shot.length = 200;
        if (world.one_in(30)) shot.beam = BeamRules{.stops_at_walls = true};
        static_cast<void>(world.one_in(2) ? shots.spawn(shot) : shots.spawn(shot, world.motion(60)));
    }
    for (const LiveShot<N> live : shots) {
        const ShotId id = live.id;
        if (!world.one_in(60)) continue;
        if (world.one_in(4)) shots.despawn(id);
        if (world.one_in(3)) shots.update(id, [&](Shot<N>& edited) { ++edited.tag; });
        if (world.one_in(3)) shots.update(id, [&](Shot<N>& edited) { edited.vel = -edited.vel; });
        if (world.one_in(3)) shots.set_motion(id, world.motion(60));
    }
    if (world.one_in(100)) shots.clear();
    shots.step(Span<N>{}.grown(world.one_in(20) ? 2500 : 3000), {world.point()});
    shots.collide(world.targets(3, 6));
}

/// Each pool has a twin, which goes through the same by snapshots.
template <std::size_t N>
void assign_at_random(u64 seed) {
    Rng rng(seed);
    std::vector<Shots<N>> pools(4, Shots<N>(300, everything)), twins = pools;
    for (int turn = 0; turn < 300; ++turn) {
        CAPTURE(seed, turn);
        const auto to = static_cast<std::size_t>(rng.below(pools.size()));
        const std::size_t from = (to + 1 + static_cast<std::size_t>(turn % 3)) % pools.size();
        if (const u64 choice = rng.below(30); choice < 10) {
            pools[to] = pools[from];
            REQUIRE(static_cast<bool>(restore(snapshot(twins[from]), twins[to])));
        } else if (choice == 10) {
            REQUIRE(static_cast<bool>(restore(snapshot(pools[from]), pools[to])));
            twins[to] = Shots<N>(twins[from]);
        } else {
            const u64 tick = rng.next();
            play(pools[to], tick);
            play(twins[to], tick);
        }
        REQUIRE(checksum(pools[to]) == checksum(twins[to]));
        REQUIRE(quick_checksum(pools[to]) == quick_checksum(twins[to]));
    }
}

}  // namespace

TEST_CASE("Pools that are assigned to one another play on as restored ones do") {
    for (u64 seed = 0; seed < 6; ++seed) {
        assign_at_random<2>(seed);
        assign_at_random<3>(seed);
    }
}

TEST_CASE("A quick checksum is the same on every back end, and shows a shot that is elsewhere or is another") {
    Shots<2> shots(200);
    for (i32 i = 0; i < 150; ++i) shots.spawn({.pos = {i, -7 * i}, .vel = {3, i}});
    shots.despawn({70, 0});
    shots.step(Aabb{}.grown(10'000));
    const u64 sum = quick_checksum(shots, 5);
    CHECK(sum == 0xa047'2c56'630e'030b);
    CHECK(quick_checksum(shots, 6) != sum);

    for (const LiveShot<2> live : shots) {
        const ShotId id = live.id;
        Shots<2> moved = shots, gone = shots, reborn = shots;
        moved.update(id, [axis = id.index % 2](Shot<2>& edited) { ++edited.pos[axis]; });
        gone.despawn(id);
        reborn.spawn(*reborn.despawn(id));
        for (const Shots<2>* other : {&moved, &gone, &reborn}) REQUIRE(quick_checksum(*other, 5) != sum);
    }
}
