// A pool's collisions, from front to back: the broad phase finds pairs, the narrow phase turns them into contacts, and
// the strike rules offer each to the game.
#pragma once

#include "../core/key_set.hpp"
#include "../core/sort.hpp"
#include "broad/broad_phase.hpp"
#include "meeting_finder.hpp"
#include "pool_striker.hpp"
#include "rest.hpp"
#include "strike_rules.hpp"

#include <memory>
#include <tuple>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// It holds working memory and the lists that it gives, and none of the pool's state.
template <std::size_t N>
class Collider {
public:
    SALVO_COLD Collider();
    SALVO_COLD Collider(Collider&&) noexcept;
    SALVO_COLD Collider& operator=(Collider&&) noexcept;
    SALVO_COLD ~Collider();

    /// See OptionalCode.
    static void copy_pool(std::unique_ptr<PoolState<N>>& copy, const PoolState<N>& pool);

    /// Whether a call is waiting on the game's `accept`. Until that returns, no other strike or clash may begin.
    [[nodiscard]] bool busy() const noexcept { return busy_; }

    std::span<const Strike<N>> collide(PoolState<N>& pool, std::span<const Span<N>> targets,
                                       const StrikeFilter<N>& filter, Sweep sweep);
    std::span<const Strike<N>> collide(PoolState<N>& pool, std::span<const Target<N>> targets,
                                       const StrikeFilter<N>& filter, Sweep sweep);
    std::span<const Strike<N>> collide(PoolState<N>& pool, const SceneState<N>& scene, const StrikeFilter<N>& filter,
                                       Sweep sweep);
    /// Collides one shot, with a list of Target or a scene.
    template <class Targets>
    std::span<const Strike<N>> collide_alone(PoolState<N>& pool, u32 slot, const Targets& targets,
                                             const StrikeFilter<N>& filter);
    std::span<const ShotClash<N>> clash(const ClashSide<N>& ours, const ClashSide<N>& theirs,
                                        FunctionRef<bool(const ShotClash<N>&)> accept);
    std::span<const Strike<N>> resolve(PoolState<N>& pool, std::span<const ShotId> ids, std::span<const Hit> hits,
                                       std::span<const Span<N>> targets, const StrikeFilter<N>& filter);

    /// Settles a pool's strikes on a scene, and the clashes between two sides of it, in one order of time. They are
    /// given only to `filter.took` and to `clashed`. The scene must keep its indices whatever a callback does.
    void settle(const ClashSide<N>& ours, const ClashSide<N>& theirs, const SceneState<N>& scene,
                const StrikeFilter<N>& filter, FunctionRef<void(const ShotClash<N>&)> clashed);

    std::span<const LiveShot<N>> within(const PoolState<N>& pool, const TargetView<N>& area);
    std::span<const LiveShot<N>> cancel(PoolState<N>& pool, const TargetView<N>& area);
    /// Gives the number of shots in the area.
    u32 set_pace(PoolState<N>& pool, const TargetView<N>& area, Fixed pace);

    /// Takes over the other's lists, so that one that is being read outlives a move of its pool, and frees its own.
    void take_lists(Collider& other) noexcept {
        if (!busy_ && !other.busy_) {
            *this = std::exchange(other, {});
            return;
        }
        found_ = std::move(other.found_);
        cancelled_ = std::move(other.cancelled_);
    }

private:
    /// Sets `busy_` for its own lifetime, even if a callback throws.
    class Busy {
    public:
        explicit Busy(bool& flag) noexcept : flag_(flag) { flag_ = true; }
        Busy(const Busy&) = delete;
        Busy& operator=(const Busy&) = delete;
        ~Busy() { flag_ = false; }

    private:
        bool& flag_;
    };

    /// With no `accept`, pairs are tested this many at a time, while their shots are in cache. With one, the contacts
    /// must all be as they were before its first call. So up to `most_at_once` are tested together, and past that the
    /// rest come from a copy of the pool and the targets.
    static constexpr std::size_t piece = 256, most_at_once = 32'768;

