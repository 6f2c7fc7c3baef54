// The example game, without its window.
#include "support/test.hpp"

#include "../examples/shmup/match.hpp"

#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <vector>

using namespace salvo;
using shmup::Act;
using shmup::at;
using shmup::Input;
using shmup::Match;
using shmup::Raid;
using shmup::RaidReplay;
using shmup::Stage;
using shmup::StageReplay;
using shmup::Timeline;
using shmup::Warden;
using shmup::WardenReplay;

namespace {

/// Weaves from side to side, firing.
Input weave(u32 tick) {
    return {.left = tick % 80 < 40, .right = tick % 80 >= 40, .slow = tick % 7 == 0, .fire = true};
}

/// A game whose first act has begun, with no shot fired yet.
Raid under_way(Act act) {
    Raid game(1, act);
    while (game.warning.left() > 1) game.tick({});
    return game;
}

bool refused(const auto& result, std::string_view cause) {
    return !result && result.error().message.find(cause) != std::string::npos;
}

/// A temporary folder, which goes when the test ends.
class Folder {
public:
    Folder() { std::filesystem::create_directory(path_); }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    std::string file(const std::string& name) const { return (path_ / name).string(); }
    void write(const std::string& name, const std::string& text) const { std::ofstream(file(name)) << text; }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / ("salvo-shmup-" + std::to_string(std::random_device()()));
};

shmup::Text text_of(std::string_view text) { return {text.begin(), text.end()}; }

/// A pattern whose shots keep scripts of their own, and all have one look.
std::string rings(const std::string& look) {
    return "pattern main { repeat every 5 { ring 6 { fire { look \"" + look + "\", speed to 3 over 90 } } } }";
}

/// A Warden whose first phase plays this pattern from the next tick.
Warden playing(const std::string& main) {
    Warden warden(1, 0);
    REQUIRE(warden.load(0, text_of("pattern main { " + main + " }")));
    while (warden.warning.left() > 1) warden.tick({});
    return warden;
}

/// A person's game of the Warden, with `rings("rose")` in each file.
Match match_in(const Folder& folder) {
    for (u32 phase = 0; phase < shmup::phases; ++phase) folder.write(shmup::file_name(phase), rings("rose"));
    shmup::Arguments arguments;
    arguments.patterns = folder.file("");
    arguments.record = folder.file("game.replay");
    return Match(arguments);
}

void play(Match& match, u32 ticks) {
    for (u32 i = 0; i < ticks; ++i) match.advance(weave(match.arena().ticks));
}

template <class Wanted>
bool plays(const Match& match) {
    bool same = false;
    match.visit([&]<class Fight>(const Fight&) { same = std::is_same_v<Fight, Wanted>; });
    return same;
}

/// A game of the example stage, with no input yet.
StageReplay example_stage(u32 rank) {
    const auto files = shmup::read_stage(SALVO_TESTS_DIR "/../examples/patterns/stage");
    REQUIRE(files);
    return {1, rank, *files};
}

/// It is null in another fight.
const Warden* warden_of(const Match& match) {
    const Warden* warden = nullptr;
    match.visit([&]<class Fight>(const Fight& fight) {
        if constexpr (std::is_same_v<Fight, Warden>) warden = &fight;
    });
    return warden;
}

u32 count_of(const Match& match, std::string_view look) {
    u32 count = 0;
    if (const Warden* const warden = warden_of(match))
        for (const auto [id, shot] : warden->world) count += warden->world.looks()[shot.tag] == look ? 1U : 0U;
    return count;
}

u64 checksum_of(const Match& match) {
    u64 sum = 0;
    match.visit([&](const auto& fight) { sum = checksum(fight); });
    return sum;
}

bool shows(const Match& match, std::string_view text) {
    return match.mistakes().size() == 1 && match.mistakes()[0].find(text) != std::string::npos;
}

}  // namespace

