// Shapes, roles, keys, bounces, casts and areas, with the faults that other games have shipped.
#include "support/heading.hpp"

#include "support/random.hpp"

#include <salvo/cast.hpp>
#include <salvo/shots.hpp>

#include <algorithm>

namespace {

using namespace salvo;
using test::Heading;

template <std::size_t N>
using Targets = std::vector<Target<N>>;
template <std::size_t N>
using Strikes = std::vector<Strike<N>>;

template <std::size_t N>
Strikes<N> tick(Shots<N>& shots, const Targets<N>& targets) {
    shots.step(Heading<N>::everywhere);
    const auto strikes = shots.collide(targets);
    return {strikes.begin(), strikes.end()};
}

template <std::size_t N>
Strikes<N> first_tick(const Shot<N>& shot, const Targets<N>& targets) {
    Shots<N> shots(1, {.keys = 256});
    shots.spawn(shot);
    return tick(shots, targets);
}

template <std::size_t N>
std::array<Fixed, N> fixed(Vec<N> v, i32 over = 1) {
    std::array<Fixed, N> all;
    for (std::size_t k = 0; k < N; ++k) all[k] = Fixed::ratio(v[k], over);
    return all;
}

template <std::size_t N>
Target<N> wall(const Span<N>& box) {
    return {.box = box, .role = Role::wall};
}

/// Shots rattle round a closed room with thin walls and round pillars, and none may get out or be lost.
template <std::size_t N>
void rattle(u64 seed, i32 size) {
    test::World<N> world(seed, size, false);
    const Span<N> room = Span<N>{}.grown(2 * size);
    Targets<N> walls;
    for (std::size_t k = 0; k < 2 * N; ++k) {
        Span<N> side = room.grown(1);
        k < N ? side.max[k] = room.min[k] : side.min[k - N] = room.max[k - N];
        walls.push_back(wall(side));
    }
    for (int i = 0; i < 4; ++i)
        walls.push_back({.box = world.box(8), .radius = world.number(size / 4), .role = Role::wall});

    Shots<N> shots(40, {.motion = true});
    while (!shots.full()) {
        Shot<N> shot{.pos = world.point(),
                     .vel = world.vec(world.one_in(2) ? 9 * size : size / 4),
                     .half = world.vec(2),
                     .radius = world.number(3)};
        if (world.one_in(4)) {
            shot.pos = {};
            shot.vel = Span<N>{}.grown(shot.vel.x).max;  // into a corner
        }
        if (first_tick<N>({.pos = shot.pos, .half = shot.half, .radius = shot.radius}, walls).empty())
            shots.spawn(shot, {.turn = world.one_in(2) ? 0 : 3_deg, .bounces = UINT32_MAX});
    }
    std::size_t bounces = 0;
    for (int t = 0; t < 60; ++t) {
        bounces += tick(shots, walls).size();
        REQUIRE(shots.within(room).size() == 40);
        REQUIRE(
            std::all_of(walls.begin(), walls.end(), [&](const Target<N>& one) { return shots.within(one).empty(); }));
    }
    CHECK(bounces > 500);
}

}  // namespace

TEST_CASE("Knock-back does not make a piercing shot hit twice") {
    test::each_heading([]<std::size_t N>(Heading<N> way) {
        Shots<N> shots(1, {.keys = 4});
        Shot<N> shot = way.shot(10);
        shot.pierce = 3;
        shot.once = true;
        shots.spawn(shot);
        CHECK(tick<N>(shots, {{.box = way.target(5, 8), .key = 7}}).size() == 1);
        CHECK(tick<N>(shots, {{}, {.box = way.target(15, 18), .key = 7}}).empty());
    });
}

TEST_CASE("A once shot tells keys from indices, and forgets none") {
    Shots<2> shots(1, {.keys = 2});
    shots.spawn({.pierce = 99, .once = true});
    const Aabb here = Aabb{}.grown(5);
    CHECK(tick<2>(shots, {{here}, {.box = here, .key = 0}, {.box = here, .key = 0}}).size() == 2);
    CHECK(tick<2>(shots, {{here}, {.box = here, .key = 0}}).empty());
    CHECK(tick<2>(shots, {{.box = here, .key = 5, .role = Role::sensor}}).size() == 1);
    CHECK(tick<2>(shots, {{.box = here, .key = 0}}).empty());
    CHECK(shots.collide(std::array{here}).empty());
    CHECK(shots.get({0, 0})->pierce == 97);
}

TEST_CASE("A piercing shot ends at a wall") {
    test::each_heading([]<std::size_t N>(Heading<N> way) {
        Shot<N> shot = way.shot(100);
        shot.pierce = 5;
        const auto strikes =
            first_tick<N>(shot, {{way.target(30, 31)}, wall(way.target(14, 15)), {way.target(10, 11)}});
        REQUIRE(strikes.size() == 2);
        CHECK((strikes[0].target == 2 && !strikes[0].gone));
        CHECK(strikes[1] ==
              Strike<N>{{0, 0}, 1, true, way.at(100), 0, 0.13_fx, way.at(13), way.vec(100), fixed(way.vec(-1))});
    });
}

