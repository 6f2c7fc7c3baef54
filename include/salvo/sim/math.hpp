// Angles, trigonometry and roots, in integers. Results are the nearest, halves away from zero, and saturate.
#pragma once

#include "../config.hpp"
#include "../detail/math/decimal.hpp"
#include "../detail/math/root.hpp"
#include "../detail/math/trig.hpp"
#include "fixed.hpp"
#include "vec.hpp"

namespace salvo {
inline namespace SALVO_ABI {

/// An angle in millidegrees, of any value. 0 is +x, and a positive angle turns toward +y.
using Angle = i32;

/// 360 degrees.
inline constexpr Angle full_turn = 360'000;

inline namespace literals {

/// Converts degrees to the nearest millidegree: `90_deg`, `22.5_deg`. A value out of range does not compile. It is in
/// the inline namespace `salvo::literals`.
template <char... Text>
constexpr Angle operator""_deg() noexcept {
    return static_cast<Angle>(detail::literal<1000, INT32_MAX, Text...>);
}

}  // namespace literals

/// Scales a vector by a fraction. Each component is rounded to the nearest, with halves away from zero, and saturates.
template <std::size_t N>
[[nodiscard]] constexpr Vec<N> operator*(Vec<N> v, Fixed factor) noexcept {
    return detail::make_vec<N>([&](std::size_t k) { return (factor * v[k]).round(); });
}

template <std::size_t N>
[[nodiscard]] constexpr Vec<N> operator*(Fixed factor, Vec<N> v) noexcept {
    return v * factor;
}

namespace sim {

/// Radians do not compile. Write `90_deg`.
void sin(detail::Float auto) = delete;  // not radians: write `90_deg`
/// Radians do not compile. Write `90_deg`.
void cos(detail::Float auto) = delete;  // not radians: write `90_deg`
/// Radians do not compile. Write `90_deg`.
void polar(detail::Float auto, i32) = delete;  // not radians: write `90_deg`
/// Radians do not compile. Write `90_deg`.
void rotate(Vec<2>, detail::Float auto) = delete;  // not radians: write `90_deg`

/// Gives the `Fixed` nearest to the sine.
[[nodiscard]] constexpr Fixed sin(Angle angle) noexcept {
    return Fixed::from_raw(detail::round_shift(detail::cos_sin(detail::to_turn(angle)).sin, detail::unit_bits - 32));
}

/// Gives the `Fixed` nearest to the cosine.
[[nodiscard]] constexpr Fixed cos(Angle angle) noexcept {
    return Fixed::from_raw(detail::round_shift(detail::cos_sin(detail::to_turn(angle)).cos, detail::unit_bits - 32));
}

/// Gives the angle of `(x, y)`. It is taken in (-180, 180] degrees and then rounded to the nearest millidegree, so a
/// point just under the -x axis gives -180,000. The point (0, 0) gives 0.
[[nodiscard]] constexpr Angle atan2(i32 y, i32 x) noexcept {
    if (x == 0 && y == 0) return 0;
    const u64 rise = detail::magnitude(y), run = detail::magnitude(x);
    const detail::Turn turn = detail::octant_angle(detail::lesser(rise, run), detail::greater(rise, run));
    auto angle = static_cast<Angle>((detail::high_product(turn, 2 * detail::millidegrees_per_turn) + 1) / 2);
    if (rise > run) angle = full_turn / 4 - angle;
    if (x < 0) angle = full_turn / 2 - angle;
    return y < 0 ? -angle : angle;
}

/// Gives the vector of this length at this angle, with each component rounded once.
[[nodiscard]] constexpr Vec<2> polar(Angle angle, i32 length) noexcept {
    const auto [c, s] = detail::cos_sin(detail::to_turn(angle));
    return {detail::scale(c, length), detail::scale(s, length)};
}

/// Gives `v` turned about the origin, with each component rounded once and saturated.
[[nodiscard]] constexpr Vec<2> rotate(Vec<2> v, Angle angle) noexcept {
    const auto [c, s] = detail::cos_sin(detail::to_turn(angle));
    const i64 x = v.x, y = v.y;
    return {detail::settle<detail::unit_bits>(detail::product(x, c) - detail::product(y, s)),
            detail::settle<detail::unit_bits>(detail::product(x, s) + detail::product(y, c))};
}

/// The greatest integer whose square is at most `n`.
[[nodiscard]] constexpr u32 isqrt(u64 n) noexcept { return static_cast<u32>(detail::floor_root(n)); }

/// The integer nearest to the length of `v`. It always fits.
template <std::size_t N>
[[nodiscard]] constexpr u32 length(Vec<N> v) noexcept {
    u64 squared = 0;
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) squared += static_cast<u64>(i64{v[k]} * v[k]);
    return static_cast<u32>(detail::nearest_root(squared));
}

}  // namespace sim

}  // namespace SALVO_ABI
}  // namespace salvo
