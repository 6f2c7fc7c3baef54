// Where a pool keeps its shots' flights, and which fast path each takes.
#pragma once

#include "ballistic_batch.hpp"
#include "batch.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
class Flights {
public:
    Flights() = default;
    explicit Flights(u32 capacity)
        : flights_(capacity), seats_(capacity), moving_(capacity), coasters_(capacity), free_(capacity),
          steered_(capacity), seeking_(capacity) {}

    /// Becomes a copy of one of the same capacity.
    void copy_from(const Flights& other) noexcept {
        moving_.copy_from(other.moving_);
        moving_.each_block([&](u32 block, u64 members) {
            for (const u32 bit : SetBits{members}) {
                const u32 slot = block * block_size + bit;
                flights_[slot] = other.flights_[slot], seats_[slot] = other.seats_[slot];
            }
        });
        coasters_.copy_from(other.coasters_);
        free_.copy_from(other.free_), steered_.copy_from(other.steered_), seeking_.copy_from(other.seeking_);
    }

    void clear() noexcept { moving_.clear(), coasters_.clear(), free_.clear(), steered_.clear(), seeking_.clear(); }

    /// Whether it is certain that no shot has a flight.
    [[nodiscard]] bool unused() const noexcept { return moving_.blocks() == 0; }
    /// The slots of a block that have one.
    [[nodiscard]] u64 in_block(u32 block) const noexcept { return moving_.in_block(block); }

    SALVO_INLINE void fetch(u32 slot) const noexcept {
        if (moving_.has(slot)) fetch_lines(flights_[slot]), prefetch(&seats_[slot]);
    }

    Flight<N>& add(u32 slot, const Flight<N>& flight) noexcept {
        moving_.add(slot);
        seats_[slot] = {0, Ride::none};
        return flights_[slot] = flight;
    }

    void remove(u32 slot) noexcept { leave(slot), moving_.remove(slot); }

    [[nodiscard]] const Motion<N>& rules(u32 slot) const noexcept { return flights_[slot].rules; }
    [[nodiscard]] bool harmless(u32 slot) const noexcept { return flights_[slot].harmless(); }

    [[nodiscard]] Flight<N> get(u32 slot) const noexcept {
        Flight<N> flight = flights_[slot];
        return catch_up(slot, flight), flight;
    }

    [[nodiscard]] Fine<N> vel(u32 slot) const noexcept {
        if (coasting(slot)) return coasters_.vel(slot);
        if (!riding(slot)) return flights_[slot].vel;
        return with_convoy(*this, slot, [](auto& convoy, u32 row) { return convoy[row].vel(); });
    }

    /// Calls `take(bit, way)` for each flight of a block, with a vector of any length along its heading.
    template <class Take>
    SALVO_INLINE void each_way(u32 block, Take take) const noexcept {
        const u64 abreast =
            free_.each_way(block, take) | steered_.each_way(block, take) | seeking_.each_way(block, take);
        for (const u32 bit : SetBits{in_block(block) ^ abreast}) take(bit, way(block * block_size + bit));
    }

    /// The flight itself, to change. It leaves its convoy, so its shot must be due at the next step.
    Flight<N>& edit(u32 slot) noexcept {
        catch_up(slot, flights_[slot]), leave(slot);
        return flights_[slot];
    }

    /// `edit(slot).set_velocity(vel, heading)` for a coaster that can stay one. Says whether this was such a case.
    SALVO_INLINE bool redirect_coaster(u32 slot, const Fine<N>& vel, const Fine<N>& heading) noexcept {
        if (!coasting(slot) || coasters_.falling(slot) || !Coasters<N>::tame({}, vel)) return false;
        if (is_zero(vel)) flights_[slot].heading = heading;
        return coasters_.set_vel(slot, vel), true;
    }