    template <class Targets>
    std::span<const Strike<N>> strike_all(PoolState<N>& pool, const Targets& targets, const StrikeFilter<N>& filter,
                                          Sweep sweep, Rows among = Rows::all) {
        const Busy busy(busy_);
        collided_.clear();
        const auto play = [&](const PoolState<N>& seen, const Targets& seen_targets, bool in_pieces) {
            const auto take = [&](std::span<const Hit> pairs, bool last) {
                if (last || in_pieces) strike(pool, seen, pairs, seen_targets, filter, sweep, collided_);
                return last || in_pieces;
            };
            // Only a callback can let a shot through a wall.
            const Search search = sweep == Sweep::box ? Search::whole_box
                                  : filter.accept     ? Search::whole_path
                                                      : Search::until_spent;
            return broad_phase_.find(seen, seen_targets, search, in_pieces ? piece : most_at_once,
                                     typename BroadPhase<N>::Take(&take), among);
        };
        if (!play(pool, targets, !filter.accept)) {
            pool.code().copy_pool(kept_pool_, pool);
            play(*kept_pool_, kept(targets), true);
        }
        if (kept_scene_) kept_scene_->release_level();
        return collided_.all();
    }

    /// Finds the contacts of these pairs in `seen`, and offers them to the shots of `pool`.
    template <class Targets>
    void strike(PoolState<N>& pool, const PoolState<N>& seen, std::span<const Hit> pairs, const Targets& targets,
                const StrikeFilter<N>& filter, std::optional<Sweep> sweep, Scratch<Strike<N>>& strikes) {
        if (pairs.empty()) return;
        const Wanted wanted = filter.accept || !sweep ? Wanted::contacts : Wanted::strikes;
        if constexpr (PlainBoxes<Targets, N>) {
            if (all_plain_boxes(seen, pairs)) {
                find_box_contacts(seen, pairs, targets.items, sweep, wanted, box_contacts_);
                return offer_all(pool, box_contacts_.all(), targets, filter, strikes);
            }
        }
        find_contacts(seen, pairs, targets, sweep, wanted, contacts_);
        if constexpr (HasTerrain<Targets>) rest_.watch(seen, contacts_.all());
        // A strike on a wall looks at the others after a callback, which may have changed them.
        const auto on_solid = [](const Contact<N>& contact) { return is_solid(contact.role); };
        if constexpr (!PlainBoxes<Targets, N>)
            if (filter.accept && &seen == &pool &&
                std::any_of(contacts_.all().begin(), contacts_.all().end(), on_solid))
                return offer_all(pool, contacts_.all(), kept(targets), filter, strikes);
        offer_all(pool, contacts_.all(), targets, filter, strikes);
    }

    template <class AnyContact, class Targets>
    void offer_all(PoolState<N>& pool, std::span<AnyContact> contacts, const Targets& targets,
                   const StrikeFilter<N> filter, Scratch<Strike<N>>& strikes) {
        PoolStriker<N, Targets> shots(pool, targets);
        Strike<N>* out = strikes.room(contacts.size());
        for (const AnyContact& contact : contacts) {
            if (!(filter.accept && shots.has_left_path(contact)) && !shots.cuts_without_strike(contact))
                out += offer(shots, contact, filter, *out);
            if constexpr (!PlainBoxes<Targets, N>) {
                if (!shots.flies_on()) continue;
                const auto done = static_cast<std::size_t>(&contact - contacts.data()) + 1;
                strikes.end_at(out);
                offer_later_legs(shots, contacts.first(done), filter, strikes);
                out = strikes.room(contacts.size() - done);
            }
        }
        strikes.end_at(out);
    }

