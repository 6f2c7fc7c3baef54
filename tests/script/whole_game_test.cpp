// The parts of the language that reach past one attack, played in a World.
#include "support/test.hpp"

#include "support/world_game.hpp"

#include <salvo/json.hpp>

#include <cmath>

using namespace salvo;
using test::program_of, test::says, test::strikes_in;

namespace {

constexpr i32 px = 1000;

/// A pattern at (0, 0) that faces along +x. After each tick a twin goes on from a save of it, and must stay the same.
struct Game {
    script::Program program;
    World<2> world{{.capacity = 300, .bounds = Span<2>{}.grown(2000 * px), .scale = px}}, twin = world;
    PatternId id = *world.play(program, "main", {0, 0}, {.facing = 0});
    std::vector<std::pair<u64, SignalEvent<2>>> heard;
    std::vector<BodyId> departed;
    std::vector<StrikeEvent<2>> strikes;

    explicit Game(const std::string& text) : program(program_of(text)) { twin.add_program(program); }

    Game& run(int ticks = 1) {
        while (ticks-- > 0) {
            const u64 now = world.ticks();
            if (now % 3 == 0) twin = world;
            if (now % 3 == 1) REQUIRE(restore(snapshot(world), twin).error().message.empty());
            if (now % 3 == 2) REQUIRE(restore_json(write_json(world), twin).error().message.empty());
            const Events<2> events = world.tick();
            twin.tick();
            REQUIRE(first_difference(world, twin).value_or("").empty());
            REQUIRE(
                (events.overruns.empty() && events.refused == 0 && snapshot(world).size() <= snapshot_bound(world)));
            for (const SignalEvent<2>& signal : events.sent_signals) heard.emplace_back(now, signal);
            departed.insert(departed.end(), events.departed.begin(), events.departed.end());
            strikes.insert(strikes.end(), events.strikes.begin(), events.strikes.end());
        }
        return *this;
    }

    [[nodiscard]] LiveShot<2> shot(u32 which = 0) const {
        REQUIRE(world.size() > which);
        return *std::next(world.begin(), which);
    }
    [[nodiscard]] std::vector<i32> speeds() const {
        std::vector<i32> all;
        for (const auto [shot_id, its] : world) all.push_back(its.vel.x);
        return all;
    }
    /// The tick and the value of each signal.
    [[nodiscard]] std::vector<std::pair<u64, i32>> told() const {
        std::vector<std::pair<u64, i32>> all;
        for (const auto& [tick, signal] : heard) all.emplace_back(tick, signal.value.round());
        return all;
    }
};

using Told = std::vector<std::pair<u64, i32>>;

i32 thousandths_of(const std::string& value, const std::string& rest = "") {
    return Game(rest + "\npattern main { let n = 3, fire at speed " + value + " }").run().shot().shot.vel.x;
}

bool is_near(Vec<2> at, double x, double y, double within = 0.01) {
    return std::hypot(at.x / double{px} - x, at.y / double{px} - y) <= within;
}

}  // namespace

TEST_CASE("A strike has the values that its shot was given, by name") {
    Game game(R"(value Damage = 10
value crit
pattern main { fire at speed 5, fire at speed 4 { damage 2.5, crit true, wait 2, radius 5, damage by damage } })");
    game.world.add(Target<2>::ball({50 * px, 0}, px));
    game.run(15);
    REQUIRE((game.strikes.size() == 2 && game.world.size() == 0));
    CHECK((game.strikes[0].values["damage"] == Fixed{10} && game.strikes[0].values["crit"] == Fixed{}));
    CHECK((game.strikes[1].values["DAMAGE"] == Fixed{5} && game.strikes[1].values["crit"] == Fixed{1}));
    CHECK(game.strikes[1].values["element"] == Fixed{});
}

TEST_CASE("A signal has a value, both ways") {
    Game game(
        R"(on "hurt" with n { signal "echo" with n + 1 }, on "echo" as way with n { signal "end" with 2 * n }, wait 9)");
    game.run();
    REQUIRE((game.world.signal(game.id, "hurt", Fixed{20}) && game.world.signal("hurt", Fixed{5})));
    CHECK(game.run(3).told() == Told{{1, 21}, {1, 6}, {2, 42}, {2, 12}});
}

