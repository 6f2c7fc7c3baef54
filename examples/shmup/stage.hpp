// The third fight. Its waves, its boss and the ship's weapons are all in examples/patterns/stage, and these rules only
// keep the health of whatever asks for a body.
#pragma once

#include "warden.hpp"

#include <utility>

namespace shmup {

inline constexpr u32 ranks = 3;

struct Foe {
    /// A signal of one of these names asks for a body of that radius.
    static constexpr std::pair<std::string_view, i32> sizes[] = {
        {"drone", 16 * px}, {"lantern", 26 * px}, {"boss", Warden::radius}};

    BodyId body;
    i32 radius = 0;
    Vec<2> pos{}, was{};
    Fixed health{}, full_health{};  ///< Both are 0 for a boss that is between phases.
    u32 flash = 0;

    [[nodiscard]] bool is_boss() const { return radius == Warden::radius; }

    static constexpr auto salvo_fields() { return "body radius pos was health full_health flash"; }
};

struct Stage : Arena {
    u32 rank = 0;
    World<2> world;
    BodyId ship_body = add_ship(world);
    PatternId attack, cannon, launcher;
    std::vector<Foe> foes;
    std::optional<OverrunEvent> overrun;  ///< Not state, since it is only for the screen.

    static constexpr auto salvo_fields() {
        using S = Stage;
        return std::tuple("rng ticks score grazes act_ticks warning ending ship bomb bomb_pos gems sparks rank world "
                          "attack cannon launcher foes",
                          &S::rng, &S::ticks, &S::score, &S::grazes, &S::act_ticks, &S::warning, &S::ending, &S::ship,
                          &S::bomb, &S::bomb_pos, &S::gems, &S::sparks, &S::rank, &S::world, &S::attack, &S::cannon,
                          &S::launcher, &S::foes);
    }

    Stage(u32 rng_seed, u32 chosen_rank)
        : Arena(rng_seed), rank(chosen_rank),
          world({.capacity = 4'096, .bounds = field.grown(40 * px), .seed = rng.next(), .field = field}) {
        for (u32 kind = 0; kind < first_look; ++kind)
            world.look(kind == bolt ? "bolt" : kind == missile ? "missile" : "kind " + std::to_string(kind));
        for (const std::string_view look : looks) world.look(look);
    }

    Result<void> start(const script::Program& waves, const script::Program& weapons) {
        const PlaySettings hostile{.layers = hurts_ship, .rank = Fixed::ratio(static_cast<i32>(rank), ranks - 1)};
        const PlaySettings friendly{.layers = hurts_boss, .facing = up, .held = false};
        const Result<PatternId> started[] = {world.play(waves, "main", Warden::home, hostile),
                                             world.play(weapons, "cannon", ship_body, friendly),
                                             world.play(weapons, "launcher", ship_body, friendly)};
        for (const Result<PatternId>& pattern : started)
            if (!pattern) return pattern.error();
        std::tie(attack, cannon, launcher) = std::tuple(*started[0], *started[1], *started[2]);
        return {};
    }

    void tick(Input keys) {
        if (finished()) return;
        ++ticks;
        if (ending) --*ending;
        if (act_ticks < phase_limit) ++act_ticks;
        warning.tick();

        const Input input = ship.lives > 0 ? keys : Input{};
        ship.move(input);
        use_bomb(input);
        world.move(ship_body, ship.pos);
        world.update(ship_body, [&](Body<2>& body) { body.invulnerable = !exposed(); });
        world.set_parameter(cannon, "focus", input.slow ? 1_fx : 0_fx);
        for (const PatternId gun : {cannon, launcher})
            world.update(gun, [&](PlaySettings& play) { play.held = input.fire; });

        const Events<2> events = world.tick();
        if (!events.overruns.empty()) overrun = events.overruns[0];
        for (const SignalEvent<2>& signal : events.sent_signals) hear(signal);
        for (const StrikeEvent<2>& strike : events.strikes) take(strike);
        std::erase_if(foes, [&](const Foe& foe) { return !world.get(foe.body); });
        for (Foe& foe : foes) {
            foe.was = std::exchange(foe.pos, world.get(foe.body)->pos);
            if (foe.flash > 0) --foe.flash;
            if (in_bomb(foe.pos)) hurt(foe, 10_fx);
        }

        step_gems();
        spread_bomb(world);
        collect_gems();
        if (!ending && !world.running(attack)) win();
        sparks.step(field);
    }

private:
    void hear(const SignalEvent<2>& signal) {
        for (const auto& [name, radius] : Foe::sizes) {
            if (signal.name != name) continue;
            const BodyId body = world.add({.box = {signal.pos, signal.pos}, .radius = radius, .layers = hurts_boss});
            if (!world.give_body(signal.emitter, body)) world.remove(body);
            foes.push_back({body, radius, signal.pos, signal.pos, signal.value, signal.value});
        }
        if (signal.name == "warning") warning.start(5 * second / 2);
        if (signal.name == "clock")
            act_ticks = phase_limit - static_cast<u32>(std::clamp<i64>(signal.value.round(), 0, phase_limit));
        if (signal.name == "rest") {
            burst(signal.pos, 120, lance);
            cash_in(world, {.box = field.grown(10'000 * px)});
        }
        for (Foe& foe : foes)
            if (foe.is_boss() && (signal.name == "phase" || signal.name == "rest"))
                foe.health = foe.full_health = signal.value;
    }

    void take(const StrikeEvent<2>& strike) {
        if (const auto foe = std::ranges::find(foes, strike.body, &Foe::body); foe != foes.end()) {
            burst(strike.pos, 1, bolt);
            hurt(*foe, strike.values["damage"]);
        }
        if (strike.body != ship_body || !exposed()) return;
        if (strike.role == Role::sensor) return graze(strike.pos);
        lose_life(world);
    }

    void hurt(Foe& foe, Fixed damage) {
        if (foe.health <= 0_fx || ending) return;
        foe.health -= damage;
        foe.flash = 3;
        score += 10;
        if (foe.health > 0_fx) return;
        score += foe.is_boss() ? 5 * (phase_limit - act_ticks) : 500;
        if (foe.is_boss()) {
            world.signal(attack, "broken");
        } else {
            burst(foe.pos, 20, lance);
            world.remove(foe.body);
        }
    }
};

}  // namespace shmup
