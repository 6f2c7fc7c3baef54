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
    i32 scale = 1000;               ///< Units per pixel.
    Fixed rank{};                   ///< `$rank`: the difficulty, from 0 to 1.
    Shot<2> shot{};                 ///< What each bullet is, apart from its `pos` and `vel`.
    u32 aim = 0;                    ///< Which of a tick's aim points to aim at. With none there, it aims down.
    Angle facing = -full_turn / 4;  ///< What `relative` is measured from in a top action. This is up: BulletML's 0.

    friend constexpr bool operator==(const Settings&, const Settings&) = default;
};

/// Names a pattern that was started, and no later one. `Handle{}` names none.
struct Handle {
    u32 index = UINT32_MAX;  ///< Below the player's capacity: a key for the game's own side tables.
    u32 generation = 0;      ///< How many patterns had been started before it.

    friend constexpr auto operator<=>(const Handle&, const Handle&) = default;
};

/// A bullet that a tick fired.
struct Fired {
    ShotId id{};               ///< It names nothing if the bullet vanished at once.
    Handle handle{};           ///< Its pattern.
    std::string_view label{};  ///< That of its `<bullet>`, or "". It lasts as long as any copy of the Program.

    friend constexpr bool operator==(const Fired&, const Fired&) = default;
};

/// What a tick did.
struct Report {
    u32 fired = 0;
    u32 refused = 0;  ///< Bullets for which the pool or the player had no room.
    u32 stopped = 0;  ///< Patterns that overran `tick_budget`. All their scripts have ended; their shots fly on.

    friend constexpr bool operator==(const Report&, const Report&) = default;
};

}  // namespace bulletml
}  // namespace SALVO_ABI
}  // namespace salvo