    /// Puts a flight that has just advanced on a fast path, until the given tick, and says whether it could.
    bool board(u32 slot, u32 until) noexcept {
        const Flight<N>& flight = flights_[slot];
        const Fine<N> accel = Flight<N>::raw(flight.rules.accel);
        Seat& seat = seats_[slot];
        if (!flight.steered && Coasters<N>::tame(flight.pos, flight.vel) &&
            (is_zero(accel) || (neighbours(slot) >= block_size / 4 && Coasters<N>::only_falls(flight)))) {
            seat.ride = Ride::coasting, coasters_.join(slot, flight.pos, flight.vel, until);
            if (!is_zero(accel)) coasters_.fall(slot, accel);
            return true;
        }
        if (!can_ride(flight)) return false;
        seat.ride = !flight.steered ? Ride::free : flight.rules.seek == 0 ? Ride::steered : Ride::seeking;
        seat.row = with_convoy(*this, slot, [&](auto& convoy, u32) {
            // Riding abreast pays if about half of a block does.
            const u32 others = free_.size() + steered_.size() + seeking_.size() - convoy.size();
            return convoy.board(slot, flight, until, neighbours(slot) >= 44 && convoy.size() >= 3 * others);
        });
        return true;
    }

    /// Takes the coming step of those on a fast path, in the tracks too. Calls `left(slot)` for each that it cannot.
    template <class Left>
    void fly(Sortie<N>& sortie, Tracks<N>* tracks, std::span<const Vec<N>> goals, Left left) noexcept {
        moving_.trim();
        coasters_.fly(sortie, tracks, left);
        if (free_.size() != 0) free_.fly(sortie, tracks, goals, left);
        if (steered_.size() != 0) steered_.fly(sortie, tracks, goals, left);
        if (seeking_.size() != 0) seeking_.fly(sortie, tracks, goals, left);
    }

private:
    enum class Ride : u32 { none, coasting, free, steered, seeking };
    struct Seat {
        u32 row;
        Ride ride;
    };

    [[nodiscard]] bool coasting(u32 slot) const noexcept { return seats_[slot].ride == Ride::coasting; }
    /// Whether it is in a convoy.
    [[nodiscard]] bool riding(u32 slot) const noexcept { return seats_[slot].ride > Ride::coasting; }
    /// The flights in its block.
    [[nodiscard]] u32 neighbours(u32 slot) const noexcept { return count_bits(in_block(slot / block_size)); }

    template <class Self, class Work>
    SALVO_INLINE static auto with_convoy(Self& self, u32 slot, Work work) {
        const Seat seat = self.seats_[slot];
        if (seat.ride == Ride::free) return work(self.free_, seat.row);
        if (seat.ride == Ride::steered) return work(self.steered_, seat.row);
        return work(self.seeking_, seat.row);
    }

    [[nodiscard]] SALVO_INLINE Fine<N> way(u32 slot) const noexcept {
        if (coasting(slot)) return is_zero(coasters_.vel(slot)) ? still_heading(slot) : coasters_.vel(slot);
        if (riding(slot)) return with_convoy(*this, slot, [](auto& convoy, u32 row) { return convoy[row].way(); });
        return is_zero(flights_[slot].heading) ? flights_[slot].vel : flights_[slot].heading;
    }

    /// That of a coaster whose velocity is zero. One that falls came to a stop against its `accel`.
    [[nodiscard]] SALVO_NOINLINE Fine<N> still_heading(u32 slot) const noexcept {
        if (!coasters_.falling(slot)) return flights_[slot].heading;
        const Fine<N> accel = coasters_.accel(slot);
        return heading_of(make_axes<N>([&](std::size_t k) { return -accel[k]; }));
    }

    void catch_up(u32 slot, Flight<N>& flight) const noexcept {
        if (coasting(slot)) {
            flight.pos = coasters_.pos(slot), flight.vel = coasters_.vel(slot);
            flight.heading = is_zero(flight.vel) ? still_heading(slot) : Fine<N>{};
        }
        if (riding(slot)) with_convoy(*this, slot, [&](auto& convoy, u32 row) { convoy[row].read(flight); });
    }

    void leave(u32 slot) noexcept {
        if (coasting(slot)) coasters_.leave(slot);
        if (riding(slot)) with_convoy(*this, slot, [&](auto& convoy, u32 row) { seats_[convoy.leave(row)].row = row; });
        seats_[slot].ride = Ride::none;
    }

    Buffer<Flight<N>> flights_;
    Buffer<Seat> seats_;
    SlotSet moving_;
    Coasters<N> coasters_;
    Convoy<N, FreeRank<N>> free_;
    Convoy<N, SteeredRank<N>> steered_;
    Convoy<N, SeekingRank<N>> seeking_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
