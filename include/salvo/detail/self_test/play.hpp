// A scene that uses motions, round shots, walls, casts, emitters and followers, in 2D or 3D.
#pragma once

#include "../../cast.hpp"
#include "../../emitter.hpp"
#include "../../lob.hpp"
#include "../../member.hpp"
#include "../../mover.hpp"
#include "../../shots.hpp"
#include "events.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
class PlayScene {
public:
    Shots<N> shots{2048, {.motion = true, .keys = 3, .fly_in = true}};
    Rng rng = Rng(92).fork(10 + N);
    Emitter guns[8];
    Mover<N> leader{{}, 420};
    Member<N> wingman{.offset = at(-4'000, 6'000, 900), .limit = 500};
    u32 ticks = 0;
    u64 events = 0;  ///< A hash of all that has been reported.

    PlayScene() {
        for (u32 i = 0; i < 8; ++i) {
            const Pattern patterns[] = {Fan{5, 70_deg}, Ring{7}, Spiral{3, 11_deg}, Crown{4, 25_deg}};
            const auto n = static_cast<i32>(i);
            guns[i].fire = {.pattern = patterns[i % 4],
                            .rate = {1, 5 + i},
                            .speed = 500 + 90 * n,
                            .spread = n % 3 * 1'500,
                            .muzzle = n % 2 * 2'000,
                            .stack = {1 + i / 6, 150}};
        }
    }

    void tick() {
        const Vec<N> route[] = {at(20'000, 0, 0), at(20'000, 25'000, 4'000), at(-30'000, -10'000, -4'000)};
        const Vec<N> was = leader.pos, moved = leader.walk(route) - was;
        const Vec<N> goals[] = {leader.pos, wingman.step(leader.pos, moved)};
        fire(moved);

        for (const Ended<N>& end : shots.step(Span<N>{}.grown(60'000), goals))
            note(end.id.index, end.end == End::left, end.pos, end.vel);
        for (const ShotId id : shots.alarms()) {
            shots.update(id, [](Shot<N>& shot) {
                shot.vel = -shot.vel;
                shot.radius += 200;
            });
            shots.set_motion(id, {.turn = -2_deg, .bounces = 1});
        }

        const auto paddle = static_cast<i32>(ticks) * 150 - 25'000;
        const Target<N> targets[] = {
            {.box = {leader.pos, leader.pos}, .radius = 2'500, .moved = moved, .layers = 1, .key = 1},
            {.box = {leader.pos, leader.pos}, .radius = 9'000, .moved = moved, .key = 2, .role = Role::sensor},
            {.box = Span<N>::around(wingman.pos, at(3'000, 0, 1'500)), .radius = 1'000, .layers = 2},
            {.box = Span<N>::around(at(-15'000, 20'000, 0), at(5'000, 4'000, 9'000))},
            {.box = {at(-70'000, -41'000, -70'000), at(70'000, -40'000, 70'000)}, .role = Role::wall},
            {.box = {at(35'000, -20'000, 0), at(35'000, -20'000, 0)}, .radius = 8'000, .role = Role::wall},
            {.box = Span<N>::around(at(paddle, 35'000, 0), at(8'000, 900, 30'000)),
             .moved = at(150, 0, 0),
             .role = Role::wall},
        };
        const auto note_strike = [&](const Strike<N>& strike) { note(strike); };
        for (const Strike<N>& strike :
             shots.collide(targets, [](const Strike<N>& s) { return s.shot.index % 11 != 0; }))
            note_strike(strike);
        cast(Shot<N>{.pos = wingman.pos, .vel = at(-paddle, -90'000, 300), .pierce = 2, .radius = 700}, targets,
             note_strike);
        note(shots.within(targets[3].box.grown(5'000)).size());
        if (++ticks % 90 == 0) note(shots.cancel(Target<N>::ball(leader.pos, 20'000)).size());
    }

private:
    static constexpr Vec<N> at(i32 x, i32 y, i32 z) { return point_at<N>(x, y, z); }

    void fire(Vec<N> leader_vel) {
        std::array<Fixed, N> gravity{};
        gravity[1] = Fixed::ratio(-19, 3);
        const Motion<N> motions[] = {
            {.accel = gravity, .keep = Fixed::ratio(199, 200), .max_speed = Fixed{900}, .bounces = 2},
            {.thrust = Fixed{-12}, .min_speed = Fixed{-400}, .turn = 400, .delay = 7},
            {.thrust = Fixed::ratio(7, 3), .max_speed = Fixed{800}, .seek = 3_deg, .goal = 1, .bounces = 1},
            {.keep = Fixed::ratio(49, 50), .min_speed = Fixed{300}, .turn = -1'500, .bounces = 9, .axis = {1, 2, 3}},
            {.accel = gravity, .thrust = Fixed{5}, .turn = 700, .seek = 1_deg, .vel = gravity},
        };
        for (u32 i = 0; i < 8; ++i) {
            const auto n = static_cast<i32>(i);
            const Shot<N> shot{.pos = at(17'000 * n - 68'000, 9'000 * (n % 3) - 8'000, 700 * n),
                               .half = at(200, 100 * (n % 2), 150),
                               .life = 120 + 10 * i,
                               .pierce = i % 3,
                               .tag = i,
                               .radius = n % 3 * 250,
                               .layers = 1 + i % 3,
                               .once = i % 2 == 0,
                               .alarm = i == 6 ? std::optional(25U) : std::nullopt};
            const auto aim = [&] {
                if constexpr (N == 2) return Aim2::at(leader.pos, leader_vel);
                if constexpr (N == 3) return Aim3::at(leader.pos, leader_vel);
            }();
            note((i < 5 ? guns[i].shoot(shots, shot, aim, true, rng, motions[i])
                        : guns[i].shoot(shots, shot, aim, true, rng))
                     .spawned);
        }
        const Vec<N> mortar = at(-30'000, -35'000, 0);
        if (const auto arc = ticks % 10 == 0
                                 ? lob(mortar, wingman.pos, 1'100, gravity, ticks % 20 == 0 ? Loft::low : Loft::high)
                                 : std::nullopt)
            shots.spawn({.pos = mortar, .life = arc->ticks}, {.accel = gravity, .vel = arc->vel});
    }

    void note(const auto&... values) { (mix_into(events, values), ...); }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
