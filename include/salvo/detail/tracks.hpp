// Where shots are, in the layout that the kernels read.
#pragma once

#include "../span.hpp"
#include "bits.hpp"

namespace salvo::inline v1::detail {

/// One shot's last step.
template <std::size_t N>
struct Path {
    Vec<N> from, to, half;

    [[nodiscard]] SALVO_INLINE constexpr Span<N> swept() const noexcept {
        return {
            make_vec<N>([&](std::size_t k) { return saturate(i64{lesser(from[k], to[k])} - half[k]); }),
            make_vec<N>([&](std::size_t k) { return saturate(i64{greater(from[k], to[k])} + greater(half[k], 1)); })};
    }
};

/// The tracks of eight shots, a column for each field.
///
/// A track is a line, not a point: at tick `now` its shot is at `base + move * now` and came from `move` before that,
/// all modulo 2^32. So flying straight writes nothing. `move` is the last step as it really was, which is not the
/// velocity for a shot that is fresh, edited or saturated; such a shot is given a new line at its next step.
template <std::size_t N>
struct Tracks {
    static constexpr u32 width = 8;
    u32 base[N][width], move[N][width];
    i32 half[N][width];

    [[nodiscard]] SALVO_INLINE Vec<N> pos(u32 lane, u32 now) const noexcept {
        return make_vec<N>([&](std::size_t k) { return static_cast<i32>(base[k][lane] + move[k][lane] * now); });
    }
    [[nodiscard]] SALVO_INLINE Vec<N> extent(u32 lane) const noexcept {
        return make_vec<N>([&](std::size_t k) { return half[k][lane]; });
    }
    [[nodiscard]] SALVO_INLINE Path<N> path(u32 lane, u32 now) const noexcept {
        return {pos(lane, now - 1), pos(lane, now), extent(lane)};
    }

    /// Lays the line on which the step that ends at tick `now` goes from `from` to `to`.
    SALVO_INLINE void lay(u32 lane, Vec<N> from, Vec<N> to, u32 now) noexcept {
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            const u32 step = static_cast<u32>(to[k]) - static_cast<u32>(from[k]);
            move[k][lane] = step;
            base[k][lane] = static_cast<u32>(to[k]) - step * now;
        }
    }
};

/// What a kernel sees of a run of blocks. Dead lanes hold old values or zeros, and `live` masks them out.
template <std::size_t N>
struct Blocks {
    const Tracks<N>* tracks;
    const u32* due;
    const u64* live;
    u32 count, now;
};

/// A kernel's answer for up to 64 blocks: the slots that need a closer look.
struct Marks {
    static constexpr u32 most_blocks = 64;
    u64 blocks;              ///< The blocks with any.
    u64 lanes[most_blocks];  ///< Which, in each of those.
};

}  // namespace salvo::inline v1::detail
