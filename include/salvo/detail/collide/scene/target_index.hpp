// A list of targets, in grids that find the ones near a box.
#pragma once

#include "../broad/bins.hpp"
#include "../narrow/shapes.hpp"

#include <vector>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Whether two boxes overlap or touch. Saturating both cannot make this false, so it is safe at the ends of i32.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool touches(const Span<N>& a, const Span<N>& b) noexcept {
    return on_all_axes<N>([&](std::size_t k) {
        bool both = a.min[k] <= b.max[k];  // with no branch, which would be hard to predict
        both &= b.min[k] <= a.max[k];
        return both;
    });
}

/// A target is in one cell, that of its reach's lowest corner, so a search looks back by the widest reach. Targets far
/// larger than most go in a further grid, and the last few in none. A grid wraps round, so that its size follows the
/// number of targets however far apart they are.
template <std::size_t N>
class TargetIndex {
public:
    void assign(std::span<const Target<N>> targets);

    [[nodiscard]] u32 size() const noexcept { return static_cast<u32>(stored_.size()); }
    /// The box around every reach. It touches nothing if there is none.
    [[nodiscard]] const Span<N>& hull() const noexcept { return hull_; }
    /// The layers that every target has.
    [[nodiscard]] u32 common_layers() const noexcept { return common_layers_; }

    [[nodiscard]] SALVO_INLINE TargetView<N> operator[](u32 index) const noexcept {
        const Stored& one = stored_[index];
        return {one.box,
                one.radius,
                one.moved,
                one.layers,
                one.key,
                one.role,
                one.shape == no_shape ? nullptr : &shapes_[one.shape]};
    }

    /// Calls `visit(reach, index)` for each target that can be met.
    template <class Visit>
    void each_reach(Visit visit) const {
        for (const Entry& entry : entries_) visit(entry.reach, entry.index);
    }

    /// Calls `visit(index)` once, in any order, for each target whose reach touches `box` and that shares a layer.
    template <class Visit>
    SALVO_INLINE void each_in(const Span<N>& box, u32 layers, Visit visit) const {
        const auto scan = [&](u32 first, u32 last) {
            for (const Entry& entry : std::span(entries_.data() + first, last - first))
                if (touches(entry.reach, box) && (entry.layers & layers) != 0) visit(entry.index);
        };
        for (const Grid& grid : grids_)
            if (touches(grid.hull, box)) scan_rows<N - 1>(grid, box, grid.first_cell, scan);
        scan(first_loose_, static_cast<u32>(entries_.size()));
    }

    /// The side of the smallest cell, or 2^32 if there is no grid.
    [[nodiscard]] i64 cell_size() const noexcept { return cell_size_; }

    /// Whether it is quicker to search the halves of a step that is this long and lies in `box`, than to search the
    /// box.
    [[nodiscard]] bool prefers_halves(const Span<N>& box, i64 length) const noexcept {
        if (length <= 2 * cell_size_ || !touches(hull_, box)) return false;
        // Across a huge and empty world, there would be more parts than there are targets.
        return on_all_axes<N>(
            [&](std::size_t k) { return lesser(length, width_of(hull_, k)) <= cell_size_ * (i64{size()} + 16); });
    }

private:
    static constexpr u32 no_shape = UINT32_MAX, few = 16;

    struct Stored {
        Span<N> box;
        i32 radius;
        Vec<N> moved;
        u32 layers;
        std::optional<u32> key;
        Role role;
        u32 shape;
    };

    struct Entry {
        Span<N> reach;
        u32 index, layers;
    };

    struct Grid {
        struct Axis {
            i64 widest;  ///< Of the reaches.
            u32 shift;   ///< A cell is 2^shift units wide.
            u32 bits;    ///< There are 2^bits of them,
            u32 place;   ///< and in a cell's index this axis starts at this bit.

            [[nodiscard]] u32 mask() const noexcept { return (u32{1} << bits) - 1; }
        };
        Span<N> hull;
        Axis axes[N];
        u32 first_cell;  ///< Where its cells begin in `starts_`.
    };

