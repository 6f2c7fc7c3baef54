// The game: two ships that shoot at each other. It knows nothing of the network.
#pragma once

#include <salvo/salvo.hpp>

#include <array>

namespace rollback {

using namespace salvo;

struct Input {
    i32 climb = 0;  ///< -1, 0 or 1
    bool trigger = false;

    friend bool operator==(const Input&, const Input&) = default;
};

inline constexpr Fire cannon{
    .pattern = Fan{3, 20_deg}, .rate = {1, 6}, .burst = Burst{3, 2, 5}, .speed = 900, .spread = 2_deg};

struct Ship {
    Vec<2> pos;
    Emitter gun{cannon};
    u32 hits_taken = 0;

    static constexpr auto salvo_fields() { return "pos gun hits_taken"; }
};

struct Duel {
    Shots<2> shots{512};
    std::array<Ship, 2> ships{Ship{.pos = {-30'000, 0}}, Ship{.pos = {30'000, 0}}};
    Rng rng{7};

    static constexpr auto salvo_fields() { return "shots ships rng"; }

    void tick(const std::array<Input, 2>& inputs) {
        std::array<Aabb, 2> hulls;
        for (u32 side = 0; side < 2; ++side) {
            Ship& ship = ships[side];
            ship.pos.y += 400 * inputs[side].climb;
            ship.gun.tick2(ship.pos, Aim2::at(ships[1 - side].pos), inputs[side].trigger, rng, [&](Vec<2> vel) {
                shots.spawn({.pos = ship.pos, .vel = vel, .half = {200, 200}, .life = 120, .tag = side});
            });
            hulls[side] = Aabb::around(ship.pos, {1'500, 1'500});
        }
        shots.step(Aabb{}.grown(100'000));
        const auto is_foe = [&](ShotId id, u32 target) { return shots.get(id)->tag != target; };
        for (const Strike<2>& strike : shots.collide(hulls, is_foe)) ++ships[strike.target].hits_taken;
    }
};

}  // namespace rollback
