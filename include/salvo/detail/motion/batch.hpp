// Flights of one kind, in rows that a kernel can move.
#pragma once

#include "../core/bitset.hpp"
#include "homing.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A convoy only makes things faster. While a flight rides in it, its row holds the numbers that change, and each step
/// either gives exactly what `Flight::advance` would or leaves the row alone. The order of rows is not state.
///
/// A flight in a crowd of its kind rides *abreast*, in the row of its own slot, so that rows and tracks stream through
/// the lanes together. The others are *packed* into the rows after those, however few and scattered their slots are.
template <std::size_t N, class Ranks>
class Convoy {
public:
    Convoy() = default;
    explicit Convoy(u32 capacity)
        : first_packed_(blocks_for(capacity) * block_size), most_packed_(capacity / 2), abreast_(capacity),
          ranks_(capacity == 0 ? 0 : ranks_for(first_packed_ + most_packed_ + rows_ahead)), slots_(most_packed_) {}

    /// Becomes a copy of one of the same capacity.
    void copy_from(const Convoy& other) noexcept {
        size_ = other.size_, packed_ = other.packed_, turning_ = other.turning_, dragging_ = other.dragging_;
        abreast_.copy_from(other.abreast_), slots_.copy_from(other.slots_, packed_);
        abreast_.each_block([&](u32 block, u64 /*members*/) {
            ranks_.copy_from(other.ranks_, ranks_for(block * block_size), ranks_for(block_size));
        });
        ranks_.copy_from(other.ranks_, ranks_for(first_packed_), ranks_for(packed_));
    }

    [[nodiscard]] u32 size() const noexcept { return size_; }
    void clear() noexcept { size_ = packed_ = turning_ = dragging_ = 0, abreast_.clear(); }

    [[nodiscard]] SALVO_INLINE Row<N, const Ranks> operator[](u32 row) const noexcept { return {ranks_.data(), row}; }

    /// Calls `take(bit, way)` for each flight that rides abreast in a block, and gives those.
    template <class Take>
    SALVO_INLINE u64 each_way(u32 block, Take take) const noexcept {
        const u64 members = abreast_.in_block(block);
        for (u64 rest = members; rest != 0;) {
            const u32 first = take_run<rank_size>(rest);
            const Ranks* const rank = &ranks_[ranks_for(block * block_size + first)];
            prefetch(rank[rows_ahead / rank_size].way);
            SALVO_UNROLL
            for (u32 i = 0; i < rank_size; ++i)
                if ((members & bit_of(first + i)) != 0) take(first + i, Row<N, const Ranks>(rank, i).way());
        }
        return members;
    }

    /// Takes a flight that has just advanced, and that `can_ride`, and gives its row.
    u32 board(u32 slot, const Flight<N>& flight, u32 until, bool in_a_crowd) noexcept {
        u32 row = slot;
        if (in_a_crowd || packed_ == most_packed_) {
            if (!abreast_.has_near<rank_size>(slot)) ranks_.zero(row / rank_size, 1);
            abreast_.add(slot);
        } else {
            row = first_packed_ + packed_, slots_[packed_++] = slot;
            if (row % rank_size == 0) ranks_.zero(row / rank_size, 1);
        }
        at(row).write(flight, until);
        ++size_, turning_ += at(row).turns(), dragging_ += at(row).drags();
        return row;
    }

    /// Gives up a row, and says which slot's flight has taken it over: perhaps the one that left.
    u32 leave(u32 row) noexcept {
        --size_, turning_ -= at(row).turns(), dragging_ -= at(row).drags();
        if (row < first_packed_) return abreast_.remove(row), row;
        at(row).take(at(first_packed_ + --packed_));
        return slots_[row - first_packed_] = slots_[packed_];
    }

    /// Takes the coming step, in the tracks too. Calls `left(slot)` for each flight that it does not move.
    template <class Left>
    void fly(Sortie<N>& sortie, Tracks<N>* tracks, std::span<const Vec<N>> goals, Left left) noexcept {
        sortie.turning = turning_ != 0, sortie.dragging = dragging_ != 0;
        abreast_.trim();
        abreast_.each_block([&](u32 block, u64 members) {
            for (const Tracks<N>& group : std::span(tracks + block * groups_a_block, groups_a_block))
                fetch_lines(group);
            const u64 moved = advance(block * block_size, members, sortie, goals);
            with_kernels([&]<class Kernels>(Kernels) { Kernels::lay(tracks + block * groups_a_block, moved, sortie); });
            for (const u32 bit : SetBits{members ^ moved}) left(block * block_size + bit);
        });
        for (u32 first = 0; first < packed_; first += block_size) {
            const std::span<const u32> riders(&slots_[first], lesser(packed_ - first, block_size));
            const u64 all = first_bits(riders.size()), moved = advance(first_packed_ + first, all, sortie, goals);
            for (const u32 i : SetBits{moved}) {
                const auto lane = [i](const auto& columns) {
                    return make_vec<N>([&](std::size_t k) { return static_cast<i32>(columns[k][i]); });
                };
                tracks[riders[i] / group_size].lay(riders[i], lane(sortie.from), lane(sortie.to), sortie.now + 1);
            }
            for (const u32 i : SetBits{all ^ moved}) left(riders[i]);
        }
    }

private:
    [[nodiscard]] static constexpr u32 ranks_for(u32 rows) noexcept { return (rows + rank_size - 1) / rank_size; }

    [[nodiscard]] SALVO_INLINE Row<N, Ranks> at(u32 row) noexcept { return {ranks_.data(), row}; }

    /// Steps some of the 64 rows from `first`, and gives those that it could.
    u64 advance(u32 first, u64 rows, Sortie<N>& sortie, [[maybe_unused]] std::span<const Vec<N>> goals) noexcept {
        Ranks* const ranks = &ranks_[first / rank_size];
        if constexpr (Ranks::seeking) Homing<N>(ranks, goals, sortie).steer(rows);
        sortie.scattered = first >= first_packed_;
        return with_kernels([&]<class Kernels>(Kernels) { return Kernels::fly(ranks, rows, sortie); });
    }

    u32 first_packed_ = 0, most_packed_ = 0;
    SlotSet abreast_;
    Buffer<Ranks> ranks_;
    Buffer<u32> slots_;  ///< Of the packed rows.
    u32 size_ = 0, packed_ = 0, turning_ = 0, dragging_ = 0;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
