// A whole tick: fifty guns lead a moving target with fans of five, then `step` and `boxes`. About 2,000 shots are live.
#include "../baseline/plain_pool.hpp"
#include "../support/bench.hpp"

#include <cmath>
#include <numbers>

namespace bench {
namespace {

constexpr i32 gun_count = 50;
constexpr Fan fan{5, 40'000};
constexpr Vec<2> target_vel{40, 0};

Vec<2> origin_of(i32 gun) { return {7'000 * gun - 175'000, 20'000 * (gun % 9) - 80'000}; }
Fire fire_of(i32 gun) {
    return {.pattern = fan, .rate = {static_cast<u32>(3 + gun % 5), 200}, .speed = 300 + 10 * gun};
}

class ExactGun {
public:
    explicit ExactGun(const Fire& fire) : emitter_(fire) {}

    void tick(Vec<2> origin, Vec<2> target, auto out) {
        emitter_.tick2(origin, Aim2::at(target, target_vel), true, rng_, out);
    }

private:
    Emitter emitter_;
    Rng rng_{1};
};

/// The same gun in double, with libm.
class DoubleGun {
public:
    explicit DoubleGun(const Fire& fire) : rate_(fire.rate), speed_(fire.speed) {}

    void tick(Vec<2> origin, Vec<2> target, auto out) {
        constexpr double radians = 2 * std::numbers::pi / full_turn;
        for (charge_ += rate_.charge; charge_ >= rate_.cost; charge_ -= rate_.cost) {
            const double first = lead(target.x - origin.x, target.y - origin.y) - fan.arc * radians / 2;
            for (u32 i = 0; i < fan.count; ++i) {
                const double angle = first + i * (fan.arc * radians / (fan.count - 1));
                out({static_cast<i32>(std::lround(speed_ * std::cos(angle))),
                     static_cast<i32>(std::lround(speed_ * std::sin(angle)))});
            }
        }
    }

private:
    /// The angle that meets a target at (x, y), which is slower than the shots.
    double lead(double x, double y) const {
        const double vx = target_vel.x, vy = target_vel.y;
        const double gain = speed_ * speed_ - (vx * vx + vy * vy), away = x * vx + y * vy;
        const double time = (away + std::sqrt(away * away + gain * (x * x + y * y))) / gain;
        return std::atan2(y + vy * time, x + vx * time);
    }

    Rate rate_;
    double speed_;
    u32 charge_ = 0;
};

template <class Gun, class Pool>
void barrage(benchmark::State& state) {
    constexpr Aabb bounds{{-400'000, -400'000}, {400'000, 400'000}};
    constexpr u32 life = 320;

    std::vector<Gun> guns;
    guns.reserve(gun_count);
    for (i32 i = 0; i < gun_count; ++i) guns.emplace_back(fire_of(i));
    Pool pool(4'096);
    std::vector<ShotId> ids;
    std::vector<Aabb> boxes;
    i32 now = 0;

    const auto tick = [&] {
        const Vec<2> target = Vec<2>{-20'000, 5'000} + target_vel * (now++ % 1'000);
        for (u32 i = 0; i < guns.size(); ++i) {
            const Vec<2> origin = origin_of(static_cast<i32>(i));
            guns[i].tick(origin, target, [&](Vec<2> vel) {
                pool.spawn({.pos = origin, .vel = vel, .half = {4, 8}, .life = life, .tag = i});
            });
        }
        const auto ended = pool.step(bounds);
        pool.boxes(ids, boxes);
        return ended;
    };

    for (u32 warm_up = 0; warm_up < life; ++warm_up) tick();
    Digest digest;
    for ([[maybe_unused]] auto round : state)
        for (const auto& end : timed(state, tick)) digest.add(end.id, end.pos, end.vel, end.tag);
    for (std::size_t i = 0; i < ids.size(); ++i) digest.add(ids[i], boxes[i].min, boxes[i].max);
    digest.publish(state);
}

const Rows rows([] {
    const Row row{"50 emitters, step, boxes", 2'000, 2'000};
    add(row, "salvo", barrage<ExactGun, Shots<2>>);
    add(row, "plain, double", barrage<DoubleGun, baseline::PlainPool<2>>);
});

}  // namespace
}  // namespace bench
