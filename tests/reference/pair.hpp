// What the test of each pair of shapes takes and gives.
#pragma once

#include "heading.hpp"

#include <salvo/target.hpp>

namespace test::reference {

/// A shot as a pool keeps it.
template <std::size_t N>
salvo::Shot<N> stored(salvo::Shot<N> shot) {
    for (std::size_t k = 0; k < N; ++k) shot.half[k] = std::max(shot.half[k], 0);
    shot.radius = std::max(shot.radius, 0);
    if (shot.alarm == 0U) shot.alarm = 1;
    shot.pace = std::clamp(shot.pace, salvo::Fixed{}, salvo::Fixed{64});
    return shot;
}

/// A shot's shape, and the step that it took.
template <std::size_t N>
struct Path {
    salvo::Vec<N> from, to, half;
    i32 radius;
    u32 layers;
    std::optional<u32> spared{};  ///< The key that it passes through.

    static Path of(const salvo::Shot<N>& shot, salvo::Vec<N> from) {
        return {from, shot.pos, shot.half, shot.radius, shot.layers};
    }

    Path still_at(salvo::Vec<N> place) const { return {place, place, half, radius, layers, spared}; }
};

inline bool is_solid(salvo::Role role) { return role == salvo::Role::wall || role == salvo::Role::shield; }

/// How a step begins to overlap a target.
enum class Entry {
    surface,  ///< Through a face of a box, or anywhere on a round shape.
    corner,   ///< Through several faces of a box at once.
    inside,   ///< It overlapped from the start.
};

template <std::size_t N>
struct Touch {
    Entry entry;
    Ratio time;
    Vector<N> normal;  ///< A heading.
};

/// One axis of a pair, as the target sees it. The shot's centre goes from `start` to `start + step`, and the two boxes
/// or cores meet while it is between `low` and `high`.
struct Axis {
    i64 start, step, low, high;

    /// When the centre is at `place`. The step must not be 0.
    Ratio time_at(i64 place) const { return Ratio::of(place - start, step); }
};

template <std::size_t N>
using Axes = std::array<Axis, N>;

/// The normal for boxes or cores that overlap at time 0.
template <std::size_t N>
Vector<N> shortest_way_out(const Axes<N>& axes) {
    Vector<N> normal{};
    i64 shortest = INT64_MAX;
    for (std::size_t k = 0; k < N; ++k) {
        const i64 backward = axes[k].step < 0 ? 1 : -1;
        for (const i64 way : {backward, -backward}) {  // of equal ways, the first that is tried wins
            const i64 distance = way < 0 ? axes[k].start - axes[k].low : axes[k].high - axes[k].start;
            if (distance >= shortest) continue;
            shortest = distance;
            normal = {};
            normal[k] = way * heading_one;
        }
    }
    return normal;
}

}  // namespace test::reference
