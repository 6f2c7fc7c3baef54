// Where shots are, and the view of a pool's columns that the kernels scan.
#pragma once

#include "../../span.hpp"
#include "../core/bitset.hpp"
#include "../simd/dispatch.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// One shot's last step.
template <std::size_t N>
struct Path {
    Vec<N> from, to, half;

    [[nodiscard]] SALVO_INLINE constexpr Span<N> swept() const noexcept {
        const auto low = [&](std::size_t k) { return greater(lesser(from[k], to[k]), INT32_MIN + half[k]) - half[k]; };
        const auto high = [&](std::size_t k) {
            const i32 ahead = greater(half[k], 1);
            return lesser(greater(from[k], to[k]), INT32_MAX - ahead) + ahead;
        };
        return {make_vec<N>(low), make_vec<N>(high)};
    }
};

/// Columns are cut into groups of eight shots: as many as the widest lanes, and few enough that one shot's numbers lie
/// in a couple of cache lines.
inline constexpr u32 group_size = 8, groups_a_block = block_size / group_size;

/// One vector for each shot of a group, a column for each axis.
template <std::size_t N>
struct Columns {
    u32 axis[N][group_size];

    [[nodiscard]] SALVO_INLINE Vec<N> get(u32 slot) const noexcept {
        return make_vec<N>([&](std::size_t k) { return static_cast<i32>(axis[k][slot % group_size]); });
    }
};

/// A track is a line, not a point: at tick `now` its shot is at `base + move * now` and came from `move` before that,
/// all modulo 2^32. So flying straight writes nothing. `move` is the last step as it really was, which is not the
/// velocity for a shot that is fresh, edited or saturated; such a shot is given a new line at its next step.
template <std::size_t N>
struct Tracks {
    Columns<N> base, move;

    [[nodiscard]] SALVO_INLINE Vec<N> pos(u32 slot, u32 now) const noexcept {
        const u32 lane = slot % group_size;
        return make_vec<N>(
            [&](std::size_t k) { return static_cast<i32>(base.axis[k][lane] + move.axis[k][lane] * now); });
    }
    [[nodiscard]] SALVO_INLINE Vec<N> prev(u32 slot, u32 now) const noexcept {
        const Vec<N> to = pos(slot, now);
        return make_vec<N>(
            [&](std::size_t k) { return static_cast<i32>(static_cast<u32>(to[k]) - move.axis[k][slot % group_size]); });
    }

    /// Sets the line on which the step that ends at tick `now` goes from `from` to `to`.
    SALVO_INLINE void set_step(u32 slot, Vec<N> from, Vec<N> to, u32 now) noexcept {
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            const u32 step = static_cast<u32>(to[k]) - static_cast<u32>(from[k]);
            move.axis[k][slot % group_size] = step;
            base.axis[k][slot % group_size] = static_cast<u32>(to[k]) - step * now;
        }
    }
};

/// When a shot next needs the general step. Until then it follows its track, or its table moves it. Waking it early
/// costs time and changes no result, so ticks are kept modulo 2^16, and a shot that nothing happens to for longer is
/// woken anyway.
using WakeTime = u16;
inline constexpr u32 longest_sleep = UINT16_MAX;

/// A kernel may fetch rows this far past those that it reads, so they must have an address.
inline constexpr u32 blocks_ahead = 3;

/// What a kernel sees of a run of blocks. Dead lanes hold old values or zeros, and `live` masks them out.
template <std::size_t N>
struct Blocks {
    const Tracks<N>* tracks;
    const Columns<N>* halves;
    const WakeTime* wake_times;
    const i32* widest;  ///< For each block, at least its largest half. A scan that trusts it reads a third less.
    const u64* live;
    u32 count, now;
};

/// A kernel's answer for a run of blocks: the slots that passed its test.
struct Selection {
    static constexpr u32 most_blocks = 64;
    u64 blocks;              ///< The blocks with any.
    u64 lanes[most_blocks];  ///< Which, in each block.

    /// Calls `visit(slot)` for each, given the first block of the run.
    SALVO_INLINE void each(u32 first, auto visit) const {
        each_scattered(blocks, lanes, [&](u32 place) { visit(first * block_size + place); });
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

#define SALVO_KERNELS "../storage/tracks.inl"
#include "../simd/each_back_end.inl"
