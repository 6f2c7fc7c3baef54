// A target, turned about a pivot.
#pragma once

#include "../../target.hpp"
#include "../motion/steering.hpp"
#include "../saves/members.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Whether no turn about this pivot changes a target.
template <std::size_t N>
[[nodiscard]] bool is_ball_at(const Target<N>& target, Vec<N> pivot) noexcept {
    return !target.shape && target.box == Span<N>{pivot, pivot} && target.surface.one_way == Vec<N>{};
}

/// Rounding may dent a polygon. This drops corners until it is convex again, and says how many are left.
inline u32 without_dents(std::span<Vec<2>> corners) noexcept {
    for (std::size_t i = 0; corners.size() > 2 && i < corners.size();) {
        const std::size_t count = corners.size();
        const Vec<2> bend[] = {corners[(i + count - 1) % count], corners[i], corners[(i + 1) % count]};
        if (winding_of(bend) > 0) {
            ++i;
            continue;
        }
        for (; i + 1 < count; ++i) corners[i] = corners[i + 1];
        corners.back() = {};
        corners = corners.first(count - 1);
        i = 0;
    }
    return static_cast<u32>(corners.size());
}

template <std::size_t N>
[[nodiscard]] Target<N> turned(Target<N> target, Vec<N> pivot, Angle angle, Vec<3> axis) noexcept {
    if (angle % full_turn == 0 || !has_core(view_of(target), greater(target.radius, 0))) return target;
    const Rotation<N> rotation = Rotation<N>::by(angle, axis);
    const auto turn = [&](Vec<N> offset) { return whole(rotation(fine(offset))); };
    const Vec<N> middle = middle_of(target.box.min, target.box.max);
    if (!target.shape && target.box.min != target.box.max) {
        target.shape = Target<N>::turned_box(middle, target.box.max - middle, {}).shape;
        target.box = {middle, middle};
    }
    const Vec<N> by = pivot + turn(middle - pivot) - middle;
    target.box = {target.box.min + by, target.box.max + by};
    if (target.surface.one_way != Vec<N>{})
        target.surface.one_way = coarse(rotation(heading_of(widened<i64, N>(target.surface.one_way))));
    if (!target.shape) return target;
    Access::with_members<3>(*target.shape, [&](auto& kind, [[maybe_unused]] u32& count, auto& points) {
        for (Vec<N>& point : points) point = turn(point);
        if constexpr (N == 2) {
            if (kind == TargetShape<N>::Kind::polygon) count = without_dents({points.data(), count});
            if (kind == TargetShape<N>::Kind::polygon && count == 2) kind = TargetShape<N>::Kind::line;
        }
    });
    return target;
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
