// Where a pool keeps its shots' flights.
#pragma once

#include "convoy.hpp"

namespace salvo::inline v1::detail {

template <std::size_t N>
class Flights {
public:
    Flights() = default;
    explicit Flights(u32 capacity)
        : flights_(capacity), seats_(capacity), moving_(blocks_for(capacity)), free_(capacity, false),
          steered_(capacity, false), seeking_(capacity, true) {}

    /// Becomes a copy of one of the same capacity.
    void copy_from(const Flights& other) noexcept {
        blocks_ = other.blocks_;
        moving_.copy_from(other.moving_, blocks_);
        for (u32 block = 0; block < blocks_; ++block)
            for (const u32 bit : SetBits{moving_[block]}) {
                const u32 slot = block * block_size + bit;
                flights_[slot] = other.flights_[slot], seats_[slot] = other.seats_[slot];
            }
        free_.copy_from(other.free_), steered_.copy_from(other.steered_), seeking_.copy_from(other.seeking_);
    }

    void clear() noexcept { blocks_ = 0, free_.clear(), steered_.clear(), seeking_.clear(); }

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

    [[nodiscard]] bool riding(u32 slot) const noexcept { return seats_[slot].ride != Ride::none; }
    [[nodiscard]] const Motion<N>& rules(u32 slot) const noexcept { return flights_[slot].rules; }
    [[nodiscard]] bool harmless(u32 slot) const noexcept { return flights_[slot].harmless(); }

    [[nodiscard]] Flight<N> get(u32 slot) const noexcept {
        Flight<N> flight = flights_[slot];
        if (riding(slot)) with_convoy(*this, slot, [&](auto& convoy, u32 row) { convoy.read(row, flight); });
        return flight;
    }

    [[nodiscard]] Fine<N> vel(u32 slot) const noexcept {
        if (!riding(slot)) return flights_[slot].vel;
        return with_convoy(*this, slot, [](auto& convoy, u32 row) { return convoy.vel(row); });
    }

    /// A vector along its heading, of any length.
    [[nodiscard]] SALVO_INLINE Fine<N> way(u32 slot) const noexcept {
        if (!riding(slot)) return is_zero(flights_[slot].heading) ? flights_[slot].vel : flights_[slot].heading;
        return with_convoy(*this, slot, [](auto& convoy, u32 row) { return convoy.way(row); });
    }

    /// The flight itself, to change. It leaves its convoy, so its shot must be due at the next step.
    Flight<N>& edit(u32 slot) noexcept {
        if (riding(slot)) with_convoy(*this, slot, [&](auto& convoy, u32 row) { convoy.read(row, flights_[slot]); });
        leave(slot);
        return flights_[slot];
    }

    /// Seats a flight that has just advanced in a convoy, until the given tick, and says whether it could.
    bool board(u32 slot, u32 until) noexcept {
        const Flight<N>& flight = flights_[slot];
        if (!can_ride(flight)) return false;
        Seat& seat = seats_[slot];
        seat.ride = !flight.steered ? Ride::free : flight.rules.seek == 0 ? Ride::steered : Ride::seeking;
        seat.row = with_convoy(*this, slot, [&](auto& convoy, u32) { return convoy.board(slot, flight, until); });
        return true;
    }

    /// See `Convoy::fly`.
    template <class Moved, class Left>
    void fly(Sortie<N>& sortie, std::span<const Vec<N>> goals, Moved moved, Left left) noexcept {
        free_.fly(sortie, goals, moved, left);
        for (auto* convoy : {&steered_, &seeking_}) convoy->fly(sortie, goals, moved, left);
    }

private:
    enum class Ride : u32 { none, free, steered, seeking };
    struct Seat {
        u32 row;
        Ride ride;
    };

    template <class Self, class Work>
    SALVO_INLINE static auto with_convoy(Self& self, u32 slot, Work work) {
        const Seat seat = self.seats_[slot];
        if (seat.ride == Ride::free) return work(self.free_, seat.row);
        return work(seat.ride == Ride::steered ? self.steered_ : self.seeking_, seat.row);
    }

    void leave(u32 slot) noexcept {
        if (!riding(slot)) return;
        with_convoy(*this, slot, [&](auto& convoy, u32 row) { seats_[convoy.leave(row)].row = row; });
        seats_[slot].ride = Ride::none;
    }

    Buffer<Flight<N>> flights_;
    Buffer<Seat> seats_;
    Buffer<u64> moving_;
    u32 blocks_ = 0;  ///< Those of `moving_` that are initialised.
    Convoy<N, FreeRank<N>> free_;
    Convoy<N, SteeredRank<N>> steered_, seeking_;
};

}  // namespace salvo::inline v1::detail
