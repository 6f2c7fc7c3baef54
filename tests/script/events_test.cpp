// Events, pace and budgets, by "The exact rules" in docs/scripts.md.
#include "support/test.hpp"

#include <salvo/checksum.hpp>
#include <salvo/json.hpp>
#include <salvo/script.hpp>

namespace {

using namespace salvo;

constexpr i32 px = 1000;

/// The emitter is at (0, 0) and faces along +x. Unless it is a crowd, the game is saved and loaded before each call.
struct Game {
    script::Program program;
    Shots<2> shots;
    script::Player player;
    script::Handle handle = *player.start("main", {}, {.facing = 0});
    Rng rng;
    std::vector<Target<2>> targets;
    script::Report total;
    bool reports_strikes = true;
    Fixed pace{1};

    static script::Program compiled(const std::string& text) {
        const auto read = script::read(text);
        INFO(read.error().message);
        REQUIRE(read);
        return *read;
    }

    explicit Game(const std::string& main, u32 capacity = 128, const std::string& rest = "")
        : program(compiled(rest + "\npattern main {\n" + main + "\n}")), shots(capacity, program.options()),
          player(program, capacity) {}

    void reload() {
        if (shots.capacity() > 128) return;
        const Shots<2> shots_before = shots;
        const script::Player player_before = player;
        REQUIRE(restore(snapshot(shots, player), shots, player).error().message.empty());
        REQUIRE((shots == shots_before && player == player_before));
    }

    Game& run(int ticks = 1) {
        while (ticks-- > 0) {
            reload();
            const script::Report report = player.tick(shots, {0, 100 * px}, rng);
            total.fired += report.fired;
            total.refused += report.refused;
            total.stopped += report.stopped;
            shots.set_pace(pace);
            reload();
            shots.step(Aabb{}.grown(2000 * px));
            const auto strikes = shots.collide(targets);
            struck += strikes.size();
            if (reports_strikes) player.report_strikes(strikes, targets);
        }
        return *this;
    }
    std::size_t struck = 0;

    Game& among(std::vector<Target<2>> given) {
        targets = std::move(given);
        return *this;
    }
    Game& send(std::initializer_list<const char*> names) {
        for (const char* name : names) REQUIRE(player.signal(name));
        return *this;
    }
    [[nodiscard]] u32 fired() const { return total.fired; }
    [[nodiscard]] LiveShot<2> first() const {
        REQUIRE(!shots.empty());
        return *shots.begin();
    }
};

Target<2> ball(i32 x, i32 y = 0, i32 radius = 2, Role role = Role::body) {
    return {.box = {{x * px, y * px}, {x * px, y * px}}, .radius = radius * px, .role = role};
}

}  // namespace

TEST_CASE("A pattern's shot strikes each target once, unless it is a beam or says otherwise") {
    const auto strikes = [](const std::string& stages) {
        return Game("fire at speed 0 { pierce forever, " + stages + " }").among({ball(1)}).run(20).struck;
    };
    CHECK(strikes("") == 1);
    CHECK(strikes("rehit 8") == 3);
    CHECK(strikes("once false") == 20);
    CHECK(strikes("beam 50") == 20);
    CHECK(strikes("once, beam 50") == 1);
    CHECK(strikes("wait 5, beam 50") == 16);
    CHECK(strikes("once, wait 5, beam 50") == 1);
}

TEST_CASE("A handler runs for each strike of a tick, until it waits") {
    const auto runs = [](const std::string& stages) {
        return Game("fire at speed 100 { " + stages + " }").among({ball(20), ball(40), ball(60)}).run(5).fired() - 1;
    };
    CHECK(runs("pierce 9, on hit { fire { harmless } }") == 3);
    CHECK(runs("pierce 2, on hit { fire { harmless } }") == 3);
    CHECK(runs("pierce 2, on hit { fire { harmless } }, on hit { fire { harmless } }") == 6);
    CHECK(runs("pierce 9, on hit { fire { harmless }, wait 1 }") == 1);
    CHECK(runs("pierce 9, wait for hit, wait for hit, wait for hit, fire") == 1);
    CHECK(runs("pierce 9, repeat 4 { wait for hit }, fire") == 0);
}

TEST_CASE("The handler of a strike acts at its contact") {
    const auto places = [](const std::string& stages, Role role) {
        Game game("fire at speed 100 { " + stages + " { fire at speed 0 { harmless, radius 1 } } }");
        std::vector<i32> found;
        for (const LiveShot<2>& live : game.among({ball(26, 0, 2, role), ball(46), ball(66)}).run(2).shots)
            if (live.shot.radius == px) found.push_back(live.shot.pos.x / px);
        std::ranges::sort(found);
        return found;
    };
    CHECK(places("pierce 9, on hit", Role::body) == std::vector{20, 40, 60});
    CHECK(places("pierce 2, on hit", Role::body) == std::vector{20, 40, 60});
    CHECK(places("bounces 1, on wall", Role::wall) == std::vector{20});
}

