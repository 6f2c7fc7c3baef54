// Finds the overlapping pairs between two lists of boxes.
#pragma once

#include "detail/collide/broad/pair_finder.hpp"
#include "span.hpp"

#include <span>

namespace salvo {
inline namespace SALVO_ABI {

/// Finds the boxes of one list that overlap those of another. It keeps only working memory, so keep one between ticks,
/// and it stops allocating once that has grown.
template <std::size_t N>
class Overlaps {
public:
    /// Gives every overlapping pair once, sorted by `a` and then `b`. The list is valid until the next call.
    std::span<const Hit> find(std::span<const Span<N>> boxes_a, std::span<const Span<N>> boxes_b) {
        return finder_.find(boxes_a, boxes_b);
    }

private:
    detail::PairFinder<N> finder_;
};

}  // namespace SALVO_ABI
}  // namespace salvo