    /// Flies the rest of a step. The last of the contacts that have been `offered` is the shot's bounce.
    template <class Targets>
    SALVO_NOINLINE void offer_later_legs(PoolStriker<N, Targets>& shot, std::span<const Contact<N>> offered,
                                         const StrikeFilter<N>& filter, Scratch<Strike<N>>& strikes) {
        shot.begin_leg(!filter.accept, leg_contacts_);
        if (leg_contacts_.size() == 0) return shot.end_legs();
        entered_.clear();
        for (std::size_t i = offered.size(); i-- > 0 && offered[i].id == offered.back().id;)
            entered_.add(offered[i].target);
        for (;; shot.begin_leg(!filter.accept, leg_contacts_)) {
            for (const Contact<N>& contact : leg_contacts_.all()) {
                const bool still_in = contact.role == Role::shield
                                          ? contact.touch.inside
                                          : contact.role != Role::wall && contact.touch.time.num == 0;
                if (still_in && entered_.has(contact.target)) continue;
                entered_.add(contact.target);
                if (filter.accept && shot.has_left_path(contact)) continue;
                if (Strike<N> strike; !shot.cuts_without_strike(contact) && offer(shot, contact, filter, strike))
                    strikes.push(strike);
                if (shot.has_stopped()) break;
            }
            if (!shot.flies_on()) return shot.end_legs();
        }
    }

    /// A contact's place in the order of time. A beam lies on all that it meets at once.
    struct Turn {
        Time time;
        u32 index;  ///< In `contacts_`.

        friend bool operator<(const Turn& a, const Turn& b) noexcept {
            return a.time < b.time || (!(b.time < a.time) && a.index < b.index);
        }
    };

    void offer_in_turn(PoolState<N>& pool, const SceneState<N>& scene, u32 index, const StrikeFilter<N>& filter) {
        const Contact<N>& contact = contacts_[index];
        if (stopped_.has(contact.id.index) && contact.part != Part::passing_beam) return;
        PoolStriker<N, SceneState<N>> shot(pool, scene);
        if (Strike<N> strike; !(filter.accept && shot.has_left_path(contact)) && !shot.cuts_without_strike(contact))
            offer(shot, contact, filter, strike);
        if (shot.has_stopped(contact.id)) stopped_.add(contact.id.index);
        collided_.clear();
        if (shot.flies_on()) offer_later_legs(shot, contacts_.all().first(index + 1), filter, collided_);
    }

    // These give a copy of the targets, which no callback can change.

    const SceneState<N>& kept(const SceneState<N>& scene) {
        if (!kept_scene_) kept_scene_ = std::make_unique<SceneState<N>>();
        return *kept_scene_ = scene;
    }

    template <class Item>
    IndexedList<N, Item> kept(const IndexedList<N, Item>& list) {
        Scratch<Item>& copy = std::get<Scratch<Item>>(kept_lists_);
        std::copy(list.items.begin(), list.items.end(), copy.remake(list.items.size()));
        return {{copy.all()}, list.index};
    }

    template <class Visit>
    void each_within(const PoolState<N>& pool, TargetView<N> area, Visit visit) {
        area.moved = {};
        broad_phase_.each_near(pool, reach_of(area), [&](u32 slot) {
            if (Hitbox<N>(pool, slot).overlaps(area)) visit(slot);
        });
    }

    void list_within(const PoolState<N>& pool, const TargetView<N>& area, Scratch<LiveShot<N>>& list) {
        list.clear();
        each_within(pool, area, [&](u32 slot) { list.push({pool.ids().id(slot), pool.shot(slot)}); });
    }

    BroadPhase<N> broad_phase_;
    Rest<N> rest_;
    Scratch<BoxContact> box_contacts_;
    Scratch<Contact<N>> contacts_, leg_contacts_;
    Scratch<Turn> turns_;
    KeySet entered_, stopped_;
    std::tuple<Scratch<Span<N>>, Scratch<Target<N>>> kept_lists_;
    // These two are large and seldom needed, and a pool may live on a small stack.
    std::unique_ptr<PoolState<N>> kept_pool_;
    std::unique_ptr<SceneState<N>> kept_scene_;
    MeetingFinder<N> meetings_;
    Scratch<ShotClash<N>> clashes_;
    Scratch<Strike<N>> resolved_, collided_, caught_up_;
    Scratch<LiveShot<N>> found_, cancelled_;
    bool busy_ = false;
};

