// The pairs of a shot and a Target that are worth an exact test.
#pragma once

#include "../narrow/touch.hpp"
#include "pair_finder.hpp"
#include "shot_culler.hpp"

#include <algorithm>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
[[nodiscard]] SALVO_INLINE Body<N> body_of(const Store<N>& store, u32 slot) noexcept {
    if (!store.record(slot).extra) return {store.prev(slot), store.pos(slot), store.half(slot)};
    const Extra<N>& extra = store.extras()[slot];
    return {store.prev(slot), store.pos(slot), extra.half, extra.radius, extra.layers};
}

template <std::size_t N>
class Suspects {
public:
    /// Pairs of a slot and a target, in order. `targets` is a list of Span or of Target.
    template <class Shape>
    std::span<const Hit> find(Store<N>& store, std::span<const Shape> targets) {
        u32 any = 0, all = all_layers;
        bool at_the_end = false;
        Span<N>* reach = reaches_.remake(targets.size());
        for (const Shape& shape : targets) {
            const Target<N>& target = as_target(shape);
            *reach = reach_of(target), any |= target.layers, all &= target.layers;
            at_the_end |= !on_all_axes<N>([&](std::size_t k) { return reach->max[k] != INT32_MAX; });
            ++reach;
        }
        sieve_.sift(store, reaches_.all());
        sieve_.make_safe(store, at_the_end);

        pairs_.clear();
        if (all == all_layers || store.extras().unused()) {
            for (const Hit hit : pairing_.find(sieve_.boxes(), reaches_.all()))
                pairs_.push({sieve_.slot(hit.a), hit.b});
        } else {
            pair_by_layers(store, targets, any);
        }
        return pairs_.all();
    }

private:
    struct Waiting {
        u32 suspect, layers;
    };

    /// Games have a few kinds of shot. Each kind is paired with only the targets that it can meet, so that pairs which
    /// share no layer never come up. The last round takes all the kinds that are left.
    template <class Shape>
    void pair_by_layers(const Store<N>& store, std::span<const Shape> targets, u32 any) {
        constexpr int most_rounds = 6;
        Waiting* end = waiting_.remake(sieve_.boxes().size());
        for (u32 suspect = 0; suspect < waiting_.size(); ++suspect)
            if (const u32 layers = store.layers(sieve_.slot(suspect)) & any) *end++ = {suspect, layers};
        waiting_.end_at(end);

        int round = 0;
        for (; waiting_.size() != 0; ++round) {
            const bool last = round + 1 == most_rounds;
            const u32 kind = last ? any : waiting_[0].layers;
            Span<N>* box = shots_.boxes.remake(waiting_.size());
            u32* slot = shots_.indices.remake(waiting_.size());
            Waiting* rest = waiting_.data();
            for (const Waiting one : waiting_.all()) {
                if (last || one.layers == kind)
                    *box++ = sieve_.boxes()[one.suspect], *slot++ = sieve_.slot(one.suspect);
                else
                    *rest++ = one;
            }
            shots_.boxes.end_at(box), waiting_.end_at(rest);
            targets_.clear();
            for (u32 i = 0; i < targets.size(); ++i)
                if ((as_target(targets[i]).layers & kind) != 0) targets_.push(reaches_[i], i);
            for (const Hit hit : pairing_.find(shots_.boxes.all(), targets_.boxes.all()))
                pairs_.push({shots_.indices[hit.a], targets_.indices[hit.b]});
        }
        if (round > 1) std::sort(pairs_.data(), pairs_.data() + pairs_.size());
    }

    Sieve<N> sieve_;
    Pairing<N> pairing_;
    Scratch<Span<N>> reaches_;
    Scratch<Waiting> waiting_;
    NumberedBoxes<N> shots_, targets_;
    Scratch<Hit> pairs_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
