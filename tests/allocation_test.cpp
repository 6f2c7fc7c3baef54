#include "support/test.hpp"

#include "support/allocations.hpp"
#include "support/bulletml_game.hpp"
#include "support/c_game.hpp"
#include "support/random.hpp"
#include "support/script_game.hpp"

#include <salvo/checksum.hpp>
#include <salvo/detail/self_test/play.hpp>
#include <salvo/detail/self_test/siege.hpp>
#include <salvo/salvo.hpp>
#include <salvo/state_ring.hpp>

using namespace salvo;
using test::allocations_in;

TEST_CASE("A pool allocates when it is made, and not to spawn, step or be assigned") {
    std::optional<Shots<3>> shots;
    CHECK(allocations_in([&] { shots.emplace(1000); }) > 0);
    Shots<3> saved(1000);
    CHECK(allocations_in([&] {
              while (shots->spawn({.life = 0})) {
              }
              saved = *shots;
              shots->step({});
              *shots = saved;
          }) == 0);
    CHECK(shots->full());
}

TEST_CASE("A ring of pools allocates only when it is made") {
    Shots<2> shots(100, {.motion = true});
    StateRing ring(4, shots);
    bool held = true;
    CHECK(allocations_in([&] {
              for (u64 tick = 0; tick < 10; ++tick) {
                  shots.spawn({}, {.turn = static_cast<i32>(tick)});
                  ring.save(tick, shots);
                  held &= ring.quick_checksum(tick) && ring.load(tick, shots);
              }
          }) == 0);
    CHECK(held);
}

TEST_CASE("Nor do shapes, keys, motion, casts and areas, or saving and restoring them") {
    const detail::PlayScene<3> start;
    detail::PlayScene<3> scene;
    std::vector<std::byte> buffer(snapshot_bound(scene.shots));
    bool saved = true;
    const auto play = [&] {
        scene = start;
        for (int tick = 0; tick < 100; ++tick) scene.tick();
        saved &= static_cast<bool>(restore(std::span(buffer).first(*snapshot_into(buffer, scene.shots)), scene.shots));
    };
    CHECK(allocations_in(play) > 0);
    CHECK(allocations_in(play) == 0);
    CHECK(saved);
}

TEST_CASE("A world allocates only while it grows, to play, to be assigned or to be saved") {
    detail::SiegeScene<2> start;
    REQUIRE(start.world.play(*script::read("pattern main { repeat every 3 { fire { life 9, wait 2 } } }"), "main",
                             start.hero));
    start.world.spawn({.trail = 20});  // so that going back to the start does not undo that growth
    detail::SiegeScene<2> scene = start, copy = start;
    std::vector<std::byte> buffer(1 << 20);
    Drawing<2> drawing;
    bool saved = true;
    const auto play = [&] {
        scene = start;
        for (int tick = 0; tick < 100; ++tick) {
            scene.tick();
            scene.world.draw(drawing);
            copy = scene;
        }
        saved &= snapshot_into(buffer, scene) && checksum(scene) == checksum(copy);
    };
    CHECK(allocations_in(play) > 0);
    play();
    CHECK((allocations_in(play) == 0 && saved));
}

