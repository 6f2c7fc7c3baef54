// Offers candidates to the game, and spends the shots that strike.
#pragma once

#include "../step/edits.hpp"
#include "bounce.hpp"
#include "broad/broad_phase.hpp"
#include "narrow/box_contacts.hpp"

#include <concepts>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// An `accept` takes a shot's id and a target's index or, for a list of Target, the strike that is pending.
template <class Accept, std::size_t N>
concept AcceptsStrikes = std::predicate<Accept, ShotId, u32> || std::predicate<Accept, const Strike<N>&>;

/// Plain shots against plain boxes take the vectorised way, through Candidates. All else goes through Contacts.
template <std::size_t N>
class Striker {
public:
    template <class Shape, class Accept>
    std::span<const Strike<N>> collide(Store<N>& store, std::span<const Shape> targets, Accept& accept, Sweep sweep) {
        const Turn turn(*this);
        if (!turn) return {};
        if constexpr (std::is_same_v<Shape, Span<N>>)
            if (!store.any_picky()) return offer(store, candidates_.find(store, targets, sweep), accept, collided_);
        const std::span<const Hit> pairs = suspects_.find(store, targets);
        return offer<Shape>(store, contacts_.list(store, pairs, targets, sweep), pairs, accept, collided_);
    }

    template <class Accept>
    std::span<const Strike<N>> resolve(Store<N>& store, std::span<const ShotId> ids, std::span<const Hit> hits,
                                       std::span<const Span<N>> targets, Accept& accept) {
        const Turn turn(*this);
        if (!turn) return {};
        const std::span<const Hit> pairs = tidy(store, ids, hits, targets);
        if (!store.any_picky()) return offer(store, candidates_.take(store, pairs, targets), accept, resolved_);
        return offer<Span<N>>(store, contacts_.list(store, pairs, targets, std::nullopt), pairs, accept, resolved_);
    }

    /// Takes over the other's lists of strikes, so that one being read outlives a move of its pool.
    void take_lists(Striker& other) noexcept {
        if (busy_ || other.busy_) return;
        resolved_ = std::move(other.resolved_), collided_ = std::move(other.collided_);
    }

private:
    /// Holds the working lists for one call, and lets go of them even if a callback throws.
    class Turn {
    public:
        explicit Turn(Striker& striker) noexcept : busy_(striker.busy_), was_busy_(std::exchange(busy_, true)) {
            SALVO_ASSERT(!was_busy_, "salvo: accept may not call collide or resolve on its own pool");
        }
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;
        ~Turn() { busy_ = was_busy_; }
        explicit operator bool() const noexcept { return !was_busy_; }

    private:
        bool& busy_;
        bool was_busy_;
    };

    /// The hits that name something, in the order of `Overlaps` and each once, as pairs of a slot and a target.
    std::span<const Hit> tidy(const Store<N>& store, std::span<const ShotId> ids, std::span<const Hit> hits,
                              std::span<const Span<N>> targets) {
        Hit* const first = tidied_.remake(hits.size());
        Hit* last = std::copy_if(hits.begin(), hits.end(), first, [&](Hit hit) {
            return hit.a < ids.size() && hit.b < targets.size() && !targets[hit.b].empty() &&
                   store.roster().contains(ids[hit.a]);
        });
        if (!std::is_sorted(first, last)) std::sort(first, last);
        last = std::unique(first, last);
        for (Hit& hit : std::span(first, last)) hit.a = ids[hit.a].index;
        return {first, last};
    }

    template <class Accept>
    static std::span<const Strike<N>> offer(Store<N>& store, std::span<const Candidate> candidates, Accept& accept,
                                            Scratch<Strike<N>>& strikes) {
        strikes.clear();
        Strike<N>* out = strikes.room(candidates.size());
        for (const Candidate& candidate : candidates) {
            const ShotId id = candidate.shot;
            if constexpr (std::is_same_v<std::remove_const_t<Accept>, Every>) {
                if (store.roster().id(id.index) != id) continue;  // only an earlier strike can have ended it
            } else if (!store.roster().contains(id) || !accept(ShotId{id}, u32{candidate.target}) ||
                       !store.roster().contains(id)) {  // `accept` may remove the very shot that it is offered
                continue;
            }
            const Record<N>& record = store.record(id.index);
            *out++ = {id, candidate.target, record.pierce == 0, store.pos(id.index), store.tag(id.index)};
            spend(store, id.index, candidate.target);
        }
        strikes.end_at(out);
        return strikes.all();
    }

