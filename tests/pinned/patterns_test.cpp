// The example pattern files give the same bits everywhere, and in every release.
#include "support/test.hpp"

#include "support/script_game.hpp"

TEST_CASE("Each example pattern plays to its pinned checksum, and on from a snapshot") {
    struct Pin {
        const char* name;
        salvo::u64 checksum;
    };
    // These figures never change.
    constexpr Pin pins[] = {
        {"fence", 10541444113642593798U},  {"whip", 3820771204830826303U},       {"spirals", 1753299767786550988U},
        {"tide", 4922251088151782792U},    {"carriers", 11307344321498967114U},  {"fireworks", 15709888773474988427U},
        {"gyre", 13376272154398537054U},   {"pincer", 5253707574286855946U},     {"frost", 4003277276231201096U},
        {"knives", 2900986334003634689U},  {"siege", 2414858064334614436U},      {"pond", 3247336776570993142U},
        {"star", 586110567903703329U},     {"rift", 475404636525682000U},        {"maw", 14789032546231567438U},
        {"phantom", 5157308895494934049U}, {"lighthouse", 9705508444616504223U}, {"verdict", 11052888660241909324U},
        {"ribbons", 1953745499696431404U}, {"familiars", 17339106302397106609U}, {"", 12130829600281144600U},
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