    /// Scans the cells of axes 0 to K, in the plane or row that begins at `start`.
    template <std::size_t K, class Scan>
    SALVO_INLINE void scan_rows(const Grid& grid, const Span<N>& box, u32 start, Scan& scan) const {
        const typename Grid::Axis& axis = grid.axes[K];
        const i64 first = (box.min[K] - axis.widest) >> axis.shift, last = i64{box.max[K]} >> axis.shift;
        const u32 from = static_cast<u32>(first) & axis.mask();
        const u32 to = from + static_cast<u32>(lesser<i64>(last - first, axis.mask()));
        if constexpr (K == 0) {
            const u32* const row = &starts_[start];
            scan(row[from], row[lesser(to, axis.mask()) + 1]);
            if (to > axis.mask()) [[unlikely]]
                scan(row[0], row[to - axis.mask()]);
        } else {
            for (u32 at = from; at <= to; ++at)
                scan_rows<K - 1>(grid, box, start + ((at & axis.mask()) << axis.place), scan);
        }
    }

    /// Moves the targets that are far larger than most from `waiting_` to `larger_`, and measures the rest.
    Grid take_ordinary() {
        const std::span<Span<N>> reaches = waiting_.boxes.all();
        i64 ordinary[N];
        for (std::size_t k = 0; k < N; ++k)
            ordinary[k] =
                2 * Sample<i64>(reaches.size(), [&](std::size_t i) { return width_of(reaches[i], k); }).high();

        Span<N> all = nowhere<N>;
        i64 widest[N]{};
        u32* const indices = waiting_.indices.data();
        larger_.clear();
        std::size_t kept = 0;
        for (std::size_t i = 0; i < reaches.size(); ++i) {
            const Span<N> reach = reaches[i];
            if (!on_all_axes<N>([&](std::size_t k) { return width_of(reach, k) <= ordinary[k]; })) {
                larger_.push(reach, indices[i]);
                continue;
            }
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) widest[k] = greater(widest[k], width_of(reach, k));
            if (!all.contains(reach.min) || !all.contains(reach.max)) [[unlikely]]
                all = detail::hull(all, reach);
            reaches[kept] = reach;
            indices[kept++] = indices[i];
        }
        waiting_.cut_at(kept);
        Grid grid{all, {}, static_cast<u32>(starts_.size())};
        for (std::size_t k = 0; k < N; ++k) grid.axes[k].widest = widest[k];
        return grid;
    }

    /// Starts with cells as small as a target, and doubles the finest until there are a few for each target.
    u32 choose_cells(Grid& grid) const noexcept {
        const Span<N> dense = dense_part<N>(waiting_.boxes.all(), grid.hull);
        u32 total = 0;
        for (std::size_t k = 0; k < N; ++k) {
            grid.axes[k].shift = shift_below(static_cast<u64>(grid.axes[k].widest), 1);
            grid.axes[k].bits = shift_below(static_cast<u64>(width_of(dense, k)) >> grid.axes[k].shift, 1);
            total += grid.axes[k].bits;
        }
        for (const u32 most = shift_below(waiting_.size(), 1) + 1; total > most; --total) {
            std::size_t finest = N - 1;  // of equals, the one that leaves fewest rows to scan
            for (std::size_t k = N - 1; k-- > 0;)
                if (grid.axes[finest].bits == 0 ||
                    (grid.axes[k].bits != 0 && grid.axes[k].shift < grid.axes[finest].shift))
                    finest = k;
            ++grid.axes[finest].shift;
            --grid.axes[finest].bits;
        }
        for (std::size_t k = 1; k < N; ++k) grid.axes[k].place = grid.axes[k - 1].place + grid.axes[k - 1].bits;
        return u32{1} << total;
    }

    /// Counts the targets of each cell, and notes each target's cell. Gives the pairs of targets that share a cell.
    u64 count(const Grid grid, std::span<u32> counts) {
        std::fill(counts.begin(), counts.end(), 0);
        u32* cell = cells_.remake(waiting_.size());
        u64 sharing = 0;
        for (const Span<N>& reach : waiting_.boxes.all()) {
            u32 at = 0;
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k)
                at |= (static_cast<u32>(i64{reach.min[k]} >> grid.axes[k].shift) & grid.axes[k].mask())
                      << grid.axes[k].place;
            sharing += counts[at]++;
            *cell++ = at;
        }
        return sharing;
    }

    /// Makes cells smaller, down to the size of a target, and says whether it could.
    static bool refine(Grid& grid) noexcept {
        bool finer = false;
        for (typename Grid::Axis& axis : grid.axes) {
            const u32 steps = lesser<u32>(axis.shift - shift_below(static_cast<u64>(axis.widest), 1), 2);
            axis.shift -= steps;
            finer |= steps != 0;
        }
        return finer;
    }

    /// Puts the waiting targets in a new grid, and leaves the larger ones waiting.
    void add_grid() {
        Grid grid = take_ordinary();
        const u32 cells = choose_cells(grid);
        starts_.resize(grid.first_cell + cells + 1);
        const std::span<u32> starts(&starts_[grid.first_cell], cells + 1);
        // Crowds that are far apart share a few huge cells. Smaller ones, wrapping round, tell their members apart.
        while (count(grid, starts) > 8 * u64{waiting_.size()} && refine(grid)) {
        }

        u32 end = first_loose_;
        for (u32& start : starts) start = end += start;
        for (std::size_t i = 0; i < waiting_.size(); ++i) entries_[--starts[cells_[i]]] = entry(i);
        first_loose_ = end;

        for (const typename Grid::Axis& axis : grid.axes) cell_size_ = lesser(cell_size_, i64{1} << axis.shift);
        hull_ = detail::hull(hull_, grid.hull);
        grids_.push_back(grid);
        std::swap(waiting_, larger_);
    }

    [[nodiscard]] Entry entry(std::size_t waiting) const noexcept {
        const u32 index = waiting_.indices[waiting];
        return {waiting_.boxes[waiting], index, stored_[index].layers};
    }

    std::vector<Stored> stored_;
    std::vector<TargetShape<N>> shapes_;
    std::vector<Entry> entries_;  ///< Grid by grid and cell by cell, and then those that are in no grid.
    std::vector<u32> starts_;     ///< Where each cell's entries begin, with one more for the end of each grid.
    std::vector<Grid> grids_;
    u32 first_loose_ = 0, common_layers_ = all_layers;
    Span<N> hull_ = nowhere<N>;
    i64 cell_size_ = i64{1} << 32;

    // Working memory of `assign`.
    IndexedBoxes<N> waiting_, larger_;
    Scratch<u32> cells_;
};

