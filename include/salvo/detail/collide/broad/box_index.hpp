// A list of boxes, in grids that find the ones near another box. Every search for targets goes through one.
#pragma once

#include "../../simd/dispatch.hpp"
#include "axis_masks.hpp"
#include "grid_plan.hpp"

#include <vector>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Up to this many boxes, testing each costs less than finding the cells.
inline constexpr u32 few_entries = 16;

/// What a kernel reads of an index.
struct BoxEntries {
    const u32* columns;  ///< The low faces, the high faces, the index in the list, and the layers.
    std::size_t stride;  ///< From one column to the next.
    const u32* starts;   ///< Where each cell's entries begin, with one more for the end of each grid.
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

#define SALVO_KERNELS "../collide/broad/box_index.inl"
#include "../../simd/each_back_end.inl"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Most lists need one grid. Boxes that do not suit it go in a further one, and the last few in a grid of one cell.
/// A search finds each box that it touches once, and no empty one. A short list also has masks, which are quicker for a
/// batch.
template <std::size_t N>
class BoxIndex {
public:
    /// `layers` has a mask for each box, or is null if every box is on every layer. It is laid out for `searches`.
    void assign(std::span<const Span<N>> boxes, const u32* layers, std::size_t searches = SIZE_MAX);
    /// The same, for only the boxes at these indices.
    void assign_some(const Span<N>* boxes, const u32* layers, std::span<const u32> indices,
                     std::size_t searches = SIZE_MAX);

    /// Adds to `out.fresh` a pair for each box that a member touches and shares a layer with.
    void find(const BoxBatch<N>& batch, PairList& out) const;
    /// The same, whatever their layers.
    void find_on_any_layer(const BoxBatch<N>& batch, PairList& out) const;

    /// Calls `visit(index)`, in any order, for each box that touches this one and shares a layer.
    template <class Visit>
    SALVO_INLINE void each_in(const Span<N>& box, u32 layers, Visit visit) const {
        const auto scan = [&](u32 first, u32 last) {
            for (u32 at = first; at < last; ++at)
                if (touches(entry(at), box) && (layered_ ? column(2 * N + 1)[at] & layers : layers) != 0)
                    visit(column(2 * N)[at]);
        };
        for (const BoxGrid<N>& grid : grids_)
            if (touches(grid.hull, box) && (grid.layers & layers) != 0)
                scan_rows<N - 1>(grid, box, grid.first_cell, scan);
    }

    /// Calls `visit(box)` for each that is not empty.
    template <class Visit>
    void each_box(Visit visit) const {
        for (u32 at = 0; at < size_; ++at) visit(entry(at));
    }

    /// The boxes that are not empty, in the order of their cells.
    [[nodiscard]] BoxEntries entries() const noexcept { return {columns_.data(), stride_, starts_.data()}; }
    [[nodiscard]] u32 size() const noexcept { return size_; }

    /// The box around them all. It touches nothing if there is none.
    [[nodiscard]] const Span<N>& hull() const noexcept { return hull_; }
    /// Whether it was given layers.
    [[nodiscard]] bool layered() const noexcept { return layered_; }
    /// Whether many boxes share a cell, so that even a small search may find many.
    [[nodiscard]] bool crowded() const noexcept { return crowded_; }
    /// The side of the smallest cell, or 2^32 if no grid has more than one.
    [[nodiscard]] i64 cell_size() const noexcept { return cell_size_; }

    /// Whether it is quicker to search the halves of a step that is this long and lies in `box`, than to search the
    /// box.
    [[nodiscard]] bool prefers_halves(const Span<N>& box, i64 length) const noexcept {
        if (length <= 2 * cell_size_ || !touches(hull_, box)) return false;
        // Across a huge and empty world, there would be more parts than there are boxes.
        return on_all_axes<N>(
            [&](std::size_t k) { return lesser(length, width_of(hull_, k)) <= cell_size_ * (i64{size_} + 16); });
    }

private:
    static constexpr u32 most_grids = 40, most_masked = 2 * block_size;

    [[nodiscard]] SALVO_INLINE const u32* column(std::size_t number) const noexcept {
        return columns_.data() + number * stride_;
    }
    [[nodiscard]] SALVO_INLINE Span<N> entry(u32 at) const noexcept {
        return {make_vec<N>([&](std::size_t k) { return static_cast<i32>(column(k)[at]); }),
                make_vec<N>([&](std::size_t k) { return static_cast<i32>(column(N + k)[at]); })};
    }

