// Pairs up many queries with a few hundred boxes, through bit masks.
#pragma once

#include "../../core/buffer.hpp"
#include "../../simd/dispatch.hpp"
#include "sample.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
class Strips {
public:
    static constexpr u32 most_boxes = StripTables::most_boxes;

    /// Indexes `boxes`, whose hull `all` is not empty, finely enough to repay `queries` queries.
    void build(std::span<const Span<N>> boxes, const Span<N>& all, std::size_t queries) {
        const Span<N> busy = busy_part(boxes, all);
        const u32 strips = queries < 64 ? 64 : queries < 4096 ? 128 : 256;
        tables_.row_bits = boxes.size() <= 256 ? 3 : 4;
        tables_.rows = rows_.remake_zeroed((2 * N * strips) << tables_.row_bits);
        for (u32 i = 0; i < StripTables::period; ++i) {
            const u32 k = i % N, is_max = i / N % 2;
            tables_.first[i] = busy.min[k], tables_.last[i] = busy.max[k] - 1;
            tables_.shift[i] = shift_below(static_cast<u64>(i64{busy.max[k]} - 1 - busy.min[k]), strips);
            tables_.start[i] = 2 * strips * k + is_max;
        }
        with_kernels([&]<class Kernels>(Kernels) { Kernels::fill_strips(tables_, strips, boxes); });
    }

    /// Calls `visit(query, box)`, in order, for each pair that may overlap. Takes up to 64 queries.
    template <class Visit>
    SALVO_INLINE void candidates(std::span<const Span<N>> queries, Visit visit) const {
        Nearby found;
        with_kernels([&]<class Kernels>(Kernels) { Kernels::nearby(tables_, queries, found); });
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
