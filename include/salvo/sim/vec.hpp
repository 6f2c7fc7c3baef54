// Points and displacements in whole game units.
#pragma once

#include "../config.hpp"
#include "../detail/core/arithmetic.hpp"

#include <type_traits>

namespace salvo {
inline namespace SALVO_ABI {

/// One to three i32 components, by name (`v.x`) or by axis (`v[0]`). An axis past the last means the last.
template <std::size_t N>
struct Vec {
    static_assert(N >= 1 && N <= 3, "salvo::Vec has 1, 2 or 3 components");
};

template <>
struct Vec<1> {
    i32 x = 0;

    constexpr i32& operator[](std::size_t /*axis*/) noexcept { return x; }
    constexpr i32 operator[](std::size_t /*axis*/) const noexcept { return x; }
    friend constexpr bool operator==(const Vec&, const Vec&) = default;
};

template <>
struct Vec<2> {
    i32 x = 0, y = 0;

    constexpr i32& operator[](std::size_t axis) noexcept { return axis == 0 ? x : y; }
    constexpr i32 operator[](std::size_t axis) const noexcept { return axis == 0 ? x : y; }
    friend constexpr bool operator==(const Vec&, const Vec&) = default;
};

template <>
struct Vec<3> {
    i32 x = 0, y = 0, z = 0;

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

// Each component saturates at the ends of i32.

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

template <std::size_t N>
[[nodiscard]] constexpr Vec<N> operator*(Vec<N> v, i32 factor) noexcept {
    return detail::make_vec<N>([&](std::size_t k) { return detail::saturate(i64{v[k]} * factor); });
}

template <std::size_t N>
[[nodiscard]] constexpr Vec<N> operator*(i32 factor, Vec<N> v) noexcept {
    return v * factor;
}

/// To the nearest, halves away from zero. x/0 saturates with the sign of x, and 0/0 is 0.
template <std::size_t N>
[[nodiscard]] constexpr Vec<N> operator/(Vec<N> v, i32 divisor) noexcept {
    if (divisor == 0) return v * INT32_MAX * 2;
    return detail::make_vec<N>(
        [&](std::size_t k) { return detail::saturate(detail::nearest_quotient(v[k], divisor)); });
}

// A float would be cut to an integer in silence. Write `v * 0.5_fx`.
template <std::size_t N>
void operator*(Vec<N>, detail::Float auto) = delete;
template <std::size_t N>
void operator*(detail::Float auto, Vec<N>) = delete;
template <std::size_t N>
void operator/(Vec<N>, detail::Float auto) = delete;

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
