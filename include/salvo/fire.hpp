// An emitter's plain data: what and when it fires, and where it is in an attack.
#pragma once

#include "config.hpp"
#include "pattern.hpp"

#include <optional>

namespace salvo {
inline namespace SALVO_ABI {

/// A rate of `charge / cost` attacks per tick, which never drifts. `{25, 60}` is 25 a second at 60 ticks a second.
struct Rate {
    u32 charge = 1;  ///< The charge gained on each tick that the emitter begins ready.
    u32 cost = 1;    ///< The charge paid for each attack. A cost of 0 counts as 1.

    friend constexpr bool operator==(const Rate&, const Rate&) = default;
};

/// Makes each attack fire several volleys, for one cost.
struct Burst {
    u32 count = 0;     ///< The number of volleys. A count of 0 counts as 1.
    u32 gap = 0;       ///< The ticks from one volley to the next. With 0, they all fire at once.
    u32 cooldown = 0;  ///< The idle ticks after the last volley.

    friend constexpr bool operator==(const Burst&, const Burst&) = default;
};

/// Repeats each shot of a volley at several speeds, all in the same direction.
struct Stack {
    u32 count = 1;  ///< How many times each shot is fired. A count of 0 counts as 1.
    i32 step = 0;   ///< How much faster each copy is than the one before, in units per tick.

    friend constexpr bool operator==(const Stack&, const Stack&) = default;
};

/// Everything that a designer chooses about a weapon.
struct Fire {
    Pattern pattern{};             ///< The shape of a volley.
    Rate rate{};                   ///< How often it attacks while the trigger is held.
    std::optional<Burst> burst{};  ///< With a value, each attack is several volleys. With none, it is one.
    u32 windup = 0;                ///< The ticks from paying for an attack to its first volley.
    i32 speed = 0;                 ///< The speed of each shot, in units per tick. A negative one fires backward.
    Angle spread = 0;              ///< The largest random turn of a shot. At 0 or less, the `Rng` is never used.
    i32 muzzle = 0;                ///< How far from the origin each shot starts, along its own direction.
    Stack stack{};                 ///< Copies of each shot at other speeds.
    /// Whether `shoot` has each shot strike what lies between the origin and the muzzle, by setting `Shot::muzzle`.
    bool swept = false;
    u32 magazine = 0;  ///< Above 0, it fires this many volleys, and must then reload.
    u32 reload = 0;    ///< The idle ticks that a reload takes.

    friend constexpr bool operator==(const Fire&, const Fire&) = default;
};

/// What one call of `Emitter::shoot` did.
struct Firing {
    u32 volleys = 0;  ///< The volleys that it fired.
    u32 spawned = 0;  ///< The shots that the pool took.
    u32 refused = 0;  ///< The shots that the pool refused, which are lost.

    friend constexpr bool operator==(const Firing&, const Firing&) = default;
};

/// Where an emitter is in an attack. A member that does not apply is 0.
struct Phase {
    /// An emitter gathers charge while `ready`. After paying for an attack it is `winding` until the first volley,
    /// `bursting` until the last, and then `cooling`. It skips any stage that has no length.
    enum Kind : u32 { ready, winding, bursting, cooling };

    Kind kind = ready;  ///< The stage that it is in.
    /// While winding, the ticks until the first volley. While bursting, the volleys to come. While cooling, the idle
    /// ticks to come.
    u32 left = 0;
    u32 total = 0;  ///< While winding, the ticks of the whole wind-up.
    u32 wait = 0;   ///< While bursting, the ticks until the next volley.

    friend constexpr bool operator==(const Phase&, const Phase&) = default;
};

}  // namespace SALVO_ABI
}  // namespace salvo
