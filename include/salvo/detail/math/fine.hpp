// The arithmetic of shots that keep fractions: vectors in 2^-32 of a unit, and headings with 60 fraction bits.
#pragma once

#include "../../sim/fixed.hpp"
#include "direction.hpp"

#include <array>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
using Fine = Axes<i64, N>;

/// Two bits short of a Direction, so that the halves of a heading's components fit signed 32-bit multipliers.
inline constexpr int heading_bits = 60;
inline constexpr i64 heading_one = i64{1} << heading_bits, fine_one = i64{1} << 32;

/// The offset from a seeker to its goal has this many fraction bits, to fill a word.
inline constexpr int offset_bits = 28;

/// Speeds and components of velocity saturate here, so that a rounded step always fits an i32.
inline constexpr i64 top_speed = (INT32_MAX - 1) * fine_one;

template <std::size_t N, class Component>
[[nodiscard]] SALVO_INLINE constexpr auto make_axes(Component component) noexcept {
    Axes<decltype(component(std::size_t{0})), N> v;
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) v[k] = component(k);
    return v;
}

template <class T, std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr Axes<T, N> operator+(const Axes<T, N>& a, const Axes<T, N>& b) noexcept {
    return make_axes<N>([&](std::size_t k) { return a[k] + b[k]; });
}

template <class T, std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr Axes<T, N> operator-(const Axes<T, N>& a, const Axes<T, N>& b) noexcept {
    return make_axes<N>([&](std::size_t k) { return a[k] - b[k]; });
}

template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool is_zero(const Fine<N>& v) noexcept {
    return on_all_axes<N>([&](std::size_t k) { return v[k] == 0; });
}

/// `value` kept within +-top_speed.
[[nodiscard]] SALVO_INLINE constexpr i64 capped(I128 value) noexcept {
    const auto low = static_cast<i64>(value.low());
    if (value.high() != sign_mask(low)) return value.negative() ? -top_speed : top_speed;
    return clamped(low, -top_speed, top_speed);
}

/// `value / 2^Bits` to the nearest, halves up.
template <int Bits = heading_bits>
[[nodiscard]] SALVO_INLINE constexpr I128 rescaled(I128 value) noexcept {
    return (value + (u64{1} << (Bits - 1))) >> Bits;
}

template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr I128 dot(const Fine<N>& a, const Fine<N>& b) noexcept {
    I128 sum = product(a[0], b[0]);
    SALVO_UNROLL
    for (std::size_t k = 1; k < N; ++k) sum += product(a[k], b[k]);
    return sum;
}

template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr Fine<N> along(const Fine<N>& heading, i64 speed) noexcept {
    return make_axes<N>([&](std::size_t k) { return capped(rescaled(product(heading[k], speed))); });
}

/// The heading of `v`: exact along an axis, and +x for zero.
template <std::size_t N, class T>
[[nodiscard]] constexpr Fine<N> heading_of(const Axes<T, N>& v) noexcept {
    const Direction<N> unit = direction(widened<I128, N>(v));
    int axes = 0;
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) axes += v[k] == T{0} ? 0 : 1;
    const int dropped = axes > 1 ? 0 : 8;
    return make_axes<N>(
        [&](std::size_t k) { return round_shift(unit[k], unit_bits - heading_bits + dropped) * (i64{1} << dropped); });
}

/// How much of `v` lies along a heading.
template <std::size_t N>
[[nodiscard]] constexpr Fixed component(const Fine<N>& v, const Fine<N>& heading) noexcept {
    return Fixed::from_raw(capped(rescaled(dot(v, heading))));
}

template <std::size_t N>
[[nodiscard]] constexpr Fixed length_of(const Fine<N>& v) noexcept {
    return component(v, heading_of(v));
}

/// `a + b * factor`, kept within +-top_speed.
template <std::size_t N>
[[nodiscard]] constexpr Fine<N> plus(const Fine<N>& a, const Fine<N>& b, i64 factor = 1) noexcept {
    return make_axes<N>([&](std::size_t k) { return capped(product(b[k], factor) + a[k]); });
}

/// `v`, less its component along a heading.
template <std::size_t N>
[[nodiscard]] constexpr Fine<N> without(const Fine<N>& v, const Fine<N>& heading) noexcept {
    return plus(v, along(heading, component(v, heading).raw()), -1);
}

/// Each component times `factor`, as Fixed multiplies.
template <std::size_t N>
[[nodiscard]] constexpr Fine<N> times(const Fine<N>& v, Fixed factor) noexcept {
    return make_axes<N>([&](std::size_t k) { return (Fixed::from_raw(v[k]) * factor).raw(); });
}

template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr Fine<N> fine(Vec<N> v) noexcept {
    return make_axes<N>([&](std::size_t k) { return v[k] * fine_one; });
}

template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr Fine<N> raw(const std::array<Fixed, N>& v) noexcept {
    return make_axes<N>([&](std::size_t k) { return v[k].raw(); });
}

template <std::size_t N>
[[nodiscard]] constexpr std::array<Fixed, N> as_fixed(const Fine<N>& v) noexcept {
    std::array<Fixed, N> all;
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) all[k] = Fixed::from_raw(v[k]);
    return all;
}

/// Whether one step can span the two points, which needs their difference to fit an i32.
template <std::size_t N>
[[nodiscard]] constexpr bool fits_one_step(Vec<N> from, Vec<N> to) noexcept {
    return from + (to - from) == to;
}

/// A coordinate plus a step, kept within i32.
[[nodiscard]] SALVO_INLINE constexpr i64 placed(i64 at, i64 step) noexcept {
    return lesser((Fixed::from_raw(at) + Fixed::from_raw(step)).raw(), INT32_MAX * fine_one);
}

/// A heading as a Vec of length 2^30.
template <std::size_t N>
[[nodiscard]] constexpr Vec<N> coarse(const Fine<N>& unit) noexcept {
    return make_vec<N>([&](std::size_t k) { return static_cast<i32>(round_shift(unit[k], heading_bits - 30)); });
}

/// The vector along a heading that is `length / 2^Halvings` long, to the nearest units, halves away from zero.
template <int Halvings = 0, std::size_t N>
[[nodiscard]] constexpr Vec<N> whole_along(const Fine<N>& heading, i32 length) noexcept {
    return make_vec<N>(
        [&](std::size_t k) { return settle<heading_bits + Halvings>(product(heading[k], i64{length})); });
}

/// The nearest whole units, halves away from zero, of a position or velocity that is within i32.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr Vec<N> whole(const Fine<N>& v) noexcept {
    return make_vec<N>([&](std::size_t k) { return static_cast<i32>((v[k] + (fine_one / 2 + (v[k] >> 63))) >> 32); });
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
