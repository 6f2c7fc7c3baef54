// The second fight, with which the game opens. How the boss moves and what it fires is all in patterns/*.salvo.
#pragma once

#include "stage.hpp"

#include <salvo/script.hpp>

namespace shmup {

/// Each phase plays the pattern `main` of the file of its name.
inline constexpr std::string_view phase_names[] = {"lantern", "serpents", "corona"};
inline constexpr u32 phases = std::size(phase_names);
inline constexpr std::string_view looks[] = {"rose", "sky", "gold", "amber", "mint", "violet", "red", "white"};

/// A file's bytes, in a form that a replay can hold.
using Text = std::vector<char>;

struct Warden : Arena {
    static constexpr i32 radius = 38 * px, full_health = 800;
    static constexpr Vec<2> home = at(0, 170);

    u32 phase = 0, flash = 0;
    i32 health = 0;
    Vec<2> boss = at(0, -80), boss_was = boss;
    Scene<2> stage;
    std::vector<script::Player> players{phases, script::Player(*script::read("pattern main {}"), 2'048)};
    script::Handle attack;

    // These are not state. A replay holds the texts, and an overrun is only for the screen.
    std::array<Text, phases> texts;
    std::optional<script::Overrun> overrun;

    static constexpr auto salvo_fields() {
        using W = Warden;
        return std::tuple("rng ticks score grazes act_ticks warning ending ship bomb bomb_pos hostile friendly gems "
                          "sparks phase flash health boss boss_was stage players attack",
                          &W::rng, &W::ticks, &W::score, &W::grazes, &W::act_ticks, &W::warning, &W::ending, &W::ship,
                          &W::bomb, &W::bomb_pos, &W::hostile, &W::friendly, &W::gems, &W::sparks, &W::phase, &W::flash,
                          &W::health, &W::boss, &W::boss_was, &W::stage, &W::players, &W::attack);
    }

    /// The pool has more options than the files need, to leave room for edits.
    Warden(u32 rng_seed, u32 first) : Arena(rng_seed, {.motion = true, .keys = 8, .trail = 96, .beams = true}) {
        begin(first);
    }

    /// Gives a phase a new file. If that phase is under way, its attack begins again. A failure changes nothing.
    Result<void> load(u32 index, const Text& text) {
        const Result<script::Program> program = script::read({text.data(), text.size()}, looks);
        if (!program) return program.error();
        if (const auto started = script::Player(*program, 1).start("main", {}); !started) return started.error();
        if (Result<void> loaded = players[index].reload(*program, hostile); !loaded) return loaded;
        texts[index] = text;
        if (index != phase || !fighting()) return {};
        for (const auto [id, shot] : hostile)
            if (shot.beam) hostile.despawn(id);  // other shots fly off by themselves
        if (!players[phase].running(attack)) start_attack();
        return {};
    }

    void tick(Input keys) {
        if (finished()) return;
        ++ticks;
        if (ending) --*ending;
        if (warning.tick()) start_attack();

        const Input input = ship.lives > 0 ? keys : Input{};
        fly_among_tiles(ship, input, stage);
        use_weapons(input);
        run_attack();
        step_shots(boss);
        strike_boss();
        strike_ship();
        if (fighting() && in_bomb(boss)) --health;
        spread_bomb();
        collect_gems();
        if (fighting() && (++act_ticks == phase_limit || health <= 0)) end_phase();
        sparks.step(field);
    }

private:
    /// A shot loses the second layer when it is grazed, so that a file need not say `once`.
    static constexpr u32 can_hit = 1, can_graze = 2;

    void begin(u32 next) {
        phase = next;
        health = full_health;
        act_ticks = 0;
        warning.start(5 * second / 2);
        lay_tiles(stage, ship);
    }

    void start_attack() {
        const auto started = players[phase].start("main", boss, {.scale = px, .field = field});
        attack = started ? *started : script::Handle{};
    }

    void run_attack() {
        script::Player& player = players[phase];
        if (player.running(attack) || !fighting()) overrun.reset();
        player.set_rank(attack, 1_fx - Fixed::ratio(health, full_health));
        if (const script::Report report = player.tick(hostile, ship.pos, rng); report.overrun) overrun = report.overrun;
        boss_was = boss;
        boss = warning.winding() ? toward(boss, home, 3 * px) : player.position(attack).value_or(boss);
    }

    void strike_boss() {
        if (flash > 0) --flash;
        stage.set_targets({Target<2>{.box = {boss, boss}, .radius = radius, .layers = fighting() ? all_layers : 0}});
        for (const Strike<2>& strike : friendly.collide(stage)) {
            if (strike.target == 0) {
                --health;
                flash = 3;
                score += 10;
            }
            burst(strike.contact, wear_tile(stage, strike) ? 12 : 1, bolt);
        }
    }

    void strike_ship() {
        std::array zones = ship_zones();
        const bool exposed = fighting() && ship.shield == 0;
        zones[hit_zone].layers = exposed ? can_hit : 0;
        zones[graze_zone].layers = exposed ? can_graze : 0;
        stage.set_targets(zones);
        const std::span strikes = hostile.collide(stage);
        players[phase].report_strikes(strikes, stage);

        bool struck = false;
        for (const Strike<2>& strike : strikes) {
            struck = struck || strike.target == hit_zone;
            if (wear_tile(stage, strike)) burst(strike.contact, 12, bolt);
            if (strike.target != graze_zone) continue;
            graze(strike.contact);
            hostile.update(strike.shot, [](Shot<2>& shot) { shot.layers &= ~can_graze; });
        }
        if (struck) lose_life();
        if (ship.lives == 0) players[phase].stop(attack);
    }

    void end_phase() {
        if (health <= 0) score += 5 * (phase_limit - act_ticks);
        burst(boss, 120, lance);
        cash_in({.box = field.grown(100 * px)});
        hostile.clear();
        // A new player, since handlers such as `on death` would go on firing after a mere `stop`.
        players[phase] = script::Player(*players[phase].program(), players[phase].capacity());
        if (phase + 1 < phases) return begin(phase + 1);
        win();
    }
};

}  // namespace shmup
