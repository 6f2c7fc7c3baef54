// One tick of a player: which scripts act, in what order, and which end.
#pragma once

#include "context.hpp"

#ifdef SALVO_DEFINITIONS
#include "interpreter.hpp"
#endif

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::bml {

/// A script learns that its shot has gone when it is next woken, so that a tick does not pay for those that sleep.
/// Only a player that is short of room looks at them all.
SALVO_COMPILED void play_tick(Context& context);

#ifdef SALVO_DEFINITIONS
SALVO_COMPILED void play_tick(Context& context) {
    Stage& stage = context.stage;
    stage.fired.clear();
    stage.newborn.clear();
    stage.vanished.clear();
    if (stage.scripts.is_short_of_room()) context.sweep();

    const auto wake = [&](u32 slot) {
        if (context.is_alive(stage.scripts[slot]) && act(context, slot))
            stage.schedule(slot, stage.now + 1);
        else
            stage.end(slot);
    };
    stage.scripts.wheel.turn(stage.now, stage.scripts.blocks(), wake);
    for (std::size_t i = 0; i < stage.newborn.size(); ++i) wake(stage.newborn[i]);  // it grows meanwhile

    for (const u32 pattern : stage.vanished.all()) stage.end_tops(pattern);
    if (context.report.stopped != 0)
        stage.end_all([&](const Script& script) { return stage.is_stopped(script.pattern); });
    ++stage.now;
}
#endif

}  // namespace detail::bml
}  // namespace SALVO_ABI
}  // namespace salvo