    template <class Shape, class Accept>
    std::span<const Strike<N>> offer(Store<N>& store, std::span<const Contact<N>> contacts, std::span<const Hit> pairs,
                                     Accept& accept, Scratch<Strike<N>>& strikes) {
        strikes.clear();
        ShotId bounced;
        for (const Contact<N>& contact : contacts) {
            const ShotId id = contact.shot;
            const bool wall = contact.role == Role::wall;
            if (!store.roster().contains(id) || (id == bounced && !(wall && contact.touch.inside))) continue;
            if (!wall && store.once(id.index) && store.extras().remembers(id.index, contact.key)) continue;

            std::optional<Vec<N>> rest;
            const auto pending = [&] {
                const bool bounces = wall && !contact.touch.inside && store.bounces(id.index) != 0;
                rest = bounces ? Rebound<N>(contact, contacts_.targets(), pairs).rest() : std::nullopt;
                const Record<N>& record = store.record(id.index);
                const bool gone = wall ? !rest : contact.role != Role::sensor && record.pierce == 0;
                Strike<N> strike{id, contact.target, gone, store.pos(id.index), store.tag(id.index)};
                if constexpr (std::is_same_v<Shape, Target<N>>)
                    describe(strike, contact.body, contact.touch, store.vel(id.index));
                return strike;
            };
            if constexpr (std::predicate<Accept&, ShotId, u32>) {
                if (!accept(ShotId{id}, u32{contact.target})) continue;
            } else {
                if (const Strike<N> strike = pending(); !accept(strike)) continue;
            }
            if (!store.roster().contains(id)) continue;

            strikes.push(pending());
            if (wall && rest) {
                // A callback that has moved the shot has the last word on where it is.
                bounce(store, id.index, store.pos(id.index) == contact.body.to ? rest : std::nullopt,
                       contact.touch.normal);
                bounced = id;
            } else if (wall) {
                store.release(id.index);
            } else if (contact.role == Role::sensor) {
                remember(store, id.index, contact.key);
            } else {
                spend(store, id.index, contact.key);
            }
        }
        return strikes.all();
    }

    SALVO_INLINE static void remember(Store<N>& store, u32 slot, Key key) noexcept {
        if (store.once(slot)) store.extras().remember(slot, key);
    }

    /// What striking a body costs.
    SALVO_INLINE static void spend(Store<N>& store, u32 slot, Key key) noexcept {
        if (store.record(slot).pierce == 0) return store.release(slot);
        --store.record(slot).pierce;
        remember(store, slot, key);
    }

    Candidates<N> candidates_;
    Suspects<N> suspects_;
    Contacts<N> contacts_;
    Scratch<Hit> tidied_;
    Scratch<Strike<N>> resolved_, collided_;
    bool busy_ = false;
};

template <std::size_t N>
class Areas {
public:
    std::span<const LiveShot<N>> within(Store<N>& store, const Target<N>& area) { return find(store, area, found_); }

    std::span<const LiveShot<N>> cancel(Store<N>& store, const Target<N>& area) {
        for (const LiveShot<N>& live : find(store, area, cancelled_)) store.release(live.id.index);
        return cancelled_.all();
    }

private:
    std::span<const LiveShot<N>> find(Store<N>& store, Target<N> area, Scratch<LiveShot<N>>& list) {
        area.moved = {};
        const Span<N> reach = reach_of(area);
        sieve_.sift(store, {&reach, 1});
        list.clear();
        for (u32 suspect = 0; suspect < sieve_.boxes().size(); ++suspect) {
            const u32 slot = sieve_.slot(suspect);
            Body<N> body = body_of(store, slot);
            body.from = body.to;
            if (overlap(body, area)) list.push({store.roster().id(slot), store.read(slot)});
        }
        return list.all();
    }

    /// `touch` for two that are still, without the cost of a normal.
    [[nodiscard]] static bool overlap(const Body<N>& body, const Target<N>& area) noexcept {
        const i64 radius = i64{body.radius} + greater(area.radius, 0);
        if ((body.layers & area.layers) == 0) return false;
        if (radius == 0) return Span<N>::around(body.to, body.half).overlaps(area.box);
        const Approach<N> way(body, area, true);
        const Fine<N> gap = make_axes<N>([&](std::size_t k) { return clamped<i64>(0, way.first[k], way.last[k]); });
        return dot(gap, gap) < product(radius, radius) &&
               on_all_axes<N>([&](std::size_t k) { return area.box.min[k] <= area.box.max[k]; });
    }

    Sieve<N> sieve_;
    Scratch<LiveShot<N>> found_, cancelled_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
