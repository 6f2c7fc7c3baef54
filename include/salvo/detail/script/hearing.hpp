// Who hears a signal or a strike. See events.hpp.
#pragma once

#include "../core/sort.hpp"
#include "context.hpp"

#ifdef SALVO_DEFINITIONS
#include "frames.hpp"
#endif

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

/// Sends a signal from the game to one pattern, or with `none` to all.
SALVO_COMPILED void hear_signal(Stage& stage, u32 pattern, u32 signal, Fixed value);

/// `strikes` are in slot order, and `role_of` is given a target's index.
SALVO_COMPILED void hear_strikes(Stage& stage, std::span<const Strike<2>> strikes, FunctionRef<Role(u32)> role_of);

#ifdef SALVO_DEFINITIONS
/// The direction that an event gives a body at this place.
[[nodiscard]] inline Fixed heard_at(const Event& event, const Fine<2>& pos) noexcept {
    return event.kind == Wait::signal && event.from ? direction_between(pos, position_of(*event.from))
                                                    : event.direction;
}

SALVO_COMPILED void hear_signal(Stage& stage, u32 pattern, u32 signal, Fixed value) {
    if (stage.code->waits[signal] == 0) return;
    const auto send_to = [&](u32 slot) {
        const Event& event = stage.events.add({.about = stage.about_signal(slot, signal), .value = value});
        stage.signal_listeners.each(
            event.about, [&](u32 script) { stage.wake_listener(script, stage.now, event.number, Fixed{}, value); });
    };
    pattern == none ? stage.patterns.each(send_to) : send_to(pattern);
}

SALVO_COMPILED void hear_strikes(Stage& stage, std::span<const Strike<2>> strikes, FunctionRef<Role(u32)> role_of) {
    if (strikes.empty()) return;
    Scratch<Event>& coming = stage.events.coming;
    const std::size_t kept = coming.size();
    const u32 numbered = stage.events.numbered;
    stage.strike_listeners.each([&](u32 slot) {
        Script& script = stage.scripts[slot];
        Body& body = stage.bodies[script.body];
        auto strike = std::partition_point(strikes.begin(), strikes.end(),
                                           [&](const Strike<2>& other) { return other.shot.index < body.shot.index; });
        for (; strike != strikes.end() && strike->shot.index == body.shot.index; ++strike) {
            const Role role = role_of(strike->target);
            if (strike->shot != body.shot || role == Role::sensor) continue;
            const Wait kind = role == Role::body ? Wait::hit : Wait::wall;
            if (script.woken_by != 0 || script.wait == kind) {
                const u32 number = numbered + 1 + static_cast<u32>(strike - strikes.begin());
                const Fixed normal = degrees_of(raw(strike->normal));
                stage.events.numbered = greater(stage.events.numbered, number);
                stage.events.keep({kind, about_shot(body.shot), number, normal, none, as_fixed(fine(strike->contact))});
                if (script.woken_by == 0) stage.wake_listener(slot, stage.now, number, normal);
            }
            if (!strike->gone) continue;
            script.outlives = script.woken_by != 0;
            stage.note_fate(script.body, Fate::struck);
            body.gone = true;
            body.pos = as_fixed(fine(strike->contact));
            if (strike->vel != Vec<2>{}) body.heading = degrees_of(fine(strike->vel));
        }
    });
    // Several scripts of one shot may have kept the same strike.
    sort_long(coming.all().subspan(kept));
    coming.end_at(std::unique(coming.data() + kept, coming.data() + coming.size()));
}
#endif

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
