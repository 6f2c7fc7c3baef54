// A player of pattern files as a game sees it, by docs/scripts.md.
#include "support/test.hpp"

#include "support/saved_files.hpp"
#include "support/script_game.hpp"

#include <salvo/json.hpp>

namespace {

using namespace salvo;
using test::ScriptGame;

script::Program program_of(std::string_view text) {
    const auto program = script::read(text);
    INFO(program.error().message);
    REQUIRE(program);
    return *program;
}

ScriptGame played(int ticks, u32 capacity = 512) {
    ScriptGame game = ScriptGame::of(program_of(test::every_feature()), capacity);
    while (ticks-- > 0) game.tick();
    return game;
}

}  // namespace

TEST_CASE("A pattern starts with its settings and arguments, or is refused in words") {
    const script::Program program = program_of(
        "param v = 1 from 1 to 9\npattern main { repeat every 1 { at (right, 0) { fire at speed v + rank } } }");
    Shots<2> shots(8, program.options());
    script::Player player(program, 2);
    const script::Player before = player;
    CHECK(player.start("mian", {}).error().message == R"(unknown pattern "mian"; did you mean "main"?)");
    CHECK(player.start("main", {}, {}, {{"w", 1_fx}}).error().message == R"(unknown param "w"; expected one of v)");
    CHECK(player.start("main", {}, {}, {{"v", 9.5_fx}}).error().message == R"("v" is from 1 to 9, and cannot be 9.5)");
    CHECK(player.start("main", {}, {.scale = 0}).error().message == "the scale must be positive");
    CHECK(player.start("main", {}, {.field = Aabb{}}).error().message == "the field is empty");
    CHECK(script::Player().start("main", {}).error().message == "the player has no room: its capacity is 0");
    CHECK(player == before);

    const script::Handle handle =
        *player.start("MAIN", {5, 5}, {.scale = 10, .rank = 0.5_fx, .layers = 4, .owner = 7}, {{"V", 3_fx}});
    Rng rng;
    player.tick(shots, {}, rng);
    CHECK(*shots.get({0, 0}) ==
          Shot<2>{.pos = {2405, 5}, .vel = {0, 35}, .radius = 40, .layers = 4, .once = true, .owner = 7});
    CHECK((player.set_parameter(handle, "v", 5_fx) && !player.set_parameter(handle, "w", 0_fx) &&
           player.set_rank(handle, 1_fx)));
    CHECK((player.set_field(handle, {{0, 0}, {100, 20}}) && !player.set_field(handle, {}) &&
           player.move(handle, {1, 2}, 180_deg)));
    player.tick(shots, {}, rng);
    CHECK((shots.get({1, 0})->pos == Vec<2>{100, 10} && shots.get({1, 0})->vel == Vec<2>{-60, 0} &&
           player.position(handle) == Vec<2>{1, 2}));

    CHECK(player.stop(handle));
    CHECK(player.tick(shots, {}, rng).fired == 0);
    const script::Handle next = *player.start("main", {});
    CHECK((next.index == handle.index && player.running(next) && !player.running(handle) && !player.stop(handle)));
    CHECK((!player.move(handle, {}) && !player.position(handle) && !player.set_rank(handle, {}) &&
           !player.set_parameter(handle, "v", 1_fx)));
}

TEST_CASE("What has no room is counted, and a pool that lacks an option asserts") {
    const script::Program program =
        program_of("pattern main { ring 9 { fire { wait 99 } } }\npattern rays { fire { beam 9 } }");
    const auto first_tick = [&](const char* name, Shots<2> shots, u32 scripts) {
        script::Player player(program, scripts);
        REQUIRE(player.start(name, {}));
        Rng rng;
        return player.tick(shots, {}, rng);
    };
    CHECK(first_tick("main", Shots<2>(5, program.options()), 99) == script::Report{.fired = 5, .refused = 4});
    CHECK(first_tick("main", Shots<2>(99, program.options()), 4) == script::Report{.fired = 3, .refused = 6});
    CHECK(test::assert_from([&] {
              CHECK(first_tick("rays", Shots<2>(9, {.motion = true}), 9).refused == 1);
          }).ends_with("Options::beams"));
    CHECK(test::assert_from([&] {
              CHECK(first_tick("main", Shots<2>(9), 9).refused == 9);
          }).ends_with("Options::motion"));
}

TEST_CASE("A pattern past a limit is stopped with its line, and the others play on") {
    const std::pair<const char*, const char*> cases[] = {
        {"\nrepeat every 0 { }", "1,000,000 steps"},
        {"\nring 9999 { ring 9999 { fire } }", "1,000,000 steps"},
        {"fire loop }\nshot loop { fire loop", "over 32 scripts"},
        {"fire link }\nshot link { wait 1, fire link attached at speed 0", "over 8 shots"},
    };
    for (const auto& [text, cause] : cases) {
        ScriptGame game =
            ScriptGame::of(program_of(std::string("pattern main { ") + text + " }\npattern calm { wait 99 }"), 256);
        const script::Handle calm = *game.player.start("calm", {});
        script::Report report;
        while (report.stopped == 0 && game.ticks < 20) report = game.tick();
        CAPTURE(text);
        REQUIRE(report.overrun);
        CHECK((report.stopped == 1 && report.overrun->handle == game.handle && report.overrun->line == 2));
        CHECK(report.overrun->cause.find(cause) != std::string_view::npos);
        CHECK((game.player.size() == 1 && game.player.running(calm) && !game.player.running(game.handle)));
    }
}