    /// Scans the cells of axes 0 to K, in the plane or row that begins at `start`.
    template <std::size_t K, class Scan>
    SALVO_INLINE void scan_rows(const BoxGrid<N>& grid, const Span<N>& box, u32 start, Scan& scan) const {
        const GridAxis& axis = grid.axes[K];
        const u32 first = axis.cell(static_cast<i32>(greater<i64>(i64{box.min[K]} - axis.widest, grid.hull.min[K])));
        const u32 from = first & axis.mask;
        const u32 to = from + lesser(axis.cell(lesser(box.max[K], grid.hull.max[K])) - first, axis.mask);
        if constexpr (K == 0) {
            const u32* const row = &starts_[start];
            scan(row[from], row[lesser(to, axis.mask) + 1]);
            if (to > axis.mask) [[unlikely]]
                scan(row[0], row[to - axis.mask]);
        } else {
            for (u32 at = from; at <= to; ++at)
                scan_rows<K - 1>(grid, box, start + ((at & axis.mask) << axis.place), scan);
        }
    }

    /// Does what `find` does, and says so, unless there are no masks or the boxes are too crowded for them.
    bool find_by_masks(const BoxBatch<N>& batch, bool by_layers, Scratch<Hit>& found) const;

    /// The boxes that are in no grid yet.
    struct Waiting {
        const Span<N>* boxes;
        const u32 *layers, *indices;
        u32 count;

        [[nodiscard]] u32 layers_of(u32 index) const noexcept { return layers != nullptr ? layers[index] : all_layers; }
    };

    /// A box's cell, and how many boxes of that cell come before it.
    struct Place {
        u32 cell, rank;
    };

    /// Notes each box's place, and counts the boxes of each cell. Those that the plan does not take come after the last
    /// cell, and then the empty ones. Gives the number of pairs that share a cell.
    SALVO_NOINLINE u64 count(const Waiting waiting, const GridPlan<N> plan, u32 first_cell) {
        const u32 cells = plan.cells();
        starts_.resize(first_cell + cells + 2);
        u32* const counts = &starts_[first_cell];
        std::fill_n(counts, cells + 2, 0);
        Place* place = places_.remake(waiting.count);
        for (const u32 index : std::span(waiting.indices, waiting.count)) {
            const Span<N>& box = waiting.boxes[index];
            if (plan.takes(box) && (!plan.selective() || plan.takes(waiting.layers_of(index)))) [[likely]]
                place++->cell = plan.cell(box);
            else
                place++->cell = cells + box.empty();
        }
        u64 sharing = 0;
        for (Place& its : places_.all()) sharing += its.rank = counts[its.cell]++;
        const auto pairs_among = [](u64 boxes) { return boxes * (boxes - 1) / 2; };
        return sharing - pairs_among(counts[cells]) - pairs_among(counts[cells + 1]);
    }

    /// Puts the boxes that suit one in a new grid, and leaves the others waiting.
    void add_grid(Waiting& waiting, bool one_cell);

    std::vector<u32> columns_, starts_;
    std::vector<BoxGrid<N>> grids_;
    std::vector<AxisMasks<N>> masks_;  ///< For each block of entries, if there are few enough.
    std::size_t stride_ = 0;
    u32 size_ = 0;
    bool layered_ = false, crowded_ = false;
    Span<N> hull_ = nowhere<N>;
    i64 cell_size_ = i64{1} << 32;

