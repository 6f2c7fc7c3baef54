// What the kernels work on. Each back end includes this before it switches instruction sets, so that nothing shared is
// compiled for one of them.
#pragma once

#include "../../shot.hpp"
#include "../../sprite.hpp"
#include "../core/buffer.hpp"
#include "../math/fine.hpp"
#include "../motion/rows.hpp"
#include "../storage/tracks.hpp"

#include <cstring>
#include <span>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Up to this many, testing each target costs less than one look at a chart.
inline constexpr std::size_t few_boxes = 6;

/// A coarse picture of where targets are. It wraps round, so it needs no edges: a far-away target just marks cells that
/// it does not deserve.
template <std::size_t N>
struct Chart {
    static constexpr u32 index_bits = 18, words = (1 << index_bits) / 32;  // small enough for the first cache
    static constexpr i32 most_limit = (1 << 30) - 1;

    struct Axis {
        u32 shift;  ///< A cell is 2^shift units wide.
        u32 bits;   ///< There are 2^bits of them,
        u32 place;  ///< and in a cell's index this axis starts at this bit.
    };

    const u32* cells;  ///< A bit for each cell in which an ordinary shot may touch a target.
    Axis axes[N];
    i32 half, move;  ///< The most that is ordinary: of a half, and of a last step.
};

/// Each axis is cut into strips, and each strip has two rows with a bit for each box: those that begin by the end of
/// the strip, and those that end after its start. A query of any size ANDs two rows an axis.
struct StripTables {
    static constexpr u32 most_boxes = 512, most_words = most_boxes / 32;
    /// Lists of boxes are read as plain numbers, and after this many the faces and any lanes come round again.
    static constexpr u32 period = 24;

    u32* rows;     ///< For each axis and strip, the begun row and then the unended one.
    u32 row_bits;  ///< A row has 2^row_bits words: 8 or 16.
    /// For each number of a period. A coordinate below `first` or above `last` belongs to an outer strip.
    i32 first[period], last[period];
    u32 shift[period];  ///< A strip is 2^shift units wide.
    u32 start[period];  ///< The row of the first strip: the begun one for a min, the unended one for a max.
};

/// The boxes that each of up to 64 queries may overlap.
struct Nearby {
    u32 rows[block_size * StripTables::most_words];                ///< A row for each query.
    u32 words[block_size * StripTables::most_words + list_slack];  ///< Those of `rows` that are not 0.
    u32 count;
};

/// Up to 64 pairs of a shot and a target, a column for each number, and what becomes of them.
template <std::size_t N>
struct Crossings {
    u32 pos[N][block_size], move[N][block_size];
    i32 half[N][block_size], low[N][block_size], high[N][block_size];

    u64 reached;                ///< The pairs whose swept box overlaps the target, if that is not empty.
    u64 met;                    ///< Of those, the pairs that overlap at some one instant.
    u32 entry[2 * block_size];  ///< Each one's entry time: a numerator, then a denominator.

    SALVO_INLINE void set(u32 i, const Path<N>& path, const Span<N>& target) noexcept {
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            pos[k][i] = static_cast<u32>(path.to[k]);
            move[k][i] = static_cast<u32>(path.to[k]) - static_cast<u32>(path.from[k]);
            half[k][i] = path.half[k], low[k][i] = target.min[k], high[k][i] = target.max[k];
        }
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
