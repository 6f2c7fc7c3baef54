// Small integer helpers. `min` and `max` are macros in many games, so ours have other names.
#pragma once

#include "../../config.hpp"

#include <type_traits>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

using u8 = std::uint8_t;
using u16 = std::uint16_t;

template <class T>
concept Float = std::is_floating_point_v<T>;

/// Not std::bit_cast, which libc++ lacks before version 14. Every compiler has the built-in, MSVC too.
template <class To, class From>
[[nodiscard]] SALVO_INLINE constexpr To bit_cast(const From& from) noexcept {
    return __builtin_bit_cast(To, from);
}

template <class T>
[[nodiscard]] constexpr T lesser(T a, T b) noexcept {
    return b < a ? b : a;
}

template <class T>
[[nodiscard]] constexpr T greater(T a, T b) noexcept {
    return a < b ? b : a;
}

template <class T>
[[nodiscard]] constexpr T clamped(T value, T low, T high) noexcept {
    return lesser(greater(value, low), high);
}

/// The nearest i32.
[[nodiscard]] constexpr i32 saturate(i64 value) noexcept {
    return static_cast<i32>(clamped<i64>(value, INT32_MIN, INT32_MAX));
}

/// The absolute value, which fits for the most negative number too.
[[nodiscard]] constexpr u64 magnitude(i64 value) noexcept {
    const auto sign = static_cast<u64>(value >> 63);  // compilers may turn a `?:` into a branch
    return (static_cast<u64>(value) ^ sign) - sign;
}

/// num / den to the nearest, halves away from zero. Needs `den != 0` and a result that fits.
[[nodiscard]] constexpr i64 nearest_quotient(i64 num, i64 den) noexcept {
    const auto size = static_cast<i64>((magnitude(num) + magnitude(den) / 2) / magnitude(den));
    return (num < 0) == (den < 0) ? size : -size;
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
