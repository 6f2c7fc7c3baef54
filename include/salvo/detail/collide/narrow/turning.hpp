// A target that turns as it moves. As the target sees it, a shot then flies along a curve.
#pragma once

#include "../../motion/steering.hpp"
#include "long_shots.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Where the tick's end finds a point that the target has carried since `time`.
template <std::size_t N>
[[nodiscard]] Vec<N> carried_by(const Turning<N>& turning, Vec<N> point, Time time) noexcept {
    const Time left{time.den - time.num, time.den};
    const Vec<N> offset = make_vec<N>(
        [&](std::size_t k) { return saturate(i64{point[k]} - turning.pivot[k] + left.nearest(0, turning.moved[k])); });
    return turning.pivot +
           whole(Rotation<N>::by(static_cast<Angle>(left.part(turning.angle)), turning.axis)(fine(offset)));
}

/// The curve is followed in straight pieces of five degrees at most, which join, so that nothing slips between them.
///
/// A bounce needs a wall that moves in a straight line. So for each shot a wall is taken to move as it would carry the
/// place where that shot began, and the curve only says whether they meet.
template <std::size_t N>
[[nodiscard]] std::optional<Touch<N>> touch_turning(const SweptShot<N>& shot, const TargetView<N>& target) noexcept {
    const Turning<N>& turning = *target.turning;
    // The pieces cut corners, which must not find a shot that the broad phase may not.
    if (!touch(shot, TargetView<N>{{turning.pivot, turning.pivot}, turning.radius, turning.moved})) return std::nullopt;
    const i64 pieces = 1 + static_cast<i64>(magnitude(turning.angle)) / (full_turn / 72);
    TargetView<N> still = target;
    still.turning = nullptr;
    still.moved = {};
    SweptShot<N> piece = shot;
    const Vec<N> start = piece.to = carried_by(turning, shot.from, {});
    for (i64 i = 0; i < pieces; ++i) {
        const Time end{i + 1, pieces};
        const auto left = static_cast<Angle>(turning.angle - Time{2 * i + 1, 2 * pieces}.part(turning.angle));
        piece.from = std::exchange(piece.to, carried_by(turning, shot.place_at(end), end));
        if (shot.is_long()) {
            const Rotation<N> turn = Rotation<N>::by(left, turning.axis);
            piece.front = whole(turn(fine(shot.front)));
            piece.back = whole(turn(fine(shot.back)));
        }
        std::optional<Touch<N>> met = first_touch(piece, still);
        if (!met) continue;
        met->time = {(i * fine_one + met->time.nearest(0, fine_one)) / pieces, fine_one};
        met->inside &= i == 0;
        if (!is_solid(target.role)) {
            met->normal = Rotation<N>::by(-left, turning.axis)(met->normal);
            return met;
        }
        still.moved = start - shot.from;
        const std::optional<Touch<N>> straight = first_touch(shot, still);
        return straight ? straight : met;
    }
    return std::nullopt;
}

/// `target` is where it has come to, and its `moved` is that of the pivot.
template <std::size_t N>
[[nodiscard]] Turning<N> turning_of(TargetView<N> target, Vec<N> pivot, Angle angle, Vec<3> axis) noexcept {
    const Vec<N> moved = std::exchange(target.moved, {});
    target.layers = all_layers;
    const Span<N> box = reach_of(target);
    const Fine<N> corner =
        make_axes<N>([&](std::size_t k) { return greater(i64{box.max[k]} - pivot[k], i64{pivot[k]} - box.min[k]); });
    const TargetView<N> ball{{pivot, pivot}, saturate(length_of(corner).raw() + 2), moved};
    target.moved = moved;
    return {pivot,         moved,           angle, axis, ball.radius, hull(reach_of(ball), reach_of(target)),
            carried_by<N>, touch_turning<N>};
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
