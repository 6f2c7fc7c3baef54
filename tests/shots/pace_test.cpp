// Straight shots at a slow pace sleep, and the lanes move them. A pool that has just been restored has no such shot, so
// it takes the whole rule for each.
#include "support/test.hpp"

#include "support/random.hpp"

#include <salvo/checksum.hpp>

using namespace salvo;

namespace {

Fixed any_pace(Rng& rng) {
    constexpr Fixed round[] = {Fixed{}, Fixed::ratio(1, 2), Fixed::ratio(1, 4), Fixed{1}, Fixed::ratio(3, 2)};
    return rng.below(2) == 0 ? round[rng.below(std::size(round))] : Fixed::from_raw(static_cast<i64>(rng.next() >> 32));
}

template <std::size_t N>
void play(Shots<N>& shots, u64 seed) {
    test::World<N> world(seed, 3000, false);
    Rng rng(seed);
    for (u32 count = world.one_in(25) ? 200 : world.below(3); count != 0; --count) {
        Shot<N> shot = world.one_in(5) ? world.fancy_shot(90) : world.shot(90);
        shot.pace = any_pace(rng);
        shots.spawn(shot);
    }
    if (world.one_in(40)) shots.set_pace(any_pace(rng));
    const bool thins = world.one_in(30);
    for (const LiveShot<N> live : shots) {
        if (thins && world.one_in(2)) shots.despawn(live.id);
        if (!world.one_in(50)) continue;
        if (world.one_in(3)) shots.set_pace(live.id, any_pace(rng));
        if (world.one_in(3)) shots.update(live.id, [&](Shot<N>& edited) { edited.vel = -edited.vel; });
        if (world.one_in(5)) shots.set_motion(live.id, world.motion(60));
        if (world.one_in(5)) shots.catch_up(live.id, Span<N>{}.grown(3000), world.targets(1, 6));
    }
    shots.step(Span<N>{}.grown(world.one_in(20) ? 2500 : 3000));
    shots.collide(world.targets(2, 6));
}

template <std::size_t N>
void compare(u64 seed, bool packed) {
    Shots<N> shots(400, {.motion = true}), spare = shots, awake = shots;
    if (packed) detail::PoolAccess<N>::state(shots).pack();
    Rng rng(seed);
    u32 slow = 0;
    for (int tick = 0; tick < 200; ++tick) {
        CAPTURE(seed, packed, tick);
        const u64 dice = rng.next();
        if (tick % 7 == 0) {
            spare = shots;
            play(shots, dice + 1);
            shots = spare;
        }
        play(shots, dice);
        play(awake, dice);
        const std::vector<std::byte> saved = snapshot(awake);
        REQUIRE((shots == awake && snapshot(shots) == saved));
        REQUIRE(static_cast<bool>(restore(saved, awake)));
        detail::PoolAccess<N>::state(shots).columns().slow.members().each([&](u32 /*row*/) { ++slow; });
    }
    CHECK(slow > 2000);
}

}  // namespace

TEST_CASE("Slow shots that sleep fly as those that take the whole rule") {
    for (u64 seed = 0; seed < 4; ++seed) {
        compare<2>(seed, seed % 2 == 0);
        compare<3>(seed, seed % 2 == 0);
    }
}
