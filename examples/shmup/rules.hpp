// The whole game: a state, and a tick that depends only on that state and the buttons. It has no floats, no clock and
// no SDL, which is all that rewinding and replays ask of it.
#pragma once

#include "blossom.hpp"

#include <salvo/salvo.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace shmup {

using namespace salvo;

// Units. The origin is the middle of the top edge, and y grows downward.
inline constexpr i32 px = 256;
inline constexpr u32 second = 60;
inline constexpr Angle up = -90_deg, down = 90_deg;
constexpr Vec<2> at(i32 x, i32 y) { return {x * px, y * px}; }
inline constexpr Aabb field{at(-300, 0), at(300, 720)};

struct Input {
    bool left = false, right = false, up = false, down = false, slow = false, fire = false, bomb = false;

    static constexpr auto salvo_fields() { return "left right up down slow fire bomb"; }
};

/// A shot's tag.
enum Kind : u32 { pellet, bead, lance, hunter, seed, petal, bolt, missile, gem, kinds };

/// Hostile shots are `once`, so that each is grazed one time only.
constexpr Shot<2> shot_of(Kind kind, Vec<2> pos = {}) {
    constexpr i32 radii[kinds] = {4, 3, 3, 5, 9, 3, 5, 5, 4};
    return {.pos = pos, .life = 12 * second, .tag = kind, .radius = radii[kind] * px, .once = kind < bolt};
}

struct Ship {
    static constexpr i32 hitbox = 3 * px, graze = 22 * px, reach = 26 * px;

    Vec<2> pos = at(0, 620), was = pos;
    u32 lives = 3, bombs = 3;
    u32 shield = 0;  ///< Ticks for which nothing can strike it.
    Emitter cannon{{.rate = {1, 5}, .speed = 15 * px, .muzzle = 14 * px}};
    Emitter launcher{{.pattern = Fan{2, 150_deg}, .rate = {1, 24}, .speed = 3 * px}};

    void move(Input input) {
        const Vec<2> way = at(input.right - input.left, input.down - input.up) * 8;
        const Aabb room = field.grown(-12 * px);
        was = pos;
        pos = toward(pos, pos + way, input.slow ? 2 * px : 9 * px / 2);
        pos = {std::clamp(pos.x, room.min.x, room.max.x), std::clamp(pos.y, room.min.y, room.max.y)};
    }

    static constexpr auto salvo_fields() { return "pos was lives bombs shield cannon launcher"; }
};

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
inline constexpr u32 phase_limit = 40 * second, bomb_ticks = 45;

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

struct Game {
    Rng rng{};
    u32 ticks = 0, score = 0, grazes = 0;
    Act act = Act::arrow;
    u32 act_ticks = 0;
    Telegraph warning{};          ///< Runs before each act, while nobody fires.
    std::optional<u32> ending{};  ///< Once the game is decided, the ticks until it stops.

    Ship ship{};
    Telegraph bomb{};
    Vec<2> bomb_pos{};
    Mover<2> leader{};             ///< Walks the act's path. Every enemy follows it.
    std::vector<Enemy> enemies{};  ///< The boss, if there is one, is first.

