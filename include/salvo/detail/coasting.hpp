// Shots that keep their fractions and whose velocity is set from outside, tick by tick. Each of these takes a short
// cut where it can, with the same result.
#pragma once

#include "edits.hpp"

namespace salvo::inline SALVO_ABI::detail {

/// Gives a shot that was just spawned, at `whole(pos)`, a flight with no rules. It points along `heading` if still.
template <std::size_t N>
SALVO_INLINE void coast(Store<N>& store, u32 slot, const Fine<N>& pos, const Fine<N>& vel,
                        const Fine<N>& heading) noexcept {
    static constexpr Flight<N> ruleless = [] {
        Flight<N> flight;
        return flight.adopt({}), flight;
    }();
    Flight<N>& flight = store.flights().add(slot, ruleless);
    flight.pos = pos, flight.set_velocity(vel, heading);
    store.record(slot).moving = true;
    store.board_early(slot);
}

/// Gives a shot that has a flight another velocity, and leaves it its rules.
template <std::size_t N>
SALVO_INLINE void redirect(Store<N>& store, u32 slot, const Fine<N>& vel, const Fine<N>& heading) noexcept {
    if (!store.record(slot).moving || store.flights().redirect_coaster(slot, vel, heading)) return;
    store.flights().edit(slot).set_velocity(vel, heading);
    store.wake(slot);
}

template <std::size_t N>
[[nodiscard]] Fine<N> place_of(const Store<N>& store, u32 slot) noexcept {
    return store.record(slot).moving ? store.flights().get(slot).pos : fine(store.pos(slot));
}

}  // namespace salvo::inline SALVO_ABI::detail
