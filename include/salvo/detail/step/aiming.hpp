// Changes where a shot of a pool is going.
#pragma once

#include "../emit/volley.hpp"
#include "pool_state.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// What `Shots::steer` does.
template <std::size_t N>
void steer(PoolState<N>& pool, u32 slot, const AimIn<N>& aim, std::optional<i32> speed) noexcept {
    const Fixed wanted =
        speed ? Fixed{*speed} : length_of(pool.has_motion(slot) ? pool.state(slot).vel : pool.fine_vel(slot));
    const i32 units_a_tick = (wanted * pool.columns().rare(slot).pace()).round();
    Volley<N> volley({.speed = units_a_tick}, pool.columns().pos(slot), aim, true);
    Rng unused(0);
    volley.start(0);
    pool.set_course(slot, heading_of(volley.next(unused).direction), wanted.raw());
}

/// For a shot that has a motion.
template <std::size_t N>
void set_goal(PoolState<N>& pool, u32 slot, u32 goal) noexcept {
    Motion<N> changed = pool.motions().motion(slot);
    changed.goal = goal;
    pool.set_motion(slot, changed);
}

/// Frees a shot that has a motion from what carries it, or from what it seeks.
template <std::size_t N>
SALVO_NOINLINE void let_go(PoolState<N>& pool, u32 slot) noexcept {
    Motion<N> loose = pool.motions().motion(slot);
    if (!loose.attached && loose.seek == 0) return;
    if (std::exchange(loose.attached, false)) loose.turn = 0;
    loose.goal = 0;
    pool.set_motion(slot, loose);
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
