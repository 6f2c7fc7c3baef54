// A long shot lies along its heading, so a bounce or a turn can swing an end of it into a wall that its centre is clear
// of. That end does not count: the wall meets only the part of the shot that was outside it when the step began.
#pragma once

#include "shapes.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The whole shot, or else its front half, or else its centre: the first that begins its step outside a solid target.
template <std::size_t N>
[[nodiscard]] SALVO_NOINLINE SweptShot<N> free_part(SweptShot<N> shot, const TargetView<N>& solid) noexcept {
    const auto begins_inside = [&] {
        SweptShot<N> first = shot;
        first.to = shot.from + solid.moved;
        return shot.is_long() && overlap(first, solid);
    };
    if (begins_inside()) shot.back = {};
    if (shot.back == Vec<N>{} && begins_inside()) shot.front = {};
    return shot;
}

/// For a long shot that begins its step with some part in a solid target.
template <std::size_t N>
[[nodiscard]] SALVO_COLD std::optional<Touch<N>> touch_from_within(const SweptShot<N>& shot,
                                                                   TargetView<N> solid) noexcept {
    const SweptShot<N> part = free_part(shot, solid);
    const std::optional<Touch<N>> met = touch(part, solid);
    if (part.is_long() || (met && met->inside)) return met;

    // Its nose is in the target. If it is flying on into the surface there, it strikes at once.
    SweptShot<N> to_nose = part;
    to_nose.from += std::exchange(solid.moved, {});
    to_nose.to = to_nose.from + shot.front;
    const std::optional<Touch<N>> surface = touch(to_nose, solid);
    const Fine<N> step = widened<i64, N>(shot.to) - widened<i64, N>(to_nose.from);
    return surface && dot(step, surface->normal).negative() ? Touch<N>{.normal = surface->normal} : met;
}

/// `touch`, with that rule.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE std::optional<Touch<N>> first_touch(const SweptShot<N>& shot, const TargetView<N>& target,
                                                               std::optional<Sweep> sweep = Sweep::path) noexcept {
    if (target.turning != nullptr) [[unlikely]]
        return target.turning->touch(shot, target);
    std::optional<Touch<N>> met = touch_face(shot, target, sweep);
    if (met && met->inside && is_solid(target.role) && shot.is_long()) [[unlikely]]
        met = touch_from_within(shot, target);
    return met;
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
