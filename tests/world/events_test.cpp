#include "support/test.hpp"

#include "support/world_game.hpp"

#include <map>

using namespace salvo;
using test::bodies_in, test::says, test::strikes_in, test::with_role;

TEST_CASE("Events keep a shot's data, even when the game spawns as it reads them") {
    World<2> world;
    const BodyId gunner = world.add(Target<2>::ball({}, 9)), victim = world.add(Target<2>::ball({500, 0}, 99));
    for (u32 i = 0; i < 50; ++i) world.spawn({.vel = {150, 0}, .tag = i, .owner = gunner.key, .data = u64{i} << 40});
    strikes_in(world, 2);
    u32 count = 0;
    for (const StrikeEvent<2>& strike : world.tick().strikes) {
        world.spawn({.pos = {0, 900}, .data = 1});
        world.remove(victim);
        CHECK((strike.data == u64{count} << 40 && strike.look == count && strike.age == 3 && strike.gone));
        CHECK((strike.owner == gunner && strike.body == victim && strike.role == Role::body));
        ++count;
    }
    CHECK(count == 50);
}

TEST_CASE("One list has each ending, with its cause") {
    World<2> world({.capacity = 9, .bounds = Span<2>{}.grown(9000), .clash = {1, 2}});
    world.add(with_role(Target<2>::ball({5000, 5000}, 9), Role::wall));
    const auto spawn = [&](Cause cause, Shot<2> shot) {
        shot.data = static_cast<u64>(cause);
        shot.layers = shot.layers == all_layers ? 4 : shot.layers;
        return *world.spawn(shot);
    };
    spawn(Cause::expired, {.life = 2, .alarm = 1});
    spawn(Cause::left, {.vel = {5000, 0}});
    spawn(Cause::struck, {.pos = {5000, 5000}});
    spawn(Cause::clashed, {.pos = {0, 3000}, .radius = 5, .layers = 1});
    spawn(Cause::clashed, {.pos = {0, 3000}, .radius = 5, .layers = 2});
    world.despawn(spawn(Cause::cancelled, {}));
    spawn(Cause::cancelled, {.pos = {-700, 0}});
    CHECK(world.cancel(Target<2>::ball({-700, 0}, 5)).size() == 1);
    const PlaySettings settings{.layers = 4, .data = static_cast<u64>(Cause::vanished)};
    const PatternId attack = *world.play(test::program_of("fire { wait 2, vanish }"), "main", {0, -4000}, settings);

    std::map<Cause, int> counts;
    std::size_t alarms = 0;
    for (int tick = 0; tick < 9; ++tick) {
        const Events<2> events = world.tick();
        alarms += events.alarms.size();
        for (const EndEvent<2>& end : events.endings) {
            CHECK(
                (end.data == static_cast<u64>(end.cause) && (end.pattern == attack) == (end.cause == Cause::vanished)));
            ++counts[end.cause];
        }
    }
    using enum Cause;
    CHECK(counts ==
          std::map<Cause, int>{{expired, 1}, {left, 1}, {struck, 1}, {clashed, 2}, {vanished, 1}, {cancelled, 2}});
    CHECK((alarms == 1 && world.size() == 0));
}

TEST_CASE("A full world says so in its events") {
    World<2> world({.capacity = 4});
    for (int i = 0; i < 6; ++i) CHECK(world.spawn({}).has_value() == (i < 4));
    REQUIRE(world.play(test::program_of("ring 3 { fire }"), "main", {0, 0}));
    CHECK(world.tick().refused == 5);
    CHECK(world.tick().refused == 0);
}

TEST_CASE("Strikes and clashes are settled in one order of time") {
    const auto play = [](std::optional<Target<2>> between) {
        World<2> world({.clash = {1, 2}});
        if (between) world.add(*between);
        world.spawn({.vel = {800, 0}, .radius = 5, .layers = 1});
        world.spawn({.pos = {690, 850}, .vel = {0, -1000}, .radius = 5, .layers = 2});
        const Events<2> events = world.tick();
        return std::tuple(events.strikes.size(), events.clashes.size(), world.size());
    };
    CHECK(play({}) == std::tuple(0U, 1U, 0U));
    CHECK(play(Target<2>::ball({115, 0}, 10)) == std::tuple(1U, 0U, 1U));
    CHECK(play(with_role(Target<2>::ball({115, 0}, 10), Role::wall)) == std::tuple(1U, 0U, 1U));
    CHECK(play(with_role(Target<2>::ball({115, 0}, 10), Role::shield)) == std::tuple(1U, 0U, 2U));
    CHECK(play(Target<2>::ball({780, 0}, 10)) == std::tuple(0U, 1U, 0U));
}

