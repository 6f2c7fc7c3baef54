// A stack of boxes, each with the index that it had in its own list.
#pragma once

#include "../span.hpp"
#include "bits.hpp"
#include "buffer.hpp"

namespace salvo::inline SALVO_ABI::detail {

template <std::size_t N>
struct NumberedBoxes {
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

    void clear() noexcept { boxes.clear(), indices.clear(); }
    void push(const Span<N>& box, u32 index) { boxes.push(box), indices.push(index); }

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
            for (const u32 i : SetBits{passed}) *box++ = from[i], *index++ = numbers[i];
        }
        boxes.end_at(box), indices.end_at(index);
        return {start, size()};
    }

    /// Appends a copy of those in `range` to each bin that `bins_of(box, put)` names by calling `put(bin)`, bin after
    /// bin. `ends` has an item for each bin, which starts as 0 and becomes where that bin ends.
    template <class BinsOf>
    void deal(Range range, std::span<std::size_t> ends, BinsOf bins_of) {
        for (const Span<N>& box : in(range)) bins_of(box, [&](u32 bin) { ++ends[bin]; });
        std::size_t total = size();
        for (std::size_t& end : ends) total += std::exchange(end, total);
        indices.extend(total - size()), boxes.extend(total - size());  // `size` is that of `boxes`
        Span<N>* const box = boxes.data();
        u32* const index = indices.data();
        for (std::size_t i = range.first; i < range.last; ++i)
            bins_of(Span<N>(box[i]), [&](u32 bin) { box[ends[bin]] = box[i], index[ends[bin]++] = index[i]; });
    }

    void cut_at(std::size_t end) noexcept { boxes.end_at(boxes.data() + end), indices.end_at(indices.data() + end); }
};

}  // namespace salvo::inline SALVO_ABI::detail
