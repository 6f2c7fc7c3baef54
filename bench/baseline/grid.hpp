// A uniform grid, rebuilt each tick by a counting sort.
#pragma once

#include "box.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace baseline {

template <std::size_t N>
class Grid {
public:
    /// Borrows `boxes`. The grid covers the cube `world`; what lies outside falls in the cells at its edge.
    void build(std::span<const Span<N>> boxes, const Span<N>& world) {
        boxes_ = boxes;
        if (boxes.size() <= too_few) return;

        origin_ = world.min;
        for (bits_ = 0; cell_count() < cells_per_box * boxes.size();) ++bits_;
        for (shift_ = 0; (world.max.x - world.min.x - 1) >> (shift_ + bits_) != 0;) ++shift_;

        queries_ = 0;
        last_met_.assign(boxes.size(), 0);
        starts_.assign(cell_count() + 1, 0);
        for (const Span<N>& box : boxes) each_cell(box, [&](u32 cell) { ++starts_[cell]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        entries_.resize(starts_.back());
        for (u32 i = 0; i < boxes.size(); ++i) each_cell(boxes[i], [&](u32 cell) { entries_[--starts_[cell]] = i; });
    }

    /// Calls `found(index)` once for each box that overlaps `box`.
    SALVO_INLINE void query(const Span<N> box, auto found) {
        if (boxes_.size() <= too_few) {
            for (u32 i = 0; i < boxes_.size(); ++i)
                if (overlap(box, boxes_[i])) found(i);
            return;
        }
        ++queries_;
        each_cell(box, [&](u32 cell) {
            for (u32 at = starts_[cell]; at < starts_[cell + 1]; ++at) {
                const Span<N>& other = boxes_[entries_[at]];
                if (overlap(box, other) && std::exchange(last_met_[entries_[at]], queries_) != queries_)
                    found(entries_[at]);
            }
        });
    }

private:
    static constexpr std::size_t too_few = 4, cells_per_box = 8;

    std::size_t cell_count() const { return std::size_t{1} << (bits_ * N); }

    u32 strip(std::size_t axis, i32 at) const {
        return static_cast<u32>(std::clamp((at - origin_[axis]) >> shift_, 0, (1 << bits_) - 1));
    }

    SALVO_INLINE void each_cell(const Span<N>& box, auto visit) const {
        u32 first[3] = {}, last[3] = {};
        for_axes<N>([&](std::size_t k) {
            first[k] = strip(k, box.min[k]);
            last[k] = strip(k, box.max[k] - 1);
        });
        for (u32 z = first[2]; z <= last[2]; ++z)
            for (u32 y = first[1]; y <= last[1]; ++y)
                for (u32 x = first[0]; x <= last[0]; ++x) visit((z << bits_ | y) << bits_ | x);
    }

    std::span<const Span<N>> boxes_;
    std::vector<u32> starts_, entries_;
    std::vector<u32> last_met_;  // the query that last found each box, which may lie in several cells
    u32 queries_ = 0;
    Vec<N> origin_;
    u32 bits_ = 0;   // a side has 2^bits_ cells
    u32 shift_ = 0;  // a cell is 2^shift_ units wide
};

}  // namespace baseline
