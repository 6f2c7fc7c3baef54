// Trigonometry with 62 fraction bits, and the one rounding that ends it.
#pragma once

#include "tables.hpp"
#include "wide.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// An angle in 2^-64 of a turn, so that sums wrap round the circle by themselves.
using Turn = u64;

/// Components of a direction have this many fraction bits.
inline constexpr int unit_bits = 62;
inline constexpr i64 unit_one = i64{1} << unit_bits;

inline constexpr u64 millidegrees_per_turn = 360'000;

/// `value`, negated if `mask` is all ones and not if it is 0.
[[nodiscard]] constexpr i64 with_sign(u64 value, u64 mask) noexcept { return static_cast<i64>((value ^ mask) - mask); }

/// One part in `parts` of a turn, for two parts or more, with 64 bits below a Turn's last.
[[nodiscard]] constexpr U128 turn_over(u64 parts) noexcept {
    const u64 high = divide_words({0, 1}, parts);
    return U128(WordPair{divide_words({0, 0 - high * parts}, parts), high});
}

/// Drops those 64 bits.
[[nodiscard]] SALVO_INLINE constexpr Turn nearest_turn(U128 fine) noexcept { return fine.high() + (fine.low() >> 63); }

/// The Turn nearest to `angle / PerTurn` turns. Being the nearest, it keeps every symmetry of the circle.
template <u64 PerTurn = millidegrees_per_turn>
[[nodiscard]] SALVO_INLINE constexpr Turn to_turn(i32 angle) noexcept {
    constexpr U128 part = turn_over(PerTurn);
    const U128 rest(product(i64{angle}, static_cast<i64>(part.low())));
    return static_cast<u64>(angle) * nearest_turn(part) + nearest_turn(rest);
}

/// Within 2^-60. Folding into one octant first makes mirrored angles give mirrored bits.
[[nodiscard]] SALVO_INLINE constexpr CosSin cos_sin(Turn turn) noexcept {
    const auto from_axis = static_cast<i64>(turn << 2) >> 2;
    const u64 folded = magnitude(from_axis), nearest = (folded + (u64{1} << 54)) >> 55;
    const CosSin base = octant[nearest];

    // What the table leaves is under 0.0062 radians, where three terms of each series do. 64 fraction bits.
    constexpr auto over = [](u64 n) { return static_cast<i64>(UINT64_MAX / n); };
    const i64 x = high_product(static_cast<i64>((folded - (nearest << 55)) << 8), radians_per_turn);
    const i64 xx = high_product(x, x);
    const i64 sine = x - high_product(high_product(x, xx), over(6) - high_product(xx, over(120)));
    const i64 versine = (xx >> 1) - high_product(high_product(xx, xx), over(24) - high_product(xx, over(720)));
    const auto along = static_cast<u64>(base.cos - high_product(base.cos, versine) - high_product(base.sin, sine));
    const auto across = static_cast<u64>(base.sin - high_product(base.sin, versine) + high_product(base.cos, sine));

    constexpr Turn eighth = Turn{1} << 61;
    const u64 swap = sign_mask(static_cast<i64>((turn + eighth) << 1)) & (along ^ across);
    return {with_sign(along ^ swap, sign_mask(static_cast<i64>(turn + 2 * eighth))),
            with_sign(across ^ swap, sign_mask(static_cast<i64>(turn)))};
}

/// The angle of (x, y) within 2^-50 of a turn, for `0 <= y <= x` and `0 < x <= 2^31`.
[[nodiscard]] constexpr Turn octant_angle(u64 y, u64 x) noexcept {
    // A parabola in the slope picks a table entry within 0.01 radians. Turned back by it, the series is short.
    const u64 slope = (y << 16) / x;
    const u64 entry = (slope * ((64 << 16) + 22 * (65'536 - slope)) + (u64{1} << 31)) >> 32;
    const CosSin base = octant[entry];
    const int shift = std::countl_zero(x) - 1;
    const auto big_x = static_cast<i64>(x << shift), big_y = static_cast<i64>(y << shift);
    const i64 along = high_product(big_x, base.cos) + high_product(big_y, base.sin);
    const i64 across = high_product(big_y, base.cos) - high_product(big_x, base.sin);

    const u64 t = divide_words({0, magnitude(across)}, static_cast<u64>(along)), tt = high_product(t, t);
    const u64 radians = t - high_product(high_product(t, tt), UINT64_MAX / 3 - tt / 5);
    const u64 rest = high_product(radians, static_cast<u64>(turns_per_radian));
    return (entry << 55) + static_cast<Turn>(with_sign(rest, sign_mask(across)));
}

/// The i32 nearest to `value / 2^Bits`, where `value` carries the small error of a sine or a root. A push of 2^-24 away
/// from zero outweighs that error, so what is exactly a half on paper still rounds away from zero.
template <int Bits>
[[nodiscard]] SALVO_INLINE constexpr i32 settle(I128 value) noexcept {
    constexpr I128 half = I128(1) << (Bits - 1), push = I128(1) << (Bits - 24);
    const I128 away(WordPair{push.low() ^ value.fill(), push.high() ^ value.fill()});
    return saturate(static_cast<i64>(((value + (half + away)) >> Bits).low()));
}

/// `length` times one component of a direction.
[[nodiscard]] SALVO_INLINE constexpr i32 scale(i64 component, i32 length) noexcept {
    return settle<unit_bits>(product(component, i64{length}));
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
