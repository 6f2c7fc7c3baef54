// Shots that keep their fractions and whose velocity is set from outside, tick by tick.
#pragma once

#include "edits.hpp"

namespace salvo::inline v1::detail {

/// Gives a shot that was just spawned, at `whole(pos)`, a flight with no rules. It points along `heading` if still.
template <std::size_t N>
void coast(Store<N>& store, u32 slot, const Fine<N>& pos, const Fine<N>& vel, const Fine<N>& heading) noexcept {
    set_motion(store, slot, {});
    Flight<N>& flight = store.flights().edit(slot);
    flight.pos = pos, flight.set_velocity(vel, heading);
}

/// Gives a shot another velocity, and leaves any rules that it has.
template <std::size_t N>
void redirect(Store<N>& store, u32 slot, const Fine<N>& vel, const Fine<N>& heading) noexcept {
    if (!store.record(slot).moving) return;
    store.flights().edit(slot).set_velocity(vel, heading);
    store.wake(slot);
}

template <std::size_t N>
[[nodiscard]] Fine<N> place_of(const Store<N>& store, u32 slot) noexcept {
    return store.record(slot).moving ? store.flights().get(slot).pos : fine(store.pos(slot));
}

}  // namespace salvo::inline v1::detail
