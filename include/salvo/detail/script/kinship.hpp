// Where the other bodies are that a script can ask about: its parent, and its targets.
#pragma once

#include "context.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

/// Gives a body's Kin, with its parent as that now is. One that has gone stays as it was last seen.
SALVO_NOINLINE inline const Kin& see_parent(Context& context, u32 slot) noexcept {
    Stage& stage = context.stage;
    Kin& kin = stage.kin[slot];
    if (stage.bodies.has(kin.parent) && stage.kin[kin.parent].serial == kin.parent_serial) {
        const Body& parent = stage.bodies[kin.parent];
        kin.parent_shot = parent.shot;
        if (parent.gone || parent.shot.index == none) {
            kin.parent_pos = parent.pos;
            kin.parent_heading = parent.heading;
        }
    }
    if (context.pool.ids().contains(kin.parent_shot)) {
        kin.parent_pos = as_fixed(context.pool.fine_pos(kin.parent_shot.index));
        kin.parent_heading = degrees_of(context.pool.heading(kin.parent_shot.index));
    }
    return kin;
}

/// The `Motion::goal` of the shots of a body that has a Kin.
[[nodiscard]] inline u32 goal_of(const Context& context, const Kin& kin, const script::Settings& settings) noexcept {
    if (kin.target == none || kin.target == parent_target) return settings.aim;
    return context.host != nullptr ? context.host->target(settings.pattern, kin.target).key : kin.target;
}

/// What a body that has a Kin aims at, if that is there and is not its pattern's own target.
[[nodiscard]] SALVO_NOINLINE inline std::optional<Fine<2>> own_target(Context& context, u32 slot,
                                                                      const script::Settings& settings) noexcept {
    const Kin& kin = context.stage.kin[slot];
    if (kin.target == none) return std::nullopt;
    if (kin.target == parent_target) return position_of(see_parent(context, slot).parent_pos);
    const u32 goal = goal_of(context, kin, settings);
    const std::optional<Vec<2>> point =
        context.host != nullptr ? context.host->place_of(settings.pattern, {goal}) : context.aim_point(goal, 0);
    return point ? std::optional(fine(*point)) : std::nullopt;
}

/// Gives a body that has just been put its Kin. Its parent is at `pos`.
SALVO_NOINLINE inline void beget(Stage& stage, u32 parent, u32 slot, const Fine<2>& pos, Fixed heading,
                                 bool is_emitter) noexcept {
    const Kin& its = stage.kin[parent];
    stage.put(slot, Kin{.serial = stage.next_serial(),
                        .target = its.target == parent_target ? none : its.target,
                        .owner = its.owner,
                        .is_started = is_emitter,
                        .holds_root = is_emitter && stage.patterns[stage.bodies[slot].pattern].emitter != none,
                        .parent = parent,
                        .parent_serial = its.serial,
                        .parent_shot = stage.bodies[parent].shot,
                        .parent_pos = as_fixed(pos),
                        .parent_heading = heading});
}

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
