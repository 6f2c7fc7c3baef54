// Finds a lone shot's strikes in order, with no memory but the stack.
#pragma once

#include "strike_rules.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The shot of a cast, as `offer` sees it. It cannot bounce, and if it is `once` it remembers every key.
/// `Targets` is a TargetList or a SceneState.
template <std::size_t N, class Targets>
class LoneStriker {
public:
    LoneStriker(const Shot<N>& shot, const Targets& targets) noexcept
        : shot_(shot), targets_(targets),
          swept_{shot.pos, shot.pos + shot.vel, make_vec<N>([&](std::size_t k) { return greater(shot.half[k], 0); }),
                 greater(shot.radius, 0), shot.layers},
          live_(shot.life != 0U) {
        if (shot.length > 0) swept_.lengthen(heading_of(widened<i64, N>(shot.vel)), shot.length);
    }

    [[nodiscard]] const SweptShot<N>& swept() const noexcept { return swept_; }
    [[nodiscard]] SALVO_INLINE std::optional<Contact<N>> contact_with(u32 index) const noexcept {
        return contact_between({}, swept_, index, targets_[index]);
    }

    [[nodiscard]] bool is_live() const noexcept { return live_; }
    [[nodiscard]] bool is_live(const Contact<N>& /*contact*/) const noexcept { return live_; }
    [[nodiscard]] bool can_meet(const Contact<N>& /*contact*/) const noexcept { return live_; }
    [[nodiscard]] u32 pierce(const Contact<N>& /*contact*/) const noexcept { return shot_.pierce; }

    /// Once its list of keys is full, it looks instead for an earlier contact with the same key.
    [[nodiscard]] bool remembers(const Contact<N>& contact) const noexcept {
        if (!is_kept(contact)) return false;
        if (std::find(keys_, keys_ + key_count_, static_cast<u32>(contact.key)) != keys_ + key_count_) return true;
        for (u32 index = 0; key_count_ == most_keys && index < targets_.listed(); ++index) {
            const TargetView<N> target = targets_[index];
            if (key_of(target.key, index) != contact.key || target.role == Role::wall) continue;
            const std::optional<Contact<N>> other = contact_with(index);
            if (other && *last_kept_ < *other && *other < contact) return true;
        }
        return false;
    }
    void remember(const Contact<N>& contact) noexcept {
        if (!is_kept(contact) || key_count_ == most_keys) return;
        keys_[key_count_++] = static_cast<u32>(contact.key);
        if (key_count_ == most_keys) last_kept_ = contact;
    }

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
    /// A target with no key is met only once anyway.
    [[nodiscard]] bool is_kept(const Contact<N>& contact) const noexcept {
        return shot_.once && contact.key != key_of(std::nullopt, contact.target);
    }

    Shot<N> shot_;
    const Targets& targets_;
    SweptShot<N> swept_;
    bool live_;
    u32 key_count_ = 0;
    u32 keys_[most_keys];
    std::optional<Contact<N>> last_kept_;  ///< The contact that filled the list of keys.
};

/// The earliest few of the contacts that it is given, in order.
template <std::size_t N>
class EarliestContacts {
public:
    static constexpr std::size_t most = 32;

    EarliestContacts() noexcept {}  // NOLINT(modernize-use-equals-default): it leaves the list unwritten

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
    union {
        Contact<N> list_[most + 1];
    };
    std::size_t count_ = 0;
    std::optional<Contact<N>> face_;  ///< The first with the face of a wall.
};

/// Gives each strike to `take`, and then their number. It goes through the step a part at a time, and through each
/// part's contacts a few at a time.
template <std::size_t N, class Targets>
u32 cast_shot(const Shot<N>& shot, const Targets& targets, const Judge<N>& judge,
              FunctionRef<void(const Strike<N>&)> take) {
    LoneStriker<N, Targets> striker(shot, targets);
    if (!striker.is_live()) return 0;
    std::optional<Contact<N>> terrain, last;
    if constexpr (HasTerrain<Targets>)
        if (const std::optional<Touch<N>> met = targets.terrain().touch(striker.swept()))
            terrain = {{}, targets.terrain_index(), Role::wall, {}, *met, striker.swept()};

    u32 strikes = 0;
    targets.walk(striker.swept(), [&](const Span<N>& box, Time end) {
        for (bool more = true; more && striker.is_live();) {
            EarliestContacts<N> next;
            const auto consider = [&](const std::optional<Contact<N>>& contact) {
                if (contact && contact->touch.time < end && (!last || *last < *contact)) next.add(*contact);
            };
            targets.each_in(box, shot.layers, [&](u32 index) { consider(striker.contact_with(index)); });
            consider(terrain);

            const std::span<const Contact<N>> contacts = next.finish();
            for (const Contact<N>& contact : contacts) {
                if (Strike<N> strike; offer(striker, contact, judge, strike)) {
                    take(strike);
                    ++strikes;
                }
            }
            if (!contacts.empty()) last = contacts.back();
            more = contacts.size() == EarliestContacts<N>::most;
        }
        return striker.is_live();
    });
    return strikes;
}

/// The same, with a game's own `out` and `accept`.
template <std::size_t N, class Targets>
u32 cast_into(const Shot<N>& shot, const Targets& targets, auto& out, auto& accept) {
    const auto take = [&](const Strike<N>& strike) { detail::put(out, strike); };
    return with_judge<N>(accept, [&](const Judge<N>& judge) {
        return detail::cast_shot(shot, targets, judge, FunctionRef<void(const Strike<N>&)>(&take));
    });
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template u32 cast_shot(const Shot<2>&, const TargetList<2, Span<2>>&, const Judge<2>&,
                                         FunctionRef<void(const Strike<2>&)>);
SALVO_INSTANTIATE template u32 cast_shot(const Shot<3>&, const TargetList<3, Span<3>>&, const Judge<3>&,
                                         FunctionRef<void(const Strike<3>&)>);
SALVO_INSTANTIATE template u32 cast_shot(const Shot<2>&, const TargetList<2, Target<2>>&, const Judge<2>&,
                                         FunctionRef<void(const Strike<2>&)>);
SALVO_INSTANTIATE template u32 cast_shot(const Shot<3>&, const TargetList<3, Target<3>>&, const Judge<3>&,
                                         FunctionRef<void(const Strike<3>&)>);
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
