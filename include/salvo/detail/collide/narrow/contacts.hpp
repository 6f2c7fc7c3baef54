// The narrow phase for any shapes: it tests the pairs one at a time.
#pragma once

#include "../../step/pool_state.hpp"
#include "contact.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
[[nodiscard]] SALVO_INLINE SweptShot<N> swept_shot(const ShotColumns<N>& columns, u32 slot) noexcept {
    if (!columns.records[slot].has_extra) return {columns.prev(slot), columns.pos(slot), columns.half(slot)};
    const Extra<N>& extra = columns.extras[slot];
    return {columns.prev(slot), columns.pos(slot), extra.half, extra.radius, extra.layers};
}

/// Replaces `out` with the contacts among pairs of a slot and a target, in the order in which they are offered.
/// Each slot's pairs are together. `Shape` is Span or Target.
template <std::size_t N, class Shape>
void find_contacts(const PoolState<N>& pool, std::span<const Hit> pairs, std::span<const Shape> targets,
                   std::optional<Sweep> sweep, Scratch<Contact<N>>& out) {
    out.clear();
    for (std::size_t i = 0; i < pairs.size();) {
        const u32 slot = pairs[i].a;
        pool.fetch(pairs[lesser(i + 4, pairs.size() - 1)].a);
        const bool harmless = pool.harmless(slot);
        const SweptShot<N> shot = swept_shot(pool.columns(), slot);
        const std::size_t first = out.size();
        for (; i < pairs.size() && pairs[i].a == slot; ++i) {
            if (harmless) continue;
            const u32 index = pairs[i].b;
            if (const auto contact =
                    contact_between(pool.ids().id(slot), shot, index, as_target(targets[index]), sweep))
                out.push(*contact);
        }
        if (const std::span<Contact<N>> own = out.all().subspan(first); own.size() > 1) {
            std::sort(own.begin(), own.end());
            smooth_seams(own);
        }
    }
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
