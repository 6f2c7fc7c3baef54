// The shots of a pool, as the strike rules see them.
#pragma once

#include "legs.hpp"
#include "narrow/box_contacts.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// What `offer` may ask of a shot, and do to it. `Targets` is an IndexedList or a SceneState. A list of plain boxes
/// has no walls and its strikes say less.
template <std::size_t N, class Targets>
class PoolStriker {
public:
    PoolStriker(PoolState<N>& pool, const Targets& targets) noexcept : pool_(pool), targets_(targets) {}

    [[nodiscard]] bool is_live(const auto& contact) const noexcept { return pool_.ids().contains(contact.id); }

    /// A wall that has cut a beam shields what is farther along. A shield lets out a shot that is leaving it.
    [[nodiscard]] bool can_meet(const Contact<N>& contact) const noexcept {
        if (!is_live(contact)) return false;
        if (contact.id == stopped_) return contact.part == Part::passing_beam;
        const bool in_shield = contact.touch.inside && contact.part == Part::shot && contact.role == Role::shield;
        return !in_shield || goes_deeper(contact);
    }
    [[nodiscard]] bool can_meet(const BoxContact& contact) const noexcept { return is_live(contact); }

    [[nodiscard]] bool remembers(const auto& contact) const noexcept {
        return pool_.columns().struck[contact.id.index].covers(key(contact), contact.role);
    }
    [[nodiscard]] u32 pierce(const auto& contact) const noexcept {
        return contact.part == Part::shot ? pool_.columns().records[contact.id.index].pierce : UINT32_MAX;
    }

    /// Whether a callback has moved or turned the shot since this contact was found. One that has only been turned is
    /// still at the end of its old path, so it is held back if something solid lies on that.
    [[nodiscard]] bool has_left_path([[maybe_unused]] const auto& contact) {
        if constexpr (has_walls) {
            if (!can_meet(contact)) return false;
            const u32 slot = contact.id.index;
            if (pool_.columns().pos(slot) != contact.course.pos) return true;
            if (!has_turned(contact.course.way, way_of(pool_, slot))) return false;
            if (is_solid(contact.role) && contact.part == Part::shot && !contact.touch.inside)
                pool_.hold_back(slot, leg().free_place(contact));
            return true;
        }
        return false;
    }

    SALVO_INLINE void report(const auto& contact, [[maybe_unused]] const std::optional<Landing<N>>& landing,
                             Strike<N>& strike) const {
        const u32 slot = contact.id.index;
        strike.pos = pool_.columns().pos(slot);
        strike.tag = pool_.columns().tags[slot];
        if constexpr (has_walls) {
            contact.describe(strike);
            strike.vel = contact.course.vel;
            if (is_solid(contact.role))
                strike.contact = contact.part == Part::shot ? leg().free_place(contact, landing) : landing->place;
            if (in_later_leg_) strike.time = Fixed{1} - remaining_ + strike.time * remaining_;
        }
    }

    /// Whether the shot only rests on a wall or a shield.
    [[nodiscard]] bool only_rests([[maybe_unused]] const auto& contact) const noexcept {
        if constexpr (has_walls) {
            const bool may =
                contact.role == Role::shield || (pool_.can_rest(contact.id.index) && !contact.touch.inside);
            if (!may || contact.part != Part::shot) return false;
            const u32 slot = contact.id.index;
            if (!pool_.against(slot, surface(contact)).rests()) return false;
            // What carries it may be driving it into the wall.
            return in_later_leg_ || !is_carried(pool_, slot) ||
                   pool_.against(slot, surface(contact), fine(contact.course.vel)).rests();
        }
        return false;
    }

    /// Gives nothing if the shot ends instead.
    [[nodiscard]] std::optional<Landing<N>> landing([[maybe_unused]] const auto& contact,
                                                    [[maybe_unused]] bool rests) const {
        if constexpr (has_walls) {
            if (contact.part != Part::shot) return beam_tip(contact);
            const bool bounces = !contact.touch.inside && pool_.bounces(contact.id.index) != 0;
            if (!bounces && !rests && contact.role != Role::shield) return std::nullopt;
            const Landing<N> free = free_landing(contact, rests);
            if (!is_last_bounce() || !leg().crushes(contact, free)) return free;
        }
        return std::nullopt;
    }

    void bounce([[maybe_unused]] const auto& contact, [[maybe_unused]] const Landing<N>& landing,
                [[maybe_unused]] bool rests) noexcept {
        if constexpr (has_walls) {
            stopped_ = contact.id;
            if (contact.part == Part::shot)
                rebound(contact, landing, rests);
            else
                pool_.cut_beam(contact.id.index, landing.place);
        }
    }

    /// Whether a bounce has just left its shot some of the step to fly.
    [[nodiscard]] bool flies_on() const noexcept { return next_leg_.has_value(); }

    /// Whether the shot has bounced in the leg that was begun last.
    [[nodiscard]] bool has_stopped() const noexcept { return stopped_ == leg_shot_; }

    /// Begins that leg, and replaces `out` with its contacts.
    void begin_leg(bool to_first_wall, Scratch<Contact<N>>& out) {
        in_later_leg_ = true;
        leg_shot_ = std::exchange(stopped_, {});
        remaining_ = next_leg_->remaining;
        leg().find_contacts(leg_shot_, next_leg_->shot, to_first_wall, out);
        next_leg_.reset();
        for (Contact<N>& contact : out.all()) contact.course = course_of(pool_, leg_shot_.index, false);
    }

