// How a change is spread over its time.
#pragma once

#include "../../sim/fixed.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

enum class Curve : u8 { linear = 0, in = 1, out = 2, in_out = 3 };
inline constexpr u8 curve_count = 4;

/// How much of a change is done at the share `t` of its time, which is from 0 to 1.
[[nodiscard]] SALVO_INLINE Fixed eased(Curve curve, Fixed t) noexcept {
    const auto at = static_cast<u64>(t.raw());
    if (curve == Curve::linear || t == Fixed{1}) return t;
    const u64 squared = at * at >> 32;
    const u64 done = curve == Curve::in    ? squared
                     : curve == Curve::out ? 2 * at - squared
                                           : 3 * squared - (squared * at >> 31);
    return Fixed::from_raw(static_cast<i64>(done));
}

/// The area under that curve, as far as `t`.
[[nodiscard]] inline Fixed eased_area(Curve curve, Fixed t) noexcept {
    const Fixed squared = t * t, cubed = squared * t;
    if (curve == Curve::linear) return squared / 2;
    return curve == Curve::in ? cubed / 3 : curve == Curve::out ? squared - cubed / 3 : cubed - cubed * t / 2;
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
