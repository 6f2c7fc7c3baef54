// To and from the vectors of other libraries. Convert at the edges, for loading, input and drawing: a float that is
// computed during play differs between platforms, and so then does its conversion.
#pragma once

#include "detail/core/arithmetic.hpp"
#include "detail/math/wide.hpp"
#include "sim/vec.hpp"

#include <limits>
#include <type_traits>

namespace salvo {
inline namespace SALVO_ABI {

namespace detail {

template <class T>
concept Coordinate = std::is_floating_point_v<T> || (std::is_integral_v<T> && !std::is_same_v<T, bool>);

template <class T>
concept HasXY = Coordinate<decltype(T::x)> && Coordinate<decltype(T::y)>;

template <class T>
concept HasZ = Coordinate<decltype(T::z)>;

template <class T>
inline constexpr std::size_t axes_in = HasZ<T> ? 3 : 2;

/// Works on the bits, so that neither x87's wide registers nor -ffast-math can change the result.
[[nodiscard]] constexpr i32 float_in_units(double value, i32 scale) noexcept {
    constexpr u64 one = u64{1} << 52;
    const auto bits = detail::bit_cast<u64>(value);
    const int exponent = static_cast<int>(bits >> 52 & 0x7ff) - 1023;
    if (exponent < -33 || (exponent == 1024 && bits % one != 0)) return 0;
    const int shift = 52 - lesser(exponent, 31);  // from 2^31 on, all sizes saturate alike
    const U128 size = (product(one + bits % one, static_cast<u64>(scale)) + (U128(1) << (shift - 1))) >> shift;
    const auto units = static_cast<i64>(lesser(size.low(), one));
    return saturate(bits >> 63 != 0 ? -units : units);
}

template <Coordinate T>
[[nodiscard]] constexpr i32 in_units(T value, i32 scale) noexcept {
    // A double holds any integer that does not saturate.
    return float_in_units(static_cast<double>(value), scale);
}

template <Coordinate T>
constexpr void set_from_units(T& to, i32 units, i32 scale) noexcept {
    if constexpr (std::is_floating_point_v<T>) {
        to = static_cast<T>(static_cast<double>(units) / scale);
    } else {
        constexpr i64 most = (i64{1} << lesser(std::numeric_limits<T>::digits, 31)) - 1;
        to = static_cast<T>(clamped(nearest_quotient(units, scale), std::is_signed_v<T> ? ~most : 0, most));
    }
}

[[nodiscard]] constexpr i32 valid_scale(i32 scale) noexcept {
    SALVO_ASSERT(scale > 0, "salvo: a scale is at least 1");
    return greater(scale, 1);
}

}  // namespace detail

/// Converts any vector with members `x`, `y` and perhaps `z` to a `Vec`. `scale` is how many of salvo's units make one
/// of the vector's own. Each component becomes the nearest `i32`, with halves rounded away from zero, and NaN becomes
/// 0. A `long double` is first rounded to a `double`. A scale below 1 fails `SALVO_ASSERT` and counts as 1.
template <detail::HasXY T>
[[nodiscard]] constexpr Vec<detail::axes_in<T>> to_units(const T& v, i32 scale) noexcept {
    scale = detail::valid_scale(scale);
    Vec<detail::axes_in<T>> units{detail::in_units(v.x, scale), detail::in_units(v.y, scale)};
    if constexpr (detail::HasZ<T>) units.z = detail::in_units(v.z, scale);
    return units;
}

/// Converts back: it makes a `T{}` and sets its members to `units / scale`. An integer member gets the nearest value
/// that it can hold. A scale below 1 fails `SALVO_ASSERT` and counts as 1.
template <detail::HasXY T>
[[nodiscard]] constexpr T from_units(Vec<detail::axes_in<T>> units, i32 scale) {
    scale = detail::valid_scale(scale);
    T v{};
    detail::set_from_units(v.x, units.x, scale);
    detail::set_from_units(v.y, units.y, scale);
    if constexpr (detail::HasZ<T>) detail::set_from_units(v.z, units.z, scale);
    return v;
}

}  // namespace SALVO_ABI
}  // namespace salvo