TEST_CASE("What an answer removes is not struck again") {
    World<2> world;
    world.add(Target<2>::ball({}, 10));
    REQUIRE(world.set_tiles({1000, -50}, {100, 100}, {1, 1}, {1}));
    for (const i32 x : {-90, -30, -60, 910, 970}) world.spawn({.pos = {x, 0}, .vel = {100, 0}, .data = u64(x + 90)});
    const Events<2> events = world.tick([&](const StrikeEvent<2>& strike) {
        CHECK((strike.cell ? world.set_tile(*strike.cell, 0) : world.remove(strike.body)));
        CHECK(says(world.set_fixed({}), "after the tick"));
        CHECK(test::assert_from([&] { world.tick(); }) == "salvo: an answer may not tick its own world");
        world.add(Target<2>::ball({0, 9000}, 10));
    });
    REQUIRE(events.strikes.size() == 2);
    CHECK((events.strikes[0].data == 60 && events.strikes[1].data == 1060 && events.strikes[1].part == 1));
    CHECK(world.size() == 3);
}

TEST_CASE("A strike can be passed, stopped, bounced off or gone on from") {
    const auto place_after = [](Answer<2> answer) -> std::optional<Vec<2>> {
        World<2> world;
        world.add({.box = {{250, -99}, {350, 99}}});
        const ShotId id = *world.spawn({.vel = {1000, 0}, .pierce = 1, .radius = 50});
        CHECK(world.tick([&](const StrikeEvent<2>&) { return answer; }).strikes.size() ==
              (answer != Answer<2>::pass()));
        return world.contains(id) ? std::optional(world.get(id)->pos) : std::nullopt;
    };
    CHECK((place_after({}) == Vec<2>{1000, 0} && place_after(Answer<2>::pass()) == Vec<2>{1000, 0}));
    CHECK(!place_after(Answer<2>::stop()));
    // Both go on from the last free place, which is at 199.
    CHECK(*place_after(Answer<2>::bounce()) == Vec<2>{199 - 801, 0});
    CHECK(*place_after(Answer<2>::redirect({0, 500})) == Vec<2>{199, 400});
}

TEST_CASE("What a shot has struck can be read, cleared and handed on") {
    World<2> world;
    const BodyId a = world.add(Target<2>::ball({}, 900), {.graze = 50}), b = world.add(Target<2>::ball({}, 800));
    const ShotId parent = *world.spawn({.pos = {-1000, 0}, .vel = {100, 0}, .pierce = 9});
    CHECK((strikes_in(world, 3).size() == 3 && std::ranges::equal(world.struck(parent), std::array{a, b})));
    const ShotId child = *world.spawn({.pierce = 9});
    REQUIRE((world.set_struck(child, world.struck(parent)) && strikes_in(world, 3).empty()));
    REQUIRE(world.set_struck(parent, {a, a}));
    CHECK(bodies_in(strikes_in(world, 3)) == std::vector{b});
    world.clear();
    world.spawn({.pierce = 99, .owner = a.key, .rehit = 4});
    CHECK(strikes_in(world, 9).size() == 3);
}

TEST_CASE("Shields that change sides, one-way walls and ricochets need no callback") {
    World<2> world;
    SECTION("A shield") {
        const BodyId foe = world.add(with_role(Target<2>::ball({}, 50), Role::body, 1));
        Target<2> shield{
            .box = {{900, -99}, {910, 99}}, .layers = 2, .role = Role::shield, .surface = {.gives_layers = 1}};
        const BodyId hero = world.add({with_role(Target<2>::ball({1000, 0}, 50), Role::body, 2), shield});
        world.spawn({.vel = {100, 0}, .layers = 2, .owner = foe.key});
        const auto strikes = strikes_in(world, 30);
        REQUIRE(bodies_in(strikes) == std::vector{hero, foe});
        CHECK((strikes[0].role == Role::shield && strikes[0].owner == foe && strikes[1].owner == hero));
    }
    SECTION("A platform") {
        world.set_fixed({Target<2>{.box = {{-99, 0}, {99, 40}}, .role = Role::wall, .surface = {.one_way = {0, -1}}}});
        world.spawn({.pos = {0, 200}, .vel = {0, -30}, .data = 1}, {.accel = {Fixed{}, Fixed{1}}});
        const auto strikes = strikes_in(world, 90);
        CHECK((strikes.size() == 1 && strikes[0].vel.y > 0 && strikes[0].normal[1] == Fixed{-1}));
    }
    SECTION("A ricochet") {
        const BodyId right = world.add(Target<2>::ball({500, 0}, 50)), left = world.add(Target<2>::ball({-500, 0}, 50));
        world.spawn({.vel = {70, 0}}, {.bounces = 1, .ricochet = true});
        const auto strikes = strikes_in(world, 40);
        CHECK((bodies_in(strikes) == std::vector{right, left} && !strikes[0].gone && strikes[1].gone));
    }
}

