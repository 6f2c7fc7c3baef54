// What the fights share: the field, the ship, its bomb and the score. A fight is a state, and a tick that depends only
// on that state and the buttons. It has no floats, no clock and no SDL, which is all that rewinds and replays ask of
// it.
#pragma once

#include <salvo/salvo.hpp>
#include <salvo/world.hpp>

#include <algorithm>
#include <array>
#include <tuple>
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

/// The layers of the two sides, where they share a world.
inline constexpr u32 hurts_ship = 1, hurts_boss = 2;

/// Hostile shots are `once`, so that each is grazed one time only.
constexpr Shot<2> shot_of(Kind kind, Vec<2> pos = {}, u32 layers = all_layers) {
    constexpr i32 radii[kinds] = {4, 3, 3, 5, 9, 3, 5, 5, 4};
    return {.pos = pos,
            .life = 12 * second,
            .tag = kind,
            .radius = radii[kind] * px,
            .layers = layers,
            .once = kind < bolt};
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

inline constexpr u32 phase_limit = 40 * second, bomb_ticks = 45;

struct Arena {
    Rng rng{};
    u32 ticks = 0, score = 0, grazes = 0, act_ticks = 0;
    Telegraph warning{};          ///< Runs before each act, while nobody fires.
    std::optional<u32> ending{};  ///< Once the game is decided, the ticks until it stops.

    Ship ship{};
    Telegraph bomb{};
    Vec<2> bomb_pos{};

    Shots<2> gems{4'096, {.motion = true}}, sparks{2'048, {.motion = true}};

    [[nodiscard]] bool finished() const { return ending == 0U; }
    [[nodiscard]] bool fighting() const { return !warning.winding() && !ending; }
    [[nodiscard]] i32 bomb_radius() const { return static_cast<i32>(bomb.total() - bomb.left()) * 16 * px; }

protected:
    explicit Arena(u32 rng_seed) : rng(rng_seed) {}

    [[nodiscard]] bool exposed() const { return fighting() && ship.shield == 0; }

    BodyId add_ship(World<2>& world) const {
        return world.add({.box = {ship.pos, ship.pos}, .radius = Ship::hitbox, .layers = hurts_ship},
                         {.graze = Ship::graze - Ship::hitbox});
    }

    // `friendly` and `hostile` are the Raid's two pools, or the Warden's one world.
    void use_weapons(auto& friendly, Input input, u32 layers) {
        ship.cannon.fire.pattern = Fan{3, input.slow ? 3_deg : 14_deg};
        ship.cannon.shoot(friendly, shot_of(bolt, ship.pos, layers), Aim2::angle(up), input.fire, rng);
        ship.launcher.shoot(friendly, shot_of(missile, ship.pos, layers), Aim2::angle(up), input.fire, rng,
                            {.thrust = Fixed{px / 6}, .max_speed = Fixed{10 * px}, .seek = 7_deg});
        use_bomb(input);
    }

    void use_bomb(Input input) {
        if (ship.shield > 0) --ship.shield;
        if (input.bomb && ship.bombs > 0 && !bomb.winding() && !ending) {
            --ship.bombs;
            ship.shield = 2 * second;
            bomb.start(bomb_ticks);
            bomb_pos = ship.pos;
        }
    }

    void step_gems() { gems.step(field.grown(200 * px), {ship.pos}); }

    void graze(Vec<2> pos) {
        ++grazes;
        score += 50;
        burst(pos, 2, gem);
    }

    void lose_life(auto& hostile) {
        burst(ship.pos, 50, missile);
        hostile.cancel({.box = {ship.pos, ship.pos}, .radius = 150 * px, .layers = hurts_ship});
        ship.shield = 3 * second;
        if (--ship.lives == 0) ending = 2 * second;
    }

    void win() {
        score += 5'000 * ship.lives + 2'000 * ship.bombs;
        ending = 4 * second;
    }

    [[nodiscard]] bool in_bomb(Vec<2> pos) const {
        return sim::length(pos - bomb_pos) < static_cast<u32>(bomb_radius());
    }

    void spread_bomb(auto& hostile) {
        if (bomb.winding()) cash_in(hostile, Target<2>::ball(bomb_pos, bomb_radius()));
        bomb.tick();
    }

    void collect_gems() {
        score += 10 * static_cast<u32>(gems.collide({Target<2>::ball(ship.pos, Ship::reach)}).size());
    }

    /// Turns the hostile shots in an area into gems, which fly to the ship.
    void cash_in(auto& hostile, Target<2> area) {
        area.layers = hurts_ship;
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