TEST_CASE("A shot that is carried into a wall strikes it, and does not rest there") {
    Game game("fire at speed 0 { bounces 1, move by (100, 0) over 10 }");
    CHECK((game.among({ball(40, 0, 2, Role::wall)}).run(10).struck == 2 && game.shots.empty()));
}

TEST_CASE("The signals of a tick are heard in turn, and one that comes before the first tick is held for it") {
    for (const int ticks_before : {0, 3}) {
        const auto fired = [&](const std::string& main, std::initializer_list<const char*> names) {
            return Game(main).run(ticks_before).send(names).run(9).fired();
        };
        CHECK(fired(R"(on "a" { fire })", {"a", "a", "a"}) == 3);
        CHECK(fired(R"(on "a" { fire, wait 1 })", {"a", "a"}) == 1);
        CHECK(fired(R"(wait for "a", wait for "b", fire)", {"a", "b"}) == 1);
        CHECK(fired(R"(wait for "a", wait for "b", fire)", {"b", "a"}) == 0);
        CHECK(fired(R"(until "a" { wait 99 }, meanwhile { wait for "b", fire })", {"a", "b"}) == 1);
        CHECK(fired(R"(wait for "a", wait 1, wait for "b", fire)", {"a", "b"}) == 0);
        CHECK(fired(R"(wait 4, wait for "a", fire)", {"a", "a"}) == 0);
    }
    CHECK(Game(R"(on "a" { fire }, signal "a", signal "a")").run(3).fired() == 2);
    CHECK(Game(R"(signal "a", on "a" { fire })").run(3).fired() == 0);
    CHECK(Game(R"(on "a" { fire, signal "a" }, signal "a")").run(9).fired() == 1);
    // Whichever of the two scripts runs first.
    CHECK(Game(R"(on "a" { fire }, repeat 5 every 1 { signal "a" })").run(9).fired() == 5);
    CHECK(Game(R"(meanwhile { wait 1, repeat 5 every 1 { signal "a" } }, repeat { wait for "a", fire })")
              .run(9)
              .fired() == 5);
}

TEST_CASE("A signal speaks from its frame's place") {
    Game game(R"(offset 200 { fire at speed 0 { on "a" { fire } } }
                 signal "a" within 50, offset 190 { signal "a" within 50, signal "b" })");
    CHECK(game.player.tick(game.shots, {}, game.rng).fired == 1);
    CHECK(game.player.sent_signals()[0].pos == Vec<2>{190 * px, 0});
    CHECK(game.run(2).fired() == 1);
}

TEST_CASE("A shot dies wherever it expires or is struck, and not when it leaves or is taken away") {
    const auto game = [](const std::string& stages = "") {
        return Game("fire at speed 100 { on death { fire at speed 0 { harmless } }, " + stages + " }");
    };
    CHECK(game("life 9").run(12).first().shot.pos == Vec<2>{900 * px, 0});
    CHECK(game("wait 9, vanish").run(12).first().shot.pos == Vec<2>{900 * px, 0});
    for (const bool reports : {false, true}) {
        Game struck = game();
        struck.reports_strikes = reports;
        struck.among({ball(856)}).run(9);
        struck.shots.despawn(*struck.shots.spawn({}));  // its slot is used again before the player hears
        CHECK(struck.run(2).first().shot.pos == Vec<2>{850 * px, 0});
    }
    Game clashed = game();
    Shots<2> flak(1);
    flak.spawn({.pos = {55 * px, 0}, .radius = px});
    REQUIRE(clashed.run().shots.clash(flak).size() == 1);
    CHECK(clashed.run().first().shot.pos == Vec<2>{50 * px, 0});

    CHECK(game().run(30).fired() == 1);
    for (int way = 0; way < 3; ++way) {
        Game taken = game("life 2");
        taken.run(2);
        if (way == 0) taken.shots.cancel(Aabb{}.grown(900 * px));
        if (way == 1) taken.shots.clear();
        if (way == 2) taken.shots.despawn(taken.first().id);
        CHECK(taken.run(3).fired() == 1);
    }
}

TEST_CASE("What a phase has attached ends with it") {
    Game game(R"(fire attached at speed 0
                 for 5 { fire at speed 0, fire attached at speed 0 { fire attached at speed 0 }
                         meanwhile { until "never" { fire attached at speed 0 } }
                         fire attached at speed 0 { wait 1, detach } }
                 wait 99)");
    CHECK(game.run(5).shots.size() == 6);
    CHECK(game.run().shots.size() == 3);
}

TEST_CASE("A move with no time strikes nothing on the way") {
    const auto strikes = [](const std::string& main) { return Game(main).among({ball(30, 100)}).run(12).struck; };
    for (const std::string over : {"", " over 1"}) {
        const std::string move = "wait 5, move by (0, 200)" + over;
        const std::size_t expected = over.empty() ? 0 : 1;
        CHECK(strikes("fire at speed 0 { beam 300, " + move + " }") == expected);
        CHECK(strikes("fire attached at speed 0 { beam 300 }, " + move) == expected);
        CHECK(strikes("offset 30 { fire attached at speed 0 }, " + move) == expected);
        CHECK(strikes("fire attached at speed 0 { offset 30 { fire attached at speed 0 } }, " + move) == expected);
    }
    Game moved("fire attached at speed 0 { beam 300 }");
    moved.among({ball(30, 100)}).run(3).player.move(moved.handle, {0, 200 * px});
    CHECK(moved.run(3).struck == 1);
}

