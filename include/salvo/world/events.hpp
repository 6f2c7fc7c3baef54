// What a tick of a World tells the game.
#pragma once

#include "../target.hpp"
#include "../values.hpp"
#include "patterns.hpp"

#include <span>

namespace salvo {
inline namespace SALVO_ABI {

/// A shot as it was when something happened to it. It stays true after the shot has gone.
template <std::size_t N>
struct ShotEvent {
    ShotId shot{};        ///< Its id, which names nothing once it has ended.
    u64 data = 0;         ///< Its `Shot::data`.
    BodyId owner{};       ///< Its `Shot::owner`, if it had one.
    PatternId pattern{};  ///< The pattern that fired it, if any.
    u32 look = 0;         ///< Its `Shot::tag`.
    u32 age = 0;          ///< The ticks since it was spawned, with this one.
    /// Where its centre was. At a wall or a shield it is a free place, from which a blast or a fragment can start.
    Vec<N> pos{};
    Vec<N> vel{};     ///< Its velocity, in units per tick.
    Values values{};  ///< Those that its pattern file has given it, as in `strike.values["damage"]`.

    friend constexpr bool operator==(const ShotEvent&, const ShotEvent&) = default;
};

/// A shot's contact with a body or the level.
template <std::size_t N>
struct StrikeEvent : ShotEvent<N> {
    Role role = Role::body;  ///< That of what it struck. A graze is `Role::sensor`.
    BodyId body{};           ///< What it struck, if that is a body.
    u64 body_data = 0;       ///< That body's `data`.
    /// Which of the body's parts it struck. With no body, it is the fixed target's index, the tile's kind or the
    /// triangle's index in its mesh, and for the terrain `UINT32_MAX`.
    u32 part = 0;
    std::optional<Vec<N>> cell{};   ///< The cell, if it struck a tile.
    bool gone = false;              ///< Whether this ended the shot.
    Fixed time{};                   ///< The fraction of the tick at which they met. For a beam, of its length.
    std::array<Fixed, N> normal{};  ///< The unit normal of the surface, pointing toward the shot.
    std::optional<u32> mesh{};      ///< The number of the mesh or height map, if it struck one.
    std::uint8_t material = 0;      ///< That of what it struck.
    /// If that material has rules, it is the first free place on the far side, unless the shot would never come out.
    std::optional<Vec<N>> exit{};
    i32 thickness = 0;  ///< With an `exit`, how much solid the shot's centre would cross on its way there.
    /// With an `exit`, the speed that going there would take, unless some material on the way has no `resistance`.
    std::optional<i32> cost{};
    u32 late = 0;  ///< For a shot that was catching up, how many ticks before this one it struck.

    friend constexpr bool operator==(const StrikeEvent&, const StrikeEvent&) = default;
};

/// A meeting of two shots. It costs each a pierce, or ends one that has none.
template <std::size_t N>
struct ClashEvent {
    ShotEvent<N> shot{}, other{};           ///< The one on `ClashLayers::layers`, and the other.
    bool gone = false, other_gone = false;  ///< Whether this ended each.
    Fixed time{};                           ///< The fraction of the tick at which they met.

    friend constexpr bool operator==(const ClashEvent&, const ClashEvent&) = default;
};

/// Why a shot ended.
enum class Cause {
    expired,    ///< It had no life left.
    left,       ///< It left the bounds.
    struck,     ///< A strike ended it.
    clashed,    ///< Another shot did.
    vanished,   ///< Its pattern did, or the body to which it was attached has been removed.
    cancelled,  ///< The game did, by `despawn`, `cancel`, `clear` or `reload`.
    caught,     ///< It sought its owner with `Motion::arrive`, and got there.
};

/// The end of a shot. Each shot has exactly one.
template <std::size_t N>
struct EndEvent : ShotEvent<N> {
    Cause cause = Cause::expired;  ///< Why it ended.

    friend constexpr bool operator==(const EndEvent&, const EndEvent&) = default;
};

/// A shot that has entered or left the region that a body watches.
template <std::size_t N>
struct RegionEvent {
    BodyId body{};      ///< The body.
    u64 body_data = 0;  ///< Its `data`.
    ShotId shot{};      ///< The shot.
    /// For one that has entered, what `World::pack` would have given just before it moved in this tick.
    std::span<const std::byte> packed{};
};

/// All that happened in a tick. The lists belong to the world, and are valid until its next `tick`, so a game may
/// spawn, add and remove while it reads them.
template <std::size_t N>
struct Events {
    std::span<const StrikeEvent<N>> strikes{};  ///< Every contact of any role, the earliest first.
    std::span<const ClashEvent<N>> clashes{};   ///< The earliest first.
    std::span<const EndEvent<N>> endings{};     ///< Every shot that has ended since the tick before, for any cause.
    std::span<const ShotEvent<N>> alarms{};     ///< The shots whose `Shot::alarm` rang.
    std::span<const SignalEvent<N>> sent_signals{};  ///< In the order in which each program sent them.
    std::span<const OverrunEvent> overruns{};        ///< The patterns that were stopped.
    std::span<const BodyId> departed{};  ///< The bodies that have been removed because their emitters ended.
    u32 refused = 0;  ///< The shots, scripts and signals that the world has had no room for since the tick before.
    std::span<const RegionEvent<N>> entered{};  ///< The shots that have come into a region, or are about to.
    std::span<const RegionEvent<N>> exited{};   ///< Those that have left one, or ended in it. A shot may be in both.
};

}  // namespace SALVO_ABI
}  // namespace salvo
