// Ordinary situations in which cost must not blow up. Each times an easy case and a hard one.
//   cliffs [SEED] [PART OF A NAME]
// Fails if a hard case costs more than its row allows, or a row needs too much memory.
#include <salvo/bulletml.hpp>
#include <salvo/salvo.hpp>
#include <salvo/snapshot.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string>
#include <string_view>
#include <vector>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

using namespace salvo;
constexpr i32 px = 256, world = 8192 * px;
constexpr Aabb everywhere{{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}};
constexpr long most_megabytes = 160;
Rng rng(1);

Vec<2> within(i32 low, i32 high) { return {rng.range(low, high), rng.range(low, high)}; }
Shot<2> shot_in(i32 side) { return {.pos = within(0, side), .vel = within(-4 * px, 4 * px), .half = {3 * px, 3 * px}}; }
Target<2> target_in(i32 side) { return {Aabb::around(within(0, side), {12 * px, 12 * px})}; }

/// The quickest of seven runs of `work`, or of one if it is slow. `prepare` is off the clock.
double least_seconds(auto prepare, auto work) {
    const auto now = [] { return double(std::clock()) / CLOCKS_PER_SEC; };
    double least = 1e9;
    for (int run = 0; run < 7 && (run == 0 || least < 0.3); ++run) {
        prepare();
        const double began = now();
        work();
        least = std::min(least, now() - began);
    }
    return std::max(least, 1e-6);
}

double collide_seconds(Shots<2>& shots, const std::vector<Target<2>>& targets) {
    shots.step(everywhere);
    Shots<2> copy = shots;
    return least_seconds([&] { copy = shots; }, [&] { copy.collide(targets); });
}

