// Changes to a live shot between steps. Each leaves it due, so that the next step looks at it afresh.
#pragma once

#include "store.hpp"

namespace salvo::inline SALVO_ABI::detail {

/// What `Shots::update` does. A position or velocity that changes loses its fraction.
template <std::size_t N>
void rewrite(Store<N>& store, u32 slot, const Shot<N>& shot) noexcept {
    const Vec<N> prev = shot.pos == store.pos(slot) ? store.prev(slot) : shot.pos;
    if (store.record(slot).moving) {
        Flight<N>& flight = store.flights().edit(slot);
        if (shot.pos != whole(flight.pos)) flight.pos = fine(shot.pos);
        if (shot.vel != whole(flight.vel)) flight.set_velocity(fine(shot.vel), flight.pointing());
    }
    store.write(slot, shot, prev);
}

/// Gives a shot a flight, or new rules for the one that it has.
template <std::size_t N>
void set_motion(Store<N>& store, u32 slot, const Motion<N>& motion) noexcept {
    Record<N>& record = store.record(slot);
    if (!std::exchange(record.moving, true))
        store.flights().add(slot, Flight<N>::straight(store.pos(slot), record.vel));
    store.flights().edit(slot).set(motion);
    store.wake(slot);
}

/// See `Flight::bounce`.
template <std::size_t N>
void bounce(Store<N>& store, u32 slot, std::optional<Vec<N>> rest, const Fine<N>& normal) noexcept {
    Flight<N>& flight = store.flights().edit(slot);
    flight.bounce(rest, normal);

    Shot<N> shot = store.read(slot);
    shot.pos = whole(flight.pos);
    // A moving wall may have carried it farther than a step can be.
    const Vec<N> prev = store.prev(slot);
    store.write(slot, shot, prev + (shot.pos - prev) == shot.pos ? prev : shot.pos);
}

}  // namespace salvo::inline SALVO_ABI::detail
