// The game as a studio that cares for speed writes it: floats in columns, vectorised loops, turns by a stored rotation,
// a grid for enemies and a lookup for tiles. It tests only where a shot ends up and is not deterministic, so it does
// less than salvo. It is the mark to beat, so never make it slower.
#pragma once

#include "level.hpp"

#include <salvo/salvo.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

#ifdef __clang__
#define SALVO_BENCH_VECTORIZED [[gnu::noinline]]  // Clang vectorises at -O2
#else
#define SALVO_BENCH_VECTORIZED [[gnu::noinline, gnu::optimize("O3")]]
#endif

namespace frames {

/// With the vectors that every CPU of this family has.
struct BaseLoops {
#define SALVO_BENCH_LOOP SALVO_BENCH_VECTORIZED static
#include "tuned_loops.inl"
#undef SALVO_BENCH_LOOP
};

#ifdef __x86_64__
struct Avx2Loops {
    static bool run_here() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"); }

#define SALVO_BENCH_LOOP [[gnu::target("avx2,fma")]] SALVO_BENCH_VECTORIZED static
#include "tuned_loops.inl"  // NOLINT(readability-duplicate-include)
#undef SALVO_BENCH_LOOP
};
#endif

template <class Loops>
class TunedGame {
public:
    explicit TunedGame(const Level& level)
        : room_(level.genre.shots + 64), now_{std::vector<float>(std::size_t{columns} * room_)}, saved_(now_),
          spare_(now_) {}

    u32 size() const { return now_.size; }

    void fire(const Level& level, const Volley& v) {
        const float turn = v.kind == Volley::turning ? 0.5F * degree : 0, c = std::cos(turn), s = std::sin(turn);
        const float push = v.kind == Volley::thrusting ? 0.02F : 0;
        const float chased = v.kind == Volley::homing ? float(v.goal) : -1;
        for (u32 k = 0; k < v.count; ++k) {
            const float angle = (v.angle + 360.0F * float(k) / float(v.count)) * degree;
            // clang-format off
            const float row[columns] = {v.x, v.y, std::cos(angle), std::sin(angle), v.speed, push, c, s, float(v.life),
                                        float(level.genre.pierce), chased, 3, 0, -1, -1, -1, -1};
            // clang-format on
            for (u32 column = 0; column < columns; ++column) at(column)[now_.size] = row[column];
            ++now_.size;
        }
    }

    u64 tick(const Level& level) {
        if (level.genre.homing) steer(level);
        Loops::fly(size(), level.genre.side, at(x), at(y), at(hx), at(hy), at(speed), at(thrust), at(cos), at(sin),
                   at(life));
        u64 strikes = level.genre.walls ? bounce(level) : 0;
        strikes += level.enemies.empty() ? graze(level) : strike(level);
        remove_dead();
        return strikes;
    }

    void draw() {
        sprites_.resize(size());
        Loops::paint(size(), sprites_.data(), at(x), at(y), at(hx), at(hy), at(speed), at(tag));
    }

    void save() { saved_ = now_; }
    void save_spare() { spare_ = now_; }
    void load() { now_ = saved_; }

private:
    // (hx, hy) is the heading, and (cos, sin) its turn in a tick. The last four columns are the targets last struck.
    enum : u32 {
        x,
        y,
        hx,
        hy,
        speed,
        thrust,
        cos,
        sin,
        life,
        pierce,
        goal,
        bounces,
        tag,
        struck,
        columns = struck + 4
    };
    static constexpr u32 block = 32;  // shots that one vectorised test can rule out

    struct State {
        std::vector<float> cells;
        u32 size = 0;
    };

    float* at(u32 column) { return now_.cells.data() + std::size_t{column} * room_; }

    void remove_dead() {
        for (u32 end = size(); end > 0; end -= std::min(end, block)) {
            const u32 first = end - std::min(end, block);
            if (!Loops::any_dead(end - first, at(life) + first)) continue;
            for (u32 i = end; i-- > first;)
                if (at(life)[i] <= 0) remove(i);
        }
    }

    void remove(u32 i) {
        --now_.size;
        for (u32 column = 0; column < columns; ++column) at(column)[i] = at(column)[now_.size];
    }

    bool first_strike(u32 i, u32 key) {
        for (u32 k = 0; k < 4; ++k)
            if (at(struck + k)[i] == float(key)) return false;
        for (u32 k = 3; k > 0; --k) at(struck + k)[i] = at(struck + k - 1)[i];
        at(struck)[i] = float(key);
        return true;
    }

