// A round of a horde game: five weapons against 3,000 enemies among pillars, with rollback.
#include <salvo/salvo.hpp>
#include <salvo/state_ring.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <vector>

namespace {

using namespace salvo;

constexpr i32 tile = 1000, tiles_across = 64;
constexpr Aabb arena = Aabb{}.grown(tiles_across * tile / 2);
constexpr u32 enemy_count = 3000, last_tick = 300;
constexpr u32 hero = enemy_count;  // the player's key and index, after those of the enemies
// Layers: what hurts the player, hurts enemies, meets pillars, and is caught by the player.
constexpr u32 hostile = 1, friendly = 2, solid = 4, caught = 8;

enum Weapon : std::uint8_t { blade, boomerang, lightning, bullet, arrow };
constexpr std::array weapon_names{"blades", "boomerang", "lightning", "gun", "parried arrows"};

Target<2> ball(Vec<2> center, i32 radius, u32 layers) {
    return {.box = {center, center}, .radius = radius, .layers = layers};
}

/// It goes through any number of enemies, and may cut each again after 20 ticks.
Shot<2> cutter(Weapon tag, Vec<2> pos) {
    return {.pos = pos, .pierce = UINT32_MAX, .tag = tag, .radius = 400, .layers = friendly, .once = true, .rehit = 20};
}

struct Game {
    Scene<2> scene;
    Shots<2> shots{256, {.motion = true, .keys = 32}};
    Rng rng{1};
    Mover<2> player{{}, 60};
    std::vector<Mover<2, 1>> enemies;
    Emitter gun{{.rate = {10, 60}, .speed = 700, .spread = 3_deg, .magazine = 12, .reload = 45}};
    Emitter thrower{{.rate = {1, 70}, .speed = 400}}, storm{{.rate = {1, 30}}}, bows{{.rate = {1, 6}, .speed = 300}};
    std::array<u32, weapon_names.size()> hits{};
    u32 parries = 0, catches = 0, wounds = 0, slowed = 0, reloads = 0;

    static constexpr auto salvo_fields() {
        return "scene shots rng player enemies gun thrower storm bows hits parries catches wounds slowed reloads";
    }

    Vec<2> far_away() {
        const Angle angle = rng.range(0, full_turn);  // drawn first, since compilers differ on the order of arguments
        return player.pos + sim::polar(angle, rng.range(6 * tile, 25 * tile));
    }

    bool start() {
        while (enemies.size() < enemy_count) enemies.emplace_back(far_away(), 30);
        Emitter({.pattern = Ring{3}, .speed = 0, .muzzle = 2 * tile})
            .shoot(shots, cutter(blade, player.pos), Aim2{}, true, rng,
                   {.turn = 6_deg, .goal = hero, .attached = true});
        std::vector<std::uint8_t> kinds;
        for (i32 y = 0; y < tiles_across; ++y)
            for (i32 x = 0; x < tiles_across; ++x) kinds.push_back(x % 8 == 4 && y % 8 == 4);
        return scene.set_kind(1, Role::wall, solid) &&
               scene.set_tiles(arena.min, {tile, tile}, {tiles_across, tiles_across}, kinds);
    }

    void walk(u32 tick) {
        std::vector<Target<2>> targets;
        const auto add = [&](Vec<2> from, Vec<2> to, u32 layers) {
            const auto key = static_cast<u32>(targets.size());
            targets.push_back({.box = {to, to}, .radius = 300, .moved = to - from, .layers = layers, .key = key});
        };
        for (auto& enemy : enemies) {
            const Vec<2> from = enemy.pos;
            const auto cell = scene.cell_at(enemy.step(player.pos));
            if (cell && scene.tile(*cell) != 0) enemy.pos = from;
            add(from, enemy.pos, friendly);
        }
        const Vec<2> from = player.pos;
        add(from, player.step(sim::polar(static_cast<Angle>(tick) * 1_deg, 3 * tile)), hostile | caught);
        if (tick % 60 < 40) {  // the guard is up. It has the player's key, so what it reflects becomes the player's
            Target<2> guard = targets[hero];
            guard.radius = 900;
            guard.layers = hostile;
            guard.role = Role::shield;
            targets.push_back(guard);
        }
        scene.set_targets(targets);
    }

    void hurt(u32 enemy, u32 weapon) {
        ++hits[weapon];
        if (rng.below(3) == 0) enemies[enemy].pos = far_away();  // it falls, and another takes its place
    }

