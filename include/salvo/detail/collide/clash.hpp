// Shot against shot: where two meet, and what that costs them. See meeting_finder.hpp for which do.
#pragma once

#include "narrow/hitbox.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
struct Meeting {
    ShotId shot, other;
    Fixed time;  ///< As the game is told it, so that shapes which meet at the same instant tie.
    Vec<N> contact, other_contact;

    friend constexpr bool operator<(const Meeting& a, const Meeting& b) noexcept {
        if (a.time != b.time) return a.time < b.time;
        return a.shot != b.shot ? a.shot < b.shot : a.other < b.other;
    }
};

/// One side of a clash: the shots of a pool that have any of these layers.
template <std::size_t N>
struct ClashSide {
    PoolState<N>& pool;
    u32 layers;

    [[nodiscard]] bool has(u32 slot) const noexcept {
        return (pool.columns().layers(slot) & layers) != 0 && !pool.harmless(slot);
    }

    /// Says whether the clash ends the shot.
    [[nodiscard]] bool ends(u32 slot) const noexcept {
        return !pool.columns().is_beam(slot) && pool.columns().records[slot].pierce == 0;
    }

    void spend(u32 slot, Vec<N> contact) const noexcept {
        if (ends(slot))
            pool.kill(slot, contact);
        else if (!pool.columns().is_beam(slot))
            pool.spend_pierce(slot);
    }
};

/// Where `shot` meets `other`, which is no laser and stands as a moving target.
template <std::size_t N>
[[nodiscard]] std::optional<Meeting<N>> meeting_of(Hitbox<N> shot, const SweptShot<N>& other) noexcept {
    const std::optional<TargetShape<N>> line = Target<N>::capsule(other.back, other.front, 0).shape;
    const bool round = shot.swept().radius != 0 || other.radius != 0;
    const TargetView<N> target{.box = round ? Span<N>{other.to - other.half, other.to + other.half}
                                            : Span<N>::around(other.to, other.half),
                               .radius = other.radius,
                               .moved = other.to - other.from,
                               .shape = other.is_long() ? &*line : nullptr};
    shot.meet_all_layers();
    const std::optional<Contact<N>> contact = shot.contact(0, target, Sweep::path);
    if (!contact) return std::nullopt;
    const Time time = shot.is_beam() ? Time{} : contact->touch.time;
    return Meeting<N>{{}, {}, Fixed::from_raw(time.nearest(0, fine_one)), contact->place(), other.place_at(time)};
}

/// Where two shots meet, if they do.
template <std::size_t N>
[[nodiscard]] std::optional<Meeting<N>> meeting_between(const Hitbox<N>& first, const Hitbox<N>& second) noexcept {
    if (first.is_laser() && second.is_laser()) return std::nullopt;
    std::optional<Meeting<N>> meeting =
        second.is_laser() ? meeting_of(second, first.swept()) : meeting_of(first, second.swept());
    if (!meeting) return std::nullopt;
    if (second.is_laser()) std::swap(meeting->contact, meeting->other_contact);
    meeting->shot = first.id();
    meeting->other = second.id();
    return meeting;
}

/// The clash that a meeting would now make, or nothing if either shot has ended.
template <std::size_t N>
[[nodiscard]] std::optional<ShotClash<N>> pending_clash(const ClashSide<N>& ours, const ClashSide<N>& theirs,
                                                        const Meeting<N>& meeting) noexcept {
    if (!ours.pool.ids().contains(meeting.shot) || !theirs.pool.ids().contains(meeting.other)) return std::nullopt;
    const u32 a = meeting.shot.index, b = meeting.other.index;
    return ShotClash<N>{meeting.shot,
                        meeting.other,
                        ours.ends(a),
                        theirs.ends(b),
                        ours.pool.columns().tags[a],
                        theirs.pool.columns().tags[b],
                        meeting.time,
                        meeting.contact,
                        meeting.other_contact};
}

template <std::size_t N>
void spend_clash(const ClashSide<N>& ours, const ClashSide<N>& theirs, const Meeting<N>& meeting) noexcept {
    ours.spend(meeting.shot.index, meeting.contact);
    theirs.spend(meeting.other.index, meeting.other_contact);
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
