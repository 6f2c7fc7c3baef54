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
        {"fence", 14011186782862698285U},   {"whip", 14069343768643171778U},       {"spirals", 537236166136417686U},
        {"tide", 13205453113459899395U},    {"carriers", 6175487345614499820U},    {"fireworks", 2472815114137817711U},
        {"gyre", 17459267767398806053U},    {"pincer", 12859165340843315847U},     {"frost", 3945072670743029263U},
        {"knives", 15364804549999103691U},  {"siege", 148633833438748430U},        {"pond", 7381369617749869405U},
        {"star", 3491408371256716553U},     {"rift", 9722086863816944880U},        {"maw", 11261403960541070492U},
        {"phantom", 10623961906813398657U}, {"lighthouse", 12487317194185875044U}, {"verdict", 14809392763854852452U},
        {"ribbons", 12405349122534234497U}, {"familiars", 2542852380093383760U},   {"", 12404451321340041738U},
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