TEST_CASE("A warmed-up tick allocates nothing") {
    for (const u32 count : {1U, 100U, 2000U}) {
        const auto targets = test::World<2>(count, 100'000, false).boxes(count, 200);
        Shots<2> shots(3000);
        Overlaps<2> overlaps;
        std::vector<ShotId> ids;
        std::vector<Aabb> boxes;
        std::size_t events = 0;
        const auto play = [&] {
            Emitter gun({.pattern = Spiral{40, 7'000}, .speed = 900, .spread = 500});
            Rng rng(1);
            shots.clear();
            for (int tick = 0; tick < 120; ++tick) {
                gun.tick2({}, Aim2::at({5, 9}), true, rng,
                          [&](Vec<2> vel) { shots.spawn({.vel = vel, .half = {300, 300}, .life = 90, .pierce = 9}); });
                events += shots.step(Aabb{}.grown(90'000)).size() + shots.collide(targets).size();
                shots.boxes(ids, boxes);
                events += shots.resolve(ids, overlaps.find(boxes, targets), targets).size();
            }
        };
        CHECK(allocations_in(play) > 0);
        CHECK(allocations_in(play) == 0);
        CHECK(events > 1000);
    }
}

TEST_CASE("Nor do warmed-up lasers, clashes and scenes") {
    test::World<2> world(1, 1000, false);
    const auto movers = world.targets(40, 20);
    Scene<2> scene;
    scene.set_fixed(world.targets(40, 20));
    REQUIRE(scene.set_tiles({-400, 300}, {100, 100}, {8, 1}, std::vector<std::uint8_t>(8, 1)));
    scene.set_terrain([](Vec<2> /*from*/, Vec<2> to, i32 /*radius*/) {
        return to.y < -900 ? std::optional(TerrainHit<2>{}) : std::nullopt;
    });
    Shots<2> lasers(32, {.motion = true, .trail = 8, .beams = true, .ages = true}), shots(200);
    std::vector<LaserSegment<2>> lines;
    std::vector<SpriteDetail<2>> details;
    std::vector<Strike<2>> strikes;
    std::vector<u32> found;
    std::size_t clashes = 0, struck = 0, drawn = 0, queried = 0;
    const auto play = [&] {
        test::World<2> dice(2, 1000, false);
        lasers.clear();
        shots.clear();
        for (u32 tick = 0; tick < 40; ++tick) {
            const BeamRules rules{.warn = 1, .stops_at_walls = true};
            lasers.spawn({.pos = dice.point(), .life = 9, .radius = 9, .length = 700, .beam = rules}, {.turn = 9'000});
            lasers.spawn({.pos = dice.point(), .vel = dice.vec(90), .pierce = 9, .trail = 8}, {.bounces = 2});
            while (!shots.full()) shots.spawn(dice.shot(20));
            lasers.step(Aabb{}.grown(1000));
            shots.step(Aabb{}.grown(1000));
            scene.set_targets(std::span(movers).first(tick));

            clashes += lasers.clash(shots).size();
            clashes += shots.clash(shots, all_layers, all_layers, [](const ShotClash<2>&) { return true; }).size();
            struck += lasers.collide(scene, [](const Strike<2>&) { return true; }).size();
            struck += lasers.collide(movers).size() + shots.collide(scene).size();
            drawn += lasers.draw_lasers(lines).size() + lasers.draw_details(details).size();

            const Vec<2> at = dice.point();
            u32 closest[4];
            strikes.clear();
            queried += cast(Shot<2>{.pos = at, .vel = dice.point(), .pierce = 9}, scene, strikes);
            queried += scene.nearest(closest, at, 500).size() + (scene.sees(at, {}) ? 1 : 0);
            queried += scene.within(found, Target<2>::ball(at, 300)).size();
            queried += scene.blast(found, at, 300).size();
        }
    };
    CHECK(allocations_in(play) > 0);
    CHECK(allocations_in(play) == 0);
    CHECK((clashes > 100 && struck > 100 && drawn > 100 && queried > 100));
}

TEST_CASE("Saving, restoring and checksums allocate nothing") {
    Shots<2> shots(100'000), other(100'000);
    while (shots.spawn({.life = shots.size() % 2})) {
    }
    shots.step(Aabb{}.grown(9));
    std::vector<Emitter> guns(3), other_guns;
    other_guns.reserve(3);
    std::vector<std::byte> buffer(snapshot_bound(shots, guns));
    bool same = false;
    CHECK(allocations_in([&] {
              const std::size_t size = *snapshot_into(buffer, shots, guns);
              same = restore(std::span(buffer).first(size), other, other_guns) &&
                     checksum(other, other_guns) == checksum(shots, guns);
          }) == 0);
    CHECK(same);
}

TEST_CASE("A BulletML player that has warmed up does not allocate to play, be assigned, or be saved and restored") {
    test::BulletmlGame game;
    const test::BulletmlGame start = game;
    std::vector<std::byte> buffer(snapshot_bound(game));
    const auto play = [&] {
        game = start;
        for (int tick = 0; tick < 100; ++tick) game.tick();
        return restore(std::span(buffer).first(*snapshot_into(buffer, game)), game) && checksum(game) != 0;
    };
    bool played = play();
    CHECK(allocations_in([&] { played &= play(); }) == 0);
    CHECK(played);
}

TEST_CASE("A player of pattern files does not allocate to tick, to be assigned or to be saved") {
    const std::string text = GENERATE(test::every_feature(), test::pattern_file("tests/script/whole_game"));
    const std::size_t library = std::min(text.find('\f'), text.size() - 1);
    const auto program =
        script::read(text.substr(0, library), {}, [&](std::string_view) { return text.substr(library + 1); });
    test::ScriptGame game = test::ScriptGame::of(*program, 512), copy = game;
    std::vector<std::byte> buffer(snapshot_bound(game));
    u32 fired = 0;
    for (int tick = 0; tick < 100; ++tick) {
        bool alike = false;
        CHECK(allocations_in([&] {
                  fired += game.player.tick(game.shots, {}, game.rng).fired;
                  copy = game;
                  alike = snapshot_into(buffer, game) && checksum(copy) == checksum(game) &&
                          (game.player.signal("ping") || game.player.signal("hurt"));
              }) == 0);
        CHECK(alike);
        game.tick();
    }
    CHECK(fired > 20);
}

TEST_CASE("In C, any allocation may fail: the call says so, and the game can go on") {
    std::size_t failures = 0;
    for (std::size_t which = 0; which < test::CGame().calls().size(); ++which) {
        salvo_status status = SALVO_ERROR_MEMORY;
        for (std::size_t allowed = 0; status != SALVO_OK; allowed += 1 + allowed / 32) {
            test::CGame game;
            const test::CCall call = game.calls()[which];
            test::failing_from = test::allocations + allowed;
            status = call.run(SIZE_MAX);
            test::failing_from = SIZE_MAX;
            CAPTURE(call.name, allowed);
            if (status != SALVO_OK) {
                ++failures;
                REQUIRE(status == SALVO_ERROR_MEMORY);
                CHECK(salvo_error() == std::string("out of memory"));
            }
            game.tick();
            game.roll_back();
        }
    }
    CHECK(failures > 100);
}

TEST_CASE("In C, a steady frame allocates nothing") {
    test::CGame game;
    for (int tick = 0; tick < 200; ++tick) game.tick();
    CHECK(allocations_in([&] { game.tick(); }) == 0);
}
