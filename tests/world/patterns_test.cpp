#include "support/test.hpp"

#include "support/saved_files.hpp"
#include "support/world_game.hpp"

#include <salvo/json.hpp>

using namespace salvo;
using test::bodies_in, test::bulletml_of, test::program_of, test::says, test::strikes_in, test::with_role;

namespace {

/// Calls `check(program)` with a gun in each language. It fires straight ahead every 10 ticks, or else at its aim.
void each_gun(bool aimed, auto check) {
    check(program_of(aimed ? "repeat every 10 { aimed { fire at speed 1 } }" : "repeat every 10 { fire at speed 1 }"));
    check(bulletml_of(std::string("<repeat><times>9999</times><action><fire>") +
                      (aimed ? "" : "<direction type='relative'>0</direction>") +
                      "<bullet/></fire><wait>10</wait></action></repeat>"));
}

/// Plays a tick in an empty world, and gives the shot that it fired, if any.
std::optional<Shot<2>> next_shot(World<2>& world) {
    world.clear();
    world.tick();
    return world.size() != 0 ? std::optional((*world.begin()).shot) : std::nullopt;
}

}  // namespace

TEST_CASE("A pattern rides its body, turns with it, and stops when that is removed") {
    each_gun(false, [](const auto& program) {
        World<2> world;
        const BodyId tank = world.add(Target<2>::ball({}, 2000));
        const PatternId gun = *world.play(program, "main", {1000, 0}, {.body = tank, .data = 5, .facing = 0});
        world.move(tank, {0, 7000});
        world.turn(tank, 90_deg);
        CHECK(*world.position(gun) == Vec<2>{0, 8000});
        const Shot<2> shot = *next_shot(world);
        CHECK((shot.pos == Vec<2>{0, 8256} && shot.owner == tank.key && shot.data == 5 && shot.pattern == gun.key));
        REQUIRE((world.turn(gun, 180_deg) && world.move(gun, {0, 7000})));
        world.move(tank, {0, 0});
        strikes_in(world, 9);
        CHECK(next_shot(world)->pos == Vec<2>{-256, 0});
        world.remove(tank);
        CHECK(!world.running(gun));
        for (int tick = 0; tick < 40; ++tick) REQUIRE(!next_shot(world));
        CHECK(!world.get(gun));
    });
}

