// Where a pool keeps its shots' flights.
#pragma once

#include "coasters.hpp"
#include "convoy.hpp"

namespace salvo::inline SALVO_ABI::detail {

template <std::size_t N>
class Flights {
public:
    Flights() = default;
    explicit Flights(u32 capacity)
        : flights_(capacity), seats_(capacity), moving_(blocks_for(capacity)), coasters_(capacity),
          free_(capacity, false), steered_(capacity, false), seeking_(capacity, true) {}

    /// Becomes a copy of one of the same capacity.
    void copy_from(const Flights& other) noexcept {
        blocks_ = other.blocks_;
        moving_.copy_from(other.moving_, blocks_);
        for (u32 block = 0; block < blocks_; ++block)
            for (const u32 bit : SetBits{moving_[block]}) {
                const u32 slot = block * block_size + bit;
                flights_[slot] = other.flights_[slot], seats_[slot] = other.seats_[slot];
            }
        coasters_.copy_from(other.coasters_);
        free_.copy_from(other.free_), steered_.copy_from(other.steered_), seeking_.copy_from(other.seeking_);
    }

    void clear() noexcept { blocks_ = 0, coasters_.clear(), free_.clear(), steered_.clear(), seeking_.clear(); }

    /// Whether no shot has had a flight since the last `clear`.
    [[nodiscard]] bool unused() const noexcept { return blocks_ == 0; }
    /// The slots of a block that have one.
    [[nodiscard]] u64 in_block(u32 block) const noexcept { return block < blocks_ ? moving_[block] : 0; }

    SALVO_INLINE void fetch(u32 slot) const noexcept {
        if ((in_block(slot / block_size) & bit_of(slot)) != 0) fetch_lines(flights_[slot]), prefetch(&seats_[slot]);
    }

    Flight<N>& add(u32 slot, const Flight<N>& flight) noexcept {
        for (; blocks_ <= slot / block_size; ++blocks_) moving_[blocks_] = 0;
        moving_[slot / block_size] |= bit_of(slot);
        seats_[slot] = {0, Ride::none};
        return flights_[slot] = flight;
    }

    void remove(u32 slot) noexcept {
        leave(slot);
        moving_[slot / block_size] &= ~bit_of(slot);
    }

    [[nodiscard]] const Motion<N>& rules(u32 slot) const noexcept { return flights_[slot].rules; }
    [[nodiscard]] bool harmless(u32 slot) const noexcept { return flights_[slot].harmless(); }

    [[nodiscard]] Flight<N> get(u32 slot) const noexcept {
        Flight<N> flight = flights_[slot];
        return catch_up(slot, flight), flight;
    }

    [[nodiscard]] Fine<N> vel(u32 slot) const noexcept {
        if (coasting(slot)) return coasters_.vel(slot);
        if (!riding(slot)) return flights_[slot].vel;
        return with_convoy(*this, slot, [](auto& convoy, u32 row) { return convoy.vel(row); });
    }

    /// A vector along its heading, of any length.
    [[nodiscard]] SALVO_INLINE Fine<N> way(u32 slot) const noexcept {
        if (coasting(slot)) return is_zero(coasters_.vel(slot)) ? flights_[slot].heading : coasters_.vel(slot);
        if (!riding(slot)) return is_zero(flights_[slot].heading) ? flights_[slot].vel : flights_[slot].heading;
        return with_convoy(*this, slot, [](auto& convoy, u32 row) { return convoy.way(row); });
    }

    /// The flight itself, to change. It leaves its convoy, so its shot must be due at the next step.
    Flight<N>& edit(u32 slot) noexcept {
        catch_up(slot, flights_[slot]), leave(slot);
        return flights_[slot];
    }

    /// `edit(slot).set_velocity(vel, heading)` for a coaster that can stay one. Says whether this was such a case.
    SALVO_INLINE bool redirect_coaster(u32 slot, const Fine<N>& vel, const Fine<N>& heading) noexcept {
        if (!coasting(slot) || !Coasters<N>::tame({}, vel)) return false;
        if (is_zero(vel)) flights_[slot].heading = heading;
        return coasters_.set_vel(slot, vel), true;
    }

    /// Seats a flight that has just advanced in a convoy, until the given tick, and says whether it could.
    bool board(u32 slot, u32 until) noexcept {
        const Flight<N>& flight = flights_[slot];
        Seat& seat = seats_[slot];
        if (!flight.steered && is_zero(Flight<N>::raw(flight.rules.accel)) && Coasters<N>::tame(flight.pos, flight.vel))
            return seat.ride = Ride::coasting, coasters_.join(slot, flight.pos, flight.vel, until), true;
        if (!can_ride(flight)) return false;
        seat.ride = !flight.steered ? Ride::free : flight.rules.seek == 0 ? Ride::steered : Ride::seeking;
        seat.row = with_convoy(*this, slot, [&](auto& convoy, u32) { return convoy.board(slot, flight, until); });
        return true;
    }

    /// See `Coasters::fly`. One that overshoots is taken back to where it was, and then given to `left(slot, pos)`.
    template <class Left>
    SALVO_INLINE void coast(const Sortie<N>& sortie, Tracks<N>* tracks, Left left) noexcept {
        coasters_.fly(sortie, tracks, [&](u32 slot) {
            Flight<N>& flight = edit(slot);
            for (std::size_t k = 0; k < N; ++k) flight.pos[k] -= flight.vel[k];
            left(slot, whole(flight.pos));
        });
    }

    /// See `Convoy::fly`.
    template <class Moved, class Left>
    void fly(Sortie<N>& sortie, std::span<const Vec<N>> goals, Moved moved, Left left) noexcept {
        if (free_.empty() && steered_.empty() && seeking_.empty()) return;
        free_.fly(sortie, goals, moved, left);
        for (auto* convoy : {&steered_, &seeking_}) convoy->fly(sortie, goals, moved, left);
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

    template <class Self, class Work>
    SALVO_INLINE static auto with_convoy(Self& self, u32 slot, Work work) {
        const Seat seat = self.seats_[slot];
        if (seat.ride == Ride::free) return work(self.free_, seat.row);
        return work(seat.ride == Ride::steered ? self.steered_ : self.seeking_, seat.row);
    }

    void catch_up(u32 slot, Flight<N>& flight) const noexcept {
        if (coasting(slot)) {
            flight.pos = coasters_.pos(slot), flight.vel = coasters_.vel(slot);
            if (!is_zero(flight.vel)) flight.heading = {};
        }
        if (riding(slot)) with_convoy(*this, slot, [&](auto& convoy, u32 row) { convoy.read(row, flight); });
    }

    void leave(u32 slot) noexcept {
        if (coasting(slot)) coasters_.leave(slot);
        if (riding(slot)) with_convoy(*this, slot, [&](auto& convoy, u32 row) { seats_[convoy.leave(row)].row = row; });
        seats_[slot].ride = Ride::none;
    }

    Buffer<Flight<N>> flights_;
    Buffer<Seat> seats_;
    Buffer<u64> moving_;
    u32 blocks_ = 0;  ///< Those of `moving_` that are initialised.
    Coasters<N> coasters_;
    Convoy<N, FreeRank<N>> free_;
    Convoy<N, SteeredRank<N>> steered_, seeking_;
};

}  // namespace salvo::inline SALVO_ABI::detail
