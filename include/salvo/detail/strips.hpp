// Pairs up many queries with a few hundred boxes, through bit masks.
#pragma once

#include "buffer.hpp"
#include "sample.hpp"
#include "simd/dispatch.hpp"

namespace salvo::inline v1::detail {

template <std::size_t N>
class Strips {
public:
    static constexpr u32 most_boxes = StripTables<N>::most_boxes;

    /// Indexes `boxes`, whose hull `all` is not empty, finely enough to repay `queries` queries.
    void build(std::span<const Span<N>> boxes, const Span<N>& all, std::size_t queries) {
        const Span<N> busy = busy_part(boxes, all);
        const u32 strips = queries < 64 ? 64 : queries < 512 ? 128 : 256;
        const u32 words = tables_.words = boxes.size() <= 256 ? 8 : 16;
        u32* rows = rows_.remake_zeroed(2 * N * strips * words);
        for (std::size_t k = 0; k < N; ++k, rows += 2 * strips * words) {
            const i32 first = busy.min[k], last = busy.max[k] - 1;
            const typename StripTables<N>::Axis axis{rows, rows + strips * words, first, last,
                                                     shift_below(static_cast<u64>(i64{last} - first), strips)};
            for (u32 i = 0; i < boxes.size(); ++i) {
                axis.begun[axis.strip(boxes[i].min[k]) * words + i / 32] |= u32{1} << (i % 32);
                axis.unended[axis.strip(boxes[i].max[k]) * words + i / 32] |= u32{1} << (i % 32);
            }
            tables_.axes[k] = axis;
        }
        with_kernels([&]<class Kernels>(Kernels) { Kernels::total_strips(tables_); });
    }

    /// Calls `visit(query, box)`, in order, for each pair that may overlap. Takes up to 64 queries.
    template <class Visit>
    SALVO_INLINE void candidates(std::span<const Span<N>> queries, Visit visit) const {
        Nearby found;
        with_kernels([&]<class Kernels>(Kernels) { Kernels::nearby(tables_, queries, found); });
        for (const u32 query : SetBits{found.queries})
            for (const u32 word : SetBits{found.words[query]})
                for (const u32 bit : SetBits{found.rows[query][word]}) visit(query, word * 32 + bit);
    }

private:
    Scratch<u32> rows_;
    StripTables<N> tables_{};
};

}  // namespace salvo::inline v1::detail
