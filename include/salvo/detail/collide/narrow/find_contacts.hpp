// Turns the pairs that a broad phase has found into contacts, in the order in which they are offered.
#pragma once

#include "hitbox.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// With no `accept` that could refuse one, contacts that cannot become strikes may be left out.
enum class Wanted { contacts, strikes };

/// Of one shot's contacts, those that can matter: it ends at the body that takes its last pierce. It reorders them.
template <std::size_t N, class AnyContact>
[[nodiscard]] std::span<AnyContact> without_spare_bodies(const PoolState<N>& pool, std::span<AnyContact> own) {
    if (own.size() <= 8) return own;
    const u32 slot = own[0].id.index;
    const u32 pierce = pool.columns().bodies_it_can_pass(slot);
    if (pierce == UINT32_MAX || own[0].part != Part::shot) return own;
    const auto bodies =
        std::partition(own.begin(), own.end(), [](const AnyContact& one) { return one.role != Role::body; });
    if (static_cast<std::size_t>(own.end() - bodies) <= pierce) return own;
    sort_first(std::span(bodies, own.end()), pierce + 1);
    return {own.begin(), bodies + static_cast<std::ptrdiff_t>(pierce) + 1};
}

/// Replaces `out` with the contacts among pairs of a slot and a target, in the order in which they are offered.
/// Each slot's pairs are together.
template <std::size_t N, class Targets>
void find_contacts(const PoolState<N>& pool, std::span<const Hit> pairs, const Targets& targets,
                   std::optional<Sweep> sweep, Wanted wanted, Scratch<Contact<N>>& out) {
    const std::size_t ahead = pool.ids().size() > 4096 ? 6 : 0;  // a small pool stays in cache
    const ShotColumns<N>& columns = pool.columns();
    out.clear();
    for (std::size_t i = 0, fetched = 0, end = 0; i < pairs.size(); i = end) {
        const u32 slot = pairs[i].a;
        for (fetched = greater(fetched, i); fetched < lesser(i + ahead, pairs.size()); ++fetched)
            pool.fetch(pairs[fetched].a);
        for (end = i + 1; end < pairs.size() && pairs[end].a == slot;) ++end;
        // A `once` shot spends many ticks within a target that it has struck.
        const Struck known = wanted == Wanted::strikes ? columns.struck[slot] : Struck{};
        const auto passes = [&](u32 index, const TargetView<N>& target) {
            return known.covers(key_of(target.key, index), target.role) && !is_solid(target.role);
        };
        while (!known.keys.empty() && i < end && passes(pairs[i].b, targets[pairs[i].b])) ++i;
        if (i == end || pool.harmless(slot)) continue;

        const Hitbox<N> hitbox(pool, slot);
        const std::size_t first = out.size();
        for (const Hit pair : pairs.subspan(i, end - i)) {
            const TargetView<N> target = targets[pair.b];
            if (!passes(pair.b, target)) hitbox.add_contact(pair.b, target, targets, sweep, out);
        }
        std::span<Contact<N>> own = out.all().subspan(first);
        if (own.empty()) continue;
        if constexpr (!PlainBoxes<Targets, N>) {
            const Course<N> course = course_of(pool, slot, true);
            for (Contact<N>& contact : own) contact.course = course;
        }
        if (own.size() == 1) continue;
        if (wanted == Wanted::strikes) own = without_spare_bodies(pool, own);
        out.end_at(own.data() + own.size());
        sort_short(own);
        smooth_seams(own);
    }
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