template <std::size_t N>
Collider<N>::Collider() = default;
template <std::size_t N>
Collider<N>::Collider(Collider&&) noexcept = default;
template <std::size_t N>
Collider<N>& Collider<N>::operator=(Collider&&) noexcept = default;
template <std::size_t N>
Collider<N>::~Collider() = default;

template <std::size_t N>
void Collider<N>::copy_pool(std::unique_ptr<PoolState<N>>& copy, const PoolState<N>& pool) {
    if (!copy || copy->ids().capacity() != pool.ids().capacity() || copy->options() != pool.options())
        copy = std::make_unique<PoolState<N>>(pool.ids().capacity(), pool.options(), pool.code());
    copy->copy_from(pool);
}

template <std::size_t N>
std::span<const Strike<N>> Collider<N>::collide(PoolState<N>& pool, std::span<const Span<N>> targets,
                                                const StrikeFilter<N>& filter, Sweep sweep) {
    return strike_all(pool, broad_phase_.index(pool, targets), filter, sweep);
}

template <std::size_t N>
std::span<const Strike<N>> Collider<N>::collide(PoolState<N>& pool, std::span<const Target<N>> targets,
                                                const StrikeFilter<N>& filter, Sweep sweep) {
    return strike_all(pool, broad_phase_.index(pool, targets), filter, sweep);
}

template <std::size_t N>
std::span<const Strike<N>> Collider<N>::collide(PoolState<N>& pool, const SceneState<N>& scene,
                                                const StrikeFilter<N>& filter, Sweep sweep) {
    if (filter.accept || sweep != Sweep::path) return strike_all(pool, scene, filter, sweep);
    const Rows among = rest_.put_back(pool, scene, broad_phase_);
    strike_all(pool, scene, filter, sweep, among);
    rest_.find(pool, scene, collided_.all());
    return collided_.all();
}

template <std::size_t N>
template <class Targets>
std::span<const Strike<N>> Collider<N>::collide_alone(PoolState<N>& pool, u32 slot, const Targets& targets,
                                                      const StrikeFilter<N>& filter) {
    const Busy busy(busy_);
    caught_up_.clear();
    const auto play = [&](const auto& indexed) {
        strike(pool, pool, broad_phase_.pairs_of(pool, slot, indexed), indexed, filter, Sweep::path, caught_up_);
    };
    if constexpr (HasTerrain<Targets>)
        play(targets);
    else
        play(broad_phase_.index(pool, targets.items));
    if (kept_scene_) kept_scene_->release_level();
    return caught_up_.all();
}

template <std::size_t N>
std::span<const ShotClash<N>> Collider<N>::clash(const ClashSide<N>& ours, const ClashSide<N>& theirs,
                                                 FunctionRef<bool(const ShotClash<N>&)> accept) {
    const Busy busy(busy_);
    clashes_.clear();
    if (!meetings_.find(ours, theirs)) return clashes_.all();
    meetings_.each(ours, theirs, [&](const Meeting<N>& meeting) {
        const auto pending = [&] { return pending_clash(ours, theirs, meeting); };
        if (!pending() || (accept && (!accept(*pending()) || !pending()))) return;
        clashes_.push(*pending());
        spend_clash(ours, theirs, meeting);
    });
    return clashes_.all();
}

