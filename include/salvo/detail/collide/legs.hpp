// The legs of a step. A true bounce ends one and begins the next, which is tested as a shorter step of its own.
#pragma once

#include "../core/sort.hpp"
#include "narrow/contact.hpp"

#include <algorithm>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The last of these bounces leaves a shot at the wall, and loses what remains of its step.
inline constexpr u32 most_bounces_a_step = 8;

/// The targets as they move in the share of the tick that `remaining` says. `Targets` is an IndexedList or a
/// SceneState.
template <std::size_t N, class Targets>
class Leg {
public:
    Leg(const Targets& targets, Fixed remaining) noexcept : targets_(targets), remaining_(remaining) {}

    [[nodiscard]] TargetView<N> operator[](u32 index) const noexcept {
        TargetView<N> target = targets_[index];
        if (target.moved != Vec<N>{}) {
            const Time share{remaining_.raw(), fine_one};
            target.moved = make_vec<N>([&](std::size_t k) { return static_cast<i32>(share.part(target.moved[k])); });
        }
        return target;
    }

    /// Replaces `out` with a shot's contacts, in order. With `to_first_wall`, it may leave out those past that.
    void find_contacts(ShotId id, const SweptShot<N>& shot, bool to_first_wall, Scratch<Contact<N>>& out) const {
        out.clear();
        targets_.walk(shot, [&](const Span<N>& box, Time end) {
            bool stopped = false;
            targets_.each_in(box, shot.layers, [&](u32 index) {
                const std::optional<Contact<N>> contact = contact_between(id, shot, index, (*this)[index]);
                if (!contact) return;
                out.push(*contact);
                stopped |= contact->role == Role::wall && contact->touch.time < end;
            });
            return !(stopped && to_first_wall);
        });
        if constexpr (HasTerrain<Targets>)
            if (const std::optional<Touch<N>> met = targets_.terrain().touch(shot))
                out.push({id, targets_.terrain_index(), Role::wall, {}, *met, shot});
        const auto same = [](const Contact<N>& a, const Contact<N>& b) { return a.target == b.target; };
        sort_short(out.all());
        out.end_at(std::unique(out.data(), out.data() + out.size(), same));
        smooth_seams(out.all());
    }

    /// The last place and time before a contact at which the shot is clear of all that is solid.
    [[nodiscard]] Landing<N> landing(const Contact<N>& contact) const {
        const SweptShot<N>& shot = contact.shot;
        const Fine<N> step = widened<i64, N>(shot.to) - widened<i64, N>(shot.from);
        const Vec<N> moved = (*this)[contact.target].moved;
        i64 length = 1;
        for (std::size_t k = 0; k < N; ++k) length = greater(length, static_cast<i64>(magnitude(step[k] - moved[k])));

        Time time = contact.touch.time;
        for (i64 travelled = time.part(length), back = 1;; back *= 2) {
            const Vec<N> at = make_vec<N>([&](std::size_t k) { return saturate(shot.from[k] + time.part(step[k])); });
            const Fixed later = remaining_ - Fixed::from_raw(time.part(remaining_.raw()));
            if (time.num == 0 || !covered(contact, at, later)) return {at, later};
            time = {greater<i64>(travelled - back, 0), length};
        }
    }

    /// A landing that is moved a unit off the surface, if that is free.
    [[nodiscard]] Landing<N> lifted(const Contact<N>& contact, const Landing<N>& landing) const {
        const Vec<N> at = landing.place + whole_along(contact.touch.normal, 1);
        return covered(contact, at, *landing.remaining) ? landing : Landing<N>{at, landing.remaining};
    }

private:
    /// Whether a shot at `at` is in something solid when `later` of the tick remains, and has not been let into that.
    [[nodiscard]] bool covered(const Contact<N>& contact, Vec<N> at, Fixed later) const {
        SweptShot<N> still = contact.shot;
        if constexpr (HasTerrain<Targets>) {
            still.to = at;
            if (contact.target == targets_.terrain_index() && targets_.terrain().touch(still)) return true;
        }
        bool found = false;
        still.from = still.to = at;
        targets_.each_in(still.box_at_end({}), still.layers, [&](u32 index) {
            const TargetView<N> solid = Leg(targets_, later)[index];
            if (found || !is_solid(solid.role)) return;
            still.from = at;
            still.to = at + solid.moved;
            if (!may_meet(still, solid) || !overlap(still, solid)) return;
            const std::optional<Contact<N>> other = contact_between(contact.id, contact.shot, index, (*this)[index]);
            found = !other || !(other->touch.inside || *other < contact);
        });
        return found;
    }

    const Targets& targets_;
    Fixed remaining_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
