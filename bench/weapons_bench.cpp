// What a rule for weapons costs when every shot uses it, beside the same shots without it.
#include "support/scene.hpp"

#include <salvo/flight.hpp>

namespace bench {
namespace {

constexpr i32 px = 256, reach = 1000 * px;
constexpr u32 count = 2000;

/// Shots of one kind, over a floor and among 300 enemies.
auto fly(const Shot<2>& kind, const std::optional<Motion<2>>& motion) {
    return [=](benchmark::State& state) {
        Rng rng(1);
        std::vector<Target<2>> targets;
        for (u32 key = 0; key < 300; ++key) {
            targets.push_back(Target<2>::ball(scatter<2>(rng, reach), 10 * px));
            targets.back().key = key;
        }
        Scene<2> scene;
        scene.set_targets(targets);
        scene.set_fixed({Target<2>{.box = {{-reach, -2 * reach}, {reach, -reach}}, .role = Role::wall}});

        Shots<2> shots(count, {.motion = true});
        const auto refill = [&] {
            for (Shot<2> shot = kind; !shots.full();) {
                shot.pos = scatter<2>(rng, reach - 10 * px);
                shot.vel = scatter<2>(rng, 4 * px);
                static_cast<void>(motion ? shots.spawn(shot, *motion) : shots.spawn(shot));
            }
        };
        const auto tick = [&] {
            shots.step(Aabb{}.grown(reach + 50 * px), scene);
            return shots.collide(scene).size();
        };
        for (int warm = 0; warm < 600; ++warm) {
            refill();
            tick();
        }
        for ([[maybe_unused]] auto round : state) {
            refill();
            timed(state, tick);
        }
    };
}

/// Aims a rifle at 100 runners, from 100 to 300 metres away.
auto aim(Fixed drag) {
    return [=](benchmark::State& state) {
        const Motion<3> bullet{.accel = {0_fx, 0_fx, -2.725_fx}, .drag = drag};
        for ([[maybe_unused]] auto round : state) {
            timed(state, [&] {
                u32 ticks = 0;
                for (i32 x = 100'000; x < 300'000; x += 2000) {
                    const Vec<3> runner{x, 5000, 0};
                    const auto arc = drag == 0_fx ? lob(Vec<3>{}, runner, 12'000, bullet.accel)
                                                  : lob(Vec<3>{}, runner, {0, 80, 0}, 12'000, bullet);
                    ticks += arc.value_or(Lob<3>{}).ticks;
                }
                return ticks;
            });
        }
    };
}

const Rows rows([] {
    const auto compare = [](const Row& row, const auto& with, const auto& without) {
        add(row, "salvo", with);
        add(row, "without it", without);
    };
    const Shot<2> round{.radius = 3 * px};
    const std::array gravity{0_fx, -64_fx};
    compare({"weapons, an owner", count, 100}, fly({.radius = 3 * px, .owner = 0}, {}), fly(round, {}));
    compare({"weapons, half pace", count, 100}, fly({.radius = 3 * px, .pace = 0.5_fx}, {}), fly(round, {}));
    compare({"weapons, seeking the nearest", count, 100},
            fly(round, Motion<2>{.seek = 4_deg, .reach = 300 * px, .arrive = true}),
            fly(round, Motion<2>{.seek = 4_deg}));
    compare({"weapons, at rest", count, 100},
            fly(round, Motion<2>{.accel = gravity, .bounces = 99, .restitution = 0.3_fx, .friction = 1_fx}),
            fly(round, Motion<2>{.accel = gravity}));
    compare({"weapons, lob with drag", 100, 5}, aim(0.000001_fx), aim(0_fx));
});

}  // namespace
}  // namespace bench
