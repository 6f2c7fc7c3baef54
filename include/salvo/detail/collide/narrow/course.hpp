// How a shot was moving when its contacts were found. A strike reports that, whatever a callback has done since.
#pragma once

#include "../../step/pool_state.hpp"
#include "contact.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A vector along which a shot points or flies. Only a beam may point one way and fly another.
template <std::size_t N>
[[nodiscard]] Vec<N> way_of(const PoolState<N>& pool, u32 slot) noexcept {
    return pool.columns().is_beam(slot) ? coarse(pool.heading(slot)) : pool.vel(slot);
}

/// Whether a goal or a script has moved a shot in its last step.
template <std::size_t N>
[[nodiscard]] bool is_carried(const PoolState<N>& pool, u32 slot) noexcept {
    return pool.columns().rare(slot).progress.carried ||
           (pool.has_motion(slot) && pool.motions().rules(slot).given.attached);
}

/// How far a tick takes a shot, on the first leg of its step or on a later one.
template <std::size_t N>
[[nodiscard]] SALVO_NOINLINE Vec<N> real_velocity(const PoolState<N>& pool, u32 slot, bool first_leg) noexcept {
    const Rare<N>& rare = pool.columns().rare(slot);
    const Motion<N>* const motion = pool.has_motion(slot) ? &pool.motions().rules(slot).given : nullptr;
    const Vec<N> step = pool.columns().pos(slot) - pool.columns().prev(slot);
    if (first_leg && is_carried(pool, slot)) return step;

    const Fine<N> vel = times(pool.fine_vel(slot), rare.pace());
    // An edge turns a shot round as the step ends, which is after all that it has met on the way.
    const bool edges_turn_it = first_leg && motion && motion->edge == EdgeRule::bounce;
    return make_vec<N>([&](std::size_t k) {
        const Fixed own = Fixed::from_raw(vel[k]);
        const bool turned = edges_turn_it && i64{step[k]} * own.round() < 0;
        return (turned ? -own / motion->restitution.value_or(Fixed{1}) : own).round();
    });
}

template <std::size_t N>
[[nodiscard]] Course<N> course_of(const PoolState<N>& pool, u32 slot, bool first_leg) noexcept {
    const Vec<N> way = way_of(pool, slot);
    const bool usual = !pool.columns().is_rare(slot) && !pool.columns().is_laser(slot) &&
                       !(pool.motions().may_be_rare() && pool.has_motion(slot) && pool.motions().rules(slot).rare);
    return {pool.columns().pos(slot), way, usual ? way : real_velocity(pool, slot, first_leg)};
}

/// Whether `now` points another way than `before`, by more than scaling and rounding it could account for.
template <std::size_t N>
[[nodiscard]] constexpr bool has_turned(Vec<N> before, Vec<N> now) noexcept {
    const auto in_line = [&](std::size_t i) {
        const std::size_t j = (i + 1) % N;
        const U128 aside = magnitude(product(i64{before[i]}, i64{now[j]}) - product(i64{before[j]}, i64{now[i]}));
        return i64{before[i]} * now[i] >= 0 && (aside == 0 || aside < magnitude(before[i]) + magnitude(before[j]));
    };
    return before != now && !on_all_axes<N>(in_line);
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