    // Working memory of `assign`.
    GridPlan<N> good_plan_;
    Scratch<Place> places_;
    Scratch<u32> ramp_, left_over_;
};

template <std::size_t N>
void BoxIndex<N>::assign(std::span<const Span<N>> boxes, const u32* layers, std::size_t searches) {
    while (ramp_.size() < boxes.size()) ramp_.push(static_cast<u32>(ramp_.size()));
    assign_some(boxes.data(), layers, ramp_.all().first(boxes.size()), searches);
}

template <std::size_t N>
void BoxIndex<N>::assign_some(const Span<N>* boxes, const u32* layers, std::span<const u32> indices,
                              std::size_t searches) {
    const auto count = static_cast<u32>(indices.size());
    grids_.clear();
    starts_.clear();
    masks_.clear();
    size_ = 0;
    layered_ = layers != nullptr;
    crowded_ = false;
    hull_ = nowhere<N>;
    cell_size_ = i64{1} << 32;
    stride_ = std::size_t{count} + 8;  // the widest lanes may start at the end
    if (columns_.size() < (2 * N + 2) * stride_) columns_.resize((2 * N + 2) * stride_);

    for (Waiting waiting{boxes, layers, indices.data(), count}; waiting.count != 0;)
        add_grid(waiting, lesser<std::size_t>(waiting.count, searches) <= few_entries || grids_.size() == most_grids);
    if (size_ <= few_entries || size_ > most_masked || searches <= 4 * block_size) return;
    for (u32 first = 0; first < size_; first += block_size)
        masks_.emplace_back(hull_, lesser(size_ - first, block_size), [&](u32 i) { return entry(first + i); });
}

template <std::size_t N>
void BoxIndex<N>::add_grid(Waiting& waiting, bool one_cell) {
    const auto box_at = [&](u32 i) { return waiting.boxes[waiting.indices[i]]; };
    BoxGrid<N> grid;
    grid.first_cell = static_cast<u32>(starts_.size());
    const bool first = grids_.empty() && !one_cell;
    GridPlan<N> plan = first ? good_plan_ : GridPlan<N>();
    u64 sharing = 0;
    const auto suits = [&] {
        sharing = count(waiting, plan, grid.first_cell);
        return sharing <= waiting.count && starts_[grid.first_cell + plan.cells()] <= waiting.count / 8;
    };
    // A list changes little from one tick to the next, so the last plan may do again.
    if (!first || plan.count() / 2 > waiting.count || waiting.count / 2 > plan.count() || !suits()) {
        if (!one_cell) plan = GridPlan<N>(waiting.count, box_at);
        const bool good = suits();
        if (first) good_plan_ = good ? plan : GridPlan<N>();
    }
    for (; sharing > 12 * u64{waiting.count} && !one_cell; sharing = count(waiting, plan, grid.first_cell)) {
        if (plan.shrink_cells()) continue;
        if (plan.selective() || grids_.size() >= most_grids - 8) break;
        u32 middle = waiting.count / 2;
        while (places_[middle].cell >= plan.cells()) middle = (middle + 1) % waiting.count;
        grid.layers = waiting.layers_of(waiting.indices[middle]);
        plan.take_only(box_at(middle), grid.layers);
    }

    crowded_ |= sharing > 8 * u64{waiting.count};

    // A counting sort.
    const u32 cells = plan.cells();
    u32* const starts = &starts_[grid.first_cell];
    const u32 others = starts[cells];
    for (u32 cell = 0, end = size_; cell < cells + 2; ++cell) end += std::exchange(starts[cell], end);
    u32* const columns = columns_.data();
    const std::size_t stride = stride_;
    const Waiting all = waiting;
    const Place* const places = places_.data();
    for (u32 i = 0; i < all.count; ++i) {
        const u32 index = all.indices[i];
        const Span<N> box = all.boxes[index];
        u32* const entry = columns + starts[places[i].cell] + places[i].rank;
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            entry[k * stride] = static_cast<u32>(box.min[k]);
            entry[(N + k) * stride] = static_cast<u32>(box.max[k]);
        }
        entry[2 * N * stride] = index;
        if (all.layers != nullptr) entry[(2 * N + 1) * stride] = all.layers[index];
    }

    grid.size = starts[cells] - size_;
    if (grid.size != 0) {
        std::copy_n(plan.axes, N, grid.axes);
        SALVO_DISPATCH(measure_grid(grid, columns + size_, stride));
        if (cells > 1) cell_size_ = lesser(cell_size_, plan.cell_size());
        hull_ = detail::hull(hull_, grid.hull);
        size_ += grid.size;
        grids_.push_back(grid);
    }
    waiting.indices = std::copy_n(column(2 * N) + size_, others, left_over_.remake(others)) - others;
    waiting.count = others;
}

template <std::size_t N>
bool BoxIndex<N>::find_by_masks(const BoxBatch<N>& batch, bool by_layers, Scratch<Hit>& found) const {
    if (masks_.empty()) return false;
    constexpr u32 most_tests = 2 * block_size;
    BatchSlices<N> slices;
    SALVO_DISPATCH(find_slices(masks_[0], batch, slices));
    Hit* out = found.room(most_tests);
    u32 first = 0, tests = 0;
    for (const AxisMasks<N>& masks : masks_) {
        u64 any = 0;
        for (auto i = static_cast<std::size_t>(std::bit_width(batch.members)); i-- != 0;)
            any = 2 * any + (slices.look_up(masks, i) != 0);
        for (const u32 i : SetBits{any & batch.members}) {
            for (const u32 bit : SetBits{slices.look_up(masks, i)}) {
                if (++tests > most_tests) return false;
                const u32 at = first + bit;
                *out = {i, column(2 * N)[at]};
                out +=
                    touches(entry(at), batch.box(i)) && (!by_layers || (column(2 * N + 1)[at] & batch.layers[i]) != 0);
            }
        }
        first += block_size;
    }
    found.end_at(out);
    return true;
}

template <std::size_t N>
void BoxIndex<N>::find(const BoxBatch<N>& batch, PairList& out) const {
    if (!layered_ || !batch.layered) return find_on_any_layer(batch, out);
    if (find_by_masks(batch, true, out.fresh)) return;
    for (const BoxGrid<N>& grid : grids_) SALVO_DISPATCH(find_in_grid<N, true>(grid, entries(), batch, out.fresh));
}

template <std::size_t N>
void BoxIndex<N>::find_on_any_layer(const BoxBatch<N>& batch, PairList& out) const {
    if (find_by_masks(batch, false, out.fresh)) return;
    for (const BoxGrid<N>& grid : grids_) SALVO_DISPATCH(find_in_grid<N, false>(grid, entries(), batch, out.fresh));
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class BoxIndex<2>;
SALVO_INSTANTIATE template class BoxIndex<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
