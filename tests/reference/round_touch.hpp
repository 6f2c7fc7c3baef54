// A pair with a radius, by "Round shapes" in docs/shapes.md.
//
// The times at which the shot's centre passes a face of the core cut the step into stretches. Within one, the same
// corner, edge or face is nearest, so the cores are closest at its end or at the foot of a perpendicular. Those times
// are rational, and the true distance at each decides hit or miss. Only then is a root taken, for the time of entry.
#pragma once

#include "pair.hpp"

#include <salvo/detail/math/root.hpp>

#include <optional>

namespace test::reference {

/// Whether the cores are closer than `radius` at the time `num / den`.
template <std::size_t N>
bool overlap_at(const Axes<N>& axes, i64 radius, Int128 num, Int128 den) {
    const auto squared = [](Int128 value) { return Int256(value) * Int256(value); };
    Int256 distance;
    for (const Axis& axis : axes) {
        const Int128 centre = den * axis.start + num * axis.step;
        distance += squared(centre - std::clamp(centre, den * axis.low, den * axis.high));
    }
    return distance < squared(den * radius);
}

/// During one stretch, the way from the target's core to the shot's is `gap + time * drift`.
template <std::size_t N>
struct Stretch {
    Vector<N> gap{}, drift{};

    /// The stretch that leads up to `end`.
    Stretch(const Axes<N>& axes, Ratio end) {
        for (std::size_t k = 0; k < N; ++k) {
            const auto [start, step, low, high] = axes[k];
            const Int128 centre = times(start, end.den) + times(step, end.num);
            const Int128 past_low = centre - times(low, end.den), past_high = centre - times(high, end.den);
            const bool below = past_low < 0 || (past_low == 0 && step > 0);
            const bool above = past_high > 0 || (past_high == 0 && step < 0);
            if (!below && !above) continue;
            gap[k] = start - (below ? low : high);
            drift[k] = step;
        }
    }
};

/// Whether the pair overlaps at `end`, or where the stretch before it comes closest.
template <std::size_t N>
bool overlap_by(const Axes<N>& axes, i64 radius, Ratio end) {
    if (overlap_at(axes, radius, end.num, end.den)) return true;
    const Stretch<N> stretch(axes, end);
    const Int128 num = -dot(stretch.gap, stretch.drift), den = dot(stretch.drift, stretch.drift);
    return num > 0 && num * end.den < den * end.num && overlap_at(axes, radius, num, den);
}

/// Solves |gap + time * drift| = radius for the earlier time.
template <std::size_t N>
Touch<N> enter_during(const Stretch<N>& stretch, i64 radius) {
    const Int256 a(dot(stretch.drift, stretch.drift)), b(dot(stretch.gap, stretch.drift));
    const Int256 c(dot(stretch.gap, stretch.gap) - times(radius, radius));

    // The time is (-b - sqrt(b^2 - a c)) / a. The normal is taken at `num / den`, which is that with its numerator
    // rounded down to 33 fraction bits: one more than it takes to find the nearest Fixed.
    constexpr int bits = fixed_bits + 1;
    const Int256 discriminant = (b * b - a * c) << 2 * bits;
    Int256 root = floor_root(discriminant);
    if (root * root < discriminant) root += 1;
    const Int256 num = (-b << bits) - root, den = a << bits;

    std::array<Int128, N> away;
    std::array<Int256, N> exact;
    int width = 0;
    for (std::size_t k = 0; k < N; ++k) {
        exact[k] = den * stretch.gap[k] + num * stretch.drift[k];
        width = std::max(width, magnitude(exact[k]).bits());
    }
    for (std::size_t k = 0; k < N; ++k) {  // a heading reads only the top bits
        const Int128 size(magnitude(exact[k]) >> std::max(width - 120, 0));
        away[k] = exact[k] < 0 ? -size : size;
    }
    const i64 time = narrow(quotient((num << fixed_bits) + (den >> 1), den));
    return {Entry::surface, {time, fixed_one}, heading_along(away)};
}

template <std::size_t N>
std::optional<Touch<N>> round_touch(const Axes<N>& axes, i64 radius) {
    if (overlap_at(axes, radius, 0, 1)) {
        Vector<N> away{};
        for (std::size_t k = 0; k < N; ++k)
            away[k] = axes[k].start - std::clamp(axes[k].start, axes[k].low, axes[k].high);
        return Touch<N>{Entry::inside, {}, is_zero(away) ? shortest_way_out(axes) : heading_along(away)};
    }

    std::optional<Ratio> first;  // the end of the first stretch in which they overlap
    const auto try_end = [&](Ratio end) {
        if (end.num <= 0 || end.num > end.den || (first && *first < end)) return;
        if (overlap_by(axes, radius, end)) first = end;
    };
    for (const Axis& axis : axes) {
        if (axis.step == 0) continue;
        try_end(axis.time_at(axis.low));
        try_end(axis.time_at(axis.high));
    }
    try_end({1, 1});
    if (!first) return std::nullopt;
    return enter_during(Stretch<N>(axes, *first), radius);
}

}  // namespace test::reference
