// Bounces, by docs/bounces.md.
#include "support/heading.hpp"

#include <salvo/shots.hpp>

namespace {

using namespace salvo;

constexpr Aabb field = Aabb{}.grown(1 << 28);
const Target<2> ground{.box = {{-(1 << 27), -5000}, {1 << 27, 0}}, .role = Role::wall};

/// One shot among walls that may move.
struct Ball {
    Shots<2> shots{1, {.motion = true}};
    ShotId id;
    std::vector<Target<2>> walls;
    Aabb bounds = field;
    u32 strikes = 0;

    Ball(const Shot<2>& shot, Motion<2> motion, std::vector<Target<2>> among) : walls(std::move(among)) {
        if (motion.bounces == 0) motion.bounces = 1000;
        id = *shots.spawn(shot, motion);
    }

    Shot<2> play(int ticks = 1) {
        while (ticks-- > 0) {
            for (Target<2>& wall : walls) wall.box = {wall.box.min + wall.moved, wall.box.max + wall.moved};
            shots.step(bounds);
            strikes += static_cast<u32>(shots.collide(walls).size());
        }
        REQUIRE(shots.contains(id));
        return *shots.get(id);
    }

    /// Whether it stays just where it is, and makes no strike.
    bool is_at_rest() {
        const Vec<2> place = shots.get(id)->pos;
        const u32 before = strikes, bounces = shots.motion(id)->bounces;
        for (int tick = 0; tick < 100; ++tick)
            if (play().pos != place) return false;
        return strikes == before && shots.motion(id)->bounces == bounces;
    }
};

Target<2> slope() {
    Target<2> wall = *Target<2>::polygon({{-4'000'000, 1'000'000}, {-4'000'000, -1'000'000}, {4'000'000, -1'000'000}});
    wall.role = Role::wall;
    return wall;
}

}  // namespace

