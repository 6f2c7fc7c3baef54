// Homing, steering, rockets and rifles, by docs/motion.md and docs/aiming.md.
#include "support/test.hpp"

#include "support/random.hpp"

#include <salvo/emitter.hpp>
#include <salvo/flight.hpp>
#include <salvo/shots.hpp>

namespace {

using namespace salvo;

template <std::size_t N>
constexpr Span<N> field = Span<N>{}.grown(1 << 30);

/// The tick in which a shot strikes a target that keeps moving, or 0 if it has not in `most`.
template <std::size_t N>
u32 ticks_to_strike(const Shot<N>& shot, const Motion<N>& motion, Target<N> target, u32 most) {
    Shots<N> shots(1, {.motion = true});
    shots.spawn(shot, motion);
    for (u32 tick = 1; tick <= most; ++tick) {
        target.box = {target.box.min + target.moved, target.box.max + target.moved};
        shots.step(field<N>, std::span(&target, 1));
        if (!shots.collide({target}).empty()) return tick;
    }
    return 0;
}

template <std::size_t N>
void check_arrivals() {
    test::World<N> world(N, 20'000, false);
    for (int trial = 0; trial < 200; ++trial) {
        const Shot<N> shot{.vel = world.vec(2000) + Vec<N>{2001}};
        Motion<N> motion{.seek = 1 + static_cast<Angle>(world.below(9000)), .arrive = true};
        if (trial % 4 == 0) motion.accel[1] = -9_fx;
        CAPTURE(N, trial);
        CHECK(ticks_to_strike(shot, motion, Target<N>::ball(world.point(), 30), 3000) != 0);
    }
}

/// Takes targets from real flights, so each has an answer. Gives the number of them that it finds.
template <std::size_t N>
int count_solved(Loft loft) {
    test::World<N> world(N, 1000, false);
    int solved = 0;
    for (int trial = 0; trial < 100; ++trial) {
        Motion<N> motion{
            .delay = world.below(3), .drift = world.vec(40), .drag = Fixed::ratio(world.below(20), 1'000'000)};
        if (!world.one_in(5)) motion.accel[N - 1] = -Fixed::ratio(100 + world.below(900), 100);
        if (world.one_in(3)) motion.keep = 0.995_fx;
        if (world.one_in(4)) motion.thrust = 2_fx;
        const Vec<N> from = world.point(), way = world.point() + Vec<N>{1}, target_vel = world.vec(60);
        const auto speed = static_cast<i32>(sim::length(way));
        if (speed < 300) continue;

        Vec<N> path[150];
        const auto moves = static_cast<i32>(5 + world.below(145));
        predict(Shot<N>{from, way + motion.drift}, motion, path);
        Target<N> target = Target<N>::ball(path[moves - 1] - target_vel * (moves + static_cast<i32>(motion.delay)), 2);
        target.moved = target_vel;
        const auto found = lob(from, target.box.min, target_vel, speed + 1, motion, loft);
        if (!found) continue;
        ++solved;
        motion.vel = found->vel;
        const u32 ticks = ticks_to_strike(Shot<N>{from}, motion, target, found->ticks + 1);
        CAPTURE(N, trial, ticks, found->ticks);
        CHECK(ticks + 1 - found->ticks <= 2);  // a ball is met just before its centre is
    }
    return solved;
}

}  // namespace

TEST_CASE("A missile that is told to arrive does not circle its target") {
    const Target<2> goal = Target<2>::ball({0, 15'360}, 2048);
    CHECK(ticks_to_strike<2>({.vel = {1536, 0}}, {.seek = 4_deg}, goal, 1000) == 0);
    CHECK(ticks_to_strike<2>({.vel = {1536, 0}}, {.seek = 4_deg, .arrive = true}, goal, 20) != 0);
    check_arrivals<2>();
    check_arrivals<3>();
}

TEST_CASE("A missile that leads meets a crossing target as soon as any could") {
    Target<3> runner = Target<3>::ball({0, 40'000, 0}, 50);
    runner.moved = {0, 0, 600};
    CHECK(ticks_to_strike<3>({.vel = {0, 1000, 0}}, {.seek = 90_deg, .lead = true}, runner, 200) == 50);
    CHECK(ticks_to_strike<3>({.vel = {0, 1000, 0}}, {.seek = 90_deg}, runner, 200) > 60);
}

TEST_CASE("A seeker with a reach takes the nearest body that it could strike, and then the next") {
    std::vector<Target<2>> all;
    for (const Vec<2> at : {Vec<2>{900, 0}, {0, 400}, {-20, 0}, {30, 30}, {40, -40}, {500, 500}, {9000, 0}})
        all.push_back(Target<2>::ball(at, 9));
    all[2].key = 1;
    all[3].layers = 2;
    all[4].role = Role::sensor;
    Scene<2> scene;
    scene.set_targets(all);

    const auto play = [](const auto& world) {
        Shots<2> shots(1, {.motion = true, .keys = 8});
        shots.spawn({.vel = {-50, 0}, .life = 300, .pierce = 9, .layers = 1, .once = true, .owner = 1},
                    {.seek = 180_deg, .reach = 700});
        std::vector<u32> struck;
        while (shots.step(field<2>, world).empty())
            for (const Strike<2>& strike : shots.collide(world)) struck.push_back(strike.target);
        return struck;
    };
    CHECK(play(scene) == std::vector<u32>{1, 5, 0});
    CHECK(play(all) == play(scene));
}

TEST_CASE("A pull draws a shot to a point, within its reach, and a negative one repels") {
    Shots<2> shots(3, {.motion = true});
    const ShotId drawn = *shots.spawn({.pos = {3000, 4000}}, {.pull = 5_fx});
    const ShotId repelled = *shots.spawn({.pos = {3000, 4000}}, {.pull = -5_fx});
    const ShotId beyond = *shots.spawn({.pos = {3000, 4000}}, {.pull = 5_fx, .reach = 4999});
    for (int tick = 0; tick < 10; ++tick) shots.step(field<2>, {Vec<2>{}});
    CHECK((shots.get(drawn)->vel == Vec<2>{-30, -40} && shots.get(repelled)->vel == Vec<2>{30, 40}));
    CHECK(shots.get(beyond)->vel == Vec<2>{});
}

TEST_CASE("An attached shot orbits its goal wherever that goes, at any pace") {
    for (const i32 outward : {0, 10})
        for (const i32 ticks_a_move : {1, 2, 8}) {
            Rng rng(3);
            Shots<2> shots(1, {.motion = true});
            const ShotId id =
                *shots.spawn({.pos = {900, 0}, .vel = {outward, 0}, .pace = Fixed::ratio(1, ticks_a_move)},
                             {.turn = 6_deg, .attached = true});
            Target<2> player[1];
            for (i32 tick = 1; tick <= 200; ++tick) {
                player[0].moved = {rng.range(-50, 90), rng.range(-50, 90)};
                player[0].box.min = player[0].box.max += player[0].moved;
                shots.step(field<2>, player);
                const Vec<2> arm = sim::polar(6_deg * tick / ticks_a_move, 900 + outward * tick / ticks_a_move);
                CHECK(sim::length(shots.get(id)->pos - player[0].box.min - arm) <= 1);
            }
        }
}

TEST_CASE("A lead allows for the shot's pace") {
    for (const Fixed pace : {0.25_fx, 2_fx}) {
        const Shot<2> shot{.vel = {(50_fx / pace).round(), 0}, .pace = pace};
        Shots<2> shots(2, {.motion = true});
        const ShotId steered = *shots.spawn(shot), seeker = *shots.spawn(shot, {.seek = 180_deg, .lead = true});
        shots.steer(steered, Aim2::at({0, 4000}, {30, 0}));
        const Target<2> runner[] = {{.box = {{30, 4000}, {30, 4000}}, .moved = {30, 0}}};
        shots.step(field<2>, runner);
        for (const ShotId id : {steered, seeker}) CHECK(shots.get(id)->vel * pace == Vec<2>{30, 40});
    }
}

TEST_CASE("A braked shot can be pointed a new way") {
    Shots<2> shots(1, {.motion = true});
    const ShotId id = *shots.spawn({.vel = {500, 0}}, {.keep = 0.9_fx});
    for (int tick = 0; tick < 300; ++tick) shots.step(field<2>);
    const Vec<2> stop = shots.get(id)->pos;
    for (const std::optional<i32> speed : {std::optional(0), std::optional<i32>()}) {
        Shots<2> steered = shots;
        CHECK(steered.steer(id, Aim2::angle(90_deg), speed));
        steered.set_motion(id, {.thrust = 10_fx});
        for (int tick = 0; tick < 4; ++tick) steered.step(field<2>);
        CHECK((steered.get(id)->vel == Vec<2>{0, 40} && steered.get(id)->pos == stop + Vec<2>{0, 100}));
    }
    CHECK(!shots.steer({}, Aim2{}));
}

TEST_CASE("Steering points any shot at a place, and keeps its speed unless it is given one") {
    Shots<3> shots(3, {.motion = true});
    const Shot<3> shot{.pos = {10, 10, 10}, .vel = {0, 0, 130}};
    for (const auto id : {shots.spawn(shot), shots.spawn(shot, {.turn = 1}), shots.spawn(shot, {.accel = {1_fx}})}) {
        shots.steer(*id, Aim3::at({40, 50, 130}));
        CHECK(shots.get(*id)->vel == Vec<3>{30, 40, 120});
        shots.steer(*id, Aim3::at({10, 4010, 10}, {30, 0, 0}), 50);
        CHECK(shots.get(*id)->vel == Vec<3>{30, 40, 0});
        shots.steer(*id, Aim3::basis({0, 0, 5}), -7);
        CHECK(shots.get(*id)->vel == Vec<3>{0, 0, -7});
    }
}

TEST_CASE("A rocket from a drifting ship thrusts along the barrel") {
    const Vec<2> ship{1000, 0};
    for (const i32 speed : {100, 0}) {
        Rng rng;
        Shots<2> shots(1, {.motion = true});
        Emitter({.speed = speed})
            .shoot(shots, {.vel = ship}, Aim2::angle(90_deg), true, rng, {.thrust = 50_fx, .drift = ship});
        for (int tick = 0; tick < 60; ++tick) shots.step(field<2>);
        const auto [id, rocket] = *shots.begin();
        CHECK((rocket.vel == Vec<2>{1000, 3000 + speed} && rocket.pos.x == 60'000));

        const Shots<2> before = shots;
        shots.set_motion(id, *shots.motion(id));
        CHECK(shots == before);
    }
}

TEST_CASE("Drag goes by the square of the speed") {
    for (const Fixed nudge : {0_fx, Fixed::from_raw(1)}) {  // held as a speed, and as a velocity
        Shots<2> shots(1, {.motion = true});
        const ShotId id = *shots.spawn({.vel = {6144, 8192}}, {.accel = {nudge}, .drag = Fixed::ratio(1, 1 << 20)});
        for (int tick = 0; tick < 1024; ++tick) shots.step(field<2>);
        CHECK(shots.get(id)->vel == Vec<2>{559, 745});  // v / (1 + drag * v * t) is v / 11
    }
}

TEST_CASE("A predicted path is the one that is flown") {
    test::World<3> world(1, 3000, false, true);
    for (int trial = 0; trial < 200; ++trial) {
        const Shot<3> shot = world.shot(20);
        Motion<3> motion = world.motion(20);
        motion.delay = 0;
        const Vec<3> goals[] = {world.point(), world.point()};
        Vec<3> room[12];
        const auto path = predict(shot, motion, room, goals);
        CHECK(path.size() == std::min(shot.life.value_or(12), 12U));

        Shots<3> shots(1, {.motion = true});
        const ShotId id = *shots.spawn(shot, motion);
        for (const Vec<3> place : path) {
            shots.step(field<3>, goals);
            CHECK(shots.get(id)->pos == place);
        }
    }
}

TEST_CASE("A lob that allows for drag lands on its target") {
    constexpr i32 metre = 1000;
    Motion<3> motion{.accel = {0_fx, 0_fx, -2.725_fx}, .keep = 0.998_fx, .drag = 0.0000005_fx};
    const Vec<3> target{200 * metre, 0, 0};
    const auto low = lob(Vec<3>{}, target, {}, metre, motion),
               high = lob(Vec<3>{}, target, {}, metre, motion, Loft::high);
    REQUIRE((low && high));
    CHECK(low->ticks < high->ticks);
    for (const Lob<3>& arc : {*low, *high}) {
        motion.vel = arc.vel;
        CHECK(ticks_to_strike<3>({}, motion, Target<3>::ball(target, 2), 2000) == arc.ticks);
    }

    CHECK(!lob(Vec<3>{}, target * 2, {}, metre, motion));
    CHECK(!lob(Vec<3>{}, target, {metre, 0, 0}, metre, motion));
    CHECK(!lob(Vec<3>{}, target, {}, 0, motion));
    CHECK(!lob(target, target, {}, metre, motion));
}

TEST_CASE("Under gravity alone, the two kinds of lob agree") {
    test::World<2> world(4, 100'000, false);
    const std::array gravity{0_fx, -8_fx};
    int found = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const Vec<2> target = world.point();
        for (const Loft loft : {Loft::low, Loft::high}) {
            const auto exact = lob(Vec<2>{}, target, 1000, gravity, loft);
            const auto flown = lob(Vec<2>{}, target, {}, 1000, {.accel = gravity}, loft);
            CAPTURE(target, loft);
            REQUIRE(exact.has_value() == flown.has_value());
            // A shot that is fired straight up at a target passes it twice, on the one arc.
            if (exact) CHECK((exact->vel[0] - flown->vel[0]).round() == 0);
            if (exact && target.x != 0) CHECK(exact->ticks == flown->ticks);
            found += exact.has_value();
        }
    }
    CHECK(found > 200);
}

TEST_CASE("The solver meets moving targets under drag, wind and thrust") {
    for (const Loft loft : {Loft::low, Loft::high}) {
        CHECK(count_solved<2>(loft) >= 85);
        CHECK(count_solved<3>(loft) >= 90);
    }
}

TEST_CASE("The solver gives an answer or none for the wildest input") {
    test::World<3> world(9, 1 << 20, true, true);
    int answers = 0;
    for (int trial = 0; trial < 12; ++trial) {
        const Shot<3> shot = world.shot(50);
        const Vec<3> target = world.point();
        const i32 speed = world.number(1 << 16);
        answers += lob(shot.pos, target, shot.vel, speed, world.motion(50)).has_value();
    }
    CHECK(answers < 12);
}
