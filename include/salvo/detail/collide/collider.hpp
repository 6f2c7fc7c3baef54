// A pool's collisions, from front to back: the broad phase finds pairs, the narrow phase turns them into contacts, and
// the strike rules offer each to the game.
#pragma once

#include "broad/broad_phase.hpp"
#include "clash.hpp"
#include "pool_striker.hpp"
#include "strike_rules.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// It holds working memory and the lists that it gives, and none of the pool's state.
template <std::size_t N>
class Collider {
public:
    /// Whether a call is waiting on the game's `accept`. Until that returns, only `within` and `cancel` may be called.
    [[nodiscard]] bool busy() const noexcept { return busy_; }

    std::span<const Strike<N>> collide(PoolState<N>& pool, std::span<const Span<N>> targets, const Judge<N>& judge,
                                       Sweep sweep);
    std::span<const Strike<N>> collide(PoolState<N>& pool, std::span<const Target<N>> targets, const Judge<N>& judge,
                                       Sweep sweep);
    std::span<const Strike<N>> collide(PoolState<N>& pool, const SceneState<N>& scene, const Judge<N>& judge,
                                       Sweep sweep);
    std::span<const ShotClash<N>> clash(const ClashSide<N>& ours, const ClashSide<N>& theirs,
                                        FunctionRef<bool(const ShotClash<N>&)> accept);
    std::span<const Strike<N>> resolve(PoolState<N>& pool, std::span<const ShotId> ids, std::span<const Hit> hits,
                                       std::span<const Span<N>> targets, const Judge<N>& judge);

    std::span<const LiveShot<N>> within(const PoolState<N>& pool, const TargetView<N>& area);
    std::span<const LiveShot<N>> cancel(PoolState<N>& pool, const TargetView<N>& area);

