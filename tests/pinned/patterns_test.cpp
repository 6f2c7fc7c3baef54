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
        {"fence", 10813799081397852948U},   {"whip", 16318668456573500178U},      {"spirals", 7389985819706330406U},
        {"tide", 10756552680897804225U},    {"carriers", 11986146763930713508U},  {"fireworks", 16669556506189160101U},
        {"gyre", 1805159037561995838U},     {"pincer", 2566978489576143828U},     {"frost", 5269285318538272164U},
        {"knives", 8926389566723948780U},   {"siege", 77588516904943424U},        {"pond", 12550088960450369884U},
        {"star", 572418629242807U},         {"rift", 16531814455343934605U},      {"maw", 1879548682046574305U},
        {"phantom", 9906044624297636317U},  {"lighthouse", 2016143011312895597U}, {"verdict", 8279437039625206458U},
        {"ribbons", 12329478767485529999U}, {"familiars", 11465325291506902490U}, {"", 5225042948889082980U},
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
