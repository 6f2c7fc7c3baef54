// The launch velocity that takes a falling shot through a point. Lengths here have a Fixed's 32 fraction bits.
#pragma once

#include "../../sim/fixed.hpp"
#include "../math/direction.hpp"

#include <array>
#include <optional>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// One tick of a flight. A shot flies a straight line through it, not a parabola: during tick m, at time t, it has
/// gone v * t + a * (m * t - m(m-1)/2). So to be at D then, it must be launched with
///
///     v(t) = G/t + V,    where G = D + a * m(m-1)/2 and V = -a * m,
///
/// which is the problem that Lead solves, in wider numbers.
template <std::size_t N>
class Chord {
public:
    /// Needs `tick` in [1, 2^30], which keeps G under 2^123.
    constexpr Chord(const Axes<I128, N>& gap, const Axes<i64, N>& accel, i64 speed, u32 tick) noexcept
        : speed_(speed), tick_(tick) {
        for (std::size_t k = 0; k < N; ++k) {
            gap_[k] = gap[k] + product(accel[k], i64{tick} * (tick - 1) / 2);
            drift_[k] = product(accel[k], -i64{tick});
        }
    }

    /// Whether the arc arrives no later than this tick, if it arrives at all. As t grows, |v(t)| falls to one minimum
    /// and then rises; the low arc is where it passes the speed on the way down, and the high arc on the way up.
    [[nodiscard]] constexpr bool late_enough(bool high) const noexcept {
        return high ? !falling(tick_) && excess(tick_) > 0 : !falling(tick_) || excess(tick_) <= 0;
    }

    /// The arc's launch velocity, or nothing if it is out of range. Needs the first chord that is `late_enough`.
    [[nodiscard]] constexpr std::optional<std::array<Fixed, N>> velocity(bool high) const noexcept {
        if (!falling(tick_ - 1) && excess(tick_ - 1) > 0) return std::nullopt;  // the minimum is where it starts

        using Big = Wide<7>;
        constexpr int fraction = 32;
        const Big gap_squared = dot<7>(gap_, gap_), receding = dot<7>(gap_, drift_);
        const Big discriminant =
            receding * receding + gap_squared * (Big(product(speed_, speed_)) - dot<7>(drift_, drift_));
        if (discriminant.negative()) return std::nullopt;

        const Big root = floor_root(discriminant << 2 * fraction), den = gap_squared << fraction;
        const Big over_time = (high ? -root : root) - (receding << fraction);  // den/t
        std::array<Fixed, N> vel;
        for (std::size_t k = 0; k < N; ++k) {
            const Big num = Big(gap_[k]) * over_time + Big(drift_[k]) * den;
            vel[k] = Fixed::from_raw(with_sign(quotient(Big(magnitude(num)) + (den >> 1), den).low(), num.fill()));
        }
        return vel;
    }

    /// The time of arrival, rounded up: a high arc can arrive just as the chord starts.
    [[nodiscard]] constexpr u32 ticks() const noexcept {
        return excess(tick_ - 1) == 0 && !falling(tick_ - 1) ? tick_ - 1 : tick_;
    }

private:
    template <std::size_t Words>
    static constexpr Wide<Words> dot(const Axes<I128, N>& a, const Axes<I128, N>& b) noexcept {
        Wide<Words> sum;
        for (std::size_t k = 0; k < N; ++k) sum += Wide<Words>(a[k]) * Wide<Words>(b[k]);
        return sum;
    }

    // t * v(t)
    [[nodiscard]] constexpr Axes<I128, N> thrown(u32 t) const noexcept {
        Axes<I128, N> sum;
        for (std::size_t k = 0; k < N; ++k) sum[k] = gap_[k] + drift_[k] * t;
        return sum;
    }

    // Has the sign of |v(t)| - speed.
    [[nodiscard]] constexpr Wide<4> excess(u32 t) const noexcept {
        const Axes<I128, N> needed = thrown(t);
        const Wide<4> allowed(product(speed_, i64{t}));
        return dot<4>(needed, needed) - allowed * allowed;
    }

    [[nodiscard]] constexpr bool falling(u32 t) const noexcept { return dot<4>(thrown(t), gap_) > 0; }

    Axes<I128, N> gap_, drift_;  // G and V
    i64 speed_;
    u32 tick_;
};

/// A whole flight. Needs a positive speed, and a target that is not at `from`.
template <std::size_t N>
class Trajectory {
public:
    constexpr Trajectory(Vec<N> from, Vec<N> target, i32 speed, const std::array<Fixed, N>& accel) noexcept
        : from_(from), speed_(Fixed{speed}.raw()) {
        for (std::size_t k = 0; k < N; ++k) {
            gap_[k] = I128(i64{target[k]} - from[k]) << 32;
            accel_[k] = accel[k].raw();
        }
    }

    /// The first chord that is `late_enough`.
    [[nodiscard]] constexpr std::optional<Chord<N>> arrival(bool high) const noexcept {
        u32 early = 0, late = 1;
        for (; !chord(late).late_enough(high); early = late, late *= 2)
            if (late == max_ticks) return std::nullopt;
        while (late - early > 1) {
            const u32 middle = (early + late) / 2;
            (chord(middle).late_enough(high) ? late : early) = middle;
        }
        return chord(late);
    }

    /// Whether a shot launched with `vel` keeps its position and velocity inside i32 for that many steps.
    [[nodiscard]] constexpr bool fits(const std::array<Fixed, N>& vel, i64 ticks) const noexcept {
        constexpr I128 least = Fixed{INT32_MIN}.raw(), most = Fixed{INT32_MAX}.raw();
        for (std::size_t k = 0; k < N; ++k) {
            const i64 start = Fixed{from_[k]}.raw(), v = vel[k].raw(), a = accel_[k];
            const auto after = [&](i64 n) { return product(v, n) + product(a, n * (n + 1) / 2) + start; };
            const i64 apex = a == 0 ? 0 : clamped<i64>(-v / a, 0, ticks);
            for (const I128 value : {after(apex), after(ticks), product(a, ticks) + v})
                if (value < least || value > most) return false;
        }
        return true;
    }

private:
    // Rounding the velocity to a Fixed moves a flight this long by an eighth of a unit at most.
    static constexpr u32 max_ticks = u32{1} << 30;

    [[nodiscard]] constexpr Chord<N> chord(u32 tick) const noexcept { return {gap_, accel_, speed_, tick}; }

    Vec<N> from_;
    Axes<I128, N> gap_;
    Axes<i64, N> accel_;
    i64 speed_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
