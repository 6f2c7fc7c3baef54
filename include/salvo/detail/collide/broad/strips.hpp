// Pairs up many queries with a few hundred boxes, through bit masks.
#pragma once

#include "../../core/bitset.hpp"
#include "../../simd/dispatch.hpp"
#include "sample.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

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

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

#define SALVO_KERNELS "../collide/broad/strips.inl"
#include "../../simd/each_back_end.inl"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
class Strips {
public:
    static constexpr u32 most_boxes = StripTables::most_boxes;

    /// Indexes `boxes`, whose hull `all` is not empty, as finely as is worth it for that many queries.
    void build(std::span<const Span<N>> boxes, const Span<N>& all, std::size_t queries) {
        const Span<N> dense = dense_part(boxes, all);
        const u32 strips = queries < 64 ? 64 : queries < 4096 ? 128 : 256;
        tables_.row_bits = boxes.size() <= 256 ? 3 : 4;
        tables_.rows = rows_.remake_zeroed((2 * N * strips) << tables_.row_bits);
        for (u32 i = 0; i < StripTables::period; ++i) {
            const u32 k = i % N, is_max = i / N % 2;
            tables_.first[i] = dense.min[k];
            tables_.last[i] = dense.max[k] - 1;
            tables_.shift[i] = shift_below(static_cast<u64>(i64{dense.max[k]} - 1 - dense.min[k]), strips);
            tables_.start[i] = 2 * strips * k + is_max;
        }
        SALVO_DISPATCH(fill_strips(tables_, strips, boxes));
    }

    /// Calls `visit(query, box)`, in order, for each pair that may overlap. Takes up to 64 queries.
    template <class Visit>
    SALVO_INLINE void candidates(std::span<const Span<N>> queries, Visit visit) const {
        Nearby found;
        SALVO_DISPATCH(find_in_strips(tables_, queries, found));
        for (const u32 word : std::span(found.words, found.count))
            for (const u32 bit : SetBits{found.rows[word]})
                visit(word / StripTables::most_words, word % StripTables::most_words * 32 + bit);
    }

private:
    Scratch<u32> rows_;
    StripTables tables_{};
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
