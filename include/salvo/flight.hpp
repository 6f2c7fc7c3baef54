// Predicts where a shot with a Motion will go, and finds how to aim it.
#pragma once

#include "detail/motion/solver.hpp"
#include "lob.hpp"
#include "motion.hpp"
#include "shot.hpp"

#include <optional>
#include <span>
#include <type_traits>

namespace salvo {
inline namespace SALVO_ABI {

/// Fills `out` with where a shot will be after each of its next moves, and gives the part that its life reaches. These
/// are exactly the places of `spawn(shot, motion)`, for as long as it meets no wall or edge and the `goals` stay still.
/// A delay is not a move, and a pace changes only when they are made. It allocates nothing.
template <std::size_t N>
std::span<Vec<N>> predict(const Shot<N>& shot, const std::type_identity_t<Motion<N>>& motion,
                          std::type_identity_t<std::span<Vec<N>>> out,
                          std::type_identity_t<detail::Items<Vec<N>>> goals = {}) noexcept {
    return detail::trace(shot, motion, out, goals);
}

/// Finds the launch at `speed` units a tick with which a shot that follows `motion` meets a target that moves by
/// `target_vel` each tick. The stepped flight passes within a unit of the target. `speed` does not include
/// `motion.drift`, and the shot has no goal.
///
/// It gives nothing if `speed <= 0`, if the target is at `from`, or if it finds no launch that arrives within 16,384
/// moves. It flies the shot a few dozen times to find one, so call it when firing and not on each tick.
template <std::size_t N>
[[nodiscard]] std::optional<Lob<N>> lob(Vec<N> from, Vec<N> target, Vec<N> target_vel, i32 speed,
                                        const std::type_identity_t<Motion<N>>& motion, Loft loft = Loft::low) noexcept {
    if (speed <= 0 || from == target) return std::nullopt;
    return detail::AimSolver<N>(from, target, target_vel, speed, motion).solve(loft);
}

}  // namespace SALVO_ABI
}  // namespace salvo
