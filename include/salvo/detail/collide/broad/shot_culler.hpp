// Lists shots as ids and swept boxes.
#pragma once

#include "../../simd/dispatch.hpp"
#include "../../step/pool_state.hpp"
#include "occupancy_grid.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Writes those that `wanted` names, a mask for each block from `first` up to `last`.
template <std::size_t N>
void write_boxes(const Store<N>& store, u32 first, u32 last, const u64* wanted, ShotId* ids, Span<N>* boxes) noexcept {
    if (first == last) return;
    Blocks<N> in = store.blocks(first, last);
    in.live = wanted;
    const u32 slot = first * block_size;
    with_kernels(
        [&]<class Kernels>(Kernels) { Kernels::boxes(in, slot, store.roster().generations() + slot, ids, boxes); });
}

template <std::size_t N>
class Sieve {
public:
    /// The suspects of the last `sift`, in slot order. Each box holds its shot's swept box, and may be a little more.
    [[nodiscard]] std::span<const Span<N>> boxes() const noexcept { return boxes_.all(); }
    [[nodiscard]] u32 slot(u32 suspect) const noexcept { return ids_[suspect].index; }

    /// Lists every live shot whose swept box overlaps a target, and some others.
    void sift(Store<N>& store, std::span<const Span<N>> targets) {
        ids_.clear(), boxes_.clear(), giants_ = false;
        if (targets.empty() || store.roster().size() == 0) return;
        remeasure_some(store);
        Span<N> all;
        bool charted = false;
        if (targets.size() > few_boxes) {
            all = hull_of(targets);
            if (all.empty()) return;
            charted = store.roster().size() >= 256 + 6 * targets.size() && charter_.draw(store, targets, all);
            targets = {&all, 1};
        }
        const auto mark = [&](const Blocks<N>& in, Marks& marks) {
            with_kernels([&]<class Kernels>(Kernels) {
                charted ? Kernels::on_chart(in, charter_.chart(), marks) : Kernels::near_any(in, targets, marks);
            });
        };
        store.scan(0, store.roster().blocks(), mark, [&](u32 first, const Marks& marks) {
            list(store, first, marks, charted ? charter_.chart().half : -1);
        });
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
        const u32 blocks = store.roster().blocks();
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

    Scratch<ShotId> ids_;
    Scratch<Span<N>> boxes_;
    Charter<N> charter_;
    bool giants_ = false;  ///< Whether a suspect's size may have saturated.
    u32 credit_ = 0, measured_ = 0;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
