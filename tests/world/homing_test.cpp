#include "support/test.hpp"

#include "support/world_game.hpp"

#include <cmath>

using namespace salvo;
using test::bodies_in, test::strikes_in, test::with_role;

TEST_CASE("A seeker keeps its victim while it can strike that, and then takes another") {
    World<2> world;
    const BodyId hero = world.add(Target<2>::ball({}, 50)), first = world.add(Target<2>::ball({0, 3000}, 99));
    const ShotId id = *world.spawn({.vel = {50, 0}, .pierce = 1, .owner = hero.key}, {.seek = 20_deg});
    world.tick();
    const BodyId nearer = world.add(Target<2>::ball({-900, 0}, 99)), last = world.add(Target<2>::ball({0, -4000}, 99));
    world.tick();
    CHECK(world.motion(id)->goal == first.key);
    world.remove(first);
    CHECK(bodies_in(strikes_in(world, 300)) == std::vector{nearer, last});
}

TEST_CASE("A seeker prefers a victim that it can see, within its reach") {
    World<3> world;
    const BodyId hidden = world.add(Target<3>::ball({900, 0, 0}, 99));
    world.add(Target<3>::ball({0, 0, 1000}, 99), {.invulnerable = true});
    const BodyId open = world.add(Target<3>::ball({0, 5000, 0}, 99));
    world.set_fixed({Target<3>{.box = {{400, -999, -999}, {500, 999, 999}}, .role = Role::wall}});
    const auto goal_at = [&](i32 reach) {
        const ShotId id = *world.spawn({.vel = {1, 0, 0}}, {.seek = 9_deg, .reach = reach});
        world.tick();
        return BodyId{world.motion(id)->goal};
    };
    CHECK((goal_at(0) == open && goal_at(2000) == hidden && !goal_at(500)));
}

TEST_CASE("A seeker that is parried turns on its shooter") {
    World<2> world;
    const BodyId foe = world.add(Target<2>::ball({}, 50));
    const BodyId hero =
        world.add({Target<2>::ball({3000, 0}, 50), with_role(Target<2>::ball({3000, 0}, 300), Role::shield)});
    world.spawn({.vel = {60, 0}, .owner = foe.key}, {.seek = 9_deg, .goal = hero.key});
    world.add(Target<2>::ball({2500, 600}, 50));
    world.tick();
    world.teleport(foe, {0, -2500});
    CHECK(bodies_in(strikes_in(world, 200)) == std::vector{hero, foe});
}

TEST_CASE("A shot may seek its owner, or orbit it until a victim comes in reach") {
    World<2> world;
    const BodyId hero = world.add(Target<2>::ball({}, 50)), foe = world.add(Target<2>::ball({9000, 0}, 99));
    const ShotId boomerang = *world.spawn({.vel = {0, 5}, .owner = hero.key}, {.seek = 30_deg, .goal = hero.key});
    world.spawn({.pos = {500, 0}, .owner = hero.key, .data = 1},
                {.turn = 5_deg, .seek = 20_deg, .goal = hero.key, .reach = 1500, .attached = true});
    CHECK((strikes_in(world, 100).empty() && world.motion(boomerang)->goal == hero.key));
    world.teleport(foe, {1800, 0});
    const auto strikes = strikes_in(world, 200);
    CHECK((bodies_in(strikes) == std::vector{foe} && strikes[0].data == 1));
}

TEST_CASE("A boomerang is caught when it comes back, and not as it leaves") {
    World<2> world;
    const BodyId hero = world.add(Target<2>::ball({}, 500));
    world.spawn({.vel = {90, 0}, .owner = hero.key}, {.seek = 2_deg, .goal = hero.key, .arrive = true});
    const ShotId far = *world.spawn({.pos = {9000, 0}, .vel = {0, 700}, .owner = hero.key},
                                    {.seek = 5_deg, .goal = hero.key, .arrive = true});
    CHECK(world.tick().endings.empty());
    std::optional<EndEvent<2>> end;
    for (int tick = 0; tick < 200 && !end; ++tick)
        for (const EndEvent<2>& event : world.tick().endings)
            if (event.shot == far) end = event;
    REQUIRE(end);
    CHECK((end->cause == Cause::caught && std::hypot(end->pos.x, end->pos.y) < 1500));
}

