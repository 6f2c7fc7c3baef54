// A player for demonstrations and tests. It keeps under an enemy, and takes whichever move looks safest.
#pragma once

#include "rules.hpp"

namespace shmup {

/// How close the shots will come to a ship that keeps this velocity. Near misses and early ones weigh the most.
inline i64 danger(std::span<const Shot<2>> shots, Vec<2> pos, Vec<2> vel) {
    i64 sum = 0;
    for (const Shot<2>& shot : shots)
        for (const i32 ahead : {1, 2, 4, 7, 11}) {
            const Vec<2> gap = shot.pos - pos + (shot.vel - vel) * ahead;
            const i64 intrusion = shot.radius + 12 * px - i64{sim::length(gap)};
            if (intrusion > 0) sum += intrusion * intrusion / ahead;
        }
    return sum;
}

inline Input autopilot(const Game& game) {
    const Ship& ship = game.ship;
    const Aabb nearby = Aabb::around(ship.pos, at(110, 110));
    std::vector<Shot<2>> threats;
    for (const auto [id, shot] : game.hostile)
        if (nearby.contains(shot.pos)) threats.push_back(shot);
    const Vec<2> post{game.enemies.empty() ? 0 : game.enemies.front().place.pos.x, 580 * px};

    Input best;
    i64 least = INT64_MAX;
    for (const bool slow : {true, false})
        for (const i32 x : {0, -1, 1})
            for (const i32 y : {0, -1, 1}) {
                const Input input{
                    .left = x == -1, .right = x == 1, .up = y == -1, .down = y == 1, .slow = slow, .fire = true};
                Ship moved = ship;
                moved.move(input);
                const i64 cost = danger(threats, ship.pos, moved.pos - ship.pos) + sim::length(post - moved.pos);
                if (cost < least) least = cost, best = input;
            }
    best.bomb = ship.shield == 0 && least > i64{100} * px * px;
    return best;
}

}  // namespace shmup
