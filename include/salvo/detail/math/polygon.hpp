// Says whether a list of corners is a convex polygon.
#pragma once

#include "../../sim/vec.hpp"
#include "wide.hpp"

#include <span>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

inline constexpr std::size_t most_corners = 8;

/// The point halfway between two, rounded up. Each of the two is then within i32 of it.
template <std::size_t N>
[[nodiscard]] constexpr Vec<N> middle_of(Vec<N> a, Vec<N> b) noexcept {
    return make_vec<N>([&](std::size_t k) { return static_cast<i32>((i64{a[k]} + b[k] + 1) >> 1); });
}

/// 1 if the way from `a` through `b` to `c` turns from +x toward +y, -1 if it turns the other way, and else 0.
[[nodiscard]] constexpr int turn_of(Vec<2> a, Vec<2> b, Vec<2> c) noexcept {
    const I128 crossed = product(i64{b.x} - a.x, i64{c.y} - a.y) - product(i64{b.y} - a.y, i64{c.x} - a.x);
    return crossed.negative() ? -1 : crossed == 0 ? 0 : 1;
}

/// The way that the corners of a convex polygon go round, as in `turn_of`. It is 0 if they lie on one line.
[[nodiscard]] constexpr int winding_of(std::span<const Vec<2>> corners) noexcept {
    for (const Vec<2> corner : corners)
        if (const int turn = turn_of(corners[0], corners[1], corner)) return turn;
    return 0;
}

/// Why these are not the corners of a convex polygon, or null if they are. A corner may lie on a straight edge.
[[nodiscard]] constexpr const char* polygon_fault(std::span<const Vec<2>> corners) noexcept {
    if (corners.size() < 3 || corners.size() > most_corners) return "a polygon has from 3 to 8 corners";
    for (std::size_t i = 0; i < corners.size(); ++i)
        for (std::size_t j = 0; j < i; ++j)
            if (corners[i] == corners[j]) return "the polygon has the same corner twice";
    const int winding = winding_of(corners);
    if (winding == 0) return "the polygon has no area, since its corners lie on one line";
    for (std::size_t i = 0; i < corners.size(); ++i)
        for (const Vec<2> other : corners)
            if (turn_of(corners[i], corners[(i + 1) % corners.size()], other) == -winding)
                return "the polygon is not convex, or its corners are out of order";
    return nullptr;
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
