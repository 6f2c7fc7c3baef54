// A pool's collisions, from front to back: the broad phase finds pairs, the narrow phase turns them into contacts, and
// the strike rules offer each to the game.
#pragma once

#include "bounce.hpp"
#include "broad/broad_phase.hpp"
#include "narrow/box_contacts.hpp"
#include "narrow/contacts.hpp"
#include "strike_rules.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The shots of a pool, as `offer` sees them. `Shape` is what the game's list holds: Span or Target.
template <std::size_t N, class Shape>
class PoolStriker {
public:
    PoolStriker(PoolState<N>& pool, const Surroundings<N>& around) noexcept : pool_(pool), around_(around) {}

    [[nodiscard]] bool is_live(const auto& contact) const noexcept { return pool_.ids().contains(contact.id); }

    /// After a bounce, only a wall that the shot began inside can still end it.
    [[nodiscard]] bool can_meet(const Contact<N>& contact) const noexcept {
        return is_live(contact) && (contact.id != bounced_ || (contact.role == Role::wall && contact.touch.inside));
    }
    [[nodiscard]] bool can_meet(const BoxContact& contact) const noexcept { return is_live(contact); }

    [[nodiscard]] bool remembers(const auto& contact) const noexcept {
        return pool_.columns().once(contact.id.index) &&
               pool_.columns().extras.remembers(contact.id.index, key(contact));
    }
    [[nodiscard]] u32 pierce(const auto& contact) const noexcept {
        return pool_.columns().records[contact.id.index].pierce;
    }

    SALVO_INLINE void report(const auto& contact, Strike<N>& strike) const noexcept {
        const u32 slot = contact.id.index;
        strike.pos = pool_.columns().pos(slot);
        strike.tag = pool_.columns().tags[slot];
        if constexpr (has_roles) {
            contact.describe(strike);
            strike.vel = pool_.vel(slot);
        }
    }

    [[nodiscard]] std::optional<Vec<N>> rest_after_bounce([[maybe_unused]] const auto& contact) const noexcept {
        if constexpr (has_roles)
            if (!contact.touch.inside && pool_.bounces(contact.id.index) != 0)
                return Bounce<N>(contact, around_).rest();
        return std::nullopt;
    }

    void bounce([[maybe_unused]] const auto& contact, [[maybe_unused]] Vec<N> rest) noexcept {
        if constexpr (has_roles) {
            // A callback that has moved the shot has the last word on where it is.
            const bool moved = pool_.columns().pos(contact.id.index) != contact.shot.to;
            pool_.bounce(contact.id.index, moved ? std::nullopt : std::optional(rest), contact.touch.normal);
            bounced_ = contact.id;
        }
    }
    void end(const auto& contact) noexcept { pool_.release(contact.id.index); }
    void spend_pierce(const auto& contact) noexcept { pool_.spend_pierce(contact.id.index); }
    void remember(const auto& contact) noexcept { pool_.remember(contact.id.index, key(contact)); }

private:
    static constexpr bool has_roles = std::is_same_v<Shape, Target<N>>;

    [[nodiscard]] static Key key(const Contact<N>& contact) noexcept { return contact.key; }
    [[nodiscard]] static Key key(const BoxContact& contact) noexcept { return key_of(std::nullopt, contact.target); }

    PoolState<N>& pool_;
    const Surroundings<N>& around_;
    ShotId bounced_;
};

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
    std::span<const Strike<N>> resolve(PoolState<N>& pool, std::span<const ShotId> ids, std::span<const Hit> hits,
                                       std::span<const Span<N>> targets, const Judge<N>& judge);

    std::span<const LiveShot<N>> within(const PoolState<N>& pool, const Target<N>& area);
    std::span<const LiveShot<N>> cancel(PoolState<N>& pool, const Target<N>& area);

    /// Takes over the other's lists, so that one that is being read outlives a move of its pool.
    void take_lists(Collider& other) noexcept {
        found_ = std::move(other.found_);
        cancelled_ = std::move(other.cancelled_);
        if (busy_ || other.busy_) return;
        resolved_ = std::move(other.resolved_);
        collided_ = std::move(other.collided_);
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
        if (all_plain_boxes(pool, pairs)) {
            find_box_contacts(pool, pairs, targets, sweep, box_contacts_);
            return offer_all<Span<N>>(pool, box_contacts_.all(), {}, judge, strikes);
        }
        find_contacts(pool, pairs, targets, sweep, contacts_);
        return offer_all<Span<N>>(pool, contacts_.all(), {}, judge, strikes);
    }

    template <class Shape, class AnyContact>
    std::span<const Strike<N>> offer_all(PoolState<N>& pool, std::span<AnyContact> contacts,
                                         const Surroundings<N>& around, const Judge<N> judge,
                                         Scratch<Strike<N>>& strikes) {
        const Busy busy(busy_);
        PoolStriker<N, Shape> shots(pool, around);
        strikes.clear();
        Strike<N>* out = strikes.room(contacts.size());
        for (const AnyContact& contact : contacts) out += offer(shots, contact, judge, *out);
        strikes.end_at(out);
        return strikes.all();
    }

    void list_within(const PoolState<N>& pool, Target<N> area, Scratch<LiveShot<N>>& list) {
        area.moved = {};
        list.clear();
        broad_phase_.each_near(pool, reach_of(area), [&](u32 slot) {
            if (overlap(swept_shot(pool.columns(), slot), area)) list.push({pool.ids().id(slot), pool.shot(slot)});
        });
    }

    BroadPhase<N> broad_phase_;
    Scratch<BoxContact> box_contacts_;
    Scratch<Contact<N>> contacts_;
    Scratch<Target<N>> targets_;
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
    find_contacts(pool, pairs, targets, sweep, contacts_);

    // A bounce looks at the walls after a callback, which may have changed the game's list.
    const auto is_wall = [](const Contact<N>& contact) { return contact.role == Role::wall; };
    if (judge.accept && pool.options().motion && std::any_of(contacts_.all().begin(), contacts_.all().end(), is_wall)) {
        std::copy(targets.begin(), targets.end(), targets_.remake(targets.size()));
        targets = targets_.all();
    }
    return offer_all<Target<N>>(pool, contacts_.all(), {targets, pairs}, judge, collided_);
}

template <std::size_t N>
std::span<const Strike<N>> Collider<N>::resolve(PoolState<N>& pool, std::span<const ShotId> ids,
                                                std::span<const Hit> hits, std::span<const Span<N>> targets,
                                                const Judge<N>& judge) {
    return strike_boxes(pool, broad_phase_.adopt(pool, ids, hits, targets), targets, judge, std::nullopt, resolved_);
}

template <std::size_t N>
std::span<const LiveShot<N>> Collider<N>::within(const PoolState<N>& pool, const Target<N>& area) {
    list_within(pool, area, found_);
    return found_.all();
}

template <std::size_t N>
std::span<const LiveShot<N>> Collider<N>::cancel(PoolState<N>& pool, const Target<N>& area) {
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