TEST_CASE("A shmup that is rewound passes through its earlier states, and its replay ends where it did") {
    Timeline timeline(RaidReplay{7, Act::blossom});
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

    const Folder folder;
    REQUIRE(shmup::save(timeline.replay(), folder.file("rewound.replay")));
    const Result<shmup::AnyReplay> replay = shmup::load(folder.file("rewound.replay"));
    REQUIRE(replay);
    const Result<Raid> game = shmup::play_back(std::get<RaidReplay>(*replay));
    REQUIRE(game);
    CHECK(first_difference(*game, timeline.game()) == std::nullopt);

    timeline.rewind(1'000);
    CHECK(checksum(timeline.game()) == sums.front());
}

TEST_CASE("A damaged replay of the shmup is refused with the cause") {
    Timeline timeline(RaidReplay{1, Act::arrow});
    for (u32 tick = 0; tick < 20; ++tick) timeline.advance(weave(tick));
    RaidReplay replay = timeline.replay();
    const Folder folder;
    const std::string path = folder.file("damaged.replay");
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
    Raid game = under_way(Act::arrow);
    const auto drop = [&](i32 aside) {
        Shot<2> shot = shmup::shot_of(shmup::pellet, game.ship.pos + at(aside, -40));
        shot.vel = at(0, 8);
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
    Raid game = under_way(Act::arrow);
    const auto shot = game.hostile.spawn(shmup::shot_of(shmup::pellet, game.ship.pos + at(100, 0)));
    for (u32 tick = 0; tick < shmup::bomb_ticks; ++tick) game.tick({.bomb = true});
    CHECK(game.ship.bombs == 2);
    CHECK(!game.hostile.contains(*shot));
    CHECK(game.score >= 10);
}

TEST_CASE("The shmup plays an edited file at once, rewinds through the old one, and records both") {
    const Folder folder;
    Match match = match_in(folder);
    std::vector<u64> sums{checksum_of(match)};
    const auto play_to = [&](u32 tick) {
        while (match.arena().ticks < tick) {
            play(match, 1);
            sums.push_back(checksum_of(match));
        }
    };
    const auto rewind_to = [&](u32 tick) {
        match.rewind(match.arena().ticks - tick);
        sums.resize(tick + 1);
        REQUIRE(checksum_of(match) == sums.back());
    };

    const u32 edited = GENERATE(180U, 190U);  // on a snapshot's tick, and between two
    play_to(edited);
    folder.write("lantern.salvo", rings("mint"));
    folder.write("corona.salvo", rings("gold"));
    match.read_files();
    play_to(220);
    CHECK((count_of(match, "mint") > 0 && count_of(match, "rose") == 0));

    for (const u32 tick : {215U, edited + 1, edited, edited - 1, 170U}) rewind_to(tick);
    CHECK((count_of(match, "mint") == 0 && count_of(match, "rose") > 0));
    play_to(175);
    CHECK((count_of(match, "mint") > 0 && count_of(match, "rose") == 0));

    folder.write("lantern.salvo", rings("sky"));
    match.read_files();
    play_to(200);
    match.finish();
    for (u32 phase = 0; phase < shmup::phases; ++phase) std::filesystem::remove(folder.file(shmup::file_name(phase)));

    shmup::Arguments arguments;
    arguments.patterns = folder.file("");
    arguments.replay = folder.file("game.replay");
    Match replay(arguments);
    play(replay, 190);
    replay.rewind(25);
    CHECK(checksum_of(replay) == sums[165]);
    play(replay, 100);
    CHECK((replay.over() && checksum_of(replay) == sums.back()));
}

TEST_CASE("The shmup shows a mistake in a pattern file, and plays on with the old version") {
    const Folder folder, other;
    Match match = match_in(folder), untouched = match_in(other);
    play(match, 160);

    const std::pair<std::string, std::string> mistakes[] = {
        {"pattern main {\n  fier\n}", "lantern.salvo: line 2"},
        {"pattern main {\n\n  repeat { turn 1 }\n}", "lantern.salvo: line 3"},
        {rings("plaid"), "plaid"},
        {"pattern other { fire }", "main"},
        {"", "lantern.salvo: "},
        {"pattern main { fire { trail 1025 } }", "trail"},
        {std::string(64 << 10, ' '), "64 KiB"}};
    for (const auto& [text, cause] : mistakes) {
        folder.write("lantern.salvo", text);
        match.read_files();
        CAPTURE(cause, match.mistakes());
        CHECK(shows(match, cause));
        play(match, 1);
    }
    std::filesystem::remove(folder.file("lantern.salvo"));
    match.read_files();
    CHECK(shows(match, "lantern.salvo: cannot read it"));

    folder.write("lantern.salvo", rings("rose"));
    match.read_files();
    CHECK(match.mistakes().empty());
    play(match, 1);
    play(untouched, match.arena().ticks);
    CHECK(checksum_of(match) == checksum_of(untouched));
}

TEST_CASE("The shmup names the line of a pattern that is stopped late, and starts it again once it is mended") {
    const Folder folder;
    Match match = match_in(folder);
    folder.write("lantern.salvo", "pattern main {\n  wait 160\n  repeat { turn 1 }\n}");
    match.read_files();
    play(match, 320);
    CHECK(shows(match, "lantern.salvo: line 3"));

    folder.write("lantern.salvo", rings("mint"));
    match.read_files();
    play(match, 2);
    CHECK((match.mistakes().empty() && count_of(match, "mint") > 0));
}

TEST_CASE("The shmup changes fights, but not to the Warden while one of its files has never been read") {
    const Folder folder;
    shmup::Arguments arguments;
    arguments.fight = shmup::Choice::raid;
    arguments.stage_folder = folder.file("");
    arguments.patterns = folder.file("");
    arguments.record = folder.file("game.replay");
    Match match(arguments);
    const auto is_warden = [&] { return warden_of(match) != nullptr; };
    folder.write("lantern.salvo", rings("rose"));
    folder.write("corona.salvo", rings("rose"));
    CHECK((!match.switch_fight() && !is_warden() && shows(match, "serpents.salvo: cannot read it")));

    folder.write("serpents.salvo", rings("rose"));
    CHECK((match.switch_fight() && is_warden() && match.mistakes().empty()));
    CHECK((match.switch_fight() && !is_warden() && shows(match, "stage.salvo: cannot read it")));

    folder.write("stage.salvo", rings("rose"));
    folder.write("weapons.salvo", "pattern cannon { fire }\npattern launcher { fire }");
    CHECK((match.switch_fight() && is_warden()));
    CHECK((match.switch_fight() && plays<Stage>(match) && match.mistakes().empty()));
    CHECK((match.switch_fight() && plays<Raid>(match)));
}

TEST_CASE("A replay of the Warden that cannot be played is refused with the cause") {
    const shmup::Text text = text_of(rings("rose"));
    WardenReplay replay{.texts = {text, text, text}, .inputs = {Input{}}};
    SECTION("a first phase that there is not") {
        replay.first = 3;
        CHECK(refused(shmup::play_back(replay), "phase"));
    }
    SECTION("an edit to a phase that there is not") {
        replay.edits = {{0, 3, text}};
        CHECK(refused(shmup::play_back(replay), "phase"));
    }
    SECTION("an edit with a mistake") {
        replay.edits = {{0, 0, text_of("fier")}};
        CHECK(refused(shmup::play_back(replay), "line 1"));
    }
}

TEST_CASE("In the shmup a beam warns before it hurts, stone stops it, and crystal only delays it") {
    // The tiles of each island are at x = -168, -144 and -120, and the one in the middle is stone.
    const auto [x, first_hit] = GENERATE(std::pair{0, 21U}, std::pair{-168, 21U + shmup::crystal}, std::pair{-144, 0U});
    Warden warden =
        playing("at (" + std::to_string(x) + ", 0) { fire at speed 0 { beam 400, warn 20, stops_at_walls } }");
    warden.ship.pos = at(x, 620);
    u32 hit = 0;
    for (u32 tick = 1; tick <= 120 && hit == 0; ++tick) {
        warden.tick({});
        if (warden.ship.lives < 3) hit = tick;
    }
    CHECK(hit == first_hit);
}

TEST_CASE("In the shmup a trail is grazed once, and its tail hurts") {
    Warden warden = playing("at (12, 200) { fire at speed 4 { trail 40 } }");
    for (int tick = 0; tick < 30; ++tick) warden.tick({});
    CHECK((warden.grazes == 1 && warden.ship.lives == 3));
    for (int tick = 0; tick < 3; ++tick) warden.tick({.right = true});
    CHECK(warden.ship.lives == 2);
}

TEST_CASE("In the shmup a file's shots never have the look of the ship's, and none outlives its phase") {
    Warden warden = playing("fire { on death { ring 5 { fire } } }\n fire { look \"red\" }\n fire { look \"white\" }");
    warden.tick({});
    REQUIRE(warden.world.size() == 3);
    for (const auto [id, shot] : warden.world) CHECK(shot.tag >= shmup::first_look);
    const std::vector<std::byte> before = snapshot(warden);

    warden.health = 0;
    for (int tick = 0; tick < 3; ++tick) warden.tick({});
    CHECK((warden.phase == 1 && warden.world.size() == 0));
    CHECK((restore(before, warden) && snapshot(warden) == before));
}

TEST_CASE("In the shmup the ship slides along tiles and shoots through crystal, which never grows back over it") {
    Warden warden = playing("");
    const Vec<2> cell{6, 20}, middle = at(-144, 492);
    warden.ship.pos = at(-144, 514);
    warden.tick({.right = true, .up = true});
    CHECK((warden.ship.pos.x > middle.x && warden.ship.pos.y == 514 * shmup::px));

    for (int tick = 0; tick < 90; ++tick) warden.tick({.slow = true, .fire = true});
    CHECK((warden.world.tile(cell) == 0 && warden.world.tile({6, 19}) == shmup::stone));

    warden.ship.pos = middle;
    REQUIRE(warden.world.set_tile({0, 13}, 0));
    warden.health = 0;
    warden.tick({});
    CHECK((warden.phase == 1 && warden.world.tile(cell) == 0 && warden.world.tile({0, 13}) == shmup::crystal));
}

TEST_CASE("The shmup's Stage rewinds through the births and deaths of enemies, and its replay holds its files") {
    Timeline timeline(example_stage(2));
    std::vector<u64> sums{checksum(timeline.game())};
    for (u32 tick = 0; tick < 420; ++tick) {
        timeline.advance(weave(tick));
        sums.push_back(checksum(timeline.game()));
    }
    REQUIRE((!timeline.game().foes.empty() && timeline.game().score > 500));
    StageReplay replay = timeline.replay();

    for (const u32 ticks : {1U, 29U, 100U, 200U, 90U}) {
        timeline.rewind(ticks);
        REQUIRE(checksum(timeline.game()) == sums[timeline.game().ticks]);
    }
    while (!timeline.at_end()) timeline.play_on();
    CHECK(checksum(timeline.game()) == sums.back());

    CHECK(shmup::play_back(replay));
    replay.files.pop_back();
    CHECK(refused(shmup::play_back(replay), "weapons.salvo: the replay lacks it"));
    replay.rank = 3;
    CHECK(refused(shmup::play_back(replay), "rank"));
}

TEST_CASE("Each phase of the Stage's boss ends by its health, or else by its time") {
    const bool firing = GENERATE(false, true);
    Stage stage = *example_stage(0).start();
    std::vector<u32> lengths;
    bool in_phase = false;
    while (!stage.ending && stage.ticks < 6'000) {
        const auto boss = std::ranges::find_if(stage.foes, &shmup::Foe::is_boss);
        const bool was_in_phase = std::exchange(in_phase, boss != stage.foes.end() && boss->health > 0_fx);
        if (in_phase && !was_in_phase) lengths.push_back(0);
        if (in_phase) {
            ++lengths.back();
            stage.ship.pos = boss->pos + at(0, 200);
        }
        stage.ship.shield = 2;
        stage.tick({.slow = true, .fire = firing && in_phase});
    }
    CHECK((stage.ending && stage.ticks < (firing ? 3'600U : 4'200U)));
    REQUIRE(lengths.size() == 3);
    for (const u32 length : lengths) CHECK((firing ? length < 760 : length == 840));
}

TEST_CASE("The shmup's Stage imports nothing from outside its folder") {
    const Folder folder;
    std::filesystem::create_directory(folder.file("stage"));
    folder.write("outside.salvo", "shot seed { radius 2 }");
    folder.write("stage/stage.salvo", "import \"../outside.salvo\"\npattern main { fire seed }");
    CHECK(refused(shmup::read_stage(folder.file("stage")), "outside.salvo"));
}
