// A pool's slots, out to a save and back.
#pragma once

#include "../storage/id_pool.hpp"
#include "../text/fault.hpp"
#include "bytes.hpp"
#include "members.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The slots below `used` are live, but for the `freed` that are on the stack. Past the first `aged`, all generations
/// are 0.
struct SlotCounts {
    u32 capacity, used, freed, aged;

    [[nodiscard]] u32 live() const noexcept { return used - freed; }
};

template <>
struct Access::Inside<Slots> {
    static std::span<const u32> stack(const Slots& book) noexcept { return {book.stack_.data(), book.stacked_}; }

    /// They stop at the last that is not 0.
    static std::span<const u32> generations(const Slots& book) noexcept {
        u32 aged = book.opened_ * block_size;
        const u32* const all = book.generations();
        while (aged != 0 && (all[aged - 1] | all[aged - 2] | all[aged - 3] | all[aged - 4]) == 0) aged -= 4;
        while (aged != 0 && all[aged - 1] == 0) --aged;
        return {all, aged};
    }

    static SlotCounts counts(const Slots& book) noexcept {
        return {book.capacity_, book.next_, book.stacked_, static_cast<u32>(generations(book).size())};
    }

    static u64* spare(Slots& book) noexcept { return book.spare_.data(); }

    /// Takes on vetted counts. `fill(generations, stack)` writes the two lists.
    static void assign(Slots& book, SlotCounts counts, auto fill) noexcept {
        book.next_ = counts.used, book.stacked_ = counts.freed;
        book.opened_ = book.blocks_ = blocks_for(greater(counts.used, counts.aged));
        fill(std::span(book.generations_.data(), counts.aged), std::span(book.stack_.data(), counts.freed));
        book.generations_.zero(counts.aged, book.opened_ * block_size - counts.aged);

        for (u32 block = 0; block < book.opened_; ++block)
            book.live_[block] = block < counts.used / block_size ? ~u64{0} : 0;
        if (counts.used % block_size != 0) book.live_[counts.used / block_size] = bit_of(counts.used) - 1;
        for (const u32 slot : stack(book)) book.live_[slot / block_size] &= ~bit_of(slot);
        book.trim();
    }
};

using SavedSlots = Access::Inside<Slots>;

/// `present` is the capacity of the pool that is being loaded into.
inline bool vet_capacity(u32 capacity, u32 present, Vetting& vetting) {
    const u32 limit = lesser(greater(vetting.limits.capacity, present), most_slots);
    if (capacity <= limit) return true;
    const char* const hint = capacity <= most_slots ? "; salvo::Limits can raise that" : "";
    return vetting.because(capacity, " is past the limit of ", limit, " slots", hint) || vetting.in("capacity");
}

/// Ticks off the slots that a save lists, each of which must be below `used`, and listed once.
class Roll {
public:
    /// `marks` has room for a bit a slot.
    Roll(u64* marks, u32 capacity, u32 used) noexcept : marks_(marks), capacity_(capacity), used_(used) {
        for (u32 block = 0; block < blocks_for(used); ++block) marks[block] = 0;
    }

    [[nodiscard]] bool has(u32 slot) const noexcept { return (marks_[slot / block_size] & bit_of(slot)) != 0; }

    SALVO_INLINE bool call(u32 slot, Fault& fault) {
        if (slot >= used_ || has(slot)) [[unlikely]]
            return refuse(slot, fault);
        marks_[slot / block_size] |= bit_of(slot);
        return true;
    }

private:
    bool refuse(u32 slot, Fault& fault) const {
        if (slot >= capacity_) return fault.because("slot ", slot, " is past the capacity of ", capacity_);
        return fault.because("slot ", slot, " is listed twice", slot < used_ ? "" : ": it is also one of the fresh");
    }

    u64* marks_;
    u32 capacity_, used_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
