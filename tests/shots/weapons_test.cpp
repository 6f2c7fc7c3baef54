// Owners, re-hits, shields, pace, edges and catching up, by docs/collisions.md, bounces.md, world.md and shots.md.
#include "support/heading.hpp"

#include <salvo/checksum.hpp>
#include <salvo/emitter.hpp>
#include <salvo/shots.hpp>

#include <map>

namespace {

using namespace salvo;
using Indices = std::vector<u32>;

constexpr Aabb field = Aabb{}.grown(1 << 24);

template <std::size_t N>
Indices tick(Shots<N>& shots, const std::vector<Target<N>>& targets) {
    shots.step(test::Heading<N>::everywhere, targets);
    Indices struck;
    for (const Strike<N>& strike : shots.collide(targets)) struck.push_back(strike.target);
    return struck;
}

/// The ticks at which an aura strikes each key.
std::map<u32, std::vector<int>> strikes_of_aura(const std::vector<Target<2>>& crowd, u32 keys, int ticks) {
    Shots<2> shots(1, {.keys = keys});
    shots.spawn({.pierce = UINT32_MAX, .radius = 1000, .once = true, .rehit = 20});
    std::map<u32, std::vector<int>> times;
    for (int now = 0; now < ticks; ++now) {
        for (const u32 index : tick(shots, crowd)) times[crowd[index].key.value_or(index)].push_back(now);
        REQUIRE(restore(snapshot(shots), shots));
    }
    return times;
}

}  // namespace

TEST_CASE("A running shooter does not hit itself") {
    test::each_heading([](auto way) {
        constexpr std::size_t n = decltype(way)::dimensions;
        Target<n> shooter = Target<n>::ball(way.at(4), 8);
        shooter.moved = way.vec(4);
        shooter.key = 7;
        for (const u32 owner : {7U, 8U}) {
            const Shot<n> shot{.pos = way.at(-8), .vel = way.vec(-6), .radius = 2, .owner = owner};
            Shots<n> shots(1);
            shots.spawn(shot);
            CHECK(tick(shots, {shooter}).size() == owner - 7);
            std::vector<Strike<n>> strikes;
            CHECK(cast(shot, {shooter}, strikes) == owner - 7);
        }
    });
}

TEST_CASE("A shot strikes its owner once it has bounced, and spares a new one afresh") {
    const std::vector<Target<2>> room{{.box = {{-5, -5}, {5, 5}}, .key = 7},
                                      {.box = {{50, -5}, {52, 5}}, .role = Role::wall}};
    Shots<2> shots(1, {.motion = true});
    const ShotId id = *shots.spawn({.vel = {60, 0}, .owner = 7}, {.bounces = 1});
    CHECK(tick(shots, room) == Indices{1});
    CHECK(shots.get(id)->owner == 7U);

    Shots<2> given_away = shots;
    CHECK(tick(shots, room) == Indices{0});
    given_away.update(id, [](Shot<2>& shot) { shot.owner = 9; });
    given_away.update(id, [](Shot<2>& shot) { shot.owner = 7; });
    CHECK(tick(given_away, room).empty());
}

TEST_CASE("An aura strikes each of a crowd every rehit ticks, however few keys it has room for") {
    std::vector<Target<2>> crowd;
    for (u32 i = 0; i < 300; ++i) crowd.push_back({.radius = 5, .key = i / 2});  // two parts each
    for (const u32 keys : {1U, 8U, 256U}) {
        const auto times = strikes_of_aura(crowd, keys, 60);
        CHECK(times.size() == 150);
        for (const auto& [key, at] : times) CHECK(at == std::vector{0, 20, 40});
    }
}

TEST_CASE("A crowd that keeps changing is never struck early, and seldom late") {
    Rng rng(5);
    Shots<2> shots(1, {.keys = 4});
    shots.spawn({.pierce = UINT32_MAX, .radius = 100, .once = true, .rehit = 7});
    std::map<u32, int> last;
    int strikes = 0;
    for (int now = 0; now < 500; ++now) {
        std::vector<Target<2>> crowd{{.radius = 1, .key = 99}};
        for (int left = rng.range(0, 9); left > 0; --left)
            crowd.push_back({.radius = 1, .key = static_cast<u32>(rng.below(12))});
        for (const u32 index : tick(shots, crowd)) {
            const u32 key = *crowd[index].key;
            if (last.contains(key)) CHECK(now - last[key] >= 7);
            last[key] = now;
            ++strikes;
        }
        CHECK(now - last[99] < 14);
    }
    CHECK(strikes > 200);
}

TEST_CASE("A shield reflects any shot, and nothing behind it is struck") {
    test::each_heading([](auto way) {
        constexpr std::size_t n = decltype(way)::dimensions;
        Shots<n> shots(1);
        const ShotId id = *shots.spawn(way.shot(100));
        const std::vector<Target<n>> targets{{way.target(60, 70)}, {.box = way.target(40, 42), .role = Role::shield}};
        CHECK(tick(shots, targets) == Indices{1});
        CHECK((shots.get(id)->vel == way.vec(-100) && shots.get(id)->pos == way.at(39 - 61)));

        std::vector<Strike<n>> strikes;
        CHECK((cast(way.shot(100), targets, strikes) == 1 && strikes[0].gone));
    });
}

