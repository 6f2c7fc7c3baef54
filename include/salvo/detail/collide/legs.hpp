// The legs of a step. A bounce ends one and begins the next, which is tested as a shorter step of its own.
//
// A contact is at an exact time, but shots and walls stand on whole units. The promise kept here is that rounding never
// puts a shot inside something solid, or on its far side.
#pragma once

#include "../core/sort.hpp"
#include "narrow/contact.hpp"

#include <algorithm>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The last of these bounces leaves a shot at the wall, and loses what remains of its step.
inline constexpr u32 most_bounces_a_step = 8;

/// Where a shot is clear of all that is solid, and the share of the tick that is then left.
template <std::size_t N>
struct Landing {
    Vec<N> place;
    Fixed remaining{};
};

/// The targets as they move in the share of the tick that `remaining` says. `Targets` is a TargetList, an IndexedList
/// or a SceneState.
template <std::size_t N, class Targets>
class Leg {
public:
    /// `origin` is where the shot began the tick.
    Leg(const Targets& targets, Fixed remaining, Vec<N> origin) noexcept
        : targets_(targets), remaining_(remaining), origin_(origin) {}

    /// A target as it moves in the whole tick. One that turns moves as it would carry the shot's origin.
    [[nodiscard]] SALVO_INLINE TargetView<N> in_tick(u32 index) const noexcept {
        TargetView<N> target = targets_[index];
        if (const Turning<N>* const turning = std::exchange(target.turning, nullptr)) [[unlikely]]
            target.moved = turning->carry(*turning, origin_, {}) - origin_;
        return target;
    }

    [[nodiscard]] TargetView<N> operator[](u32 index) const noexcept {
        TargetView<N> target = in_tick(index);
        target.moved = share_of(target.moved, remaining_);
        return target;
    }

    /// Replaces `out` with a shot's contacts, in order. With `to_first_wall`, it may leave out those past that.
    void find_contacts(ShotId id, const SweptShot<N>& shot, bool to_first_wall, Scratch<Contact<N>>& out) const {
        out.clear();
        targets_.walk(shot, [&](const auto& box, Time end) {
            bool stopped = false;
            targets_.each_in(box, shot.layers, [&](u32 index) {
                const std::size_t next = out.size();
                add_contact_between(id, shot, index, (*this)[index], Sweep::path, out);
                stopped |= next != out.size() && out[next].role == Role::wall && out[next].touch.time < end;
            });
            return !(stopped && to_first_wall);
        });
        if constexpr (HasTerrain<Targets>)
            if (const std::optional<Touch<N>> met = targets_.terrain().touch(shot))
                out.push({id, targets_.terrain_index(), Role::wall, {}, *met, shot});
        if (out.size() <= 1) return;
        const auto same = [](const Contact<N>& a, const Contact<N>& b) { return a.target == b.target; };
        sort_short(out.all());
        out.end_at(std::unique(out.data(), out.data() + out.size(), same));
        smooth_seams(out.all());
    }

    /// The share of the tick that is left at a time of this leg.
    [[nodiscard]] Fixed left_after(Time time) const noexcept {
        return remaining_ - Fixed::from_raw(time.part(remaining_.raw()));
    }

    /// The last place and time before a contact at which the shot is free.
    [[nodiscard]] Landing<N> landing(const Contact<N>& contact) const {
        const SweptShot<N>& shot = contact.shot;
        const Fine<N> step = widened<i64, N>(shot.to) - widened<i64, N>(shot.from);
        const Vec<N> moved = (*this)[contact.target].moved;
        i64 length = 1;
        for (std::size_t k = 0; k < N; ++k) length = greater(length, static_cast<i64>(magnitude(step[k] - moved[k])));

        Time time = contact.touch.time;
        for (i64 travelled = time.part(length), back = 1;; back *= 2) {
            const Vec<N> at = make_vec<N>([&](std::size_t k) { return saturate(shot.from[k] + time.part(step[k])); });
            const Landing<N> tried{at, left_after(time)};
            if (time.num == 0 || is_free(contact, tried)) return tried;
            time = {greater<i64>(travelled - back, 0), length};
        }
    }

    /// A landing that is moved a unit off the surface, if that is free.
    [[nodiscard]] Landing<N> lifted(const Contact<N>& contact, const Landing<N>& landing) const {
        const Landing<N> higher{landing.place + whole_along(contact.touch.normal, 1), landing.remaining};
        return is_free(contact, higher) ? higher : landing;
    }

    /// Where the wall that a shot has landed on will have carried it by the end of the tick.
    [[nodiscard]] Vec<N> carried(const Contact<N>& contact, const Landing<N>& landing) const noexcept {
        return landing.place + share_of(in_tick(contact.target).moved, landing.remaining);
    }

    /// Whether that would take it through something else.
    [[nodiscard]] bool crushes(const Contact<N>& contact, const Landing<N>& landing) const {
        return crosses(contact, landing, {carried(contact, landing)});
    }

