// Sets of slots, as one 64-bit mask for each block of 64.
#pragma once

#include "../config.hpp"

#include <bit>

namespace salvo::inline SALVO_ABI::detail {

inline constexpr u32 block_size = 64;

/// Not std::bit_cast, which libc++ lacks before version 14. Every compiler has the built-in, MSVC too.
template <class To, class From>
[[nodiscard]] SALVO_INLINE constexpr To bit_cast(const From& from) noexcept {
    return __builtin_bit_cast(To, from);
}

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

inline constexpr u32 list_slack = 1;

/// Writes `first` plus the position of each set bit, and gives the end. It works four at a time, since a branch for
/// each would be mispredicted, and may scribble on `list_slack` more.
SALVO_INLINE constexpr u32* list_bits(u64 mask, u32 first, u32* out) noexcept {
    do {
        SALVO_UNROLL
        for (int i = 0; i < 4; ++i) {
            *out = first + lowest_bit(mask | u64{1} << 63);
            out += mask != 0;
            mask &= mask - 1;
        }
    } while (mask != 0);
    return out;
}

}  // namespace salvo::inline SALVO_ABI::detail