    Shots<2> hostile{4'096, {.motion = true, .keys = 2}}, friendly{256, {.motion = true}};
    Shots<2> gems{4'096, {.motion = true}}, sparks{2'048, {.motion = true}};
    bulletml::Player scripts{blossom(), 2'048};
    bulletml::Handle script{};

    static constexpr auto salvo_fields() {
        return "rng ticks score grazes act act_ticks warning ending ship bomb bomb_pos leader enemies "
               "hostile friendly gems sparks scripts script";
    }

    [[nodiscard]] static Game start(u32 seed, Act first) {
        Game game{.rng = Rng(seed)};
        game.leader.pos = boss_entry;
        game.begin(first);
        return game;
    }

    [[nodiscard]] bool boss_fight() const { return act >= Act::lances; }
    [[nodiscard]] bool finished() const { return ending == 0U; }
    [[nodiscard]] i32 bomb_radius() const { return static_cast<i32>(bomb.total() - bomb.left()) * 16 * px; }

    void tick(Input input) {
        if (finished()) return;
        ++ticks;
        if (ending) --*ending;
        if (warning.tick() && act == Act::blossom) start_script();
        const bool fighting = !warning.winding() && !ending;

        fly_ship(ship.lives > 0 ? input : Input{});
        move_enemies();
        if (fighting) fire_enemies();
        run_scripts();

        hostile.step(field.grown(40 * px), {ship.pos});
        // Missiles seek the first enemy or, with none, the top of the screen.
        friendly.step(field, {enemies.empty() ? at(0, -999) : enemies.front().place.pos});
        gems.step(field.grown(200 * px), {ship.pos});

        if (fighting) strike_enemies(), strike_ship();
        spread_bomb(fighting);
        score += 10 * static_cast<u32>(gems.collide({Target<2>::ball(ship.pos, Ship::reach)}).size());
        if (fighting && !ending) advance();
        sparks.step(field);
    }

private:
    /// The design of each act: who is in it, and what they fire.
    void begin(Act next) {
        act = next, act_ticks = 0;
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
        cash_in({.box = field.grown(100 * px)});
        if (act == Act::wall) leader.pos = boss_entry;
        if (act != Act::blossom) return begin(static_cast<Act>(static_cast<u32>(act) + 1));
        score += 5'000 * ship.lives + 2'000 * ship.bombs;
        enemies.clear();
        ending = 4 * second;
    }

    void fly_ship(Input input) {
        ship.move(input);
        if (ship.shield > 0) --ship.shield;

        ship.cannon.fire.pattern = Fan{3, input.slow ? 3_deg : 14_deg};
        ship.cannon.shoot(friendly, shot_of(bolt, ship.pos), Aim2::angle(up), input.fire, rng);
        ship.launcher.shoot(friendly, shot_of(missile, ship.pos), Aim2::angle(up), input.fire, rng,
                            {.thrust = Fixed{px / 6}, .max_speed = Fixed{10 * px}, .seek = 7_deg});

        if (input.bomb && ship.bombs > 0 && !bomb.winding() && !ending) {
            --ship.bombs, ship.shield = 2 * second;
            bomb.start(bomb_ticks), bomb_pos = ship.pos;
        }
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
                hostile.update(fired.id, [](Shot<2>& shot) { shot.tag = seed, shot.radius = shot_of(seed).radius; });
    }

    void strike_enemies() {
        std::vector<Target<2>> targets;
        for (const Enemy& enemy : enemies) targets.push_back(Target<2>::ball(enemy.place.pos, enemy.radius));
        for (const Strike<2>& strike : friendly.collide(targets)) {
            Enemy& enemy = enemies[strike.target];
            --enemy.health, enemy.flash = 3, score += 10;
            burst(strike.contact, 1, bolt);
        }

        if (boss_fight() && enemies.front().health <= 0) {
            for (Enemy& escort : enemies) escort.health = 0;
            burst(leader.pos, 120, lance);
        }
        for (const Enemy& enemy : enemies)
            if (enemy.health <= 0) burst(enemy.place.pos, 14, pellet), score += 500;
        std::erase_if(enemies, [](const Enemy& enemy) { return enemy.health <= 0; });
    }

    void strike_ship() {
        if (ship.shield > 0) return;
        const Aabb centre{ship.pos, ship.pos};
        const Vec<2> moved = ship.pos - ship.was;
        const Target<2> zones[] = {
            {.box = centre, .radius = Ship::hitbox, .moved = moved, .key = 0},
            {.box = centre, .radius = Ship::graze, .moved = moved, .key = 1, .role = Role::sensor},
        };
        bool struck = false;
        for (const Strike<2>& strike : hostile.collide(zones)) {
            if (strike.target == 0)
                struck = true;
            else
                ++grazes, score += 50, burst(strike.contact, 2, gem);
        }
        if (!struck) return;

        burst(ship.pos, 50, missile);
        hostile.cancel(Target<2>::ball(ship.pos, 150 * px));
        ship.shield = 3 * second;
        if (--ship.lives == 0) ending = 2 * second, scripts.stop(script);
    }

    void spread_bomb(bool harmful) {
        if (!bomb.winding()) return;
        cash_in(Target<2>::ball(bomb_pos, bomb_radius()));
        for (Enemy& enemy : enemies)
            if (harmful && sim::length(enemy.place.pos - bomb_pos) < static_cast<u32>(bomb_radius())) --enemy.health;
        bomb.tick();
    }

    /// Turns the hostile shots in an area into gems, which fly to the ship.
    void cash_in(const Target<2>& area) {
        for (const auto& [id, shot] : hostile.cancel(area))
            gems.spawn(shot_of(gem, shot.pos), {.thrust = Fixed{px / 5}, .max_speed = Fixed{14 * px}, .seek = 180_deg});
    }

    /// Sparks are only for show, but they are in the state so that they too fly backward in a rewind.
    void burst(Vec<2> pos, u32 count, Kind colour) {
        const i32 speed = 2 * px + static_cast<i32>(count) * px / 12;
        Emitter blast({.pattern = Ring{count}, .speed = speed, .spread = 180_deg, .stack = {count > 2 ? 3U : 1U, px}});
        blast.shoot(sparks, {.pos = pos, .life = 14 + std::min(count, 50U), .tag = colour}, Aim2{}, true, rng,
                    {.keep = 0.95_fx});
    }
};

}  // namespace shmup