TEST_CASE("A parry gives a shot new layers and a new owner in time for the rest of its step") {
    constexpr u32 hostile = 1, friendly = 2, enemy = 5, player = 6;
    const std::vector<Target<2>> targets{{.box = {{-5, -5}, {5, 5}}, .layers = friendly, .key = enemy},
                                         {.box = {{40, -5}, {42, 5}}, .key = player, .role = Role::shield}};
    Shots<2> shots(1);
    const ShotId id = *shots.spawn({.vel = {100, 0}, .pierce = 1, .layers = hostile, .owner = enemy});
    shots.step(field);
    const auto strikes = shots.collide(targets, [&](ShotId shot, u32 target) {
        return target == 0 || shots.update(shot, [](Shot<2>& parried) { parried.layers = friendly; });
    });
    REQUIRE(strikes.size() == 2);
    CHECK((strikes[1].target == 0 && strikes[1].contact.x == 5 && (strikes[1].time * 100).round() == 73));
    CHECK(shots.get(id)->owner == player);
}

TEST_CASE("A shield that appears on a shot turns it once, if it is going deeper") {
    for (const i32 start : {40, 41, 42}) {
        Shots<2> shots(1);
        const ShotId id = *shots.spawn({.pos = {start, 0}, .vel = {1, 0}, .half = {1, 1}});
        const std::vector<Target<2>> shield{{.box = {{40, -9}, {42, 9}}, .role = Role::shield}};
        std::size_t strikes = 0;
        for (int now = 0; now < 9; ++now) strikes += tick(shots, shield).size();
        CHECK((strikes == (start <= 41) && shots.get(id)->vel.x == (start <= 41 ? -1 : 1)));
    }
}

