// The test for a pair in which either is at an angle: a long shot, a capsule, a turned box, a polygon or a triangle.
#pragma once

#include "triangle.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The box around a shape's points, measured as they are.
template <std::size_t N>
[[nodiscard]] constexpr std::pair<Fine<N>, Fine<N>> bounds_of(const TargetShape<N>* shape) noexcept {
    Fine<N> low, high;
    if (shape == nullptr) return {low, high};
    for (const Vec<N> point : shape->points()) {
        for (std::size_t k = 0; k < N; ++k) {
            if (shape->kind() == TargetShape<N>::Kind::box) {
                high[k] += static_cast<i64>(magnitude(point[k]));
                low[k] = -high[k];
            } else {
                low[k] = lesser<i64>(low[k], point[k]);
                high[k] = greater<i64>(high[k], point[k]);
            }
        }
    }
    return {low, high};
}

/// Whether a target holds anything that a pair with this radius can meet. A plain box needs a whole cell.
template <std::size_t N>
[[nodiscard]] constexpr bool has_core(const TargetView<N>& target, i64 radius) noexcept {
    if (radius == 0 && target.shape == nullptr) return !target.box.empty();
    return on_all_axes<N>([&](std::size_t k) { return target.box.min[k] <= target.box.max[k]; });
}

/// The set of the places, measured from `start`, at which a box from `-behind` to `ahead` meets a target's core.
template <std::size_t N>
[[nodiscard]] constexpr ConvexSum<N> sum_of(const TargetView<N>& target, const Fine<N>& start, const Fine<N>& behind,
                                            const Fine<N>& ahead) noexcept {
    ConvexSum<N> sum(widened<i64, N>(target.box.min) - start - ahead, widened<i64, N>(target.box.max) - start + behind);
    if (target.shape != nullptr) sum.add_shape(*target.shape, 1);
    return sum;
}

/// `radius` is the sum of the two. With none, the shot's box is at least one unit wide.
template <std::size_t N>
[[nodiscard]] std::optional<Touch<N>> touch_convex(const SweptShot<N>& shot, const TargetView<N>& target,
                                                   i64 radius) noexcept {
    const Fine<N> start = widened<i64, N>(shot.from) + widened<i64, N>(target.moved);
    const Fine<N> step = widened<i64, N>(shot.to) - start, behind = widened<i64, N>(shot.half);
    const Fine<N> ahead = make_axes<N>([&](std::size_t k) { return greater<i64>(behind[k], radius == 0); });
    const auto exact = [&]() -> std::optional<Touch<N>> {
        const auto bounds = bounds_of(target.shape);
        const auto in_reach = [&](std::size_t k) {
            const i64 low = lesser(start[k], start[k] + step[k]) + lesser(shot.back[k], shot.front[k]) - behind[k];
            const i64 high = greater(start[k], start[k] + step[k]) + greater(shot.back[k], shot.front[k]) + ahead[k];
            return low - radius < target.box.max[k] + bounds.second[k] &&
                   high + radius > target.box.min[k] + bounds.first[k];
        };
        if (!has_core(target, radius) || !on_all_axes<N>(in_reach)) return std::nullopt;

        ConvexSum<N> sum = sum_of(target, start, behind, ahead);
        sum.add_line(Fine<N>{} - widened<i64, N>(shot.back), Fine<N>{} - widened<i64, N>(shot.front));
        return radius == 0 ? sum.touch(step, target.is_tile) : RoundSweep<N>(sum, step, radius).touch();
    };
    if constexpr (N == 3)
        if (is_triangle(target)) return TriangleSweep(shot, {target, start}, step, ahead, radius).touch(exact);
    return exact();
}

/// Whether two targets overlap where they are now. With no radius, they must share some of their insides.
template <std::size_t N>
[[nodiscard]] bool overlap_convex(const TargetView<N>& a, const TargetView<N>& b, i64 radius) noexcept {
    ConvexSum<N> sum = sum_of(b, {}, Fine<N>{} - widened<i64, N>(a.box.min), widened<i64, N>(a.box.max));
    if (a.shape != nullptr) sum.add_shape(*a.shape, -1);
    return radius == 0 ? sum.touch({}).has_value() : RoundSweep<N>(sum, {}, radius).overlaps();
}

/// Whether a target's core comes within `radius` of the hull of four points, grown by `half`.
template <std::size_t N>
[[nodiscard]] bool overlap_hull(const Fine<N> (&points)[4], Vec<N> half, const TargetView<N>& target,
                                i64 radius) noexcept {
    ConvexSum<N> sum = sum_of(target, {}, widened<i64, N>(half), widened<i64, N>(half));
    Fine<N> mirrored[4];
    for (std::size_t i = 0; i < 4; ++i) mirrored[i] = Fine<N>{} - points[i];
    sum.add_hull(mirrored, false);
    return RoundSweep<N>(sum, {}, radius).overlaps();
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