TEST_CASE("A style eases with the shot's age, and has no bearing on play") {
    const std::string plain = "fire at speed 0.7 { wait 4, turn 33 }, fire";
    Game game("fire at speed 0.7 { tint rgb(255, 0, 0), scale 2, spin 10, meanwhile { opacity to 0 over 40 }, "
              "meanwhile { spin to 30 over 10 }, tint rgb(55, 100, 0) over 4, turn 33 }, fire");
    Game unstyled(plain);
    Drawing<2> drawing;
    CHECK(unstyled.run(20).world.draw(drawing)[0].styles.empty());

    const auto style = [&](float alpha) {
        const Batch<2> batch = game.world.draw(drawing, {.alpha = alpha})[0];
        REQUIRE(batch.styles.size() == 2);
        const bool is_first = batch.shots[0].id == game.shot().id;
        CHECK(batch.styles[is_first] == Style{});
        return batch.styles[!is_first];
    };
    game.run(2);
    CHECK(style(1).color == std::array{155 / 255.0F, 50 / 255.0F, 0.0F, 0.95F});
    CHECK((style(0).color[3] == 0.975F && style(1).scale == 2));
    game.run(18);
    CHECK(std::abs(style(1).angle - (200 + 300 - 360) * 3.14159265F / 180) < 1e-4F);
    CHECK((game.shot().shot == unstyled.shot().shot && !game.world.motion(game.shot().id)));
}

