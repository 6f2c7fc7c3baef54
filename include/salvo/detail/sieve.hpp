// Clears most shots of suspicion with a test in the lanes, so that exact work is left for the few near a target.
#pragma once

#include "boxes.hpp"
#include "sample.hpp"

namespace salvo::inline v1::detail {

template <std::size_t N>
class Sieve {
public:
    /// The suspects of the last `sift`, in slot order. Each box holds its shot's swept box, and may be a little more.
    [[nodiscard]] std::span<const Span<N>> boxes() const noexcept { return boxes_.all(); }
    [[nodiscard]] u32 slot(u32 suspect) const noexcept { return ids_[suspect].index; }

    /// Lists every live shot whose swept box overlaps a target, and some others.
    void sift(Store<N>& store, std::span<const Span<N>> targets) {
        ids_.clear(), boxes_.clear(), giants_ = false;
        if (targets.empty() || store.slots().size() == 0) return;
        remeasure_some(store);
        Span<N> all;
        bool charted = false;
        if (targets.size() > few_boxes) {
            all = hull_of(targets);
            if (all.empty()) return;
            charted = store.slots().size() >= 256 + 6 * targets.size() && draw(store, targets, all);
            targets = {&all, 1};
        }
        const auto mark = [&](const Blocks<N>& in, Marks& marks) {
            with_kernels([&]<class Kernels>(Kernels) {
                charted ? Kernels::on_chart(in, chart_, marks) : Kernels::near_any(in, targets, marks);
            });
        };
        store.scan(0, store.slots().blocks(), mark,
                   [&](u32 first, const Marks& marks) { list(store, first, marks, charted ? chart_.half : -1); });
    }

    /// Round shapes reach where saturated boxes cannot: to the last coordinate, and farther than 2^31 from a centre.
    /// `at_the_end` says whether a target reaches that last coordinate.
    void make_safe(const Store<N>& store, bool at_the_end) noexcept {
        if (!at_the_end && !giants_) return;
        for (u32 suspect = 0; suspect < boxes_.size(); ++suspect) {
            Span<N>& box = boxes_[suspect];
            box.min = make_vec<N>([&](std::size_t k) { return lesser(box.min[k], INT32_MAX - 1); });
            if (store.widest(slot(suspect) / block_size) == INT32_MAX) box = {nowhere<N>.max, nowhere<N>.min};
        }
    }

private:
    static constexpr u32 dense = 12;  // suspects a block, from which whole blocks in the lanes beat one shot at a time

    /// Goes round the blocks, so that a huge shot does not cast suspicion on its neighbours long after it has gone.
    void remeasure_some(Store<N>& store) noexcept {
        constexpr u32 sifts_a_round = 512;
        const u32 blocks = store.slots().blocks();
        for (credit_ += blocks; credit_ >= sifts_a_round; credit_ -= sifts_a_round)
            store.remeasure(measured_ = (measured_ + 1) % blocks);
    }

    void list(const Store<N>& store, u32 first, const Marks& marks, i32 ordinary_half) {
        u32 count = 0, blocks = 0, last = first;
        for (const u32 block : SetBits{marks.blocks}) {
            count += count_bits(marks.lanes[block]), ++blocks, last = first + block + 1;
            giants_ |= store.widest(first + block) == INT32_MAX;
        }
        ShotId* id = ids_.extend(count);
        Span<N>* box = boxes_.extend(count);
        if (count > dense * blocks) return write_boxes(store, first, last, marks.lanes, id, box);

        u32 marked[dense * Marks::most_blocks + list_slack];
        for (const u32 slot : std::span(marked, marks.list(first, marked))) {
            // Only its track is in cache, so an ordinary shot stands in with the widest half of its block.
            const i32 widest = store.widest(slot / block_size);
            const Vec<N> half =
                widest <= ordinary_half ? make_vec<N>([&](std::size_t) { return widest; }) : store.half(slot);
            (id++)->index = slot;
            *box++ = Path<N>{store.prev(slot), store.pos(slot), half}.swept();
        }
    }

