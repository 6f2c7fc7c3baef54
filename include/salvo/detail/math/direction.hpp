// Vectors wider than Vec, their directions, and frames of three directions.
#pragma once

#include "../../sim/vec.hpp"
#include "root.hpp"
#include "trig.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// One T for each axis.
template <class T, std::size_t N>
struct Axes {
    T on[N] = {};

    constexpr T& operator[](std::size_t axis) noexcept { return on[axis]; }
    constexpr const T& operator[](std::size_t axis) const noexcept { return on[axis]; }

    SALVO_INLINE friend constexpr bool operator==(const Axes& a, const Axes& b) noexcept {
        return on_all_axes<N>([&](std::size_t k) { return a[k] == b[k]; });
    }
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

/// The vector of this length along `unit`, with each component rounded once.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr Vec<N> scaled(const Direction<N>& unit, i32 length) noexcept {
    return make_vec<N>([&](std::size_t k) { return scale(unit[k], length); });
}

/// The number of bits in the size of the largest component.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr int largest_bits(const Axes<I128, N>& v) noexcept {
    U128 all;
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
        const U128 size = magnitude(v[k]);
        all.word[0] |= size.low();
        all.word[1] |= size.high();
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

[[nodiscard]] constexpr Axes<I128, 3> cross(const Axes<I128, 3>& a, const Axes<I128, 3>& b) noexcept {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// Whether `b` is zero or the sine between `a` and `b` is under 2^-20, given their cross product. Exact.
[[nodiscard]] constexpr bool parallel(const Axes<I128, 3>& a, const Axes<I128, 3>& b,
                                      const Axes<I128, 3>& crossed) noexcept {
    const int bits = largest_bits(crossed);
    if (bits == 0) return true;
    if (bits + 17 >= largest_bits(a) + largest_bits(b)) return false;  // the sizes alone nearly always tell
    const auto squared = [](const Axes<I128, 3>& v) {
        Wide<5> sum;
        for (const I128 component : v.on) sum += Wide<5>(component) * Wide<5>(component);
        return sum;
    };
    return (squared(crossed) << 40) < squared(a) * squared(b);
}

/// Three directions at right angles.
struct Frame {
    Direction<3> forward, side, up;

    /// `side` is along `forward x hint`, with +z and then +y standing in for a hint that is zero or parallel. A zero
    /// `forward` counts as +x. The sizes of a component of each must multiply to under 2^126.
    [[nodiscard]] static constexpr Frame along(Axes<I128, 3> forward, Axes<I128, 3> hint) noexcept {
        if (largest_bits(forward) == 0) forward[0] = 1;
        // Crossing before normalising keeps `side` accurate when the two are close to parallel.
        Axes<I128, 3> crossed = cross(forward, hint);
        for (std::size_t axis = 2; axis > 0 && parallel(forward, hint, crossed); --axis) {
            hint = {};
            hint[axis] = 1;
            crossed = cross(forward, hint);
        }
        const Direction<3> f = direction(forward), s = direction(crossed);
        const auto up = [&](std::size_t a, std::size_t b) {
            return round_shift(product(s[a], f[b]) - product(s[b], f[a]), unit_bits);
        };
        return {f, s, {up(1, 2), up(2, 0), up(0, 1)}};
    }

    /// The direction that is `turn` away from `forward`: toward `side`, then rolled toward `up`.
    [[nodiscard]] constexpr Direction<3> point(CosSin turn, CosSin roll) const noexcept {
        const i64 aside = round_shift(product(turn.sin, roll.cos), unit_bits);
        const i64 upward = round_shift(product(turn.sin, roll.sin), unit_bits);
        const auto on = [&](std::size_t k) {
            return round_shift(product(turn.cos, forward[k]) + product(aside, side[k]) + product(upward, up[k]),
                               unit_bits);
        };
        return {on(0), on(1), on(2)};
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
