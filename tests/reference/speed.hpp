// Positions and velocities with fractions, which saturate.
#pragma once

#include "heading.hpp"

#include <salvo/sim/fixed.hpp>

namespace test::reference {

using salvo::Fixed;

inline constexpr i64 top_speed = (INT32_MAX - 1) * fixed_one;

inline i64 in_world(Int128 pos) { return clamp_wide(pos, INT32_MIN * fixed_one, INT32_MAX * fixed_one); }
inline i64 within_top_speed(Int128 speed) { return clamp_wide(speed, -top_speed, top_speed); }

template <std::size_t N>
Vector<N> scaled(Vector<N> heading, i64 speed) {
    for (i64& component : heading) component = within_top_speed(unscaled(times(component, speed)));
    return heading;
}

template <std::size_t N>
Vector<N> sum(Vector<N> a, const Vector<N>& b) {
    for (std::size_t k = 0; k < N; ++k) a[k] = within_top_speed(Int128(a[k]) + b[k]);
    return a;
}

template <std::size_t N>
Vector<N> difference(Vector<N> a, const Vector<N>& b) {
    for (std::size_t k = 0; k < N; ++k) a[k] = within_top_speed(Int128(a[k]) - b[k]);
    return a;
}

template <std::size_t N>
Vector<N> multiplied(Vector<N> v, Fixed factor) {
    for (i64& component : v) component = (Fixed::from_raw(component) * factor).raw();
    return v;
}

template <std::size_t N>
Vector<N> raw(const std::array<Fixed, N>& v) {
    Vector<N> all{};
    for (std::size_t k = 0; k < N; ++k) all[k] = v[k].raw();
    return all;
}

template <std::size_t N>
Fixed speed_along(const Vector<N>& v, const Vector<N>& heading) {
    return Fixed::from_raw(within_top_speed(unscaled(dot(v, heading))));
}

template <std::size_t N>
Fixed speed_of(const Vector<N>& v) {
    return is_zero(v) ? Fixed{} : speed_along(v, heading_along(v));
}

}  // namespace test::reference
