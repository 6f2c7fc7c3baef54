// Chooses the goal of each shot that seeks or is pulled, and keeps attached shots with their bodies. The step then
// finds each goal by its key.
#pragma once

#include "../../world/events.hpp"
#include "../step/aiming.hpp"
#include "bodies.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The `accept` of a search that leaves no body out.
struct AnyBody {
    constexpr bool operator()(BodyId /*id*/) const noexcept { return true; }
};

/// Fills the start of `out` with the slots of the nearest bodies that `accept(BodyId)` passes, and gives that part.
template <std::size_t N>
std::span<u32> nearest_bodies(const Bodies<N>& bodies, std::span<u32> out, Vec<N> point, i32 reach, u32 layers,
                              auto& accept) {
    const auto is_wanted = [&](u32 slot) { return bodies.is_mark(slot) && accept(bodies.id(slot)); };
    return find_nearest(bodies.targets(), out, point, reach, layers, FunctionRef<bool(u32)>(&is_wanted));
}

template <std::size_t N>
class Homing {
public:
    Homing(PoolState<N>& pool, const Bodies<N>& bodies) noexcept : pool_(pool), bodies_(bodies) {}

    /// It calls `end(slot, Cause)` for each shot that has been caught, or has lost its body.
    void play(auto end) {
        pool_.motions().guided().each([&](u32 slot) { guide(slot, end); });
    }

    /// The same for one shot that has a motion.
    SALVO_INLINE void guide(u32 slot, auto end) {
        const Motion<N>& motion = pool_.motions().rules(slot).given;
        if (motion.attached && motion.goal != 0 && !bodies_.has({motion.goal}))
            end(slot, Cause::vanished);
        else if (motion.attached)
            ride(slot, {motion.goal}, motion.seek != 0 ? motion.reach : 0);
        else if (homes(motion) && !keeps_goal(slot, {motion.goal}, motion.seek != 0))
            choose_goal(slot, {motion.goal}, motion.reach);
        else if (motion.arrive && motion.seek != 0 && is_home(slot, {motion.goal}))
            end(slot, Cause::caught);
    }

    /// The goal that a shot should have, if it `seeks` or else is pulled.
    [[nodiscard]] BodyId goal_for(u32 slot, BodyId old, bool seeks, i32 reach) const {
        return keeps_goal(slot, old, seeks) ? old : next_goal(slot, old, reach);
    }

private:
    /// A seeker looks this far down the list of the nearest for one that it can see.
    static constexpr std::size_t most_considered = 8;

    [[nodiscard]] SALVO_INLINE bool has_struck(u32 slot, BodyId id) const noexcept {
        return pool_.columns().struck[slot].covers(key_of(id.key, 0));
    }

    /// A goal that is its owner, or has nothing to strike, is a place to go to and no victim.
    [[nodiscard]] SALVO_INLINE bool keeps_goal(u32 slot, BodyId goal, bool seeks) const noexcept {
        if (!bodies_.has(goal)) return false;
        if (!seeks) return true;
        // Its first part nearly always settles it.
        const u32 head = bodies_.head_of(goal);
        const bool shares_layer = (bodies_.index().layers(head) & pool_.columns().layers(slot)) != 0;
        if (shares_layer && bodies_.index().role(head) == Role::body && !has_struck(slot, goal)) return true;
        if (pool_.columns().rare(slot).given.owner == goal.key) return true;
        u32 layers = 0;
        bool is_victim = false;
        bodies_.each_slot(head, [&](u32 part) {
            if (bodies_.index().role(part) != Role::body) return;
            is_victim = true;
            layers |= bodies_.index().layers(part);
        });
        return !is_victim || ((layers & pool_.columns().layers(slot)) != 0 && !has_struck(slot, goal));
    }

    /// Whether its goal is its owner, and its last step came toward that and touched the box round it.
    [[nodiscard]] SALVO_NOINLINE bool is_home(u32 slot, BodyId goal) const noexcept {
        if (pool_.columns().rare(slot).given.owner != goal.key) return false;
        const TargetView<N> owner = bodies_.index()[bodies_.head_of(goal)];
        const Path<N> path = pool_.columns().path(slot);
        const Fine<N> from = widened<i64, N>(path.from);
        const Fine<N> way = widened<i64, N>(middle_of(owner.box.min, owner.box.max)) - from;
        return path.swept().overlaps(owner.box.grown(owner.radius)) &&
               dot(from - widened<i64, N>(path.to), way).negative();
    }

    /// The nearest that is in sight and vulnerable. With none, a shot that has no `carrier` to stay with takes any.
    [[nodiscard]] BodyId victim_for(u32 slot, i32 reach, BodyId carrier) const {
        const Vec<N> pos = pool_.columns().pos(slot);
        const u32 layers = pool_.columns().layers(slot);
        const std::optional<u32> owner = pool_.columns().rare(slot).given.owner;
        const auto can_strike = [&](BodyId id) { return id != carrier && owner != id.key && !has_struck(slot, id); };
        u32 found[most_considered];
        for (const std::size_t count : {std::size_t{1}, most_considered}) {
            const std::span<u32> nearest = nearest_bodies(bodies_, {found, count}, pos, reach, layers, can_strike);
            if (nearest.empty()) return {};
            for (const u32 part : nearest.subspan(count != 1)) {
                const Span<N> box = bodies_.index()[part].box;
                if (!bodies_.index().is_intangible(part) &&
                    sees(bodies_.targets(), pos, middle_of(box.min, box.max), layers))
                    return bodies_.id(part);
            }
        }
        return carrier ? BodyId{} : bodies_.id(found[0]);
    }

    /// With no other to go for, it keeps a goal that is only on other layers.
    [[nodiscard]] BodyId next_goal(u32 slot, BodyId old, i32 reach) const {
        const BodyId victim = victim_for(slot, reach != 0 ? reach : INT32_MAX, {});
        return victim || !bodies_.has(old) || has_struck(slot, old) ? victim : old;
    }

    SALVO_NOINLINE void choose_goal(u32 slot, BodyId old, i32 reach) {
        if (const BodyId next = next_goal(slot, old, reach); next != old) set_goal(pool_, slot, next.key);
    }

    /// One that also seeks lets go once a victim is in reach.
    SALVO_NOINLINE void ride(u32 slot, BodyId carrier, i32 reach) {
        if (bodies_.has(carrier))
            if (const Vec<N> jump = bodies_.change(bodies_.head_of(carrier)).jumped; jump != Vec<N>{})
                pool_.place(slot, plus(pool_.fine_pos(slot), fine(jump)), false);
        const BodyId victim = reach != 0 ? victim_for(slot, reach, carrier) : BodyId{};
        if (!victim) return;
        Motion<N> loose = pool_.motions().motion(slot);
        if (bodies_.has(carrier)) {
            // It keeps the speed of its swing.
            const Span<N> box = bodies_.index()[bodies_.head_of(carrier)].box;
            const Vec<N> middle = middle_of(box.min, box.max) - bodies_.index()[bodies_.head_of(carrier)].moved;
            const Fine<N> arm = plus(pool_.fine_pos(slot), fine(middle), -1);
            loose.vel =
                as_fixed(plus(pool_.fine_vel(slot), plus(Rotation<N>::by(loose.turn, loose.axis)(arm), arm, -1)));
        }
        loose.attached = false;
        loose.turn = 0;
        loose.goal = victim.key;
        pool_.set_motion(slot, loose);
    }

    PoolState<N>& pool_;
    const Bodies<N>& bodies_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
