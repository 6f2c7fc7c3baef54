// Finds a lone shot's strikes in order.
#pragma once

#include "../core/sort.hpp"
#include "../storage/extras.hpp"
#include "strike_rules.hpp"

#include <algorithm>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The shot of a cast, as `offer` sees it. It cannot bounce, and if it is `once` or has a `rehit` it remembers every
/// key. `Targets` is a TargetList or a SceneState.
template <std::size_t N, class Targets>
class LoneStriker {
public:
    LoneStriker(const Shot<N>& shot, const Targets& targets) noexcept
        : shot_(shot), targets_(targets), swept_{shot.pos - shot.muzzle, shot.pos + shot.vel,
                                                 make_vec<N>([&](std::size_t k) { return greater(shot.half[k], 0); }),
                                                 greater(shot.radius, 0), shot.layers},
          live_(shot.life != 0U) {
        swept_.spared = shot.owner;
        if (!fits_one_step(swept_.from, swept_.to)) swept_.from = swept_.to;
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
        if (Struck{{keys_, key_count_}}.covers(contact.key, contact.role)) return true;
        bool found = false;
        const auto consider = [&](u32 index) {
            const TargetView<N> target = targets_[index];
            const Key key = key_to_remember(key_of(target.key, index), target.role);
            if (found || !Struck{{&key, 1}}.covers(contact.key, contact.role) || is_solid(target.role)) return;
            const std::optional<Contact<N>> other = contact_with(index);
            found = other && *last_kept_ < *other && *other < contact;
        };
        if (key_count_ == most_keys) targets_.each_listed(consider);
        return found;
    }
    void remember(const Contact<N>& contact) noexcept {
        if (!is_kept(contact) || key_count_ == most_keys) return;
        keys_[key_count_++] = key_to_remember(contact.key, contact.role);
        if (key_count_ == most_keys) last_kept_ = contact;
    }

    void report(const Contact<N>& contact, const std::optional<Landing<N>>& /*landing*/, Strike<N>& strike) const {
        strike.pos = swept_.to;
        strike.tag = shot_.tag;
        strike.vel = shot_.vel;
        contact.describe(strike);
        if (is_solid(contact.role))
            strike.contact = Leg<N, Targets>(targets_, Fixed{1}, swept_.from).free_place(contact);
    }

    [[nodiscard]] bool only_rests(const Contact<N>& /*contact*/) const noexcept { return false; }
    [[nodiscard]] bool ricochets(const Contact<N>& /*contact*/) const noexcept { return false; }
    [[nodiscard]] std::optional<Landing<N>> landing(const auto&... /*unused*/) const noexcept { return {}; }
    void bounce(const auto&... /*unused*/) noexcept {}
    void end(const Strike<N>& /*strike*/) noexcept { live_ = false; }
    void spend_pierce(const Contact<N>& /*contact*/) noexcept { --shot_.pierce; }

private:
    /// A target with no key is met only once anyway.
    [[nodiscard]] bool is_kept(const Contact<N>& contact) const noexcept {
        return remembers_strikes(shot_) && contact.key != key_of(std::nullopt, contact.target);
    }

    Shot<N> shot_;
    const Targets& targets_;
    SweptShot<N> swept_;
    bool live_;
    u32 key_count_ = 0;
    Key keys_[most_keys];
    std::optional<Contact<N>> last_kept_;  ///< The contact that filled the list of keys.
};

/// The earliest of the contacts that it is given. It holds a few hundred on the stack, and more if it is given room.
template <std::size_t N>
class EarliestContacts {
public:
    struct Entry {
        Time time;
        u32 target;

        friend bool operator<(const Entry& a, const Entry& b) noexcept {
            return a.time < b.time || (!(b.time < a.time) && a.target < b.target);
        }
    };
    static constexpr std::size_t on_stack = 512;

    EarliestContacts() noexcept {}  // NOLINT(modernize-use-equals-default): it leaves the list unwritten

    void clear() noexcept {
        count_ = offered_ = 0;
        cut_.reset();
    }

    /// How many it was given and has not kept.
    [[nodiscard]] std::size_t dropped() const noexcept { return offered_ - count_; }

    void make_room(std::size_t count) {
        heap_.remake(count + 1);
        room_ = count + 1;
    }

    void add(const Entry& entry) noexcept {
        ++offered_;
        if (cut_ && !(entry < *cut_)) return;
        Entry* const all = list();
        all[count_++] = entry;
        if (count_ < room_) return;
        count_ /= 2;
        std::nth_element(all, all + count_, all + room_);
        cut_ = all[count_];
    }

