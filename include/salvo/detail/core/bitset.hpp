// Sets of slots, as one 64-bit mask for each block of 64 slots.
#pragma once

#include "../../config.hpp"
#include "buffer.hpp"

#include <bit>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

inline constexpr u32 block_size = 64;

[[nodiscard]] constexpr u32 blocks_for(u32 count) noexcept { return count / block_size + (count % block_size != 0); }
[[nodiscard]] constexpr u64 bit_of(u32 slot) noexcept { return u64{1} << (slot % block_size); }
[[nodiscard]] constexpr u32 lowest_bit(u64 mask) noexcept { return static_cast<u32>(std::countr_zero(mask)); }
/// The lowest `count` bits, from 1 to 64.
[[nodiscard]] constexpr u64 first_bits(std::size_t count) noexcept { return ~u64{0} >> (block_size - count); }

/// Clears the lowest aligned run of `Width` bits in which any is set, and gives where it starts.
template <u32 Width>
[[nodiscard]] SALVO_INLINE constexpr u32 take_run(u64& mask) noexcept {
    const u32 first = lowest_bit(mask) / Width * Width;
    mask &= ~(first_bits(Width) << first);
    return first;
}

/// Not std::popcount, which is a library call unless the build's flags promise the instruction.
[[nodiscard]] constexpr u32 count_bits(u64 mask) noexcept {
    mask -= mask >> 1 & 0x5555'5555'5555'5555;
    mask = (mask & 0x3333'3333'3333'3333) + (mask >> 2 & 0x3333'3333'3333'3333);
    return static_cast<u32>(((mask + (mask >> 4)) & 0x0f0f'0f0f'0f0f'0f0f) * 0x0101'0101'0101'0101 >> 56);
}

/// The least shift that brings `value` below `limit`, a power of two.
[[nodiscard]] constexpr u32 shift_below(u64 value, u32 limit) noexcept {
    return static_cast<u32>(64 - std::countl_zero(value / limit));
}

/// The positions of the set bits, lowest first: `for (u32 bit : SetBits{mask})`.
struct SetBits {
    struct Done {};
    u64 rest;

    [[nodiscard]] constexpr SetBits begin() const noexcept { return *this; }
    [[nodiscard]] static constexpr Done end() noexcept { return {}; }
    constexpr u32 operator*() const noexcept { return lowest_bit(rest); }
    constexpr void operator++() noexcept { rest &= rest - 1; }
    constexpr bool operator==(Done /*end*/) const noexcept { return rest == 0; }
};

/// Calls `visit(place)` for each set bit of up to 64 masks, lowest first. `used` says which of those are not 0. It has
/// no branch that depends on how the bits are spread, which makes it the quicker for a few scattered ones.
SALVO_INLINE void each_scattered(u64 used, const u64* masks, auto visit) {
    for (u64 rest = 0; used != 0; used &= used - (rest == 0)) {
        const u32 block = lowest_bit(used);
        rest |= masks[block] & (0 - u64{rest == 0});
        visit(block * block_size + lowest_bit(rest));
        rest &= rest - 1;
    }
}

/// Which of up to 64 masks are not 0.
[[nodiscard]] SALVO_INLINE u64 masks_in_use(const u64* masks, u32 count) noexcept {
    u64 used = 0;
    while (count-- != 0) used += used + (masks[count] != 0);
    return used;
}

/// A set of slots below a fixed capacity. It touches no memory past its highest member.
class SlotSet {
public:
    static constexpr u32 none = UINT32_MAX;

    SlotSet() = default;
    explicit SlotSet(u32 capacity) : masks_(blocks_for(capacity)) {}

    /// Becomes a copy of a set of the same capacity.
    void copy_from(const SlotSet& other) noexcept {
        blocks_ = other.blocks_;
        masks_.copy_from(other.masks_, blocks_);
    }

    void clear() noexcept { blocks_ = 0; }

    /// Becomes the slots below `count`.
    void assign_first(u32 count) noexcept {
        blocks_ = blocks_for(count);
        for (u32 block = 0; block < blocks_; ++block) masks_[block] = ~u64{0};
        if (count % block_size != 0) masks_[blocks_ - 1] = bit_of(count) - 1;
    }

    /// No member lies past this many blocks.
    [[nodiscard]] u32 blocks() const noexcept { return blocks_; }
    /// A mask for each of those blocks.
    [[nodiscard]] const u64* masks() const noexcept { return masks_.data(); }
    [[nodiscard]] u64 in_block(u32 block) const noexcept { return block < blocks_ ? masks_[block] : 0; }
    [[nodiscard]] bool has(u32 slot) const noexcept { return (in_block(slot / block_size) & bit_of(slot)) != 0; }

    /// The first member at or after `slot`, or `none`.
    [[nodiscard]] u32 first_from(u32 slot) const noexcept {
        u64 wanted = ~u64{0} << (slot % block_size);
        for (u32 block = slot / block_size; block < blocks_; ++block) {
            if (const u64 found = masks_[block] & wanted) return block * block_size + lowest_bit(found);
            wanted = ~u64{0};
        }
        return none;
    }

    SALVO_INLINE void add(u32 slot) noexcept { add_to_block(slot / block_size, bit_of(slot)); }
    SALVO_INLINE void add_to_block(u32 block, u64 members) noexcept {
        for (; blocks_ <= block; ++blocks_) masks_[blocks_] = 0;
        masks_[block] |= members;
    }

    /// Needs `slot` to be a member.
    void remove(u32 slot) noexcept { masks_[slot / block_size] &= ~bit_of(slot); }
    SALVO_INLINE void remove_from_block(u32 block, u64 members) noexcept {
        if (block < blocks_) masks_[block] &= ~members;
    }

    SALVO_INLINE void set(u32 slot, bool is_member) noexcept {
        if (is_member)
            add(slot);
        else if (slot / block_size < blocks_)
            remove(slot);
    }

    /// Lowers `blocks()` to the highest member. `remove` leaves this undone, so that it never costs a search.
    void trim() noexcept {
        while (blocks_ != 0 && masks_[blocks_ - 1] == 0) --blocks_;
    }

    /// Calls `visit(block, members)` for each block that has any.
    template <class Visit>
    SALVO_INLINE void each_block(Visit visit) const {
        for (u32 block = 0; block < blocks_; ++block)
            if (masks_[block] != 0) visit(block, u64{masks_[block]});
    }

    /// Calls `visit(first, count)` for each run of blocks that all have members.
    template <class Visit>
    SALVO_INLINE void each_run_of_blocks(Visit visit) const {
        for (u32 first = 0, end = 0; first < blocks_; first = ++end) {
            while (end < blocks_ && masks_[end] != 0) ++end;
            if (end != first) visit(first, end - first);
        }
    }

    /// Calls `visit(slot)` for each member in order. It may remove that member.
    template <class Visit>
    SALVO_INLINE void each(Visit visit) const {
        for (u32 block = 0; block < blocks_; ++block)
            for (const u32 bit : SetBits{masks_[block]}) visit(block * block_size + bit);
    }

private:
    Buffer<u64> masks_;
    u32 blocks_ = 0;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
