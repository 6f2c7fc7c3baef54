// The plain data that goes into a player of BulletML and comes out of it.
#pragma once

#include "../shot.hpp"
#include "../sim/math.hpp"

#include <string_view>

namespace salvo {
inline namespace SALVO_ABI {
namespace bulletml {

/// The steps that one pattern, with all its bullets, may take in one tick. A step is a command, or a number, variable
/// or operator of a formula.
inline constexpr u32 tick_budget = 1'000'000;

/// How to play a program.
struct Settings {
    i32 scale = 1000;  ///< How many game units make one of BulletML's pixels.
    Fixed rank{};      ///< The difficulty, `$rank`, from 0 to 1. Other values are used as they are.
    Shot<2> shot{};    ///< What each bullet starts as, apart from its `pos` and `vel`.
    /// An index into the points that `tick` is given. If there is no such point, or it is on top of that point, it aims
    /// straight down.
    u32 aim = 0;
    /// The emitter's direction at the start, from which a top action measures `relative`. The default is up, which is
    /// BulletML's 0. Many files expect an enemy that faces down, which is `90_deg`.
    Angle facing = -full_turn / 4;

    friend constexpr bool operator==(const Settings&, const Settings&) = default;
};

/// Names one pattern that was started, and never a later one. `Handle{}` names no pattern.
struct Handle {
    u32 index = UINT32_MAX;  ///< It is below the player's capacity, so it can index the game's own tables.
    u32 generation = 0;      ///< How many patterns had been started before it.

    friend constexpr auto operator<=>(const Handle&, const Handle&) = default;
};

/// A bullet that a tick fired.
struct Fired {
    ShotId id{};      ///< Its shot. This names nothing if the bullet vanished at once.
    Handle handle{};  ///< The pattern that fired it.
    /// The label of its `<bullet>`, which may be empty. The text lasts as long as any copy of the `Program`.
    std::string_view label{};

    friend constexpr bool operator==(const Fired&, const Fired&) = default;
};

/// What a tick did.
struct Report {
    u32 fired = 0;    ///< The bullets that it fired.
    u32 refused = 0;  ///< The bullets for which the pool or the player had no room.
    /// The patterns that overran `tick_budget` or the player's budget. Their scripts have ended; their shots fly on.
    u32 stopped = 0;

    friend constexpr bool operator==(const Report&, const Report&) = default;
};

}  // namespace bulletml
}  // namespace SALVO_ABI
}  // namespace salvo