TEST_CASE("A bouncing ball keeps its height") {
    for (const i32 radius : {0, 300})
        for (const Fixed gravity : {64_fx, 9.81_fx, 333_fx})
            for (const Fixed pace : {1_fx, 0.4_fx})
                for (const bool on_edge : {false, true}) {
                    CAPTURE(radius, gravity.round(), pace.round(), on_edge);
                    Ball ball({.pos = {0, 25'600}, .vel = {31, 0}, .radius = radius, .pace = pace},
                              {.accel = {0_fx, -gravity}, .restitution = 1_fx, .edge = EdgeRule::bounce}, {ground});
                    if (on_edge) ball.bounds.min.y = 1000;
                    while (ball.shots.motion(ball.id)->bounces > 950) ball.play();
                    i32 highest = 0;
                    while (ball.shots.motion(ball.id)->bounces == 950) highest = std::max(highest, ball.play().pos.y);
                    CHECK(std::abs(highest - 25'600) < 150);
                    CHECK(ball.play().vel.x == 31);
                }
}

TEST_CASE("A rising lift throws a shot clear") {
    test::each_heading([](auto way) {
        constexpr std::size_t n = decltype(way)::dimensions;
        Shots<n> shots(1, {.motion = true});
        const ShotId id = *shots.spawn(way.shot(-64), {.bounces = 9, .restitution = 1_fx});
        std::size_t strikes = 0;
        for (const i32 top : {28, 156}) {
            shots.step(way.everywhere);
            const Target<n> lift{.box = way.target(-900, top), .moved = way.vec(128), .role = Role::wall};
            strikes += shots.collide({lift}).size();
        }
        CHECK((strikes == 1 && shots.get(id)->vel == way.vec(320)));
    });

    Target<2> lift = ground;
    lift.moved = {0, 512};
    Ball ball({.pos = {0, 1000}, .vel = {0, -256}}, {.restitution = 1_fx}, {lift});
    CHECK((ball.play(20).vel == Vec<2>{0, 1280} && ball.strikes == 1));
}

TEST_CASE("A ball that loses speed comes to rest on the floor, and neither sinks nor jitters", "[long]") {
    for (const i32 radius : {0, 7})
        for (const Fixed gravity : {64_fx, 0.3_fx, 2.5_fx})
            for (const Fixed restitution : {-1_fx, 0.5_fx, 0.9_fx})
                for (const Fixed pace : {1_fx, 0.3_fx, 3_fx}) {
                    CAPTURE(radius, gravity.raw(), restitution.raw(), pace.raw());
                    Ball ball({.pos = {0, (gravity * 400).round()}, .vel = {20, 0}, .radius = radius, .pace = pace},
                              {.accel = {0_fx, -gravity}, .restitution = restitution, .friction = 0.4_fx}, {ground});
                    const i32 height = ball.play(3000).pos.y - radius;
                    CHECK((height == 0 || height == 1));
                    CHECK(ball.is_at_rest());
                }
}

TEST_CASE("With no friction a ball rolls on over tiles, even by fractions of a unit") {
    std::vector<Target<2>> tiles;
    for (i32 x = -40; x < 4000; x += 40) tiles.push_back({.box = {{x, -40}, {x + 40, 0}}, .role = Role::wall});
    for (const i32 radius : {0, 6})
        for (const Fixed speed : {0.25_fx, 13_fx}) {
            Ball ball({.pos = {0, radius}, .radius = radius},
                      {.accel = {0_fx, -9_fx}, .vel = {{speed, 0_fx}}, .restitution = 0.5_fx}, tiles);
            CHECK((ball.play(200).pos == Vec<2>{(speed * 200).round(), radius} && ball.strikes == 0));
        }
}

TEST_CASE("Friction holds a ball on a slope only if it is enough") {
    const auto on_slope = [](Fixed friction) {
        Ball ball({.pos = {0, 900}, .radius = 100},
                  {.accel = {0_fx, -64_fx}, .restitution = 0_fx, .friction = friction}, {slope()});
        ball.play(200);
        return ball;
    };
    CHECK(on_slope(0.3_fx).is_at_rest());

    // The slope is 1 in 4, so it gains 64 * (1 - 4 * friction) * 4 / 17 along x in each tick.
    for (const Fixed friction : {0_fx, 0.2_fx}) {
        Ball ball = on_slope(friction);
        const i32 before = ball.play().vel.x, gained = ball.play(170).vel.x - before;
        CHECK(std::abs(gained - ((1_fx - 4 * friction) * 2560).round()) <= 20);
        CHECK(ball.strikes == 1);
    }
}

TEST_CASE("A ball rides a lift and a belt") {
    for (const Vec<2> moved : {Vec<2>{0, 100}, Vec<2>{70, -45}, Vec<2>{-30, 0}}) {
        Target<2> platform = ground;
        platform.moved = moved;
        Ball ball({.pos = {0, 3000}, .radius = 20},
                  {.accel = {0_fx, -64_fx}, .restitution = 0.4_fx, .friction = 0.5_fx}, {platform});
        const Vec<2> start = ball.play(200).pos;
        const u32 strikes = ball.strikes;
        for (i32 tick = 1; tick < 50; ++tick) CHECK(ball.play().pos == start + moved * tick);
        CHECK(ball.strikes == strikes);
    }
}

TEST_CASE("A ball comes to rest in a groove or a corner, and spends no more bounces") {
    using Wall = Target<2>;
    const std::vector<Wall> corners[] = {
        {Wall::capsule({0, 0}, {-9000, 7000}, 50), Wall::capsule({0, 0}, {8000, 9000}, 50)},
        {Wall::capsule({0, 0}, {-9000, 6000}, 50), Wall::capsule({0, 0}, {9000, 6000}, 50)},
        {Wall::capsule({0, 0}, {-1000, 9000}, 50), Wall::capsule({0, 0}, {3000, 9000}, 50)},
        {*Wall::polygon({{0, 0}, {6000, 3000}, {6000, 0}}), {.box = {{-1000, -1000}, {0, 9000}}}},
    };
    for (std::vector<Wall> walls : corners)
        for (const i32 radius : {0, 100})
            for (const Fixed friction : {0_fx, 0.3_fx}) {
                CAPTURE(walls[1].box.max.x, radius, friction.raw());
                walls[0].role = walls[1].role = Role::wall;
                Ball ball({.pos = {700, 6000}, .radius = radius},
                          {.accel = {0_fx, -10_fx}, .restitution = 0.5_fx, .friction = friction}, walls);
                const Shot<2> shot = ball.play(400);
                CHECK((shot.pos.y < 800 && shot.vel == Vec<2>{} && ball.strikes < 20));
                CHECK(ball.is_at_rest());
            }
}

TEST_CASE("A shot bounces and strikes again in one step, up to eight times") {
    const std::vector<Target<2>> corridor{{.box = {{-20, -9}, {-10, 9}}, .role = Role::wall},
                                          {.box = {{11, -9}, {20, 9}}, .role = Role::wall},
                                          {.box = {{4, -9}, {6, 9}}, .role = Role::sensor}};
    Ball slow({.vel = {36, 0}}, {.restitution = 7_fx}, corridor);
    CHECK((slow.play().pos.x == -4 && slow.strikes == 4));  // the sensor, a wall, the sensor, the other wall
    CHECK(slow.shots.motion(slow.id)->restitution == 1_fx);

    Ball fast({.vel = {1000, 0}}, {.restitution = 1_fx}, corridor);
    CHECK((fast.play().pos.x == -10 && fast.shots.motion(fast.id)->bounces == 992));
}

TEST_CASE("A shot at rest strikes what walks into it once a tick, and falls through a floor that is refused") {
    Ball ball({.pierce = 9}, {.accel = {0_fx, -9_fx}, .restitution = 0_fx}, {ground, {.box = {{-5, 0}, {5, 9}}}});
    ball.play(3);
    CHECK(ball.strikes == 3);
    ball.shots.step(field);
    ball.shots.collide(ball.walls, [](ShotId /*shot*/, u32 /*target*/) { return false; });
    CHECK(ball.shots.get(ball.id)->pos.y == -9);
}

TEST_CASE("A shot comes to rest on a scene's tiles and on its terrain") {
    Scene<3> tiled, open;
    REQUIRE(tiled.set_tiles({-400, -400, -100}, {100, 100, 100}, {8, 8, 1}, std::vector<std::uint8_t>(64, 1)));
    open.set_terrain([](Vec<3> from, Vec<3> to, i32 radius) -> std::optional<TerrainHit<3>> {
        if (to.z >= radius) return std::nullopt;
        return TerrainHit<3>{Fixed::ratio(from.z - radius, from.z - to.z), {0_fx, 0_fx, 1_fx}};
    });
    for (const Scene<3>* scene : {&tiled, &open}) {
        Shots<3> shots(1, {.motion = true});
        const ShotId id =
            *shots.spawn({.pos = {0, 0, 900}, .vel = {5, -4, 0}, .radius = 10},
                         {.accel = {0_fx, 0_fx, -8_fx}, .bounces = 20, .restitution = 0.6_fx, .friction = 0.3_fx});
        for (int tick = 0; tick < 200; ++tick) {
            shots.step(Aabb3{}.grown(5000));
            CHECK(shots.collide(*scene).size() <= (tick < 100));
        }
        REQUIRE(shots.contains(id));
        CHECK((shots.get(id)->vel == Vec<3>{} && shots.get(id)->pos.z >= 10 && shots.get(id)->pos.z <= 11));
    }
}

TEST_CASE("A shot slides down sampled terrain, over the steps that whole units make in it") {
    const auto height = [](i32 x) { return std::abs(x) * 3 / 10; };
    Scene<2> valley;
    valley.set_terrain([&](Vec<2> from, Vec<2> to, i32 radius) -> std::optional<TerrainHit<2>> {
        const auto depth = [&](Vec<2> at) { return height(at.x) + radius - at.y; };
        const auto parts = static_cast<i32>(1 + sim::length(to - from) / 4);
        for (i32 i = 0; i < parts; ++i)
            if (const Vec<2> at = from + (to - from) * Fixed::ratio(i + 1, parts); depth(at) > std::max(depth(from), 0))
                return TerrainHit<2>{Fixed::ratio(i, parts), {Fixed{height(at.x - 10) - height(at.x + 10)}, 20_fx}};
        return std::nullopt;
    });
    Shots<2> shots(1, {.motion = true});
    const ShotId id = *shots.spawn({.pos = {40'000, height(40'000) + 8}, .radius = 8},
                                   {.accel = {0_fx, -3_fx}, .restitution = 0_fx, .friction = 0.1_fx});
    for (int tick = 0; tick < 200; ++tick) {
        shots.step(field);
        CHECK(shots.collide(valley).empty());
    }
    // It gains 3 * (0.3 - 0.1) / 1.09 along x in each tick.
    const Shot<2> shot = shots.get(id).value();
    CHECK(std::abs(shot.vel.x + 110) <= 5);
    CHECK(std::abs(shot.pos.x - (40'000 - 11'064)) <= 500);
}
