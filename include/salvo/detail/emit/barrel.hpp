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

/// One shot of a volley at the Fire's own speed.
template <std::size_t N>
struct Bearing {
    Vec<N> vel;
    Direction<N> direction;  ///< In 2D, zero unless the barrel was asked for directions.
};

/// The target to lead. A shot from the muzzle is one that left the origin `muzzle / speed` ticks ago, so it leads the
/// target from where that was then.
template <std::size_t N>
[[nodiscard]] constexpr Vec<N> target_for_muzzle(const Fire& fire, Vec<N> origin, Vec<N> target, Vec<N> vel) noexcept {
    if (fire.muzzle == 0 || fire.speed <= 0) return target;
    const Vec<N> earlier = make_vec<N>(
        [&](std::size_t k) { return saturate(target[k] - nearest_quotient(i64{vel[k]} * fire.muzzle, fire.speed)); });
    return Lead<N>(origin, earlier, vel, fire.speed).meets() ? earlier : target;
}

/// For each volley, call `start` and then `shot` with each index in order.
class Barrel2 {
public:
    constexpr Barrel2(const Fire& fire, Vec<2> origin, const Aim2& aim, bool wants_directions) noexcept
        : vel_{fire.speed * one, 0}, aim_(to_turn(aim.angle_)), spread_(fire.spread),
          wants_directions_(wants_directions) {
        if (!aim.leads_) return;
        const Lead<2> lead(origin, target_for_muzzle(fire, origin, aim.target_, aim.vel_), aim.vel_, fire.speed);
        vel_ = lead.velocity();
        if (wants_directions) forward_ = direction(lead.heading());
    }

    SALVO_INLINE constexpr void start(const Layout& layout, Turn spin) noexcept {
        turn_ = aim_ + spin;
        stepping_ = !wants_directions_ && spread_ <= 0 && layout.count >= 3;
        if (!stepping_) return;
        step_ = cos_sin(layout.turns.stride());
        next_ = turned(vel_, cos_sin(turn_ + layout.turns[0]));
    }

    SALVO_INLINE constexpr Bearing<2> shot(const Layout& layout, u32 index, Rng& rng) noexcept {
        if (stepping_) {
            // Turning each shot into the next costs far less than a sine. The error that builds up could only change
            // how a value near a half rounds, and such a shot is computed afresh.
            const Axes<i64, 2> vel = next_;
            next_ = turned(vel, step_);
            if (!near_half(vel[0]) && !near_half(vel[1])) [[likely]]
                return {{rounded(vel[0]), rounded(vel[1])}, {}};
        }
        return shot_at(turn_ + layout.turns[index] + spread_angle(rng));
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

    constexpr Turn spread_angle(Rng& rng) const noexcept {
        if (spread_ <= 0) return 0;
        const auto draw = static_cast<i64>(rng.below(2 * static_cast<u64>(spread_) + 1));
        return to_turn(static_cast<Angle>(draw - spread_));
    }

    [[nodiscard]] SALVO_NOINLINE constexpr Bearing<2> shot_at(Turn turn) const noexcept {
        const auto [c, s] = cos_sin(turn);
        Bearing<2> bearing{{settle<unit_bits + velocity_bits>(product(vel_[0], c) - product(vel_[1], s)),
                            settle<unit_bits + velocity_bits>(product(vel_[0], s) + product(vel_[1], c))},
                           {}};
        if (wants_directions_)
            bearing.direction = {round_shift(product(forward_[0], c) - product(forward_[1], s), unit_bits),
                                 round_shift(product(forward_[0], s) + product(forward_[1], c), unit_bits)};
        return bearing;
    }

    // The aim is `vel_` or `forward_` turned by `aim_`, so a led aim needs no arctangent.
    Axes<i64, 2> vel_;
    Direction<2> forward_{unit_one, 0};
    Turn aim_;
    Angle spread_;
    bool wants_directions_;

    // Of the volley that has been started.
    bool stepping_ = false;
    Turn turn_ = 0;
    CosSin step_;
    Axes<i64, 2> next_;
};

/// It is used as a Barrel2 is, and always gives directions.
class Barrel3 {
public:
    constexpr Barrel3(const Fire& fire, Vec<3> origin, const Aim3& aim, bool /*wants_directions*/) noexcept
        : frame_(Frame::along(forward(fire, origin, aim), widened<I128, 3>(aim.up_))), speed_(fire.speed),
          spreads_(fire.spread > 0) {
        if (spreads_) half_spread_sine_ = half_sine(fire.spread);
    }

    constexpr void start(const Layout& layout, Turn spin) noexcept {
        spin_ = spin;
        if (layout.cone != 0) half_cone_sine_ = half_sine(layout.cone);
    }

    constexpr Bearing<3> shot(const Layout& layout, u32 index, Rng& rng) const noexcept {
        // Each shot of a cone is in the middle of its own band of equal area.
        const CosSin turn = layout.cone != 0
                                ? angle_in_cone(half_cone_sine_, (u64{2 * index + 1} << 46) / layout.count << 6)
                                : cos_sin(spin_ + layout.turns[index]);
        const Turn roll = layout.rolls[index];
        constexpr CosSin level{unit_one, 0};
        Direction<3> d = frame_.point(turn, roll == 0 ? level : cos_sin(roll));
        if (spreads_) {
            const u64 depth = rng.next() >> 11;
            const Turn about = rng.next() >> 11 << 11;
            // With no roll, the shot's own frame is the aim's, turned about `up`.
            const Frame own = roll == 0 ? Frame{d, frame_.point({-turn.sin, turn.cos}, level), frame_.up}
                                        : Frame::along(widened<I128, 3>(d), widened<I128, 3>(frame_.up));
            d = own.point(angle_in_cone(half_spread_sine_, depth), cos_sin(about));
        }
        return {scaled(d, speed_), d};
    }

private:
    static constexpr Axes<I128, 3> forward(const Fire& fire, Vec<3> origin, const Aim3& aim) noexcept {
        if (!aim.leads_) return widened<I128, 3>(aim.toward_);
        const Vec<3> target = target_for_muzzle(fire, origin, aim.toward_, aim.vel_);
        Axes<I128, 3> heading = Lead<3>(origin, target, aim.vel_, fire.speed).heading();
        if (largest_bits(heading) > 95)  // leave room for the cross product with `up`
            for (I128& component : heading.on) component = (component + (component.fill() & 3)) >> 2;
        return heading;
    }

    [[nodiscard]] static constexpr i64 half_sine(Angle angle) noexcept {
        return cos_sin(to_turn<2 * millidegrees_per_turn>(angle)).sin;
    }

    // The angle whose cosine is 1 - r * (1 - cos tilt), for r = depth / 2^53. The sine of half of it is
    // sqrt(r) * sin(tilt/2), a form that stays accurate in a narrow cone.
    [[nodiscard]] static constexpr CosSin angle_in_cone(i64 half_tilt_sine, u64 depth) noexcept {
        const U128 sine_squared(Wide<3>(product(half_tilt_sine, half_tilt_sine)) * depth >> 53);
        const U128 cosine_squared = (U128(1) << 2 * unit_bits) - sine_squared;
        return {round_shift(I128(cosine_squared - sine_squared), unit_bits),
                round_shift(I128(product(floor_root(sine_squared), floor_root(cosine_squared))), unit_bits - 1)};
    }

    Frame frame_;
    i64 half_spread_sine_ = 0, half_cone_sine_ = 0;
    i32 speed_;
    bool spreads_;
    Turn spin_ = 0;
};

template <std::size_t N>
using Barrel = std::conditional_t<N == 2, Barrel2, Barrel3>;

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
