// Lists shots as ids and swept boxes.
#pragma once

#include "simd/dispatch.hpp"
#include "store.hpp"

namespace salvo::inline SALVO_ABI::detail {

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

}  // namespace salvo::inline SALVO_ABI::detail