TEST_CASE("A shot ends up in the same place at any pace") {
    const char* const all_stages[] = {
        "speed to 0 over 60",
        "wait 20, turn 90, wait 15, turn 45, speed 7, wait 10, speed 0",
        "turn 200 over 40 ease in out, wait until age >= 50, speed 0",
        "wait 10, pace 0, wait 20, heading 90, pace 2, wait 10, speed 0",
        "meanwhile { shift (0, 50) over 25 }, for 30 { repeat every 7 { turn 30 } }, speed 0",
    };
    for (const std::string stages : all_stages) {
        const Vec<2> expected = Game("fire at speed 4 { " + stages + " }").run(70).first().shot.pos;
        for (const i32 hundredths : {25, 30, 70, 150, 400, 0}) {
            Game game("fire at speed 4 { " + stages + " }", hundredths == 30 ? 128 : 129);
            Rng rng(1);
            for (i32 played = 0; played < 7000;) {
                const i32 pace = hundredths != 0 ? hundredths : static_cast<i32>(rng.below(5)) * 35;
                game.pace = Fixed::ratio(pace, 100);
                game.run();
                played += pace;
            }
            CAPTURE(stages, hundredths, expected, game.first().shot.pos);
            CHECK(sim::length(game.first().shot.pos - expected) <= 20);
        }
    }
}

TEST_CASE("At a pace of 0 a shot's stages stand still") {
    Game game("fire { wait 3, fire }");
    game.pace = 0_fx;
    CHECK(game.run(50).fired() == 1);
    game.pace = 1_fx;
    CHECK((game.run(3).fired() == 1 && game.run().fired() == 2));
}

TEST_CASE("A signal, a change and the end of a phase cost only the scripts that they concern") {
    for (const char* each : {"wait 1, look \"a\"", "wait 1, radius to 9 over 1", "for 1 { wait 5 }"}) {
        Game game("ring 3000 { " + std::string(each) + ", fire }", 8000);
        CHECK((game.run(4).fired() == 3000 && game.total.stopped == 0));
    }
    Game ring(
        R"(ring 3000, offset 900 { fire at speed 0 { on "a" { fire at speed 0 }, wait 2, signal "a" within 2 } })",
        16'000);
    CHECK((ring.run(5).total.stopped == 0 && ring.fired() == 3000 + 3 * 3000));  // each hears itself and two others

    Game crowd(
        R"(fire { on "go" { speed 3 } }, fire { on "other" { } }, repeat every 1 { repeat 2 { signal "go" within 99 } })",
        20'000);
    for (int enemy = 0; enemy < 2600; ++enemy) REQUIRE(crowd.player.start("main", {}));
    crowd.player.set_budget(2601 * 100);
    CHECK((crowd.run(4).total.stopped == 0 && crowd.total.refused == 0));
}

TEST_CASE("Past a player's budget, the dearest patterns are stopped") {
    const auto survivors = [](const std::vector<i32>& costs, std::optional<u32> budget) {
        Game game("repeat every 1 { repeat n { } }", 128, "param n = 0");
        game.player.set_budget(budget);
        std::vector<script::Handle> handles;
        handles.reserve(costs.size());
        for (const i32 cost : costs) handles.push_back(*game.player.start("main", {}, {}, {{"n", Fixed{cost / 2}}}));
        game.run(2);
        std::vector<i32> left;
        for (std::size_t i = 0; i < costs.size(); ++i)
            if (game.player.running(handles[i])) left.push_back(costs[i]);
        CHECK(game.total.stopped == costs.size() - left.size());
        return left;
    };
    CHECK(survivors({6000, 1000, 2000}, 10'000) == std::vector{6000, 1000, 2000});
    CHECK(survivors({6000, 1000, 5000, 2000}, 10'000) == std::vector{1000, 5000, 2000});
    CHECK(survivors({4000, 4000, 4000}, 10'000) == std::vector{4000, 4000});
    CHECK(survivors({9000, 9000, 9000, 9000, 100, 1000}, 10'000) == std::vector{100, 1000});
    CHECK(survivors(std::vector(12, 900'000), {}).size() == 11);
}

TEST_CASE("A param is kept within its range") {
    Game game("repeat every 1 { fire { trail n } }", 128, "param n = 4 from 2 to 6");
    CHECK(game.player.set_parameter(game.handle, "n", -3_fx));
    CHECK(game.run().first().shot.trail == 2);

    nlohmann::json edited = game.player;
    edited["cells"][0] = 400;
    CHECK(
        restore_json(edited.dump(), game.player).error().message.ends_with(R"("n" is from 2 to 6, and cannot be 400)"));
}
