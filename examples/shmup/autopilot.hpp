// A player for demonstrations and tests. It keeps under an enemy, and takes whichever move looks safest.
#pragma once

#include "raid.hpp"
#include "stage.hpp"

namespace shmup {

/// Every way to move, firing.
inline constexpr auto moves = [] {
    std::array<Input, 18> all;
    std::size_t count = 0;
    for (const bool slow : {true, false})
        for (const i32 x : {0, -1, 1})
            for (const i32 y : {0, -1, 1})
                all[count++] = {
                    .left = x == -1, .right = x == 1, .up = y == -1, .down = y == 1, .slow = slow, .fire = true};
    return all;
}();
using Costs = std::array<i64, moves.size()>;

/// The cheapest move, with a bomb if even that costs more than `too_much`.
inline Input cheapest(const Costs& costs, const Ship& ship, i64 too_much) {
    const auto least = std::ranges::min_element(costs);
    Input best = moves[static_cast<std::size_t>(least - costs.begin())];
    best.bomb = ship.shield == 0 && *least > too_much;
    return best;
}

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

inline Input autopilot(const Raid& game) {
    const Ship& ship = game.ship;
    const Aabb nearby = Aabb::around(ship.pos, at(110, 110));
    std::vector<Shot<2>> threats;
    for (const auto [id, shot] : game.hostile)
        if (nearby.contains(shot.pos)) threats.push_back(shot);
    const Vec<2> post{game.enemies.empty() ? 0 : game.enemies.front().place.pos.x, 580 * px};

    Costs costs;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        Ship moved = ship;
        moved.move(moves[i]);
        costs[i] = danger(threats, ship.pos, moved.pos - ship.pos) + sim::length(post - moved.pos);
    }
    return cheapest(costs, ship, i64{100} * px * px);
}

/// Lasers and walls are too much for `danger`. So this plays a copy of the world ahead, with a ghost for each move.
Input look_ahead(const auto& game, i32 post) {
    constexpr i32 horizon = 12;
    constexpr i64 hit = 4'000 * px, near_miss = 20 * px;
    World<2> world = game.world;
    world.set_bounds(Aabb::around(game.ship.pos, at(100, 100)), field);  // it drops the shots that fly elsewhere
    world.update(game.attack, [](PlaySettings& play) { play.paused = true; });
    world.update(game.ship_body, [](Body<2>& body) { body.invulnerable = true; });

    std::vector<Ship> ghosts(moves.size(), game.ship);
    std::vector<BodyId> zones;  // two for each ghost
    Target<2> zone{.box = {game.ship.pos, game.ship.pos}, .layers = hurts_ship, .role = Role::sensor};
    while (zones.size() < 2 * moves.size()) {
        zone.radius = zones.size() % 2 == 0 ? Ship::hitbox + 2 * px : 14 * px;
        zones.push_back(world.add(zone, {.data = zones.size()}));
    }
    Costs costs{};
    for (i32 ahead = 1; ahead <= horizon; ++ahead) {
        for (std::size_t i = 0; i < moves.size(); ++i) {
            fly_among_tiles(ghosts[i], moves[i], world);
            world.move({zones[2 * i], zones[2 * i + 1]}, {ghosts[i].pos, ghosts[i].pos});
            if (ahead == 1) costs[i] = sim::length(Vec<2>{post, 610 * px} - ghosts[i].pos);
        }
        for (const StrikeEvent<2>& strike : world.tick().strikes)
            if (strike.role == Role::sensor && strike.body != game.ship_body)
                costs[static_cast<u32>(strike.body_data / 2)] += (strike.body_data % 2 == 0 ? hit : near_miss) / ahead;
    }
    return cheapest(costs, game.ship, hit);
}

inline Input autopilot(const Warden& game) { return look_ahead(game, game.boss.x); }
inline Input autopilot(const Stage& game) { return look_ahead(game, game.foes.empty() ? 0 : game.foes.front().pos.x); }

}  // namespace shmup