    void chain_lightning() {
        std::vector<u32> chain;
        Vec<2> from = player.pos;
        const auto can_jump_to = [&](u32 index) {
            return std::ranges::count(chain, index) == 0 && scene.sees(from, scene.target(index).box.min, solid);
        };
        while (chain.size() < 6) {
            const auto next = scene.nearest(from, 5 * tile, friendly, can_jump_to);
            if (!next) break;
            chain.push_back(*next);
            from = scene.target(*next).box.min;
            hurt(*next, lightning);
        }
    }

    void fire() {
        const auto nearest = scene.nearest(player.pos, 10 * tile, friendly);
        const Aim2 aim = nearest ? Aim2::at(enemies[*nearest].pos) : Aim2{};
        gun.shoot(shots, {.pos = player.pos, .tag = bullet, .radius = 50, .layers = friendly | solid}, aim,
                  nearest.has_value(), rng);
        if (gun.rounds() == 0 && gun.reload()) ++reloads;

        Shot<2> thrown = cutter(boomerang, player.pos);
        thrown.alarm = 30;
        thrower.shoot(shots, thrown, aim, true, rng);

        const auto archer = static_cast<u32>(rng.below(enemy_count));
        const Shot<2> loosed{.pos = enemies[archer].pos, .tag = arrow, .layers = hostile | solid, .owner = archer};
        const Vec<2> moved = scene.target(hero).moved;  // the arrow still has this tick's step to make
        bows.shoot(shots, loosed, Aim2::at(player.pos - moved, moved), true, rng);

        if (storm.tick(true) != 0) chain_lightning();
    }

    void advance(u32 tick) {
        walk(tick);
        fire();
        shots.set_pace(1_fx);  // a shot keeps its pace, so undo the slow field for those that have left it
        slowed += shots.set_pace(ball(player.pos, 2 * tile, hostile), 0.5_fx);
        std::vector<u32> mired;
        for (const u32 index : scene.within(mired, ball(player.pos, 2 * tile, friendly))) enemies[index].slow(1, 2, 1);

        shots.step(arena, scene);
        for (const ShotId id : shots.alarms()) {  // a boomerang turns for home
            shots.set_motion(id, {.seek = 8_deg, .goal = hero, .arrive = true});
            shots.update(id, [](auto& shot) { shot.layers |= caught; });
        }
        const auto parry = [&](ShotId id, u32 index) {
            if (scene.target(index).role == Role::shield)
                shots.update(id, [](auto& shot) { shot.layers = friendly | solid; });
            return true;
        };
        for (const Strike<2>& strike : shots.collide(scene, parry)) {
            if (strike.target < enemy_count) hurt(strike.target, strike.tag);
            if (strike.target == hero && strike.tag == arrow) ++wounds;
            if (strike.target == hero && strike.tag == boomerang && shots.despawn(strike.shot)) ++catches;
            if (scene.target(strike.target).role == Role::shield) ++parries;
        }
    }
};

}  // namespace

int main() {
    Game game;
    if (!game.start()) return 1;
    StateRing<Game> history(8, game);
    const auto play = [&](u32 tick) {
        history.save(tick, game);
        game.advance(tick);
    };

    u32 rollbacks = 0, desyncs = 0;
    for (u32 tick = 0; tick < last_tick; ++tick) {
        play(tick);
        if (tick % 30 != 29) continue;
        const u64 sum = checksum(game);
        if (!history.load(tick - 5, game)) return 1;  // as if an input for that tick had come late
        for (u32 again = tick - 5; again <= tick; ++again) play(again);
        ++rollbacks;
        if (checksum(game) != sum) ++desyncs;
    }

    for (u32 weapon = 0; weapon < weapon_names.size(); ++weapon)
        std::printf("%-15s %4u hits\n", weapon_names[weapon], game.hits[weapon]);
    std::printf("%u parries, %u catches, %u wounds, %u reloads, %u slowed steps\n", game.parries, game.catches,
                game.wounds, game.reloads, game.slowed);
    std::printf("%u rollbacks, %u desyncs\n", rollbacks, desyncs);
    const bool all_shown = std::ranges::count(game.hits, 0U) == 0 && game.parries > 0 && game.catches > 0 &&
                           game.reloads > 0 && game.slowed > 0;
    return all_shown && desyncs == 0 ? 0 : 1;
}
