// The rules that come from libbulletml are also held against it, by `./dev bulletml`.
#include "../support/test.hpp"

#include "../support/bulletml_game.hpp"
#include "../support/saved_files.hpp"

#include <salvo/bulletml.hpp>
#include <salvo/checksum.hpp>

using namespace salvo;
using bulletml::Report;

namespace {

const std::string fire = "<fire><bullet/></fire>";

std::string tag(const std::string& name, const std::string& content) {
    return '<' + name + '>' + content + "</" + name.substr(0, name.find(' ')) + '>';
}
std::string wait_for(const std::string& ticks) { return tag("wait", ticks); }
std::string repeat(const std::string& times, const std::string& body) {
    return tag("repeat", tag("times", times) + tag("action", body));
}
std::string fire_with(const std::string& commands) { return tag("fire", tag("bullet", tag("action", commands))); }

/// One pattern at the origin, which aims along +x.
struct Play {
    explicit Play(const std::string& top, const std::string& others = "", const bulletml::Settings& settings = {},
                  u32 scripts = 16, u32 room = 64)
        : shots(room, {.motion = true}) {
        const Result<bulletml::Program> program =
            bulletml::read(tag("bulletml", tag("action label='top'", top) + others));
        INFO(program.error().message);
        REQUIRE(program);
        player = bulletml::Player({&*program, 1}, scripts);
        handle = player.start(0, {}, settings).value();
    }

    Report tick() {
        const Report report = player.tick(shots, {1 << 30, 0}, rng);
        shots.step(Aabb{}.grown(1 << 30));
        return report;
    }
    /// A digit for the bullets of each tick.
    std::string fired_over(int ticks) {
        std::string counts;
        while (ticks-- > 0) counts += std::to_string(tick().fired);
        return counts;
    }
    [[nodiscard]] Shot<2> first() const { return (*shots.begin()).shot; }

    Shots<2> shots;
    bulletml::Player player;
    bulletml::Handle handle;
    Rng rng;
};

}  // namespace

TEST_CASE("Waits and counts are truncated, and a bullet acts in the tick of its birth") {
    CHECK(Play(fire + wait_for("0.9") + fire + wait_for("2.9") + fire).fired_over(4) == "2010");
    CHECK(Play(fire + wait_for("1/3*3") + repeat("1/3*9", fire) + repeat("0", fire)).fired_over(3) == "140");
    CHECK(Play(wait_for("70") + fire).fired_over(72) == std::string(70, '0') + "10");
    CHECK(Play(fire_with(fire + wait_for("1") + "<vanish/>" + fire + wait_for("1") + fire)).fired_over(3) == "210");
    CHECK(Play(tag("fire", tag("bullet", tag("action", fire) + tag("action", fire)))).fired_over(3) == "210");
    CHECK(Play(wait_for("1") + "<vanish/>", tag("action label='top2'", repeat("9", fire + wait_for("1"))))
              .fired_over(4) == "1100");
}

TEST_CASE("An action may be labelled anywhere, and may call itself for ever") {
    Play nested(tag("actionRef label='outer'", tag("param", "2")) + wait_for("1") +
                    tag("actionRef label='inner'", tag("param", "3")),
                tag("action label='outer'", tag("action label='inner'", repeat("$1", fire))));
    CHECK(nested.fired_over(3) == "230");

    Play endless(tag("actionRef label='a'", tag("param", "0")),
                 tag("action label='a'", repeat("2", repeat("$1%3+1", fire) + wait_for("1") +
                                                         tag("actionRef label='a'", tag("param", "$1+1")) + fire)),
                 {.shot = {.life = 1}});
    const std::string counts = endless.fired_over(3000);
    CHECK(counts.substr(0, 6) == "123123");
    CHECK(counts.substr(2994) == "123123");
}

TEST_CASE("Directions are clockwise from up, and a slow bullet keeps its fractions") {
    Play play(tag("fire", tag("direction type='absolute'", "30") + tag("speed", "0.01") + "<bullet/>"), "",
              {.scale = 1});
    play.fired_over(2000);
    CHECK(play.first().pos == Vec<2>{10, -17});

    Play facing(tag("fire", tag("direction type='relative'", "90") + "<bullet/>"), "", {.facing = 90_deg});
    facing.tick();
    CHECK(facing.first().vel == Vec<2>{-1000, 0});
}

