// Finds the overlapping pairs of two lists of boxes, at a cost that follows inputs plus hits.
#pragma once

#include "bins.hpp"
#include "strips.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Strips handle a few hundred boxes at once, so more are first sorted into bins. Where a bin still has too many, or
/// they are so bunched that strips cannot tell them apart, they are split in two, and each half meets the queries that
/// reach it.
template <std::size_t N>
class PairFinder {
public:
    /// Every overlapping pair once, sorted. The list is valid until the next call.
    std::span<Hit> find(std::span<const Span<N>> queries, std::span<const Span<N>> boxes);

private:
    static constexpr std::size_t few = 4;  // boxes, that are quicker to try than to index
    using Range = typename IndexedBoxes<N>::Range;

    /// Appends the hits of the leading queries, in order, for as long as that is cheap. Says how many it did.
    std::size_t pair_directly(std::span<const Span<N>> queries, std::span<const Span<N>> boxes) {
        if (queries.size() <= 8 || boxes.size() <= few || queries.size() * u64{boxes.size()} <= 512) {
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

    /// Appends the hits between two ranges, in any order.
    void pair_ranges(Range queries, Range boxes) {
        const std::size_t before = hits_.size(), done = pair_directly(queries_.in(queries), boxes_.in(boxes));
        for (Hit& hit : hits_.all().subspan(before))
            hit = {queries_.indices[queries.first + hit.a], boxes_.indices[boxes.first + hit.b]};
        if (done != queries.size()) split({queries.first + done, queries.last}, boxes);
    }

    /// The same for all of both lists, by bins.
    void pair_by_bins(Range queries, Range boxes) {
        const Bins<N> bins(boxes_.in(boxes));
        const u32 count = bins.count();
        std::size_t* const ends = starts_.remake_zeroed(2 * std::size_t{count} + 1);
        const std::span query_ends(ends, count), box_ends(ends + count, count + 1);
        boxes_.distribute(boxes, box_ends, [=](const Span<N>& box, auto put) { put(bins.home_of(box)); });
        queries_.distribute(queries, query_ends, [=](const Span<N>& query, auto put) { bins.each_near(query, put); });

        Range near_bin{queries.last, queries.last}, in_bin{boxes.last, boxes.last};
        for (u32 i = 0; i < count; ++i) {
            near_bin = {near_bin.last, query_ends[i]};
            in_bin = {in_bin.last, box_ends[i]};
            pair_ranges(near_bin, in_bin);
        }
        if (in_bin.last != box_ends[count]) pair_ranges(queries, {in_bin.last, box_ends[count]});
    }

    /// The same, by halves.
    void split(Range queries, Range boxes) {
        if (boxes.size() <= few) return pair_ranges(queries, boxes);
        const Cut cut = choose_cut(boxes);
        for (const bool upper : {false, true}) {
            const Range half = boxes_.copy_if(
                boxes, [=](const Span<N>& box, u32 index) { return (cut.key(box, index) >= cut.at) == upper; });
            const Span<N> all = hull_of(boxes_.in(half));
            const Range reaching =
                queries_.copy_if(queries, [=](const Span<N>& query, u32) { return query.overlaps(all); });
            pair_ranges(reaching, half);
            queries_.cut_at(reaching.first);
            boxes_.cut_at(half.first);
        }
    }

    struct Cut {
        std::size_t face;  ///< A min on an axis below N, and then a max.
        i64 at;

        /// The index breaks ties, so that even equal boxes can be parted.
        [[nodiscard]] SALVO_INLINE i64 key(const Span<N>& box, u32 index) const noexcept {
            i32 coordinate = 0;
            std::memcpy(&coordinate, reinterpret_cast<const std::byte*>(&box) + sizeof(i32) * face, sizeof(i32));
            return (i64{coordinate} << 32) | index;
        }
    };

    /// The median of the face that varies most. Judging all 2N faces, and not centres, sends long boxes apart from
    /// short ones. No box fills half of a sample of more than four, so neither half is empty.
    Cut choose_cut(Range range) const {
        Cut best{};
        i64 most = -1;
        for (Cut cut{}; cut.face < 2 * N; ++cut.face) {
            const Sample<i64> keys(range.size(), [&](std::size_t i) {
                return cut.key(boxes_.boxes[range.first + i], boxes_.indices[range.first + i]);
            });
            if (const i64 width = (keys.high() >> 32) - (keys.low() >> 32); width > most) {
                most = width;
                best = {cut.face, keys.median()};
            }
        }
        return best;
    }

    /// A stable counting sort by a field whose values are below `limit`.
    void sort_by(const Scratch<Hit>& from, Scratch<Hit>& to, u32 Hit::* field, std::size_t limit) {
        std::size_t* starts = starts_.remake_zeroed(limit);
        for (const Hit& hit : from.all()) ++starts[hit.*field];
        for (std::size_t i = 0, sum = 0; i < limit; ++i) sum += std::exchange(starts[i], sum);
        to.remake(from.size());
        for (const Hit& hit : from.all()) to[starts[hit.*field]++] = hit;
    }

    Strips<N> strips_;
    IndexedBoxes<N> queries_, boxes_;
    Scratch<Hit> hits_, spare_;
    Scratch<std::size_t> starts_;
};

template <std::size_t N>
std::span<Hit> PairFinder<N>::find(std::span<const Span<N>> queries, std::span<const Span<N>> boxes) {
    SALVO_ASSERT(queries.size() <= UINT32_MAX && boxes.size() <= UINT32_MAX, "salvo: a list of over 2^32 boxes");
    queries = queries.first(lesser<std::size_t>(queries.size(), UINT32_MAX));
    boxes = boxes.first(lesser<std::size_t>(boxes.size(), UINT32_MAX));
    hits_.clear();
    const std::size_t done = pair_directly(queries, boxes);
    if (done == queries.size()) return hits_.all();

    // It is the boxes that are split, so the shorter list had better play that part.
    const bool swapped = queries.size() - done < boxes.size();
    const std::size_t before = hits_.size();
    (swapped ? boxes_ : queries_).fill(queries, done);
    (swapped ? queries_ : boxes_).fill(boxes, 0);
    const Range all_queries{0, queries_.size()}, all_boxes{0, boxes_.size()};
    if (all_boxes.size() > Strips<N>::most_boxes)
        pair_by_bins(all_queries, all_boxes);
    else
        done == 0 ? pair_ranges(all_queries, all_boxes) : split(all_queries, all_boxes);
    if (swapped)
        for (Hit& hit : hits_.all().subspan(before)) std::swap(hit.a, hit.b);
    sort_by(hits_, spare_, &Hit::b, boxes.size());
    sort_by(spare_, hits_, &Hit::a, queries.size());
    return hits_.all();
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class PairFinder<2>;
SALVO_INSTANTIATE template class PairFinder<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