TEST_CASE("A kind of tile may be a slope, whose seams are smooth") {
    World<2> world;
    std::vector<std::uint8_t> kinds(100);
    for (u32 i = 0; i < 10; ++i) kinds[i * 11] = 2;
    for (u32 i = 0; i < 9; ++i) kinds[i * 11 + 10] = 1;
    REQUIRE(world.set_tiles({}, {1000, 1000}, {10, 10}, kinds));
    REQUIRE(world.set_kind(2, with_role(*Target<2>::polygon({{0, 0}, {1000, 1000}, {0, 1000}}), Role::wall)));
    for (i32 x = 1000; x <= 8000; x += 125)
        for (const i32 radius : {0, 90})
            world.spawn({.pos = {x, -500}, .vel = {0, 333}, .radius = radius}, {.bounces = 1});
    const auto strikes = strikes_in(world, 30);
    CHECK(strikes.size() == world.size());
    for (const auto [id, shot] : world) REQUIRE(shot.vel == Vec<2>{333, 0});
}

TEST_CASE("A trail's tail flies on to a wall, and a beam with bounces reflects") {
    World<2> world;
    world.set_fixed({Target<2>{.box = {{1000, -9000}, {1100, 9000}}, .role = Role::wall}});
    Drawing<2> drawing;
    SECTION("A trail") {
        world.spawn({.vel = {30, 0}, .radius = 5, .trail = 20});
        REQUIRE(strikes_in(world, 34).size() == 1);
        float tail = 0;
        int ticks = 0;
        for (; world.size() != 0; ++ticks) {
            const float now = world.draw(drawing)[0].lasers.back().to[0];
            REQUIRE((now > std::exchange(tail, now) && now <= 1000 && world.tick().strikes.empty()));
        }
        CHECK((ticks >= 19 && ticks <= 22 && tail > 950));
    }
    SECTION("A beam") {
        const BodyId behind = world.add(Target<2>::ball({0, 2000}, 50));
        world.spawn({.length = 4000, .beam = BeamRules{}}, {.bounces = 1, .heading = {1, 1}});
        for (int tick = 0; tick < 3; ++tick) CHECK(bodies_in(strikes_in(world, 1)) == std::vector{BodyId{}, behind});
        CHECK(world.draw(drawing)[0].lasers.size() == 2);
    }
}

TEST_CASE("Batches hold each shot once, by look, and in a lasting order") {
    for (const u32 stride : {1U, 1'000'000U}) {
        World<2> world;
        Rng rng(stride);
        Drawing<2> drawing;
        std::vector<Sprite<2>> sprites;
        std::map<ShotId, std::size_t> before;
        for (int tick = 0; tick < 60; ++tick) {
            for (int i = 0; i < 9; ++i) {
                const auto kind = static_cast<u32>(rng.below(4));
                const Shot<2> shot{.vel = {rng.range(1, 99), 3},
                                   .life = static_cast<u32>(rng.below(30)),
                                   .tag = kind * stride,
                                   .radius = 8,
                                   .layers = kind == 1 ? 0 : all_layers,
                                   .trail = kind == 2 ? 3U : 0U};
                i % 2 == 0 ? world.spawn(shot) : world.spawn(shot, {.turn = i * 100});
            }
            world.tick();
            std::map<ShotId, std::size_t> now;
            for (const Batch<2>& batch : world.draw(drawing, {.scale = 0.5F})) {
                REQUIRE(batch.lasers.empty() == (batch.look != 2 * stride));
                std::size_t last = 0;
                for (const DrawnShot<2>& drawn : batch.shots) {
                    const Shot<2> shot = *world.get(drawn.id);
                    REQUIRE((shot.tag == batch.look && drawn.pos[0] * 2 == float(shot.pos.x) && drawn.radius == 4));
                    REQUIRE((drawn.harmless == (shot.layers == 0) && drawn.laser == (shot.trail != 0)));
                    if (before.contains(drawn.id)) REQUIRE(std::exchange(last, before[drawn.id]) <= before[drawn.id]);
                    now.emplace(drawn.id, now.size());
                }
            }
            REQUIRE((now.size() == world.size() && world.draw(sprites).size() == world.size()));
            before = now;
        }
    }
}
