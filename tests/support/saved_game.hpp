// A game that holds one of everything that can be saved. The tests, the fuzzers and the saved files share it.
#pragma once

#include <salvo/salvo.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

namespace test {

using namespace salvo;

enum class Mood : std::int16_t {};
enum Stance { standing, crouching, flying };

constexpr auto salvo_fields(std::type_identity<Stance> /*type*/) { return "standing crouching flying"; }

struct Enemy {
    Mover<2> body;
    Emitter gun;
    Aim2 aim;
    Stance stance = standing;
    Mood mood{};
    bool elite = false;

    static constexpr auto salvo_fields() { return "body gun aim stance mood elite?"; }
    friend bool operator==(const Enemy&, const Enemy&) = default;
};

struct Game {
    Shots<2> shots{40};
    Shots<3> sparks{12, {.motion = true, .keys = 2, .fly_in = true}};
    std::vector<Enemy> enemies;
    Emitter fountain;
    Aim3 spout;
    Telegraph warning;
    std::array<Member<3>, 2> wing{};
    PoolShot<2> table[3]{};
    Rng rng;
    std::optional<ShotId> marked;
    std::variant<u32, Aabb> zone;
    i64 score = 0;
    char initial = 0;

    static constexpr auto salvo_fields() {
        return "shots sparks enemies fountain spout warning wing table rng marked zone score initial";
    }
    friend bool operator==(const Game&, const Game&) = default;

    /// It may be called on any state that loads.
    void tick() {
        const auto remember = [&](Vec<2> vel) {
            marked = shots.spawn({.vel = vel, .half = {3, 2}, .life = rng.below(20), .pierce = 1, .tag = 7});
        };
        for (Enemy& enemy : enemies)
            if (enemy.gun.tick(true) != 0) enemy.gun.volley2(enemy.body.step({900, 50}), enemy.aim, rng, remember);
        const auto spark = [&](Vec<3> vel) {
            const Shot<3> shot{.vel = vel,
                               .pierce = 9,
                               .radius = rng.range(0, 2),
                               .once = sparks.options().keys != 0 && rng.below(3) != 0,
                               .alarm = rng.below(2) == 0 ? std::optional(4U) : std::nullopt};
            const Motion<3> motions[] = {{.accel = {0_fx, 0.3_fx, -1_fx}, .bounces = 1},
                                         {.thrust = 1.5_fx, .max_speed = 60_fx, .turn = 5_deg, .delay = 1}};
            const u64 pick = rng.below(3);
            pick < 2 && sparks.options().motion ? sparks.spawn(shot, motions[pick]) : sparks.spawn(shot);
        };
        if (fountain.tick(true) != 0) fountain.volley3({}, spout, rng, spark);

        const Aabb walls[] = {{{60, -40}, {70, 40}}, {{-90, 0}, {-60, 90}}};
        shots.step(Aabb{}.grown(400));
        score ^= static_cast<i64>(shots.collide(walls).size());
        sparks.step(Aabb3{}.grown(300));
        const Target<3> things[] = {{.radius = 60, .key = 9, .role = Role::sensor},
                                    {.radius = 90},
                                    {.box = {{-300, -300, 150}, {300, 300, 160}}, .role = Role::wall}};
        sparks.collide(things);

        if (!warning.tick() && !warning.winding()) warning.start(9);
        follow(wing, {100, 200, 300});
        Pool pool(table);
        pool.spawn({.vel = {0.98_fx, Fixed::ratio(-1'000'000, 3)}, .ttl = 3, .tag = 1});
        pool.advance(1_fx);
    }
};

inline Game game_after(int ticks) {
    Game game;
    const Fire bursts{.pattern = Fan{5, 40_deg}, .burst = Burst{3, 2, 4}, .windup = 3, .speed = 30, .spread = 900};
    game.enemies.push_back({{{5, 6}, 9}, Emitter(bursts), Aim2::at({500, 0}, {0, 3}), flying, Mood{-3}, true});
    game.enemies.push_back({{},
                            Emitter({.pattern = Spiral{3, 7'500}, .rate = {2, 5}, .speed = 45}),
                            Aim2::angle(-90_deg),
                            standing,
                            {},
                            false});
    game.enemies[0].body.slow(2, 4, 500);
    game.enemies[0].body.slow(3, 4, 900);
    game.enemies[1].body.stun(700);
    game.enemies[1].body.waypoint = 2;
    game.fountain = Emitter({.pattern = Crown{3, 20_deg}, .rate = {1, 3}, .speed = 50, .muzzle = 4, .stack = {2, -9}});
    game.spout = Aim3::basis({1, 2, 3});
    game.wing[1] = {.offset = {1, -2, 3}, .limit = 2};
    game.rng = Rng(92);
    game.zone = Aabb{{-1, -2}, {3, 4}};
    game.score = INT64_MIN + 64;
    game.initial = '\xe9';
    for (int tick = 0; tick < ticks; ++tick) game.tick();
    return game;
}

}  // namespace test