    void steer(const Level& level) {
        static const float most_cos = std::cos(3 * degree), most_sin = std::sin(3 * degree);
        for (u32 i = 0; i < size(); ++i) {
            if (at(goal)[i] < 0) continue;
            const Enemy& e = level.enemies[u32(at(goal)[i])];
            const float dx = e.x - at(x)[i], dy = e.y - at(y)[i], scale = 1 / std::sqrt(dx * dx + dy * dy + 1e-9F);
            const float along = (at(hx)[i] * dx + at(hy)[i] * dy) * scale;
            const float across = (at(hx)[i] * dy - at(hy)[i] * dx) * scale;
            at(cos)[i] = std::max(along, most_cos);
            at(sin)[i] = along > most_cos ? across : std::copysign(most_sin, across);
        }
    }

    u64 bounce(const Level& level) {
        u64 strikes = 0;
        for (u32 i = 0; i < size(); ++i) {
            if (at(life)[i] <= 0 || !level.wall_at(at(x)[i], at(y)[i])) continue;
            const float back_x = at(x)[i] - at(hx)[i] * at(speed)[i], back_y = at(y)[i] - at(hy)[i] * at(speed)[i];
            at(int(back_x) / tile != int(at(x)[i]) / tile ? hx : hy)[i] *= -1;
            at(x)[i] = back_x;
            at(y)[i] = back_y;
            ++strikes;
            if (--at(bounces)[i] < 0) at(life)[i] = 0;
        }
        return strikes;
    }

    u64 graze(const Level& level) {
        const float mid = level.genre.side / 2, wide = Level::graze_radius + Level::shot_radius;
        u64 strikes = 0;
        for (u32 first = 0; first < size(); first += block) {
            const u32 count = std::min(block, size() - first);
            if (!Loops::any_near(count, at(x) + first, at(y) + first, mid, wide)) continue;
            for (u32 i = first; i < first + count; ++i) {
                const float distance = std::hypot(at(x)[i] - mid, at(y)[i] - mid);
                strikes += distance < wide && first_strike(i, 1);
                if (distance < Level::player_radius + Level::shot_radius) {
                    ++strikes;
                    at(life)[i] = 0;
                }
            }
        }
        return strikes;
    }

    /// Chains the enemies into a grid by their centres, and tests each shot against the cells within its reach.
    u64 strike(const Level& level) {
        constexpr float reach = Level::enemy_radius + Level::shot_radius;
        const float per_pixel =
            std::min(1 / (2 * reach), 2 * std::sqrt(float(level.enemies.size())) / level.genre.side);
        const int across = int(level.genre.side * per_pixel) + 3, cells = across * across;
        const auto line = [&](float along) { return int(along * per_pixel + 1); };
        const auto head = [&](int row, int column) -> int& {
            const int cell = row * across + column;
            return heads_[std::size_t(cell)];
        };
        heads_.assign(std::size_t(cells), -1);
        next_.resize(level.enemies.size());
        for (u32 e = 0; e < level.enemies.size(); ++e) {
            int& first = head(line(level.enemies[e].y), line(level.enemies[e].x));
            next_[e] = first;
            first = int(e);
        }
        u64 strikes = 0;
        for (u32 i = 0; i < size(); ++i) {
            if (at(life)[i] <= 0) continue;
            const float sx = at(x)[i], sy = at(y)[i];
            for (int row = line(sy - reach); row <= line(sy + reach); ++row)
                for (int column = line(sx - reach); column <= line(sx + reach); ++column)
                    for (int e = head(row, column); e >= 0; e = next_[std::size_t(e)]) {
                        const Enemy& enemy = level.enemies[std::size_t(e)];
                        const float dx = enemy.x - sx, dy = enemy.y - sy;
                        if (dx * dx + dy * dy >= reach * reach || at(life)[i] <= 0 || !first_strike(i, u32(e)))
                            continue;
                        ++strikes;
                        if (--at(pierce)[i] < 0) at(life)[i] = 0;
                    }
        }
        return strikes;
    }

    u32 room_;
    State now_, saved_, spare_;
    std::vector<int> heads_, next_;
    std::vector<salvo::Sprite<2>> sprites_;
};

}  // namespace frames
