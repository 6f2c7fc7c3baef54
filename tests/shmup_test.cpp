// The example game, without its window.
#include "support/test.hpp"

#include "../examples/shmup/timeline.hpp"

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

using namespace salvo;
using shmup::Act;
using shmup::Game;
using shmup::Input;
using shmup::Replay;
using shmup::Timeline;

namespace {

/// Weaves from side to side, firing.
Input weave(u32 tick) {
    return {.left = tick % 80 < 40, .right = tick % 80 >= 40, .slow = tick % 7 == 0, .fire = true};
}

/// A game whose first act has begun, with no shot fired yet.
Game under_way(Act act) {
    Game game = Game::start(1, act);
    while (game.warning.left() > 1) game.tick({});
    return game;
}

bool refused(const auto& result, std::string_view cause) {
    return !result && result.error().message.find(cause) != std::string::npos;
}

}  // namespace

TEST_CASE("A shmup that is rewound passes through its earlier states, and its replay ends where it did") {
    Timeline timeline(7, Act::blossom);
    std::vector<u64> sums{checksum(timeline.game())};
    const auto play = [&](u32 ticks, u32 variation) {
        for (u32 i = 0; i < ticks; ++i) {
            timeline.advance(weave(timeline.game().ticks + variation));
            sums.push_back(checksum(timeline.game()));
        }
    };

    play(240, 0);
    REQUIRE(timeline.game().scripts.size() > 50);  // in the thick of the BulletML
    for (const u32 ticks : {0U, 1U, 29U, 2U, 61U}) {
        timeline.rewind(ticks);
        sums.resize(sums.size() - ticks);
        REQUIRE(checksum(timeline.game()) == sums.back());
        play(ticks, 13 + ticks);  // another future, whose snapshots must replace the old ones
    }

    REQUIRE(shmup::save(timeline.replay(), "rewound.replay"));
    const Result<Replay> replay = shmup::load("rewound.replay");
    REQUIRE(replay);
    const Result<Game> game = shmup::play_back(*replay);
    REQUIRE(game);
    CHECK(first_difference(*game, timeline.game()) == std::nullopt);

    timeline.rewind(1'000);
    CHECK(checksum(timeline.game()) == sums.front());
}

TEST_CASE("A damaged replay of the shmup is refused with the cause") {
    Timeline timeline(1, Act::arrow);
    for (u32 tick = 0; tick < 20; ++tick) timeline.advance(weave(tick));
    Replay replay = timeline.replay();
    const std::string path = "damaged.replay";
    REQUIRE(shmup::save(replay, path));

    SECTION("a byte changed") {
        std::fstream(path, std::ios::in | std::ios::out | std::ios::binary).seekp(60).put('?');
        CHECK(refused(shmup::load(path), "damaged"));
    }
    SECTION("cut short") {
        std::filesystem::resize_file(path, 100);
        CHECK(refused(shmup::load(path), "cut short"));
    }
    SECTION("too long") {
        std::filesystem::resize_file(path, 1 << 20);
        CHECK(refused(shmup::load(path), "1 MiB"));
    }
    SECTION("missing") {
        std::filesystem::remove(path);
        CHECK(refused(shmup::load(path), "cannot read it"));
    }
    SECTION("an act that there is not") {
        replay.first = Act{6};
        REQUIRE(shmup::save(replay, path));
        CHECK(refused(shmup::load(path), "first"));
    }
    SECTION("an input edited") {
        replay.inputs[10].up = true;
        CHECK(refused(shmup::play_back(replay), "checksum"));
    }
}

TEST_CASE("In the shmup a near miss is one graze, and a hit costs a life") {
    Game game = under_way(Act::arrow);
    const auto drop = [&](i32 aside) {
        Shot<2> shot = shmup::shot_of(shmup::pellet, game.ship.pos + shmup::at(aside, -40));
        shot.vel = shmup::at(0, 8);
        game.hostile.spawn(shot);
        for (int tick = 0; tick < 10; ++tick) game.tick({});
    };
    drop(7);  // the two radii together
    CHECK((game.grazes == 1 && game.ship.lives == 3));
    drop(6);
    CHECK(game.ship.lives == 2);
    drop(0);  // into the shield that follows a hit
    CHECK(game.ship.lives == 2);

    game.ship.lives = 1;
    game.ship.shield = 0;
    drop(0);
    CHECK(game.ending.has_value());
}

TEST_CASE("In the shmup a held key spends one bomb, which turns shots into points") {
    Game game = under_way(Act::arrow);
    const auto shot = game.hostile.spawn(shmup::shot_of(shmup::pellet, game.ship.pos + shmup::at(100, 0)));
    for (u32 tick = 0; tick < shmup::bomb_ticks; ++tick) game.tick({.bomb = true});
    CHECK(game.ship.bombs == 2);
    CHECK(!game.hostile.contains(*shot));
    CHECK(game.score >= 10);
}