    /// Finds a size and a speed that nearly all shots are within. The rest are suspects wherever they are, so that one
    /// huge or very fast shot does not blur the chart for the others.
    void choose_limits(const Store<N>& store) noexcept {
        const Slots& slots = store.slots();
        const auto limit = [&](auto measure) {
            const Sample<i32> sample(slots.blocks(), [&](std::size_t block) {
                const u32 slot = slots.live_from(static_cast<u32>(block) * block_size);
                const Vec<N> v = measure(store.path(slot != Slots::none ? slot : slots.live_from(0)));
                u64 most = 0;
                for (std::size_t k = 0; k < N; ++k) most = greater(most, magnitude(v[k]));
                return static_cast<i32>(lesser<u64>(most + most / 4, Chart::most_limit));
            });
            // A limit that is too low costs far more than one that is too high.
            return lesser(sample.highest(), 2 * sample.high());
        };
        chart_.half = limit([](const Path<N>& path) { return path.half; });
        chart_.move = limit([](const Path<N>& path) { return path.to - path.from; });
    }

    /// Draws the chart, unless so much of it would be marked that it cannot repay the drawing.
    bool draw(const Store<N>& store, std::span<const Span<N>> targets, const Span<N>& all) {
        choose_limits(store);
        choose_cells(targets, busy_part(targets, all));
        u64 area = 0;
        for (const Span<N>& target : targets)
            if (!target.empty()) area += u64{cells_of(target, 0).count} * cells_of(target, 1).count;
        if (area > u64{cells_of(all, 0).count} * cells_of(all, 1).count / 2) return false;

        u32* cells = cells_.remake_zeroed(Chart::words);
        chart_.cells = cells;
        for (const Span<N>& target : targets) {
            if (target.empty()) continue;
            const Run rows = cells_of(target, 1);
            for (Run run = cells_of(target, 0); run.count != 0;) {
                const u32 count = lesser(run.count, 32 - run.first % 32);
                const u32 bits = (UINT32_MAX >> (32 - count)) << (run.first % 32), word = run.first % Chart::side / 32;
                for (u32 row = 0; row < rows.count; ++row)
                    cells[(rows.first + row) % Chart::side * (Chart::side / 32) + word] |= bits;
                run.first += count, run.count -= count;
            }
        }
        return true;
    }

    /// Picks the two axes over which the targets spread most, and cells as fine as is worth drawing.
    void choose_cells(std::span<const Span<N>> targets, const Span<N>& busy) {
        const auto width = [](const Span<N>& box, std::size_t k) { return magnitude(i64{box.max[k]} - box.min[k]); };
        u32 skipped = 2;
        if constexpr (N == 3)
            for (u32 k = 0; k < 2; ++k)
                if (width(busy, k) < width(busy, skipped)) skipped = k;
        for (u32 i = 0; i < 2; ++i) {
            const u32 k = chart_.axis[i] = i + (i >= skipped);
            const Sample<i32> sizes(targets.size(),
                                    [&](std::size_t t) { return saturate(static_cast<i64>(width(targets[t], k))); });
            const u32 shift = greater(shift_below(width(busy, k) * 3 / 4, Chart::side),
                                      shift_below(static_cast<u64>(sizes.median() + 2 * reach()), 4));
            chart_.shift[i] = lesser(shift, 32 - Chart::side_bits);
        }
    }

    [[nodiscard]] i64 reach() const noexcept { return i64{chart_.half} + chart_.move; }

    /// Cells along one of the chart's axes, to be taken modulo its side.
    struct Run {
        u32 first, count;
    };

    /// The cells from which an ordinary shot may touch `box`.
    [[nodiscard]] Run cells_of(const Span<N>& box, u32 i) const noexcept {
        const i64 first = (i64{box.min[chart_.axis[i]]} - reach()) >> chart_.shift[i];
        const i64 last = (i64{box.max[chart_.axis[i]]} + reach()) >> chart_.shift[i];
        return {static_cast<u32>(first), static_cast<u32>(lesser<i64>(last - first + 1, Chart::side))};
    }

    Scratch<ShotId> ids_;
    Scratch<Span<N>> boxes_;
    Scratch<u32> cells_;
    Chart chart_{};
    bool giants_ = false;  ///< Whether a suspect's size may have saturated.
    u32 credit_ = 0, measured_ = 0;
};

}  // namespace salvo::inline v1::detail
