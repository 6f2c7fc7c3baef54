// The shots of a pool, as the strike rules see them.
#pragma once

#include "../step/aiming.hpp"
#include "../step/bouncer.hpp"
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
        if (in_later_leg_ && contact.target == left_) return false;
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
                bouncer().hold_back(slot, leg(contact).free_place(contact));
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
                strike.contact =
                    contact.part == Part::shot ? leg(contact).free_place(contact, landing) : landing->place;
            if (in_later_leg_) strike.time = Fixed{1} - remaining_ + strike.time * remaining_;
        }
    }

    /// Whether the shot only rests on a wall or a shield.
    [[nodiscard]] bool only_rests([[maybe_unused]] const auto& contact) const noexcept {
        if constexpr (has_walls) {
            const bool may =
                contact.role == Role::shield || (bouncer().can_rest(contact.id.index) && !contact.touch.inside);
            if (!may || contact.part != Part::shot) return false;
            const u32 slot = contact.id.index;
            if (!bouncer().against(slot, surface(contact)).rests()) return false;
            // What carries it may be driving it into the wall.
            return in_later_leg_ || !is_carried(pool_, slot) ||
                   bouncer().against(slot, surface(contact), fine(contact.course.vel)).rests();
        }
        return false;
    }

    /// Whether the shot bounces off a body by its own rules.
    [[nodiscard]] SALVO_INLINE bool ricochets([[maybe_unused]] const auto& contact) const noexcept {
        if constexpr (has_walls) {
            const u32 slot = contact.id.index;
            return pool_.motions().may_be_rare() && contact.role == Role::body && contact.part == Part::shot &&
                   pool_.bounces(slot) != 0 && pool_.motions().rules(slot).given.ricochet;
        }
        return false;
    }

    /// Where the shot changes its course, or a beam is cut. It gives nothing if neither happens.
    [[nodiscard]] std::optional<Landing<N>> landing([[maybe_unused]] const auto& contact, [[maybe_unused]] bool rests,
                                                    [[maybe_unused]] const Answer<N>& answer) const {
        if constexpr (has_walls) {
            if (contact.part != Part::shot) return beam_tip(contact);
            if (answer.kind == Kind::stop) return std::nullopt;
            if (answer.kind == Kind::redirect && answer.from)
                return Landing<N>{*answer.from, leg(contact).left_after(contact.touch.time)};
            // Only its head can turn a trail.
            if (!is_solid(contact.role))
                return contact.shot.to == contact.course.pos ? std::optional(leg(contact).landing(contact))
                                                             : std::nullopt;
            const bool lives = answer.kind != Kind::usual || pool_.bounces(contact.id.index) != 0 || has_tail(contact);
            if ((contact.touch.inside || !lives) && !rests && contact.role != Role::shield) return std::nullopt;
            const Landing<N> free = free_landing(contact, rests);
            if (!is_last_bounce() || !leg(contact).crushes(contact, free)) return free;
        }
        return std::nullopt;
    }

    void bounce([[maybe_unused]] const auto& contact, [[maybe_unused]] const Landing<N>& landing,
                [[maybe_unused]] bool rests, [[maybe_unused]] const Answer<N>& answer) noexcept {
        if constexpr (has_walls) {
            stopped_ = contact.id;
            const u32 slot = contact.id.index;
            if (contact.part != Part::shot)
                cut(contact, landing, answer);
            else if (contact.role == Role::wall && !rests && answer.kind == Kind::usual && pool_.bounces(slot) == 0)
                bouncer().park(slot, leg(contact).carried(contact, landing));
            else
                rebound(contact, landing, rests, answer);
        }
    }

    /// Whether this shot has bounced or been cut, so that the rest of its first leg is void.
    [[nodiscard]] bool has_stopped(ShotId id) const noexcept { return stopped_ == id; }

    /// Whether a bounce has just left its shot some of the step to fly.
    [[nodiscard]] bool flies_on() const noexcept { return next_leg_.has_value(); }

    /// Whether the shot has bounced in the leg that was begun last.
    [[nodiscard]] bool has_stopped() const noexcept { return stopped_ == leg_shot_; }

    /// Begins that leg, and replaces `out` with its contacts.
    void begin_leg(bool to_first_wall, Scratch<Contact<N>>& out) {
        in_later_leg_ = true;
        leg_shot_ = std::exchange(stopped_, {});
        remaining_ = next_leg_->remaining;
        const Part part = next_leg_->part;
        // A beam meets things where they are now.
        Leg<N, Targets>(targets_, part == Part::shot ? remaining_ : Fixed{}, origin_)
            .find_contacts(leg_shot_, next_leg_->shot, to_first_wall, out);
        next_leg_.reset();
        for (Contact<N>& contact : out.all()) {
            contact.part = part;
            contact.course = course_of(pool_, leg_shot_.index, false);
        }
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
            if (can_meet(contact) && is_solid(contact.role)) bounce(contact, beam_tip(contact), false, {});
            return true;
        }
        return false;
    }