TEST_CASE("A change begins on the next tick, and leaves a shot the rules that the game gave it") {
    Play play(fire_with(tag("changeSpeed", tag("speed", "4") + tag("term", "3"))));
    for (const i32 x : {1000, 3000, 6000, 10'000, 14'000}) {
        play.tick();
        CHECK(play.first().pos == Vec<2>{x, 0});
    }
    CHECK(play.player.size() == 0);

    Play bouncing(fire_with(tag("changeSpeed", tag("speed", "4") + tag("term", "3"))));
    bouncing.tick();
    const ShotId id = bouncing.player.fired()[0].id;
    bouncing.shots.set_motion(id, {.accel = {0_fx, 5_fx}, .bounces = 2});
    bouncing.tick();
    CHECK(bouncing.first().vel == Vec<2>{2000, 5});
    CHECK(bouncing.shots.motion(id)->bounces == 2);
}

TEST_CASE("Bullets are copies of the settings' shot, aim at their own point, and are listed with their labels") {
    Play play("<fire><bullet label='rice'/></fire>" + fire, "",
              {.shot = {.half = {3, 4}, .tag = 9, .alarm = 1}, .aim = 1});
    const bulletml::Handle blind = *play.player.start(0, {5, 5}, {.aim = 2});
    play.player.tick(play.shots, std::array{Vec<2>{1, 0}, Vec<2>{-30, -40}}, play.rng);
    const std::span<const bulletml::Fired> fired = play.player.fired();
    REQUIRE(fired.size() == 4);
    CHECK(fired[0] == bulletml::Fired{{0, 0}, play.handle, "rice"});
    CHECK(fired[3] == bulletml::Fired{{3, 0}, blind, ""});
    CHECK(play.shots.get(fired[0].id) == Shot<2>{.vel = {-600, -800}, .half = {3, 4}, .tag = 9, .alarm = 1});
    CHECK(play.shots.get(fired[3].id) == Shot<2>{.pos = {5, 5}, .vel = {0, 1000}});
    play.shots.step(Aabb{}.grown(9000));
    CHECK(play.shots.alarms().size() == 2);
}

TEST_CASE("A handle moves, ranks and stops its pattern, and names no later one") {
    Play play(tag("changeSpeed", tag("speed", "2") + tag("term", "1")) + wait_for("5") +
              fire_with(wait_for("2") + repeat("1+$rank*4", fire)) + wait_for("99"));
    bulletml::Player& player = play.player;
    play.fired_over(4);
    CHECK(player.position(play.handle) == Vec<2>{0, -6000});
    CHECK(player.move(play.handle, {70, 0}));
    play.fired_over(2);
    CHECK(play.first().pos == Vec<2>{1070, -2000});

    CHECK(player.stop(play.handle));
    CHECK_FALSE((player.running(play.handle) || player.stop(play.handle) || player.move(play.handle, {})));
    CHECK(player.set_rank(play.handle, 1_fx));
    CHECK(play.fired_over(3) == "050");

    const bulletml::Handle next = *player.start(0, {});
    CHECK(next.index == play.handle.index);
    CHECK_FALSE((player.running(play.handle) || player.set_rank(play.handle, 0_fx) || player.running({})));
    play.fired_over(104);
    CHECK(player.running(next));
    play.tick();
    CHECK_FALSE(player.running(next));
}

TEST_CASE("Stopping a pattern ends whichever of its top actions are left, and no other's") {
    const auto top = [](const std::string& label, const std::string& ticks) {
        return tag("action label='" + label + "'", wait_for(ticks) + fire);
    };
    // By rank, the first, the middle or the last of the three ends before the others.
    Play play(wait_for("$rank%3*5") + fire, top("top2", "($rank+1)%3*5") + top("top3", "($rank+2)%3*5"));
    const bulletml::Handle second = *play.player.start(0, {}, {.rank = 1_fx});
    const bulletml::Handle third = *play.player.start(0, {}, {.rank = 2_fx});
    play.player.start(0, {});
    CHECK(play.fired_over(2) == "40");

    bulletml::Player copy = play.player, restored = play.player;
    REQUIRE(restore(snapshot(play.player), restored));
    for (bulletml::Player* player : {&play.player, &copy, &restored}) {
        u32 left = 8;
        for (const bulletml::Handle handle : {second, play.handle, third}) {
            CHECK(player->size() == left);
            CHECK(player->stop(handle));
            left -= 2;
        }
        CHECK(*player == play.player);
    }
    CHECK(play.fired_over(10) == "0001000010");
}

TEST_CASE("A crowded player gives the lowest free slot, and a sparse one can be assigned over it") {
    constexpr u32 capacity = 9000;
    Play play(wait_for("$rank") + fire, "", {.rank = 2_fx}, capacity);
    bulletml::Player& player = play.player;
    for (u32 i = 1; i < capacity; ++i) player.start(0, {}, {.rank = Fixed{2 + i % 5}});
    bulletml::Player crowded = player;
    for (const u32 slot : {8999U, 3U, 8192U, 4095U}) player.stop({slot, slot});
    for (const u32 slot : {3U, 4095U, 8192U, 8999U}) CHECK(player.start(0, {}, {.rank = 1_fx})->index == slot);

    for (u32 slot = 0; slot < capacity; ++slot) player.stop({slot, slot});
    play.tick();
    crowded = player;
    CHECK(crowded == player);
    player = std::move(crowded);
    CHECK(player.start(0, {})->index == 0);
    CHECK(play.fired_over(40) == '5' + std::string(39, '0'));
    CHECK(player.size() == 0);
}