TEST_CASE("A dashing player does not pass through a still bullet") {
    test::each_heading([]<std::size_t N>(Heading<N> way) {
        Shot<N> shot = way.shot(0);
        shot.pos = way.at(50);
        const auto strikes = first_tick<N>(shot, {{.box = way.target(58, 62), .moved = way.vec(20)}});
        REQUIRE(strikes.size() == 1);
        CHECK(
            (strikes[0].time == 0.35_fx && strikes[0].contact == way.at(50) && strikes[0].normal == fixed(way.vec(1))));
        CHECK(first_tick<N>(shot, {{.box = way.target(58, 62), .moved = way.vec(7)}}).empty());
    });
}

TEST_CASE("With fly_in, shots from off screen enter, and end on leaving") {
    test::each_heading([]<std::size_t N>(Heading<N> way) {
        for (const bool fly_in : {true, false}) {
            Shots<N> shots(3, {.fly_in = fly_in});
            for (const i32 speed : {10, -10, 0}) shots.spawn(way.shot(speed));
            CHECK(shots.step(way.target(50, 100)).size() == (fly_in ? 2 : 3));
            int steps = 1;
            for (; !shots.empty(); ++steps) shots.step(way.target(50, 100));
            CHECK(steps == (fly_in ? 12 : 1));
        }
    });
}

TEST_CASE("Round shapes that only touch miss") {
    test::each_heading([]<std::size_t N>(Heading<N> way) {
        const Shot<N> ball{.pos = way.origin, .vel = way.vec(100), .radius = 2};
        CHECK(first_tick<N>(ball, {Target<N>::ball(way.at(50, 5), 3), Target<N>::ball(way.at(105), 3)}).empty());
        const auto strikes = first_tick<N>(ball, {Target<N>::ball(way.at(54, 3), 3)});
        REQUIRE(strikes.size() == 1);
        CHECK((strikes[0].time == 0.5_fx && strikes[0].normal == fixed(way.vec(-4, -3), 5)));
        CHECK(first_tick<N>(ball, {Target<N>::ball(way.at(50, 1), -9)}).size() == 1);
    });
}

TEST_CASE("Round shapes reach across all of i32") {
    Shots<2> shots(2);
    shots.spawn({.pos = {INT32_MIN, 0}, .half = {INT32_MAX, 0}, .pierce = 9, .radius = INT32_MAX});
    shots.spawn({.pos = {INT32_MAX, 0}, .pierce = 9});
    CHECK(shots.collide(std::array{Target<2>::ball({INT32_MAX, 0}, 2)}).size() == 2);
    CHECK(shots.collide(std::array{Target<2>::ball({INT32_MAX, 0}, 1)}).size() == 1);
    CHECK(shots.within(Target<2>::ball({INT32_MAX, 0}, 2)).size() == 2);
}

TEST_CASE("The normal is defined at a corner, at a seam and from inside") {
    const Shot<2> shot{.vel = {20, 20}, .half = {1, 1}};
    const Aabb block{{11, 11}, {30, 30}}, beside{{-30, 11}, {11, 30}};
    CHECK(first_tick<2>(shot, {wall(block)})[0].normal == std::array{-sim::cos(45_deg), -sim::sin(45_deg)});
    CHECK(first_tick<2>(shot, {wall(block), wall(beside)})[0].normal == std::array{0_fx, -1_fx});
    CHECK(first_tick<2>(shot, {{{{-9, -9}, {9, 2}}}})[0].normal == std::array{0_fx, 1_fx});
    CHECK(first_tick<2>(shot, {{{{-9, -9}, {9, 9}}}})[0].normal == std::array{-1_fx, 0_fx});
    CHECK(first_tick<2>({}, {Target<2>::ball({3, -4}, 9)})[0].normal == std::array{-0.6_fx, 0.8_fx});
}

TEST_CASE("A bounce reflects a shot at its last free position, and hides what is behind") {
    test::each_heading([]<std::size_t N>(Heading<N> way) {
        Shots<N> shots(1, {.motion = true});
        const ShotId id = *shots.spawn(way.shot(100, 3), {.bounces = 1});
        const Targets<N> room{{way.target(60, 70)}, wall(way.target(51, 52)), wall(way.target(-40, -30, -50, 50))};
        const auto strikes = tick(shots, room);
        REQUIRE(strikes.size() == 1);
        CHECK((strikes[0].target == 1 && !strikes[0].gone && strikes[0].vel == way.vec(100, 3)));
        CHECK((shots.get(id)->pos == way.at(0, 3) && shots.get(id)->vel == way.vec(-100, 3)));
        CHECK(shots.collide(room).empty());
        CHECK(tick(shots, room).at(0).gone);
    });
}

