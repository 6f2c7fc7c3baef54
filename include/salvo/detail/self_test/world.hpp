// A scene that uses tiles, terrain, queries, shapes at any angle, lasers and clashes, in 2D or 3D.
#pragma once

#include "../../scene.hpp"
#include "../../shots.hpp"
#include "../../sim/math.hpp"
#include "events.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
class WorldScene {
public:
    Shots<N> shots{128, {.motion = true, .keys = 2, .trail = 6, .beams = true, .ages = true}};
    Scene<N> scene;
    Rng rng = Rng(92).fork(20 + N);
    u32 ticks = 0;
    u64 events = 0;  ///< A hash of all that has been reported.

    static constexpr auto salvo_fields() { return "shots scene rng ticks events"; }
    friend bool operator==(const WorldScene&, const WorldScene&) = default;

    WorldScene() {
        std::uint8_t kinds[N == 2 ? 144 : 432];
        for (std::uint8_t& kind : kinds) kind = static_cast<std::uint8_t>(greater(rng.range(-17, 3), 0));
        note(bool(scene.set_tiles(at(-18'000, -15'000, -4'500), at(3'000, 2'500, 3'000), at(12, 12, 3), kinds)),
             bool(scene.set_kind(2, Role::wall, 1)), bool(scene.set_kind(3, Role::body)));

        Target<N> fixed[] = {Target<N>::capsule(at(-16'000, 9'000, -900), at(-3'000, 14'000, 900), 1'200),
                             Target<N>::turned_box(at(9'000, 9'000, 0), at(4'000, 1'500, 3'000), facing(25_deg)),
                             Target<N>::capsule(at(-15'000, -9'000, 0), at(-9'000, -13'000, 50), 0)};
        if constexpr (N == 2) fixed[0] = *Target<2>::polygon({{-16'000, 9'000}, {-3'000, 14'000}, {-15'000, 15'000}});
        for (Target<N>& wall : fixed) wall.role = Role::wall;
        scene.set_fixed(fixed);
        scene.set_terrain(ground);
    }

    void tick() {
        const auto phase = static_cast<i32>(ticks++ % 1'000);
        note(bool(scene.scroll(at(3 * phase, 0, 0), at(3, 0, 0))));
        const Vec<N> walker = at(70 * phase - 10'000, 500, 0), moved = at(70, 0, 0);
        Target<N> targets[] = {Target<N>::capsule(walker, walker + at(2'000, 5'000, 700), 900),
                               Target<N>::turned_box(-walker, at(2'500, 800, 2'000), facing(phase * 2_deg), 300),
                               Target<N>::ball(walker, 4'000), Target<N>::ball(at(0, -7'000, 0), 1'500)};
        targets[0].moved = targets[2].moved = moved;
        targets[0].key = targets[1].key = 7;
        targets[2].role = Role::sensor;
        scene.set_targets(targets);

        fire();
        const u32 prey = scene.nearest(at(0, -3'000, 0), 9'000).value_or(0);
        note(prey, shots.step(Span<N>{}.grown(22'000), {scene.target(prey).box.min}).size());
        for (const ShotClash<N>& clash : shots.clash(shots, 1, 2))
            note(clash.shot.index, clash.other.index, clash.gone, clash.time.raw(), clash.other_contact);
        for (const Strike<N>& strike : shots.collide(scene)) {
            note(strike);
            if (const std::optional<Vec<N>> cell = scene.cell(strike.target); cell && strike.gone && strike.tag == 0)
                note(bool(scene.set_tile(*cell, 0)));
        }
        ask(walker, targets[1]);
    }

private:
    static constexpr Vec<N> at(i32 x, i32 y, i32 z) { return point_at<N>(x, y, z); }

    static Facing<N> facing(i32 angle) {
        const Vec<2> along = sim::polar(angle, 1'000);
        return Facing<N>(at(along.x, along.y, 300));
    }

    /// The plane y = -16,000.
    static std::optional<TerrainHit<N>> ground(Vec<N> from, Vec<N> to, i32 radius) {
        const i64 height = greater<i64>(i64{from.y} - radius + 16'000, 0), fall = i64{from.y} - to.y;
        if (height >= fall) return std::nullopt;
        TerrainHit<N> hit{.time = Fixed::from_raw((height << 24) / fall << 8)};
        hit.normal[1] = Fixed{1};
        return hit;
    }

    /// A braced list draws its numbers in order.
    Vec<N> within(i32 reach) {
        const Vec<3> drawn{rng.range(-reach, reach), rng.range(-reach, reach), rng.range(-reach, reach) / 8};
        return at(drawn.x, drawn.y, drawn.z);
    }

    void fire() {
        const auto shot = [&](u32 tag) {
            return Shot<N>{.pos = within(12'000),
                           .vel = within(700),
                           .life = 60,
                           .pierce = tag % 3,
                           .tag = tag,
                           .layers = 1 + tag % 2};
        };
        Shot<N> arrow = shot(0), ball = shot(1), snake = shot(2), beam = shot(3);
        arrow.length = 1'800;
        arrow.radius = ticks % 2 == 0 ? 0 : 150;
        shots.spawn(arrow, {.bounces = 2});
        ball.radius = 300;
        shots.spawn(ball, {.seek = 2_deg, .bounces = 3});
        snake.radius = 200;
        snake.trail = 6;
        snake.once = true;
        if (ticks % 4 == 0) shots.spawn(snake, {.turn = 5_deg, .bounces = 1});
        beam.radius = 400;
        beam.length = 15'000;
        beam.beam = BeamRules{.warn = 5, .grow = 8, .fade = 8, .stops_at_walls = ticks % 50 != 0};
        const Vec<N> heading = std::exchange(beam.vel, {});
        if (ticks % 25 == 0) shots.spawn(beam, {.turn = -3_deg, .heading = heading});
    }

    void ask(Vec<N> eye, const Target<N>& area) {
        const Vec<N> spot = within(15'000);
        u32 nearest[3];
        std::vector<u32> found;
        for (const u32 index : scene.nearest(nearest, spot, 14'000)) note(index);
        for (const u32 index : scene.within(found, area)) note(index);
        for (const u32 index : scene.blast(found, spot, 7'000)) note(index);
        note(scene.sees(eye, spot), shots.within(area).size());
        cast(Shot<N>{.pos = spot, .vel = eye - spot - spot, .pierce = 3, .radius = 90, .length = 700}, scene,
             [&](const Strike<N>& strike) { note(strike); });
    }

    void note(const auto&... values) { (mix_into(events, values), ...); }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
