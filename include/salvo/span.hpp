// Axis-aligned boxes.
#pragma once

#include "sim/vec.hpp"

#include <compare>

namespace salvo {
inline namespace SALVO_ABI {

/// An axis-aligned box: the unit cells from `min` up to, but not including, `max`.
template <std::size_t N>
struct Span {
    static_assert(N == 2 || N == 3, "salvo::Span has 2 or 3 dimensions");

    Vec<N> min{}, max{};  ///< Its lowest corner, which is inside it, and its highest, which is not.

    /// Gives the box that a shot has: from `center - half` to `center + half`, but at least one unit wide. A negative
    /// half counts as 0, and the faces saturate.
    [[nodiscard]] static constexpr Span around(Vec<N> center, Vec<N> half) noexcept {
        return {center - detail::make_vec<N>([&](std::size_t k) { return detail::greater(half[k], 0); }),
                center + detail::make_vec<N>([&](std::size_t k) { return detail::greater(half[k], 1); })};
    }

    /// Whether it holds no cell, because `min` is not below `max` on some axis.
    [[nodiscard]] constexpr bool empty() const noexcept {
        return !detail::on_all_axes<N>([&](std::size_t k) { return min[k] < max[k]; });
    }

    /// Whether the two share a cell. Boxes that only touch do not, and an empty one overlaps nothing.
    [[nodiscard]] constexpr bool overlaps(const Span& other) const noexcept {
        return detail::on_all_axes<N>([&](std::size_t k) {
            return detail::greater(min[k], other.min[k]) < detail::lesser(max[k], other.max[k]);
        });
    }

    /// Whether the cell at `point` is inside it.
    [[nodiscard]] constexpr bool contains(Vec<N> point) const noexcept {
        return detail::on_all_axes<N>([&](std::size_t k) { return min[k] <= point[k]; }) &&
               detail::on_all_axes<N>([&](std::size_t k) { return point[k] < max[k]; });
    }

    /// Gives the box with both faces of each axis moved outward by `margin`, saturating. A negative margin shrinks it.
    [[nodiscard]] constexpr Span grown(Vec<N> margin) const noexcept { return {min - margin, max + margin}; }
    /// Grows it by the same margin on every axis.
    [[nodiscard]] constexpr Span grown(i32 margin) const noexcept {
        return grown(detail::make_vec<N>([&](std::size_t) { return margin; }));
    }

    friend constexpr bool operator==(const Span&, const Span&) = default;
};

using Aabb = Span<2>;   ///< A box in 2D.
using Aabb3 = Span<3>;  ///< A box in 3D.

/// A pair of overlapping boxes, one from each of two lists. Pairs are ordered by `a` and then `b`.
struct Hit {
    u32 a = 0, b = 0;  ///< The index in the first list, and the index in the second.

    friend constexpr auto operator<=>(const Hit&, const Hit&) = default;
};

namespace detail {

/// The span of the outermost faces of the two.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr Span<N> hull(const Span<N>& a, const Span<N>& b) noexcept {
    return {make_vec<N>([&](std::size_t k) { return lesser(a.min[k], b.min[k]); }),
            make_vec<N>([&](std::size_t k) { return greater(a.max[k], b.max[k]); })};
}

/// An empty span that `hull` ignores, to start a fold with.
template <std::size_t N>
inline constexpr Span<N> nowhere{make_vec<N>([](std::size_t) { return INT32_MAX; }),
                                 make_vec<N>([](std::size_t) { return INT32_MIN; })};

/// The largest span.
template <std::size_t N>
inline constexpr Span<N> everywhere{nowhere<N>.max, nowhere<N>.min};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
