// A set of slots that touches no memory past its highest.
#pragma once

#include "bits.hpp"
#include "buffer.hpp"

namespace salvo::inline SALVO_ABI::detail {

class SlotSet {
public:
    SlotSet() = default;
    explicit SlotSet(u32 capacity) : masks_(blocks_for(capacity)) {}

    /// Becomes a copy of one of the same capacity.
    void copy_from(const SlotSet& other) noexcept { masks_.copy_from(other.masks_, blocks_ = other.blocks_); }
    void clear() noexcept { blocks_ = 0; }

    /// No member is past these.
    [[nodiscard]] u32 blocks() const noexcept { return blocks_; }
    [[nodiscard]] u64 in_block(u32 block) const noexcept { return block < blocks_ ? masks_[block] : 0; }
    [[nodiscard]] bool has(u32 slot) const noexcept { return (in_block(slot / block_size) & bit_of(slot)) != 0; }

    /// Whether it has any of the aligned run of `Width` slots that holds `slot`.
    template <u32 Width>
    [[nodiscard]] bool has_near(u32 slot) const noexcept {
        return in_block(slot / block_size) >> slot % block_size / Width * Width << (block_size - Width) != 0;
    }

    SALVO_INLINE void add(u32 slot) noexcept {
        for (; blocks_ <= slot / block_size; ++blocks_) masks_[blocks_] = 0;
        masks_[slot / block_size] |= bit_of(slot);
    }

    /// `slot` is a member.
    void remove(u32 slot) noexcept { masks_[slot / block_size] &= ~bit_of(slot); }

    /// Pulls `blocks()` in to the highest member. Once a step is enough, and a `remove` must not cost a search.
    void trim() noexcept {
        while (blocks_ != 0 && masks_[blocks_ - 1] == 0) --blocks_;
    }

    /// Calls `visit(block, members)` for each block that has any.
    template <class Visit>
    SALVO_INLINE void each_block(Visit visit) const {
        for (u32 block = 0; block < blocks_; ++block)
            if (masks_[block] != 0) visit(block, u64{masks_[block]});
    }

private:
    Buffer<u64> masks_;
    u32 blocks_ = 0;
};

}  // namespace salvo::inline SALVO_ABI::detail