template <std::size_t N>
void Collider<N>::settle(const ClashSide<N>& ours, const ClashSide<N>& theirs, const SceneState<N>& scene,
                         const StrikeFilter<N>& filter, FunctionRef<void(const ShotClash<N>&)> clashed) {
    PoolState<N>& pool = ours.pool;
    const bool any_meet = ours.layers != 0 && theirs.layers != 0 && meetings_.find(ours, theirs);
    // With neither, no shot has any bearing on another, so any order gives the same.
    if (!any_meet && !filter.accept) return static_cast<void>(collide(pool, scene, filter, Sweep::path));

    const Busy busy(busy_);
    const auto take = [&](std::span<const Hit> pairs, bool /*last*/) {
        find_contacts(pool, pairs, scene, Sweep::path, Wanted::contacts, contacts_);
        return true;
    };
    broad_phase_.find(pool, scene, Search::whole_path, SIZE_MAX, typename BroadPhase<N>::Take(&take));
    turns_.clear();
    for (u32 i = 0; i < contacts_.size(); ++i)
        turns_.push({contacts_[i].part == Part::shot ? contacts_[i].touch.time : Time{}, i});
    sort_long(turns_.all());

    stopped_.clear();
    std::size_t next = 0;
    const auto strike_until = [&](Fixed time) {
        for (; next < turns_.size() && turns_[next].time.nearest(0, fine_one) <= time.raw(); ++next)
            offer_in_turn(pool, scene, turns_[next].index, filter);
    };
    // A shot that has bounced has left the path on which its meetings were found, and a wall may have cut a beam.
    const auto has_left = [&](ShotId id) { return stopped_.has(id.index) && !pool.columns().is_beam(id.index); };
    const auto settle_meeting = [&](const Meeting<N>& meeting) {
        strike_until(meeting.time);
        const std::optional<ShotClash<N>> pending = pending_clash(ours, theirs, meeting);
        if (!pending || has_left(meeting.shot) || has_left(meeting.other)) return;
        const bool cut = stopped_.has(meeting.shot.index) || stopped_.has(meeting.other.index);
        if (cut && !meeting_between<N>({pool, meeting.shot.index}, {pool, meeting.other.index})) return;
        clashed(*pending);
        spend_clash(ours, theirs, meeting);
    };
    if (any_meet) meetings_.each(ours, theirs, settle_meeting);
    strike_until(Fixed{2});
}

template <std::size_t N>
std::span<const Strike<N>> Collider<N>::resolve(PoolState<N>& pool, std::span<const ShotId> ids,
                                                std::span<const Hit> hits, std::span<const Span<N>> targets,
                                                const StrikeFilter<N>& filter) {
    const Busy busy(busy_);
    resolved_.clear();
    // Nothing searches plain boxes once they are paired, so they need no index.
    const BoxIndex<N> none;
    strike(pool, pool, broad_phase_.adopt(pool, ids, hits, targets), IndexedList<N, Span<N>>{{targets}, none}, filter,
           std::nullopt, resolved_);
    return resolved_.all();
}

template <std::size_t N>
std::span<const LiveShot<N>> Collider<N>::within(const PoolState<N>& pool, const TargetView<N>& area) {
    list_within(pool, area, found_);
    return found_.all();
}

template <std::size_t N>
std::span<const LiveShot<N>> Collider<N>::cancel(PoolState<N>& pool, const TargetView<N>& area) {
    list_within(pool, area, cancelled_);
    for (const LiveShot<N>& live : cancelled_.all()) pool.release(live.id.index);
    return cancelled_.all();
}

template <std::size_t N>
u32 Collider<N>::set_pace(PoolState<N>& pool, const TargetView<N>& area, Fixed pace) {
    u32 count = 0;
    each_within(pool, area, [&](u32 slot) {
        pool.set_pace(slot, pace);
        ++count;
    });
    return count;
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template std::span<const Strike<2>>
Collider<2>::collide_alone(PoolState<2>&, u32, const SceneState<2>&, const StrikeFilter<2>&);
SALVO_INSTANTIATE template std::span<const Strike<2>>
Collider<2>::collide_alone(PoolState<2>&, u32, const TargetList<2, Target<2>>&, const StrikeFilter<2>&);
SALVO_INSTANTIATE template std::span<const Strike<3>>
Collider<3>::collide_alone(PoolState<3>&, u32, const SceneState<3>&, const StrikeFilter<3>&);
SALVO_INSTANTIATE template std::span<const Strike<3>>
Collider<3>::collide_alone(PoolState<3>&, u32, const TargetList<3, Target<3>>&, const StrikeFilter<3>&);
SALVO_INSTANTIATE template class Collider<2>;
SALVO_INSTANTIATE template class Collider<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
