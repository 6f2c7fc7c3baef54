// Finds the emitters that a pattern has started, so that the page can draw them. A World shows one only through a body,
// and giving it that would change how the pattern plays.
#pragma once

#include <salvo/script.hpp>
#include <salvo/world.hpp>

namespace playground {

struct HostedScript : salvo::detail::BasicHosted<salvo::script::Player> {
    using BasicHosted::player_of;
};

/// Writes the places of as many as fit, and gives how many that is. The pattern must be of a pattern file.
inline salvo::u32 list_started(salvo::World<2>& world, salvo::PatternId pattern, std::span<salvo::Vec<2>> places) {
    using namespace salvo::detail;
    const FoundPlay found = state_of(world).patterns.find(pattern);
    if (!found) return 0;
    const lang::Stage& stage = stage_of(HostedScript::player_of(*found.player));
    salvo::u32 count = 0;
    stage.emitters.each([&](salvo::u32 slot) {
        if (count < places.size() && !stage.bodies[slot].gone)
            places[count++] = whole(lang::position_of(stage.bodies[slot].pos));
    });
    return count;
}

}  // namespace playground
