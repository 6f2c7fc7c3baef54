// The example pattern files give the same bits everywhere.
#include "support/test.hpp"

#include "support/script_game.hpp"

TEST_CASE("Each example pattern plays to its pinned checksum, and on from a snapshot") {
    struct Pin {
        const char* name;
        salvo::u64 checksum;
    };
    // A figure changes only with a correction that the changelog lists.
    constexpr Pin pins[] = {
        {"fence", 11857320734191958798U},   {"whip", 3434113538666478770U},       {"spirals", 8982834586031209728U},
        {"tide", 1678673865243852661U},     {"carriers", 12267565944711528010U},  {"fireworks", 15392959103174382093U},
        {"gyre", 8199280950859092190U},     {"pincer", 4832923596972172466U},     {"frost", 7866193835670694217U},
        {"knives", 10739786770894006966U},  {"siege", 4048215327215731480U},      {"pond", 7656955996363774622U},
        {"star", 2103390745505714853U},     {"rift", 4111400709259351108U},       {"maw", 2474512024927222924U},
        {"phantom", 17129923360364104004U}, {"lighthouse", 5468528801582609626U}, {"verdict", 394596233595763594U},
        {"ribbons", 14408684296562426949U}, {"familiars", 1914018477757946704U},  {"", 8721004678437163210U},
    };
    for (const Pin& pin : pins) {
        const auto program =
            salvo::script::read(*pin.name != '\0' ? test::example_pattern(pin.name) : test::every_feature());
        REQUIRE(program);
        test::ScriptGame game = test::ScriptGame::of(*program, 4096), resumed = game;
        salvo::u32 fired = 0, troubles = 0;
        for (int tick = 0; tick < 240; ++tick) {
            if (tick == 200) REQUIRE(salvo::restore(salvo::snapshot(game), resumed));
            if (tick >= 200) resumed.tick();
            const salvo::script::Report report = game.tick();
            fired += report.fired;
            troubles += report.refused + report.stopped;
        }
        CAPTURE(pin.name);
        CHECK((fired >= 60 && troubles == 0 && resumed == game));
        CHECK(salvo::checksum(game) == pin.checksum);
    }
}