    /// Goes back to the contacts of first legs, of which that shot has no more.
    void end_legs() noexcept {
        in_later_leg_ = false;
        stopped_ = leg_shot_;
        remaining_ = Fixed{1};
    }

    void end(const Strike<N>& strike) noexcept {
        pool_.kill(strike.shot.index, has_walls ? strike.contact : strike.pos);
    }
    void spend_pierce(const auto& contact) noexcept {
        if (contact.part == Part::shot) pool_.spend_pierce(contact.id.index);
    }
    void remember(const auto& contact) {
        pool_.remember(contact.id.index, key_to_remember(key(contact), contact.role));
    }

    /// A wall cuts a beam that only warns, but makes no strike. Says whether this contact was such a cut.
    bool cuts_without_strike([[maybe_unused]] const auto& contact) noexcept {
        if constexpr (has_walls) {
            if (contact.part != Part::warning_beam) return false;
            if (can_meet(contact)) bounce(contact, beam_tip(contact), false);
            return true;
        }
        return false;
    }

private:
    static constexpr bool has_walls = !PlainBoxes<Targets, N>;

    [[nodiscard]] static Key key(const Contact<N>& contact) noexcept { return contact.key; }
    [[nodiscard]] static Key key(const BoxContact& contact) noexcept { return key_of(std::nullopt, contact.target); }

    struct NextLeg {
        SweptShot<N> shot;
        Fixed remaining;
    };

    struct Support {
        u32 target;
        Fine<N> normal;
    };

    [[nodiscard]] Leg<N, Targets> leg() const noexcept { return {targets_, remaining_}; }

    [[nodiscard]] bool is_last_bounce() const noexcept { return in_later_leg_ && bounces_ + 1 == most_bounces_a_step; }

    /// A beam meets walls where they are now.
    [[nodiscard]] Landing<N> beam_tip(const Contact<N>& contact) const {
        return {Leg<N, Targets>(targets_, Fixed{}).free_place(contact)};
    }

    [[nodiscard]] Surface<N> surface(const Contact<N>& contact) const noexcept {
        const TargetView<N> target = targets_[contact.target];
        Surface<N> met{contact.touch.normal, target.moved, contact.role == Role::shield, target.key};
        if (!in_later_leg_) return met;
        if (support_ && targets_[support_->target].moved == target.moved) met.support = support_->normal;
        met.traps = is_last_bounce();
        return met;
    }

    /// A game's terrain is in whole units, so it has small steps that its normals do not show. A shot that keeps
    /// catching on one is lifted over it.
    [[nodiscard]] Landing<N> free_landing(const Contact<N>& contact, [[maybe_unused]] bool rests) const {
        const Landing<N> free = leg().landing(contact);
        if constexpr (HasTerrain<Targets>) {
            const bool again = rests && in_later_leg_ && support_ && support_->target == contact.target;
            if (again && contact.target == targets_.terrain_index() && free.place == contact.shot.from)
                return leg().lifted(contact, free);
        }
        return free;
    }

    [[nodiscard]] bool goes_deeper(const Contact<N>& contact) const noexcept {
        const Fine<N> step = widened<i64, N>(contact.shot.to) - widened<i64, N>(contact.shot.from);
        return dot(step - widened<i64, N>(leg()[contact.target].moved), contact.touch.normal).negative();
    }

    SALVO_NOINLINE void rebound(const Contact<N>& contact, const Landing<N>& landing, bool rests) noexcept {
        const u32 slot = contact.id.index;
        const Surface<N> met = surface(contact);
        const Fixed remaining = is_last_bounce() ? Fixed{} : landing.remaining;
        bounces_ = in_later_leg_ ? bounces_ + 1 : 1;
        support_ = rests ? std::optional(Support{contact.target, met.normal}) : std::nullopt;
        // If a callback has moved the shot, it stays there.
        const bool moved = pool_.columns().pos(slot) != contact.course.pos;
        pool_.rebound(slot, met, moved ? std::nullopt : std::optional(leg().carried(contact, landing)), remaining,
                      rests);
        if (moved || remaining == Fixed{}) return;
        if (!rests) pool_.bend_trail(slot, landing.place);

        SweptShot<N> shot = contact.shot;
        shot.from = landing.place;
        shot.to = pool_.columns().pos(slot);
        shot.layers = pool_.columns().layers(slot);
        shot.spared = pool_.columns().rare(slot).spared();
        if (shot.is_long()) shot.lengthen(pool_.heading(slot), pool_.shot(slot).length);
        next_leg_ = {shot, remaining};
    }

    PoolState<N>& pool_;
    const Targets& targets_;
    ShotId stopped_;  ///< The last shot that bounced, or was cut.

    // Of the last shot that has bounced.
    ShotId leg_shot_;
    u32 bounces_ = 0;
    bool in_later_leg_ = false;
    Fixed remaining_{1};              ///< The share of the tick that the present leg takes.
    std::optional<Support> support_;  ///< What it rested on when that leg began.
    std::optional<NextLeg> next_leg_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