TEST_CASE("Functions, powers and by_rank give what they say") {
    const std::string functions =
        "function twice(a) = a * 2\nfunction f(a, b, c) = twice(a + 1) * b -\n c * a\nfunction nine = 9";
    CHECK(thousandths_of("1 + f(n, 2, n - 1) + f(1, nine, twice(twice(n)))", functions) == 35'000);
    CHECK(thousandths_of("same(random(0, 9))", "function same(a) = a - a") == 0);
    CHECK(thousandths_of("-n ^ 2 + 2 ^ n ^ 2 / 64") == -1000);
    CHECK((thousandths_of("n ^ 1.5") == 5196 && thousandths_of("n ^ -0.3") == 719 &&
           thousandths_of("0.1 ^ -2") == 100'000));
    CHECK((thousandths_of("(-2) ^ n") == -8000 && thousandths_of("0 ^ 0") == 1000));
    CHECK(says(script::read("function f(a) = f(a)"), "call itself"));

    for (const auto& [rank, speed] :
         {std::pair{-1.0_fx, 1}, {0_fx, 1}, {0.5_fx, 2}, {0.66_fx, 2}, {1_fx, 3}, {7_fx, 3}}) {
        Game game("fire at speed by_rank(1, 2, 3)");
        const Fixed given = rank;
        game.world.update(game.id, [&](PlaySettings& settings) { settings.rank = given; });
        CHECK(game.run().speeds() == std::vector{speed * px});
    }
}

TEST_CASE("A shot and a list can be passed, and a block overrides a shot") {
    const std::string shots = "shot slow { speed 1 }\nshot seed(s) { radius 9, speed s, wait 2, speed 7 }\nshot "
                              "pick(all[], i) { speed all[i] }\n";
    CHECK(Game(shots + R"(let kinds = [slow, quick]
shot quick { speed 5 }
shot carrier(load) { fire load(4) { speed by 0.5 }, vanish }
pattern volley(kind, speeds[]) { fire kind, repeat count(speeds) as i { fire pick(speeds, i) } }
pattern main { let some = [2, 3], volley(kinds[1], some), volley(slow, [6]), fire carrier(seed) })")
              .run()
              .speeds() == std::vector{5000, 2000, 3000, 1000, 6000, 4500});

    Game game(shots + "pattern main { let r = 2, fire seed(r + 1) { radius r } }");
    CHECK((game.run().shot().shot.radius == 2000 && game.speeds() == std::vector{3000}));
    CHECK(game.run(2).speeds() == std::vector{7000});

    World<2> world;
    REQUIRE(
        world.play(program_of(shots + "pattern go(kind) { fire kind }\npattern main { go(seed) }"), "main", {0, 0}));
    CHECK(world.tick().overruns.size() == 1);
    CHECK(says(script::read(shots + "pattern main { fire pick(1, 2) }"), "a list"));
    CHECK(says(script::read(shots + "pattern main { wait slow }"), "this is a shot"));
}

TEST_CASE("A file may use the newer words as names") {
    CHECK(Game(R"(let scale = 2
let during = 3
let after = 1
let struck = 4
pattern spin(value) { fire at speed value * scale }
pattern start { spin(during) }
pattern velocity(a, b) { fire at speed a + b }
pattern trace { fire { speed during } }
shot target { speed struck }
shot tint { target }
pattern main { start, velocity (1, 7), trace, wait until after > 0 or struck > 9, fire tint })")
              .run()
              .speeds() == std::vector{6000, 8000, 3000, 4000});
}

TEST_CASE("A phase ends with the first of its events and conditions") {
    const auto ends_at = [](const std::string& what, int signal_tick, bool as_wait = false) {
        const std::string phase =
            as_wait ? "wait until " + what : "until " + what + " { fire attached, repeat every 1 { wait 0 } }";
        Game game("param health = 9\npattern main { wait 2, " + phase + ", signal \"over\", wait 99 }");
        game.run(signal_tick);
        game.world.signal("rage");
        REQUIRE(game.world.set_parameter(game.id, "health", Fixed{}));
        game.run(40 - signal_tick);
        REQUIRE((game.heard.size() == 1 && game.world.size() == 0));
        return game.heard[0].first;
    };
    for (const bool as_wait : {false, true}) {
        CHECK(ends_at(R"("rage" or age > 30 + 0 * health)", 10, as_wait) == 10);
        CHECK(ends_at(R"("rage" or age > 30)", 35, as_wait) == 31);
        CHECK(ends_at("health <= 0 or after 20", 35, as_wait) == 22);
        CHECK(ends_at("health <= 0 or after 20", 7, as_wait) == 7);
        CHECK(ends_at(R"(age 15 or "rage" or near 1)", 35, as_wait) == 15);
        CHECK(ends_at(R"("rage" or after 0)", 35, as_wait) == 2);
    }
    CHECK(ends_at("after 20", 7) == 22);
    // One within another is cut with it.
    CHECK(
        Game(
            R"(until "a" or after 3 { until "b" or after 6 { wait 1 }, signal "inner" }, signal "outer" with 1, wait 9)")
            .run(12)
            .told() == Told{{3, 1}});
}

TEST_CASE("A race or a handler may wait for a strike that ends its shot") {
    for (const std::string stages :
         {R"(on wall or hit { signal "end" with x })", R"(wait for wall or hit, signal "end" with x)"}) {
        Game game(
            detail::words("fire at speed 10 { radius 0, ", stages, " }, facing 180 { fire { life 3, ", stages, " } }"));
        game.world.add(Target<2>{.box = {{25 * px, -px}, {30 * px, px}}});
        CHECK(game.run(40).told() == Told{{3, 25}});
        CHECK(!game.world.get(game.id));
    }
}

TEST_CASE("A handler is told why its body died") {
    Game game(
        R"(shot s { on death as why { signal "dead" with [expired, struck, vanished, stopped][why - 1] * 10 + (why == struck) } }
pattern main {
  on death as why { if why == stopped { signal "dead" with 99 } }
  facing 180 { fire s { life 1 }, fire s { wait 6, vanish } }
  fire s at speed 10
})");
    game.world.add(Target<2>::ball({40 * px, 0}, px));
    game.run(9).world.stop(game.id);
    CHECK(game.run(2).told() == Told{{2, 10}, {4, 21}, {6, 30}, {9, 99}});
}

TEST_CASE("An emitter that a pattern starts is unseen, and ends with its stages or its pattern") {
    Game game(R"(pattern foe(side) { move by (0, 10 * side) over 10, fire at speed 0 { life 99 } }
pattern main { at (5, 0) { start foe(1), start foe(-1) }, start { repeat every 30 { signal "tick" } } })");
    CHECK((game.run(10).world.size() == 0 && game.world.running(game.id)));
    CHECK((is_near(game.run().shot(0).shot.pos, 5, 10) && is_near(game.shot(1).shot.pos, 5, -10)));

    game.world.update(game.id, [](PlaySettings& settings) { settings.paused = true; });
    game.run(5).world.update(game.id, [](PlaySettings& settings) { settings.paused = false; });
    CHECK(game.run(30).told() == Told{{0, 0}, {35, 0}});
    CHECK(game.world.stop(game.id));
    CHECK((game.run(70).heard.size() == 2 && !game.world.get(game.id)));
}

TEST_CASE("A handler of its death does not keep a started emitter alive, and any other does") {
    Game game(R"(start { on death as why { signal "dead" with why == expired }, on death { wait 2 }, wait 5 })");
    CHECK((game.run(20).told() == Told{{6, 1}} && !game.world.running(game.id)));
    Game listening(R"(start { on death { signal "dead" }, on "go" { fire } })");
    CHECK((listening.run(20).heard.empty() && listening.world.running(listening.id)));
}

TEST_CASE("A familiar is an emitter that is attached") {
    Game game("for 20 { offset 10 { start attached { orbit 9, wait 10, fire at speed 0 { life 99 }, wait 20, fire } } "
              "}, wait 30");
    game.run(5).world.move(game.id, {0, 100 * px});
    CHECK((is_near(game.run(40).shot().shot.pos, 0, 110) && game.world.size() == 1));
}

TEST_CASE("The game gives an emitter a body, and either ends the other") {
    Game game(
        R"(pattern foe { on death { signal "dead" }, signal "foe" with 30, move by (40, 0) over 20, fire at speed 0 { life 5 }, wait 2, vanish }
pattern main { start foe, start foe })");
    game.run();
    REQUIRE(game.told() == Told{{0, 30}, {0, 30}});
    std::vector<BodyId> foes;
    for (const auto& [tick, signal] : game.heard) {
        foes.push_back(game.world.add(Target<2>::ball(signal.pos, px)));
        REQUIRE(game.world.give_body(signal.emitter, foes.back()));
    }
    const EmitterId first = game.heard[0].second.emitter;
    CHECK(says(game.world.give_body(first, foes[1]), "has a body"));
    CHECK(is_near(game.run(9).world.get(foes[1])->pos, 20, 0));

    game.world.remove(foes[0]);
    CHECK((game.run(11).heard.size() == 3 && is_near(game.heard[2].second.pos, 20, 0)));
    CHECK((game.world.size() == 1 && game.shot().shot.owner == foes[1].key && game.strikes.empty()));
    CHECK((game.run(3).departed == std::vector{foes[1]} && !game.world.contains(foes[1])));
    CHECK(says(game.world.give_body(first, game.world.add(Target<2>::ball({}, 1))), "has ended"));
}

TEST_CASE("A body knows where its parent is, or last was") {
    Game game(R"(fire at speed 3 { life 20, facing 90 { fire at speed 0 {
  wait 10, signal "x" with parent_x, signal "way" with parent_heading, wait 20, signal "x" with parent_x, vanish } } })");
    CHECK(game.run(35).told() == Told{{10, 30}, {10, 0}, {30, 30}});
}

