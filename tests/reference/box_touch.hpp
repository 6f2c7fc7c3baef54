// A box against a box, by "Boxes" in docs/shapes.md.
#pragma once

#include "pair.hpp"

#include <optional>

namespace test::reference {

/// For a target that the shot's swept box overlaps.
template <std::size_t N>
std::optional<Touch<N>> box_touch(const Axes<N>& axes, salvo::Sweep sweep) {
    const auto starts_within = [](const Axis& axis) { return axis.low < axis.start && axis.start < axis.high; };
    if (std::all_of(axes.begin(), axes.end(), starts_within))
        return Touch<N>{Entry::inside, {}, shortest_way_out(axes)};

    const auto enters = [](const Axis& axis) { return axis.time_at(axis.step > 0 ? axis.low : axis.high); };
    const auto leaves = [](const Axis& axis) { return axis.time_at(axis.step > 0 ? axis.high : axis.low); };

    Ratio time;
    for (const Axis& axis : axes)
        if (axis.step != 0) time = std::max(time, enters(axis));
    for (const Axis& axis : axes)
        if (sweep == salvo::Sweep::path && axis.step != 0 && !(time < leaves(axis))) return std::nullopt;

    Vector<N> outward{};
    int faces = 0;
    for (std::size_t k = 0; k < N; ++k) {
        if (axes[k].step == 0 || enters(axes[k]) != time) continue;
        outward[k] = axes[k].step > 0 ? -1 : 1;
        ++faces;
    }
    return Touch<N>{faces == 1 ? Entry::surface : Entry::corner, time, heading_along(outward)};
}

}  // namespace test::reference
