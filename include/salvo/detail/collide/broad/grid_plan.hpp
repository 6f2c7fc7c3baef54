// A grid of boxes, and the choice of its cells and of the boxes that suit it.
#pragma once

#include "box_batch.hpp"
#include "sample.hpp"

#include <algorithm>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// An axis wraps round, so that a grid's size follows the number of its boxes however far apart they are.
struct GridAxis {
    u32 widest = 0;    ///< Of the boxes.
    u32 per_size = 0;  ///< 2^32 over the side of a cell.
    u32 origin = 0;    ///< The cell in which most boxes begin, so that few searches wrap.
    u32 mask = 0;      ///< One less than the number of cells, which is a power of two.
    u32 place = 0;     ///< In a cell's index, this axis starts at this bit.

    /// The cell of a coordinate, before it wraps.
    [[nodiscard]] SALVO_INLINE u32 cell(i32 coordinate) const noexcept {
        return static_cast<u32>(u64{static_cast<u32>(coordinate) ^ 0x8000'0000} * per_size >> 32) - origin;
    }
};

/// A box is in one cell, that of its lowest corner, so a search looks back by the widest box.
template <std::size_t N>
struct BoxGrid {
    GridAxis axes[N];
    Span<N> hull = nowhere<N>;
    u32 layers = all_layers;  ///< Those that any box has.
    u32 size = 0;
    u32 first_cell = 0;  ///< Where its cells begin among those of the index.
};

/// It starts from a sample, and takes all but the boxes that are far larger than most. If that proves crowded, it can
/// be refined. It affects only speed, never results.
template <std::size_t N>
class GridPlan {
public:
    /// One cell, which takes every box.
    GridPlan() noexcept {
        std::fill_n(narrowest_, N, 1);
        std::fill_n(slack_, N, UINT32_MAX);
    }

    /// `box(i)` gives one of `count`.
    template <class Box>
    GridPlan(u32 count, Box box) noexcept : GridPlan() {
        count_ = count;
        Span<N> some[2 * sample_size], all = nowhere<N>;
        std::size_t found = 0;
        for (u32 i = 0; i < std::size(some); ++i) {
            some[found] = box(static_cast<u32>(u64{count} * i / std::size(some)));
            if (!some[found].empty()) all = hull(all, some[found++]);
        }
        if (found == 0) {
            std::fill_n(slack_, N, 0);  // this grid only drops the empty ones
            return;
        }
        dense_ = dense_part<N>({some, found}, all);
        for (std::size_t k = 0; k < N; ++k) {
            usual_[k] = Sample<i32>(found, [&](std::size_t i) { return saturate(width_of(some[i], k)); }).high();
            slack_[k] = 2 * static_cast<u32>(usual_[k]);
        }
        choose_cells();
    }

    [[nodiscard]] u32 cells() const noexcept { return (axes[N - 1].mask + 1) << axes[N - 1].place; }
    /// How many boxes it was made for.
    [[nodiscard]] u32 count() const noexcept { return count_; }
    /// About how far across a cell is.
    [[nodiscard]] i64 cell_size() const noexcept {
        return lesser(tallness * sides_[0], *std::min_element(sides_ + 1, sides_ + N)) / 2 + 1;
    }
    /// Whether it takes only boxes on the same layers as one that it has chosen.
    [[nodiscard]] bool selective() const noexcept { return selective_; }

    /// It takes no empty box.
    [[nodiscard]] SALVO_INLINE bool takes(const Span<N>& box) const noexcept {
        return on_all_axes<N>(
            [&](std::size_t k) { return static_cast<u64>(width_of(box, k) - narrowest_[k]) <= slack_[k]; });
    }
    [[nodiscard]] bool takes(u32 layers) const noexcept { return layers == layers_; }

    [[nodiscard]] SALVO_INLINE u32 cell(const Span<N>& box) const noexcept {
        u32 at = axes[0].cell(box.min[0]) & axes[0].mask;
        SALVO_UNROLL
        for (std::size_t k = 1; k < N; ++k) at |= (axes[k].cell(box.min[k]) & axes[k].mask) << axes[k].place;
        return at;
    }

    /// Crowds that are far apart share a few huge cells. Smaller ones, wrapping round, tell their members apart. Says
    /// whether there were smaller ones.
    bool shrink_cells() noexcept {
        bool smaller = false;
        for (std::size_t k = 0; k < N; ++k) {
            if (axes[k].mask == 0 || sides_[k] < 2 * least_side(k)) continue;
            set_side(k, greater(sides_[k] / 4, least_side(k)));
            smaller = true;
        }
        return smaller;
    }

    /// Takes only boxes of about this one's shape, on its layers. That separates teams that share a place, and long
    /// boxes that lie different ways.
    void take_only(const Span<N>& like, u32 layers) noexcept {
        for (std::size_t k = 0; k < N; ++k) {
            usual_[k] = saturate(width_of(like, k));
            narrowest_[k] = static_cast<u32>(usual_[k]) / 4 + 1;
            slack_[k] = static_cast<u32>(lesser<i64>(3 * width_of(like, k), UINT32_MAX - narrowest_[k]));
        }
        layers_ = layers;
        selective_ = true;
        choose_cells();
    }

    GridAxis axes[N];

private:
    /// A search scans any number of cells of a row at once. So cells are narrow, and so tall that few boxes span two
    /// rows.
    static constexpr i64 tallness = 4;
    [[nodiscard]] i64 weighted_side(std::size_t k) const noexcept { return k == 0 ? tallness * sides_[k] : sides_[k]; }
    [[nodiscard]] i64 least_side(std::size_t k) const noexcept { return (k == 0 ? 1 : 6) * i64{usual_[k]} / 2 + 2; }

    void set_side(std::size_t k, i64 side) noexcept {
        sides_[k] = side;
        axes[k].per_size = UINT32_MAX / static_cast<u32>(clamped<i64>(side, 2, UINT32_MAX));
        axes[k].origin = 0;
        axes[k].origin = axes[k].cell(saturate(dense_.min[k] - width_of(dense_, k) / 16));
    }

    /// Halves the widest cells until there are more than boxes, and at least 256. A search skips empty ones quickly.
    void choose_cells() noexcept {
        u32 bits[N] = {};
        for (std::size_t k = 0; k < N; ++k) sides_[k] = width_of(dense_, k) * 9 / 8 + 2 * i64{usual_[k]};
        for (u32 left = greater(shift_below(count_, 1), u32{8}); left != 0; --left) {
            std::size_t widest = N;
            for (std::size_t k = 0; k < N; ++k)
                if (sides_[k] > least_side(k) && (widest == N || weighted_side(k) > weighted_side(widest))) widest = k;
            if (widest == N) break;
            sides_[widest] /= 2;
            ++bits[widest];
        }
        for (u32 k = 0, place = 0; k < N; place += bits[k++]) {
            axes[k].mask = (u32{1} << bits[k]) - 1;
            axes[k].place = place;
            set_side(k, greater(sides_[k], least_side(k)));
        }
    }

    u32 count_ = 0;
    Span<N> dense_;
    i32 usual_[N] = {};                      ///< A width that most boxes are within.
    u32 narrowest_[N] = {}, slack_[N] = {};  ///< It takes widths from the first, up to the sum of both.
    i64 sides_[N] = {};
    u32 layers_ = 0;
    bool selective_ = false;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
