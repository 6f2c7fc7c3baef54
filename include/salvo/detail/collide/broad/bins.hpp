// Cuts a great many boxes into bins of a few hundred in one pass, where halving would take several.
#pragma once

#include "../../../span.hpp"
#include "../../core/bitset.hpp"
#include "../../core/buffer.hpp"
#include "sample.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A stack of boxes, each with the index that it had in its own list.
template <std::size_t N>
struct IndexedBoxes {
    Scratch<Span<N>> boxes;
    Scratch<u32> indices;

    struct Range {
        std::size_t first, last;
        [[nodiscard]] std::size_t size() const noexcept { return last - first; }
    };

    [[nodiscard]] std::size_t size() const noexcept { return boxes.size(); }
    [[nodiscard]] std::span<const Span<N>> in(Range range) const {
        return boxes.all().subspan(range.first, range.size());
    }

    void clear() noexcept {
        boxes.clear();
        indices.clear();
    }
    void push(const Span<N>& box, u32 index) {
        boxes.push(box);
        indices.push(index);
    }

    /// Becomes those of a list, from `first` on, that are not empty.
    void fill(std::span<const Span<N>> from, std::size_t first) {
        clear();
        for (std::size_t i = first; i < from.size(); ++i)
            if (!from[i].empty()) push(from[i], static_cast<u32>(i));
    }

    /// Appends a copy of those in `range` that pass `test(box, index)`, and gives where they are.
    template <class Test>
    Range copy_if(Range range, Test test) {
        Span<N>* box = boxes.room(range.size());
        u32* index = indices.room(range.size());
        const std::size_t start = size();
        for (std::size_t first = range.first; first < range.last; first += block_size) {
            const Span<N>* const from = &boxes[first];
            const u32* const numbers = &indices[first];
            // A mask first, since a branch on each test would be mispredicted.
            u64 passed = 0;
            const std::size_t count = lesser<std::size_t>(range.last - first, block_size);
            for (std::size_t i = 0; i < count; ++i) passed |= u64{test(from[i], numbers[i])} << i;
            for (const u32 i : SetBits{passed}) {
                *box++ = from[i];
                *index++ = numbers[i];
            }
        }
        boxes.end_at(box);
        indices.end_at(index);
        return {start, size()};
    }

    /// Appends a copy of those in `range` to each bin that `bins_of(box, put)` names by calling `put(bin)`, bin after
    /// bin. `ends` has an item for each bin, which starts as 0 and becomes where that bin ends.
    template <class BinsOf>
    void distribute(Range range, std::span<std::size_t> ends, BinsOf bins_of) {
        for (const Span<N>& box : in(range)) bins_of(box, [&](u32 bin) { ++ends[bin]; });
        std::size_t total = size();
        for (std::size_t& end : ends) total += std::exchange(end, total);
        indices.extend(total - size());
        boxes.extend(total - size());  // `size` is that of `boxes`
        Span<N>* const box = boxes.data();
        u32* const index = indices.data();
        for (std::size_t i = range.first; i < range.last; ++i)
            bins_of(Span<N>(box[i]), [&](u32 bin) {
                box[ends[bin]] = box[i];
                index[ends[bin]++] = index[i];
            });
    }

    void cut_at(std::size_t end) noexcept {
        boxes.end_at(boxes.data() + end);
        indices.end_at(indices.data() + end);
    }
};

/// A grid of bins. A box belongs to the bin of its lowest corner, so it is in just one. Boxes too large for that share
/// one more bin, after those of the grid.
template <std::size_t N>
class Bins {
public:
    /// `boxes` are not empty.
    explicit Bins(std::span<const Span<N>> boxes) noexcept : dense_(dense_part(boxes, hull_of(boxes))) {
        for (std::size_t k = 0; k < N; ++k) {
            const Sample<i64> sizes(boxes.size(), [&](std::size_t i) { return width_of(boxes[i], k); });
            ordinary_[k] = 2 * sizes.high();
            shift_[k] = shift_below(static_cast<u64>(width_of(dense_, k)), 1);
        }
        // Halve the widest bins until they hold few enough, but keep them wider than a box.
        while (u64{count()} * boxes_a_bin < boxes.size()) {
            std::size_t widest = 0;
            for (std::size_t k = 1; k < N; ++k)
                if ((i64{1} << shift_[k]) / ordinary_[k] > (i64{1} << shift_[widest]) / ordinary_[widest]) widest = k;
            if ((i64{1} << shift_[widest]) / ordinary_[widest] < 4) break;
            --shift_[widest];
        }
    }

    [[nodiscard]] u32 count() const noexcept {
        u32 bins = 1;
        for (std::size_t k = 0; k < N; ++k) bins *= strip(k, INT32_MAX) + 1;
        return bins;
    }

    [[nodiscard]] SALVO_INLINE u32 home_of(const Span<N>& box) const noexcept {
        if (!on_all_axes<N>([&](std::size_t k) { return width_of(box, k) <= ordinary_[k]; })) return count();
        u32 bin = 0;
        SALVO_UNROLL
        for (std::size_t k = N - 1; k < N; --k) bin = bin * (strip(k, INT32_MAX) + 1) + strip(k, box.min[k]);
        return bin;
    }

    /// Calls `visit(bin)` for each whose boxes `query` may overlap.
    template <std::size_t K = N - 1, class Visit>
    SALVO_INLINE void each_near(const Span<N>& query, Visit visit, u32 outer = 0) const {
        u32 bin = outer * (strip(K, INT32_MAX) + 1);
        const u32 last = bin + strip(K, query.max[K]);
        for (bin += strip(K, query.min[K] - ordinary_[K]); bin <= last; ++bin) {
            if constexpr (K == 0)
                visit(bin);
            else
                each_near<K - 1>(query, visit, bin);
        }
    }

private:
    static constexpr u32 boxes_a_bin = 400;

    [[nodiscard]] SALVO_INLINE u32 strip(std::size_t k, i64 at) const noexcept {
        return static_cast<u32>((clamped<i64>(at, dense_.min[k], dense_.max[k]) - dense_.min[k]) >> shift_[k]);
    }

    Span<N> dense_;
    i64 ordinary_[N];  ///< The widest that a box in a bin may be.
    u32 shift_[N];     ///< A bin is 2^shift units wide.
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
