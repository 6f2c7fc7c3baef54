// The first fight: three formations and a boss, made of emitters and followers in C++.
#pragma once

#include "arena.hpp"
#include "blossom.hpp"

namespace shmup {

struct Gun {
    Kind kind = pellet;
    Emitter emitter{};
    std::optional<Vec<2>> mark{};  ///< Where an aimed gun points. The others point down.

    static constexpr auto salvo_fields() { return "kind emitter mark"; }
};

struct Enemy {
    Member<2> place{};
    Vec<2> was{};
    i32 radius = 0, health = 0;
    u32 flash = 0;  ///< Ticks for which it shows a hit.
    std::vector<Gun> guns{};

    static constexpr auto salvo_fields() { return "place was radius health flash guns"; }
};

/// Three formations, and then the three phases of the boss.
enum class Act : u32 { arrow, wheel, wall, lances, hunters, blossom };
constexpr auto salvo_fields(std::type_identity<Act>) { return "arrow wheel wall lances hunters blossom"; }

inline constexpr Vec<2> boss_entry = at(0, -80);
inline constexpr i32 boss_health = 700;

inline std::span<const Vec<2>> path_of(Act act) {
    static constexpr Vec<2> arrow[] = {at(-150, -60), at(-150, 150), at(-90, 260),  at(90, 260),  at(170, 170),
                                       at(90, 100),   at(-90, 130),  at(-170, 260), at(-60, 360), at(520, 300)};
    static constexpr Vec<2> wheel[] = {at(160, -120), at(160, 200), at(-160, 260),
                                       at(-160, 140), at(0, 300),   at(0, -140)};
    static constexpr Vec<2> wall[] = {at(0, -60), at(0, 170), at(-50, 190), at(50, 210), at(-50, 230), at(0, -100)};
    static constexpr Vec<2> boss[] = {at(0, 170), at(-130, 140), at(-60, 200), at(60, 200), at(130, 140)};
    if (act == Act::arrow) return arrow;
    if (act == Act::wheel) return wheel;
    if (act == Act::wall) return wall;
    return boss;
}

struct Raid : Arena {
    Shots<2> hostile{4'096, {.motion = true, .keys = 2}}, friendly{256, {.motion = true}};
    Act act = Act::arrow;
    Mover<2> leader{};             ///< Walks the act's path. Every enemy follows it.
    std::vector<Enemy> enemies{};  ///< The boss, if there is one, is first.
    bulletml::Player scripts{blossom(), 2'048};
    bulletml::Handle script{};

    /// The checksums in recorded replays depend on this order.
    static constexpr auto salvo_fields() {
        using R = Raid;
        return std::tuple("rng ticks score grazes act act_ticks warning ending ship bomb bomb_pos leader enemies "
                          "hostile friendly gems sparks scripts script",
                          &R::rng, &R::ticks, &R::score, &R::grazes, &R::act, &R::act_ticks, &R::warning, &R::ending,
                          &R::ship, &R::bomb, &R::bomb_pos, &R::leader, &R::enemies, &R::hostile, &R::friendly,
                          &R::gems, &R::sparks, &R::scripts, &R::script);
    }

    Raid(u32 rng_seed, Act first) : Arena(rng_seed) {
        leader.pos = boss_entry;
        begin(first);
    }

    [[nodiscard]] bool boss_fight() const { return act >= Act::lances; }

    void tick(Input keys) {
        if (finished()) return;
        ++ticks;
        if (ending) --*ending;
        if (warning.tick() && act == Act::blossom) start_script();
        const bool harmful = fighting();

        const Input input = ship.lives > 0 ? keys : Input{};
        ship.move(input);
        use_weapons(friendly, input, all_layers);
        move_enemies();
        if (harmful) fire_enemies();
        run_scripts();

        hostile.step(field.grown(40 * px), {ship.pos});
        // Missiles seek the first enemy or, with none, the top of the screen.
        friendly.step(field, {enemies.empty() ? at(0, -999) : enemies.front().place.pos});
        step_gems();

        if (harmful) {
            strike_enemies();
            strike_ship();
            for (Enemy& enemy : enemies)
                if (in_bomb(enemy.place.pos)) --enemy.health;
        }
        spread_bomb(hostile);
        collect_gems();
        if (fighting()) advance();
        sparks.step(field);
    }

private:
    /// The design of each act: who is in it, and what they fire.
    void begin(Act next) {
        act = next;
        act_ticks = 0;
        warning.start(boss_fight() ? 5 * second / 2 : second);
        leader = {boss_fight() ? leader.pos : path_of(act).front(), act == Act::arrow ? 2 * px : px};
        enemies.clear();

        // Each starts on the leader, and spreads out to its place.
        const auto add = [&](Vec<2> offset, i32 radius, i32 health, std::vector<Gun> guns) {
            const Member<2> place{.pos = leader.pos, .offset = offset, .limit = 5 * px};
            enemies.push_back({place, place.pos, radius * px, health, 0, std::move(guns)});
        };
        // A random charge keeps a formation from firing all at once.
        const auto gun = [&](Kind kind, const Fire& fire) {
            return Gun{kind, Emitter::with_charge(fire, static_cast<u32>(rng.below(fire.rate.cost)))};
        };
        const auto aimed = [&](Kind kind, const Fire& fire) { return Gun{kind, gun(kind, fire).emitter, ship.pos}; };

        const Fire darts{.pattern = Fan{3, 24_deg}, .rate = {1, 70}, .windup = 20, .speed = 3 * px};
        const Fire rings{.pattern = Spiral{14, 9_deg}, .rate = {1, 70}, .windup = 20, .speed = 2 * px};
        const Fire rain{.rate = {1, 60}, .burst = Burst{6, 5}, .windup = 20, .speed = 3 * px, .spread = 12_deg};
        const Fire swirl{.pattern = Spiral{7, 7_deg}, .rate = {1, 7}, .speed = 2 * px, .muzzle = 40 * px};
        const Fire spears{
            .pattern = Fan{5, 60_deg}, .rate = {1, 80}, .burst = Burst{8, 3}, .windup = 50, .speed = 8 * px};
        const Fire pack{.pattern = Fan{6, 240_deg}, .rate = {1, 130}, .windup = 45, .speed = px, .muzzle = 40 * px};
        const Fire waves{.pattern = Spiral{44, 3_deg}, .rate = {1, 45}, .windup = 30, .speed = 400, .stack = {3, 50}};
        const Fire spear{.rate = {1, 170}, .burst = Burst{10, 2}, .windup = 60, .speed = 9 * px};

        switch (act) {
        case Act::arrow:
            for (i32 i = -4; i <= 4; ++i) add(at(i * 36, -std::abs(i) * 24), 14, 12, {aimed(pellet, darts)});
            break;
        case Act::wheel:
            for (i32 i = 0; i < 10; ++i) add(sim::polar(i * 36_deg, 90 * px), 14, 22, {gun(bead, rings)});
            break;
        case Act::wall:
            for (i32 i = -5; i <= 5; ++i) add(at(i * 46, 0), 14, 14, {gun(bead, rain)});
            for (i32 i = -1; i <= 1; ++i) add(at(i * 160, -60), 20, 50, {aimed(lance, spear), aimed(pellet, darts)});
            break;
        case Act::lances: add({}, 42, boss_health, {gun(bead, swirl), aimed(lance, spears)}); break;
        case Act::hunters:
            add({}, 42, boss_health, {gun(hunter, pack), gun(pellet, waves)});
            for (i32 i = 0; i < 4; ++i) add(sim::polar(i * 90_deg, 95 * px), 14, 30, {});
            break;
        case Act::blossom: add({}, 42, boss_health, {aimed(lance, spear)}); break;
        }
    }

    /// Ends an act whose enemies have all fallen or left, or whose time is up.
    void advance() {
        ++act_ticks;
        const bool beaten = enemies.empty();
        const bool outlasted = boss_fight() ? act_ticks == phase_limit : leader.waypoint == path_of(act).size();
        if (!beaten && !outlasted) return;

        if (beaten) score += 5 * (phase_limit - act_ticks);
        scripts.stop(script);
        cash_in(hostile, {.box = field.grown(100 * px)});
        if (act == Act::wall) leader.pos = boss_entry;
        if (act != Act::blossom) return begin(static_cast<Act>(static_cast<u32>(act) + 1));
        enemies.clear();
        win();
    }

    void move_enemies() {
        if (boss_fight() && leader.waypoint == path_of(act).size()) leader.waypoint = 0;
        if (boss_fight() && warning.winding())
            leader.pos = toward(leader.pos, path_of(act).front(), 2 * px);
        else if (!warning.winding())
            leader.walk(path_of(act));

        const bool spins = act == Act::wheel || act == Act::hunters;
        const Facing<2> facing = spins ? static_cast<Angle>(ticks % 360) * 1_deg : 0;
        for (Enemy& enemy : enemies) {
            enemy.was = enemy.place.pos;
            enemy.place.step(leader.pos, facing);
            if (enemy.flash > 0) --enemy.flash;
        }
    }

    void fire_enemies() {
        for (Enemy& enemy : enemies)
            if (field.contains(enemy.place.pos))
                for (Gun& gun : enemy.guns) fire_gun(gun, enemy.place.pos);
        for (const ShotId tired : hostile.alarms()) hostile.set_motion(tired, {});  // a hunter gives up the chase
    }

    void fire_gun(Gun& gun, Vec<2> from) {
        // The aim is held from the start of a wind-up, so that the player can step out of it.
        if (gun.mark && gun.emitter.phase().kind == Phase::ready) gun.mark = ship.pos;
        const Aim2 aim = gun.mark ? Aim2::at(*gun.mark) : Aim2::angle(down);
        Shot<2> shot = shot_of(gun.kind, from);
        if (gun.kind == hunter) {
            shot.alarm = 2 * second;
            gun.emitter.shoot(hostile, shot, aim, true, rng,
                              {.thrust = Fixed{6}, .max_speed = Fixed{7 * px / 2}, .seek = 1.8_deg});
        } else {
            gun.emitter.shoot(hostile, shot, aim, true, rng);
        }
    }

    void start_script() {
        const bulletml::Settings settings{.scale = px, .shot = shot_of(petal), .facing = down};
        script = scripts.start(0, leader.pos, settings).value_or(bulletml::Handle{});
    }

    void run_scripts() {
        scripts.move(script, leader.pos);
        if (!enemies.empty()) scripts.set_rank(script, 1_fx - Fixed::ratio(enemies.front().health, boss_health));
        scripts.tick(hostile, ship.pos, rng);
        for (const bulletml::Fired& fired : scripts.fired())
            if (fired.label == "seed")
                hostile.update(fired.id, [](Shot<2>& shot) {
                    shot.tag = seed;
                    shot.radius = shot_of(seed).radius;
                });
    }

    void strike_enemies() {
        std::vector<Target<2>> targets;
        for (const Enemy& enemy : enemies) targets.push_back(Target<2>::ball(enemy.place.pos, enemy.radius));
        for (const Strike<2>& strike : friendly.collide(targets)) {
            Enemy& enemy = enemies[strike.target];
            --enemy.health;
            enemy.flash = 3;
            score += 10;
            burst(strike.contact, 1, bolt);
        }

        if (boss_fight() && enemies.front().health <= 0) {
            for (Enemy& escort : enemies) escort.health = 0;
            burst(leader.pos, 120, lance);
        }
        for (const Enemy& enemy : enemies)
            if (enemy.health <= 0) {
                burst(enemy.place.pos, 14, pellet);
                score += 500;
            }
        std::erase_if(enemies, [](const Enemy& enemy) { return enemy.health <= 0; });
    }

    void strike_ship() {
        if (ship.shield > 0) return;
        const Aabb centre{ship.pos, ship.pos};
        const Vec<2> moved = ship.pos - ship.was;
        const Target<2> zones[] = {
            {.box = centre, .radius = Ship::hitbox, .moved = moved, .key = 0},
            {.box = centre, .radius = Ship::graze, .moved = moved, .key = 1, .role = Role::sensor}};
        bool struck = false;
        for (const Strike<2>& strike : hostile.collide(zones)) {
            if (strike.target == 0)
                struck = true;
            else
                graze(strike.contact);
        }
        if (struck) lose_life(hostile);
        if (ship.lives == 0) scripts.stop(script);
    }
};

}  // namespace shmup
