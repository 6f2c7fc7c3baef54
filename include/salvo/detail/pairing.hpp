// Finds the overlapping pairs of two lists of boxes, at a cost that follows inputs plus hits.
#pragma once

#include "strips.hpp"

namespace salvo::inline v1::detail {

/// Boxes that can be picked out and reordered, and the index that each had.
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

    /// Brings those that pass `test(box, index)` to the front of the range, and says where they end.
    template <class Test>
    std::size_t partition(Range range, Test test) {
        Span<N>* const box = boxes.data();
        u32* const index = indices.data();
        std::size_t end = range.first;
        for (std::size_t i = range.first; i < range.last; ++i) {
            const bool passes = test(box[i], index[i]);
            std::swap(box[i], box[end]), std::swap(index[i], index[end]);
            end += passes;
        }
        return end;
    }
};

/// Strips settle a few hundred boxes at once. When there are more, or they are so bunched that strips cannot tell them
/// apart, the boxes are split in two, and each half meets the queries that reach it.
template <std::size_t N>
class Pairing {
public:
    std::span<const Hit> find(std::span<const Span<N>> queries, std::span<const Span<N>> boxes) {
        SALVO_ASSERT(queries.size() <= UINT32_MAX && boxes.size() <= UINT32_MAX, "salvo: a list of over 2^32 boxes");
        queries = queries.first(lesser<std::size_t>(queries.size(), UINT32_MAX));
        boxes = boxes.first(lesser<std::size_t>(boxes.size(), UINT32_MAX));
        hits_.clear();
        const std::size_t done = settle(queries, boxes);
        if (done == queries.size()) return hits_.all();

        queries_.fill(queries, done);
        boxes_.fill(boxes, 0);
        split({0, queries_.size()}, {0, boxes_.size()});
        sort_by(hits_, spare_, &Hit::b, boxes.size());
        sort_by(spare_, hits_, &Hit::a, queries.size());
        return hits_.all();
    }

private:
    using Range = typename NumberedBoxes<N>::Range;

    /// Appends the hits of the leading queries, in order, for as long as that is cheap. Says how many it did.
    std::size_t settle(std::span<const Span<N>> queries, std::span<const Span<N>> boxes) {
        if (queries.size() <= 8 || boxes.size() <= 4 || queries.size() * u64{boxes.size()} <= 512) {
            for (u32 a = 0; a < queries.size(); ++a)
                for (u32 b = 0; b < boxes.size(); ++b)
                    if (queries[a].overlaps(boxes[b])) hits_.push({a, b});
            return queries.size();
        }
        if (boxes.size() > Strips<N>::most_boxes) return 0;
        const Span<N> all = hull_of(boxes);
        if (all.empty()) return queries.size();

        strips_.build(boxes, all, queries.size());
        const std::size_t before = hits_.size();
        std::size_t done = 0, tried = 0;
        while (done < queries.size() && tried <= 4 * (done + boxes.size() + hits_.size() - before)) {
            const auto batch = queries.subspan(done, lesser<std::size_t>(queries.size() - done, block_size));
            Hit* out = hits_.room(batch.size() * boxes.size());
            strips_.candidates(batch, [&](u32 a, u32 b) {
                *out = {static_cast<u32>(done) + a, b};
                out += batch[a].overlaps(boxes[b]);
                ++tried;
            });
            hits_.end_at(out);
            done += batch.size();
        }
        return done;
    }

    /// Appends the hits between two ranges, in any order. Each keeps its members, though not their order.
    void split(Range queries, Range boxes) {
        if (queries.size() == 0 || boxes.size() == 0) return;
        const std::size_t middle = halve(boxes);
        for (const Range half : {Range{boxes.first, middle}, Range{middle, boxes.last}}) {
            if (half.size() == 0) continue;
            const Span<N> all = hull_of(boxes_.in(half));
            const Range reaching{queries.first, queries_.partition(queries, [&](const Span<N>& query, u32) {
                                     return query.overlaps(all);
                                 })};
            const std::size_t before = hits_.size(), done = settle(queries_.in(reaching), boxes_.in(half));
            for (Hit& hit : hits_.all().subspan(before))
                hit = {queries_.indices[reaching.first + hit.a], boxes_.indices[half.first + hit.b]};
            split({reaching.first + done, reaching.last}, half);
        }
    }

    /// Orders the boxes about the median of the face that varies most. Judging all 2N faces, and not centres, sends
    /// long boxes apart from short ones.
    std::size_t halve(Range range) {
        const auto face = [](const Span<N>& box, std::size_t f) { return f < N ? box.min[f] : box.max[f - N]; };
        const auto boxes = boxes_.in(range);
        std::size_t widest = 0;
        i64 most = -1;
        for (std::size_t f = 0; f < 2 * N; ++f) {
            const Sample<i32> faces(boxes.size(), [&](std::size_t i) { return face(boxes[i], f); });
            if (const i64 width = i64{faces.high()} - faces.low(); width > most) most = width, widest = f;
        }
        const auto key = [&](const Span<N>& box, u32 index) { return (i64{face(box, widest)} << 32) | index; };
        const i64 pivot = Sample<i64>(boxes.size(), [&](std::size_t i) {
                              return key(boxes[i], boxes_.indices[range.first + i]);
                          }).median();
        const std::size_t middle =
            boxes_.partition(range, [&](const Span<N>& box, u32 index) { return key(box, index) < pivot; });
        // Any cut is correct, and one that is not lopsided bounds the depth.
        const std::size_t least = range.size() / 8 + 1;
        return clamped(middle, range.first + least, range.last - least);
    }

    /// A stable counting sort by a field whose values are below `limit`.
    void sort_by(const Scratch<Hit>& from, Scratch<Hit>& to, u32 Hit::*field, std::size_t limit) {
        std::size_t* starts = starts_.remake_zeroed(limit);
        for (const Hit& hit : from.all()) ++starts[hit.*field];
        for (std::size_t i = 0, sum = 0; i < limit; ++i) sum += std::exchange(starts[i], sum);
        to.remake(from.size());
        for (const Hit& hit : from.all()) to[starts[hit.*field]++] = hit;
    }

    Strips<N> strips_;
    NumberedBoxes<N> queries_, boxes_;
    Scratch<Hit> hits_, spare_;
    Scratch<std::size_t> starts_;
};

}  // namespace salvo::inline v1::detail
