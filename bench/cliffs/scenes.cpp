// Cliffs in a whole tick of a pool in a scene.
#include "cliffs.hpp"

#include <cstdlib>

namespace cliffs {
namespace {

constexpr i32 level = 4'000 * px;

template <std::size_t N>
double tick_seconds(Shots<N>& shots, const Scene<N>& scene) {
    return least_seconds([] {},
                         [&] {
                             shots.step(Span<N>{}.grown(1 << 29), scene);
                             shots.collide(scene);
                         });
}

/// 3,000 round enemies in a square. All but the first are on these layers.
Scene<2> horde(i32 side = level, u32 layers = all_layers) {
    std::vector<Target<2>> enemies(3'000);
    for (Target<2>& enemy : enemies) enemy = Target<2>::ball(within(0, side), 12 * px);
    for (Target<2>& enemy : std::span(enemies).subspan(1)) enemy.layers = layers;
    Scene<2> scene;
    scene.set_targets(enemies);
    return scene;
}

struct Beams {
    bool slanted = true;
    i32 length = 2'000 * px;
    Angle turn = 0;
    bool among_walls = false;  ///< If so, one tile in a hundred is a wall that stops them.
};

double beam_seconds(const Beams& beams) {
    Scene<2> scene = horde();
    if (beams.among_walls) {
        constexpr i32 tile = 8 * px, side = level / tile;
        std::vector<std::uint8_t> kinds(std::size_t{side} * side);
        for (std::uint8_t& kind : kinds) kind = rng.below(100) == 0;
        if (!scene.set_tiles({}, {tile, tile}, {side, side}, kinds)) std::abort();
    }
    Shots<2> shots(200, {.motion = true, .beams = true});
    while (!shots.full()) {
        const Motion<2> motion{.turn = beams.turn, .heading = beams.slanted ? within(-999, 999) : Vec<2>{1, 0}};
        shots.spawn({.pos = within(0, level),
                     .radius = 3 * px,
                     .length = beams.length,
                     .beam = BeamRules{.stops_at_walls = beams.among_walls}},
                    motion);
    }
    shots.step(everywhere);
    return tick_seconds(shots, scene);
}

double slanted_beams(bool hard) { return beam_seconds({.slanted = hard}); }
double turning_beams(bool hard) { return beam_seconds({.slanted = hard, .turn = 500}); }
double endless_beams(bool hard) { return beam_seconds({.length = (hard ? 100'000 : 2'000) * px, .among_walls = true}); }

double long_trails(bool hard) {
    const u32 points = hard ? 500 : 50;
    Shots<2> shots(200, {.trail = points});
    while (!shots.full())
        shots.spawn({.pos = within(0, level),
                     .vel = within(-3 * px, 3 * px),
                     .pierce = UINT32_MAX,
                     .radius = 3 * px,
                     .trail = points});
    for (u32 tick = 0; tick < points; ++tick) shots.step(everywhere);
    return tick_seconds(shots, horde());
}

/// Seekers all over the level, which can strike only the first layer.
double seeking_seconds(const Scene<2>& scene) {
    Shots<2> shots(2'000, {.motion = true});
    while (!shots.full())
        shots.spawn({.pos = within(0, level), .vel = within(-px, px), .pierce = UINT32_MAX, .layers = 1},
                    {.seek = 3'000, .reach = 9'000 * px});
    return tick_seconds(shots, scene);
}

double far_clump(bool hard) { return seeking_seconds(horde(hard ? 120 * px : level)); }
double foe_among_friends(bool hard) { return seeking_seconds(horde(level, hard ? 2 : 1)); }

double half_pace(bool hard) {
    Shots<2> shots(100'000);
    while (!shots.full()) shots.spawn(shot_in(world));
    if (hard) shots.set_pace(0.5_fx);
    Scene<2> scene;
    scene.set_targets({target_in(world)});
    return tick_seconds(shots, scene);
}

/// In the easy case they start so high that they are still falling.
double resting_grenades(bool hard) {
    Target<3> slope = Target<3>::turned_box({}, {level, 16 * px, level}, Facing<3>{Vec<3>{100, 10, 0}});
    slope.role = Role::wall;
    Scene<3> scene;
    scene.set_fixed({slope});
    const i32 height = (hard ? 30 : 900'000) * px;
    Shots<3> shots(1'000, {.motion = true});
    while (!shots.full()) {
        const Vec<2> ground = within(0, 1'000 * px);
        shots.spawn({.pos = {ground.x, ground.x / 10 + height, ground.y}, .radius = 4 * px},
                    {.accel = {0_fx, -64_fx, 0_fx}, .bounces = 50, .restitution = 0.3_fx, .friction = 0.5_fx});
    }
    for (int tick = 0; tick < 100; ++tick) {
        shots.step(Span<3>{}.grown(1 << 29));
        shots.collide(scene);
    }
    return tick_seconds(shots, scene);
}

}  // namespace

std::vector<Row> scene_rows() {
    return {
        {"beams at any angle, against level ones", slanted_beams, 3},
        {"turning beams at any angle, against level ones", turning_beams, 3},
        {"endless beams that walls stop, against short ones", endless_beams, 2},
        {"trails ten times as long", long_trails, 20},
        {"seeking a far clump, against a spread crowd", far_clump, 5},
        {"seeking one foe among 3,000 friends, against foes", foe_among_friends, 3},
        {"a whole pool at half pace, against full pace", half_pace, 8},
        {"grenades at rest on a slope, against falling", resting_grenades, 5},
    };
}

}  // namespace cliffs
