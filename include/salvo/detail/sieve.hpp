// Clears most shots of suspicion with a test in the lanes, so that exact work is left for the few near a target.
#pragma once

#include "sample.hpp"
#include "simd/dispatch.hpp"
#include "store.hpp"

namespace salvo::inline v1::detail {

template <std::size_t N>
class Sieve {
public:
    /// Calls `visit(slot)`, in order, for every live shot whose swept box overlaps a target, and for some others.
    template <class Visit>
    void sift(const Store<N>& store, std::span<const Span<N>> targets, Visit visit) {
        if (targets.empty() || store.slots().size() == 0) return;
        Span<N> all;
        bool charted = false;
        if (targets.size() > few) {
            all = hull_of(targets);
            if (all.empty()) return;
            charted = store.slots().size() >= 256 + 4 * targets.size() && draw(targets, all, ordinary_reach(store));
            targets = {&all, 1};
        }
        const auto mark = [&](const Blocks<N>& in, Marks& marks) {
            with_kernels([&]<class Kernels>(Kernels) {
                charted ? Kernels::on_chart(in, chart_, marks) : Kernels::on_any(in, targets, marks);
            });
        };
        store.scan(0, store.slots().blocks(), mark, visit);
    }

private:
    static constexpr std::size_t few = 6;  // up to here, testing each costs less than one look at the chart

    /// A reach that nearly all shots are within. The rest are suspects wherever they are, so that one huge or very
    /// fast shot does not blur the chart for the others.
    static i32 ordinary_reach(const Store<N>& store) {
        const Slots& slots = store.slots();
        const Sample<i32> reaches(slots.blocks(), [&](std::size_t block) {
            const u32 slot = slots.live_from(static_cast<u32>(block) * block_size);
            const Path<N> path = store.path(slot != Slots::none ? slot : slots.live_from(0));
            u64 reach = 0;
            for (std::size_t k = 0; k < N; ++k)
                reach = greater(reach, magnitude(i64{path.to[k]} - path.from[k]) + static_cast<u64>(path.half[k]));
            return saturate(static_cast<i64>(reach + reach / 4));
        });
        return reaches.high();
    }

    /// Draws the chart, unless so much of it would be marked that it cannot repay the drawing.
    bool draw(std::span<const Span<N>> targets, const Span<N>& all, i32 reach) {
        choose_cells(targets, busy_part(targets, all), reach);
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
    void choose_cells(std::span<const Span<N>> targets, const Span<N>& busy, i32 reach) {
        const auto width = [](const Span<N>& box, std::size_t k) { return magnitude(i64{box.max[k]} - box.min[k]); };
        u32 skipped = 2;
        if constexpr (N == 3)
            for (u32 k = 0; k < 2; ++k)
                if (width(busy, k) < width(busy, skipped)) skipped = k;
        chart_.reach = reach;
        for (u32 i = 0; i < 2; ++i) {
            const u32 k = chart_.axis[i] = i + (i >= skipped);
            const Sample<i32> sizes(targets.size(),
                                    [&](std::size_t t) { return saturate(static_cast<i64>(width(targets[t], k))); });
            const u32 shift = greater(shift_below(width(busy, k) * 3 / 4, Chart::side),
                                      shift_below(static_cast<u64>(sizes.median() + 2 * i64{reach}), 4));
            chart_.shift[i] = lesser(shift, 32 - Chart::side_bits);
        }
    }

    /// Cells along one of the chart's axes, to be taken modulo its side.
    struct Run {
        u32 first, count;
    };

    /// The cells from which a shot of ordinary reach may touch `box`.
    [[nodiscard]] Run cells_of(const Span<N>& box, u32 i) const noexcept {
        const i64 first = (i64{box.min[chart_.axis[i]]} - chart_.reach) >> chart_.shift[i];
        const i64 last = (i64{box.max[chart_.axis[i]]} + chart_.reach) >> chart_.shift[i];
        return {static_cast<u32>(first), static_cast<u32>(lesser<i64>(last - first + 1, Chart::side))};
    }

    Scratch<u32> cells_;
    Chart chart_{};
};

}  // namespace salvo::inline v1::detail
