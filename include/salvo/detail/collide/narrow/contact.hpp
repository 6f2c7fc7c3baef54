// A shot's meeting with a target, and the order in which a shot's contacts are offered to the game.
#pragma once

#include "../../storage/strike_memory.hpp"
#include "long_shots.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// What has met the target. A `passing_beam` met it earlier in the tick, so cutting the beam now does not spare it.
enum class Part : u8 { shot, beam, warning_beam, passing_beam };

/// How a shot was moving when its contacts were found.
template <std::size_t N>
struct Course {
    Vec<N> pos{};  ///< Where its step ended.
    Vec<N> way{};  ///< A vector along its heading.
    Vec<N> vel{};  ///< See `Strike::vel`.
};

/// It holds all that the strike rules need, since a callback may change the shot and the game's list of targets.
template <std::size_t N>
struct Contact {
    ShotId id;
    u32 target;
    Role role;
    Key key;
    Touch<N> touch;
    SweptShot<N> shot;
    Part part = Part::shot;
    Course<N> course{};

    /// The shot's centre at the time of the contact.
    [[nodiscard]] constexpr Vec<N> place() const noexcept { return shot.place_at(touch.time); }

    /// Fills in the members of a strike that say when and where it was.
    constexpr void describe(Strike<N>& strike) const noexcept {
        strike.time = Fixed::from_raw(touch.time.nearest(0, fine_one));
        strike.contact = place();
        for (std::size_t k = 0; k < N; ++k)
            strike.normal[k] = Fixed::from_raw(round_shift(touch.normal[k], heading_bits - 32));
    }

    /// The order among one shot's contacts: by time, then by target.
    friend constexpr bool operator<(const Contact& a, const Contact& b) noexcept {
        return a.touch.time < b.touch.time || (!(b.touch.time < a.touch.time) && a.target < b.target);
    }
};

/// The contact of a shot with the target of this index, if they meet.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE std::optional<Contact<N>>
contact_between(ShotId id, const SweptShot<N>& shot, u32 index, const TargetView<N>& target,
                std::optional<Sweep> sweep = Sweep::path) noexcept {
    const std::optional<Touch<N>> met = first_touch(shot, target, sweep);
    if (!met) return std::nullopt;
    return Contact<N>{id, index, target.role, key_of(target.key, index), *met, shot};
}

/// The same, written straight into a list.
template <std::size_t N>
SALVO_INLINE void add_contact_between(ShotId id, const SweptShot<N>& shot, u32 index, const TargetView<N>& target,
                                      std::optional<Sweep> sweep, Scratch<Contact<N>>& out) {
    if (const std::optional<Touch<N>> met = first_touch(shot, target, sweep))
        new (out.extend(1)) Contact<N>{id, index, target.role, key_of(target.key, index), *met, shot};
}

/// Whether a step meets a target before the time `limit`, with that standing where it was `ago`, a share of the tick.
template <std::size_t N>
[[nodiscard]] bool meets_before(SweptShot<N> shot, TargetView<N> target, Time limit, Time ago = {}) noexcept {
    if (ago.num != 0 && target.moved != Vec<N>{}) {
        const Vec<N> since = make_vec<N>([&](std::size_t k) { return saturate(ago.nearest(0, target.moved[k])); });
        shot.from += since;
        shot.to += since;
    }
    target.moved = {};
    const std::optional<Touch<N>> met = touch_face(shot, target);
    return met && met->time < limit;
}

/// Whether a step meets a wall in that way. It tries `likely` first, and leaves there the index of one that it finds.
template <std::size_t N, class Targets>
[[nodiscard]] bool meets_wall_before(const Targets& targets, const SweptShot<N>& shot, Time limit, Time ago,
                                     std::optional<u32>& likely) {
    if (likely && meets_before(shot, targets[*likely], limit, ago)) return true;
    bool found = false;
    targets.walk(shot, [&](const auto& box, Time end) {
        targets.each_solid_in(box, shot.layers, [&](u32 index) {
            if (found) return;
            const TargetView<N> wall = targets[index];
            found = is_solid(wall.role) && meets_before(shot, wall, limit, ago);
            if (found) likely = index;
        });
        return !found && end < limit;
    });
    if constexpr (HasTerrain<Targets>)
        if (const std::optional<Touch<N>> met = found ? std::nullopt : targets.terrain().touch(shot))
            return met->time < limit;
    return found;
}

/// The same, with every wall where it is now.
template <std::size_t N, class Targets>
[[nodiscard]] bool meets_wall_before(const Targets& targets, const SweptShot<N>& shot, Time limit) {
    std::optional<u32> likely;
    return meets_wall_before(targets, shot, limit, {}, likely);
}

/// Where a shot meets one wall's corner and another wall's face at the same instant, the corner is only a seam between
/// two tiles, and takes the normal of the first such face.
template <std::size_t N>
constexpr void smooth_seam(Contact<N>& contact, const Touch<N>& face) noexcept {
    if (is_solid(contact.role) && contact.touch.corner && !(contact.touch.time < face.time) &&
        !(face.time < contact.touch.time))
        contact.touch.normal = face.normal;
}

/// `contacts` are one shot's, in order.
template <std::size_t N>
constexpr void smooth_seams(std::span<Contact<N>> contacts) noexcept {
    for (std::size_t first = 0, last = 0; first < contacts.size(); first = last) {
        const Touch<N>* face = nullptr;
        for (; last < contacts.size() && !(contacts[first].touch.time < contacts[last].touch.time); ++last) {
            const Contact<N>& contact = contacts[last];
            if (face == nullptr && is_solid(contact.role) && contact.touch.on_face()) face = &contact.touch;
        }
        for (Contact<N>& contact : contacts.subspan(first, last - first))
            if (face != nullptr) smooth_seam(contact, *face);
    }
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
