// What the kernels work on. Each back end includes this before it switches instruction sets, so that nothing shared is
// compiled for one of them.
#pragma once

#include "../../shot.hpp"
#include "../tracks.hpp"

#include <cstring>
#include <span>

namespace salvo::inline v1::detail {

/// A coarse picture of where targets are, over two axes. It wraps round, so it needs no edges: a far-away target just
/// marks cells that it does not deserve.
struct Chart {
    static constexpr u32 side_bits = 9, side = 1 << side_bits, words = side * side / 32;
    const u32* cells;  ///< A bit for each cell in which a shot of ordinary reach may touch a target.
    u32 axis[2];
    u32 shift[2];  ///< A cell is 2^shift units wide.
    i32 reach;     ///< The most half plus last step that is ordinary.
};

/// Each axis is cut into strips, and each strip has two rows with a bit for each box: those that begin by the end of
/// the strip, and those that end after its start. A query of any size ANDs two rows an axis.
template <std::size_t N>
struct StripTables {
    static constexpr u32 most_boxes = 512, most_words = most_boxes / 32;
    struct Axis {
        u32 *begun, *unended;
        i32 first, last;  ///< Coordinates past these belong to the outer strips.
        u32 shift;

        [[nodiscard]] SALVO_INLINE u32 strip(i32 at) const noexcept {
            return (static_cast<u32>(clamped(at, first, last)) - static_cast<u32>(first)) >> shift;
        }
    };
    Axis axes[N];
    u32 words;  ///< In a row: 8 or 16.
};

/// The boxes that each of up to 64 queries may overlap.
struct Nearby {
    u64 queries;            ///< The queries with any.
    u32 words[block_size];  ///< For each query, the words of its row that are not 0.
    u32 rows[block_size][StripTables<2>::most_words];
};

}  // namespace salvo::inline v1::detail
