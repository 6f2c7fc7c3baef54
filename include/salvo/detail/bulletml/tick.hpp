// One tick of a player: which scripts act, in what order, and which end.
#pragma once

#include "world.hpp"

#ifdef SALVO_DEFINITIONS
#include "interpreter.hpp"
#endif

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::bml {

/// A script learns that its shot has gone when it is next woken, so that a tick does not pay for those that sleep.
/// Only a player that is short of room looks at them all.
SALVO_COMPILED void play_tick(Stage& stage, World& world);

#ifdef SALVO_DEFINITIONS
SALVO_COMPILED void play_tick(Stage& stage, World& world) {
    if (stage.budget) {
        world.steps_left = *stage.budget;
        world.share = *stage.budget / greater(stage.patterns.size(), u32{1});
    }
    if (stage.scripts.is_short_of_room()) world.sweep(stage);

    const auto wake = [&](u32 slot) {
        const Script& script = stage.scripts[slot];
        if ((script.top() || world.shots.contains(script.shot)) && Interpreter(stage, world, slot).act())
            stage.schedule(slot, stage.now + 1);
        else
            stage.end(slot);
    };
    stage.scripts.wheel.turn(stage.now, stage.scripts.blocks(), wake);
    Lists& lists = world.lists;
    for (std::size_t i = 0; i < lists.newborn.size(); ++i) wake(lists.newborn[i]);  // it grows meanwhile

    for (const u32 pattern : lists.vanished.all()) stage.end_tops(pattern);
    if (world.report.stopped != 0)
        stage.end_all([&](const Script& script) { return stage.patterns[script.pattern].budget < 0; });
    ++stage.now;
}
#endif

}  // namespace detail::bml
}  // namespace SALVO_ABI
}  // namespace salvo
