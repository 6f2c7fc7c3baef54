// The script that every game follows: where the enemies and walls are, and which volley comes next. It is in pixels.
#pragma once

#include <salvo/config.hpp>

#include <cmath>
#include <numbers>
#include <random>
#include <vector>

namespace frames {

using salvo::i32, salvo::u32, salvo::u64;

inline constexpr i32 tile = 32;    ///< pixels across a tile
inline constexpr i32 tiles = 200;  ///< tiles across a level that has walls
inline constexpr float degree = std::numbers::pi_v<float> / 180;

struct Genre {
    u32 shots = 0;
    u32 enemies = 0;                             ///< with none, shots graze and hit one player in the middle
    float side = 0;                              ///< of the square world
    u32 thrusting = 0, turning = 0, homing = 0;  ///< volleys in every hundred
    u32 pierce = 0;
    bool walls = false;
    u32 replays = 0;         ///< ticks that are rolled back, played again and saved again in each frame
    bool snapshots = false;  ///< whether salvo saves by snapshot; the baselines always copy
};

constexpr Genre danmaku(u32 shots, float side = 720) {
    return {.shots = shots, .side = side, .thrusting = 25, .turning = 15};
}

/// A ring of shots.
struct Volley {
    enum Kind { straight, thrusting, turning, homing };

    float x, y, angle, speed;
    u32 count, life, goal;
    Kind kind;
};

struct Enemy {
    float x, y, dx, dy;
};

class Level {
public:
    static constexpr float shot_radius = 3, enemy_radius = 12, player_radius = 2, graze_radius = 20;
    static constexpr u32 goals = 8;  ///< homing shots chase this many of the first enemies

    Genre genre;
    std::vector<Enemy> enemies;
    std::vector<unsigned char> solid;  ///< for each tile, row by row

    Level(const Genre& of, u32 seed) : genre(of), random_(seed) {
        for (u32 i = 0; i < genre.enemies; ++i)
            enemies.push_back({unit() * genre.side, unit() * genre.side, unit() * 2 - 1, unit() * 2 - 1});
        if (genre.walls)
            for (int i = 0; i < tiles * tiles; ++i) solid.push_back(random_() % 4 == 0);
    }

    bool wall_at(float x, float y) const {
        const int index = int(y) / tile * tiles + int(x) / tile;
        return solid[std::size_t(index)];
    }

    void move_enemies() {
        for (Enemy& e : enemies) {
            if (e.x + e.dx < 0 || e.x + e.dx >= genre.side) e.dx = -e.dx;
            if (e.y + e.dy < 0 || e.y + e.dy >= genre.side) e.dy = -e.dy;
            e.x += e.dx;
            e.y += e.dy;
        }
    }

    Volley next_volley() {
        Volley v{.x = unit() * genre.side,
                 .y = unit() * genre.side,
                 .angle = unit() * 360,
                 .speed = 1 + 2 * unit(),
                 .count = genre.enemies ? 4U : 32U,
                 .life = 120 + below(240),
                 .goal = below(goals),
                 .kind = Volley::straight};
        if (genre.walls) move_to_open_tile(v);
        v.kind = next_kind();
        return v;
    }

private:
    float unit() { return float(random_() >> 8) / (1 << 24); }
    u32 below(u32 limit) { return u32(random_() % limit); }

    void move_to_open_tile(Volley& v) {
        while (wall_at(v.x, v.y)) {
            v.x = unit() * genre.side;
            v.y = unit() * genre.side;
        }
        v.x = (std::floor(v.x / tile) + 0.5F) * tile;
        v.y = (std::floor(v.y / tile) + 0.5F) * tile;
    }

    Volley::Kind next_kind() {
        const u32 roll = below(100);
        if (roll < genre.thrusting) return Volley::thrusting;
        if (roll < genre.thrusting + genre.turning) return Volley::turning;
        return roll < genre.thrusting + genre.turning + genre.homing ? Volley::homing : Volley::straight;
    }

    std::mt19937 random_;
};

}  // namespace frames
