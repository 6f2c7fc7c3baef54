// The stress scene: 100,000 shots, all on the field, and a ship with a shield that stops them.
#pragma once

#include "rules.hpp"

namespace shmup {

struct Storm {
    static constexpr u32 population = 100'000;
    static constexpr i32 shield = 30 * px;

    Shots<2> shots{population};
    Ship ship;

    /// It starts with the field full.
    Storm() {
        while (ticks_ < 10 * second) tick({});
    }

    void tick(Input input) {
        ++ticks_;
        ship.move(input);
        shots.step(field);
        shots.collide({Target<2>::ball(ship.pos, shield)});

        // Guns that circle the middle offer a few more shots than leave, so the pool stays full.
        for (u32 turn = 0; turn < guns; ++turn) {
            const u32 gun = (ticks_ + turn) % guns;
            const auto angle = static_cast<Angle>(ticks_ % 1'800 * 200 + gun * (full_turn / guns));
            const Shot<2> shot{.pos = at(0, 340) + sim::polar(angle, 130 * px), .tag = gun};
            emitter_.shoot(shots, shot, Aim2::angle(gun % 2 == 0 ? 3 * angle : -3 * angle), true, rng_);
        }
    }

private:
    static constexpr u32 guns = 6;

    Emitter emitter_{{.pattern = Ring{18}, .speed = px, .spread = 1_deg, .stack = {4, 6}}};
    Rng rng_;
    u32 ticks_ = 0;
};

}  // namespace shmup
