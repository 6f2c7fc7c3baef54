// How a shot departs from a straight line.
#pragma once

#include "sim/fixed.hpp"
#include "sim/math.hpp"
#include "sim/vec.hpp"

#include <array>
#include <optional>

namespace salvo {
inline namespace SALVO_ABI {

/// What a shot does when its centre passes the bounds of a step.
enum class EdgeRule {
    leave,   ///< It flies on, and ends once it is wholly outside.
    wrap,    ///< It comes in again at the opposite edge.
    bounce,  ///< It rebounds. That spends one of its `Motion::bounces` if it has a count, and with none left it leaves.
};

/// Makes a shot fall, speed up, curve, home, wait or bounce. Its pool needs `Options::motion`.
///
/// In each step the shot either waits out one tick of `delay`, or does these in order: seeks, turns, gains `thrust`, is
/// multiplied by `keep`, loses `drag`, gains `accel` and `pull`, has its speed clamped, and moves. It keeps fractions
/// of a unit. Speeds are in units per tick.
template <std::size_t N>
struct Motion {
    std::array<Fixed, N> accel{};  ///< Added to the velocity in each step, as gravity or wind.
    Fixed thrust{};                ///< Added to the speed in each step. A negative one brakes.
    Fixed keep{1};  ///< The share of its speed that it keeps in each step. A negative one is stored as 0.
    /// The least speed. With no `accel`, a negative one lets thrust drive the shot backward.
    Fixed min_speed{};
    /// The greatest speed, which wins if it is below `min_speed`. A negative one is stored as 0.
    std::optional<Fixed> max_speed{};
    /// How far it turns in each step: from +x toward +y or, in 3D, about `axis` by the right-hand rule.
    Angle turn = 0;
    /// The most that it turns toward its goal in each step. A negative one is stored as 0.
    Angle seek = 0;
    /// An index into the points, targets or scene that `Shots::step` is given. If there is no such goal, it has none.
    /// In a `World` it is a body's key.
    u32 goal = 0;
    u32 delay = 0;  ///< The steps that it first spends still, harmless and not ageing.
    /// How many times it rebounds from a wall. The next wall ends it. Left at 0 beside a `restitution` or
    /// `EdgeRule::bounce`, it is stored as `UINT32_MAX`, unless the shot has spent a count already.
    u32 bounces = 0;
    /// A velocity with fractions, which replaces the shot's own if it is set.
    std::optional<std::array<Fixed, N>> vel{};
    /// Where it points while it is still, at any length. Zero keeps the heading that it has, which is +x at first.
    Vec<N> heading{};
    Vec<3> axis{};  ///< The axis of `turn` in 3D, at any length. Zero means +z.

    /// The share of its speed into a wall that it keeps, measured relative to the wall. With no value it keeps all, and
    /// below 1 it comes to rest. It is stored as 0 at least and 1 at most.
    std::optional<Fixed> restitution{};
    /// How much a wall slows it along the surface, as a share of the speed that the wall gives it outward. A negative
    /// one is stored as 0.
    Fixed friction{};
    EdgeRule edge = EdgeRule::leave;  ///< What it does at the bounds. A beam ignores this.
    /// The part of its velocity that the rules leave alone, such as a wind or the velocity of the ship that fired it.
    /// Its heading and speed are those of the remainder.
    Vec<N> drift{};
    /// Drag by the square of the speed, which becomes `speed / (1 + drag * speed)`. A negative one is stored as 0.
    Fixed drag{};
    Fixed pull{};  ///< An acceleration toward its goal. A negative one repels.
    /// Above 0, its goal is not `goal` but the nearest body within this distance that it could strike. A negative one
    /// is stored as 0.
    i32 reach = 0;
    bool arrive = false;  ///< Whether it turns faster than `seek` near its goal, so that it cannot circle it.
    bool lead = false;    ///< Whether it seeks the point at which it will meet a goal that moves.
    /// Whether its goal carries it along. Its `turn` then also swings it round that goal, as on the end of an arm.
    bool attached = false;
    /// Whether it also bounces off bodies, for as long as it has `bounces`. That costs a bounce and no pierce.
    bool ricochet = false;

    friend constexpr bool operator==(const Motion&, const Motion&) = default;
};

}  // namespace SALVO_ABI
}  // namespace salvo
