// A round on a shooter's server: a rifleman with lag fires at running soldiers, and a grenade rolls to rest.
#include <salvo/salvo.hpp>
#include <salvo/state_ring.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <vector>

namespace {

using namespace salvo;

constexpr i32 metre = 1000;
constexpr Aabb3 world = Aabb3{}.grown(400 * metre);
constexpr std::array gravity{0_fx, 0_fx, -2.725_fx};  // 9.81 metres a second squared, at 60 ticks a second
constexpr Motion<3> ballistics{.accel = gravity, .drag = 0.000001_fx};
constexpr i32 muzzle_speed = 12 * metre;
constexpr u32 soldiers = 8, lag = 6, last_tick = 600;

constexpr std::array limb_names{"head", "chest", "left arm", "right arm", "left leg", "right leg"};
constexpr u32 limbs = limb_names.size();
using Hits = std::array<u32, limbs>;

/// Low ridges that run along y, one every 40 metres.
i32 height(i32 x) { return std::abs(std::abs(x) % (40 * metre) - 20 * metre) / 20; }

/// Walks along a step until it is under the ground, and gives the last point above.
std::optional<TerrainHit<3>> meet_ground(Vec<3> from, Vec<3> to, i32 radius) {
    const auto depth = [&](Vec<3> at) { return height(at.x) + radius - at.z; };
    constexpr i32 parts = 64;
    for (i32 i = 0; i < parts; ++i) {
        const Vec<3> at = from + (to - from) * Fixed::ratio(i + 1, parts);
        if (depth(at) <= std::max(depth(from), 0)) continue;  // it is above the ground, or on its way out
        return TerrainHit<3>{Fixed::ratio(i, parts), {Fixed{height(at.x - 100) - height(at.x + 100)}, 0_fx, 200_fx}};
    }
    return std::nullopt;
}

Vec<3> on_ground(i32 x, i32 y, i32 above = 0) { return {x, y, height(x) + above}; }

/// Where a soldier stands when a tick begins. Each runs to and fro across the line of fire.
Vec<3> feet(u32 soldier, u32 tick) {
    const auto n = static_cast<i32>(soldier), stride = static_cast<i32>((tick + 50 * soldier) % 400);
    return on_ground((30 + 25 * n) * metre, 20 * n * metre + std::abs(stride - 200) * (30 + 10 * n));
}

/// Every limb of every soldier when a tick ends. The limbs of one soldier share a key.
std::vector<Target<3>> pose(u32 tick) {
    std::vector<Target<3>> targets;
    for (u32 soldier = 0; soldier < soldiers; ++soldier) {
        const Vec<3> at = feet(soldier, tick + 1);
        const auto limb = [&](Vec<3> a, Vec<3> b, i32 radius) {
            Target<3>& part = targets.emplace_back(Target<3>::capsule(at + a, at + b, radius));
            part.moved = at - feet(soldier, tick);
            part.key = soldier;
        };
        limb({0, 0, 1650}, {0, 0, 1700}, 110);
        limb({0, 0, 1000}, {0, 0, 1350}, 180);
        for (const i32 side : {1, -1}) limb({0, 240 * side, 1400}, {0, 330 * side, 900}, 60);
        for (const i32 side : {1, -1}) limb({0, 100 * side, 800}, {0, 200 * side, 90}, 90);
    }
    return targets;
}

/// The shot that the client fired as this tick began, at what it then saw. Its hand shakes a little.
std::optional<ShotId> fire(Shots<3>& shots, u32 tick, Rng& rng) {
    const Vec<3> muzzle = on_ground(0, 0, 1500);
    const auto soldier = static_cast<u32>(rng.below(soldiers));
    const Vec<3> at = feet(soldier, tick), runs = feet(soldier, tick + 1) - at;
    const Vec<3> mark = at + Vec<3>{0, rng.range(-300, 300), rng.range(500, 1800)};
    const auto aim = lob(muzzle, mark, runs, muzzle_speed, ballistics);
    if (!aim) return std::nullopt;
    Motion<3> motion = ballistics;
    motion.vel = aim->vel;
    return shots.spawn({.pos = muzzle}, motion);
}

struct Score {
    u32 fired = 0;
    Hits hits{};

    u32 total() const { return std::accumulate(hits.begin(), hits.end(), 0U); }
    void count(std::span<const Strike<3>> strikes) {
        for (const Strike<3>& strike : strikes)
            if (strike.target < soldiers * limbs) ++hits[strike.target % limbs];
    }
};

Score play_rifle(Scene<3> scene, bool compensate) {
    StateRing<Scene<3>> history(lag + 1, scene);  // its length is the most lag that a client may claim
    Shots<3> shots(64, {.motion = true});
    Emitter rifle({.rate = {10, 60}});
    Rng rng(1);
    Score score;
    for (u32 tick = 0; tick < last_tick || !shots.empty(); ++tick) {
        scene.set_targets(pose(tick));
        history.save(tick, scene);
        const bool heard = rifle.tick(tick >= lag && tick < last_tick) != 0;
        if (const auto id = heard ? fire(shots, tick - lag, rng) : std::nullopt) {
            ++score.fired;
            for (u32 past = tick - lag; compensate && past < tick; ++past)
                if (const Scene<3>* then = history.find(past)) score.count(shots.catch_up(*id, world, *then).strikes);
        }
        shots.step(world);
        score.count(shots.collide(scene));
    }
    return score;
}

/// Says whether the grenade bounced, lay still when its fuse ran out, and hurt someone.
bool play_grenade(Scene<3> scene) {
    const Vec<3> hand = on_ground(10 * metre, 0, 1800);
    const auto arc = lob(hand, on_ground(26 * metre, 2 * metre), 230, gravity, Loft::high);
    if (!arc) return false;
    Shots<3> shots(1, {.motion = true});
    shots.spawn({.pos = hand, .life = 360, .pierce = UINT32_MAX, .radius = 40},
                {.accel = gravity, .bounces = 50, .vel = arc->vel, .restitution = 0.4_fx, .friction = 0.5_fx});

    std::size_t bounces = 0;
    for (u32 tick = 0; !shots.empty(); ++tick) {
        scene.set_targets(pose(tick));
        for (const Ended<3>& grenade : shots.step(world)) {
            std::vector<u32> hurt;
            scene.blast(hurt, grenade.pos, 6 * metre);
            const bool still = grenade.vel == Vec<3>{};
            std::printf("The grenade bounced %zu times, %s, and hurt %zu limbs.\n", bounces,
                        still ? "came to rest" : "rolled on", hurt.size());
            return bounces > 0 && still && !hurt.empty();
        }
        for (const Strike<3>& strike : shots.collide(scene))
            if (strike.target == scene.terrain_index()) ++bounces;
    }
    return false;
}

}  // namespace

int main() {
    Scene<3> scene;
    scene.set_terrain(meet_ground);

    const Score fair = play_rifle(scene, true), late = play_rifle(scene, false);
    for (u32 limb = 0; limb < limbs; ++limb) std::printf("%-10s %3u hits\n", limb_names[limb], fair.hits[limb]);
    std::printf("Of %u shots, %u hit. With no lag compensation, %u would have.\n", fair.fired, fair.total(),
                late.total());

    const bool grenade_worked = play_grenade(scene);
    return grenade_worked && std::ranges::count(fair.hits, 0U) == 0 && fair.total() > late.total() ? 0 : 1;
}
