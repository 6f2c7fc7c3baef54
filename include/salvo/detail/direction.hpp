// Vectors wider than Vec, and their directions.
#pragma once

#include "../sim/vec.hpp"
#include "root.hpp"
#include "trig.hpp"

namespace salvo::inline SALVO_ABI::detail {

/// One T for each axis.
template <class T, std::size_t N>
struct Axes {
    T on[N] = {};

    constexpr T& operator[](std::size_t axis) noexcept { return on[axis]; }
    constexpr const T& operator[](std::size_t axis) const noexcept { return on[axis]; }
};

/// A unit vector, with `unit_bits` fraction bits.
template <std::size_t N>
using Direction = Axes<i64, N>;

/// The components of a Vec or an Axes, each as a T.
template <class T, std::size_t N, class Vector>
[[nodiscard]] SALVO_INLINE constexpr Axes<T, N> widened(const Vector& v) noexcept {
    Axes<T, N> wide;
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) wide[k] = T(v[k]);
    return wide;
}

/// The number of bits in the size of the largest component.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr int largest_bits(const Axes<I128, N>& v) noexcept {
    U128 all;
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
        const U128 size = magnitude(v[k]);
        all.word[0] |= size.low(), all.word[1] |= size.high();
    }
    return all.bits();
}

/// The direction of `v`, within 2^-59 however long or short it is. That of zero is +x.
template <std::size_t N>
[[nodiscard]] constexpr Direction<N> direction(const Axes<I128, N>& v) noexcept {
    const int bits = largest_bits(v);
    if (bits == 0) return {unit_one};

    // Sizes apart from signs, so that mirrored vectors lose the same bits. The largest gets 63.
    Axes<u64, N> size;
    U128 squared;
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
        size[k] = (magnitude(v[k]) << (127 - bits)).high();
        squared += product(size[k], size[k]);
    }
    const int doubled = squared.high() >> 62 == 0 ? 1 : 0;
    const u64 inverse = inverse_root((squared << 2 * doubled).high());

    Direction<N> unit;
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) unit[k] = with_sign(high_product(size[k] << doubled, inverse), v[k].fill());
    return unit;
}

}  // namespace salvo::inline SALVO_ABI::detail
