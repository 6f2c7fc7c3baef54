// The scripts of a player, and who is to be woken on each tick.
#pragma once

#include "table.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A timing wheel: a set of slots for each tick modulo `spokes`. One that sleeps for longer is woken early, every
/// `spokes` ticks.
class Wheel {
public:
    static constexpr u32 spokes = 32;

    Wheel() = default;
    SALVO_COLD explicit Wheel(u32 capacity) : sets_(spokes * blocks_for(capacity)), spokes_(capacity, off) {}

    /// Copies one block of slots from a wheel of the same capacity.
    void copy_block(const Wheel& other, u32 block) noexcept {
        for (std::size_t at = block; at < sets_.size(); at += sets_.size() / spokes) sets_[at] = other.sets_[at];
        const std::size_t first = std::size_t{block} * block_size;
        std::copy_n(&other.spokes_[first], lesser<std::size_t>(block_size, spokes_.size() - first), &spokes_[first]);
    }

    void add(u32 slot, i64 tick) noexcept {
        spokes_[slot] = static_cast<std::uint8_t>(spoke_of(tick));
        set(spoke_of(tick), slot / block_size) |= bit_of(slot);
    }

    void remove(u32 slot) noexcept {
        if (spokes_[slot] != off) set(std::exchange(spokes_[slot], off), slot / block_size) &= ~bit_of(slot);
    }

    /// Takes off each slot of this tick, in order, and calls `wake(slot)`, which may add and remove any.
    template <class Wake>
    void turn(i64 tick, u32 blocks, Wake wake) {
        for (u32 block = 0; block < blocks; ++block) {
            for (const u32 bit : SetBits{std::exchange(set(spoke_of(tick), block), 0)}) {
                const u32 slot = block * block_size + bit;
                if (spokes_[slot] != spoke_of(tick)) continue;
                spokes_[slot] = off;
                wake(slot);
            }
        }
    }

private:
    static constexpr std::uint8_t off = UINT8_MAX;

    [[nodiscard]] static u32 spoke_of(i64 tick) noexcept { return static_cast<u32>(tick) % spokes; }
    u64& set(u32 spoke, u32 block) noexcept { return sets_[spoke * (sets_.size() / spokes) + block]; }

    std::vector<u64> sets_;
    std::vector<std::uint8_t> spokes_;
};

/// A script's place in a list of scripts, such as those of one body. Such a list is in no particular order.
struct Neighbours {
    u32 previous = SlotSet::none, following = SlotSet::none;
};

/// A table of scripts, each of which has a place on the wheel, and `neighbours`.
template <class Row, class Cell>
class Scheduler : public CellTable<Row, Cell> {
public:
    Scheduler() = default;
    Scheduler(u32 capacity, u32 stride) : CellTable<Row, Cell>(capacity, stride), wheel(capacity) {}

    /// Becomes a copy of one of the same capacity and stride. It skips the blocks that are empty in both.
    void copy_from(const Scheduler& other) noexcept {
        for (u32 block = 0; block < greater(this->blocks(), other.blocks()); ++block)
            if ((this->in_block(block) | other.in_block(block)) != 0) wheel.copy_block(other.wheel, block);
        CellTable<Row, Cell>::copy_from(other);
    }

    /// Whether a player should look at every script, to end those whose shots have gone.
    [[nodiscard]] bool is_short_of_room() const noexcept { return this->room() < this->capacity() / 8 + block_size; }

    void release(u32 slot) noexcept {
        wheel.remove(slot);
        Table<Row>::release(slot);
    }

    /// Adds a script to the list that begins at `first`.
    void link(u32 slot, u32& first) noexcept {
        if (first != SlotSet::none) (*this)[first].neighbours.previous = slot;
        (*this)[slot].neighbours = {.following = std::exchange(first, slot)};
    }

    void unlink(u32 slot, u32& first) noexcept {
        const auto [previous, following] = (*this)[slot].neighbours;
        if (following != SlotSet::none) (*this)[following].neighbours.previous = previous;
        (previous != SlotSet::none ? (*this)[previous].neighbours.following : first) = following;
    }

    Wheel wheel;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
