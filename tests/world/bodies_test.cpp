#include "support/test.hpp"

#include "support/world_game.hpp"

#include <salvo/detail/self_test/events.hpp>

#include <cmath>
#include <set>

using namespace salvo;
using test::bodies_in, test::says, test::strikes_in, test::with_role;

TEST_CASE("No body ever has another's key, or 0") {
    World<2> world;
    std::set<u32> keys{0};
    const BodyId first = world.add(Target<2>::ball({}, 5));
    world.remove(first);
    for (int i = 0; i < 10'000; ++i) {
        const BodyId id = world.add(Target<2>::ball({}, 5), {.graze = i % 2});
        REQUIRE((keys.insert(id.key).second && id != first && world.contains(id) && !world.contains(first)));
        REQUIRE(world.remove(id));
    }
}

TEST_CASE("A body that is moved meets what is in its way once, and one that is teleported does not") {
    for (const bool swept : {true, false}) {
        World<3> world;
        const BodyId ship = world.add(Target<3>::ball({-900, 0, 0}, 10), {.data = 7});
        world.spawn({.pierce = 9});
        swept ? world.move(ship, {0, 500, 0}) : world.teleport(ship, {0, 500, 0});
        swept ? world.move(ship, {900, 0, 0}) : world.teleport(ship, {900, 0, 0});
        CHECK(world.get(ship)->moved == Vec<3>{swept ? 1800 : 0, 0, 0});
        const auto strikes = strikes_in(world, 1);
        REQUIRE(strikes.size() == (swept ? 1 : 0));
        CHECK((!swept || (strikes[0].body == ship && strikes[0].body_data == 7)));
        world.spawn({});
        CHECK((strikes_in(world, 2).empty() && world.get(ship)->moved == Vec<3>{}));
    }
}

TEST_CASE("A shot strikes the first part of a body, and grazes it once") {
    World<2> world;
    const BodyId boss = world.add({Target<2>::ball({0, 0}, 50), Target<2>::ball({-200, 0}, 50)}, {.graze = 30});
    world.move(boss, {0, 1000});
    world.tick();
    world.spawn({.pos = {-500, 1000}, .vel = {7, 0}, .pierce = 9});
    const auto strikes = strikes_in(world, 200);
    REQUIRE(strikes.size() == 2);
    CHECK((strikes[0].role == Role::sensor && strikes[0].pos == Vec<2>{-280, 1000} && strikes[0].part == 1));
    CHECK((strikes[1].role == Role::body && strikes[1].pos == Vec<2>{-250, 1000} && strikes[1].part == 1));
}

