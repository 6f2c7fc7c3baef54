#include "support/heading.hpp"

#include "support/random.hpp"

#include <salvo/shots.hpp>

#include <cmath>
#include <numbers>

namespace {

using namespace salvo;
using test::Heading;

/// One shot with a Motion, and nothing to stop it.
template <std::size_t N>
struct Lone {
    Shots<N> shots{1, {.motion = true}};
    ShotId id;

    Lone(const Shot<N>& shot, const Motion<N>& motion) : id(shots.spawn(shot, motion).value()) {}

    Shot<N> after(int steps, std::vector<Vec<N>> goals = {}) {
        while (steps-- > 0) shots.step(Heading<N>::everywhere, goals);
        return shots.get(id).value();
    }
    Motion<N> motion() const { return shots.motion(id).value(); }
};

double real(Fixed value) { return std::ldexp(static_cast<double>(value.raw()), -32); }

/// The rule of a step as a game would write it in floating point, in 3D; a 2D shot has z = 0.
struct Model {
    using V = std::array<double, 3>;
    V pos{}, heading{1, 0, 0};
    double speed = 0;

    static double dot(V a, V b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
    static V mix(V a, double p, V b = {}, double q = 0) {
        return {a[0] * p + b[0] * q, a[1] * p + b[1] * q, a[2] * p + b[2] * q};
    }
    static V unit(V a) { return mix(a, 1 / std::sqrt(dot(a, a))); }
    static double radians(Angle angle) { return angle * std::numbers::pi / 180'000; }

    template <class Vector>
    static V of(const Vector& v, std::size_t count, auto convert) {
        V all{};
        for (std::size_t k = 0; k < count; ++k) all[k] = convert(v[k]);
        return all;
    }

    void set_velocity(V vel) {
        speed = std::sqrt(dot(vel, vel));
        if (speed != 0) heading = unit(vel);
    }

    template <std::size_t N>
    void step(const Motion<N>& rules, V to_goal) {
        const double seek = radians(rules.seek), turn = radians(rules.turn);
        if (const V wanted = unit(to_goal); std::acos(std::min(dot(heading, wanted), 1.0)) <= seek)
            heading = wanted;
        else if (seek > 0)
            heading =
                mix(heading, std::cos(seek), unit(mix(wanted, 1, heading, -dot(heading, wanted))), std::sin(seek));
        const V a = N == 2 ? V{0, 0, 1} : unit(of(rules.axis, 3, [](i32 c) { return c; })), h = heading;
        const V across{a[1] * h[2] - a[2] * h[1], a[2] * h[0] - a[0] * h[2], a[0] * h[1] - a[1] * h[0]};
        heading = mix(mix(h, std::cos(turn), across, std::sin(turn)), 1, a, dot(a, h) * (1 - std::cos(turn)));
        set_velocity(
            mix(heading, std::max(speed + real(rules.thrust), 0.0) * real(rules.keep), of(rules.accel, N, real), 1));
        speed = std::min(std::max(speed, real(rules.min_speed)), real(rules.max_speed.value_or(Fixed{INT32_MAX})));
        pos = mix(pos, 1, heading, speed);
    }
};

template <std::size_t N>
void check_against_model(u64 seed) {
    test::World<N> world(seed, 1'000'000, false);
    const auto maybe = [&](auto value, decltype(value) otherwise = {}) { return world.one_in(2) ? value : otherwise; };
    Motion<N> rules{.thrust = maybe(world.fixed(40)),
                    .keep = maybe(Fixed::ratio(95 + world.below(8), 100), Fixed{1}),
                    .min_speed = maybe(Fixed{world.below(900)}),
                    .max_speed = maybe(std::optional(Fixed{world.below(2'000)})),
                    .turn = maybe(world.number(9'000)),
                    .seek = maybe(static_cast<Angle>(world.below(12'000))),
                    .axis = {maybe(world.number(5)), 0, maybe(1, -3)}};
    if (world.one_in(2)) rules.accel[world.below(N)] = world.fixed(30);
    const Vec<N> vel = world.vec(1'000), goal = world.point() + Span<N>{}.grown(2'000'000).max;
    const auto as_real = [](i32 c) { return c; };

    Lone<N> lone({.vel = vel}, rules);
    Model model;
    model.set_velocity(Model::of(vel, N, as_real));
    for (Vec<N> pos; lone.shots.size() == 1 && !world.one_in(60);) {
        model.step(rules, Model::of(goal - pos, N, as_real));
        pos = lone.after(1, {goal}).pos;
        for (std::size_t k = 0; k < N; ++k) REQUIRE(std::abs(pos[k] - model.pos[k]) < 0.501);
    }
}

}  // namespace

TEST_CASE("Every mix of rules flies as it would in real numbers") {
    for (u64 seed = 0; seed < 150; ++seed) {
        CAPTURE(seed);
        check_against_model<2>(seed);
        check_against_model<3>(seed);
    }
}

TEST_CASE("Under accel alone the position is the closed form, rounded once") {
    test::World<3> world(3, 1'000'000, false);
    for (int trial = 0; trial < 20; ++trial) {
        Motion<3> rules{.accel = {world.fixed(0), world.fixed(50), 0.25_fx},
                        .vel = {{world.fixed(9'000), world.fixed(2), -3.5_fx}}};
        const Vec<3> start = world.point();
        Lone<3> lone({.pos = start}, rules);
        for (i64 n = 1; n <= 300; ++n) {
            const Vec<3> expected = detail::make_vec<3>([&](std::size_t k) {
                return (Fixed{start[k]} + n * (*rules.vel)[k] + n * (n + 1) / 2 * rules.accel[k]).round();
            });
            REQUIRE(lone.after(1).pos == expected);
        }
    }
}

TEST_CASE("A shot that turns a degree a tick comes back to where it began, lap after lap") {
    for (const i32 speed : {1, 301, 70'001, 1 << 22}) {
        Lone<2> flat({.pos = {5, -7}, .vel = {speed, speed / 3}}, {.turn = -1_deg});
        Lone<3> tilted({.vel = {speed, -speed, 0}}, {.turn = 1_deg, .axis = {2, 2, -7}});
        for (int lap = 0; lap < 4; ++lap) {
            CHECK(flat.after(360).pos == Vec<2>{5, -7});
            CHECK(tilted.after(360).pos == Vec<3>{});
        }
    }
}

TEST_CASE("A shot keeps its heading through speed 0") {
    test::each_heading([]<std::size_t N>(Heading<N> way) {
        Lone<N> braking(way.shot(8, 6), {.thrust = -2.5_fx});
        CHECK(braking.after(9).pos == way.at(12, 9));
        braking.shots.set_motion(braking.id, {.thrust = 5_fx});
        CHECK(braking.after(1).vel == way.vec(4, 3));

        Lone<N> boomerang(way.shot(4), {.thrust = -1_fx, .min_speed = -3_fx});
        CHECK(boomerang.after(9).pos == way.at(3 + 2 + 1 - 1 - 2 - 3 - 3 - 3));

        Motion<N> falling;
        falling.accel[way.axis] = Fixed{-way.sign};
        Lone<N> tossed(way.shot(3), falling);
        CHECK(tossed.after(3).vel == Vec<N>{});
        CHECK(tossed.motion().heading == way.vec(1 << 30));

        CHECK(Lone<N>(way.shot(0), {.thrust = 5_fx, .heading = way.vec(30, 40)}).after(1).pos == way.at(3, 4));
    });
    CHECK(Lone<2>({}, {.thrust = 2_fx}).after(1).pos == Vec<2>{2, 0});
}

TEST_CASE("min_speed yields to max_speed") {
    CHECK(Lone<2>({.vel = {1, 0}}, {.min_speed = 50_fx, .max_speed = 20_fx}).after(1).vel == Vec<2>{20, 0});
    CHECK(Lone<2>({}, {.accel = {0_fx, 1_fx}, .min_speed = 50_fx, .max_speed = 20_fx}).after(1).vel == Vec<2>{0, 20});
    CHECK(Lone<2>({.vel = {9, 9}}, {.max_speed = -4_fx}).after(1).vel == Vec<2>{});
}

TEST_CASE("A seeker turns round for a goal straight behind, and flies on if there is none") {
    CHECK(Lone<2>({.vel = {10, 0}}, {.seek = 90_deg}).after(1, {{-50, 0}}).vel == Vec<2>{0, 10});
    CHECK(Lone<3>({.vel = {10, 0, 0}}, {.seek = 90_deg}).after(1, {{-50, 0, 0}}).vel == Vec<3>{0, 10, 0});
    CHECK(Lone<3>({.vel = {0, 0, 9}}, {.seek = INT32_MAX}).after(1, {{0, 0, -5}}).vel == Vec<3>{0, 0, -9});
    CHECK(Lone<3>({.vel = {0, 0, 9}}, {.seek = 5_deg}).after(3, {{0, 0, 500}}).pos == Vec<3>{0, 0, 27});
    CHECK(Lone<2>({.vel = {10, 0}}, {.seek = 90_deg, .goal = 1}).after(5, {{0, 50}}).pos == Vec<2>{50, 0});
    CHECK(Lone<2>({.vel = {10, 0}}, {.seek = 90_deg}).after(1, {{0, 0}}).pos == Vec<2>{10, 0});
}

TEST_CASE("A delayed shot is still and harmless, and does not age") {
    Lone<2> lone({.vel = {10, 0}, .life = 2, .pierce = 9, .alarm = 1}, {.delay = 2});
    const Aabb player[] = {Aabb{}.grown(50)};
    for (int tick = 0; tick < 3; ++tick) {
        CHECK(lone.shots.collide(player).empty());
        CHECK(lone.after(0) == Shot<2>{.vel = {10, 0}, .life = 2, .pierce = 9, .alarm = 1});
        lone.shots.step(tick < 2 ? Aabb{} : player[0]);
    }
    CHECK(lone.shots.alarms().size() == 1);
    CHECK(lone.shots.collide(player).size() == 1);
}

TEST_CASE("An update drops only the fraction of what it changes") {
    const Motion<2> slow{.vel = {{0.4_fx, 0_fx}}};
    Lone<2> tagged({}, slow), moved({}, slow), pushed({}, slow);
    for (Lone<2>* lone : {&tagged, &moved, &pushed}) lone->after(1);
    tagged.shots.update(tagged.id, [](Shot<2>& shot) { shot.tag = 1; });
    moved.shots.update(moved.id, [](Shot<2>& shot) { shot.pos.y = 9; });
    pushed.shots.update(pushed.id, [](Shot<2>& shot) { shot.vel.y = 1; });
    CHECK(tagged.after(1).pos == Vec<2>{1, 0});
    CHECK(moved.after(1).pos == Vec<2>{0, 9});
    CHECK(moved.after(1).pos == Vec<2>{1, 9});
    CHECK(pushed.after(9).pos == Vec<2>{0, 9});
}

TEST_CASE("Setting the motion that a shot has changes nothing") {
    test::World<3> world(8, 1'000'000, true);
    Shots<3> shots(300, {.motion = true});
    while (shots.spawn(world.shot(500), world.motion(500))) {
    }
    const Vec<3> goals[] = {{}, {7, 7, 7}};
    for (int tick = 0; tick < 12; ++tick) {
        const Shots<3> before = shots;
        for (const auto [id, shot] : shots) shots.set_motion(id, shots.motion(id).value());
        REQUIRE(shots == before);
        shots.step(Heading<3>::everywhere, goals);
    }
    CHECK(shots.size() > 100);
}

TEST_CASE("Shots still expire and ring on time after 2^16 ticks") {
    Shots<2> shots(2, {.motion = true});
    shots.spawn({.vel = {1, 0}, .life = 70'000, .alarm = 65'537});
    shots.spawn({.vel = {1, 0}, .life = 70'000, .alarm = 65'537}, {.turn = 1});
    std::vector<std::pair<int, std::size_t>> events;
    for (int tick = 1; !shots.empty(); ++tick)
        if (const std::size_t ended = shots.step(Heading<2>::everywhere).size(); ended + shots.alarms().size() != 0)
            events.emplace_back(tick, ended + shots.alarms().size());
    CHECK(events == decltype(events){{65'537, 2}, {70'001, 2}});
}

TEST_CASE("A motion or a beam in a pool with no room for them are named and refused") {
    Shots<2> shots(4);
    const ShotId id = *shots.spawn({});
    const Shots<2> before = shots;
    const auto refused = [](const char* option, auto call) {
        CHECK(test::assert_from([&] { CHECK(!call()); }).find(option) != std::string::npos);
    };
    refused("Options::motion", [&] { return shots.spawn({}, {}); });
    refused("Options::motion", [&] { return shots.set_motion(id, {}); });
    refused("Options::beams", [&] { return shots.spawn({.beam = BeamRules{}}); });
    refused("Options::beams", [&] {
        return shots.update(id, [](Shot<2>& shot) {
            shot.beam.emplace();
            shot.tag = 1;
        });
    });
    refused("Options::keys", [] { return Shots<2>(1, {.keys = 257}).options().keys != 256; });
    CHECK(shots == before);
    CHECK(!shots.motion(id));
}

TEST_CASE("A motion with no rules moves by its fine velocity exactly, through halves, on either side of zero") {
    struct Coaster {
        ShotId id;
        Vec<2> from;
        std::array<Fixed, 2> vel;
    };
    Shots<2> shots(200, {.motion = true});
    std::vector<Coaster> coasters;
    Rng rng(3);
    const auto speed = [&] {
        return rng.below(2) != 0 ? Fixed::ratio(rng.range(-9, 10), 4) : Fixed::ratio(rng.range(-999, 999), 777);
    };
    while (shots.size() < 198) {
        const Vec<2> from{rng.range(-20, 20), rng.range(-20, 20)};
        const std::array vel{speed(), speed()};
        coasters.push_back({*shots.spawn({.pos = from}, {.vel = vel}), from, vel});
        if (rng.below(3) == 0) shots.spawn({.vel = {1, 0}, .tag = 1});  // a neighbour whose track must not be touched
    }
    u32 wrong = 0;
    for (i32 tick = 1; tick <= 40; ++tick) {
        shots.step(Aabb{}.grown(1000));
        for (const auto& [id, from, vel] : coasters)
            wrong += shots.get(id)->pos !=
                     Vec<2>{(Fixed{from.x} + vel[0] * tick).round(), (Fixed{from.y} + vel[1] * tick).round()};
        for (const auto [id, shot] : shots) wrong += shot.tag == 1 && shot.pos != Vec<2>{tick, 0};
    }
    CHECK(wrong == 0);
}
