// What each statement of a pattern file does, by docs/language.md.
#include "support/test.hpp"

#include <salvo/script.hpp>

namespace {

using namespace salvo;
using Places = std::vector<Vec<2>>;

/// A pixel is 1,000 units, the emitter is at (0, 0) and faces along +x, and the target is at (0, 100).
struct Play {
    script::Program program;
    Shots<2> shots{512, program.options()};
    script::Player player{program, 256};
    script::Handle handle = *player.start("main", {}, {.facing = 0});
    Rng rng;
    std::vector<Target<2>> targets;
    std::vector<int> firing_ticks;
    int ticks = 0;

    static script::Program compiled(const std::string& text) {
        const auto program = script::read(text);
        INFO(program.error().message);
        REQUIRE(program);
        return *program;
    }

    explicit Play(const std::string& main, const std::string& rest = "")
        : program(compiled(rest + "\npattern main {\n" + main + "\n}")) {}

    Play& run(int count = 1) {
        for (; count > 0; --count, ++ticks) {
            const script::Report report = player.tick(shots, {0, 100'000}, rng);
            REQUIRE(report.refused + report.stopped == 0);
            firing_ticks.insert(firing_ticks.end(), report.fired, ticks);
            shots.step(Aabb{}.grown(1'000'000), {Vec<2>{0, 100'000}});
            player.report_strikes(shots.collide(targets), targets);
        }
        return *this;
    }

    template <class T>
    std::vector<T> each(T Shot<2>::* field) const {
        std::vector<T> all;
        for (const LiveShot<2>& live : shots) all.push_back(live.shot.*field);
        return all;
    }
    Places places() const { return each(&Shot<2>::pos); }
    Places velocities() const { return each(&Shot<2>::vel); }
    LiveShot<2> first() const {
        REQUIRE(!shots.empty());
        return *shots.begin();
    }
};

/// To three decimals.
i32 thousandths_of(const std::string& value, const std::string& rest = "") {
    return Play("fire at speed " + value, rest).run().first().shot.vel.x;
}

Places places_of(const std::string& frames) { return Play(frames + " { fire at speed 0 }").run().places(); }
Places velocities_of(const std::string& frames) { return Play(frames + " { fire at speed 1 }").run().velocities(); }

}  // namespace

TEST_CASE("Values follow the usual rules") {
    const std::pair<const char*, i32> cases[] = {
        {"1 + 2 * 3 - 4 / 8", 6500},
        {"-2 * -(1 + .5)", 3000},
        {"8 - 2 - 1", 5000},
        {"-1 % 3", 2000},
        {"5.5 % -2", -500},
        {"1 % 0", 0},
        {"1 < 2 and not 2 <= 1", 1000},
        {"1 > 2 or 2 >= 3", 0},
        {"(1 == 1) + (1 != 1) + true + false", 2000},
        {"sin(30) + cos(180)", -500},
        {"sqrt(2)", 1414},
        {"sqrt(-1)", 0},
        {"abs(-2) + floor(-0.5) + round(2.5)", 4000},
        {"min(1, 2) + max(1, 2) + clamp(9, 0, 4)", 7000},
        {"mix(2, 4, 0.25)", 2500},
        {"angle(-1, -1)", 225'000},
        {"wrap(350)", -10'000},
        {"ease_in(0.5)", 250},
        {"ease_out(0.5) + ease_out(7)", 1750},
        {"ease_in_out(0.25)", 156},
        {"[1, 2, 3][4.9] + [1, 2, 3][-1]", 5000},
        {"aim + distance", 190'000},
        {"angle_to(-3, 0) + distance_to(3, 4)", 185'000},
        {"right + bottom - left - top", 1'120'000},
        {"target_y - target_x + x + y + age + rank", 100'000},
        {"radius", 4000},
    };
    for (const auto& [value, wanted] : cases) {
        CAPTURE(value);
        CHECK(thousandths_of(value) == wanted);
    }
    CHECK(thousandths_of("xs[n] * count(xs)", "param n = 1\nlet xs = [n, n + 4, 9]") == 15'000);
    CHECK(thousandths_of("speed + x", "let speed = 2\nlet x = 5") == 7000);
}

TEST_CASE("Chance is even, and stays within its ends") {
    Play play(R"(repeat 400 { fire at speed random(3, 1) { look ["a", "b"][chance(0.25)] } })");
    play.run();
    const Places all = play.velocities();
    const auto count = [&](i32 low, i32 high) {
        return std::ranges::count_if(all, [&](Vec<2> v) { return v.x >= low && v.x <= high; });
    };
    CHECK(count(1000, 3000) == 400);
    CHECK(std::abs(count(1000, 2000) - 200) < 40);
    CHECK(std::abs(std::ranges::count(play.each(&Shot<2>::tag), 1U) - 100) < 35);
}

TEST_CASE("Frames nest") {
    CHECK(places_of("offset 5, turned 90, offset (2, 1)") == Places{{4000, 2000}});
    CHECK(places_of("flipped, turned 90, offset (2, 1)") == Places{{-1000, -2000}});
    CHECK(places_of("offset 9, at (3, 4), facing 180, offset 1") == Places{{2000, 4000}});
    CHECK(velocities_of("offset 75, aimed") == Places{{-600, 800}});
    CHECK(velocities_of("at (4, 0), toward (0, -3)") == Places{{-800, -600}});
    CHECK(Play("turned 90 { repeat 2 every 1 { move by (7, 0), turn 45, fire at speed 1 } }").run(2).places() ==
          Places{{7000, 2000}, {14'000, 1000}});
}

TEST_CASE("Repeats in space make their shapes") {
    CHECK(velocities_of("ring 4") == Places{{1000, 0}, {0, 1000}, {-1000, 0}, {0, -1000}});
    CHECK(velocities_of("fan 3 over 180") == Places{{0, -1000}, {1000, 0}, {0, 1000}});
    CHECK(velocities_of("fan 1 over 50, stack 1 over 9, line 1 over 9") == Places{{1000, 0}});
    CHECK(velocities_of("stack 3 over 1") == Places{{1000, 0}, {1500, 0}, {2000, 0}});
    CHECK(velocities_of("mirror, turned 90") == Places{{0, 1000}, {0, -1000}});
    CHECK(places_of("line 2 over 6") == Places{{0, -3000}, {0, 3000}});
    CHECK(
        (velocities_of("ring 0").empty() && velocities_of("ring -3").empty() && velocities_of("ring 2.5").size() == 3));
    CHECK(places_of("polygon 8 radius 10 sides 4 while i < 3 as i") == Places{{10'000, 0}, {5000, 5000}, {0, 10'000}});
    CHECK(velocities_of("polygon 8 radius 10 sides 4")[1] == Vec<2>{500, 500});
    CHECK(places_of("polygon 5 radius 10 sides 5 step 2")[1] == sim::polar(144_deg, 10'000));
}

TEST_CASE("Repeats in time keep their fractions, and those in space run side by side") {
    const auto ticks_of = [](const std::string& main) { return Play(main).run(40).firing_ticks; };
    CHECK(ticks_of("repeat 4 every 2.5 { fire }  fire") == std::vector{0, 2, 5, 7, 10});
    CHECK(ticks_of("repeat 4 every 1 / 3 { fire }") == std::vector{0, 0, 0, 1});
    CHECK(ticks_of("repeat every i as i while i < 5 { fire, wait -3 }") == std::vector{0, 0, 1, 3, 6});
    CHECK(ticks_of("ring 2 { fire, wait 5, fire }  wait 1, fire") == std::vector{0, 0, 5, 5, 6});
    CHECK(ticks_of("ring 2 every 1, mirror { wait 5, fire }") == std::vector{5, 5, 6, 6});
    CHECK(ticks_of("meanwhile { wait 3, fire }  wait 1, fire, wait until age == 9, fire") == std::vector{1, 3, 9});
    CHECK(ticks_of("on age 35 { fire }  wait 33, fire") == std::vector{33, 35});
}

TEST_CASE("A phase ends its block and all that the block has started, and nothing else") {
    const auto ticks_of = [](const std::string& main) { return Play(main).run(20).firing_ticks; };
    CHECK(ticks_of("for 7 { meanwhile { repeat every 3 { fire } } }  fire") == std::vector{0, 3, 6, 7});
    CHECK(ticks_of("on age 9 { fire }  for 2 { on age 5 { fire } }  for 3 { }  fire") == std::vector{5, 9});
    CHECK(ticks_of("on age 4 { signal \"go\" }  until \"go\" { repeat every 2 { fire } }  wait 4, fire") ==
          std::vector{0, 2, 4, 9});
    CHECK(ticks_of("until age > 2 { for 9 { repeat every 2 { fire } } }  until age 8 { }  fire") ==
          std::vector{0, 2, 8});
    CHECK(ticks_of("ring 2 every 4 { for 5 { repeat every 3 { fire } } }") == std::vector{0, 3, 4, 7});
    CHECK(ticks_of("fire { life 1, on death { until edge { repeat every 2 { fire } } } }") == std::vector{0, 2});
    CHECK(ticks_of("for 1 { fire { wait 5, fire } }") == std::vector{0, 5});
    CHECK(ticks_of("fire at speed 100 { until edge { repeat every 2 { fire } } }") == std::vector{0, 0, 2});
}

TEST_CASE("Arguments and a shot's names are copies, and the file's names are shared") {
    Play play("let n = 1, let xs = [5, 6]\nfire { wait 1, speed n + xs[1] + total }\nn = 2, bump(n), fire dart(n)",
              "let total = 0\npattern bump(n) { n = n * 10, total = total + n }\nshot dart(v) { speed v }");
    CHECK(play.run(2).velocities() == Places{{27'000, 0}, {2000, 0}});
}

TEST_CASE("A change that takes time follows its curve, and lands exactly") {
    const std::pair<const char*, double (*)(double)> curves[] = {
        {"", [](double t) { return t; }},
        {"ease in", [](double t) { return t * t; }},
        {"ease out", [](double t) { return t * (2 - t); }},
        {"ease in out", [](double t) { return t * t * (3 - 2 * t); }}};
    Rng rng(5);
    for (int trial = 0; trial < 40; ++trial) {
        const auto [words, curve] = curves[trial % 4];
        const i32 from = rng.range(-5, 9), to = rng.range(-5, 9), ticks = rng.range(1, 70);
        const std::string over = " over " + std::to_string(ticks) + " " + words, goal = std::to_string(to);
        std::string text = "fire at speed " + std::to_string(from) + " { speed to ";
        text.append(goal)
            .append(over)
            .append(", vanish }\nfire at speed 0 { move to (")
            .append(goal)
            .append(", 0)")
            .append(over);
        text.append(" }\nfire at speed 10 { turn 9 * ")
            .append(goal)
            .append(over)
            .append(" }\nfire { radius by 20")
            .append(over)
            .append(" }");
        Play play(text);
        for (i32 tick = 1; tick <= ticks; ++tick) {
            const double done = curve(double(tick) / ticks), slack = tick == ticks ? 0 : 1;
            const Places velocities = play.run().velocities();
            CAPTURE(text, tick);
            CHECK(std::abs(velocities[0].x - 1000 * (from + (to - from) * done)) <= slack);
            CHECK(std::abs(play.places()[1].x - 1000 * to * done) <= slack);
            CHECK(std::abs(sim::atan2(velocities[2].y, velocities[2].x) - 9000 * to * done) <= 5);
            CHECK(std::abs(play.each(&Shot<2>::radius)[3] - (4000 + 20'000 * done)) <= slack);
        }
        CHECK(play.run().shots.size() == 3);
    }
}

TEST_CASE("A change replaces one that is under way") {
    for (const char* pause : {"0", "4", "9", "10"}) {
        Play play(std::string("fire { meanwhile { speed to 12 over 10, fire }, wait ") + pause + ", speed 1 }");
        CHECK(play.run(20).velocities()[0] == Vec<2>{1000, 0});
        CHECK(play.firing_ticks == std::vector{0, 10});
    }
    CHECK(Play("heading 10, fire { heading to 270 over 10 }").run(1).first().shot.vel == Vec<2>{2000, 0});
}

TEST_CASE("Each property reaches its field, in the game's units") {
    Play play(R"(flipped { fire at speed 1 {
        radius 2, look "b", length 9, life 50, pierce 3, rehit 7, layers 6, pace 0.5, trail 4
        thrust 0.25, keep 0.5, drag 0.001, min_speed -1, max_speed 8, curve 2, seek 3, pull 0.125, goal 4, reach 10
        delay 9, gravity 0.5, wind -0.25, drift_x 2, drift_y 3, bounces 5, restitution 0.75, friction 0.5
        edges wrap, arrive, lead
        wait 1
        radius curve + seek + life + layers + gravity + reach + drift_x + length + once + (look == "b")
    } })",
              "shot other { look \"a\" }");
    const LiveShot<2> made = play.run().first();
    CHECK(made.shot == Shot<2>{.vel = {3000, 3000},
                               .life = 50,
                               .pierce = 3,
                               .tag = 1,
                               .radius = 2000,
                               .layers = 6,
                               .once = true,
                               .length = 9000,
                               .trail = 4,
                               .rehit = 7});
    CHECK(Play("fire { pace 0.25, speed pace * 8 }").run(2).first().shot.pos.x == 1000);
    Motion<2> motion = *play.shots.motion(made.id);
    motion.vel = {};
    motion.heading = {};
    CHECK(motion == Motion<2>{.accel = {-250_fx, 500_fx},
                              .thrust = 250_fx,
                              .keep = 0.5_fx,
                              .min_speed = -1000_fx,
                              .max_speed = 8000_fx,
                              .turn = -2_deg,
                              .seek = 3_deg,
                              .goal = 4,
                              .delay = 8,
                              .bounces = 5,
                              .restitution = 0.75_fx,
                              .friction = 0.5_fx,
                              .edge = EdgeRule::wrap,
                              .drift = {2000, 3000},
                              .drag = 0.000001_fx,
                              .pull = 125_fx,
                              .reach = 10'000,
                              .arrive = true,
                              .lead = true});
    CHECK(play.run().first().shot.radius == 84'500);

    const Shot<2> beam = Play("fire { beam 30, warn 1, grow 2, fade 3, stops_at_walls, harmless }").run().first().shot;
    CHECK((beam.beam == BeamRules{1, 2, 3, true} && beam.length == 30'000 && beam.layers == 0));
    CHECK(Play("fire { wait 1, drift_y 1 }").run(2).first().shot.vel == Vec<2>{2000, 1000});
    CHECK(Play("fire { harmless, wait 1, harmful }").run(2).first().shot.layers == all_layers);
}

TEST_CASE("A shot starts with the look and radius of what fired it") {
    Play play(R"(look "a", fire  { look "b", radius 7, wait 1, fire }, radius 1, fire)");
    CHECK(play.run(2).each(&Shot<2>::radius) == std::vector{7000, 1000, 7000});
    CHECK(play.each(&Shot<2>::tag) == std::vector<u32>{1, 0, 1});
}

TEST_CASE("A shot in its last straight stage is a plain one, unless it is slow") {
    Play play("fire, fire { curve 1, wait 2, curve 0 }, fire at speed 0.1, fire { curve 1 }, fire { wait for edge }");
    const auto with_motion = [&] {
        std::vector<bool> all;
        for (const LiveShot<2>& live : play.shots) all.push_back(play.shots.motion(live.id).has_value());
        return all;
    };
    play.run();
    CHECK((with_motion() == std::vector{false, true, true, true, true} && play.player.size() == 2));
    play.run(2);
    CHECK((with_motion() == std::vector{false, false, true, true, true} && play.player.size() == 1));
    CHECK(play.velocities()[1] == sim::polar(2_deg, 2000));
}

TEST_CASE("An edge and nearness are events each time that they begin") {
    Play edge("fire at speed 100 { on edge as inward { heading inward, fire { vanish } } }");
    std::vector<i32> turns;
    for (i32 before = 100'000; edge.ticks < 12;) {
        const Shot<2> shot = edge.run().first().shot;
        if (std::exchange(before, shot.vel.x) != shot.vel.x) turns.push_back(shot.pos.x - shot.vel.x);
    }
    CHECK(turns == std::vector{300'000, -300'000});
    CHECK(Play("at (-300, 0) { fire at speed 100 { wait for edge, fire } }").run(9).firing_ticks == std::vector{0, 6});
    CHECK(Play("on near 30 { fire }  repeat every 4 { move to (0, [90, 80, 0][age / 4]) }").run(14).firing_ticks ==
          std::vector{1, 12});  // the handler has a later slot than the move
}

TEST_CASE("A strike and a death are events, at the place where they happened") {
    const std::string watcher =
        "fire at speed 10 { radius 0, pierce 1\non hit { look \"hit\", fire at speed 0 { harmless } }\n"
        "on wall as normal { wait 40, look \"wall\", facing normal { fire at speed 1 { harmless } } }\n"
        "on death { look \"death\", fire at speed 0 { harmless } } }";
    Play play(watcher);
    play.targets = {{.box = {{5000, -9}, {6000, 9}}, .role = Role::sensor},
                    {.box = {{14'000, -9}, {15'000, 9}}},
                    {.box = {{34'000, -9}, {50'000, 9}}, .role = Role::wall}};
    play.run(45);
    CHECK(play.firing_ticks == std::vector{0, 2, 4, 44});
    CHECK(play.each(&Shot<2>::tag) == std::vector<u32>{2, 0, 1});
    CHECK(play.places() == Places{{33'999, 0}, {13'999, 0}, {32'999, 0}});
    CHECK(play.player.size() == 0);

    CHECK(Play("turned 90 { fire { life 3, on death { fire at speed 1 } } }").run(5).places() == Places{{0, 7000}});
    CHECK(Play("fire { on death { fire }  wait 2, turn 180, vanish }").run(4).velocities() == Places{{-2000, 0}});
    CHECK(Play("fire at speed 200 { on death { fire } }").run(20).firing_ticks == std::vector{0});
}

TEST_CASE("Signals go both ways, and may be only for those nearby") {
    Play play(R"(line 3 over 20 { fire at speed 0 { on "poke" as source { heading source, speed 1 } } }
                 on "go" { move to (3, -6), signal "poke" within 8, signal "done" })");
    CHECK(play.run(50).player.sent_signals().empty());
    CHECK((play.player.signal("GO") && !play.player.signal("gone") && !play.player.signal({}, "go")));
    play.run();
    REQUIRE(play.player.sent_signals().size() == 1);
    CHECK(play.player.sent_signals()[0] == script::Signal{play.handle, "done", {3000, -6000}});
    CHECK(play.velocities() == Places(3));
    CHECK(play.run().velocities() == Places{{600, 800}, {447, -894}, {}});
}

TEST_CASE("An attached shot is carried and swung, and vanishes with its parent unless it has let go") {
    Play play("offset 10 { fire attached at speed 0 { orbit 1 } }  offset 20 { fire attached at speed 0 { wait 50, "
              "detach } }\n"
              "wait 1, meanwhile { move by (30, 0) over 30 }  turn 60 over 30");
    CHECK(play.run(30).places()[0] == Vec<2>{29'000, 0} + sim::polar(88_deg, 10'000));
    CHECK(play.shots.swept(play.first().id)->max.x > play.places()[0].x + 4100 - 1000);
    CHECK(play.run(30).places() == Places{{30'000 - 5000, 8660}, {40'000, 17'321}});
    CHECK((play.player.running(play.handle) && play.player.stop(play.handle) && !play.player.running(play.handle)));
    CHECK(play.run().places() == Places{{40'000, 17'321}});

    // A shot's own shots keep up with it, with no lag.
    Play chain("fire at speed 3 { offset 5 { fire attached at speed 0 { offset 2 { fire attached at speed 0 } } } }");
    for (i32 tick = 1; tick < 9; ++tick)
        CHECK(chain.run().places() == Places{{3000 * tick + 7000, 0}, {3000 * tick + 5000, 0}, {3000 * tick, 0}});
}

TEST_CASE("A shot that is moved over time strikes what it passes, and one that jumps does not") {
    for (const bool jumps : {false, true}) {
        Play play(std::string("fire at speed 0 { radius 0, wait 1, move to (40, 0) over ") + (jumps ? "0 }" : "2 }"));
        play.targets = {{.box = {{9000, -9}, {9100, 9}}}};
        CHECK(play.run(4).shots.size() == (jumps ? 1U : 0U));
    }
}