    /// Takes over the other's lists, so that one that is being read outlives a move of its pool.
    void take_lists(Collider& other) noexcept {
        found_ = std::move(other.found_);
        cancelled_ = std::move(other.cancelled_);
        if (busy_ || other.busy_) return;
        resolved_ = std::move(other.resolved_);
        collided_ = std::move(other.collided_);
        clashes_ = std::move(other.clashes_);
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

    std::span<const Strike<N>> strike_boxes(PoolState<N>& pool, std::span<const Hit> pairs,
                                            std::span<const Span<N>> targets, const Judge<N>& judge,
                                            std::optional<Sweep> sweep, Scratch<Strike<N>>& strikes) {
        const TargetList<N, Span<N>> list{targets};
        if (all_plain_boxes(pool, pairs)) {
            find_box_contacts(pool, pairs, targets, sweep, box_contacts_);
            return offer_all(pool, box_contacts_.all(), list, judge, strikes);
        }
        find_contacts(pool, pairs, list, sweep, contacts_);
        return offer_all(pool, contacts_.all(), list, judge, strikes);
    }

    template <class AnyContact, class Targets>
    std::span<const Strike<N>> offer_all(PoolState<N>& pool, std::span<AnyContact> contacts, const Targets& targets,
                                         const Judge<N> judge, Scratch<Strike<N>>& strikes) {
        const Busy busy(busy_);
        PoolStriker<N, Targets> shots(pool, targets);
        strikes.clear();
        Strike<N>* out = strikes.room(contacts.size());
        for (const AnyContact& contact : contacts)
            if (!shots.cuts_in_silence(contact)) out += offer(shots, contact, judge, *out);
        strikes.end_at(out);
        return strikes.all();
    }

    /// A bounce looks at the walls after a callback, which may have changed them. So then it needs them as they were.
    [[nodiscard]] bool must_keep_walls(const PoolState<N>& pool, const Judge<N>& judge) const noexcept {
        const auto is_wall = [](const Contact<N>& contact) { return contact.role == Role::wall; };
        return judge.accept && pool.options().motion &&
               std::any_of(contacts_.all().begin(), contacts_.all().end(), is_wall);
    }

    void list_within(const PoolState<N>& pool, TargetView<N> area, Scratch<LiveShot<N>>& list) {
        area.moved = {};
        list.clear();
        broad_phase_.each_near(pool, reach_of(area), [&](u32 slot) {
            if (Hitbox<N>(pool, slot).overlaps(area)) list.push({pool.ids().id(slot), pool.shot(slot)});
        });
    }

    BroadPhase<N> broad_phase_;
    Scratch<BoxContact> box_contacts_;
    Scratch<Contact<N>> contacts_;
    Scratch<Target<N>> kept_list_;
    std::optional<SceneState<N>> kept_scene_;
    MeetingFinder<N> meetings_;
    Scratch<ShotClash<N>> clashes_;
    Scratch<Strike<N>> resolved_, collided_;
    Scratch<LiveShot<N>> found_, cancelled_;
    bool busy_ = false;
};

template <std::size_t N>
std::span<const Strike<N>> Collider<N>::collide(PoolState<N>& pool, std::span<const Span<N>> targets,
                                                const Judge<N>& judge, Sweep sweep) {
    return strike_boxes(pool, broad_phase_.find(pool, targets), targets, judge, sweep, collided_);
}

template <std::size_t N>
std::span<const Strike<N>> Collider<N>::collide(PoolState<N>& pool, std::span<const Target<N>> targets,
                                                const Judge<N>& judge, Sweep sweep) {
    const std::span<const Hit> pairs = broad_phase_.find(pool, targets);
    PairedList<N> list{{targets}, pairs};
    find_contacts(pool, pairs, list, sweep, contacts_);
    if (must_keep_walls(pool, judge)) {
        std::copy(targets.begin(), targets.end(), kept_list_.remake(targets.size()));
        list.items = kept_list_.all();
    }
    return offer_all(pool, contacts_.all(), list, judge, collided_);
}

template <std::size_t N>
std::span<const Strike<N>> Collider<N>::collide(PoolState<N>& pool, const SceneState<N>& scene, const Judge<N>& judge,
                                                Sweep sweep) {
    // Only a callback can let a shot through a wall.
    const Search search = sweep == Sweep::box ? Search::whole_box : judge.accept ? Search::whole_path : Search::to_wall;
    find_contacts(pool, broad_phase_.find(pool, scene, search), scene, sweep, contacts_);
    if (!must_keep_walls(pool, judge)) return offer_all(pool, contacts_.all(), scene, judge, collided_);

    kept_scene_ = scene;
    const std::span<const Strike<N>> strikes = offer_all(pool, contacts_.all(), *kept_scene_, judge, collided_);
    kept_scene_->release_level();
    return strikes;
}

template <std::size_t N>
std::span<const ShotClash<N>> Collider<N>::clash(const ClashSide<N>& ours, const ClashSide<N>& theirs,
                                                 FunctionRef<bool(const ShotClash<N>&)> accept) {
    const Busy busy(busy_);
    clashes_.clear();
    for (const Meeting<N>& meeting : meetings_.find(ours, theirs, broad_phase_.culler(), broad_phase_.finder())) {
        const u32 a = meeting.shot.index, b = meeting.other.index;
        const auto both_live = [&] {
            return ours.pool.ids().contains(meeting.shot) && theirs.pool.ids().contains(meeting.other);
        };
        const auto pending = [&] {
            return ShotClash<N>{meeting.shot,
                                meeting.other,
                                ours.ends(a),
                                theirs.ends(b),
                                ours.pool.columns().tags[a],
                                theirs.pool.columns().tags[b],
                                meeting.time,
                                meeting.contact,
                                meeting.other_contact};
        };
        if (!both_live() || (accept && (!accept(pending()) || !both_live()))) continue;
        clashes_.push(pending());
        ours.spend(a);
        theirs.spend(b);
    }
    return clashes_.all();
}

template <std::size_t N>
std::span<const Strike<N>> Collider<N>::resolve(PoolState<N>& pool, std::span<const ShotId> ids,
                                                std::span<const Hit> hits, std::span<const Span<N>> targets,
                                                const Judge<N>& judge) {
    return strike_boxes(pool, broad_phase_.adopt(pool, ids, hits, targets), targets, judge, std::nullopt, resolved_);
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

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class Collider<2>;
SALVO_INSTANTIATE template class Collider<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
