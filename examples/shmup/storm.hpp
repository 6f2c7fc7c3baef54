// The stress scene: 100,000 shots, all on the field, and a ship with a shield that stops them.
#pragma once

#include "arena.hpp"

namespace shmup {

struct Storm {
    static constexpr u32 population = 100'000;
    static constexpr i32 shield = 30 * px;

    Shots<2> shots{population};
    Ship ship;

    /// It starts full, with its shots spread over the field.
    Storm() {
        while (ticks_ < 10 * second) {
            move_shots();
            fire_round();
        }
        while (!shots.full()) fire_round();
    }

    void tick(Input input) {
        ship.move(input);
        move_shots();
        while (!shots.full()) fire_round();
    }

private:
    static constexpr u32 guns = 6;

    void move_shots() {
        ++ticks_;
        shots.step(field);
        shots.collide({Target<2>::ball(ship.pos, shield)});
    }

    /// The guns circle the middle. They take turns to go first, since the pool may refuse the last.
    void fire_round() {
        for (u32 turn = 0; turn < guns; ++turn) {
            const u32 gun = (ticks_ + turn) % guns;
            const auto angle = static_cast<Angle>(ticks_ % 1'800 * 200 + gun * (full_turn / guns));
            const Shot<2> shot{.pos = at(0, 340) + sim::polar(angle, 130 * px), .tag = gun};
            emitter_.shoot(shots, shot, Aim2::angle(gun % 2 == 0 ? 3 * angle : -3 * angle), true, rng_);
        }
    }

    Emitter emitter_{{.pattern = Ring{18}, .speed = px, .spread = 1_deg, .stack = {4, 6}}};
    Rng rng_;
    u32 ticks_ = 0;
};

}  // namespace shmup
