// Flights packed together, so that a kernel can move them however few and scattered their slots are.
#pragma once

#include "buffer.hpp"
#include "flight.hpp"
#include "simd/dispatch.hpp"

namespace salvo::inline SALVO_ABI::detail {

/// The squared speeds, as the kernel reckons them, at which no limit applies to a free flight. It cuts each component
/// down to half units, which changes the speed by less than two of them.
struct Unlimited {
    i64 low, high;

    template <std::size_t N>
    explicit Unlimited(const Flight<N>& flight) noexcept {
        const i64 least = (lesser(flight.least_speed(), tame_speed) >> 31) + 3;
        const i64 most = (lesser(flight.most_speed(), tame_speed) >> 31) - 2;
        low = flight.least_speed() > 0 ? least * least : 0, high = most < 0 ? -1 : most * most;
    }

    template <std::size_t N>
    [[nodiscard]] bool holds(const Fine<N>& vel) const noexcept {
        const Fine<N> halves = make_axes<N>([&](std::size_t k) { return vel[k] >> 31; });
        return dot(halves, halves) >= low && dot(halves, halves) <= high;
    }
};

/// A convoy only makes things faster. While a flight rides in it, its row holds the numbers that change, and each step
/// either gives exactly what `Flight::advance` would or leaves the row alone. The order of rows is not state.
template <std::size_t N, class Ranks>
class Convoy {
public:
    Convoy() = default;
    Convoy(u32 capacity, bool seeking)
        : ranks_(capacity == 0 ? 0 : ranks_for(capacity + block_size)), slots_(capacity),
          seeks_(seeking ? capacity : 0), unsteered_(seeking ? lesser(capacity, block_size) : 0), seeking_(seeking) {}

    /// Becomes a copy of one of the same capacity.
    void copy_from(const Convoy& other) noexcept {
        size_ = other.size_, turning_ = other.turning_, dragging_ = other.dragging_;
        ranks_.copy_from(other.ranks_, ranks_for(size_));
        slots_.copy_from(other.slots_, size_);
        seeks_.copy_from(other.seeks_, seeking_ ? size_ : 0);
    }

    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    void clear() noexcept { size_ = turning_ = dragging_ = 0; }

    /// Takes a flight that has just advanced, and that `can_ride`, and gives its row.
    u32 board(u32 slot, const Flight<N>& flight, u32 until) noexcept {
        const u32 row = size_++, i = row % rank_size;
        if (i == 0) ranks_.zero(row / rank_size, 1);
        Ranks& rank = ranks_[row / rank_size];
        for (std::size_t k = 0; k < N; ++k)
            rank.pos[k][i] = flight.pos[k], rank.way[k][i] = Ranks::steered ? flight.heading[k] : flight.vel[k];
        rank.until[i] = until;
        rank.cos[i] = flight.rotation.rows[0][0], rank.sin[i] = flight.rotation.rows[1][0];
        rank.keep[i] = flight.rules.keep.raw() << (heading_bits - 32);
        if constexpr (Ranks::steered) {
            rank.speed[i] = flight.speed, rank.thrust[i] = flight.rules.thrust.raw();
            rank.low[i] = clamped(flight.least_speed(), -2 * tame_speed, 2 * tame_speed);
            rank.high[i] = lesser(flight.most_speed(), 2 * tame_speed);
        } else {
            for (std::size_t k = 0; k < N; ++k) rank.accel[k][i] = flight.rules.accel[k].raw();
            const Unlimited range(flight);
            rank.low[i] = range.low, rank.high[i] = range.high;
        }
        slots_[row] = slot;
        if (seeking_) seeks_[row] = flight.seek;
        turning_ += turns(row), dragging_ += drags(row);
        return row;
    }

    /// Gives up a row, and says which slot's flight has taken it over: perhaps the one that left.
    u32 leave(u32 row) noexcept {
        turning_ -= turns(row), dragging_ -= drags(row);
        const u32 last = --size_;
        auto* to = reinterpret_cast<std::byte*>(&ranks_[row / rank_size]) + sizeof(i64) * (row % rank_size);
        auto* from = reinterpret_cast<std::byte*>(&ranks_[last / rank_size]) + sizeof(i64) * (last % rank_size);
        for (std::size_t at = 0; at < sizeof(Ranks); at += sizeof(Column))
            std::memmove(to + at, from + at, sizeof(i64));
        if (seeking_) seeks_[row] = seeks_[last];
        return slots_[row] = slots_[last];
    }

    [[nodiscard]] SALVO_INLINE Fine<N> way(u32 row) const noexcept { return gather(ranks_[row / rank_size].way, row); }

    [[nodiscard]] Fine<N> vel(u32 row) const noexcept {
        if constexpr (Ranks::steered) return along(way(row), ranks_[row / rank_size].speed[row % rank_size]);
        return way(row);
    }

