// Bullets as a typical engine has them: an array of structs in float, steered by angle and speed.
#pragma once

#include "grid.hpp"

#include <salvo/salvo.hpp>

#include <cmath>
#include <numbers>

namespace baseline {

class FloatPool {
public:
    explicit FloatPool(u32 capacity, Options /*options*/) : bullets_(capacity) {
        for (u32 i = capacity; i-- > 0;) free_.push_back(i);
    }

    std::size_t size() const { return bullets_.size() - free_.size(); }

    void spawn(const Shot<2>& shot, const Motion<2>& motion = {}) {
        const Point pos = point(shot.pos), vel = point(shot.vel);
        bullets_[free_.back()] = {pos,
                                  pos,
                                  vel,
                                  {real(motion.accel[0]), real(motion.accel[1])},
                                  std::atan2(vel.y, vel.x),
                                  std::hypot(vel.x, vel.y),
                                  real(motion.thrust),
                                  real(motion.max_speed.value_or(Fixed{INT32_MAX})),
                                  radians(motion.turn),
                                  radians(motion.seek),
                                  static_cast<float>(shot.radius),
                                  motion.goal,
                                  shot.life.value_or(UINT32_MAX),
                                  shot.pierce,
                                  shot.tag,
                                  true};
        top_ = std::max(top_, free_.back() + 1);
        free_.pop_back();
    }

    std::span<const u32> step(const Aabb& bounds, std::span<const Vec<2>> goals) {
        bounds_ = bounds;
        ended_.clear();
        const Point low = point(bounds.min), high = point(bounds.max);
        for (u32 i = 0; i < top_; ++i) {
            Bullet& b = bullets_[i];
            if (!b.live) continue;
            if (b.life-- != 0) {
                steer(b, goals);
                b.prev = b.pos;
                b.pos = {b.pos.x + b.vel.x, b.pos.y + b.vel.y};
                if (b.pos.x >= low.x && b.pos.x < high.x && b.pos.y >= low.y && b.pos.y < high.y) continue;
            }
            ended_.push_back(i);
            release(i);
        }
        return ended_;
    }

    /// Swept circles against circles, through a grid.
    std::span<const Hit> collide(std::span<const Target<2>> balls) {
        boxes_.clear();
        hits_.clear();
        for (const Target<2>& ball : balls) boxes_.push_back(ball.box.grown(ball.radius));
        grid_.build(boxes_, bounds_);
        for (u32 i = 0; i < top_; ++i) {
            Bullet& b = bullets_[i];
            if (!b.live) continue;
            met_.clear();
            grid_.query({{low(b.prev.x, b.pos.x, b.radius), low(b.prev.y, b.pos.y, b.radius)},
                         {high(b.prev.x, b.pos.x, b.radius), high(b.prev.y, b.pos.y, b.radius)}},
                        [&](u32 target) { sweep(b, balls[target], target); });
            std::sort(met_.begin(), met_.end());
            for (std::size_t m = 0; m < met_.size() && b.live; ++m) {
                hits_.push_back({i, met_[m].second});
                if (b.pierce-- == 0) release(i);
            }
        }
        return hits_;
    }

    std::span<Sprite<2>> draw(std::span<Sprite<2>> out, const View<2>& view) const {
        Sprite<2>* sprite = out.data();
        for (const Bullet& b : std::span(bullets_).first(top_)) {
            if (!b.live) continue;
            const float squared = b.vel.x * b.vel.x + b.vel.y * b.vel.y,
                        inverse = squared > 0 ? 1 / std::sqrt(squared) : 0;
            *sprite++ = {{(b.prev.x + (b.pos.x - b.prev.x) * view.alpha) * view.scale,
                          (b.prev.y + (b.pos.y - b.prev.y) * view.alpha) * view.scale},
                         {b.vel.x * inverse, b.vel.y * inverse},
                         b.tag};
        }
        return {out.data(), sprite};
    }

private:
    struct Point {
        float x, y;
    };
    struct Bullet {
        Point pos, prev, vel, accel;
        float angle, speed, thrust, max_speed, turn, seek, radius;
        u32 goal, life, pierce, tag;
        bool live;
    };

    static constexpr float pi = std::numbers::pi_v<float>;
    static Point point(Vec<2> v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
    static float real(Fixed value) { return static_cast<float>(value.raw()) * 0x1p-32F; }
    static float radians(Angle angle) { return static_cast<float>(angle) * pi / 180'000; }
    static i32 low(float a, float b, float radius) { return static_cast<i32>(std::min(a, b) - radius); }
    static i32 high(float a, float b, float radius) { return static_cast<i32>(std::max(a, b) + radius); }
    static float wrapped(float angle) { return angle > pi ? angle - 2 * pi : angle < -pi ? angle + 2 * pi : angle; }

    /// Each rule costs only the bullets that use it.
    static void steer(Bullet& b, std::span<const Vec<2>> goals) {
        if (b.accel.x != 0 || b.accel.y != 0) {
            if (b.turn != 0) {
                const float c = std::cos(b.turn), s = std::sin(b.turn);
                b.vel = {b.vel.x * c - b.vel.y * s, b.vel.x * s + b.vel.y * c};
            }
            b.vel = {b.vel.x + b.accel.x, b.vel.y + b.accel.y};
        } else if (b.turn != 0 || b.seek != 0 || b.thrust != 0) {
            if (b.seek != 0) {
                const Point goal = point(goals[b.goal]);
                b.angle +=
                    std::clamp(wrapped(std::atan2(goal.y - b.pos.y, goal.x - b.pos.x) - b.angle), -b.seek, b.seek);
            }
            b.angle = wrapped(b.angle + b.turn);
            b.speed = std::clamp(b.speed + b.thrust, 0.0F, b.max_speed);
            b.vel = {b.speed * std::cos(b.angle), b.speed * std::sin(b.angle)};
        }
    }

    void sweep(const Bullet& b, const Target<2>& ball, u32 target) {
        const Point centre = point(ball.box.min), gap{centre.x - b.prev.x, centre.y - b.prev.y};
        const float reach = b.radius + static_cast<float>(ball.radius),
                    c = gap.x * gap.x + gap.y * gap.y - reach * reach;
        const float a = b.vel.x * b.vel.x + b.vel.y * b.vel.y, closing = gap.x * b.vel.x + gap.y * b.vel.y;
        const float spare = closing * closing - a * c;
        const float time = c < 0 ? 0 : closing > 0 && spare > 0 ? (closing - std::sqrt(spare)) / a : 1;
        if (time < 1) met_.emplace_back(time, target);
    }

    void release(u32 i) {
        bullets_[i].live = false;
        free_.push_back(i);
    }

    std::vector<Bullet> bullets_;
    std::vector<u32> free_, ended_;
    u32 top_ = 0;
    Aabb bounds_;
    std::vector<Aabb> boxes_;
    Grid<2> grid_;
    std::vector<std::pair<float, u32>> met_;
    std::vector<Hit> hits_;
};

}  // namespace baseline
