// A scene that uses a World: bodies that turn, homing, zones, clashes, answers and slopes, in 2D or 3D.
#pragma once

#include "../../world.hpp"
#include "events.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
struct SiegeScene {
    static constexpr u32 friends = 1, foes = 2;

    World<N> world{{.capacity = 256, .bounds = Span<N>{}.grown(40'000), .seed = 21, .clash = {friends, foes}}};
    BodyId hero, bubble;
    std::vector<BodyId> raiders;
    Emitter cannon{{.pattern = Fan{3, 50_deg}, .rate = {1, 5}, .speed = 700, .spread = 9_deg}};
    u64 events = 0;  ///< A hash of all that has been reported.

    static constexpr auto salvo_fields() { return "world hero bubble raiders cannon events"; }
    friend bool operator==(const SiegeScene&, const SiegeScene&) = default;

    SiegeScene() {
        Target<N> body = Target<N>::ball({}, 900), sword = Target<N>::capsule(at(1'500, 0, 0), at(9'000, 0, 0), 400);
        body.layers = sword.layers = foes;
        sword.role = Role::shield;
        sword.surface.gives_layers = friends;
        hero = world.add({body, sword}, {.graze = 2'000, .axis = {0, 1, 9}});
        bubble = world.add(Target<N>::ball(at(-15'000, 9'000, 0), 7'000), {.pace = Fixed::ratio(1, 5)});

        const std::uint8_t floor[] = {1, 2, 1, 1, 2, 2, 1, 1};
        Target<N> slope = Target<N>::capsule(at(1'000, 7'000, 4'000), at(7'000, 1'000, 4'000), 900);
        slope.role = Role::wall;
        note(static_cast<bool>(
            world.set_tiles(at(-32'000, 26'000, -4'000), at(8'000, 8'000, 8'000), at(8, 1, 1), floor)));
        note(static_cast<bool>(world.set_kind(2, slope)));
    }

    void tick() {
        const auto now = static_cast<i32>(world.ticks());
        world.set_pace(now % 100 < 80 ? Fixed{1} : Fixed::ratio(now % 7, 3));
        world.move(hero, at(now % 80 * 100, -now % 50 * 60, 0));
        world.turn(hero, now * 23_deg);
        world.move(bubble, at(-15'000 + 90 * now, 9'000, 0));
        raid(now);
        fire(now);

        const Events<N> all = world.tick([&](const StrikeEvent<N>& strike) {
            if (strike.role != Role::body || strike.data != 1) return Answer<N>{};
            return strike.age % 2 == 0 ? Answer<N>::bounce() : Answer<N>::redirect(at(strike.vel.y, 500, 0));
        });
        for (const StrikeEvent<N>& strike : all.strikes) {
            note(strike.shot.index, strike.body.key, strike.part, strike.time.raw(), strike.pos, strike.vel);
            if (strike.role == Role::body && strike.body != hero && strike.age % 3 == 0) world.remove(strike.body);
        }
        for (const ClashEvent<N>& clash : all.clashes) note(clash.shot.pos, clash.other.pos, clash.time.raw());
        for (const EndEvent<N>& end : all.endings) note(end.shot.index, static_cast<u32>(end.cause), end.data, end.age);
    }

private:
    static constexpr Vec<N> at(i32 x, i32 y, i32 z) { return point_at<N>(x, y, z); }

    void raid(i32 now) {
        std::erase_if(raiders, [&](BodyId id) { return !world.contains(id); });
        if (raiders.size() < 12) {
            Target<N> raider = Target<N>::ball(at(now * 7'919 % 60'000 - 30'000, -25'000, now % 5 * 300), 1'500);
            raider.layers = friends;
            raiders.push_back(world.add(raider, {.data = world.ticks()}));
        }
        const Vec<N> goal = world.get(hero)->pos;
        for (const BodyId id : raiders) {
            const Vec<N> pos = world.get(id)->pos;
            world.move(id, pos + (goal - pos) / 90);
            if ((id.key + world.ticks()) % 19 == 0)
                world.spawn(
                    {.pos = pos, .vel = (goal - pos) / 30, .life = 90, .radius = 300, .layers = foes, .owner = id.key},
                    {.seek = 2_deg});
        }
    }

    void fire(i32 now) {
        const Shot<N> shot{.pos = world.get(hero)->pos,
                           .life = 70,
                           .pierce = 1,
                           .radius = 350,
                           .layers = friends,
                           .owner = hero.key,
                           .data = world.ticks() % 3};
        const auto aim = [&] {
            if constexpr (N == 2) return Aim2::angle(now * 7_deg);
            if constexpr (N == 3) return Aim3::basis({now % 9 - 4, now % 11 - 5, 0});
        }();
        note(cannon
                 .shoot(world, shot, aim, true, world.rng(),
                        Motion<N>{.seek = now % 2 * 5_deg, .bounces = 2, .ricochet = now % 3 == 0})
                 .spawned);
        if (now % 40 != 0) return;
        world.spawn({.pos = at(-30'000, 0, 0),
                     .life = 12,
                     .radius = 200,
                     .layers = friends,
                     .length = 90'000,
                     .beam = BeamRules{.warn = 3}},
                    {.turn = 1_deg, .bounces = 2, .heading = at(1, 1, 0)});
        world.spawn({.pos = at(now * 50, 15'000, 0), .vel = at(0, 900, 0), .radius = 200, .trail = 20});
    }

    void note(const auto&... values) { (mix_into(events, values), ...); }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
