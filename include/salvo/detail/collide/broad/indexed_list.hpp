// A game's list of targets, indexed for one call.
#pragma once

#include "box_index.hpp"
#include "walk.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// It has the functions of a SceneState that the broad phase and the strike rules use.
template <std::size_t N, class Item>
struct IndexedList : TargetList<N, Item> {
    const BoxIndex<N>& index;

    [[nodiscard]] bool layered() const noexcept { return index.layered(); }
    [[nodiscard]] i64 cell_size() const noexcept { return index.cell_size(); }

    void find(const BoxBatch<N>& batch, PairList& out) const { index.find(batch, out); }
    SALVO_INLINE void each_in(const Span<N>& box, u32 layers, auto visit) const { index.each_in(box, layers, visit); }
    void walk(const SweptShot<N>& shot, auto visit) const { walk_step(shot, index, visit); }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
