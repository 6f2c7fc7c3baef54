// Cliffs in reading and playing patterns.
#include "cliffs.hpp"

#include <salvo/bulletml.hpp>
#include <salvo/script.hpp>
#include <salvo/snapshot.hpp>
#include <salvo/world.hpp>

#include <cstdlib>
#include <string>

namespace cliffs {
namespace {

/// A player of one BulletML file, which is these elements, with its pool.
struct Scripted {
    Scripted(const std::string& elements, u32 capacity)
        : player(std::vector{*bulletml::read("<bulletml>" + elements + "</bulletml>")}, capacity),
          shots(capacity, {.motion = true}) {}

    void start(u32 patterns, const bulletml::Settings& settings = {}) {
        while (patterns-- > 0) handles.push_back(*player.start(0, {}, settings));
    }
    void tick() { player.tick(shots, {}, rng); }

    bulletml::Player player;
    Shots<2> shots;
    std::vector<bulletml::Handle> handles;
};

constexpr const char* sleeper = "<action label='top'><wait>9999</wait></action>";

/// The time of `work` on a copy of `ready`.
double seconds_from(const Scripted& ready, auto work) {
    Scripted game = ready;
    return least_seconds([&] { game = ready; }, [&] { work(game); });
}

double stopping_patterns(bool hard) {
    Scripted ready(sleeper, hard ? 50'000 : 5'000);
    ready.start(ready.player.capacity());
    return seconds_from(ready, [](Scripted& game) {
        for (const bulletml::Handle handle : std::span(game.handles).last(2'000)) game.player.stop(handle);
    });
}

double vanishing_patterns(bool hard) {
    Scripted ready(sleeper + std::string("<action label='top2'><wait>$rank</wait><vanish/></action>"), 100'000);
    ready.start(hard ? 30'000 : 3'000, {.rank = 999_fx});
    ready.tick();
    ready.start(2'000);
    return seconds_from(ready, [](Scripted& game) { game.tick(); });
}

double replacing_patterns(bool hard) {
    Scripted ready(sleeper, 100'000);
    ready.start(hard ? 90'000 : 9'000);
    return seconds_from(ready, [](Scripted& game) {
        for (u32 i = 0; i < 2'000; ++i) {
            game.player.stop(game.handles[i]);
            game.player.start(0, {});
            game.player.start(0, {});
        }
    });
}

double patterns_after_a_peak(bool hard) {
    Scripted game(sleeper, hard ? 200'000 : 200);
    game.start(game.player.capacity());
    for (const bulletml::Handle handle : game.handles)
        if (handle.index % (game.player.capacity() / 200) != 0) game.player.stop(handle);
    bulletml::Player copy = game.player;
    return least_seconds([] {},
                         [&] {
                             for (int i = 0; i < 20; ++i) {
                                 game.tick();
                                 copy = game.player;
                                 if (!restore(snapshot(copy), copy) || copy != game.player) std::abort();
                             }
                         });
}

/// Every pattern wakes its own ring of shots in the same tick.
double own_signals(bool hard) {
    const script::Program program =
        *script::read(R"(pattern main { ring 30 { fire { wait for "go", aim } }, wait 3, signal "go" })");
    const u32 patterns = hard ? 2'000 : 200;
    Shots<2> shots(patterns * 30, program.options());
    script::Player player(program, patterns * 32);
    for (u32 i = 0; i < patterns; ++i)
        if (!player.start("main", within(0, world), {.scale = px})) std::abort();
    double slowest = 0;
    for (int tick = 0; tick < 6; ++tick)
        slowest = std::max(slowest, seconds_of([&] { player.tick(shots, Vec<2>{}, rng); }));
    return slowest;
}

double signals_from_the_game(bool hard) {
    const script::Program program =
        *script::read(R"(pattern main { ring 8 { fire { wait for "go", aim } }, wait 99 })");
    World<2> ready({.capacity = 4'000, .bounds = everywhere});
    std::vector<PatternId> ids(hard ? 400 : 40);
    for (PatternId& id : ids) id = *ready.play(program, "main", within(0, world));
    ready.tick();
    World<2> game = ready;
    return least_seconds([&] { game = ready; },
                         [&] {
                             for (const PatternId id : ids) game.signal(id, "go");
                             game.tick();
                         });
}

/// The time to read a file in which thousands of calls reach these statements.
double reading_seconds(const std::string& statements) {
    std::string text = "pattern p0 { " + statements + " }\n";
    for (int depth = 1; depth <= 12; ++depth) {
        const std::string callee = "p" + std::to_string(depth - 1);
        text.append("pattern p").append(std::to_string(depth)).append(" { ");
        text.append(callee).append(", ").append(callee).append(" }\n");
    }
    return least_seconds([] {},
                         [&] {
                             if (!script::read(text)) std::abort();
                         });
}

double long_number(bool hard) { return reading_seconds("wait 1." + std::string(hard ? 20'000 : 20, '3')); }

double long_names(bool hard) {
    const std::string name(hard ? 20'000 : 20, 'n');
    return reading_seconds("let " + name + " = 1, wait " + name + ", look \"" + name + "\", signal \"" + name + "\"");
}

}  // namespace

std::vector<Row> pattern_rows() {
    return {
        {"BulletML: stop among ten times the patterns", stopping_patterns, 4},
        {"BulletML: vanish among ten times the patterns", vanishing_patterns, 4},
        {"BulletML: start among ten times the patterns", replacing_patterns, 3},
        {"BulletML: roll back 200 after a peak of 200,000", patterns_after_a_peak, 6},
        {"ten times the patterns, each with its own signal", own_signals, 20},
        {"ten times the patterns, each signalled by the game", signals_from_the_game, 20},
        {"reading a long number that many calls reach", long_number, 5},
        {"reading long names that many calls reach", long_names, 5},
    };
}

}  // namespace cliffs
