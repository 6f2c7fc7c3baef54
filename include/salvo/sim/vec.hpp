// Points and displacements in whole game units.
#pragma once

#include "../config.hpp"
#include "../detail/core/arithmetic.hpp"

#include <type_traits>

namespace salvo {
inline namespace SALVO_ABI {

/// A point or a displacement in whole game units, with 1, 2 or 3 components. Read them by name, as `v.x`, or by axis,
/// as `v[0]`.
template <std::size_t N>
struct Vec {
    static_assert(N >= 1 && N <= 3, "salvo::Vec has 1, 2 or 3 components");
};

/// A vector on a line.
template <>
struct Vec<1> {
    i32 x = 0;  ///< Its only component.

    /// Gives `x`, whatever the axis.
    constexpr i32& operator[](std::size_t /*axis*/) noexcept { return x; }
    constexpr i32 operator[](std::size_t /*axis*/) const noexcept { return x; }
    friend constexpr bool operator==(const Vec&, const Vec&) = default;
};

/// A vector in the plane.
template <>
struct Vec<2> {
    i32 x = 0, y = 0;  ///< Its components.

    /// Gives `x` for axis 0, and `y` for any other.
    constexpr i32& operator[](std::size_t axis) noexcept { return axis == 0 ? x : y; }
    constexpr i32 operator[](std::size_t axis) const noexcept { return axis == 0 ? x : y; }
    friend constexpr bool operator==(const Vec&, const Vec&) = default;
};

/// A vector in space.
template <>
struct Vec<3> {
    i32 x = 0, y = 0, z = 0;  ///< Its components.

    /// Gives `x` for axis 0, `y` for axis 1, and `z` for any other.
    constexpr i32& operator[](std::size_t axis) noexcept { return axis == 0 ? x : axis == 1 ? y : z; }
    constexpr i32 operator[](std::size_t axis) const noexcept { return axis == 0 ? x : axis == 1 ? y : z; }
    friend constexpr bool operator==(const Vec&, const Vec&) = default;
};

namespace detail {

/// The vector whose component on each axis is `component(axis)`, called in axis order.
template <std::size_t N, class Component>
[[nodiscard]] SALVO_INLINE constexpr Vec<N> make_vec(Component component) {
    if constexpr (N == 1) return {component(std::size_t{0})};
    if constexpr (N == 2) return {component(std::size_t{0}), component(std::size_t{1})};
    if constexpr (N == 3) return {component(std::size_t{0}), component(std::size_t{1}), component(std::size_t{2})};
}

/// Whether `test(axis)` holds on each. It tries them all, since a branch an axis would be hard to predict.
template <std::size_t N, class Test>
[[nodiscard]] SALVO_INLINE constexpr bool on_all_axes(Test test) {
    bool all = test(std::size_t{0});
    if constexpr (N > 1) all &= test(std::size_t{1});
    if constexpr (N > 2) all &= test(std::size_t{2});
    return all;
}

}  // namespace detail

/// Adds, subtracts or negates vectors. Each component saturates at the ends of `i32`.
template <std::size_t N>
[[nodiscard]] constexpr Vec<N> operator+(Vec<N> a, Vec<N> b) noexcept {
    return detail::make_vec<N>([&](std::size_t k) { return detail::saturate(i64{a[k]} + b[k]); });
}

template <std::size_t N>
[[nodiscard]] constexpr Vec<N> operator-(Vec<N> a, Vec<N> b) noexcept {
    return detail::make_vec<N>([&](std::size_t k) { return detail::saturate(i64{a[k]} - b[k]); });
}

template <std::size_t N>
[[nodiscard]] constexpr Vec<N> operator-(Vec<N> v) noexcept {
    return Vec<N>{} - v;
}

/// Scales a vector by an integer. Each component saturates.
template <std::size_t N>
[[nodiscard]] constexpr Vec<N> operator*(Vec<N> v, i32 factor) noexcept {
    return detail::make_vec<N>([&](std::size_t k) { return detail::saturate(i64{v[k]} * factor); });
}

template <std::size_t N>
[[nodiscard]] constexpr Vec<N> operator*(i32 factor, Vec<N> v) noexcept {
    return v * factor;
}

/// Divides each component, rounding to the nearest with halves away from zero. Division by zero saturates with the sign
/// of the component, and 0/0 is 0.
template <std::size_t N>
[[nodiscard]] constexpr Vec<N> operator/(Vec<N> v, i32 divisor) noexcept {
    if (divisor == 0) return v * INT32_MAX * 2;
    return detail::make_vec<N>(
        [&](std::size_t k) { return detail::saturate(detail::nearest_quotient(v[k], divisor)); });
}

/// A float does not compile, because it would be cut to an integer. Write `v * 0.5_fx`.
template <std::size_t N>
void operator*(Vec<N>, detail::Float auto) = delete;  // not a float: write `v * 0.5_fx`
template <std::size_t N>
void operator*(detail::Float auto, Vec<N>) = delete;  // not a float: write `v * 0.5_fx`
template <std::size_t N>
void operator/(Vec<N>, detail::Float auto) = delete;  // not a float: write `v * 0.5_fx`

/// Adds or subtracts in place, saturating.
template <std::size_t N>
constexpr Vec<N>& operator+=(Vec<N>& a, Vec<N> b) noexcept {
    return a = a + b;
}

template <std::size_t N>
constexpr Vec<N>& operator-=(Vec<N>& a, Vec<N> b) noexcept {
    return a = a - b;
}

}  // namespace SALVO_ABI
}  // namespace salvo
