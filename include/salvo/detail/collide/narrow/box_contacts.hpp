// The strikes that plain shots may make on plain boxes, in the order in which they are offered to the game.
#pragma once

#include "../broad/pair_finder.hpp"
#include "../broad/shot_culler.hpp"

#include <algorithm>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A fraction of the step, from 0 to 1.
struct Instant {
    u32 num, den;

    friend constexpr bool operator<(Instant a, Instant b) noexcept { return u64{a.num} * b.den < u64{b.num} * a.den; }
};

struct Candidate {
    ShotId shot;
    u32 target;
    Instant entry;

    /// The order within one shot.
    friend constexpr bool operator<(const Candidate& a, const Candidate& b) noexcept {
        return a.entry < b.entry || (!(b.entry < a.entry) && a.target < b.target);
    }
};

template <std::size_t N>
class Candidates {
public:
    /// Those of `collide`.
    std::span<const Candidate> find(Store<N>& store, std::span<const Span<N>> targets, Sweep sweep) {
        sieve_.sift(store, targets);
        return list(
            store, pairing_.find(sieve_.boxes(), targets), targets, [&](u32 suspect) { return sieve_.slot(suspect); },
            [&](const Crossings<N>& pairs) { return sweep == Sweep::box ? pairs.reached : pairs.met; });
    }

    /// Those of `resolve`, given pairs of a slot and a target.
    std::span<const Candidate> take(const Store<N>& store, std::span<const Hit> pairs,
                                    std::span<const Span<N>> targets) {
        return list(store, pairs, targets, [](u32 slot) { return slot; }, [](const Crossings<N>&) { return ~u64{0}; });
    }

private:
    /// Times the hits, a block at a time, and keeps those that `wanted` picks from each block.
    template <class SlotOf, class Wanted>
    std::span<const Candidate> list(const Store<N>& store, std::span<const Hit> hits, std::span<const Span<N>> targets,
                                    SlotOf slot_of, Wanted wanted) {
        Candidate* out = list_.remake(hits.size());
        const bool cold = store.roster().size() > 16'384;  // too many to have stayed in cache
        Crossings<N> pairs;
        u32 shots[block_size];
        while (!hits.empty()) {
            const auto count = static_cast<u32>(lesser<std::size_t>(hits.size(), block_size));
            for (u32 i = 0; i < count; ++i) shots[i] = slot_of(hits[i].a);
            if (cold)
                for (u32 i = 0; i < count; ++i) store.fetch(shots[i]);
            for (u32 i = 0; i < count; ++i) pairs.set(i, store.path(shots[i]), targets[hits[i].b]);
            for (u32 i = count; i % group_size != 0; ++i) pairs.set(i, {}, {});

            with_kernels([&]<class Kernels>(Kernels) { Kernels::cross(pairs, count); });
            for (const u32 i : SetBits{wanted(pairs) & first_bits(count)})
                *out++ = {store.roster().id(shots[i]), hits[i].b, {pairs.entry[2 * i], pairs.entry[2 * i + 1]}};
            hits = hits.subspan(count);
        }
        list_.end_at(out);
        sort_runs(list_.all());
        return list_.all();
    }

    /// Sorts each shot's run, which comes in order of target. Most are in order already, and cost no branch.
    static void sort_runs(std::span<Candidate> all) {
        constexpr std::size_t far_out = 16;  // past this, insertion would be quadratic
        const auto together = [&](std::size_t i) { return all[i].shot.index == all[i - 1].shot.index; };
        const auto too_late = [&](std::size_t i) {
            bool late = together(i);
            late &= all[i].entry < all[i - 1].entry;
            return late;
        };
        for (std::size_t i = 1; i < all.size(); ++i) {
            std::size_t at = i;
            for (; at != 0 && i - at < far_out && too_late(at); --at) std::swap(all[at], all[at - 1]);
            if (i - at < far_out) continue;
            while (at != 0 && together(at)) --at;
            while (i + 1 < all.size() && together(i + 1)) ++i;
            std::sort(&all[at], &all[i] + 1);
        }
    }

    Sieve<N> sieve_;
    Pairing<N> pairing_;
    Scratch<Candidate> list_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
