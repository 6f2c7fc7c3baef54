// The narrow phase for the commonest pair, a box shot and a plain box: it tests 64 at a time, in the lanes.
#pragma once

#include "../../core/sort.hpp"
#include "find_contacts.hpp"

#include <algorithm>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Up to 64 pairs of a shot and a target, a column for each number, and what becomes of them.
template <std::size_t N>
struct BoxPairs {
    u32 pos[N][block_size], move[N][block_size];
    i32 half[N][block_size], low[N][block_size], high[N][block_size];

    u64 reached;                ///< The pairs whose swept box overlaps the target, if that is not empty.
    u64 met;                    ///< Of those, the pairs that overlap at some one instant.
    u32 entry[2 * block_size];  ///< Each one's entry time: a numerator, then a denominator.

    SALVO_INLINE void set(u32 i, const Path<N>& path, const Span<N>& target) noexcept {
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            pos[k][i] = static_cast<u32>(path.to[k]);
            move[k][i] = static_cast<u32>(path.to[k]) - static_cast<u32>(path.from[k]);
            half[k][i] = path.half[k];
            low[k][i] = target.min[k];
            high[k][i] = target.max[k];
        }
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

#define SALVO_KERNELS "../collide/narrow/box_contacts.inl"
#include "../../simd/each_back_end.inl"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A fraction of the step, from 0 to 1.
struct Instant {
    u32 num, den;
};

/// As much of a Contact as there is to know of a plain box.
struct BoxContact {
    static constexpr Role role = Role::body;
    static constexpr Part part = Part::shot;

    ShotId id;
    u32 target;
    Instant entry;

    friend constexpr bool operator<(const BoxContact& a, const BoxContact& b) noexcept {
        // Adding the tie-break to the product costs no branch.
        return u64{a.entry.num} * b.entry.den < u64{b.entry.num} * a.entry.den + (a.target < b.target);
    }
};

/// Whether the shots of these pairs are all boxes that can strike, so that `find_box_contacts` may take them.
template <std::size_t N>
[[nodiscard]] bool all_plain_boxes(const PoolState<N>& pool, std::span<const Hit> pairs) noexcept {
    const ShotColumns<N>& columns = pool.columns();
    if (columns.extras.unused() && pool.motions().unused()) return true;
    return std::all_of(pairs.begin(), pairs.end(), [&](Hit pair) {
        if (pool.harmless(pair.a)) return false;
        if (!columns.records[pair.a].has_extra) return true;
        const Extra<N>& extra = columns.extras[pair.a];
        return extra.radius == 0 && extra.length == 0 && !extra.laser && extra.layers != 0;
    });
}

/// `without_spare_bodies`, for each shot.
template <std::size_t N>
void drop_spare_contacts(const PoolState<N>& pool, Scratch<BoxContact>& contacts) {
    BoxContact* out = contacts.data();
    for (std::span<BoxContact> rest = contacts.all(); !rest.empty();) {
        std::size_t count = 1;
        while (count < rest.size() && rest[count].id.index == rest[0].id.index) ++count;
        for (const BoxContact& contact : without_spare_bodies(pool, rest.first(count))) *out++ = contact;
        rest = rest.subspan(count);
    }
    contacts.end_at(out);
}

/// As `find_contacts`, and with the same result.
template <std::size_t N>
void find_box_contacts(const PoolState<N>& pool, std::span<const Hit> pairs, std::span<const Span<N>> targets,
                       std::optional<Sweep> sweep, Wanted wanted, Scratch<BoxContact>& contacts) {
    BoxContact* out = contacts.remake(pairs.size());
    const bool cold = pool.ids().size() > 16'384;  // too many to have stayed in cache
    BoxPairs<N> batch;
    while (!pairs.empty()) {
        const auto count = static_cast<u32>(lesser<std::size_t>(pairs.size(), block_size));
        for (u32 i = 0; cold && i < count; ++i) pool.fetch(pairs[i].a);
        for (u32 i = 0; cold && i < count; ++i) pool.columns().fetch_row(pairs[i].a);
        for (u32 i = 0; i < count; ++i) batch.set(i, pool.columns().path(pairs[i].a), targets[pairs[i].b]);
        for (u32 i = count; i % group_size != 0; ++i) batch.set(i, {}, {});

        SALVO_DISPATCH(time_crossings(batch, count));
        const u64 met = !sweep ? ~u64{0} : *sweep == Sweep::box ? batch.reached : batch.met;
        for (const u32 i : SetBits{met & first_bits(count)})
            *out++ = {pool.ids().id(pairs[i].a), pairs[i].b, {batch.entry[2 * i], batch.entry[2 * i + 1]}};
        pairs = pairs.subspan(count);
    }
    contacts.end_at(out);
    if (wanted == Wanted::strikes && contacts.size() > 8 * block_size) drop_spare_contacts(pool, contacts);
    sort_each_run(contacts.all(), [](const BoxContact& a, const BoxContact& b) { return a.id.index == b.id.index; });
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
