// How much of a body a blast can see. It looks along a grid of rays that covers the outline of the body.
#pragma once

#include "../../motion/goals.hpp"
#include "../narrow/contact.hpp"
#include "scene_state.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

struct Sighting {
    Fixed share;
    i32 distance;
};

/// Some of `parts` is known to be exposed within `radius`, if only through a slit that the rays miss.
template <std::size_t N>
[[nodiscard]] Sighting sight(const SceneState<N>& scene, std::span<const TargetView<N>> parts, Vec<N> center,
                             i32 radius, u32 layers) {
    constexpr i32 across = N == 2 ? 64 : 16, upward = N == 2 ? 1 : across;
    Span<N> box = nowhere<N>;
    for (const TargetView<N>& part : parts) {
        if (overlap(SweptShot<N>{.to = center}, part)) return {Fixed{1}, 0};
        box = hull(box, reach_of(part));
    }
    const Vec<N> middle = middle_of(box.min, box.max), half = box.max - middle;

    // The grid stands square to the blast, through the middle of the body.
    const Fine<N> toward = widened<i64, N>(middle) - widened<i64, N>(center);
    Fine<N> sides[2];
    if constexpr (N == 2) {
        sides[0] = heading_of(Fine<2>{-toward[1], toward[0]});
    } else {
        const Frame frame = Frame::along(widened<I128, 3>(toward), {});
        sides[0] = heading_of(frame.side);
        sides[1] = heading_of(frame.up);
    }
    const auto offset = [&](std::size_t side, i32 place, i32 count) {
        const Fine<N> corner =
            make_axes<N>([&](std::size_t k) { return fine(half)[k] * (sides[side][k] < 0 ? -1 : 1); });
        return along(sides[side], (component(corner, sides[side]) * Fixed::ratio(2 * place + 1 - count, count)).raw());
    };
    const i32 range = saturate(length_of(toward).raw() + 2 * length_of(widened<i64, N>(half)).raw());

    i32 on_body = 0, clear = 0, nearest = greater(radius, 0);
    for (i32 i = 0; i < across * upward; ++i) {
        const Fine<N> aside = plus(offset(0, i % across, across), offset(1, i / across, upward));
        const Fine<N> way = heading_of(toward + widened<i64, N>(whole(aside)));
        const SweptShot<N> ray{.from = center, .to = center + whole_along(way, range), .layers = layers};
        std::optional<Time> first;
        for (const TargetView<N>& part : parts) {
            // The box costs far less than a shape.
            if (!touch(ray, TargetView<N>{reach_of(part)})) continue;
            if (const std::optional<Touch<N>> met = touch(ray, part); met && (!first || met->time < *first))
                first = met->time;
        }
        if (!first) continue;
        ++on_body;
        if (meets_wall_before(scene, ray, *first)) continue;
        ++clear;
        nearest = lesser(nearest, static_cast<i32>(first->nearest(0, range)));
    }
    return {on_body == 0 ? Fixed{1} : greater(Fixed::ratio(clear, on_body), Fixed::ratio(1, 256)), nearest};
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
