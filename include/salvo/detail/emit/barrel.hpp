// An aim, worked out once, that turns each shot's place in a pattern into its velocity.
#pragma once

#include "../../aim.hpp"
#include "../../fire.hpp"
#include "../../sim/rng.hpp"
#include "../math/direction.hpp"
#include "layout.hpp"
#include "lead.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

class Barrel2 {
public:
    SALVO_NOINLINE constexpr Barrel2(const Fire& fire, Vec<2> origin, const Aim2& aim) noexcept
        : vel_(aim.leads_ ? Lead<2>(origin, aim.target_, aim.vel_, fire.speed).velocity()
                          : Axes<i64, 2>{fire.speed * one, 0}),
          turn_(to_turn(aim.angle_)), spread_(fire.spread) {}

    /// Gives the velocity of each shot to `take`.
    template <class Take>
    SALVO_INLINE constexpr void volley(const Layout& layout, Turn spin, Rng& rng, Take take) const {
        if (spread_ > 0 || layout.count < 3) {
            for (u32 i = 0; i < layout.count; ++i) take(velocity(spin + layout.turns[i] + stray(rng)));
            return;
        }
        // Turning each shot into the next costs far less than a sine. The error that builds up could only change how
        // a value near a half rounds, and such a shot is computed afresh.
        const CosSin step = cos_sin(layout.turns.stride());
        Axes<i64, 2> vel = turned(vel_, cos_sin(turn_ + spin + layout.turns[0]));
        for (u32 i = 0; i < layout.count; ++i, vel = turned(vel, step)) {
            if (near_half(vel[0]) || near_half(vel[1])) [[unlikely]]
                take(velocity(spin + layout.turns[i]));
            else
                take(Vec<2>{rounded(vel[0]), rounded(vel[1])});
        }
    }

    /// The two halves of one shot of a volley, for a caller that needs its angle too.
    constexpr CosSin turn(const Layout& layout, u32 index, Turn spin, Rng& rng) const noexcept {
        return cos_sin(turn_ + spin + layout.turns[index] + stray(rng));
    }
    [[nodiscard]] SALVO_INLINE constexpr Vec<2> velocity(CosSin turn) const noexcept {
        return {settle<unit_bits + velocity_bits>(product(vel_[0], turn.cos) - product(vel_[1], turn.sin)),
                settle<unit_bits + velocity_bits>(product(vel_[0], turn.sin) + product(vel_[1], turn.cos))};
    }

private:
    static constexpr i64 one = i64{1} << velocity_bits;

    // A step adds under 2^-27 of error at any speed, so `max_volley` of them stay under 2^-11.
    static constexpr bool near_half(i64 value) noexcept {
        constexpr i64 margin = one >> 10;
        return ((value + one / 2 + margin) & (one - 1)) < 2 * margin;
    }

    static constexpr i32 rounded(i64 value) noexcept { return saturate((value + one / 2) >> velocity_bits); }

    SALVO_INLINE static constexpr Axes<i64, 2> turned(Axes<i64, 2> v, CosSin by) noexcept {
        const i64 x = v[0] * 2, y = v[1] * 2;
        return {(high_product(x, by.cos) - high_product(y, by.sin)) * 2,
                (high_product(x, by.sin) + high_product(y, by.cos)) * 2};
    }

    constexpr Turn stray(Rng& rng) const noexcept {
        if (spread_ <= 0) return 0;
        const auto draw = static_cast<i64>(rng.below(2 * static_cast<u64>(spread_) + 1));
        return to_turn(static_cast<Angle>(draw - spread_));
    }

    [[nodiscard]] SALVO_NOINLINE constexpr Vec<2> velocity(Turn turn) const noexcept {
        return velocity(cos_sin(turn_ + turn));
    }

    // The aim is `vel_` turned by `turn_`, so a led aim needs no arctangent.
    Axes<i64, 2> vel_;
    Turn turn_;
    Angle spread_;
};

class Barrel3 {
public:
    constexpr Barrel3(const Fire& fire, Vec<3> origin, const Aim3& aim) noexcept
        : frame_(Frame::along(forward(origin, aim, fire.speed), widened<I128, 3>(aim.up_))), speed_(fire.speed),
          spreads_(fire.spread > 0) {
        if (spreads_) half_spread_sine_ = cos_sin(to_turn<2 * millidegrees_per_turn>(fire.spread)).sin;
    }

    /// Gives the velocity of each shot to `take`.
    template <class Take>
    constexpr void volley(const Layout& layout, Turn spin, Rng& rng, Take take) const {
        for (u32 i = 0; i < layout.count; ++i) take(velocity(layout, i, spin, rng));
    }

    /// Where one shot of a volley points.
    SALVO_INLINE constexpr Direction<3> direction(const Layout& layout, u32 index, Turn spin, Rng& rng) const noexcept {
        const CosSin turn = cos_sin(spin + layout.turns[index]);
        const Turn roll = layout.rolls[index];
        constexpr CosSin level{unit_one, 0};
        Direction<3> d = frame_.point(turn, roll == 0 ? level : cos_sin(roll));
        if (spreads_) {
            const u64 depth = rng.next() >> 11;
            const Turn about = rng.next() >> 11 << 11;
            // With no roll, the shot's own frame is the aim's, turned about `up`.
            const Frame own = roll == 0 ? Frame{d, frame_.point({-turn.sin, turn.cos}, level), frame_.up}
                                        : Frame::along(widened<I128, 3>(d), widened<I128, 3>(frame_.up));
            d = own.point(stray(depth), cos_sin(about));
        }
        return d;
    }

private:
    constexpr Vec<3> velocity(const Layout& layout, u32 index, Turn spin, Rng& rng) const noexcept {
        const Direction<3> d = direction(layout, index, spin, rng);
        return {scale(d[0], speed_), scale(d[1], speed_), scale(d[2], speed_)};
    }

    static constexpr Axes<I128, 3> forward(Vec<3> origin, const Aim3& aim, i32 speed) noexcept {
        if (!aim.leads_) return widened<I128, 3>(aim.toward_);
        Axes<I128, 3> heading = Lead<3>(origin, aim.toward_, aim.vel_, speed).heading();
        if (largest_bits(heading) > 95)  // leave room for the cross product with `up`
            for (I128& component : heading.on) component = (component + (component.fill() & 3)) >> 2;
        return heading;
    }

    // The angle whose cosine is 1 - r * (1 - cos spread), for r = depth / 2^53. The sine of half of it is
    // sqrt(r) * sin(spread/2), a form that stays accurate in a narrow cone.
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

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
