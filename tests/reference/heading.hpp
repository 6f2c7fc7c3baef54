// Sines and unit vectors. Their last bits are part of the rules, so they start from the library's own, which are tested
// against MPFR.
#pragma once

#include "exact.hpp"

#include <salvo/detail/math/direction.hpp>
#include <salvo/sim/math.hpp>

namespace test::reference {

/// A heading is a unit vector with this many fraction bits.
inline constexpr int heading_bits = 60;
inline constexpr i64 heading_one = i64{1} << heading_bits;

/// The library's sines and unit vectors have this many more.
inline constexpr int spare_bits = salvo::detail::unit_bits - heading_bits;

/// Takes a heading's fraction bits out of a product, or a sum of products.
inline Int128 unscaled(Int128 product) { return shift_half_up(product, heading_bits); }

struct CosSin {
    i64 cos, sin;
};

inline CosSin cos_sin(salvo::Angle angle) {
    const auto fine = salvo::detail::cos_sin(salvo::detail::to_turn(angle));
    return {shift_half_away(fine.cos, spare_bits), shift_half_away(fine.sin, spare_bits)};
}

/// The unit vector along `v`, with the spare bits still on.
template <class Int, std::size_t N>
Vector<N> fine_unit(const std::array<Int, N>& v) {
    const auto unit = salvo::detail::direction(salvo::detail::widened<Int128, N>(v));
    Vector<N> copy{};
    for (std::size_t k = 0; k < N; ++k) copy[k] = unit[k];
    return copy;
}

template <std::size_t N>
Vector<N> without_spare_bits(Vector<N> unit) {
    for (i64& component : unit) component = shift_half_away(component, spare_bits);
    return unit;
}

/// The heading along `v`, which is not zero. Along an axis it is exact.
template <class Int, std::size_t N>
Vector<N> heading_along(const std::array<Int, N>& v) {
    Vector<N> signs{};
    int axes = 0;
    for (std::size_t k = 0; k < N; ++k) {
        if (v[k] == 0) continue;
        signs[k] = v[k] < 0 ? -heading_one : heading_one;
        ++axes;
    }
    return axes == 1 ? signs : without_spare_bits(fine_unit(v));
}

}  // namespace test::reference
