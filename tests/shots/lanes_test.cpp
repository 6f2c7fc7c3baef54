// A table leaves out whatever none of its rows needs. So these pools have few kinds of rule, and each is held to a twin
// whose shots are woken for the general step in every tick.
#include "support/test.hpp"

#include "support/random.hpp"

#include <salvo/checksum.hpp>
#include <salvo/detail/step/speed_setter.hpp>

using namespace salvo;

namespace {

/// Each bit of `rules` allows one more rule.
template <std::size_t N>
Motion<N> motion_among(u32 rules, test::World<N>& dice) {
    const auto has = [&](u32 bit) { return (rules >> bit & 1) != 0 && !dice.one_in(4); };
    Motion<N> motion{.min_speed = Fixed::from_raw(dice.one_in(2) ? 0 : INT64_MIN), .max_speed = Fixed{INT32_MAX}};
    if (has(0)) motion.turn = dice.number(5000);
    if (has(1)) motion.seek = 4000;
    if (has(2)) motion.reach = 1500;
    if (has(3)) motion.arrive = true;
    if (has(4)) motion.thrust = dice.fixed(2);
    if (has(5)) motion.max_speed = dice.fixed(60);
    if (has(6)) motion.min_speed = dice.fixed(60);
    if (has(7)) motion.edge = static_cast<EdgeRule>(dice.below(3));
    return motion;
}

template <std::size_t N>
void compare(u64 seed) {
    test::World<N> dice(seed, 3000, false);
    const u32 rules = dice.below(16) | (dice.one_in(2) ? 16U << dice.below(4) : 0);
    const bool goes_back = dice.one_in(3);
    const i32 least_radius = static_cast<i32>(dice.below(3)) * 70;
    Shots<N> shots(150, {.motion = true, .fly_in = dice.one_in(2)}), awake = shots;
    detail::PoolState<N>&ours = detail::PoolAccess<N>::state(shots), &theirs = detail::PoolAccess<N>::state(awake);
    for (int tick = 0; tick < 60; ++tick) {
        CAPTURE(N, seed, tick);
        while (!shots.full() && !dice.one_in(30)) {
            const Shot<N> shot{
                .pos = dice.point(), .vel = dice.vec(80), .radius = least_radius + static_cast<i32>(dice.below(3))};
            const Motion<N> motion = motion_among(rules, dice);
            REQUIRE(shots.spawn(shot, motion) == awake.spawn(shot, motion));
        }
        for (const LiveShot<N> live : awake) {
            const u32 slot = live.id.index;
            const i64 speed = dice.fixed(50).raw() + (goes_back ? 0 : Fixed{51}.raw());
            if (dice.one_in(8) && detail::SpeedSetter<N>(ours).try_set(live.id, speed))
                theirs.set_course(slot, theirs.heading(slot), speed);
            theirs.forget(slot);  // which wakes it
        }
        REQUIRE((shots == awake));

        Scene<N> scene;
        scene.set_targets(dice.targets(30, 40));
        const Span<N> bounds = dice.bounds();
        const std::span<const Ended<N>> ended = shots.step(bounds, scene), expected = awake.step(bounds, scene);
        REQUIRE(std::equal(ended.begin(), ended.end(), expected.begin(), expected.end()));
        if (shots != awake) FAIL(first_difference(shots, awake).value_or(""));
    }
}

}  // namespace

TEST_CASE("The lanes fly tables with few rules as the general step does") {
    for (u64 seed = 0; seed < 40; ++seed) {
        compare<2>(seed);
        compare<3>(seed);
    }
}

TEST_CASE("An update stores the shot that its edit leaves, whatever that does to the pool") {
    Shots<2> shots(4, {.motion = true});
    const ShotId id = shots.spawn({.vel = {5, 0}}, {.turn = 1000}).value();
    const auto retag_after = [&](auto meddle) {
        Shot<2> expected = shots.get(id).value();
        ++expected.tag;
        shots.update(id, [&](Shot<2>& shot) {
            meddle();
            ++shot.tag;
        });
        CHECK((shots.get(id) == expected));
    };
    retag_after([] {});
    retag_after([&] { shots.steer(id, Aim2::angle(90'000)); });
    retag_after([&] { shots.step(Aabb{}.grown(100)); });
    retag_after([&] { shots.update(id, [](Shot<2>& shot) { shot.radius = 3; }); });
    Shots<2> later = shots;
    later.step(Aabb{}.grown(100));
    retag_after([&] { shots = later; });
    retag_after([&] { static_cast<void>(restore(snapshot(later), shots)); });
    retag_after([&] { shots = std::move(later); });
}
