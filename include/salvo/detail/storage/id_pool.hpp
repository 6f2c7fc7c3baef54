// Which slots are taken, their generations, and the order in which free ones are handed out.
#pragma once

#include "../../shot.hpp"
#include "../core/bitset.hpp"
#include "../core/buffer.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

inline constexpr u32 most_slots = u32{1} << 24;

/// The free slots are a stack on top of the run `next_`, `next_ + 1`... The run is kept as long as it can be, so one
/// order of free slots has one representation.
class Slots {
public:
    static constexpr u32 none = UINT32_MAX;

    Slots() = default;
    explicit Slots(u32 capacity)
        : live_(blocks_for(capacity)), spare_(blocks_for(capacity)),
          generations_(std::size_t{blocks_for(capacity)} * block_size), stack_(capacity), capacity_(capacity) {}

    /// Becomes a copy of one of the same capacity.
    void copy_from(const Slots& other) noexcept {
        live_.copy_from(other.live_, other.opened_);
        generations_.copy_from(other.generations_, std::size_t{other.opened_} * block_size);
        stack_.copy_from(other.stack_, other.stacked_);
        next_ = other.next_, stacked_ = other.stacked_, opened_ = other.opened_, blocks_ = other.blocks_;
    }

    [[nodiscard]] u32 capacity() const noexcept { return capacity_; }
    [[nodiscard]] u32 size() const noexcept { return next_ - stacked_; }
    /// The blocks that were ever used. Past them nothing is initialised.
    [[nodiscard]] u32 opened() const noexcept { return opened_; }
    /// The blocks that a walk must visit.
    [[nodiscard]] u32 blocks() const noexcept { return blocks_; }
    [[nodiscard]] const u64* live() const noexcept { return live_.data(); }
    [[nodiscard]] const u32* generations() const noexcept { return generations_.data(); }

    [[nodiscard]] ShotId id(u32 slot) const noexcept { return {slot, generations_[slot]}; }
    [[nodiscard]] u32 generation(u32 slot) const noexcept {
        return slot / block_size < opened_ ? generations_[slot] : 0;
    }
    [[nodiscard]] bool contains(ShotId id) const noexcept {
        return id.index < next_ && (live_[id.index / block_size] & bit_of(id.index)) != 0 &&
               generations_[id.index] == id.generation;
    }

    /// The first live slot at or after `slot`, or `none`.
    [[nodiscard]] u32 live_from(u32 slot) const noexcept {
        u64 wanted = ~u64{0} << (slot % block_size);
        for (u32 block = slot / block_size; block < blocks_; ++block, wanted = ~u64{0})
            if (const u64 found = live_[block] & wanted) return block * block_size + lowest_bit(found);
        return none;
    }

    /// Takes the next free slot. There must be one.
    u32 take() noexcept {
        const u32 slot = stacked_ != 0 ? stack_[--stacked_] : next_++;
        const u32 block = slot / block_size;
        if (block == opened_) [[unlikely]] {
            live_[block] = 0;
            generations_.zero(std::size_t{opened_++} * block_size, block_size);
        }
        live_[block] |= bit_of(slot);
        blocks_ = greater(blocks_, block + 1);
        return slot;
    }

    void release(u32 slot) noexcept {
        live_[slot / block_size] &= ~bit_of(slot);
        ++generations_[slot];
        if (stacked_ == 0 && slot + 1 == next_)
            --next_;
        else
            stack_[stacked_++] = slot;
    }

    void release_all() noexcept {
        for (u32 block = 0; block < blocks_; ++block)
            for (const u32 bit : SetBits{std::exchange(live_[block], 0)}) ++generations_[block * block_size + bit];
        next_ = stacked_ = blocks_ = 0;
    }

    /// Pulls `blocks()` in to the highest live slot. Left to the walks, since a `release` must not cost a search.
    void trim() noexcept {
        while (blocks_ != 0 && live_[blocks_ - 1] == 0) --blocks_;
    }

    friend bool operator==(const Slots& a, const Slots& b) noexcept {
        if (a.capacity_ != b.capacity_ || a.next_ != b.next_ || a.stacked_ != b.stacked_) return false;
        for (u32 i = 0; i < a.stacked_; ++i)
            if (a.stack_[i] != b.stack_[i]) return false;
        for (u32 slot = 0; slot < greater(a.opened_, b.opened_) * block_size; ++slot)
            if (a.generation(slot) != b.generation(slot)) return false;
        return true;
    }

private:
    friend struct Access;

    Buffer<u64> live_;
    Buffer<u64> spare_;  ///< Not state: room to vet a save in, so that loading one allocates nothing.
    Buffer<u32> generations_, stack_;
    u32 capacity_ = 0, next_ = 0, stacked_ = 0, opened_ = 0, blocks_ = 0;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