private:
    using Kind = typename Answer<N>::Kind;
    static constexpr bool has_walls = !PlainBoxes<Targets, N>;

    [[nodiscard]] static Key key(const Contact<N>& contact) noexcept { return contact.key; }
    [[nodiscard]] static Key key(const BoxContact& contact) noexcept { return key_of(std::nullopt, contact.target); }

    struct NextLeg {
        SweptShot<N> shot;
        Fixed remaining;
        Part part = Part::shot;
    };

    struct Support {
        u32 target;
        Fine<N> normal;
    };

    [[nodiscard]] Bouncer<N> bouncer() const noexcept { return Bouncer<N>(pool_); }
    [[nodiscard]] Leg<N, Targets> leg(const Contact<N>& contact) const noexcept {
        return {targets_, remaining_, in_later_leg_ ? origin_ : contact.shot.from};
    }

    /// Whether a wall only stops the head of a trail, for its tail to catch up.
    [[nodiscard]] bool has_tail(const Contact<N>& contact) const noexcept {
        const u32 slot = contact.id.index;
        return pool_.code().in_world && pool_.columns().is_laser(slot) && pool_.columns().lasers[slot].count != 0;
    }

    [[nodiscard]] bool is_last_bounce() const noexcept { return in_later_leg_ && bounces_ + 1 == most_bounces_a_step; }

    /// A beam meets walls where they are now.
    [[nodiscard]] Landing<N> beam_tip(const Contact<N>& contact) const {
        return {Leg<N, Targets>(targets_, Fixed{}, contact.shot.from).free_place(contact)};
    }

    [[nodiscard]] Surface<N> surface(const Contact<N>& contact) const noexcept {
        const TargetView<N> target = leg(contact).in_tick(contact.target);
        Surface<N> met{contact.touch.normal, target.moved, contact.role == Role::shield, target.key};
        if (!in_later_leg_) return met;
        if (support_ && leg(contact).in_tick(support_->target).moved == target.moved) met.support = support_->normal;
        met.traps = is_last_bounce();
        return met;
    }

    /// A game's terrain is in whole units, so it has small steps that its normals do not show. A shot that keeps
    /// catching on one is lifted over it.
    [[nodiscard]] Landing<N> free_landing(const Contact<N>& contact, [[maybe_unused]] bool rests) const {
        const Landing<N> free = leg(contact).landing(contact);
        if constexpr (HasTerrain<Targets>) {
            const bool again = rests && in_later_leg_ && support_ && support_->target == contact.target;
            if (again && contact.target == targets_.terrain_index() && free.place == contact.shot.from)
                return leg(contact).lifted(contact, free);
        }
        return free;
    }

    [[nodiscard]] bool goes_deeper(const Contact<N>& contact) const noexcept {
        const Fine<N> step = widened<i64, N>(contact.shot.to) - widened<i64, N>(contact.shot.from);
        return dot(step - widened<i64, N>(leg(contact)[contact.target].moved), contact.touch.normal).negative();
    }

    /// Notes where a leg has ended, for the next.
    void count_bounce(const Contact<N>& contact) noexcept {
        if (!in_later_leg_) origin_ = contact.shot.from;
        bounces_ = in_later_leg_ ? bounces_ + 1 : 1;
        left_ = is_solid(contact.role) ? UINT32_MAX : contact.target;
    }

    /// In a World, a beam that has bounces goes on from the cut as its mirror image.
    SALVO_NOINLINE void cut(const Contact<N>& contact, const Landing<N>& landing, const Answer<N>& answer) noexcept {
        const u32 slot = contact.id.index;
        bouncer().cut_beam(slot, landing.place);
        count_bounce(contact);
        const bool reflects =
            answer.kind == Kind::usual ? bounces_ <= pool_.bounces(slot) : answer.kind == Kind::bounce;
        if (!pool_.code().in_world || !reflects || contact.touch.inside || bounces_ > most_bounces_a_step) return;
        const Fine<N> rest = widened<i64, N>(contact.shot.to) - widened<i64, N>(landing.place);
        const Fine<N> mirrored = rest - along(contact.touch.normal, 2 * component(rest, contact.touch.normal).raw());
        SweptShot<N> ray = contact.shot;
        ray.from = landing.place;
        ray.to = ray.from + make_vec<N>([&](std::size_t k) { return saturate(mirrored[k]); });
        if (!bouncer().reflect_beam(slot, ray.to)) return;
        const Fixed left = remaining_ - Fixed::from_raw(contact.touch.time.part(remaining_.raw()));
        next_leg_ = {ray, left, contact.part == Part::warning_beam ? Part::warning_beam : Part::beam};
    }

    /// What else a target does to a shot that bounces off it.
    SALVO_NOINLINE void turn_side(const Contact<N>& contact) noexcept {
        const u32 slot = contact.id.index;
        const TargetView<N> target = targets_[contact.target];
        if (target.surface != nullptr && target.surface->gives_layers)
            pool_.set_layers(slot, *target.surface->gives_layers);
        // A seeker that is parried turns on whoever fired it.
        if (pool_.code().in_world && contact.role == Role::shield && pool_.has_motion(slot) &&
            pool_.motions().rules(slot).given.seek != 0)
            set_goal(pool_, slot, pool_.columns().rare(slot).given.owner.value_or(0));
    }

    SALVO_NOINLINE void rebound(const Contact<N>& contact, const Landing<N>& landing, bool rests,
                                const Answer<N>& answer) noexcept {
        const u32 slot = contact.id.index;
        Surface<N> met = surface(contact);
        met.is_free = answer.kind != Kind::usual;
        if (answer.kind == Kind::redirect) met.new_vel = answer.vel;
        const Fixed remaining = is_last_bounce() ? Fixed{} : landing.remaining;
        // If a callback has moved the shot, it stays there.
        const bool moved = pool_.columns().pos(slot) != contact.course.pos;
        const Vec<N> rest = met.new_vel && (remaining != Fixed{} || answer.from)
                                ? landing.place
                                : leg(contact).carried(contact, landing);
        count_bounce(contact);
        support_ = rests ? std::optional(Support{contact.target, met.normal}) : std::nullopt;
        if (!rests && (met.shield || targets_[contact.target].surface != nullptr)) turn_side(contact);
        if (met.new_vel && pool_.code().in_world && pool_.has_motion(slot)) let_go(pool_, slot);
        bouncer().rebound(slot, met, moved ? std::nullopt : std::optional(rest), remaining, rests);
        if (moved || remaining == Fixed{}) return;
        if (!rests) bouncer().bend_trail(slot, landing.place);

        SweptShot<N>& shot = next_leg_.emplace(NextLeg{contact.shot, remaining}).shot;
        shot.from = landing.place;
        shot.to = pool_.columns().pos(slot);
        shot.layers = pool_.columns().layers(slot);
        shot.spared = pool_.columns().rare(slot).spared();
        if (shot.is_long()) shot.lengthen(pool_.heading(slot), pool_.shot(slot).length);
    }

    PoolState<N>& pool_;
    const Targets& targets_;
    ShotId stopped_;  ///< The last shot that bounced, or was cut.

    // Of the last shot that has bounced.
    ShotId leg_shot_;
    u32 bounces_ = 0;
    Vec<N> origin_;          ///< Where it began the tick.
    u32 left_ = UINT32_MAX;  ///< The body or sensor at which the present leg began, if any.
    bool in_later_leg_ = false;
    Fixed remaining_{1};              ///< The share of the tick that the present leg takes.
    std::optional<Support> support_;  ///< What it rested on when that leg began.
    std::optional<NextLeg> next_leg_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