    [[nodiscard]] std::span<const Entry> sorted() noexcept {
        sort_long(std::span(list(), count_));
        return {list(), count_};
    }

private:
    [[nodiscard]] Entry* list() noexcept { return heap_.size() != 0 ? heap_.data() : stack_; }

    union {
        Entry stack_[on_stack];
    };
    Scratch<Entry> heap_;
    std::size_t room_ = on_stack, count_ = 0, offered_ = 0;
    std::optional<Entry> cut_;  ///< The earliest that it has dropped.
};

/// Past this many contacts in one part of its step, a cast allocates, since going through them in turns is quadratic.
inline constexpr std::size_t most_contacts_unallocated = 2048;

/// Gives each strike to `take`, and then their number. It goes through the step a part at a time, and through each
/// part's contacts a few at a time.
template <std::size_t N, class Targets>
u32 cast_shot(const Shot<N>& shot, const Targets& targets, const StrikeFilter<N>& filter,
              FunctionRef<void(const Strike<N>&)> take) {
    LoneStriker<N, Targets> striker(shot, targets);
    if (!striker.is_live()) return 0;
    std::optional<Contact<N>> terrain;
    if constexpr (HasTerrain<Targets>)
        if (const std::optional<Touch<N>> met = targets.terrain().touch(striker.swept()))
            terrain = {{}, targets.terrain_index(), Role::wall, {}, *met, striker.swept()};

    using Entry = typename EarliestContacts<N>::Entry;
    EarliestContacts<N> next;
    std::optional<Entry> last;
    u32 strikes = 0;
    targets.walk(striker.swept(), [&](const auto& box, Time end) {
        for (bool more = true; more && striker.is_live(); more = next.dropped() != 0) {
            if (next.dropped() > most_contacts_unallocated) next.make_room(next.dropped());
            next.clear();
            // The first is kept whole, since most casts end there. So is the first face of a wall, for its seams.
            std::optional<Contact<N>> first, face;
            const auto consider = [&](const std::optional<Contact<N>>& contact) {
                if (!contact || !(contact->touch.time < end)) return;
                if (const Entry entry{contact->touch.time, contact->target}; !last || *last < entry) {
                    next.add(entry);
                    if (!first || *contact < *first) first = contact;
                }
                if (is_solid(contact->role) && contact->touch.on_face() &&
                    (!last || !(contact->touch.time < last->time)) && (!face || *contact < *face))
                    face = contact;
            };
            targets.each_in(box, shot.layers, [&](u32 index) { consider(striker.contact_with(index)); });
            consider(terrain);

            for (const Entry& entry : next.sorted()) {
                if (!striker.is_live()) break;
                last = entry;
                std::optional<Contact<N>> contact = entry.target == first->target ? first
                                                    : terrain && entry.target == terrain->target
                                                        ? terrain
                                                        : striker.contact_with(entry.target);
                if (!contact) continue;
                if (face) smooth_seam(*contact, face->touch);
                if (Strike<N> strike; offer(striker, *contact, filter, strike)) {
                    take(strike);
                    ++strikes;
                }
            }
        }
        return striker.is_live();
    });
    return strikes;
}

/// The same, with a game's own `out` and `accept`.
template <std::size_t N, class Targets>
u32 cast_into(const Shot<N>& shot, const Targets& targets, auto& out, auto& accept) {
    const auto take = [&](const Strike<N>& strike) { detail::put(out, strike); };
    return with_filter<N>(accept, [&](const StrikeFilter<N>& filter) {
        return detail::cast_shot(shot, targets, filter, FunctionRef<void(const Strike<N>&)>(&take));
    });
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template u32 cast_shot(const Shot<2>&, const TargetList<2, Span<2>>&, const StrikeFilter<2>&,
                                         FunctionRef<void(const Strike<2>&)>);
SALVO_INSTANTIATE template u32 cast_shot(const Shot<3>&, const TargetList<3, Span<3>>&, const StrikeFilter<3>&,
                                         FunctionRef<void(const Strike<3>&)>);
SALVO_INSTANTIATE template u32 cast_shot(const Shot<2>&, const TargetList<2, Target<2>>&, const StrikeFilter<2>&,
                                         FunctionRef<void(const Strike<2>&)>);
SALVO_INSTANTIATE template u32 cast_shot(const Shot<3>&, const TargetList<3, Target<3>>&, const StrikeFilter<3>&,
                                         FunctionRef<void(const Strike<3>&)>);
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
