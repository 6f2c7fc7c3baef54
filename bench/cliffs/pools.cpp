// Cliffs in a pool by itself, or with a list of targets.
#include "cliffs.hpp"

namespace cliffs {
namespace {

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

/// Two volleys that are each in one small spot, and begin the tick this far apart.
double clash_seconds(u32 count, i32 gap) {
    Shots<2> ours(count), theirs(count);
    for (const i32 side : {-1, 1}) {
        for (Shots<2>& volley = side < 0 ? ours : theirs; !volley.full();) {
            Shot<2> shot = shot_in(4 * px);
            shot.pos.x += side * gap / 2;
            shot.vel.x -= side * gap;
            volley.spawn(shot);
        }
    }
    ours.step(everywhere);
    theirs.step(everywhere);
    Shots<2> our_copy = ours, their_copy = theirs;
    return least_seconds(
        [&] {
            our_copy = ours;
            their_copy = theirs;
        },
        [&] { our_copy.clash(their_copy); });
}

double volleys_on_one_spot(bool hard) { return clash_seconds(hard ? 3'000 : 300, 0); }
double volleys_head_on(bool hard) { return clash_seconds(hard ? 3'000 : 300, 20 * px); }

}  // namespace

std::vector<Row> pool_rows() {
    return {
        {"scrolling walls, ten times the level", scrolling_walls, 25},
        {"all on one spot, ten times the shots and targets", one_spot, 130},
        {"long rays, ten times the rays and targets", long_rays, 40},
        {"eight teams, against four", teams, 2.5},
        {"a beam through ten times the targets", piercing_beam, 20},
        {"step and copy 200 shots after a peak of a million", after_a_peak, 1000},
        {"falling far from the origin, against near it", far_out, 3},
        {"a new tag for every curving shot, against none", retagging, 6},
        {"two volleys clash on one spot, ten times the shots", volleys_on_one_spot, 130},
        {"two volleys clash head on, ten times the shots", volleys_head_on, 130},
    };
}

}  // namespace cliffs
