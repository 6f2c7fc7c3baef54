// The game as most people first write it: an array of structs in float, steered by angle, with a grid for enemies and a
// lookup for tiles. A rule costs only the shots that use it. Like the tuned game, it tests only where a shot ends up.
#pragma once

#include "level.hpp"

#include <salvo/salvo.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace frames {

class PlainGame {
public:
    explicit PlainGame(const Level& level)
        : across_(line(level.genre.side + reach) + 1), cells_(std::size_t{across_} * across_) {}

    u32 size() const { return u32(bullets_.size()); }

    void fire(const Level& level, const Volley& v) {
        for (u32 k = 0; k < v.count; ++k) {
            Bullet b{.x = v.x,
                     .y = v.y,
                     .speed = v.speed,
                     .kind = v.kind,
                     .goal = v.goal,
                     .life = int(v.life),
                     .pierce = int(level.genre.pierce)};
            b.face((v.angle + 360.0F * float(k) / float(v.count)) * degree);
            bullets_.push_back(b);
        }
    }

    u64 tick(const Level& level) {
        fill_grid(level);
        u64 strikes = 0;
        for (std::size_t i = 0; i < bullets_.size();) {
            Bullet& b = bullets_[i];
            fly(level, b);
            if (b.life > 0 && level.genre.walls) strikes += bounce(level, b);
            if (b.life > 0) strikes += level.enemies.empty() ? graze(level, b) : strike(level, b);
            if (b.life > 0) {
                ++i;
            } else {
                b = bullets_.back();
                bullets_.pop_back();
            }
        }
        return strikes;
    }

    void draw() {
        sprites_.resize(bullets_.size());
        for (std::size_t i = 0; i < bullets_.size(); ++i) {
            const Bullet& b = bullets_[i];
            sprites_[i] = {{b.x - 0.5F * b.hx * b.speed, b.y - 0.5F * b.hy * b.speed}, {b.hx, b.hy}, b.tag};
        }
    }

    void save() { saved_ = bullets_; }
    void save_spare() { spare_ = bullets_; }
    void load() { bullets_ = saved_; }

private:
    static constexpr float reach = Level::enemy_radius + Level::shot_radius, cell_size = 64;

    struct Bullet {
        float x = 0, y = 0, speed = 0;
        float angle = 0, hx = 0, hy = 0;  // the heading, kept both ways so that a straight shot needs no sine
        Volley::Kind kind = Volley::straight;
        u32 goal = 0, tag = 0;
        int life = 0, pierce = 0, bounces = 3;
        std::array<int, 4> struck{-1, -1, -1, -1};

        void face(float to) {
            angle = to;
            hx = std::cos(to);
            hy = std::sin(to);
        }

        bool first_strike(int key) {
            if (std::find(struck.begin(), struck.end(), key) != struck.end()) return false;
            struck = {key, struck[0], struck[1], struck[2]};
            return true;
        }
    };

    static void fly(const Level& level, Bullet& b) {
        if (b.kind == Volley::thrusting) {
            b.speed = std::min(b.speed + 0.02F, 5.0F);
        } else if (b.kind == Volley::turning) {
            b.face(b.angle + 0.5F * degree);
        } else if (b.kind == Volley::homing) {
            const float dx = level.enemies[b.goal].x - b.x, dy = level.enemies[b.goal].y - b.y;
            const float off = std::atan2(b.hx * dy - b.hy * dx, b.hx * dx + b.hy * dy);
            b.face(b.angle + std::clamp(off, -3 * degree, 3 * degree));
        }
        b.x += b.hx * b.speed;
        b.y += b.hy * b.speed;
        --b.life;
        if (b.x < 0 || b.x >= level.genre.side || b.y < 0 || b.y >= level.genre.side) b.life = 0;
    }

    static u64 bounce(const Level& level, Bullet& b) {
        if (!level.wall_at(b.x, b.y)) return 0;
        const float back_x = b.x - b.hx * b.speed, back_y = b.y - b.hy * b.speed;
        b.face(int(back_x) / tile != int(b.x) / tile ? 180 * degree - b.angle : -b.angle);
        b.x = back_x;
        b.y = back_y;
        if (--b.bounces < 0) b.life = 0;
        return 1;
    }

    static bool within(float dx, float dy, float radius) { return dx * dx + dy * dy < radius * radius; }

    static u64 graze(const Level& level, Bullet& b) {
        const float dx = b.x - level.genre.side / 2, dy = b.y - level.genre.side / 2;
        if (!within(dx, dy, Level::graze_radius + Level::shot_radius)) return 0;
        const u64 grazes = b.first_strike(0);
        if (!within(dx, dy, Level::player_radius + Level::shot_radius)) return grazes;
        b.life = 0;
        return grazes + 1;
    }

    u64 strike(const Level& level, Bullet& b) const {
        u64 strikes = 0;
        for (u32 row = line(b.y - reach); row <= line(b.y + reach); ++row)
            for (u32 column = line(b.x - reach); column <= line(b.x + reach); ++column)
                for (const u32 e : cells_[row * across_ + column]) {
                    const Enemy& enemy = level.enemies[e];
                    if (!within(enemy.x - b.x, enemy.y - b.y, reach) || !b.first_strike(int(e))) continue;
                    ++strikes;
                    if (--b.pierce >= 0) continue;
                    b.life = 0;
                    return strikes;
                }
        return strikes;
    }

    /// The grid has a border of one cell, for shots that reach past the edge.
    static u32 line(float along) { return u32(along / cell_size + 1); }

    void fill_grid(const Level& level) {
        for (const u32 cell : filled_) cells_[cell].clear();
        filled_.clear();
        for (u32 e = 0; e < level.enemies.size(); ++e) {
            filled_.push_back(line(level.enemies[e].y) * across_ + line(level.enemies[e].x));
            cells_[filled_.back()].push_back(e);
        }
    }

    std::vector<Bullet> bullets_, saved_, spare_;
    u32 across_;
    std::vector<std::vector<u32>> cells_;
    std::vector<u32> filled_;
    std::vector<salvo::Sprite<2>> sprites_;
};

}  // namespace frames