TEST_CASE("A script ends with its shot, and never acts for the next in that slot") {
    for (const u32 capacity : {16U, 4096U}) {
        Play play(fire_with(wait_for("2") + fire) + fire_with(wait_for("9999") + fire) + fire_with(wait_for("9999")),
                  "", {}, capacity);
        play.tick();
        CHECK(play.player.size() == 2);
        play.shots.clear();
        play.shots.spawn({});
        play.shots.spawn({});
        CHECK(play.fired_over(1) == "0");
        CHECK(play.player.size() == (capacity == 16 ? 0 : 2));
        CHECK(play.fired_over(31) == std::string(31, '0'));
        CHECK(play.player.size() == 0);
    }
}

TEST_CASE("A full pool or player refuses, and says so") {
    CHECK(Play(repeat("9", fire), "", {}, 1, 4).tick() == Report{.fired = 4, .refused = 5});

    const std::string sleeper = fire_with(wait_for("999") + fire);
    Play play(repeat("9", sleeper) + fire + wait_for("9"), "", {}, 4);
    CHECK(play.tick() == Report{.fired = 4, .refused = 6});
    CHECK(play.shots.size() == 4);
    CHECK_FALSE(play.player.start(0, {}));

    Play roomy(repeat("2", repeat("200", sleeper) + wait_for("1")), "", {}, 320, 320);
    roomy.tick();
    roomy.shots.clear();
    CHECK(roomy.tick() == Report{.fired = 200});
}

TEST_CASE("Misuse of a player is asserted, and refused") {
    Play play(fire);
    CHECK(test::assert_from([&] { CHECK_FALSE(play.player.start(1, {})); }) ==
          "salvo: the player has no program of that index");
    Shots<2> plain(4);
    CHECK(test::assert_from([&] { CHECK(play.player.tick(plain, {}, play.rng) == Report{.refused = 1}); }) ==
          "salvo: BulletML needs a pool with Options::motion");
}

TEST_CASE("A pattern that runs away is stopped, and no other is") {
    const std::string child = "<fire><direction type='relative'>0</direction><bulletRef label='b'/></fire>";
    const std::string opening = fire_with(wait_for("1") + fire) + wait_for("$rank");
    const std::string recursion = "<actionRef label='a'/>";
    const std::string heavy =
        wait_for("0*$1*$1*$1*$1*$1*$1*$1*$1*$1*$1*$1*$1*$1*$1*$1*$1");  // fewer bullets to the budget
    const std::string others =
        tag("bullet label='b'", tag("action", heavy + child + "<vanish/>")) + tag("action label='a'", recursion);
    for (const std::string& runaway : {recursion, repeat("1e9", repeat("1e9", "")), child}) {
        Play play(opening + runaway, others);
        const bulletml::Handle patient = *play.player.start(0, {}, {.rank = 9_fx});
        CHECK(play.tick().stopped == 1);
        CHECK_FALSE(play.player.running(play.handle));
        CHECK(play.player.running(patient));
        CHECK(play.tick() == Report{.fired = 1});
    }
    CHECK(Play(repeat("900000", "") + fire).tick() == Report{.fired = 1});
}

TEST_CASE("A player's budget stops nothing in a tick that fits, and is whole again in the next") {
    // A round is its `again`. Besides those, `$rank`, the repeat, the fire and the end take a step each.
    const auto report_of = [](std::optional<u32> budget) {
        Play play(repeat("$rank", "") + fire, "", {.rank = 96_fx});
        play.player.start(0, {}, {.rank = 6_fx});
        play.player.set_budget(budget);
        return play.tick();
    };
    CHECK(report_of(std::nullopt) == Report{.fired = 2});
    CHECK(report_of(UINT32_MAX) == Report{.fired = 2});
    CHECK(report_of(100) == Report{.fired = 2});  // the second plays on its share
    CHECK(report_of(98) == Report{.fired = 1, .stopped = 1});
    CHECK(report_of(20) == Report{.fired = 1, .stopped = 1});
    CHECK(report_of(19) == Report{.fired = 1, .stopped = 2});
    CHECK(report_of(0) == Report{.stopped = 2});

    Play steady(repeat("9", repeat("80", "") + fire + wait_for("1")));
    steady.player.set_budget(100);
    CHECK(steady.fired_over(10) == "1111111110");

    Play runaway(repeat("2000000", "") + fire);
    runaway.player.set_budget(UINT32_MAX);
    CHECK(runaway.tick() == Report{.stopped = 1});
    CHECK(runaway.tick() == Report{});
}

