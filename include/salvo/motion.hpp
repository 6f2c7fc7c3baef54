// How a shot departs from a straight line.
#pragma once

#include "sim/fixed.hpp"
#include "sim/math.hpp"
#include "sim/vec.hpp"

#include <array>
#include <optional>

namespace salvo {
inline namespace SALVO_ABI {

/// Makes a shot fall, speed up, curve, home, wait or bounce. Its pool needs `Options::motion`.
///
/// In each step the shot either waits out one tick of `delay`, or does these in order: seeks, turns, gains `thrust`, is
/// multiplied by `keep`, gains `accel`, has its speed clamped, and moves. It keeps fractions of a unit. Speeds are in
/// units per tick.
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
    /// An index into the goals that `Shots::step` is given. If there is no such goal, it does not seek.
    u32 goal = 0;
    u32 delay = 0;    ///< The steps that it first spends still, harmless and not ageing.
    u32 bounces = 0;  ///< How many times it rebounds from a wall. The next wall ends it.
    /// A velocity with fractions, which replaces the shot's own if it is set.
    std::optional<std::array<Fixed, N>> vel{};
    /// Where it points while it is still, at any length. Zero keeps the heading that it has, which is +x at first.
    Vec<N> heading{};
    Vec<3> axis{};  ///< The axis of `turn` in 3D, at any length. Zero means +z.

    friend constexpr bool operator==(const Motion&, const Motion&) = default;
};

}  // namespace SALVO_ABI
}  // namespace salvo
