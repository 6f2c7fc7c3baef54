// Who touches whom, between two lists of boxes.
#pragma once

#include "detail/collide/broad/pair_finder.hpp"
#include "span.hpp"

#include <span>

namespace salvo {
inline namespace SALVO_ABI {

/// Finds overlapping boxes. It keeps only working memory, so reusing one allocates nothing once it has grown.
template <std::size_t N>
class Overlaps {
public:
    /// Every overlapping pair once, sorted by `(a, b)`. The list is valid until the next call.
    std::span<const Hit> find(std::span<const Span<N>> boxes_a, std::span<const Span<N>> boxes_b) {
        return finder_.find(boxes_a, boxes_b);
    }

private:
    detail::PairFinder<N> finder_;
};

}  // namespace SALVO_ABI
}  // namespace salvo
