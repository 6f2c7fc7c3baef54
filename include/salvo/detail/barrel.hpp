// An aim, worked out once, that turns each shot's place in a pattern into its velocity.
#pragma once

#include "../aim.hpp"
#include "../fire.hpp"
#include "../sim/rng.hpp"
#include "frame.hpp"
#include "lead.hpp"

namespace salvo::inline v1::detail {

class Barrel2 {
public:
    SALVO_NOINLINE constexpr Barrel2(const Fire& fire, Vec<2> origin, const Aim2& aim) noexcept : spread_(fire.spread) {
        Direction<2> heading{unit_one, 0};
        if (aim.leads_)
            heading = direction(Lead<2>(origin, aim.target_, aim.vel_, fire.speed).heading());
        else
            turn_ = to_turn(aim.angle_);
        x_ = round_shift(product(heading[0], i64{fire.speed}), unit_bits - fraction);
        y_ = round_shift(product(heading[1], i64{fire.speed}), unit_bits - fraction);
    }

    [[nodiscard]] constexpr Vec<2> velocity(Turn turn, Turn /*roll*/, Rng& rng) const noexcept {
        if (spread_ > 0) {
            const auto draw = static_cast<i64>(rng.below(2 * static_cast<u64>(spread_) + 1));
            turn += to_turn(static_cast<Angle>(draw - spread_));
        }
        const auto [c, s] = cos_sin(turn_ + turn);
        return {settle<unit_bits + fraction>(product(x_, c) - product(y_, s)),
                settle<unit_bits + fraction>(product(x_, s) + product(y_, c))};
    }

private:
    static constexpr int fraction = 31;

    // The aim is the velocity (x, y) turned by `turn_`, so a led aim needs no arctangent.
    i64 x_ = 0, y_ = 0;
    Turn turn_ = 0;
    Angle spread_;
};

class Barrel3 {
public:
    constexpr Barrel3(const Fire& fire, Vec<3> origin, const Aim3& aim) noexcept
        : frame_(Frame::along(forward(origin, aim, fire.speed), widened<I128, 3>(aim.up_))), speed_(fire.speed),
          spreads_(fire.spread > 0) {
        if (spreads_) half_spread_sine_ = cos_sin(to_turn<2 * millidegrees_per_turn>(fire.spread)).sin;
    }

    [[nodiscard]] constexpr Vec<3> velocity(Turn turn, Turn roll, Rng& rng) const noexcept {
        Direction<3> d = frame_.point(cos_sin(turn), roll == 0 ? CosSin{unit_one, 0} : cos_sin(roll));
        if (spreads_) {
            const u64 depth = rng.next() >> 11;
            const Turn about = rng.next() >> 11 << 11;
            d = Frame::along(widened<I128, 3>(d), widened<I128, 3>(frame_.up)).point(stray(depth), cos_sin(about));
        }
        return {scale(d[0], speed_), scale(d[1], speed_), scale(d[2], speed_)};
    }

private:
    static constexpr Axes<I128, 3> forward(Vec<3> origin, const Aim3& aim, i32 speed) noexcept {
        if (!aim.leads_) return widened<I128, 3>(aim.toward_);
        Axes<I128, 3> heading = Lead<3>(origin, aim.toward_, aim.vel_, speed).heading();
        if (largest_bits(heading) > 95)  // leave room for the cross product with `up`
            for (I128& component : heading.on) component = (component + (component.fill() & 3)) >> 2;
        return heading;
    }

    // The angle whose cosine is 1 - r·(1 - cos spread), for r = depth / 2^53. The sine of half of it is
    // sqrt(r)·sin(spread/2), a form that stays accurate in a narrow cone.
    [[nodiscard]] constexpr CosSin stray(u64 depth) const noexcept {
        const U128 sine_squared(Wide<3>(product(half_spread_sine_, half_spread_sine_)) * depth >> 53);
        const U128 cosine_squared = (U128(1) << 2 * unit_bits) - sine_squared;
        return {round_shift(I128(cosine_squared - sine_squared), unit_bits),
                round_shift(I128(product(floor_root(sine_squared), floor_root(cosine_squared))), unit_bits - 1)};
    }

    Frame frame_;
    i64 half_spread_sine_ = 0;
    i32 speed_;
    bool spreads_;
};

template <std::size_t N>
using Barrel = std::conditional_t<N == 2, Barrel2, Barrel3>;

}  // namespace salvo::inline v1::detail
