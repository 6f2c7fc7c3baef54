// Which slots are taken, their generations, and the order in which free ones are handed out.
#pragma once

#include "../../shot.hpp"
#include "../core/change_stamps.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

inline constexpr u32 most_slots = u32{1} << 24;

/// The slots below `used` are live, except for the `freed` that are on the stack. Past the first `aged` slots, every
/// generation is 0.
struct IdCounts {
    u32 capacity, used, freed, aged;

    [[nodiscard]] u32 live() const noexcept { return used - freed; }
};

/// The free slots are a stack on top of the run `next_`, `next_ + 1`... The run is kept as long as it can be, so one
/// order of free slots has one representation.
class IdPool {
public:
    IdPool() = default;
    explicit IdPool(u32 capacity)
        : live_(capacity), generations_(std::size_t{blocks_for(capacity)} * block_size), stack_(capacity),
          generation_changes_(blocks_for(capacity)), stack_changes_(blocks_for(capacity)), capacity_(capacity) {}

    /// Becomes a copy of one of the same capacity.
    void copy_from(const IdPool& other) noexcept {
        live_.copy_from(other.live_);
        generation_changes_.copy_from(other.generation_changes_, [&](u32 block) {
            generations_.copy_from(other.generations_, block * block_size, block_size);
        });
        stack_changes_.copy_from(other.stack_changes_, [&](u32 part) {
            stack_.copy_from(other.stack_, part * block_size, lesser(capacity_ - part * block_size, block_size));
        });
        next_ = other.next_;
        stacked_ = other.stacked_;
        opened_ = other.opened_;
    }

    /// The slots that have a generation, in whole blocks.
    [[nodiscard]] u32 opened() const noexcept { return opened_; }
    [[nodiscard]] u32 capacity() const noexcept { return capacity_; }
    [[nodiscard]] u32 size() const noexcept { return next_ - stacked_; }
    [[nodiscard]] bool full() const noexcept { return size() == capacity_; }
    [[nodiscard]] const SlotSet& live() const noexcept { return live_; }
    /// One for each slot of the blocks that `live()` covers.
    [[nodiscard]] const u32* generations() const noexcept { return generations_.data(); }
    /// The freed slots, with the next to be handed out last.
    [[nodiscard]] std::span<const u32> stack() const noexcept { return {stack_.data(), stacked_}; }

    [[nodiscard]] ShotId id(u32 slot) const noexcept { return {slot, generations_[slot]}; }
    [[nodiscard]] bool contains(ShotId id) const noexcept {
        return live_.has(id.index) && generations_[id.index] == id.generation;
    }

    [[nodiscard]] IdCounts counts() const noexcept {
        u32 aged = opened_;
        const u32* const all = generations();
        while (aged != 0 && (all[aged - 1] | all[aged - 2] | all[aged - 3] | all[aged - 4]) == 0) aged -= 4;
        while (aged != 0 && all[aged - 1] == 0) --aged;
        return {capacity_, next_, stacked_, aged};
    }

    /// Takes the next free slot. There must be one.
    u32 take() noexcept {
        const u32 slot = stacked_ != 0 ? stack_[--stacked_] : next_++;
        if (slot == opened_) [[unlikely]] {
            generations_.zero(opened_, block_size);
            generation_changes_.use(opened_ / block_size);
            opened_ += block_size;
        }
        live_.add(slot);
        return slot;
    }

    void release(u32 slot) noexcept {
        live_.remove(slot);
        ++generations_[slot];
        generation_changes_.mark(slot / block_size);
        if (stacked_ == 0 && slot + 1 == next_) {
            --next_;
        } else {
            stack_changes_.use(stacked_ / block_size);
            stack_[stacked_++] = slot;
        }
    }

    void release_all() noexcept {
        live_.each([&](u32 slot) { ++generations_[slot]; });
        generation_changes_.mark_first(opened_ / block_size);
        live_.clear();
        next_ = stacked_ = 0;
    }

    void trim() noexcept { live_.trim(); }

    /// Takes on valid counts of its own capacity. `write(generations, stack)` fills the two lists.
    void assign(IdCounts counts, auto write) noexcept {
        next_ = counts.used;
        stacked_ = counts.freed;
        opened_ = blocks_for(greater(counts.used, counts.aged)) * block_size;
        write(std::span(generations_.data(), counts.aged), std::span(stack_.data(), counts.freed));
        generations_.zero(counts.aged, opened_ - counts.aged);
        generation_changes_.mark_first(opened_ / block_size);
        stack_changes_.mark_first(blocks_for(counts.freed));

        live_.assign_first(counts.used);
        for (const u32 slot : stack()) live_.remove(slot);
        live_.trim();
    }

    friend bool operator==(const IdPool& a, const IdPool& b) noexcept {
        const IdCounts ours = a.counts(), theirs = b.counts();
        return ours.capacity == theirs.capacity && ours.used == theirs.used && same_bytes(a.stack(), b.stack()) &&
               same_bytes<u32>({a.generations(), ours.aged}, {b.generations(), theirs.aged});
    }

private:
    SlotSet live_;
    Buffer<u32> generations_, stack_;
    ChangeStamps generation_changes_, stack_changes_;  ///< For each block of those.
    u32 capacity_ = 0, next_ = 0, stacked_ = 0;
    u32 opened_ = 0;  ///< Past these slots the memory is untouched.
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
