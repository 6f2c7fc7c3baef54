// The second fight, with which the game opens. How the boss moves and what it fires is all in patterns/*.salvo.
#pragma once

#include "tiles.hpp"

#include <salvo/script.hpp>

namespace shmup {

/// Each phase plays the pattern `main` of the file of its name.
inline constexpr std::string_view phase_names[] = {"lantern", "serpents", "corona"};
inline constexpr u32 phases = std::size(phase_names);
inline constexpr std::string_view looks[] = {"rose", "sky", "gold", "amber", "mint", "violet", "red", "white"};
/// The tag of the first of those. Each `Kind` has one below it.
inline constexpr u32 first_look = kinds;

/// A file's bytes, in a form that a replay can hold.
using Text = std::vector<char>;

struct Warden : Arena {
    static constexpr i32 radius = 38 * px, full_health = 800;
    static constexpr Vec<2> home = at(0, 170);

    u32 phase = 0, flash = 0;
    i32 health = 0;
    Vec<2> boss = at(0, -80), boss_was = boss;
    World<2> world;
    BodyId ship_body = add_ship(world);
    BodyId boss_body = world.add({.box = {boss, boss}, .radius = radius, .layers = hurts_boss});
    PatternId attack;

    // These are not state. A replay holds the texts, and an overrun is only for the screen.
    std::array<Text, phases> texts;
    std::vector<script::Program> programs{phases, *script::read("pattern main {}")};
    std::optional<OverrunEvent> overrun;

    static constexpr auto salvo_fields() {
        using W = Warden;
        return std::tuple("rng ticks score grazes act_ticks warning ending ship bomb bomb_pos gems sparks phase flash "
                          "health boss boss_was world attack",
                          &W::rng, &W::ticks, &W::score, &W::grazes, &W::act_ticks, &W::warning, &W::ending, &W::ship,
                          &W::bomb, &W::bomb_pos, &W::gems, &W::sparks, &W::phase, &W::flash, &W::health, &W::boss,
                          &W::boss_was, &W::world, &W::attack);
    }

    Warden(u32 rng_seed, u32 first)
        : Arena(rng_seed),
          world({.capacity = 4'096, .bounds = field.grown(40 * px), .seed = rng.next(), .field = field}) {
        // This keeps those tags from the files, whose looks are added after them.
        for (u32 kind = 0; kind < first_look; ++kind) world.look("kind " + std::to_string(kind));
        begin(first);
    }

    /// Gives a phase a new file. If that phase is under way, its attack begins again. A failure changes nothing.
    Result<void> load(u32 index, const Text& text) {
        const Result<script::Program> program = script::read({text.data(), text.size()}, looks);
        if (!program) return program.error();
        if (const auto tried = World<2>({.capacity = 1}).play(*program, "main", home); !tried) return tried.error();
        if (index != phase)
            programs[index] = *program;
        else if (Result<void> loaded = world.reload(programs[phase], program); !loaded)
            return loaded;
        texts[index] = text;
        if (index != phase || !fighting()) return {};
        for (const auto [id, shot] : world)
            if (shot.beam) world.despawn(id);  // other shots fly off by themselves
        if (!world.running(attack)) start_attack();
        return {};
    }

    void tick(Input keys) {
        if (finished()) return;
        ++ticks;
        if (ending) --*ending;
        if (flash > 0) --flash;
        if (warning.tick()) start_attack();
        if (world.running(attack) || !fighting()) overrun.reset();

        const Input input = ship.lives > 0 ? keys : Input{};
        fly_among_tiles(ship, input, world);
        use_weapons(world, input, hurts_boss);
        boss_was = boss;
        boss = warning.winding() ? toward(boss, home, 3 * px) : world.position(attack).value_or(boss);

        world.move({ship_body, boss_body}, {ship.pos, boss});
        world.update(ship_body, [&](Body<2>& body) { body.invulnerable = !exposed(); });
        world.update(boss_body, [&](Body<2>& body) { body.invulnerable = !fighting(); });
        world.update(attack, [&](PlaySettings& play) { play.rank = 1_fx - Fixed::ratio(health, full_health); });
        const Events<2> events = world.tick();
        if (!events.overruns.empty()) overrun = events.overruns[0];
        for (const StrikeEvent<2>& strike : events.strikes) take(strike);

        if (fighting() && in_bomb(boss)) --health;
        step_gems();
        spread_bomb(world);
        collect_gems();
        if (fighting() && (++act_ticks == phase_limit || health <= 0)) end_phase();
        sparks.step(field);
    }

private:
    void begin(u32 next) {
        phase = next;
        health = full_health;
        act_ticks = 0;
        warning.start(5 * second / 2);
        lay_tiles(world, ship);
    }

    void start_attack() {
        const Result<PatternId> started = world.play(programs[phase], "main", boss, {.layers = hurts_ship});
        attack = started ? *started : PatternId{};
    }

    void take(const StrikeEvent<2>& strike) {
        if (strike.cell && wear_tile(world, *strike.cell)) burst(strike.pos, 12, bolt);
        if (!strike.pattern) burst(strike.pos, 1, bolt);
        if (strike.body == boss_body) {
            --health;
            flash = 3;
            score += 10;
        }
        if (strike.body != ship_body || !exposed()) return;
        if (strike.role == Role::sensor) return graze(strike.pos);
        lose_life(world);
        if (ship.lives == 0) world.stop(attack);
    }

    void end_phase() {
        if (health <= 0) score += 5 * (phase_limit - act_ticks);
        burst(boss, 120, lance);
        cash_in(world, {.box = field.grown(10'000 * px)});
        world.stop(attack);
        (void)world.reload(programs[phase], programs[phase]);  // or handlers such as `on death` would go on firing
        if (phase + 1 < phases) return begin(phase + 1);
        win();
    }
};

}  // namespace shmup
