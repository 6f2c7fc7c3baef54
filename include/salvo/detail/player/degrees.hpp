// Directions as scripts have them: degrees with a fraction.
#pragma once

#include "../../sim/fixed.hpp"
#include "../core/bitset.hpp"
#include "../math/fine.hpp"
#include "../math/trig.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

inline constexpr Fixed quarter_circle{90}, half_circle{180}, circle{360};

/// From 0 to 360. Both ends are kept, as libbulletml keeps them, since they differ in a turn of exactly 180.
[[nodiscard]] inline Fixed wrapped(Fixed degrees) noexcept {
    if (static_cast<u64>(degrees.raw()) <= static_cast<u64>(circle.raw())) return degrees;
    const i64 rest = degrees.raw() % circle.raw();
    return Fixed::from_raw(rest < 0 || (rest == 0 && degrees.raw() > 0) ? rest + circle.raw() : rest);
}

/// The turn from one wrapped direction to another.
[[nodiscard]] inline Fixed short_way(Fixed from, Fixed to) noexcept {
    const Fixed turn = to - from;
    return turn >= half_circle ? turn - circle : turn <= -half_circle ? turn + circle : turn;
}

/// The heading that is this far from the first axis, toward the second.
[[nodiscard]] inline Fine<2> way_at(Fixed degrees) noexcept {
    constexpr u64 turn_per_degree = (turn_over(360) >> 56).low();  // with 8 more bits
    const auto [c, s] = cos_sin((product(static_cast<u64>(wrapped(degrees).raw()), turn_per_degree) >> 40).low());
    return {{c >> (unit_bits - heading_bits), s >> (unit_bits - heading_bits)}};
}

/// The wrapped direction of a vector, from its top 31 bits. It is 0 for zero.
[[nodiscard]] inline Fixed degrees_of(const Fine<2>& v) noexcept {
    const u32 shift = shift_below(magnitude(v[0]) | magnitude(v[1]), u32{1} << 31);
    const u64 along = magnitude(v[0]) >> shift, across = magnitude(v[1]) >> shift;
    if ((across | along) == 0) return {};

    const Turn turn = octant_angle(lesser(across, along), greater(across, along));
    Fixed degrees = Fixed::from_raw(static_cast<i64>(high_product(turn, 2 * static_cast<u64>(circle.raw())) + 1) / 2);
    if (across > along) degrees = quarter_circle - degrees;
    if (v[0] < 0) degrees = half_circle - degrees;
    return v[1] < 0 ? circle - degrees : degrees;
}

/// `v`, turned by the angle of the heading `by`.
[[nodiscard]] inline Fine<2> turned_by(const Fine<2>& v, const Fine<2>& by) noexcept {
    return {{capped(rescaled(product(v[0], by[0]) - product(v[1], by[1]))),
             capped(rescaled(product(v[0], by[1]) + product(v[1], by[0])))}};
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
