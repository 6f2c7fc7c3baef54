// Lists the strikes that may happen, in the order in which they are offered to the game.
#pragma once

#include "crossing.hpp"
#include "pairing.hpp"
#include "sieve.hpp"

#include <algorithm>

namespace salvo::inline v1::detail {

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
    std::span<const Candidate> find(const Store<N>& store, std::span<const Span<N>> targets, Sweep sweep) {
        suspects_.clear(), boxes_.clear(), list_.clear();
        sieve_.sift(store, targets, [&](u32 slot) {
            suspects_.push(slot);
            boxes_.push(store.path(slot).swept());
        });
        const std::span<const Hit> hits = pairing_.find(boxes_.all(), targets);
        Candidate* out = list_.room(hits.size());
        for (const Hit hit : hits) {
            const u32 slot = suspects_[hit.a];
            const Crossing when = crossing(store.path(slot), targets[hit.b]);
            if (sweep == Sweep::box || when.meets()) *out++ = {store.slots().id(slot), hit.b, when.entry};
        }
        list_.end_at(out);
        return sorted();
    }

    /// Those of `resolve`. Hits that did not come straight from `Overlaps` are put in its order, each once.
    std::span<const Candidate> take(const Store<N>& store, std::span<const ShotId> ids, std::span<const Hit> hits,
                                    std::span<const Span<N>> targets) {
        if (std::adjacent_find(hits.begin(), hits.end(), [](Hit a, Hit b) { return a >= b; }) != hits.end()) {
            Hit* first = tidied_.remake(hits.size());
            Hit* last = std::copy(hits.begin(), hits.end(), first);
            std::sort(first, last);
            hits = {first, std::unique(first, last)};
        }
        list_.clear();
        for (const Hit hit : hits) {
            if (hit.a >= ids.size() || hit.b >= targets.size() || !store.slots().contains(ids[hit.a])) continue;
            list_.push({ids[hit.a], hit.b, crossing(store.path(ids[hit.a].index), targets[hit.b]).entry});
        }
        return sorted();
    }

private:
    /// Sorts each shot's run. Nearly all are of one.
    std::span<const Candidate> sorted() {
        Candidate* const end = list_.data() + list_.size();
        for (Candidate *first = list_.data(), *last = first; first != end; first = last) {
            while (++last != end && last->shot.index == first->shot.index) {
            }
            if (last - first > 1) std::sort(first, last);
        }
        return list_.all();
    }

    Sieve<N> sieve_;
    Pairing<N> pairing_;
    Scratch<u32> suspects_;
    Scratch<Span<N>> boxes_;
    Scratch<Hit> tidied_;
    Scratch<Candidate> list_;
};

}  // namespace salvo::inline v1::detail
