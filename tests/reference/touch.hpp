// Whether, when and how one step meets one target. This chooses the test for the pair of shapes, so a new shape gets a
// file of its own and a branch here.
#pragma once

#include "box_touch.hpp"
#include "round_touch.hpp"

namespace test::reference {

template <std::size_t N>
std::optional<Touch<N>> touch(const Path<N>& path, const salvo::Target<N>& target,
                              salvo::Sweep sweep = salvo::Sweep::path) {
    if ((path.layers & target.layers) == 0 || (target.key && target.key == path.spared)) return std::nullopt;
    const i64 radius = i64{path.radius} + std::max(target.radius, 0);
    // A box fills a cell at least, but the core of a round shape may be a point.
    const i32 least_width = radius == 0 ? 1 : 0;

    Axes<N> axes;
    for (std::size_t k = 0; k < N; ++k) {
        const i64 start = i64{path.from[k]} + target.moved[k], end = path.to[k], half = path.half[k];
        const i64 min = target.box.min[k], max = target.box.max[k];
        if (max - min < least_width) return std::nullopt;
        const i64 low = min - std::max<i64>(half, least_width), high = max + half;
        const bool swept_box_misses = std::max(start, end) <= low - radius || std::min(start, end) >= high + radius;
        if (swept_box_misses) return std::nullopt;
        axes[k] = {start, end - start, low, high};
    }
    return radius == 0 ? box_touch(axes, sweep) : round_touch(axes, radius);
}

}  // namespace test::reference
