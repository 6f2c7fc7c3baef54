// Exact arithmetic for the reference: wide integers, each way of rounding by name, fractions and vectors.
#pragma once

#include <salvo/detail/math/wide.hpp>
#include <salvo/sim/vec.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace test::reference {

using salvo::i32, salvo::i64, salvo::u32;

using Int128 = salvo::detail::Wide<2>;
using Int256 = salvo::detail::Wide<4>;

/// A `Fixed` has this many fraction bits.
inline constexpr int fixed_bits = 32;
inline constexpr i64 fixed_one = i64{1} << fixed_bits;

inline Int128 times(i64 a, i64 b) { return salvo::detail::product(a, b); }

/// For a value that is known to fit.
inline i64 narrow(const auto& wide) { return static_cast<i64>(wide.low()); }

inline i64 clamp_wide(Int128 value, i64 low, i64 high) { return narrow(std::clamp<Int128>(value, low, high)); }
inline i32 saturated(i64 value) { return static_cast<i32>(std::clamp<i64>(value, INT32_MIN, INT32_MAX)); }

/// value / 2^bits to the nearest, halves upward.
inline Int128 shift_half_up(Int128 value, int bits) { return ((value >> (bits - 1)) + 1) >> 1; }

/// value / 2^bits to the nearest, halves away from zero.
inline i64 shift_half_away(i64 value, int bits) {
    return narrow(value < 0 ? -shift_half_up(-Int128(value), bits) : shift_half_up(value, bits));
}

/// num / den cut toward zero, for a positive `den`.
inline i64 divide_toward_zero(Int128 num, i64 den) {
    const i64 size = narrow(quotient(num < 0 ? -num : num, Int128(den)));
    return num < 0 ? -size : size;
}

/// num / den to the nearest, halves away from zero, for a positive `den`.
inline i64 divide_half_away(Int128 num, i64 den) {
    return divide_toward_zero(num + num + (num < 0 ? -den : den), 2 * den);
}

/// A fraction with a positive denominator.
struct Ratio {
    i64 num = 0, den = 1;

    /// `numerator / denominator`, whichever sign the denominator has.
    static Ratio of(i64 numerator, i64 denominator) {
        return denominator < 0 ? Ratio{-numerator, -denominator} : Ratio{numerator, denominator};
    }

    /// This share of `whole`, cut toward zero.
    i64 share_of(i64 whole) const { return divide_toward_zero(times(whole, num), den); }

    /// The point this far from `from` to `to`, to the nearest.
    i64 between(i64 from, i64 to) const { return divide_half_away(times(from, den - num) + times(to, num), den); }

    friend bool operator<(Ratio a, Ratio b) { return times(a.num, b.den) < times(b.num, a.den); }
    friend bool operator==(Ratio a, Ratio b) { return times(a.num, b.den) == times(b.num, a.den); }
};

template <std::size_t N>
using Vector = std::array<i64, N>;

template <std::size_t N>
bool is_zero(const Vector<N>& v) {
    return v == Vector<N>{};
}

template <std::size_t N>
Int128 dot(const Vector<N>& a, const Vector<N>& b) {
    Int128 sum;
    for (std::size_t k = 0; k < N; ++k) sum += times(a[k], b[k]);
    return sum;
}

/// `v * factor`, which does not saturate.
template <std::size_t N>
Vector<N> widen(salvo::Vec<N> v, i64 factor = 1) {
    Vector<N> wide{};
    for (std::size_t k = 0; k < N; ++k) wide[k] = v[k] * factor;
    return wide;
}

/// A step that is longer than an i32 is a teleport.
template <std::size_t N>
salvo::Vec<N> start_of_step(salvo::Vec<N> from, salvo::Vec<N> to) {
    for (std::size_t k = 0; k < N; ++k)
        if (!std::in_range<i32>(i64{to[k]} - from[k])) return to;
    return from;
}

/// `v / 2^bits` to the nearest, halves away from zero.
template <std::size_t N>
salvo::Vec<N> rounded(const Vector<N>& v, int bits) {
    salvo::Vec<N> whole;
    for (std::size_t k = 0; k < N; ++k) whole[k] = static_cast<i32>(shift_half_away(v[k], bits));
    return whole;
}

}  // namespace test::reference