double scrolling_walls(bool hard) {
    const u32 size = hard ? 10 : 1;
    const i32 side = hard ? world : world / 316 * 100;
    Shots<2> shots(10'000 * size, {.motion = true});
    while (!shots.full()) shots.spawn(shot_in(side), {.bounces = 9});
    std::vector<Target<2>> walls(1'000 * size);
    for (Target<2>& wall : walls) {
        wall = target_in(side);
        wall.moved = {0, px};
        wall.role = Role::wall;
    }
    return collide_seconds(shots, walls);
}

double one_spot(bool hard) {
    Shots<2> shots(hard ? 20'000 : 2'000);
    while (!shots.full()) shots.spawn(shot_in(8 * px));
    std::vector<Target<2>> crowd(hard ? 500 : 50);
    for (Target<2>& target : crowd) target = target_in(8 * px);
    return collide_seconds(shots, crowd);
}

double long_rays(bool hard) {
    Shots<2> shots(hard ? 10'000 : 1'000);
    while (!shots.full()) {
        const Vec<2> from = within(0, world);
        shots.spawn({.pos = from, .vel = within(0, world) - from, .life = 1U});
    }
    std::vector<Target<2>> targets(shots.size());
    for (Target<2>& target : targets) target = target_in(world);
    return collide_seconds(shots, targets);
}

double teams(bool hard) {
    const u32 count = hard ? 8 : 4;
    const auto home = [&](u32 i) { return Vec<2>{i32(i % count) * 200 * px, 0} + within(0, 60 * px); };
    Shots<2> shots(20'000);
    for (u32 i = 0; !shots.full(); ++i) shots.spawn({.pos = home(i), .half = {px, px}, .layers = ~(1U << i % count)});
    std::vector<Target<2>> targets;
    for (u32 i = 0; i < 2'000; ++i)
        targets.push_back({.box = Aabb::around(home(i), {12 * px, 12 * px}), .layers = 1U << i % count});
    return collide_seconds(shots, targets);
}

double piercing_beam(bool hard) {
    std::vector<Target<2>> targets(hard ? 5'000 : 500);
    for (Target<2>& target : targets) target = target_in(world);
    const Shot<2> beam{.pos = {-world, world / 2}, .vel = {3 * world, 0}, .half = {px, world}, .pierce = UINT32_MAX};
    std::vector<Strike<2>> strikes;
    return least_seconds([&] { strikes.clear(); }, [&] { cast(beam, targets, strikes); });
}

double after_a_peak(bool hard) {
    Shots<2> shots(hard ? 1'000'000 : 200);
    while (!shots.full()) shots.spawn(shot_in(world));
    for (u32 slot = 0; slot < shots.capacity(); ++slot)
        if (slot % (shots.capacity() / 200) != 0) shots.despawn({slot, 0});
    Shots<2> copy = shots;
    return least_seconds([] {},
                         [&] {
                             for (int i = 0; i < 20; ++i) {
                                 shots.step(everywhere);
                                 copy = shots;
                             }
                         });
}

double far_out(bool hard) {
    Shots<2> shots(50'000, {.motion = true});
    while (!shots.full())
        shots.spawn({.pos = within(0, world) + Vec<2>{hard ? 1'200'000'000 : 0, 0}, .vel = within(-999, 999)},
                    {.accel = {0_fx, 0.1_fx}});
    shots.step(everywhere);
    return least_seconds([] {}, [&] { shots.step(everywhere); });
}

double retagging(bool hard) {
    Shots<2> shots(50'000, {.motion = true});
    while (!shots.full()) shots.spawn(shot_in(world), {.thrust = 0.01_fx, .turn = 1000});
    shots.step(everywhere);
    return least_seconds([] {},
                         [&] {
                             for (u32 slot = 0; hard && slot < shots.capacity(); ++slot)
                                 shots.update({slot, 0}, [](Shot<2>& shot) { ++shot.tag; });
                             shots.step(everywhere);
                         });
}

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

struct Row {
    const char* name;
    double (*seconds)(bool hard);
    double most;  ///< times the easy case that the hard one may cost
};

constexpr Row rows[] = {
    {"scrolling walls, ten times the level", scrolling_walls, 25},
    {"all on one spot, ten times the shots and targets", one_spot, 130},
    {"long rays, ten times the rays and targets", long_rays, 40},
    {"eight teams, against four", teams, 2.5},
    {"a beam through ten times the targets", piercing_beam, 20},
    {"step and copy 200 shots after a peak of a million", after_a_peak, 1000},
    {"falling far from the origin, against near it", far_out, 3},
    {"a new tag for every curving shot, against none", retagging, 6},
    {"BulletML: stop among ten times the patterns", stopping_patterns, 4},
    {"BulletML: vanish among ten times the patterns", vanishing_patterns, 4},
    {"BulletML: start among ten times the patterns", replacing_patterns, 3},
    {"BulletML: roll back 200 after a peak of 200,000", patterns_after_a_peak, 6},
};

long peak_megabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return usage.ru_maxrss >> 20;
#else
    return usage.ru_maxrss >> 10;
#endif
}

bool measure(const Row& row) {
    const double easy = row.seconds(false), hard = row.seconds(true);
    const long megabytes = peak_megabytes();
    const bool holds = hard / easy <= row.most && megabytes <= most_megabytes;
    std::printf("%-52s %8.3f ms to %9.3f ms %7.1fx (at most %4g) %5ld MB%s\n", row.name, easy * 1e3, hard * 1e3,
                hard / easy, row.most, megabytes, holds ? "" : "  FAILS");
    return holds;
}

/// Measures in a process of its own, so that the peak of memory is this row's alone.
bool holds(const Row& row) {
    std::fflush(stdout);
    const pid_t child = fork();
    if (child == 0) std::exit(measure(row) ? 0 : 1);
    int status = 0;
    if (child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status)) return WEXITSTATUS(status) == 0;
    std::printf("%-52s did not finish\n", row.name);
    return false;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc > 1) rng = Rng(std::strtoull(argv[1], nullptr, 10));
    int tried = 0, held = 0;
    for (const Row& row : rows) {
        if (argc > 2 && std::string_view(row.name).find(argv[2]) == std::string_view::npos) continue;
        ++tried;
        held += holds(row);
    }
    std::printf("%d of %d hold\n", held, tried);
    return tried > 0 && held == tried ? 0 : 1;
}
