// Finds a lone shot's strikes in order, with no memory but the stack.
#pragma once

#include "strike_rules.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The shot of a cast, as `offer` sees it. It cannot bounce, and if it is `once` it remembers every key.
template <std::size_t N, class Shape>
class LoneStriker {
public:
    LoneStriker(const Shot<N>& shot, std::span<const Shape> targets) noexcept
        : shot_(shot), targets_(targets),
          swept_{shot.pos, shot.pos + shot.vel, make_vec<N>([&](std::size_t k) { return greater(shot.half[k], 0); }),
                 greater(shot.radius, 0), shot.layers},
          live_(shot.life != 0U) {}

    [[nodiscard]] std::optional<Contact<N>> contact_with(u32 index) const noexcept {
        return contact_between({}, swept_, index, as_target(targets_[index]));
    }

    [[nodiscard]] bool is_live() const noexcept { return live_; }
    [[nodiscard]] bool is_live(const Contact<N>& /*contact*/) const noexcept { return live_; }
    [[nodiscard]] bool can_meet(const Contact<N>& /*contact*/) const noexcept { return live_; }
    [[nodiscard]] u32 pierce(const Contact<N>& /*contact*/) const noexcept { return shot_.pierce; }

    /// It keeps no list of keys, but looks for an earlier contact with the same one.
    [[nodiscard]] bool remembers(const Contact<N>& contact) const noexcept {
        if (!shot_.once || contact.key == key_of(std::nullopt, contact.target)) return false;
        for (u32 index = 0; index < targets_.size(); ++index) {
            const Target<N>& target = as_target(targets_[index]);
            if (key_of(target.key, index) != contact.key || target.role == Role::wall) continue;
            if (const std::optional<Contact<N>> other = contact_with(index); other && *other < contact) return true;
        }
        return false;
    }
    void remember(const Contact<N>& /*contact*/) noexcept {}

    void report(const Contact<N>& contact, Strike<N>& strike) const noexcept {
        strike.pos = swept_.to;
        strike.tag = shot_.tag;
        strike.vel = shot_.vel;
        contact.describe(strike);
    }

    [[nodiscard]] std::optional<Vec<N>> rest_after_bounce(const Contact<N>& /*contact*/) const noexcept { return {}; }
    void bounce(const Contact<N>& /*contact*/, Vec<N> /*rest*/) noexcept {}
    void end(const Contact<N>& /*contact*/) noexcept { live_ = false; }
    void spend_pierce(const Contact<N>& /*contact*/) noexcept { --shot_.pierce; }

private:
    Shot<N> shot_;
    std::span<const Shape> targets_;
    SweptShot<N> swept_;
    bool live_;
};

/// The earliest few of the contacts that it is given, in order.
template <std::size_t N>
class EarliestContacts {
public:
    static constexpr std::size_t most = 32;

    void add(const Contact<N>& contact) noexcept {
        if (contact.role == Role::wall && contact.touch.on_face() && (!face_ || contact < *face_)) face_ = contact;
        if (count_ == most && list_[most - 1] < contact) return;
        std::size_t at = count_ == most ? most - 1 : count_++;
        for (; at != 0 && contact < list_[at - 1]; --at) list_[at] = list_[at - 1];
        list_[at] = contact;
    }

    /// Those, with their seams smoothed. The face that smooths a seam need not be among them.
    [[nodiscard]] std::span<const Contact<N>> finish() noexcept {
        const bool face_is_later = face_ && list_[count_ - 1] < *face_;
        if (face_is_later) list_[count_] = *face_;
        smooth_seams(std::span(list_, count_ + face_is_later));
        return {list_, count_};
    }

private:
    Contact<N> list_[most + 1];
    std::size_t count_ = 0;
    std::optional<Contact<N>> face_;  ///< The first with the face of a wall.
};

/// Gives each strike to `take`, and then their number. It takes the contacts a few at a time.
template <std::size_t N, class Shape>
u32 cast_shot(const Shot<N>& shot, std::span<const Shape> targets, FunctionRef<void(const Strike<N>&)> take) {
    LoneStriker<N, Shape> striker(shot, targets);
    u32 strikes = 0;
    for (std::optional<Contact<N>> last; striker.is_live();) {
        EarliestContacts<N> next;
        for (u32 index = 0; index < targets.size(); ++index)
            if (const auto contact = striker.contact_with(index); contact && (!last || *last < *contact))
                next.add(*contact);

        const std::span<const Contact<N>> contacts = next.finish();
        for (const Contact<N>& contact : contacts) {
            if (Strike<N> strike; offer(striker, contact, Judge<N>{}, strike)) {
                take(strike);
                ++strikes;
            }
        }
        if (contacts.size() < EarliestContacts<N>::most) break;
        last = contacts.back();
    }
    return strikes;
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template u32 cast_shot(const Shot<2>&, std::span<const Span<2>>, FunctionRef<void(const Strike<2>&)>);
SALVO_INSTANTIATE template u32 cast_shot(const Shot<3>&, std::span<const Span<3>>, FunctionRef<void(const Strike<3>&)>);
SALVO_INSTANTIATE template u32 cast_shot(const Shot<2>&, std::span<const Target<2>>,
                                         FunctionRef<void(const Strike<2>&)>);
SALVO_INSTANTIATE template u32 cast_shot(const Shot<3>&, std::span<const Target<3>>,
                                         FunctionRef<void(const Strike<3>&)>);
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
