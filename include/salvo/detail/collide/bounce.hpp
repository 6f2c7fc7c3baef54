// Where a shot that bounces comes to rest for the remainder of its tick.
#pragma once

#include "narrow/contact.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The targets of one collide, as a bounce needs them.
template <std::size_t N>
struct Surroundings {
    std::span<const Target<N>> targets;
    std::span<const Hit> pairs;  ///< Those of the broad phase.

    [[nodiscard]] const Target<N>& operator[](u32 index) const noexcept { return targets[index]; }

    /// Whether `test(index)` holds for any target that the shot of `contact` may meet once its wall has carried it.
    template <class Test>
    [[nodiscard]] bool any_near(const Contact<N>& contact, Test test) const {
        if (targets[contact.target].moved == Vec<N>{}) {
            const auto [first, last] = std::equal_range(pairs.begin(), pairs.end(), Hit{contact.id.index, 0},
                                                        [](Hit a, Hit b) { return a.a < b.a; });
            return std::any_of(first, last, [&](Hit pair) { return test(pair.b); });
        }
        // A moving wall can carry a shot out of its swept box, to walls that it was not paired with.
        for (u32 index = 0; index < targets.size(); ++index)
            if (test(index)) return true;
        return false;
    }
};

template <std::size_t N>
class Bounce {
public:
    Bounce(const Contact<N>& contact, const Surroundings<N>& around) noexcept
        : contact_(contact), around_(around), moved_(around[contact.target].moved) {}

    /// The last free position, carried along by the wall; or nothing, if the shot is caught between walls.
    [[nodiscard]] std::optional<Vec<N>> rest() const noexcept {
        const SweptShot<N>& shot = contact_.shot;
        const Fine<N> start = make_axes<N>([&](std::size_t k) { return i64{shot.from[k]} + moved_[k]; });
        const Fine<N> step = make_axes<N>([&](std::size_t k) { return shot.to[k] - start[k]; });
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
    /// Whether a shot that its wall carries to `at` meets a wall on the way. With `alike`, only walls that move as its
    /// own does count, and otherwise only those that do not.
    [[nodiscard]] bool blocked(Vec<N> at, bool alike) const noexcept {
        SweptShot<N> resting = contact_.shot;
        resting.from = resting.to = at;
        const Time left{contact_.touch.time.den - contact_.touch.time.num, contact_.touch.time.den};
        return around_.any_near(contact_, [&](u32 index) {
            Target<N> wall = around_[index];
            if (wall.role != Role::wall || (wall.moved == moved_) != alike) return false;
            wall.moved =
                make_vec<N>([&](std::size_t k) { return saturate(left.part(i64{wall.moved[k]} - moved_[k])); });
            return touch(resting, wall) && !came_first(index);
        });
    }

    /// Whether the shot began in this wall or was offered it first: then the game has refused it, or will end the shot.
    [[nodiscard]] bool came_first(u32 index) const noexcept {
        const std::optional<Contact<N>> other = contact_between(contact_.id, contact_.shot, index, around_[index]);
        return other && (other->touch.inside || *other < contact_);
    }

    const Contact<N>& contact_;
    const Surroundings<N>& around_;
    Vec<N> moved_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
