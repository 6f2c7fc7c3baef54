// The plain data that goes into a pool of shots and comes out of it.
#pragma once

#include "sim/fixed.hpp"
#include "span.hpp"

#include <array>
#include <compare>
#include <optional>

namespace salvo {
inline namespace SALVO_ABI {

/// Every bit of a `layers` mask.
inline constexpr u32 all_layers = UINT32_MAX;

/// One projectile.
template <std::size_t N>
struct Shot {
    Vec<N> pos{};               ///< Its centre.
    Vec<N> vel{};               ///< Units per tick.
    Vec<N> half{};              ///< Half its size. A negative one is stored as 0, and 0 is one unit wide.
    std::optional<u32> life{};  ///< The moves that it has left, or nothing for no limit.
    u32 pierce = 0;             ///< The strikes that it survives.
    u32 tag = 0;                ///< The game's own: a sprite, an owner, an index.
    i32 radius = 0;  ///< Makes it round: `pos - half` to `pos + half`, grown by this. A negative one is stored as 0.
    u32 layers = all_layers;     ///< It meets only targets that share a bit with these.
    bool once = false;           ///< Strikes each key one time only. Its pool needs `Options::keys`.
    std::optional<u32> alarm{};  ///< The moves after which `alarms()` lists it. 0 is stored as 1.

    friend constexpr bool operator==(const Shot&, const Shot&) = default;
};

/// Names a shot for as long as it lives, and nothing afterwards. `ShotId{}` names no shot.
struct ShotId {
    u32 index = UINT32_MAX;  ///< Its slot, below the pool's capacity: a key for the game's own side tables.
    u32 generation = 0;      ///< How often that slot had been freed.

    friend constexpr auto operator<=>(const ShotId&, const ShotId&) = default;
};

/// What a loop over a pool yields. `shot` is a copy; `Shots::update` changes the real one.
template <std::size_t N>
struct LiveShot {
    ShotId id{};
    Shot<N> shot{};

    friend constexpr bool operator==(const LiveShot&, const LiveShot&) = default;
};

/// Why a step ended a shot.
enum class End { expired, left };

/// A shot that a step ended, as it was at its end.
template <std::size_t N>
struct Ended {
    ShotId id{};
    End end = End::expired;
    Vec<N> pos{}, vel{};
    u32 tag = 0;

    friend constexpr bool operator==(const Ended&, const Ended&) = default;
};

/// A shot that struck a target.
template <std::size_t N>
struct Strike {
    ShotId shot{};
    u32 target = 0;     ///< An index into the list of targets.
    bool gone = false;  ///< Whether this strike ended the shot.
    Vec<N> pos{};       ///< Where the shot was after its step.
    u32 tag = 0;

    // These are zero unless the targets were a list of `Target`.
    Fixed time{};                   ///< The fraction of the step at which the two met.
    Vec<N> contact{};               ///< The shot's centre then.
    Vec<N> vel{};                   ///< Its velocity, before any bounce.
    std::array<Fixed, N> normal{};  ///< The unit normal of the target's surface there.

    friend constexpr bool operator==(const Strike&, const Strike&) = default;
};

/// What a moving shot strikes.
enum class Sweep {
    path,  ///< What its box passes over.
    box,   ///< Everything in the box around its whole step, corners too.
};

/// The `accept` that refuses nothing.
inline constexpr struct Every {
    constexpr bool operator()(ShotId /*shot*/, u32 /*target*/) const noexcept { return true; }
} every{};

/// What a pool allows beyond straight shots.
struct Options {
    bool motion = false;  ///< Reserves room for a `Motion` for each shot.
    u32 keys = 0;         ///< How many of its last keys each `once` shot remembers, up to 256.
    bool fly_in = false;  ///< A shot outside the bounds lives on for as long as it is moving toward them.

    friend constexpr bool operator==(const Options&, const Options&) = default;
};

}  // namespace SALVO_ABI
}  // namespace salvo

template <>
struct std::hash<salvo::ShotId> {
    constexpr std::size_t operator()(salvo::ShotId id) const noexcept {
        const salvo::u64 mixed = ((salvo::u64{id.generation} << 32) | id.index) * 0x9e3779b97f4a7c15;
        return static_cast<std::size_t>(mixed ^ (mixed >> 32));
    }
};
