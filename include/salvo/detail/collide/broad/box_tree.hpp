// A tree of bounds over a BoxIndex, for finding the nearest boxes however far away or rare they are.
//
// An index keeps its entries in the order of their cells, so neighbours in that list lie close together. A node is just
// the bounds of a run of entries, or of a run of nodes, and so the tree needs no sorting.
#pragma once

#include "../../core/parameters.hpp"
#include "box_index.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A search for what is nearest to a point.
template <std::size_t N>
struct NearestSearch {
    Vec<N> point;
    u32 layers;
    u64 limit;  ///< Nothing at a greater squared distance is wanted. It may shrink as the search goes on.
};

/// The columns of some boxes. The widest lanes may start at the last.
struct BoxColumns {
    const u32* faces;    ///< The low ones, and then the high ones.
    const u32* layers;   ///< Null if every box is on every layer.
    std::size_t stride;  ///< From one face to the next.
    u32 size;
};

/// Of a run of boxes, those that may be within a limit, and about the nearest of them.
struct NearBoxes {
    u64 members;
    u32 nearest;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

#define SALVO_KERNELS "../collide/broad/box_tree.inl"
#include "../../simd/each_back_end.inl"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
class BoxTree {
public:
    void assign(const BoxIndex<N>& index);

    /// Calls `visit(index)`, roughly nearest first, for each box that shares a layer and is within the limit, and for
    /// a few others. Distances are to what is left of a box when each face has moved in by `inset`.
    void each_near(const BoxIndex<N>& index, const NearestSearch<N>& search, i32 inset,
                   FunctionRef<void(u32)> visit) const;

private:
    static constexpr u32 fan = block_size, most_levels = 6;

    /// Level 0 is the entries.
    [[nodiscard]] BoxColumns level(const BoxIndex<N>& index, u32 number) const noexcept {
        if (number == 0) {
            const BoxEntries all = index.entries();
            return {all.columns, index.layered() ? all.columns + (2 * N + 1) * all.stride : nullptr, all.stride,
                    index.size()};
        }
        const u32 size = ends_[number] - ends_[number - 1];
        const u32* const faces = &nodes_[(2 * N + 1) * ends_[number - 1]];
        return {faces, index.layered() ? faces + 2 * N * size : nullptr, size, size};
    }

    /// Searches the run of a level that begins at `first`.
    void search_run(const BoxIndex<N>& index, u32 number, u32 first, const NearestSearch<N>& search, i32 inset,
                    FunctionRef<void(u32)> visit) const {
        const BoxColumns own = level(index, number);
        for (u64 left = first_bits(lesser(own.size - first, fan)); left != 0;) {
            const u64 limit = search.limit;
            const NearBoxes found = SALVO_DISPATCH(near_boxes(own, first, left, search, inset));
            left = found.members;
            // The nearest is likely to shrink the limit, which rules out most of the rest.
            for (bool is_first = true; left != 0 && search.limit == limit; is_first = false) {
                const u32 i = is_first ? found.nearest : lowest_bit(left);
                left ^= bit_of(i);
                if (number == 0)
                    visit(own.faces[2 * N * own.stride + first + i]);
                else
                    search_run(index, number - 1, (first + i) * fan, search, inset, visit);
            }
        }
    }

    std::vector<u32> nodes_;
    u32 ends_[most_levels]{};  ///< The number of nodes up to and including each level.
    u32 top_ = 0;              ///< The level that is a single run.
};

template <std::size_t N>
void BoxTree<N>::assign(const BoxIndex<N>& index) {
    top_ = 0;
    for (u32 size = index.size(); size > fan; ++top_) {
        size = (size - 1) / fan + 1;
        ends_[top_ + 1] = ends_[top_] + size;
    }
    nodes_.resize((2 * N + 1) * ends_[top_] + 8);
    for (u32 number = 0; number < top_; ++number)
        SALVO_DISPATCH(bound_runs<N>(level(index, number), &nodes_[(2 * N + 1) * ends_[number]]));
}

template <std::size_t N>
void BoxTree<N>::each_near(const BoxIndex<N>& index, const NearestSearch<N>& search, i32 inset,
                           FunctionRef<void(u32)> visit) const {
    // A face that has saturated is not as far out as it should be.
    const Span<N>& all = index.hull();
    const bool is_exact =
        on_all_axes<N>([&](std::size_t k) { return all.min[k] != INT32_MIN && all.max[k] != INT32_MAX; });
    if (search.layers != 0 && index.size() != 0) search_run(index, top_, 0, search, is_exact ? inset : 0, visit);
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
