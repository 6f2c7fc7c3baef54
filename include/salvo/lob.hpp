// Aiming a shot that falls.
#pragma once

#include "config.hpp"
#include "detail/emit/trajectory.hpp"
#include "sim/fixed.hpp"
#include "sim/vec.hpp"

#include <array>
#include <optional>

namespace salvo {
inline namespace SALVO_ABI {

/// Which of the two arcs that reach a target.
enum class Loft {
    low,   ///< The flatter arc, which arrives first.
    high,  ///< The steeper arc, which arrives last. With no acceleration, it is the same as the low one.
};

/// A throw that lands on its target.
template <std::size_t N>
struct Lob {
    std::array<Fixed, N> vel{};  ///< The launch velocity in units per tick, to use as `Motion::vel`.
    u32 ticks = 0;               ///< The step, counted from 1, during which the shot reaches the target.

    friend constexpr bool operator==(const Lob&, const Lob&) = default;
};

/// Finds the throw at `speed` units a tick that passes through `target`, for a shot whose `Motion` has this `accel`. It
/// gives nothing if the target is out of range or at `from`, if `speed <= 0`, or if the flight would leave the range of
/// `i32` or take more than 2^30 ticks.
template <std::size_t N>
    requires(N == 2 || N == 3)
[[nodiscard]] constexpr std::optional<Lob<N>> lob(Vec<N> from, Vec<N> target, i32 speed,
                                                  const std::array<Fixed, N>& accel, Loft loft = Loft::low) noexcept {
    if (speed <= 0 || from == target) return std::nullopt;
    const detail::Trajectory<N> trajectory(from, target, speed, accel);
    const bool high = loft == Loft::high && accel != std::array<Fixed, N>{};

    const std::optional<detail::Chord<N>> last = trajectory.arrival(high);
    if (!last) return std::nullopt;
    const std::optional<std::array<Fixed, N>> vel = last->velocity(high);
    if (!vel || !trajectory.fits(*vel, last->ticks())) return std::nullopt;
    return Lob<N>{*vel, last->ticks()};
}

}  // namespace SALVO_ABI
}  // namespace salvo