TEST_CASE("A player's budget bounds a crowd of greedy patterns, and counts their bullets' steps") {
    Play crowd(repeat("400000", fire), "", {}, 100, 8);
    while (crowd.player.start(0, {})) {
    }
    crowd.player.set_budget(10'000);
    const Report report = crowd.tick();
    CHECK(report.stopped == 100);
    CHECK(report.fired + report.refused <= 10'000);  // a round is two steps
    CHECK(crowd.player.size() == 0);
    CHECK(crowd.shots.size() == 8);

    Play family(repeat("$rank", fire_with(repeat("100", "") + wait_for("1") + fire)), "", {.rank = 9_fx});
    family.player.start(0, {}, {.rank = 1_fx});
    family.player.set_budget(500);
    CHECK(family.tick() == Report{.fired = 10, .stopped = 1});
    CHECK(family.tick() == Report{.fired = 1});
}

TEST_CASE("A player's budget is copied, compared and saved, and a player without one keeps its bytes") {
    Play play(fire);
    const bulletml::Player unlimited = play.player;
    const std::vector<std::byte> before = snapshot(unlimited);
    CHECK_FALSE(unlimited.budget());

    for (const u32 steps : {0U, 77U, UINT32_MAX}) {
        play.player.set_budget(steps);
        CHECK(play.player != unlimited);
        CHECK(checksum(play.player) != checksum(unlimited));
        CHECK(bulletml::Player(play.player).budget() == steps);

        bulletml::Player other = unlimited;
        REQUIRE(restore(snapshot(play.player), other));
        CHECK(other.budget() == steps);
        REQUIRE(restore(before, other));
        CHECK(other == unlimited);
    }
    play.player.set_budget(std::nullopt);
    CHECK(snapshot(play.player) == before);

    bulletml::Player empty;
    const std::size_t bound = snapshot_bound(empty);
    empty.set_budget(1);
    CHECK(snapshot(empty).size() <= bound);
}

TEST_CASE("Going back to a snapshot or a copy at any tick gives the unbroken run") {
    const std::optional<u32> budget = GENERATE(std::optional<u32>{}, std::optional<u32>{40});
    test::BulletmlGame straight;
    straight.player.set_budget(budget);
    test::BulletmlGame game = straight;
    std::vector<u64> sums;
    u32 refused = 0, stopped = 0;
    for (int tick = 0; tick < 250; ++tick) {
        const Report report = straight.tick();
        refused += report.refused;
        stopped += report.stopped;
        sums.push_back(checksum(straight));
    }
    if (!budget) CHECK(refused > 0);  // with one, too few patterns last to fill the pool
    CHECK((stopped > 0) == budget.has_value());

    Rng chance(1);
    for (const u64 sum : sums) {
        if (chance.below(8) == 0) {
            const test::BulletmlGame copy = game;
            const std::vector<std::byte> saved = snapshot(game);
            for (u64 ahead = chance.below(9); ahead-- > 0;) game.tick();
            if (chance.below(3) == 0)
                game = copy;
            else
                REQUIRE(restore(saved, game));
            REQUIRE(game == copy);
        }
        game.tick();
        REQUIRE(checksum(game) == sum);
    }
}

TEST_CASE("A player is restored only against the same programs, and takes the saved capacity") {
    const std::span<const bulletml::Program> programs = test::bulletml_programs();
    bulletml::Player player(programs, 8), smaller(programs, 2), other(programs.first(2), 8);
    const bulletml::Handle handle = *player.start(0, {});
    const std::vector<std::byte> saved = snapshot(player);

    const bulletml::Player before = other;
    CHECK(restore(saved, other).error().message ==
          "the player was saved with other programs, or with these in another order");
    CHECK(other == before);
    CHECK_FALSE(restore(saved, Limits{.capacity = 4}, smaller));
    CHECK(restore(saved, smaller));
    CHECK(smaller == player);

    smaller.set_rank(handle, 0.5_fx);
    CHECK(first_difference(player, smaller) == "patterns[0].settings.rank: 0 vs 0.5");
}

TEST_CASE("The saved BulletML game loads, and is what this build plays to") {
    test::BulletmlGame played, loaded;
    for (int tick = 0; tick < 200; ++tick) played.tick();
    const std::vector<std::byte> fresh = snapshot(played);
    const std::string file =
        test::saved_file("bulletml.bin", {reinterpret_cast<const char*>(fresh.data()), fresh.size()});
    REQUIRE(restore(std::as_bytes(std::span(file)), loaded));
    CHECK(first_difference(played, loaded).value_or("same") == "same");
    CHECK(loaded.player.size() > 5);
}