TEST_CASE("A bouncing shot never passes a wall, in corners too") {
    for (u64 seed = 0; seed < 6; ++seed) {
        CAPTURE(seed);
        constexpr i32 sizes[] = {12, 3'000, 200'000'000};
        rattle<2>(seed, sizes[seed % 3]);
        rattle<3>(seed, sizes[seed % 3]);
    }
}

TEST_CASE("A slow shot that grazes a round wall does not stick to it") {
    test::World<2> world(1, 90, false);
    const Targets<2> pillar{{.radius = 60, .role = Role::wall}};
    Shots<2> shots(4'000, {.motion = true});
    while (!shots.full()) {
        const Vec<2> start = sim::polar(world.number(180_deg), 70);
        shots.spawn({.pos = start},
                    {.min_speed = 1_fx, .bounces = UINT32_MAX, .vel = {{world.fixed(3), world.fixed(3)}}});
    }
    for (int t = 0; t < 200; ++t) tick(shots, pillar);
    CHECK(shots.size() == 4'000);
    CHECK(shots.within(Target<2>::ball({}, 63)).empty());
}

TEST_CASE("A shot that begins inside a wall ends, and so does one that a moving wall crushes") {
    Shots<2> shots(1, {.motion = true});
    const auto launch = [&](i32 speed) {
        shots.clear();
        return *shots.spawn({.vel = {speed, 0}, .half = {1, 1}}, {.bounces = 9});
    };
    launch(10);
    CHECK(tick<2>(shots, {wall<2>({{1, -9}, {5, 9}}), wall<2>({{-5, -9}, {0, 9}})}).back().gone);

    const Target<2> paddle{.box = {{10, -9}, {20, 9}}, .moved = {40, 0}, .role = Role::wall};
    const ShotId pushed = launch(0);
    CHECK(!tick<2>(shots, {paddle}).at(0).gone);
    CHECK(shots.get(pushed)->pos == Vec<2>{42, 0});  // it is met after 19/40 of the tick, and leaves at 80
    launch(0);
    CHECK(tick<2>(shots, {paddle, wall<2>({{8, -9}, {9, 9}})}).back().gone);
}

TEST_CASE("accept sees the pending strike, and may refuse a wall or change the list") {
    Shots<2> shots(1, {.motion = true});
    const ShotId id = *shots.spawn({.vel = {100, 0}, .half = {1, 1}, .tag = 3}, {.bounces = 1});
    shots.step(Heading<2>::everywhere);
    Targets<2> targets{wall<2>({{11, -9}, {80, 9}}), wall<2>({{51, -9}, {60, 9}})};
    Strikes<2> offered;
    const auto strikes = shots.collide(targets, [&](const Strike<2>& strike) {
        offered.push_back(strike);
        targets = Targets<2>();
        return strike.target == 1;
    });
    REQUIRE((offered.size() == 3 && strikes.size() == 1));  // the way back is through the first wall again
    CHECK(offered[1] == strikes[0]);
    CHECK(shots.get(id)->pos == Vec<2>{0, 0});
}

TEST_CASE("A cast gives the strikes of a pooled shot's first step") {
    std::size_t most = 0;
    for (u64 seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        test::World<2> world(seed, seed % 2 == 0 ? 8 : 5'000, false);
        Shot<2> shot = world.fancy_shot(1);
        auto targets = world.targets(seed % 10 == 0 ? 250 : 12, 4);
        if (seed % 10 == 0) {
            shot.pierce = 90;
            std::erase_if(targets, [](const Target<2>& target) { return target.role == Role::wall; });
        }
        Strikes<2> expected = first_tick(shot, targets), strikes;
        for (Strike<2>& strike : expected) strike.shot = {};
        REQUIRE(cast(shot, targets, strikes) == expected.size());
        REQUIRE(strikes == expected);
        most = std::max(most, strikes.size());
    }
    CHECK(most > 64);

    Fixed time;
    CHECK(cast(Shot<3>{.vel = {0, 0, 8}}, std::array{Aabb3{{-1, -1, 3}, {1, 1, 4}}},
               [&](const Strike<3>& s) { time = s.time; }) == 1);
    CHECK(time == 0.25_fx);
}

TEST_CASE("A bomb cancels the shots of its layers and reports them") {
    Shots<2> shots(8);
    for (const u32 layers : {1U, 2U})
        for (const i32 x : {9, 10})
            shots.spawn({.pos = {x, 0}, .tag = 10 * layers + static_cast<u32>(x), .layers = layers});
    const auto caught = shots.cancel({.radius = 10, .layers = 2});
    CHECK(shots.within(Aabb{{0, 0}, {10, 1}}).size() == 1);
    REQUIRE(caught.size() == 1);
    CHECK((caught[0].shot.tag == 29 && shots.size() == 3));
}
