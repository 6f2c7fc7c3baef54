// A scene that uses owners, re-hits, bounces, shields, pace, edges, homing and magazines, in 2D or 3D.
#pragma once

#include "../../emitter.hpp"
#include "../../flight.hpp"
#include "../../shots.hpp"
#include "events.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
class WeaponScene {
public:
    Shots<N> shots{96, {.motion = true, .keys = 2}};
    Emitter gun{{.pattern = Fan{2, 50_deg},
                 .rate = {1, 3},
                 .speed = 500,
                 .spread = 30_deg,
                 .muzzle = 900,
                 .swept = true,
                 .magazine = 7,
                 .reload = 9}};
    Rng rng = Rng(92).fork(30 + N);
    u32 ticks = 0;
    u64 events = 0;  ///< A hash of all that has been reported.

    static constexpr auto salvo_fields() { return "shots gun rng ticks events"; }
    friend bool operator==(const WeaponScene&, const WeaponScene&) = default;

    void tick() {
        const auto now = static_cast<i32>(ticks++ % 1'000);
        const std::vector<Target<N>> world = world_at(now);
        fire(now, world[0].box.min);
        if (now % 3 == 0) shots.set_pace(Fixed::ratio(2 + now / 30 % 3, 3));
        note(shots.set_pace(Target<N>::ball(at(6'000, 3'000, 0), 4'000), Fixed::ratio(now % 7, 5)));
        note(shots.step(bounds, world).size());
        for (const Strike<N>& strike : shots.collide(world)) note(strike);
    }

private:
    static constexpr Span<N> bounds = Span<N>{}.grown(15'000);

    static constexpr Vec<N> at(i32 x, i32 y, i32 z) { return point_at<N>(x, y, z); }

    /// A player with a shield, a lift, a slope, and three enemies.
    static std::vector<Target<N>> world_at(i32 now) {
        const Vec<N> player = at(30 * now - 6'000, 0, 0), lift = at(0, 11 * now, 0);
        std::vector<Target<N>> all{
            Target<N>::ball(player, 700),
            Target<N>::capsule(player + at(1'500, -2'000, 0), player + at(2'500, 2'000, 300), 400),
            {{at(-15'000, -14'000, -15'000) + lift, at(0, -9'000, 15'000) + lift}},
            Target<N>::capsule(at(0, -13'000, 0), at(14'000, -9'000, 0), 3'000)};
        all[0].moved = all[1].moved = at(30, 0, 0);
        all[0].key = all[1].key = 1;
        all[1].role = Role::shield;
        all[2].moved = at(0, 11, 0);
        all[2].role = all[3].role = Role::wall;
        for (i32 i = 0; i < 3; ++i) {
            all.push_back(Target<N>::ball(at(1'500 * i - 5'000 + 20 * now, 4'000 - 5 * now, 200 * i), 800));
            all.back().moved = at(20, -5, 0);
            all.back().key = static_cast<u32>(2 + i);
        }
        return all;
    }

    void fire(i32 now, Vec<N> player) {
        Motion<N> ball{
            .bounces = 9, .restitution = 0.6_fx, .friction = 0.2_fx, .edge = EdgeRule::bounce, .drag = 0.00002_fx};
        ball.accel[1] = -24_fx;
        const Motion<N> kinds[] = {ball,
                                   {.seek = 3_deg, .reach = 9'000, .arrive = true, .lead = true},
                                   {.thrust = 9_fx, .edge = EdgeRule::wrap, .drift = at(30, 0, 0)},
                                   {.keep = 0.98_fx, .goal = 4, .pull = 12_fx}};
        const Shot<N> shot{.pos = player, .life = 130, .pierce = 2, .radius = 120, .owner = 1};
        const AimIn<N> aim = AimIn<N>::at(at(-9'000, 3'000 - 40 * now, 0));
        gun.shoot(shots, shot, aim, true, rng, kinds[now / 3 % 4], [&](ShotId id, u32 place) {
            if (place == 1 && now % 5 == 0) shots.steer(id, AimIn<N>::at(at(0, 9'000, 500)));
        });
        note(gun.rounds(), gun.reloading());

        if (now % 100 == 0)
            shots.spawn({.pos = player + at(0, 2'500, 0),
                         .vel = at(0, 9, 0),
                         .life = 99,
                         .pierce = 99,
                         .radius = 2'500,
                         .once = true,
                         .owner = 1,
                         .rehit = 6},
                        {.turn = -4_deg, .attached = true});
        if (now % 20 != 10) return;

        // An enemy's shell and bullet, of which the second was fired three ticks ago.
        const Vec<N> turret = at(11'000, 1'000, 0);
        if (const std::optional<Lob<N>> arc = lob(turret, player, at(30, 0, 0), 900, ball)) {
            ball.vel = arc->vel;
            note(arc->ticks, shots.spawn({.pos = turret, .life = 90, .radius = 100}, ball).has_value());
        }
        const ShotId late = shots.spawn({.pos = turret, .vel = (player - turret) / 5, .owner = 2}).value_or(ShotId{});
        for (i32 then = now - 3; then < now; ++then)
            for (const Strike<N>& strike : shots.catch_up(late, bounds, world_at(then)).strikes) note(strike);
    }

    void note(const auto&... values) { (mix_into(events, values), ...); }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
