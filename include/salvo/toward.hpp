// One step along a straight line.
#pragma once

#include "config.hpp"
#include "detail/core/arithmetic.hpp"
#include "detail/math/fine.hpp"
#include "detail/math/root.hpp"
#include "sim/vec.hpp"

namespace salvo {
inline namespace SALVO_ABI {

namespace detail {

template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr U128 squared_distance(Vec<N> from, Vec<N> to) noexcept {
    U128 sum;
    for (std::size_t k = 0; k < N; ++k) {
        const u64 gap = magnitude(i64{to[k]} - from[k]);
        sum += gap * gap;
    }
    return sum;
}

}  // namespace detail

/// Gives the point that is `step` units from `from` on the line to `to`, with each component rounded once. It gives
/// `to` if that is at most `step` away, and `from` if `step <= 0`. It is exact over all of `i32`.
template <std::size_t N>
[[nodiscard]] constexpr Vec<N> toward(Vec<N> from, Vec<N> to, i32 step) noexcept {
    if (step <= 0) return from;

    const detail::U128 squared_distance = detail::squared_distance(from, to);
    if (squared_distance <= i64{step} * step) return to;

    const auto distance = static_cast<i64>(detail::floor_root(squared_distance));
    return detail::make_vec<N>([&](std::size_t k) {
        const i64 scaled = (i64{to[k]} - from[k]) * step;
        i64 move = detail::nearest_quotient(scaled, distance);
        // The distance was rounded down, so `move` may be one too long. It is if |move| - 1/2 exceeds the exact
        // quotient; doubled and squared, that compares two integers under 2^128.
        const u64 odd = 2 * detail::magnitude(move) - 1, doubled = 2 * detail::magnitude(scaled);
        if (move != 0 && squared_distance * (odd * odd) > detail::product(doubled, doubled)) move -= move > 0 ? 1 : -1;
        return static_cast<i32>(from[k] + move);
    });
}

/// Gives the velocity of this speed that points from `from` at `to`, however near that is. If they are the same point,
/// it is along +x.
template <std::size_t N>
[[nodiscard]] constexpr Vec<N> velocity_toward(Vec<N> from, Vec<N> to, i32 speed) noexcept {
    return detail::whole_along(detail::heading_of(detail::widened<i64, N>(to) - detail::widened<i64, N>(from)), speed);
}

}  // namespace SALVO_ABI
}  // namespace salvo
