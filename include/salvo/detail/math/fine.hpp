// The arithmetic of shots that keep fractions: vectors in 2^-32 of a unit, and headings with 60 fraction bits.
#pragma once

#include "direction.hpp"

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

template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr Fine<N> fine(Vec<N> v) noexcept {
    return make_axes<N>([&](std::size_t k) { return v[k] * fine_one; });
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
