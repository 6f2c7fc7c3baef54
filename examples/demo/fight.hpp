// The rules of the fight: a boss and two drones fill the arena with shots while a ship patrols and fires back.
#pragma once

#include <salvo/salvo.hpp>

#include <array>

namespace demo {

using namespace salvo;

inline constexpr i32 pixel = 256;  // game units
inline constexpr Aabb arena{{-640 * pixel, -280 * pixel}, {640 * pixel, 280 * pixel}};

/// A shot's tag, which chooses its colour.
enum Kind : u32 { petal, turned_petal, left_swirl, right_swirl, dart, laser };

struct Fight {
    Shots<2> hostile{8'192}, friendly{256};
    Rng rng{1};
    i32 ticks = 0;
    u64 fired = 0, strikes = 0;

    Vec<2> boss{0, -20 * pixel};
    i32 boss_health = 300;
    u32 flowers = 0;
    Emitter bloom{{.pattern = Ring{168}, .rate = {1, 44}, .windup = 4, .speed = 300}};
    Emitter darts{{.pattern = Fan{3, 14_deg}, .rate = {1, 90}, .burst = Burst{4, 5, 0}, .speed = 700}};

    std::array<Member<2>, 2> drones{
        {{.offset = {-430 * pixel, 0}, .limit = 6 * pixel}, {.offset = {430 * pixel, 0}, .limit = 6 * pixel}}};
    std::array<Emitter, 2> swirls{Emitter({.pattern = Spiral{5, 7_deg}, .rate = {1, 4}, .speed = 260}),
                                  Emitter({.pattern = Spiral{5, -7_deg}, .rate = {1, 4}, .speed = 260})};

    Mover<2> ship{{0, 240 * pixel}, 2 * pixel};
    Emitter cannon{{.pattern = Single{}, .rate = {1, 5}, .speed = 10 * pixel, .spread = 3_deg}};

    void tick() {
        const Vec<2> was = ship.pos;
        ship.step({ticks / 200 % 2 == 0 ? 260 * pixel : -260 * pixel, was.y});
        follow(drones, boss);

        fire_bloom();
        darts.tick2(boss, Aim2::at(ship.pos, ship.pos - was), true, rng, [&](Vec<2> vel) { spawn(boss, vel, dart); });
        for (u32 side = 0; side < 2; ++side) {
            const Vec<2> origin = drones[side].pos;
            swirls[side].tick2(origin, Aim2::angle(90_deg), true, rng,
                               [&](Vec<2> vel) { spawn(origin, vel, side == 0 ? left_swirl : right_swirl, 210); });
        }
        cannon.tick2(ship.pos, Aim2::at(boss), true, rng, [&](Vec<2> vel) { spawn(ship.pos, vel, laser); });

        hostile.step(arena);
        friendly.step(arena);

        for (const Strike<2>& strike : hostile.collide(hitbox(ship.pos, 3))) {
            ++strikes;
            if (strike.tag == dart) ship.slow(1, 2, 30);
        }
        // Damage is dealt in the callback, so that no shot is spent on a boss that has already fallen.
        const auto wound = [&](ShotId, u32 /*target*/) {
            if (boss_health == 0) return false;
            --boss_health;
            return true;
        };
        strikes += friendly.collide(hitbox(boss, 24), wound).size();
        ++ticks;
    }

private:
    static std::array<Aabb, 1> hitbox(Vec<2> centre, i32 pixels) {
        const Vec<2> half{pixels * pixel, pixels * pixel};
        return {{{centre - half, centre + half}}};
    }

    void spawn(Vec<2> pos, Vec<2> vel, Kind kind, u32 life = 600) {
        Shots<2>& pool = kind == laser ? friendly : hostile;
        if (pool.spawn({.pos = pos, .vel = vel, .half = {2 * pixel, 2 * pixel}, .life = life, .tag = kind})) ++fired;
    }

    /// A ring becomes a flower when each shot's speed depends on its angle. Every other one is turned by half a petal.
    void fire_bloom() {
        const bool turned = flowers % 2 == 1;
        flowers += bloom.tick2(boss, Aim2::angle(0), true, rng, [&](Vec<2> vel) {
            const Angle angle = sim::atan2(vel.y, vel.x);
            const i32 swell = sim::polar(3 * angle + (turned ? 90_deg : 0), 110).x;
            spawn(boss, vel + sim::polar(angle, swell < 0 ? -swell : swell), turned ? turned_petal : petal, 250);
        });
    }
};

}  // namespace demo