TEST_CASE("An orbiter waits for a victim that it can see and hurt, and vanishes with its body") {
    World<2> world;
    const BodyId hero = world.add(Target<2>::ball({}, 50));
    world.add(Target<2>::ball({0, 900}, 99), {.invulnerable = true});
    world.add(Target<2>::ball({1200, 0}, 99));
    world.set_fixed({Target<2>{.box = {{800, -5000}, {900, 5000}}, .role = Role::wall}});
    const ShotId moon =
        *world.spawn({.pos = {300, 0}, .owner = hero.key},
                     {.turn = 5_deg, .seek = 20_deg, .goal = hero.key, .reach = 1500, .attached = true});
    world.spawn({.pos = {200, 0}, .owner = hero.key}, {.turn = 5_deg, .goal = hero.key, .attached = true});
    strikes_in(world, 100);
    CHECK(world.motion(moon)->attached);
    world.despawn(moon);
    world.tick();
    world.remove(hero);
    const Events<2> events = world.tick();
    CHECK((events.endings.size() == 1 && events.endings[0].cause == Cause::vanished && world.size() == 0));
}

TEST_CASE("A shot that is told to go on lets go of its orbit") {
    World<2> world;
    const BodyId hero = world.add(Target<2>::ball({}, 50));
    world.add(Target<2>::ball({0, 1000}, 99));
    const ShotId moon =
        *world.spawn({.pos = {1000, 0}, .owner = hero.key}, {.turn = 5_deg, .goal = hero.key, .attached = true});
    for (int tick = 0; tick < 30; ++tick)
        world.tick([](const StrikeEvent<2>&) { return Answer<2>::redirect(velocity_toward<2>({}, {3, 4}, 50)); });
    const Vec<2> before = world.get(moon)->pos;
    world.tick();
    CHECK(world.get(moon)->pos - before == Vec<2>{30, 40});
    CHECK((world.update(moon, [](auto& shot) { shot.pierce = 3; }) && world.get(moon)->pierce == 3));
}

TEST_CASE("No shot is too fast for a zone that stops time") {
    World<2> world;
    const BodyId bubble = world.add(Target<2>::ball({}, 1000), {.pace = Fixed{}});
    for (i32 i = 0; i < 100; ++i) {
        const Shot<2> shot{.pos = {-20'000 - 137 * i, 19 * i - 950}, .vel = {3000 + 50 * i, 0}, .life = 40};
        i % 2 == 0 ? world.spawn(shot) : world.spawn(shot, {.thrust = Fixed{9}});
    }
    CHECK((strikes_in(world, 100).empty() && world.size() == 100));
    for (const auto [id, shot] : world)
        REQUIRE((shot.pos.x < 0 && std::abs(std::hypot(shot.pos.x, shot.pos.y) - 1000) < 12));
    world.remove(bubble);
    world.tick();
    for (const auto [id, shot] : world) REQUIRE(shot.pos.x > 1000);
}

TEST_CASE("Paces multiply, from where a shot enters each zone") {
    World<2> world;
    world.add({.box = {{100, -9}, {9000, 9}}}, {.pace = Fixed::ratio(1, 2)});
    world.add({{.box = {{200, -9}, {9000, 9}}}, {.box = {{200, -9}, {9000, 9}}}}, {.pace = Fixed::ratio(1, 2)});
    world.add({.box = {{0, -9}, {9000, 9}}, .layers = 2}, {.pace = Fixed{}});
    const ShotId id = *world.spawn({.vel = {700, 0}, .layers = 1});
    world.tick();
    CHECK(std::abs(world.get(id)->pos.x - 300) <= 1);  // a seventh to 100, two more to 200, and four at a quarter
    world.set_pace(Fixed{2});
    world.tick();
    CHECK(std::abs(world.get(id)->pos.x - 650) <= 1);
}

TEST_CASE("At any pace, a world's patterns do the same in the same time") {
    const auto places_after = [](Fixed pace, int ticks) {
        World<2> world;
        world.set_pace(pace);
        REQUIRE(world.play(
            test::program_of("repeat every 3 as i { turned i * 20 { fire at speed 2 { wait 5, turn 90 } } }"), "main",
            {0, 0}));
        REQUIRE(
            world.play(test::bulletml_of(
                           "<repeat><times>99</times><action><fire><bullet/></fire><wait>4</wait></action></repeat>"),
                       "top", {0, 0}));
        u32 due = 0;
        for (int tick = 0; tick < ticks; ++tick, world.tick()) due += world.ticks_due();
        CHECK(due == 40);
        std::vector<Vec<2>> places;
        for (const auto [id, shot] : world) places.push_back(shot.pos);
        return places;
    };
    const auto usual = places_after(Fixed{1}, 40);
    CHECK(usual.size() == 24);
    CHECK(places_after(Fixed::ratio(1, 4), 160) == usual);
    const auto is_near = [](Vec<2> a, Vec<2> b) { return std::abs(a.x - b.x) <= 1 && std::abs(a.y - b.y) <= 1; };
    CHECK(std::ranges::equal(places_after(Fixed{4}, 10), usual, is_near));
}
