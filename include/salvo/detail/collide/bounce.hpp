// Where a shot that bounces comes to rest for the remainder of its tick.
#pragma once

#include "narrow/contacts.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
class Rebound {
public:
    /// `pairs` are those that `contact` was found among.
    Rebound(const Contact<N>& contact, std::span<const Target<N>> targets, std::span<const Hit> pairs) noexcept
        : contact_(contact), targets_(targets), moved_(targets[contact.target].moved) {
        const auto [first, last] = std::equal_range(pairs.begin(), pairs.end(), Hit{contact.shot.index, 0},
                                                    [](Hit a, Hit b) { return a.a < b.a; });
        nearby_ = {first, last};
    }

    /// The last free position, carried along by the wall; or nothing, if the shot is caught between walls.
    [[nodiscard]] std::optional<Vec<N>> rest() const noexcept {
        const Body<N>& body = contact_.body;
        const Fine<N> start = make_axes<N>([&](std::size_t k) { return i64{body.from[k]} + moved_[k]; });
        const Fine<N> step = make_axes<N>([&](std::size_t k) { return body.to[k] - start[k]; });
        i64 length = 1;
        for (const i64 component : step.on) length = greater(length, static_cast<i64>(magnitude(component)));

        // Cutting toward the start clears a box at once. From a round wall it may have to back off a few units.
        Time time = contact_.touch.time;
        for (i64 travelled = time.part(length), back = 1;; back *= 2) {
            const Vec<N> at = make_vec<N>([&](std::size_t k) { return saturate(start[k] + time.part(step[k])); });
            if (!blocked(at, true)) return blocked(at, false) ? std::nullopt : std::optional(at);
            if (time.num == 0) return std::nullopt;
            time = {greater<i64>(travelled - back, 0), length};
        }
    }

private:
    /// Whether a shot that rides with its wall to `at` meets one that moves as that one does, or one that does not.
    [[nodiscard]] bool blocked(Vec<N> at, bool alike) const noexcept {
        const Body<N> resting{at, at, contact_.body.half, contact_.body.radius, contact_.body.layers};
        const Time left{contact_.touch.time.den - contact_.touch.time.num, contact_.touch.time.den};
        const auto blocks = [&](u32 index) {
            Target<N> wall = targets_[index];
            if (wall.role != Role::wall || (wall.moved == moved_) != alike) return false;
            wall.moved =
                make_vec<N>([&](std::size_t k) { return saturate(left.part(i64{wall.moved[k]} - moved_[k])); });
            return touch(resting, wall) && !let_through(index);
        };
        // A moving wall can carry a shot out of its swept box, to walls that were no suspects.
        if (moved_ == Vec<N>{})
            return std::any_of(nearby_.begin(), nearby_.end(), [&](Hit pair) { return blocks(pair.b); });
        for (u32 index = 0; index < targets_.size(); ++index)
            if (blocks(index)) return true;
        return false;
    }

    /// Whether the shot began in this wall or was offered it first: then the game has refused it, or will end the shot.
    [[nodiscard]] bool let_through(u32 index) const noexcept {
        const std::optional<Touch<N>> met = touch(contact_.body, targets_[index]);
        return met && (met->inside || Met<N>{index, *met} < contact_);
    }

    const Contact<N>& contact_;
    std::span<const Target<N>> targets_;
    std::span<const Hit> nearby_;
    Vec<N> moved_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
