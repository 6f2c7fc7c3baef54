// Finds a seeker's goal in a list of targets, or in a scene.
#pragma once

#include "../../motion/goals.hpp"
#include "queries.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// `Targets` is a TargetList or a SceneState.
template <std::size_t N, class Targets>
[[nodiscard]] SALVO_NOINLINE std::optional<Goal<N>> search_for_goal(const Targets& targets,
                                                                    const Seeker<N>& seeker) noexcept {
    const auto can_strike = [&](u32 index) {
        const TargetView<N> target = targets[index];
        return target.role == Role::body && may_meet({.layers = seeker.layers, .spared = seeker.spared}, target) &&
               !seeker.known.covers(key_of(target.key, index));
    };
    u32 index = seeker.index;
    if (seeker.reach != 0) {
        index = UINT32_MAX;
        if constexpr (HasTerrain<Targets>) {
            find_nearest(targets, {&index, 1}, seeker.pos, seeker.reach, seeker.layers,
                         FunctionRef<bool(u32)>(&can_strike));
        } else {
            const auto box_of = [&](u32 i) { return can_strike(i) ? std::optional(targets[i].box) : std::nullopt; };
            index = detail::scan_for_nearest(seeker, targets.listed(), box_of).value_or(index);
        }
    }
    if (index >= targets.listed()) return std::nullopt;
    const TargetView<N> target = targets[index];
    return Goal<N>{middle_of(target.box.min, target.box.max), target.moved};
}

/// The same, except that a World has chosen each goal already, and names it by its key.
template <std::size_t N, class Targets>
[[nodiscard]] std::optional<Goal<N>> find_goal(const Targets& targets, const Seeker<N>& seeker) noexcept {
    if constexpr (HasTerrain<Targets>) {
        if (const TargetIndex<N>& bodies = targets.moving(); bodies.lasts()) {
            if (!bodies.has(seeker.index)) return std::nullopt;
            const Span<N> box = bodies.box(index_in_key(seeker.index));
            return Goal<N>{middle_of(box.min, box.max), bodies.moved(index_in_key(seeker.index))};
        }
    }
    return search_for_goal(targets, seeker);
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template std::optional<Goal<2>> find_goal(const SceneState<2>&, const Seeker<2>&) noexcept;
SALVO_INSTANTIATE template std::optional<Goal<3>> find_goal(const SceneState<3>&, const Seeker<3>&) noexcept;
SALVO_INSTANTIATE template std::optional<Goal<2>> find_goal(const TargetList<2, Target<2>>&, const Seeker<2>&) noexcept;
SALVO_INSTANTIATE template std::optional<Goal<3>> find_goal(const TargetList<3, Target<3>>&, const Seeker<3>&) noexcept;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
