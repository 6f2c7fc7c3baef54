// The first stage of the broad phase: one test in the lanes shows most shots to be far from every target.
#pragma once

#include "occupancy_grid.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Up to this many, testing each target costs less than one look at a grid.
inline constexpr std::size_t few_boxes = 6;

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

#define SALVO_KERNELS "../collide/broad/shot_culler.inl"
#include "../../simd/each_back_end.inl"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Writes the id and swept box of each shot that `wanted` names. That has a mask for each block from `first` to `last`.
template <std::size_t N>
void write_boxes(const PoolState<N>& pool, u32 first, u32 last, const u64* wanted, ShotId* ids,
                 Span<N>* boxes) noexcept {
    if (first == last) return;
    Blocks<N> in = pool.blocks(first, last);
    in.live = wanted;
    const u32 slot = first * block_size;
    SALVO_DISPATCH(write_swept_boxes(in, slot, pool.ids().generations() + slot, ids, boxes));
}

template <std::size_t N>
class ShotCuller {
public:
    /// The shots that the last `cull` kept, in slot order. Each box holds its shot's swept box, and may be larger.
    [[nodiscard]] std::span<const Span<N>> boxes() const noexcept { return boxes_.all(); }
    [[nodiscard]] u32 slot(u32 kept) const noexcept { return ids_[kept].index; }
    /// Empties a kept shot's box, so that it pairs with nothing.
    void drop(u32 kept) noexcept { boxes_[kept] = {}; }

    /// Keeps every live shot whose swept box overlaps a target, and some others.
    void cull(const PoolState<N>& pool, std::span<const Span<N>> targets) {
        ids_.clear();
        boxes_.clear();
        any_giant_ = false;
        if (targets.empty() || pool.ids().size() == 0) return;
        Span<N> all;
        bool use_grid = false;
        if (targets.size() > few_boxes) {
            all = hull_of(targets);
            if (all.empty()) return;
            use_grid = pool.ids().size() >= 256 + 6 * targets.size() && grid_.build(pool, targets, all);
            targets = {&all, 1};
        }
        // A run of blocks at a time, so that the shots are listed while they are still in cache.
        const u32 blocks = pool.ids().live().blocks();
        Selection kept;
        for (u32 first = 0; first < blocks; first += Selection::most_blocks) {
            const Blocks<N> run = pool.run_of_blocks(first, blocks);
            if (use_grid)
                SALVO_DISPATCH(select_in_grid(run, grid_.view(), kept));
            else
                SALVO_DISPATCH(select_near(run, targets, kept));
            if (kept.blocks != 0) list(pool, first, kept, use_grid ? grid_.view().half : -1);
        }
    }

    void keep_all(const PoolState<N>& pool) {
        const SlotSet& live = pool.ids().live();
        write_boxes(pool, 0, live.blocks(), live.masks(), ids_.remake(pool.ids().size()),
                    boxes_.remake(pool.ids().size()));
        any_giant_ = false;
        for (u32 block = 0; block < live.blocks(); ++block) any_giant_ |= pool.columns().widest[block] == INT32_MAX;
    }

    /// Widens the boxes to where round shapes reach and saturated boxes cannot: the last coordinate, and farther than
    /// 2^31 from a centre. `at_the_end` says whether a target reaches that last coordinate.
    void allow_for_saturation(const PoolState<N>& pool, bool at_the_end) noexcept {
        if (!at_the_end && !any_giant_) return;
        for (u32 kept = 0; kept < boxes_.size(); ++kept) {
            Span<N>& box = boxes_[kept];
            box.min = make_vec<N>([&](std::size_t k) { return lesser(box.min[k], INT32_MAX - 1); });
            if (pool.columns().widest[slot(kept) / block_size] == INT32_MAX) box = everywhere<N>;
        }
    }

private:
    /// From this many kept shots a block, writing whole blocks in the lanes beats writing one shot at a time.
    static constexpr u32 many = 12;

    void list(const PoolState<N>& pool, u32 first, const Selection& kept, i32 ordinary_half) {
        const ShotColumns<N>& columns = pool.columns();
        u32 count = 0, blocks = 0, last = first;
        for (const u32 block : SetBits{kept.blocks}) {
            count += count_bits(kept.lanes[block]);
            ++blocks;
            last = first + block + 1;
            any_giant_ |= columns.widest[first + block] == INT32_MAX;
        }
        ShotId* id = ids_.extend(count);
        Span<N>* box = boxes_.extend(count);
        if (count > many * blocks) return write_boxes(pool, first, last, kept.lanes, id, box);

        u32 listed[many * Selection::most_blocks + list_slack];
        for (const u32 slot : std::span(listed, kept.list(first, listed))) {
            // Only its track is in cache, so an ordinary shot is given the widest half of its block.
            const i32 widest = columns.widest[slot / block_size];
            const Vec<N> half =
                widest <= ordinary_half ? make_vec<N>([&](std::size_t) { return widest; }) : columns.half(slot);
            (id++)->index = slot;
            *box++ = Path<N>{columns.prev(slot), columns.pos(slot), half}.swept();
        }
    }

    Scratch<ShotId> ids_;
    Scratch<Span<N>> boxes_;
    OccupancyGrid<N> grid_;
    bool any_giant_ = false;  ///< Whether the size of a kept shot may have saturated.
};

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template void write_boxes(const PoolState<2>&, u32, u32, const u64*, ShotId*, Span<2>*) noexcept;
SALVO_INSTANTIATE template void write_boxes(const PoolState<3>&, u32, u32, const u64*, ShotId*, Span<3>*) noexcept;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
