// An emitter's plain data: what and when it fires, and where it is in an attack.
#pragma once

#include "config.hpp"
#include "pattern.hpp"

#include <optional>

namespace salvo {
inline namespace SALVO_ABI {

/// `charge / cost` attacks a tick, with no drift: {25, 60} is 25 a second at 60 ticks a second. A cost of 0 counts
/// as 1.
struct Rate {
    u32 charge = 1;  ///< Gained on each tick that begins ready.
    u32 cost = 1;    ///< Paid for each attack.

    friend constexpr bool operator==(const Rate&, const Rate&) = default;
};

/// Several volleys for one cost.
struct Burst {
    u32 count = 0;     ///< Volleys; 0 counts as 1.
    u32 gap = 0;       ///< Ticks from one to the next; 0 fires them all at once.
    u32 cooldown = 0;  ///< Idle ticks after the last.

    friend constexpr bool operator==(const Burst&, const Burst&) = default;
};

/// The same volley at several speeds: each shot is fired `count` times in a row, in one direction.
struct Stack {
    u32 count = 1;  ///< 0 counts as 1.
    i32 step = 0;   ///< How much faster each is than the one before.

    friend constexpr bool operator==(const Stack&, const Stack&) = default;
};

/// Everything that a designer chooses about a weapon.
struct Fire {
    Pattern pattern{};
    Rate rate{};
    std::optional<Burst> burst{};
    u32 windup = 0;    ///< Ticks from paying for an attack to its first volley.
    i32 speed = 0;     ///< Units a tick. A negative speed fires backward.
    Angle spread = 0;  ///< The most that chance turns each shot. With 0 or less, the Rng is not touched.
    i32 muzzle = 0;    ///< How far from the origin each shot starts, along its own direction.
    Stack stack{};

    friend constexpr bool operator==(const Fire&, const Fire&) = default;
};

/// What one call of `Emitter::shoot` did.
struct Firing {
    u32 volleys = 0;
    u32 spawned = 0;  ///< Shots that the pool took.
    u32 refused = 0;  ///< Shots that it did not, which are lost.

    friend constexpr bool operator==(const Firing&, const Firing&) = default;
};

/// Where an emitter is in an attack. A member that does not apply is 0.
struct Phase {
    enum Kind : u32 { ready, winding, bursting, cooling };

    Kind kind = ready;
    u32 left = 0;   ///< Winding: ticks until the first volley. Bursting: volleys to come. Cooling: idle ticks to come.
    u32 total = 0;  ///< Winding: the ticks of the whole wind-up.
    u32 wait = 0;   ///< Bursting: ticks until the next volley.

    friend constexpr bool operator==(const Phase&, const Phase&) = default;
};

}  // namespace SALVO_ABI
}  // namespace salvo
