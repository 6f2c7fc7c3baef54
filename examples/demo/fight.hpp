// The rules of the fight: a boss and two drones fill the arena with shots while a ship patrols and fires back.
#pragma once

#include <salvo/salvo.hpp>
#include <salvo/world.hpp>

#include <array>

namespace demo {

using namespace salvo;

inline constexpr i32 pixel = 256;  // game units
inline constexpr Aabb arena{{-640 * pixel, -280 * pixel}, {640 * pixel, 280 * pixel}};

inline constexpr u32 hurts_ship = 1, hurts_boss = 2;  // layers

/// A shot's tag, which chooses its colour.
enum Kind : u32 { left_swirl, right_swirl, petal, turned_petal, dart, laser };

struct Fight {
    World<2> world{{.capacity = 8'192, .bounds = arena, .seed = 1}};
    u64 ended = 0, strikes = 0;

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

    BodyId boss_body = world.add({.box = {boss, boss}, .radius = 24 * pixel, .layers = hurts_boss});
    BodyId ship_body = world.add({.box = {ship.pos, ship.pos}, .radius = 3 * pixel, .layers = hurts_ship});

    void tick() {
        ship.step({world.ticks() / 200 % 2 == 0 ? 260 * pixel : -260 * pixel, ship.pos.y});
        world.move(ship_body, ship.pos);
        follow(drones, boss);

        fire_bloom();
        darts.shoot(world, shot(dart, boss), Aim2::at(ship.pos, world.get(ship_body)->moved), true, world.rng());
        for (const Kind side : {left_swirl, right_swirl})
            swirls[side].shoot(world, shot(side, drones[side].pos, 210), Aim2::angle(90_deg), true, world.rng());
        cannon.shoot(world, shot(laser, ship.pos), Aim2::at(boss), true, world.rng());

        const Events<2> events = world.tick([&](const StrikeEvent<2>& strike) {
            if (strike.look == dart) ship.slow(1, 2, 30);
            if (strike.body == boss_body && --boss_health == 0) world.remove(boss_body);
        });
        strikes += events.strikes.size();
        ended += events.endings.size();
    }

private:
    static Shot<2> shot(Kind kind, Vec<2> pos, u32 life = 600) {
        const u32 layers = kind == laser ? hurts_boss : hurts_ship;
        return {.pos = pos, .life = life, .tag = kind, .radius = 2 * pixel, .layers = layers};
    }

    /// A ring becomes a flower when each shot's speed depends on its angle. Every other one is turned by half a petal.
    void fire_bloom() {
        const bool turned = flowers % 2 == 1;
        Shot<2> next = shot(turned ? turned_petal : petal, boss, 250);
        flowers += bloom.tick2(boss, Aim2::angle(0), true, world.rng(), [&](Vec<2> vel) {
            const Angle angle = sim::atan2(vel.y, vel.x);
            const i32 swell = sim::polar(3 * angle + (turned ? 90_deg : 0), 110).x;
            next.vel = vel + sim::polar(angle, swell < 0 ? -swell : swell);
            world.spawn(next);
        });
    }
};

}  // namespace demo
