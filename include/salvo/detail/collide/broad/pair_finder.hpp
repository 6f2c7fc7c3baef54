// Finds the overlapping pairs of two lists of boxes.
#pragma once

#include "../../core/sort.hpp"
#include "box_index.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
class PairFinder {
public:
    /// Every overlapping pair once, sorted. The list is valid until the next call.
    std::span<const Hit> find(std::span<const Span<N>> queries, std::span<const Span<N>> boxes);

private:
    BoxIndex<N> index_;
    PairList pairs_;
};

template <std::size_t N>
std::span<const Hit> PairFinder<N>::find(std::span<const Span<N>> queries, std::span<const Span<N>> boxes) {
    SALVO_ASSERT(queries.size() <= UINT32_MAX && boxes.size() <= UINT32_MAX, "salvo: a list of over 2^32 boxes");
    queries = queries.first(lesser<std::size_t>(queries.size(), UINT32_MAX));
    index_.assign(boxes.first(lesser<std::size_t>(boxes.size(), UINT32_MAX)), nullptr, queries.size());
    pairs_.clear();
    BoxBatch<N> batch;
    for (std::size_t first = 0; first < queries.size(); first += block_size) {
        const std::span<const Span<N>> part =
            queries.subspan(first, lesser<std::size_t>(queries.size() - first, block_size));
        batch.members = first_bits(part.size());
        for (u32 i = 0; i < part.size(); ++i) {
            // The index finds boxes that only touch, too. Moving each face in by one leaves those out.
            batch.set(i, {make_vec<N>([&](std::size_t k) { return lesser(part[i].min[k], INT32_MAX - 1) + 1; }),
                          make_vec<N>([&](std::size_t k) { return greater(part[i].max[k], INT32_MIN + 1) - 1; })});
            batch.names[i] = static_cast<u32>(first + i);
            if (part[i].empty()) batch.members ^= bit_of(i);
        }
        index_.find_on_any_layer(batch, pairs_);
        pairs_.finish(batch.names);
    }
    sort_each_run(pairs_.sorted.all(), [](Hit a, Hit b) { return a.a == b.a; });
    return pairs_.sorted.all();
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class PairFinder<2>;
SALVO_INSTANTIATE template class PairFinder<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
