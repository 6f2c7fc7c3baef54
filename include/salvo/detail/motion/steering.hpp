// Turning a vector, by a set angle or toward a goal.
#pragma once

#include "../../sim/math.hpp"
#include "../math/fine.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A cosine and sine with `heading_bits` fraction bits.
[[nodiscard]] constexpr CosSin heading_at(Angle angle) noexcept {
    if (angle == 0) return {heading_one, 0};
    const CosSin exact = cos_sin(to_turn(angle));
    return {round_shift(exact.cos, unit_bits - heading_bits), round_shift(exact.sin, unit_bits - heading_bits)};
}

/// For factors and a result that are all about 1 at most.
[[nodiscard]] SALVO_INLINE constexpr i64 unit_sum(i64 a, i64 b, i64 c = 0, i64 d = 0) noexcept {
    return static_cast<i64>(rescaled(product(a, b) + product(c, d)).low());
}

/// A turn, as a matrix. Its numbers are headings' times 4, so that a product's high word is nearly the answer.
template <std::size_t N>
struct Rotation {
    Fine<N> rows[N];

    /// In 2D the axis is always +z.
    [[nodiscard]] static constexpr Rotation by(Angle angle, Vec<3> axis) noexcept {
        const auto [c, s] = heading_at(angle);
        if constexpr (N == 2) {
            return {{{4 * c, -4 * s}, {4 * s, 4 * c}}};
        } else {
            const Fine<3> a = axis == Vec<3>{} ? Fine<3>{0, 0, heading_one} : heading_of(widened<i64, 3>(axis));
            Rotation turn;
            for (std::size_t i = 0; i < 3; ++i) {  // Rodrigues' formula
                const std::size_t j = (i + 1) % 3, k = (i + 2) % 3;
                turn.rows[i][i] = 4 * unit_sum(unit_sum(a[i], a[i]), heading_one - c, c, heading_one);
                turn.rows[i][j] = 4 * unit_sum(unit_sum(a[i], a[j]), heading_one - c, -s, a[k]);
                turn.rows[i][k] = 4 * unit_sum(unit_sum(a[i], a[k]), heading_one - c, s, a[j]);
            }
            return turn;
        }
    }

    [[nodiscard]] SALVO_INLINE constexpr Fine<N> operator()(const Fine<N>& v) const noexcept {
        return make_axes<N>([&](std::size_t k) { return capped(rescaled<heading_bits + 2>(dot(rows[k], v))); });
    }
};

/// The heading at a right angle to `heading` on the side of `offset`. Straight behind, that of a positive turn about
/// +z.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr Fine<N> sideways(const Fine<N>& heading, const Fine<N>& offset) noexcept {
    if constexpr (N == 2) {
        const u64 right = sign_mask(high_product(heading[0], offset[1]) - high_product(heading[1], offset[0]));
        return {with_sign(static_cast<u64>(-heading[1]), right), with_sign(static_cast<u64>(heading[0]), right)};
    } else {
        // Crossing twice gives a true right angle, however nearly the two are in line.
        const auto crossed = [](const Fine<3>& a, const Fine<3>& b) {
            return make_axes<3>([&](std::size_t k) {
                return product(a[(k + 1) % 3], b[(k + 2) % 3]) - product(a[(k + 2) % 3], b[(k + 1) % 3]);
            });
        };
        const Axes<I128, 3> pivot = crossed(heading, offset);
        const int bits = largest_bits(pivot);
        if (bits == 0) {
            const Direction<3> side = Frame::along(widened<I128, 3>(heading), {}).side;
            return make_axes<3>([&](std::size_t k) { return -round_shift(side[k], unit_bits - heading_bits); });
        }
        const auto cut = [&](std::size_t k) { return static_cast<i64>((pivot[k] >> greater(bits - 62, 0)).low()); };
        return heading_of(crossed(make_axes<3>(cut), heading));
    }
}

/// `heading_of` for an offset between two points, at a third of the cost. It reads the top 31 bits.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr Fine<N> quick_heading(const Fine<N>& offset) noexcept {
    u64 any = 1, squared = 0;
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) any |= magnitude(offset[k]);
    const auto size = make_axes<N>([&](std::size_t k) { return magnitude(offset[k]) << std::countl_zero(any) >> 33; });
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) squared += size[k] * size[k];
    const int doubled = squared >> 62 == 0 ? 1 : 0;
    const u64 inverse = inverse_root(squared << 2 * doubled);
    return make_axes<N>([&](std::size_t k) {
        return with_sign(high_product(size[k] << (30 + doubled), inverse), sign_mask(offset[k]));
    });
}

/// The most that a seeker may turn in a step, which is at most half a turn.
[[nodiscard]] constexpr CosSin seek_limit(Angle seek) noexcept {
    return seek < full_turn / 2 ? heading_at(seek) : CosSin{-heading_one, 0};
}

/// From `pos` to `goal`, as `turn_short_of` and `quick_heading` take it.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr Fine<N> offset_to(Vec<N> pos, Vec<N> goal) noexcept {
    return make_axes<N>([&](std::size_t k) { return (i64{goal[k]} - pos[k]) * (1 << offset_bits); });
}

/// Turns `heading` toward an offset by all of a `seek_limit`, and says so, unless less would do.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool turn_short_of(Fine<N>& heading, const Fine<N>& to, CosSin most) noexcept {
    const Fine<N> side = sideways(heading, to);
    i64 ahead = 0, aside = 0;
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
        ahead += high_product(heading[k], to[k]);
        aside += high_product(side[k], to[k]);
    }
    if (most.sin == 0 || high_product(aside, 4 * most.cos) <= high_product(ahead, 4 * most.sin)) return false;
    heading = make_axes<N>([&](std::size_t k) { return unit_sum(heading[k], most.cos, side[k], most.sin); });
    return true;
}

/// `heading`, turned toward `goal` from `pos` by a `seek_limit` at most.
template <std::size_t N>
[[nodiscard]] constexpr Fine<N> turned_toward(Fine<N> heading, Vec<N> pos, Vec<N> goal, CosSin most) noexcept {
    const Fine<N> to = offset_to(pos, goal);
    return goal == pos || turn_short_of(heading, to, most) ? heading : quick_heading(to);
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
