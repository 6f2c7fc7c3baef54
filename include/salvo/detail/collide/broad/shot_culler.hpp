// The first stage of the broad phase: one test in the lanes shows most shots to be far from every target.
#pragma once

#include "../../core/parameters.hpp"
#include "../../storage/slot_order.hpp"
#include "box_batch.hpp"
#include "occupancy_grid.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Up to this many, testing each target costs less than one look at a grid.
inline constexpr std::size_t few_boxes = 6;

/// Which shots to look among. See collide/rest.hpp.
enum class Rows { all, awake, resting };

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
    SlotOrder<N> order(pool.columns());
    for (u32 block = first; block < last; ++block) {
        const u64 members = wanted[block - first];
        if (members == 0) continue;
        const u32 slot = block * block_size;
        SALVO_DISPATCH(
            write_swept_boxes(order.block(block, members), slot, pool.ids().generations() + slot, ids, boxes));
        ids += count_bits(members);
        boxes += count_bits(members);
    }
}

/// Hands over, a batch at a time and in slot order, every live shot whose swept box touches a target, and some others.
template <std::size_t N>
class ShotCuller {
public:
    /// It may change the batch, and the shots that it has been given. It gives false to stop.
    using Take = FunctionRef<bool(BoxBatch<N>&)>;

    /// Whether there are so many shots to a target that culling pays.
    [[nodiscard]] static bool pays(const PoolState<N>& pool, std::size_t targets) noexcept {
        return targets <= few_boxes || pool.ids().size() >= 256 + 6 * u64{targets};
    }

    /// Keeps every shot. `grid` is working memory.
    ShotCuller(const PoolState<N>& pool, OccupancyGrid<N>& grid) noexcept : pool_(pool), memory_(&grid) {}
    ShotCuller(const PoolState<N>& pool, std::span<const Span<N>> targets, OccupancyGrid<N>& grid);

    /// Says whether it reached the end.
    bool each_batch(Take take, Rows among = Rows::all);

private:
    /// From this many kept shots a block, writing the whole block in the lanes beats writing one shot at a time.
    static constexpr u32 many = 20;

    /// A box that has saturated does not show how far its shot reaches.
    [[nodiscard]] SALVO_INLINE Span<N> box_of(u32 slot) const noexcept {
        const ShotColumns<N>& columns = pool_.columns();
        const auto [table, row] = columns.place(slot);
        const i32 widest = table.widest[row / block_size];
        if (widest == INT32_MAX) return everywhere<N>;
        // Only its track is in cache, so an ordinary shot is given the widest half of its block.
        const Vec<N> half = grid_ != nullptr && widest <= grid_->half ? make_vec<N>([&](std::size_t) { return widest; })
                                                                      : columns.half(slot);
        return Path<N>{columns.prev(slot), columns.pos(slot), half}.swept();
    }

    /// Selects from the run of a table's blocks that begins at `first`.
    void select(const ShotTable<N>& table, u32 first, Rows among, Selection& rows) const;
    /// Replaces `kept` with a mask for each block of slots.
    void select_slots(Rows among, Scratch<u64>& kept) const;

    /// `each_batch`, for every shot of a pool whose rows are not in slot order.
    bool each_of_all_batches(Take take);

    const PoolState<N>& pool_;
    OccupancyGrid<N>* memory_ = nullptr;
    const GridView<N>* grid_ = nullptr;
    Span<N> boxes_[few_boxes];
    std::optional<std::size_t> box_count_;
};

template <std::size_t N>
ShotCuller<N>::ShotCuller(const PoolState<N>& pool, std::span<const Span<N>> targets, OccupancyGrid<N>& grid)
    : pool_(pool), memory_(&grid) {
    if (!pays(pool, targets.size())) return;
    std::size_t count = 0;
    if (targets.size() > few_boxes) {
        const Span<N>& all = boxes_[0] = hull_of(targets);
        count = !all.empty();
        if (count != 0 && grid.build(pool, targets, all)) grid_ = &grid.view();
    } else {
        // A hitbox often lies within a graze zone, and one test then does for both.
        for (const Span<N>& target : targets) {
            if (target.empty()) continue;
            const Span<N> both = count != 0 ? hull(boxes_[count - 1], target) : target;
            if (count != 0 && (both == target || both == boxes_[count - 1]))
                boxes_[count - 1] = both;
            else
                boxes_[count++] = target;
        }
    }
    box_count_ = count;
}

template <std::size_t N>
void ShotCuller<N>::select(const ShotTable<N>& table, u32 first, Rows among, Selection& rows) const {
    Blocks<N> run = table.run_of_blocks(first, table.live().blocks(), pool_.columns().now);
    if (among != Rows::all) {
        for (u32 block = 0; block < run.count; ++block) {
            const u64 resting = table.resting.in_block(first + block);
            rows.lanes[block] = among == Rows::resting ? resting : run.live[block] ^ resting;
        }
        rows.blocks = masks_in_use(run.live = rows.lanes, run.count);
        if (!box_count_) return;
    }
    if (grid_ != nullptr)
        SALVO_DISPATCH(select_in_grid(run, *grid_, rows));
    else
        SALVO_DISPATCH(select_near(run, {boxes_, *box_count_}, rows));
}