TEST_CASE("A file can be reloaded while it plays") {
    ScriptGame game =
        ScriptGame::of(program_of("param a = 1\nparam b = 1\npattern main { fire, fire { wait 99 }, wait 99 }"), 16);
    REQUIRE(game.player.set_parameter(game.handle, "a", 4_fx));
    game.tick();
    const ScriptGame before = game;
    CHECK(game.player.reload(program_of("pattern mane { }"), game.shots)
              .error()
              .message.starts_with("unknown pattern \"main\""));
    CHECK(game.player.reload(program_of("pattern main { fire { beam 1 } }"), game.shots)
              .error()
              .message.ends_with("Options::beams"));
    CHECK(game == before);

    REQUIRE(game.player.reload(
        program_of("param b = 2\nparam a = 1\npattern other { }\npattern main { fire at speed a * b, wait 9 }"),
        game.shots));
    CHECK((game.shots.size() == 1 && game.player.running(game.handle) &&
           game.player.position(game.handle) == before.player.position(game.handle)));
    game.tick();
    CHECK(game.shots.get({1, 1})->vel == Vec<2>{0, 8 * game.px});
}

TEST_CASE("A player plays on alike from a copy, a snapshot and JSON, at any tick and however full") {
    for (const u32 capacity : {512U, 40U}) {
        ScriptGame game = played(0, capacity), copy = played(33, capacity), restored = played(0, 8), read = restored;
        for (int tick = 0; tick < 260; ++tick) {
            if (tick == 230) game.player.stop(game.handle);
            copy = game;
            REQUIRE(restore(snapshot(game), restored));
            if (tick % 20 == 0 || tick == 230) REQUIRE(restore_json(write_json(game), read));
            const script::Report report = game.tick();
            for (ScriptGame* other : {&copy, &restored, &read}) {
                REQUIRE(other->tick() == report);
                REQUIRE(checksum(*other) == checksum(game));
            }
        }
        CHECK(snapshot(game).size() <= snapshot_bound(game));
        for (int tick = 0; tick < 400; ++tick) game.tick();
        CHECK((game.player.size() == 0 && !game.player.set_rank(game.handle, {})));
    }
}

TEST_CASE("The saved players of each version open whole, and play on") {
    const ScriptGame today = played(60);
    const std::vector<std::byte> fresh = snapshot(today);
    for (const std::string name : {"script", "script_4"}) {
        const std::string bytes =
            test::saved_file(name + ".bin", {reinterpret_cast<const char*>(fresh.data()), fresh.size()});
        const std::string text = test::saved_file(name + ".json", write_json(today));
        ScriptGame from_bytes = played(0), from_json = played(0);
        REQUIRE(restore(std::as_bytes(std::span(bytes)), from_bytes));
        REQUIRE(restore_json(text, from_json));
        CHECK(write_json(from_bytes) == text);
        u32 fired = 0;
        for (int tick = 0; tick < 60; ++tick) fired += from_bytes.tick().fired + from_json.tick().fired;
        CHECK((fired > 0 && from_bytes == from_json));
    }
}

TEST_CASE("A player that was saved before version 4 thaws its frozen shot, and hears of a death") {
    const char* const text = "pattern main { fire { pace 0, wait 5, pace 1 }, fire { life 1, on death { fire } } }";
    ScriptGame game = ScriptGame::of(program_of(text), 4);
    REQUIRE(restore_json(test::released_file("script_frozen.json"), game));
    CHECK(game.tick().fired == 1);
    for (int tick = 3; tick < 6; ++tick) game.tick();
    CHECK(game.shots.get({0, 0})->pos.y == -78 * ScriptGame::px);
}

TEST_CASE("A save of another program, or one that no run gives, is refused in words") {
    const ScriptGame game = played(60);
    script::Player other(program_of("pattern main { }"), 512), blank;
    CHECK(restore(snapshot(game.player), other).error().message.ends_with("the player was saved with another program"));
    CHECK(
        read_json<script::Player>(write_json(game.player)).error().message.ends_with("as by restore or restore_json"));
    CHECK((restore(snapshot(script::Player()), blank) && blank == script::Player()));
    CHECK(first_difference(game.player, played(61).player) == "player.now: 60 vs 61");

    const auto refusal = [&](const char* pointer, const nlohmann::json& value) {
        nlohmann::json json = game.player;
        json[nlohmann::json::json_pointer(pointer)] = value;
        script::Player target = game.player;
        std::string message = restore_json(json.dump(), target).error().message;
        CHECK(target == game.player);
        return message;
    };
    CHECK(refusal("/scripts/0/row/next", 99'999).ends_with("scripts[0]: its place is not in its program"));
    CHECK(refusal("/scripts/0/row/due", "3").ends_with("no wait ends when it is due"));
    CHECK(refusal("/scripts/0/row/wait", 99).ends_with("no script waits for that"));
    CHECK(refusal("/scripts/0/row/body", 511).ends_with("it has no body"));
    CHECK(refusal("/scripts/0/row/outlives", true).ends_with("it outlives a body that has not gone"));
    CHECK(refusal("/scripts/1/slot", 0).ends_with("slot 0 is out of order, or past the capacity"));
    CHECK(refusal("/bodies/0/row/link", {{"parent", 0}}).ends_with("it cannot be attached to that parent"));
    CHECK(refusal("/patterns/0/row/settings/scale", 0).ends_with("it needs a positive scale and a field"));
    CHECK(refusal("/cells/-", 1).find("cells: it needs") != std::string::npos);
}