template <std::size_t N>
void TargetIndex<N>::assign(std::span<const Target<N>> targets) {
    stored_.resize(targets.size());
    shapes_.clear();
    Span<N>* reach = waiting_.boxes.remake(targets.size());
    u32* index = waiting_.indices.remake(targets.size());
    u32 common = all_layers;
    for (u32 i = 0; i < targets.size(); ++i) {
        const Target<N>& target = targets[i];
        stored_[i] = {target.box, target.radius, target.moved, target.layers, target.key, target.role, no_shape};
        if (target.shape) {
            stored_[i].shape = static_cast<u32>(shapes_.size());
            shapes_.push_back(*target.shape);
        }
        const Span<N> its_reach = reach_of(view_of(target));
        if (its_reach == Span<N>{}) continue;
        common &= target.layers;
        *reach++ = its_reach;
        *index++ = i;
    }
    waiting_.cut_at(static_cast<std::size_t>(reach - waiting_.boxes.data()));

    common_layers_ = common;
    entries_.resize(waiting_.size());
    starts_.clear();
    grids_.clear();
    first_loose_ = 0;
    hull_ = nowhere<N>;
    cell_size_ = i64{1} << 32;
    while (waiting_.size() > few) add_grid();
    for (std::size_t i = 0; i < waiting_.size(); ++i) {
        entries_[first_loose_ + i] = entry(i);
        hull_ = detail::hull(hull_, waiting_.boxes[i]);
    }
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class TargetIndex<2>;
SALVO_INSTANTIATE template class TargetIndex<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
