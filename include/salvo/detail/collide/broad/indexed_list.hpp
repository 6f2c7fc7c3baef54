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
    [[nodiscard]] bool prefers_halves(const Span<N>& box, i64 length, Among /*among*/) const noexcept {
        return index.prefers_halves(box, length);
    }

    void find(const BoxBatch<N>& batch, PairList& out) const {
        if constexpr (PlainBoxes<IndexedList, N>)
            index.find_on_any_layer(batch, out);
        else
            index.find(batch, out);
    }
    void each_in(const Span<N>& box, u32 layers, auto visit, Among /*among*/ = Among::all) const {
        search(box, layers, FunctionRef<void(u32)>(&visit));
    }
    void each_solid_in(const Span<N>& box, u32 layers, auto visit) const { each_in(box, layers, visit); }
    void walk(const SweptShot<N>& shot, auto visit) const {
        walk_step(shot, index, FunctionRef<bool(const Span<N>&, Time)>(&visit));
    }

private:
    /// `each_in`, compiled once for all its callers.
    SALVO_NOINLINE void search(const Span<N>& box, u32 layers, FunctionRef<void(u32)> visit) const {
        index.each_in(box, layers, visit);
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
