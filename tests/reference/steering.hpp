// How `turn` and `seek` change a heading. The manual bounds their errors; where each rounding falls is written here.
#pragma once

#include "heading.hpp"

#include <cstdlib>

namespace test::reference {

/// The matrix of a turn about `axis`: cos I + sin [axis]x + (1 - cos) axis axis^T. In 2D the axis is +z.
template <std::size_t N>
std::array<Vector<N>, N> turn_matrix(salvo::Angle angle, salvo::Vec<3> axis) {
    const auto [cos, sin] = cos_sin(angle);
    const Vector<3> a = N == 2 || axis == salvo::Vec<3>{} ? Vector<3>{0, 0, heading_one} : heading_along(widen(axis));
    const i64 crossing[3][3] = {{0, -a[2], a[1]}, {a[2], 0, -a[0]}, {-a[1], a[0], 0}};
    std::array<Vector<N>, N> rows{};
    for (std::size_t i = 0; i < N; ++i) {
        for (std::size_t j = 0; j < N; ++j) {
            const i64 outer = narrow(unscaled(times(a[i], a[j])));
            rows[i][j] = narrow(unscaled(times(sin, crossing[i][j]) + times(heading_one - cos, outer)));
        }
        rows[i][i] += cos;
    }
    return rows;
}

/// Seeking makes its choices from products that are each cut to their upper word.
inline i64 upper_word(i64 a, i64 b) { return narrow(times(a, b) >> 64); }

inline std::array<Int128, 3> cross(const Vector<3>& a, const Vector<3>& b) {
    return {times(a[1], b[2]) - times(a[2], b[1]), times(a[2], b[0]) - times(a[0], b[2]),
            times(a[0], b[1]) - times(a[1], b[0])};
}

/// The heading at a right angle to `heading`, on the side that `offset` is on.
inline Vector<2> side_toward(const Vector<2>& heading, const Vector<2>& offset) {
    const bool clockwise = upper_word(heading[0], offset[1]) < upper_word(heading[1], offset[0]);
    return clockwise ? Vector<2>{heading[1], -heading[0]} : Vector<2>{-heading[1], heading[0]};
}

inline Vector<3> side_toward(const Vector<3>& heading, const Vector<3>& offset) {
    const std::array<Int128, 3> pivot = cross(heading, offset);
    int bits = 0;
    for (const Int128& component : pivot) bits = std::max(bits, magnitude(component).bits());
    if (bits == 0) {
        // The two are in line, so the turn is about +z; or about +y, from within 2^-20 of the z axis.
        const Vector<3> flat{heading[0], heading[1], 0};
        const bool upright = (Int256(dot(flat, flat)) << 40) < Int256(dot(heading, heading));
        return without_spare_bits(fine_unit(cross(upright ? Vector<3>{0, 1, 0} : Vector<3>{0, 0, 1}, heading)));
    }
    Vector<3> axis{};  // the top 62 bits of the pivot
    for (std::size_t k = 0; k < 3; ++k) axis[k] = narrow(pivot[k] >> std::max(bits - 62, 0));
    return heading_along(cross(axis, heading));
}

/// The heading of a seeker that faces its goal. It reads 31 bits of the offset, and is cut toward zero.
template <std::size_t N>
Vector<N> facing(Vector<N> offset) {
    if (std::any_of(offset.begin(), offset.end(), [](i64 component) { return std::abs(component) > INT32_MAX; }))
        for (i64& component : offset) component /= 2;
    Vector<N> heading = fine_unit(offset);
    for (i64& component : heading) component /= 1 << spare_bits;
    return heading;
}

/// `heading`, turned by at most `most` toward a goal that is not at `pos`.
template <std::size_t N>
Vector<N> turned_toward(Vector<N> heading, salvo::Angle most, salvo::Vec<N> pos, salvo::Vec<N> goal) {
    Vector<N> offset{}, fine_offset{};
    for (std::size_t k = 0; k < N; ++k) {
        offset[k] = i64{goal[k]} - pos[k];
        fine_offset[k] = offset[k] * (1 << 28);
    }
    if (most >= salvo::full_turn / 2) return facing(offset);

    const Vector<N> side = side_toward(heading, fine_offset);
    i64 ahead = 0, aside = 0;
    for (std::size_t k = 0; k < N; ++k) {
        ahead += upper_word(heading[k], fine_offset[k]);
        aside += upper_word(side[k], fine_offset[k]);
    }
    const auto [cos, sin] = cos_sin(most);
    const bool within_one_turn = upper_word(aside, 4 * cos) <= upper_word(ahead, 4 * sin);
    if (within_one_turn) return facing(offset);
    for (std::size_t k = 0; k < N; ++k) heading[k] = narrow(unscaled(times(heading[k], cos) + times(side[k], sin)));
    return heading;
}

}  // namespace test::reference