TEST_CASE("An invulnerable body is grazed and aimed at, but not struck") {
    World<2> world;
    const BodyId ship = world.add(Target<2>::ball({9000, 0}, 500), {.graze = 500, .invulnerable = true});
    REQUIRE(world.play(test::program_of("repeat every 100 { aimed { fire at speed 2 } }"), "main", {0, 0}));
    const auto roles = [&] {
        std::vector<Role> all;
        for (const auto& strike : strikes_in(world, 100)) all.push_back(strike.role);
        return all;
    };
    std::vector<BodyId> hurt;
    CHECK((roles() == std::vector{Role::sensor} && world.blast(hurt, {9000, 0}, 900).empty()));
    CHECK(world.nearest({}, 10'000) == ship);
    REQUIRE(world.update(ship, [](Body<2>& body) { body.invulnerable = false; }));
    CHECK((roles() == std::vector{Role::sensor, Role::body} && world.blast(hurt, {9000, 0}, 900).size() == 1));
}

TEMPLATE_TEST_CASE_SIG("A sword meets every shot that it swings over", "", ((std::size_t N), N), 2, 3) {
    const auto at = [](double x, double y) { return detail::point_at<N>(i32(std::lround(x)), i32(std::lround(y)), 0); };
    for (const Role role : {Role::body, Role::sensor, Role::wall, Role::shield}) {
        for (const Angle swing : {40_deg, -40_deg, 120_deg, 3_deg}) {
            World<N> world;
            const BodyId sword =
                world.add(with_role(Target<N>::capsule(at(2000, 0), at(20'000, 0), 100), role), {.pivot = Vec<N>{}});
            for (int i = 0; i < 120; ++i) {
                const double angle = (i * 3 + 1.5) * 3.14159265358979 / 180, far = 4000 + i * 7919 % 15'000;
                world.spawn({.pos = at(far * std::cos(angle), far * std::sin(angle)), .radius = 50});
            }
            world.spawn({.pos = at(0, 20'300), .radius = 50, .data = 1});
            std::set<ShotId> met;
            for (Angle angle = swing; std::abs(angle) <= 360_deg; angle += swing) {
                world.turn(sword, angle % full_turn);
                for (const auto& strike : world.tick().strikes) {
                    met.insert(strike.shot);
                    REQUIRE(strike.data == 0);
                }
            }
            CHECK(met.size() == 120);
        }
    }
}

TEST_CASE("A turned body keeps its shape, however it is moved, turned and changed") {
    World<2> world;
    const BodyId door = world.add({.box = {{0, -10}, {1000, 10}}}, {.pivot = Vec<2>{0, 0}});
    std::vector<BodyId> found;
    const auto is_at = [&](Vec<2> point) { return !world.bodies_within(found, Target<2>::ball(point, 1)).empty(); };
    for (int i = 1; i <= 1000; ++i) {
        world.turn(door, i * 90);
        world.move(door, {i, 0});
        if (i % 3 == 0) world.tick();
    }
    CHECK((is_at({1000, 999}) && is_at({1009, 1}) && !is_at({1000, 1002}) && !is_at({1012, 500}) && !is_at({1500, 0})));
    REQUIRE(world.set_parts(door, {Target<2>::ball({1300, 0}, 20)}));
    CHECK((is_at({1000, 300}) && !is_at({1000, 999})));
    REQUIRE(world.update(door, [](Body<2>& body) { body = {.pos = {0, 50}, .angle = 180_deg}; }));
    CHECK((is_at({-300, 50}) && world.get(door)->moved == Vec<2>{}));
}

TEST_CASE("An attached shot keeps its place on its body") {
    World<2> world;
    const BodyId ship = world.add(Target<2>::ball({}, 5));
    world.add(Target<2>::ball({5000, 300}, 100));
    world.move(ship, {70, 0});
    const ShotId orb = *world.spawn({.pos = {70, 300}, .owner = ship.key}, {.goal = ship.key, .attached = true});
    world.tick();
    CHECK(world.get(orb)->pos == Vec<2>{70, 300});
    world.move(ship, {90, 0});
    world.teleport(ship, {9000, 0});
    world.move(ship, {9010, 0});
    CHECK((strikes_in(world, 1).empty() && world.get(orb)->pos == Vec<2>{9010, 300}));
    world.spawn({.pos = {9010, 0}});
    world.tick([&](const StrikeEvent<2>&) { world.move(ship, {9500, 0}); });
    world.tick();
    CHECK(world.get(orb)->pos == Vec<2>{9500, 300});
}

TEST_CASE("Queries give each body once, where it now is") {
    World<2> world;
    const BodyId near = world.add({Target<2>::ball({100, 0}, 9), Target<2>::ball({120, 0}, 9)}, {.graze = 900});
    const BodyId far = world.add(Target<2>::ball({0, 5000}, 9)), hidden = world.add(Target<2>::ball({-300, 0}, 9));
    world.set_fixed({Target<2>{.box = {{-210, -900}, {-200, 900}}, .key = near.key, .role = Role::wall}});
    world.move(far, {0, 200});
    BodyId list[5];
    CHECK(std::ranges::equal(world.nearest(list, {}, 999), std::array{near, far, hidden}));
    CHECK((world.nearest({}, 999, all_layers, [&](BodyId id) { return id != near; }) == far && !world.nearest({}, 50)));
    std::vector<BodyId> found;
    CHECK(std::ranges::equal(world.bodies_within(found, Target<2>::ball({}, 999)), std::array{near, far, hidden}));
    CHECK(std::ranges::equal(world.blast(found, {}, 999), std::array{near, far}));
    CHECK((world.bodies_within(found, Target<2>::ball({500, 0}, 9)).empty() && !world.sees({}, {-300, 0})));

    std::vector<StrikeEvent<2>> strikes;
    const auto solid = [](const StrikeEvent<2>& strike) { return strike.role != Role::sensor; };
    CHECK(world.cast({.pos = {-50, 200}, .vel = {100, 0}, .data = 4}, strikes, solid) == 1);
    CHECK(world.cast({.pos = {200, 0}, .vel = {-900, 0}, .pierce = 9}, strikes, solid) == 2);
    CHECK((bodies_in(strikes) == std::vector{far, near, BodyId{}} && strikes[0].data == 4));
    CHECK(world.get(far)->moved == Vec<2>{0, -4800});
}

TEST_CASE("A world refuses bad input with the cause, and changes nothing") {
    World<2> world;
    const BodyId live = world.add(Target<2>::ball({}, 5)), gone = world.add(Target<2>::ball({}, 5));
    world.remove(gone);
    world.add(Target<2>::ball({}, 5));
    const script::Program program = test::program_of("param n = 1 from 0 to 3\npattern main { wait 99 }");
    const World<2> before = world;
    for (const Outcome& outcome : {world.move(gone, {}), world.teleport(gone, {}), world.turn(gone, 5),
                                   world.remove(gone), world.update(gone, [](Body<2>&) {}),
                                   world.set_parts(gone, {Target<2>{}}), world.move({live, gone}, {{1, 1}, {2, 2}})})
        CHECK(says(outcome, "has been removed"));
    CHECK(says(world.move(BodyId{}, {}), "names no body"));
    CHECK(says(world.move({live, live}, {Vec<2>{1, 1}}), "2 bodies and 1 places"));
    CHECK(says(world.set_parts(live, {}), "needs a part"));
    CHECK(says(world.set_bounds({}), "empty"));
    CHECK(says(world.play(program, "main", gone), "has been removed"));
    CHECK(says(world.play(program, "main", {0, 0}, {.target = gone}), "has been removed"));
    CHECK(says(world.play(program, "mian", {0, 0}), "main"));
    CHECK(says(world.play(program, "main", {0, 0}, {}, {{"n", Fixed{9}}}), "from 0 to 3"));
    CHECK(says(world.set_parameter({7}, "n", {}), "has ended"));
    CHECK(test::assert_from([&] { CHECK(!world.add(std::span<const Target<2>>{})); }) == "salvo: a body needs a part");
    CHECK((world == before && checksum(world) == checksum(before)));
}

TEST_CASE("A body that stops being a zone has its own roles again, even after a save") {
    World<2> world, loaded;
    const BodyId body = world.add(Target<2>::ball({}, 500), {.pace = 0_fx});
    REQUIRE(restore(snapshot(world), loaded));
    loaded.update(body, [](Body<2>& one) { one.pace.reset(); });
    loaded.spawn({.pos = {-900, 0}, .vel = {900, 0}});
    const StrikeEvent<2> strike = strikes_in(loaded, 1).at(0);
    CHECK((strike.role == Role::body && strike.gone && loaded.nearest({}, 9) == body));
}
