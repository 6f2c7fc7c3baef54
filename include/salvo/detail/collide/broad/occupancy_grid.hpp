// A coarse bitmap of where the targets are, so that one lookup shows most shots to be far from all of them.
#pragma once

#include "../../step/pool_state.hpp"
#include "box_batch.hpp"
#include "sample.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// What a kernel reads of the grid. It wraps round, so it needs no edges: a far-away target only marks some cells
/// needlessly.
template <std::size_t N>
struct GridView {
    static constexpr u32 index_bits = 18, words = (1 << index_bits) / 32;  // small enough for the L1 cache
    static constexpr i32 most_limit = (1 << 30) - 1;

    struct Axis {
        u32 shift;  ///< A cell is 2^shift units wide.
        u32 bits;   ///< There are 2^bits of them,
        u32 place;  ///< and in a cell's index this axis starts at this bit.
    };

    const u32* cells;  ///< A bit for each cell in which an ordinary shot may touch a target.
    Axis axes[N];
    i32 half, move;  ///< The largest half and the longest last step of an ordinary shot.
};

template <std::size_t N>
class OccupancyGrid {
public:
    [[nodiscard]] const GridView<N>& view() const noexcept { return view_; }

    /// Marks the targets, whose hull is `all`. Gives false if they would mark too much for the grid to be of use.
    bool build(const PoolState<N>& pool, std::span<const Span<N>> targets, const Span<N>& all) {
        choose_limits(pool);
        choose_cells(targets, dense_part(targets, all));
        u64 marked = 0;
        for (const Span<N>& target : targets) marked += target.empty() ? 0 : cells_near(target);
        if (marked > cells_near(all) / 2) return false;

        u32* const cells = cells_.remake_zeroed(GridView<N>::words);
        view_.cells = cells;
        for (const Span<N>& target : targets)
            if (!target.empty())
                mark<N - 1>(cells, 0, make_axes<N>([&](std::size_t k) { return run_near(target, k); }));
        return true;
    }

    // For the ShotCuller.
    Scratch<u64> kept;
    Scratch<BoxBatch<N>> batches;

private:
    /// Cells along one axis, to be taken modulo their number.
    struct Run {
        u32 first, count;
    };

    /// Finds a size and a speed that nearly all shots are within. The rest are selected wherever they are, so that one
    /// huge or very fast shot does not blur the grid for the others.
    void choose_limits(const PoolState<N>& pool) noexcept {
        const SlotSet& live = pool.ids().live();
        const auto limit = [&](auto measure) {
            const Sample<i32> sample(live.blocks(), [&](std::size_t block) {
                const u32 slot = live.first_from(static_cast<u32>(block) * block_size);
                const Vec<N> v = measure(pool.columns().path(slot != SlotSet::none ? slot : live.first_from(0)));
                u64 most = 0;
                for (std::size_t k = 0; k < N; ++k) most = greater(most, magnitude(v[k]));
                return static_cast<i32>(lesser<u64>(most + most / 4, GridView<N>::most_limit));
            });
            // A limit that is too low costs far more than one that is too high.
            return lesser(sample.highest(), 2 * sample.high());
        };
        view_.half = limit([](const Path<N>& path) { return path.half; });
        view_.move = limit([](const Path<N>& path) { return path.to - path.from; });
    }

    /// Starts with cells as fine as is worth marking, and doubles the finest until the dense part about fits. So a flat
    /// or narrow world spends its cells on the axes that tell targets apart.
    void choose_cells(std::span<const Span<N>> targets, const Span<N>& dense) noexcept {
        const auto width = [](const Span<N>& box, std::size_t k) { return magnitude(width_of(box, k)); };
        u32 shifts[N], bits[N], total = 0;
        for (std::size_t k = 0; k < N; ++k) {
            const Sample<u64> sizes(targets.size(), [&](std::size_t t) { return width(targets[t], k); });
            shifts[k] = lesser(shift_below(sizes.median() + 2 * static_cast<u64>(reach()), 4), u32{31});
            bits[k] = shift_below(width(dense, k) * 3 / 4 >> shifts[k], 1);
            total += bits[k];
        }
        for (; total > GridView<N>::index_bits; --total) {
            std::size_t finest = 0;
            for (std::size_t k = 1; k < N; ++k)
                if (bits[finest] == 0 || (bits[k] != 0 && shifts[k] < shifts[finest])) finest = k;
            ++shifts[finest];
            --bits[finest];
        }
        // Bits to spare keep what is outside the dense part from wrapping onto it.
        for (std::size_t turn = 0; turn < N * GridView<N>::index_bits && total < GridView<N>::index_bits; ++turn) {
            if (const std::size_t k = turn % N; shifts[k] + bits[k] < 32) {
                ++bits[k];
                ++total;
            }
        }

        // Each axis takes only what is left, so that no cell can lie outside the grid. Keep this loop indexed: when it
        // stores through a pointer into `axes`, GCC 12.2 at -O3 wrongly hoists a load out of it.
        u32 place = 0;
        for (std::size_t k = 0; k < N; ++k) {
            const u32 taken = lesser(bits[k], GridView<N>::index_bits - place);
            view_.axes[k] = {shifts[k], taken, place};
            place += taken;
        }
    }

    [[nodiscard]] i64 reach() const noexcept { return i64{view_.half} + view_.move; }

    /// The cells from which an ordinary shot may touch `box`.
    [[nodiscard]] Run run_near(const Span<N>& box, std::size_t k) const noexcept {
        const i64 first = (box.min[k] - reach()) >> view_.axes[k].shift,
                  last = (box.max[k] + reach()) >> view_.axes[k].shift;
        return {static_cast<u32>(first), static_cast<u32>(lesser(last - first + 1, i64{1} << view_.axes[k].bits))};
    }

    [[nodiscard]] u64 cells_near(const Span<N>& box) const noexcept {
        u64 count = 1;
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) count *= run_near(box, k).count;
        return count;
    }

    /// Marks the runs of axes 0 to K, within the plane or row whose first cell is `start`.
    template <std::size_t K>
    SALVO_INLINE void mark(u32* cells, u32 start, const Axes<Run, N>& runs) const noexcept {
        const u32 side = u32{1} << view_.axes[K].bits;
        for (Run run = runs[K]; run.count != 0;) {
            const u32 along = run.first & (side - 1), cell = start | along << view_.axes[K].place;
            u32 count = 1;
            if constexpr (K == 0) {
                count = lesser(run.count, lesser(32 - cell % 32, side - along));
                cells[cell / 32] |= UINT32_MAX >> (32 - count) << cell % 32;
            } else {
                mark<K - 1>(cells, cell, runs);
            }
            run.first += count;
            run.count -= count;
        }
    }

    Scratch<u32> cells_;
    GridView<N> view_{};
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
