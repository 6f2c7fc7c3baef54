// Changes to a live shot between steps. Each leaves it due, so that the next step looks at it afresh.
#pragma once

#include "pool_state.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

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

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