TEST_CASE("A pattern aims at its target, or else at the nearest body that it can strike") {
    each_gun(true, [](const auto& program) {
        World<2> world;
        const BodyId self = world.add(Target<2>::ball({}, 9)), far = world.add(Target<2>::ball({-90'000, 0}, 9));
        world.add(with_role(Target<2>::ball({0, -5000}, 9), Role::body, 2));
        world.add(Target<2>::ball({50'000, 0}, 9));
        const PatternId gun = *world.play(program, "main", self, {.layers = 1});
        const auto next_vel = [&] {
            const Vec<2> vel = next_shot(world)->vel;
            strikes_in(world, 9);
            return vel;
        };
        CHECK(next_vel() == Vec<2>{256, 0});
        REQUIRE(world.update(gun, [&](PlaySettings& settings) { settings.target = far; }));
        CHECK(next_vel() == Vec<2>{-256, 0});
        world.remove(far);
        CHECK(next_vel() == Vec<2>{256, 0});
    });
}

TEST_CASE("A paused pattern goes on from where it was") {
    each_gun(false, [](const auto& program) {
        World<2> world;
        const PatternId gun = *world.play(program, "main", {0, 0});
        std::vector<int> fired;
        for (int tick = 0; tick < 70; ++tick) {
            world.update(gun, [&](PlaySettings& settings) { settings.paused = tick >= 14 && tick < 51; });
            if (next_shot(world)) fired.push_back(tick);
        }
        CHECK(fired == std::vector{0, 10, 57, 67});
    });
}

TEST_CASE("A trigger loses no click, and cannot be clicked faster than its rate") {
    const auto is_down = [](int tick) {
        return tick == 20 || tick == 23 || (tick >= 55 && tick < 80 && tick % 2 != 0);
    };
    const std::vector expected{20, 30, 55, 65, 75, 85};
    each_gun(false, [&](const auto& program) {
        World<2> world;
        const PatternId gun = *world.play(program, "main", {0, 0}, {.held = false});
        std::vector<int> fired;
        for (int tick = 0; tick < 120; ++tick) {
            world.update(gun, [&](PlaySettings& settings) { settings.held = is_down(tick); });
            if (next_shot(world)) fired.push_back(tick);
        }
        CHECK(fired == expected);
    });
    Emitter gun({.rate = {1, 10}});
    Trigger trigger;
    std::vector<int> fired;
    for (int tick = 0; tick < 120; ++tick)
        if (gun.tick(trigger.pulls(gun, is_down(tick))) != 0) fired.push_back(tick);
    CHECK(fired == expected);
}

TEST_CASE("Any file plays with no settings: seekers, handlers, lasers and signals") {
    World<2> world;
    const BodyId victim = world.add(Target<2>::ball({30'000, 0}, 2000));
    const PatternId id = *world.play(program_of(R"(
        fire at speed 3 { seek 9, trail 100, on hit { signal "Ouch" } }
        wait for "go", fire { length 90, warn 5, life 9 })"),
                                     "main", {0, 0}, {.data = 3});
    std::vector<SignalEvent<2>> signals;
    std::vector<BodyId> struck;
    for (int tick = 0; tick < 200; ++tick) {
        const Events<2> events = world.tick();
        signals.insert(signals.end(), events.sent_signals.begin(), events.sent_signals.end());
        for (const auto& strike : events.strikes) struck.push_back(strike.body);
        REQUIRE(events.refused == 0);
    }
    REQUIRE((struck == std::vector{victim} && signals.size() == 1));
    CHECK((signals[0].name == "Ouch" && signals[0].pattern == id && signals[0].data == 3));
    CHECK((says(world.signal(id, "og"), "no signal") && !world.signal("og") && world.signal("GO")));
    CHECK(next_shot(world)->beam);
}

TEST_CASE("Any number of patterns play, and one that runs away is reported") {
    World<2> world({.capacity = 10});
    const script::Program idle = program_of("meanwhile { wait 500 }\nwait 500");
    const bulletml::Program other = bulletml_of("<wait>500</wait>");
    for (int i = 0; i < 5000; ++i) {
        REQUIRE((world.play(idle, "main", {0, 0}) && world.play(other, "top", {0, 0})));
        if (i % 100 == 0) REQUIRE(world.tick().refused == 0);
    }
    const PatternId wild =
        *world.play(program_of("let n = 0\nrepeat 9999 { repeat 9999 { n = n + 1 } }"), "main", {0, 0});
    const Events<2> events = world.tick();
    CHECK((events.overruns.size() == 1 && events.overruns[0].pattern == wild && events.overruns[0].line == 2));
    CHECK((world.running({1}) && world.running({2}) && world.running({10'000}) && !world.running(wild)));
}

TEST_CASE("Looks are shared by name") {
    World<2> world({.looks = {"arrow", "Sky"}});
    const auto tag_from = [&](const auto& program) {
        REQUIRE(world.play(program, "main", {0, 0}));
        return next_shot(world)->tag;
    };
    CHECK(tag_from(program_of("fire { look \"rose\" }")) == 2);
    CHECK(tag_from(program_of("look \"rose\", fire { look \"sky\" }")) == 1);
    CHECK(tag_from(bulletml_of("<fire><bullet label='rose'/></fire>")) == 2);
    CHECK((world.look("ROSE") == 2 && world.look("new") == 3 && world.looks().size() == 4));
}

TEST_CASE("A file reloads, unless it has a mistake") {
    World<2> world;
    script::Program program =
        program_of("param s = 1\npattern main { repeat every 5 { fire at speed s { wait 99, turn 5 } } }");
    const PatternId id = *world.play(program, "main", {0, 0}, {}, {{"s", Fixed{3}}});
    world.tick();
    const std::vector<std::byte> saved = snapshot(world);
    CHECK(says(world.reload(program, script::read("pattern main { fier }")), "line 1"));
    CHECK(says(world.reload(program, script::read("pattern other { fire }")), "main"));
    CHECK(snapshot(world) == saved);

    REQUIRE(
        world.reload(program, script::read("param s = 1\npattern main { repeat every 5 { fire at speed 2 * s } }")));
    const Events<2> events = world.tick();
    CHECK((events.endings.size() == 1 && events.endings[0].cause == Cause::cancelled && world.running(id)));
    CHECK(((*world.begin()).shot.vel == Vec<2>{0, 6 * 256} && world.size() == 1));
    REQUIRE(world.reload(program, script::read("pattern main { fire at speed 4 }")));
    CHECK(next_shot(world)->vel == Vec<2>{0, 4 * 256});
    CHECK((restore(saved, world) && snapshot(world) == saved));

    bulletml::Program old = bulletml_of("<wait>99</wait>");
    world.stop(id);
    const PatternId waiting = *world.play(old, "top", {500, 0});
    REQUIRE(world.reload(old, bulletml_of("<fire><bullet/></fire><wait>9</wait>")));
    CHECK((next_shot(world)->pos == Vec<2>{500, 256} && world.running(waiting)));
}

TEST_CASE("A file reloads after a rollback to its earlier version") {
    World<2> world;
    const auto file = [](const std::string& speed) {
        return script::read("pattern main { repeat every 5 { fire at speed " + speed + " } }");
    };
    script::Program program = *file("1");
    REQUIRE(world.play(program, "main", {0, 0}));
    const World<2> saved = world;
    REQUIRE(world.reload(program, file("2")));
    world = saved;
    REQUIRE(world.reload(program, file("3")));
    CHECK(next_shot(world)->vel == Vec<2>{0, 3 * 256});
}

TEST_CASE("A pattern's last shots come from where its body was removed") {
    World<2> world;
    const BodyId foe = world.add(Target<2>::ball({}, 50));
    REQUIRE(world.play(*script::read("pattern main { on death { fire at speed 0 }, wait 99 }"), "main", foe));
    world.tick();
    world.move(foe, {7000, 0});
    world.remove(foe);
    CHECK(next_shot(world)->pos == Vec<2>{7000, 0});
}

TEST_CASE("A save that needs a program which the world lacks is refused by name") {
    const script::Program boss = program_of("pattern storm { repeat every 9 { fire } }"), ended = program_of("fire");
    const bulletml::Program minion = bulletml_of("<wait>99</wait>");
    World<2> world, other;
    world.add_program(minion, "minion.xml");
    REQUIRE(
        (world.play(boss, "storm", {0, 0}) && world.play(minion, "top", {0, 0}) && world.play(ended, "main", {0, 0})));
    strikes_in(world, 5);
    const std::vector<std::byte> saved = snapshot(world);

    other.add_program(minion);
    CHECK((says(restore(saved, other), "\"storm\"") && says(restore_json(write_json(world), other), "\"storm\"")));
    CHECK(other == World<2>{});
    other = World<2>{};
    other.add_program(boss);
    CHECK(says(restore(saved, other), "\"minion.xml\""));
    other.add_program(minion);
    CHECK((restore(saved, other) && other == world));
}

TEST_CASE("The saved world of version 4 with patterns opens whole, and plays on") {
    const script::Program file = program_of("repeat every 7 { aimed { fire { look \"rose\", speed to 5 over 30 } } }");
    const bulletml::Program xml =
        bulletml_of("<fire><bullet label='pea'/></fire><wait>50</wait><fire><bullet/></fire>");
    World<2> world({.capacity = 20}), loaded;
    const BodyId tank = world.add(Target<2>::ball({}, 900));
    world.add(Target<2>::ball({50'000, 0}, 900));
    REQUIRE((world.play(file, "main", tank) && world.play(xml, "top", tank)));
    strikes_in(world, 20);
    const std::vector<std::byte> bytes = snapshot(world);
    const std::string saved =
        test::saved_file("world_patterns.bin", {reinterpret_cast<const char*>(bytes.data()), bytes.size()});

    loaded.add_program(file);
    loaded.add_program(xml);
    REQUIRE(restore(std::as_bytes(std::span(saved)), loaded).error().message.empty());
    CHECK(std::ranges::equal(snapshot(loaded), std::as_bytes(std::span(saved))));
    CHECK(strikes_in(loaded, 100).size() == 11);
}

TEST_CASE("A reload leaves a gun where it was put, pointing the way that its body has turned it") {
    each_gun(false, [](auto program) {
        World<2> world;
        const BodyId ship = world.add(Target<2>::ball({}, 9));
        const PatternId gun = *world.play(program, "main", ship, {.facing = 0});
        world.turn(ship, 90_deg);
        world.tick();
        REQUIRE((world.move(gun, {900, 0}) && world.reload(program, program)));
        CHECK(next_shot(world)->pos == Vec<2>{900, 256});
    });
}

TEST_CASE("A signal's name outlasts a reload that changes only a comment") {
    script::Program program = program_of("signal \"a name that is too long to be kept in place\", wait 99");
    World<2> world;
    REQUIRE(world.play(program, "main", {0, 0}));
    const std::string_view name = world.tick().sent_signals[0].name;
    REQUIRE(
        world.reload(program, program_of("signal \"a name that is too long to be kept in place\", wait 99 # note\n")));
    const std::vector<std::string> reusing_memory(9, std::string(name.size(), 'x'));
    CHECK(name == "a name that is too long to be kept in place");
}

TEST_CASE("In a world, a file's goal is one of its pattern's targets") {
    World<2> world;
    const BodyId first = world.add(Target<2>::ball({9'000, 0}, 9)),
                 second = world.add(Target<2>::ball({-90'000, 0}, 9));
    REQUIRE(world.play(program_of("fire { seek 2, goal 1 }"), "main", {0, 0},
                       {.target = first, .other_targets = {second}}));
    world.tick();
    CHECK(world.motion((*world.begin()).id)->goal == second.key);
}