    /// The place of a contact with something solid, such that a shot which is put there after the tick is free.
    /// `known` is a landing of this contact, if the caller has one.
    [[nodiscard]] Vec<N> free_place(const Contact<N>& contact, const std::optional<Landing<N>>& known = {}) const {
        Landing<N> free{contact.place(), left_after(contact.touch.time)};
        if (contact.touch.inside) return free.place;
        const bool tried = known && known->place == free.place && known->remaining == free.remaining;
        if (!tried && !is_free(contact, free, {1, 1})) free = landing(contact);
        const Vec<N> later = carried(contact, free);
        const Vec<N> place = later != free.place && crosses(contact, free, {free.place}) ? later : free.place;
        return contact.shot.radius == 1 ? with_room_for_point(contact, place) : place;
    }

private:
    [[nodiscard]] static Vec<N> share_of(Vec<N> moved, Fixed share) noexcept {
        if (moved == Vec<N>{}) return moved;
        return make_vec<N>([&](std::size_t k) { return static_cast<i32>(Time{share.raw(), fine_one}.part(moved[k])); });
    }

    /// A shot of no size fills the unit above its position on each axis, and that sticks out of a radius of 1. So this
    /// tries each unit that has a corner at `place`, and prefers one where the round shot fits too.
    [[nodiscard]] SALVO_COLD Vec<N> with_room_for_point(const Contact<N>& contact, Vec<N> place) const {
        const auto fits = [&](Vec<N> at, i32 radius) {
            const SweptShot<N> there{
                .to = at, .radius = radius, .layers = contact.shot.layers, .spared = contact.shot.spared};
            bool clear = true;
            targets_.each_solid_in(there.box_at_end({}), there.layers, [&](u32 index) {
                const TargetView<N> solid = in_tick(index);
                clear = clear && !(is_solid(solid.role) && may_meet(there, solid) && overlap(there, solid) &&
                                   !was_let_into(contact, index));
            });
            return clear;
        };
        std::optional<Vec<N>> for_point;
        for (u32 axes = 0; axes < 1U << N; ++axes) {
            const Vec<N> at = place - make_vec<N>([&](std::size_t k) { return static_cast<i32>(axes >> k & 1); });
            if (!fits(at, 0)) continue;
            if (fits(at, 1)) return at;
            if (!for_point) for_point = at;
        }
        return for_point.value_or(place);
    }

    /// Whether the shot can have come to a landing without entering something solid.
    /// Terrain counts if it is met before `limit`.
    [[nodiscard]] bool is_free(const Contact<N>& contact, const Landing<N>& landing,
                               [[maybe_unused]] Time limit = after_step) const {
        SweptShot<N> there = contact.shot;
        there.to = landing.place;
        if constexpr (HasTerrain<Targets>) {
            const auto met =
                contact.target == targets_.terrain_index() ? targets_.terrain().touch(there) : std::nullopt;
            if (met && met->time < limit) return false;
            // It is usually the same triangle that is in the way, and a mesh is dear to search.
            if (N == 3 && contact.target >= targets_.first_triangle() && !contact.touch.inside && !there.is_long() &&
                is_solid(contact.role) && targets_.moved() == Vec<N>{} && overlap(there, targets_[contact.target]))
                return false;
        }

        // Rounding the shot alone cannot take it across a wall, however thin. Rounding a wall that moves as well can.
        const Vec<N> most_rounding = make_vec<N>([](std::size_t /*k*/) { return 3; });
        bool covered = false, moving = false;
        targets_.each_solid_in(there.box_at_end(most_rounding), there.layers, [&](u32 index) {
            const TargetView<N> solid = in_tick(index);
            if (covered || !is_solid(solid.role) || !may_meet(there, solid)) return;
            there.to = landing.place + share_of(solid.moved, landing.remaining);
            if (!moving && solid.moved != Vec<N>{}) {
                SweptShot<N> wider = there;
                wider.half += most_rounding;
                moving = overlap(wider, solid);
            }
            if (!overlap(there, solid) || was_let_into(contact, index)) return;
            SweptShot<N> part = free_part(contact.shot, (*this)[index]);
            part.to = there.to;
            covered = !there.is_long() || overlap(part, solid);
        });
        return !covered && !(moving && crosses(contact, {contact.shot.from, remaining_}, landing));
    }

    /// Whether the straight way between two places and times passes through something solid.
    [[nodiscard]] SALVO_NOINLINE bool crosses(const Contact<N>& contact, const Landing<N>& from,
                                              const Landing<N>& to) const {
        SweptShot<N> way = contact.shot;
        way.from = from.place;
        way.to = to.place;
        bool found = false;
        targets_.walk(way, [&](const auto& box, Time /*end*/) {
            targets_.each_solid_in(box, way.layers, [&](u32 index) {
                TargetView<N> solid = in_tick(index);
                if (found || !is_solid(solid.role)) return;
                SweptShot<N> part = free_part(contact.shot, (*this)[index]);
                part.from = from.place;
                part.to = to.place + share_of(solid.moved, to.remaining);
                solid.moved = share_of(solid.moved, from.remaining);
                found = touch(part, solid) && !was_let_into(contact, index);
            });
            return !found;
        });
        return found;
    }

    /// Whether the shot began in a target or met it before this contact. Then the game has let it through.
    [[nodiscard]] SALVO_NOINLINE bool was_let_into(const Contact<N>& contact, u32 index) const noexcept {
        if (index == contact.target) return contact.touch.inside;
        const std::optional<Contact<N>> other = contact_between(contact.id, contact.shot, index, (*this)[index]);
        return other ? other->touch.inside || *other < contact : is_one_way(in_tick(index));
    }

    const Targets& targets_;
    Fixed remaining_;
    Vec<N> origin_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