TEST_CASE("A shot aims at and seeks its parent, or another of the game's targets") {
    Game home("facing 90 { fire at speed 2 { seek 30, target parent, wait 5, on near 3 { signal \"home\", vanish } } "
              "}, wait 99");
    home.world.add(Target<2>::ball({0, 300 * px}, px));
    home.world.move(home.id, {0, 0});
    home.run().world.move(home.id, {100 * px, 0});
    CHECK((home.run(80).world.size() == 0 && is_near(home.heard.back().second.pos, 100, 0, 3)));

    Game game("aimed { fire at speed 9 }, target 2, aimed { fire at speed 9 }, fire at speed 9 { seek 30 }");
    const BodyId first = game.world.add(Target<2>::ball({0, 50 * px}, px)),
                 second = game.world.add(Target<2>::ball({0, -90 * px}, px));
    game.world.update(game.id, [&](PlaySettings& settings) { settings.other_targets = {BodyId{}, second}; });
    CHECK(test::bodies_in(game.run(30).strikes) == std::vector{first, second, second});
}

TEST_CASE("A velocity is set, added to and eased as x and y") {
    Game game("fire { velocity (3, -4), velocity by (1, 0), wait 1, velocity to (0, 6) over 4, signal \"y\" with "
              "velocity_y }");
    CHECK(game.run().shot().shot.vel == Vec<2>{4000, -4000});
    CHECK(game.run(2).shot().shot.vel == Vec<2>{2000, 1000});
    CHECK((game.run(3).shot().shot.vel == Vec<2>{0, 6000} && game.told() == Told{{5, 6}}));
}

TEST_CASE("A change may be a formula of time") {
    Game game(R"(fire at speed 2 { shift (0, 20 * sin(t * 6)) during 45 as t }
fire at speed 0 { move to (t ^ 2, 5) during 10 as t, radius by t during 3 as t })");
    CHECK((is_near(game.run(15).shot(0).shot.pos, 30, 20) && is_near(game.shot(1).shot.pos, 100, 5)));
    CHECK((is_near(game.run(35).shot(0).shot.pos, 100, -20) && game.shot(1).shot.radius == 7000));
    CHECK(says(script::read("pattern main { fire { life t during 9 as t } }"), "only at once"));
    CHECK(says(script::read("pattern main { turn t during forever as t, fire }"), "never reached"));
}

TEST_CASE("A traced laser bends as a whole, with no gaps") {
    Game game("fire at speed 0 { radius 1, trace (s * 320, t * s ^ 2) as s during 100 as t, vanish }");
    std::vector<BodyId> on_it;
    for (i32 x = 101; x < 320; x += 13)
        on_it.push_back(game.world.add(Target<2>::ball({x * px, 80 * px * x / 320 * x / 320}, 1)));
    game.world.add(Target<2>::ball({160 * px, 60 * px}, px));
    game.run(79).strikes.clear();
    std::vector<BodyId> struck = test::bodies_in(game.run().strikes);
    std::ranges::sort(struck);
    CHECK((struck == on_it && game.world.size() == 1));
    Drawing<2> drawing;
    CHECK(game.world.draw(drawing, {.scale = 1.0F / px})[0].lasers.back().to == std::array{320.0F, 80.0F});
}