    /// Brings a flight up to date with its row.
    void read(u32 row, Flight<N>& flight) const noexcept {
        flight.pos = gather(ranks_[row / rank_size].pos, row), flight.vel = vel(row);
        if constexpr (Ranks::steered)
            flight.heading = way(row), flight.speed = ranks_[row / rank_size].speed[row % rank_size];
    }

    /// Takes the coming step. Calls `moved(slot, sortie, i)` for each flight that it moves and `left(slot)` for the
    /// rest.
    template <class Moved, class Left>
    void fly(Sortie<N>& sortie, std::span<const Vec<N>> goals, Moved moved, Left left) noexcept {
        if (size_ == 0) return;
        sortie.turning = turning_ != 0, sortie.dragging = dragging_ != 0;
        for (u32 first = 0; first < size_; first += block_size) {
            const u32 count = lesser(size_ - first, block_size);
            if constexpr (Ranks::steered)
                if (seeking_) seek(first, count, goals);
            with_kernels([&]<class Kernels>(Kernels) { Kernels::fly(&ranks_[first / rank_size], count, sortie); });
            const u32* const riders = &slots_[first];
            const u64 left_over = sortie.left_over & ~u64{0} >> (block_size - count);
            u32 i = 0;
            for (const u32 stop : SetBits{left_over}) {
                for (; i < stop; ++i) moved(riders[i], i);
                if (seeking_) set_way(first + stop, unsteered_[stop]);
                left(riders[i++]);
            }
            for (; i < count; ++i) moved(riders[i], i);
        }
    }

private:
    [[nodiscard]] static constexpr u32 ranks_for(u32 rows) noexcept { return (rows + rank_size - 1) / rank_size; }

    [[nodiscard]] SALVO_INLINE static Fine<N> gather(const Column (&columns)[N], u32 row) noexcept {
        return make_axes<N>([&](std::size_t k) { return columns[k][row % rank_size]; });
    }
    SALVO_INLINE void set_way(u32 row, const Fine<N>& to) noexcept {
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) ranks_[row / rank_size].way[k][row % rank_size] = to[k];
    }

    /// `Seek::steer` for up to 64 rows. Those that turn and those that lock on each get a loop, and so no branch.
    void seek(u32 first, u32 count, std::span<const Vec<N>> goals) noexcept {
        i64 offsets[N][block_size], sides[N][block_size];
        u64 sought = 0, beyond = 0;
        for (u32 i = 0; i < count; ++i) {
            const Seek& rule = seeks_[first + i];
            const Fine<N> heading = unsteered_[i] = way(first + i);
            const Vec<N> pos = whole(gather(ranks_[(first + i) / rank_size].pos, i));
            if (!rule.has_goal(pos, goals)) continue;
            const Bearing<N> bearing = rule.bearing(heading, pos, goals);
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) offsets[k][i] = bearing.offset[k], sides[k][i] = bearing.side[k];
            sought |= bit_of(i), beyond |= u64{bearing.beyond} << i;
        }
        const auto at = [](const auto& columns, u32 i) {
            return make_axes<N>([&](std::size_t k) { return columns[k][i]; });
        };
        for (const u32 i : SetBits{beyond}) set_way(first + i, seeks_[first + i].turned(unsteered_[i], at(sides, i)));
        for (const u32 i : SetBits{sought ^ beyond}) set_way(first + i, heading_toward(at(offsets, i)));
    }

    [[nodiscard]] bool turns(u32 row) const noexcept {
        return ranks_[row / rank_size].cos[row % rank_size] != heading_one;
    }
    [[nodiscard]] bool drags(u32 row) const noexcept {
        return ranks_[row / rank_size].keep[row % rank_size] != heading_one;
    }

    Buffer<Ranks> ranks_;
    Buffer<u32> slots_;
    Buffer<Seek> seeks_;
    Buffer<Fine<N>> unsteered_;  ///< The headings of one block before it sought, for those that the kernel leaves over.
    u32 size_ = 0, turning_ = 0, dragging_ = 0;
    bool seeking_ = false;
};

/// Whether the kernel knows a flight's rules, and its numbers are small enough that the next step cannot overflow.
template <std::size_t N>
[[nodiscard]] bool can_ride(const Flight<N>& flight) noexcept {
    const Motion<N>& rules = flight.rules;
    const auto tame = [](i64 speed) { return magnitude(speed) <= tame_speed; };
    const bool about_z = N == 2 || rules.turn == 0 || (rules.axis.x == 0 && rules.axis.y == 0);
    const bool needs_no_root = flight.steered || (rules.seek == 0 && rules.thrust == Fixed{} && !is_zero(flight.vel) &&
                                                  Unlimited(flight).holds(flight.vel));
    return about_z && needs_no_root && rules.keep <= Fixed{2} && tame(rules.thrust.raw()) && tame(flight.speed) &&
           on_all_axes<N>(
               [&](std::size_t k) { return magnitude(flight.pos[k]) <= tame_place && tame(rules.accel[k].raw()); });
}

}  // namespace salvo::inline SALVO_ABI::detail
