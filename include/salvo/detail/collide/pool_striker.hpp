// The shots of a pool, as the strike rules see them.
#pragma once

#include "bounce.hpp"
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

    /// A wall that has cut a beam shields what is farther along. After a bounce, a wall that the shot began inside can
    /// still end it.
    [[nodiscard]] bool can_meet(const Contact<N>& contact) const noexcept {
        const bool crushes = contact.role == Role::wall && contact.touch.inside && contact.part == Part::shot;
        return is_live(contact) && (contact.id != stopped_ || crushes || contact.part == Part::passing_beam);
    }
    [[nodiscard]] bool can_meet(const BoxContact& contact) const noexcept { return is_live(contact); }

    [[nodiscard]] bool remembers(const auto& contact) const noexcept {
        return pool_.columns().once(contact.id.index) &&
               holds(pool_.columns().extras.keys(contact.id.index), key(contact));
    }
    [[nodiscard]] u32 pierce(const auto& contact) const noexcept {
        return contact.part == Part::shot ? pool_.columns().records[contact.id.index].pierce : UINT32_MAX;
    }

    SALVO_INLINE void report(const auto& contact, Strike<N>& strike) const noexcept {
        const u32 slot = contact.id.index;
        strike.pos = pool_.columns().pos(slot);
        strike.tag = pool_.columns().tags[slot];
        if constexpr (has_walls) {
            contact.describe(strike);
            strike.vel = pool_.vel(slot);
        }
    }

    /// For a beam, this is where its tip will be.
    [[nodiscard]] std::optional<Vec<N>> rest_after_bounce([[maybe_unused]] const auto& contact) const {
        if constexpr (has_walls) {
            if (contact.part != Part::shot) return contact.place();
            if (!contact.touch.inside && pool_.bounces(contact.id.index) != 0) return Bounce(contact, targets_).rest();
        }
        return std::nullopt;
    }

    void bounce([[maybe_unused]] const auto& contact, [[maybe_unused]] Vec<N> rest) noexcept {
        if constexpr (has_walls) {
            stopped_ = contact.id;
            if (contact.part != Part::shot) return pool_.cut_beam(contact.id.index, rest);
            // A callback that has moved the shot has the last word on where it is.
            const bool moved = pool_.columns().pos(contact.id.index) != contact.shot.to;
            pool_.bounce(contact.id.index, moved ? std::nullopt : std::optional(rest), contact.touch.normal);
        }
    }
    void end(const auto& contact) noexcept { pool_.release(contact.id.index); }
    void spend_pierce(const auto& contact) noexcept {
        if (contact.part == Part::shot) pool_.spend_pierce(contact.id.index);
    }
    void remember(const auto& contact) noexcept { pool_.remember(contact.id.index, key(contact)); }

    /// A wall cuts a beam that only warns, but the game hears of no strike. Says whether this contact was such a one.
    bool cuts_in_silence([[maybe_unused]] const auto& contact) noexcept {
        if constexpr (has_walls) {
            if (contact.part != Part::warning_beam) return false;
            if (can_meet(contact)) bounce(contact, contact.place());
            return true;
        }
        return false;
    }

private:
    static constexpr bool has_walls = !PlainBoxes<Targets, N>;

    [[nodiscard]] static Key key(const Contact<N>& contact) noexcept { return contact.key; }
    [[nodiscard]] static Key key(const BoxContact& contact) noexcept { return key_of(std::nullopt, contact.target); }

    PoolState<N>& pool_;
    const Targets& targets_;
    ShotId stopped_;  ///< The last shot that bounced, or was cut.
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