template <std::size_t N>
void ShotCuller<N>::select_slots(Rows among, Scratch<u64>& kept) const {
    u64* const masks = kept.remake_zeroed(pool_.ids().live().blocks());
    for (const ShotTable<N>& table : pool_.columns().tables) {
        for (u32 first = 0; first < table.live().blocks(); first += Selection::most_blocks) {
            Selection rows;
            select(table, first, among, rows);
            const auto keep = [&](u32 row) {
                const u32 slot = table.slot_of[row];
                masks[slot / block_size] |= bit_of(slot);
                prefetch(&table.halves[row / group_size]);
                prefetch(&pool_.columns().rows[slot]);
            };
            if (table.is_packed())
                rows.each(first, keep);
            else
                for (const u32 block : SetBits{rows.blocks}) masks[first + block] |= rows.lanes[block];
        }
    }
}

template <std::size_t N>
bool ShotCuller<N>::each_batch(Take take, Rows among) {
    if (box_count_ == 0U) return true;
    const SlotSet& live = pool_.ids().live();
    const ShotTable<N>& straight = pool_.columns().table(MotionKind::straight);
    const bool in_slot_order = pool_.is_in_slot_order();
    const bool keeps_all = !box_count_ && among == Rows::all;
    if (keeps_all && !in_slot_order && pool_.ids().size() >= many * live.blocks()) return each_of_all_batches(take);
    // It borrows its list, since `take` may cull too.
    const bool has_list = !keeps_all && !in_slot_order;
    Scratch<u64> kept;
    if (has_list) select_slots(among, kept = std::move(memory_->kept));

    BoxBatch<N> batch;
    SlotOrder<N> order(pool_.columns());
    u32 waiting = 0;
    bool goes_on = true;
    const auto flush = [&] {
        if (waiting == 0 || !goes_on) return;
        batch.members = first_bits(std::exchange(waiting, 0));
        goes_on = take(batch);
    };
    const auto add = [&](u32 slot) {
        if (!goes_on) return;
        batch.names[waiting] = slot;
        batch.set(waiting++, box_of(slot));
        if (waiting == block_size) flush();
    };
    const u32 blocks = box_count_ && in_slot_order ? straight.live().blocks() : live.blocks();
    for (u32 first = 0; goes_on && first < blocks; first += Selection::most_blocks) {
        // Rows that are in slot order are taken a run at a time, while their tracks are in cache.
        Selection chosen;
        const u64* const masks = keeps_all ? live.masks() + first : has_list ? &kept[first] : chosen.lanes;
        if (masks == chosen.lanes)
            select(straight, first, among, chosen);
        else
            chosen.blocks = masks_in_use(masks, lesser(blocks - first, Selection::most_blocks));
        u64 crowded = 0;
        for (const u32 block : SetBits{chosen.blocks}) crowded |= u64{count_bits(masks[block]) >= many} << block;
        for (u64 rest = chosen.blocks; goes_on && rest != 0;) {
            const u64 sparse = rest & ((crowded & (0 - crowded)) - 1);
            each_scattered(sparse, masks, [&](u32 place) { add(first * block_size + place); });
            if (crowded == 0) break;
            const u32 block = take_run<1>(crowded);
            rest ^= sparse | bit_of(block);
            flush();
            if (!goes_on) break;
            SALVO_DISPATCH(fill_batch(order.block(first + block, masks[block]), (first + block) * block_size, batch));
            batch.members = masks[block];
            goes_on = take(batch);
        }
    }
    flush();
    if (has_list) memory_->kept = std::move(kept);
    return goes_on;
}

template <std::size_t N>
bool ShotCuller<N>::each_of_all_batches(Take take) {
    const SlotSet& live = pool_.ids().live();
    Scratch<BoxBatch<N>> batches = std::move(memory_->batches);
    while (batches.size() < live.blocks()) batches.push({});
    for (const ShotTable<N>& table : pool_.columns().tables)
        if (table.live().blocks() != 0) SALVO_DISPATCH(scatter_boxes(table, pool_.columns().now, batches.data()));
    bool goes_on = true;
    for (u32 block = 0, blocks = live.blocks(); goes_on && block < blocks; ++block) {
        BoxBatch<N>& batch = batches[block];
        for (u32 i = 0; i < block_size; ++i) batch.names[i] = block * block_size + i;
        batch.members = live.in_block(block);
        batch.layered = false;
        goes_on = batch.members == 0 || take(batch);
    }
    memory_->batches = std::move(batches);
    return goes_on;
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class ShotCuller<2>;
SALVO_INSTANTIATE template class ShotCuller<3>;
SALVO_INSTANTIATE template void write_boxes(const PoolState<2>&, u32, u32, const u64*, ShotId*, Span<2>*) noexcept;
SALVO_INSTANTIATE template void write_boxes(const PoolState<3>&, u32, u32, const u64*, ShotId*, Span<3>*) noexcept;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
