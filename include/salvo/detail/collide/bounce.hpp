// Where a plain bounce leaves a shot for the rest of its tick. True bounces are in legs.hpp.
#pragma once

#include "narrow/contact.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// `Targets` is an IndexedList or a SceneState.
template <std::size_t N, class Targets>
class Bounce {
public:
    Bounce(const Contact<N>& contact, const Targets& targets) noexcept
        : contact_(contact), targets_(targets), moved_(targets[contact.target].moved) {}

    /// The last free position, carried along by the wall; or nothing, if the shot is caught between walls.
    [[nodiscard]] std::optional<Vec<N>> rest() const {
        const SweptShot<N>& shot = contact_.shot;
        const Fine<N> start = make_axes<N>([&](std::size_t k) { return i64{shot.from[k]} + moved_[k]; });
        const Fine<N> step = make_axes<N>([&](std::size_t k) { return shot.to[k] - start[k]; });
        i64 length = 1;
        for (const i64 component : step.on) length = greater(length, static_cast<i64>(magnitude(component)));

        // Cutting toward the start clears a box at once. From a round wall it may have to back off a few units.
        Time time = contact_.touch.time;
        for (i64 travelled = time.part(length), back = 1;; back *= 2) {
            const Vec<N> at = make_vec<N>([&](std::size_t k) { return saturate(start[k] + time.part(step[k])); });
            const Blockers walls = blockers(at);
            if (!walls.alike && !past_terrain(at)) return walls.other ? std::nullopt : std::optional(at);
            if (time.num == 0) return std::nullopt;
            time = {greater<i64>(travelled - back, 0), length};
        }
    }

private:
    /// Whether the shot is blocked by a wall that moves as the struck one does, and by any other wall.
    struct Blockers {
        bool alike = false, other = false;
    };

    /// The walls that a shot meets on the way, if the struck wall carries it to `at`.
    [[nodiscard]] Blockers blockers(Vec<N> at) const noexcept {
        SweptShot<N> resting = contact_.shot;
        resting.from = resting.to = at;
        const Time left{contact_.touch.time.den - contact_.touch.time.num, contact_.touch.time.den};
        Blockers found;
        targets_.each_in(resting.box_at_end(moved_), resting.layers, [&](u32 index) {
            TargetView<N> wall = targets_[index];
            bool& blocked = wall.moved == moved_ ? found.alike : found.other;
            if (blocked || wall.role != Role::wall) return;
            wall.moved =
                make_vec<N>([&](std::size_t k) { return saturate(left.part(i64{wall.moved[k]} - moved_[k])); });
            blocked = touch(resting, wall) && !came_first(index);
        });
        return found;
    }

    /// Whether the shot bounces off terrain, and the game's function still meets that on the way to `at`.
    [[nodiscard]] bool past_terrain([[maybe_unused]] Vec<N> at) const {
        if constexpr (HasTerrain<Targets>) {
            SweptShot<N> shorter = contact_.shot;
            shorter.to = at;
            return contact_.target == targets_.terrain_index() && targets_.terrain().touch(shorter);
        }
        return false;
    }

    /// Whether the shot began in this wall or was offered it first: then the game has refused it, or will end the shot.
    [[nodiscard]] bool came_first(u32 index) const noexcept {
        const std::optional<Contact<N>> other = contact_between(contact_.id, contact_.shot, index, targets_[index]);
        return other && (other->touch.inside || *other < contact_);
    }

    const Contact<N>& contact_;
    const Targets& targets_;
    Vec<N> moved_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