TEST_CASE("Slow motion does not shorten the range") {
    for (const bool with_motion : {false, true}) {
        Shots<2> shots(1, {.motion = with_motion});
        const ShotId id = *shots.spawn({.vel = {1000, 0}, .life = 60, .alarm = 10});
        if (with_motion) shots.set_motion(id, {});
        CHECK(shots.set_pace(id, 0.5_fx));
        for (int now = 1; now <= 120; ++now) {
            REQUIRE(shots.step(field).empty());
            CHECK(shots.alarms().size() == (now == 20));
        }
        REQUIRE(shots.step(field).size() == 1);
        CHECK(shots.ended()[0].pos == Vec<2>{60'000, 0});
        CHECK(!shots.set_pace(id, 1_fx));
    }
}

TEST_CASE("A shot ends in the very same place, whatever its paces have been") {
    const Motion<3> curve{.accel = {0_fx, 0.3_fx, -1.7_fx}, .thrust = 2_fx, .turn = 3_deg, .delay = 5};
    const auto end = [&](u64 seed, bool with_motion) {
        Rng rng(seed);
        Shots<3> shots(1, {.motion = true});
        const ShotId id = *shots.spawn({.vel = {333, -77, 5}, .life = 90});
        if (with_motion) shots.set_motion(id, curve);
        while (shots.step(Aabb3{}.grown(1 << 24)).empty())
            if (seed != 0 && rng.range(0, 9) == 0) shots.set_pace(Fixed::ratio(rng.range(0, 21), 7));
        return shots.ended()[0];
    };
    for (u64 seed = 1; seed < 30; ++seed) CHECK((end(seed, false) == end(0, false) && end(seed, true) == end(0, true)));
}

TEST_CASE("A shot in stopped time still hurts, and keeps its heading") {
    for (const bool with_motion : {false, true}) {
        Shots<2> shots(1, {.motion = with_motion});
        const ShotId id = *shots.spawn({.vel = {0, -50}, .life = 1, .radius = 2});
        if (with_motion) shots.set_motion(id, {.thrust = 1_fx});
        shots.step(field);
        CHECK(shots.set_pace(field, -3_fx) == 1);
        const Shot<2> frozen = *shots.get(id);
        CHECK(frozen.pace == 0_fx);
        for (int now = 0; now < 5; ++now) shots.step(field);
        CHECK(shots.get(id) == frozen);

        std::vector<Sprite<2>> sprites;
        shots.draw(sprites);
        CHECK((sprites[0].heading[0] == 0.0F && sprites[0].heading[1] < -0.999F));
        CHECK(tick(shots, {{.box = {{90, -60}, {99, -40}}, .moved = {200, 0}}}) == Indices{0});
    }
}

TEST_CASE("A pace above the most is stored as the most") {
    Shots<2> shots(1);
    const ShotId id = *shots.spawn({.vel = {1, 0}, .pace = Fixed{1'000'000}});
    shots.step(field);
    CHECK((shots.get(id)->pace == max_pace && shots.get(id)->pos.x == 64));
}

TEST_CASE("A beam's warning and a trail's length keep step with the pace") {
    Shots<2> shots(2, {.trail = 4, .beams = true});
    shots.spawn({.radius = 1, .length = 100, .beam = BeamRules{.warn = 3}, .pace = 0.25_fx});
    const ShotId snake = *shots.spawn({.pos = {0, 500}, .vel = {40, 0}, .trail = 4, .pace = 0.25_fx});
    for (int now = 1; now <= 16; ++now) CHECK(tick(shots, {Target<2>::ball({50, 0}, 5)}).size() == (now > 12));
    const auto found = shots.within(Target<2>::ball({41, 500}, 3));
    CHECK((found.size() == 1 && found[0].id == snake && shots.within(Target<2>::ball({30, 500}, 3)).empty()));
}

TEST_CASE("A shot that wraps keeps its period, and misses nothing at either edge") {
    for (const i32 speed : {30, -30, 7}) {
        const Aabb screen{{0, 0}, {210, 100}};
        const std::vector<Target<2>> edges{{.box = {{0, 0}, {1, 100}}}, {.box = {{209, 0}, {210, 100}}}};
        Shots<2> shots(1, {.motion = true, .keys = 2});
        const Shot<2> shot{.pos = {101, 50}, .vel = {speed, 0}, .pierce = 99, .once = true, .rehit = 4};
        const ShotId id = *shots.spawn(shot, {.edge = EdgeRule::wrap});
        std::size_t strikes = 0;
        for (int now = 0; now < 3 * 210 / std::abs(speed); ++now) {
            shots.step(screen);
            strikes += shots.collide(edges).size();
        }
        CHECK((strikes == 6 && shots.get(id)->pos == shot.pos));
    }
}

TEST_CASE("A shot bounces off the bounds until it has no bounces left") {
    Shots<3> shots(1, {.motion = true});
    const ShotId id = *shots.spawn({.vel = {30, 30, 0}}, {.bounces = 3, .edge = EdgeRule::bounce});
    const Aabb3 room = Aabb3{}.grown(100);
    for (int now = 0; now < 4; ++now) shots.step(room);
    CHECK((shots.get(id)->pos == Vec<3>{99, 99, 0} && shots.get(id)->vel == Vec<3>{-30, -30, 0}));
    while (!shots.empty()) shots.step(room);
    CHECK((shots.ended()[0].end == End::left && shots.ended()[0].vel == Vec<3>{30, -30, 0}));
}

TEST_CASE("A long barrel does not fire from beyond a pane") {
    const std::vector<Target<2>> targets{{.box = {{8, -5}, {10, 5}}, .role = Role::wall}, {.box = {{60, -5}, {70, 5}}}};
    for (const bool swept : {false, true}) {
        Rng rng;
        Shots<2> shots(1);
        Emitter({.speed = 100, .muzzle = 16, .swept = swept}).shoot(shots, {}, Aim2{}, true, rng);
        std::vector<Strike<2>> strikes;
        cast((*shots.begin()).shot, targets, strikes);
        CHECK(strikes.at(0).target == (swept ? 0 : 1));
        CHECK(tick(shots, targets) == Indices{strikes[0].target});
    }
}

TEST_CASE("A shot that catches up is as it would have been, and disturbs no other") {
    const auto world_at = [](int now) {
        Target<2> runner = Target<2>::ball({300, 20 * now - 60}, 15);
        runner.moved = {0, 20};
        runner.key = 3;
        return std::vector{runner};
    };
    const Shot<2> other{.pos = {0, 900}, .vel = {3, 0}, .life = 50};
    const Shot<2> shot{.vel = {100, 0}, .life = 9, .pierce = 1, .once = true, .alarm = 2};
    const Motion<2> motion{.drag = 0.0001_fx};
    Shots<2> on_time(2, {.motion = true, .keys = 1, .ages = true}), late = on_time;
    on_time.spawn(other);
    late.spawn(other);
    const ShotId id = *on_time.spawn(shot, motion);
    for (int now = 1; now <= 5; ++now) {
        CHECK(tick(on_time, world_at(now)).size() == (now == 3));
        tick(late, world_at(now));
    }

    REQUIRE(late.spawn(shot, motion) == id);
    for (int then = 1; then <= 5; ++then) {
        const CaughtUp<2> played = late.catch_up(id, field, world_at(then));
        CHECK((played.strikes.size() == (then == 3) && played.alarm == (then == 2) && !played.ended));
    }
    CHECK(first_difference(late, on_time) == std::nullopt);
    CHECK(late.alarms().empty());

    const std::vector<Target<2>> nothing;
    int ends = 0;
    for (int then = 0; then < 1'000'000; ++then) ends += late.catch_up(id, field, nothing).ended.has_value();
    CHECK((ends == 1 && late.size() == 1 && late.ended().empty()));
}
