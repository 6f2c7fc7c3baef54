// How a shot departs from a straight line.
#pragma once

#include "sim/fixed.hpp"
#include "sim/math.hpp"
#include "sim/vec.hpp"

#include <array>
#include <optional>

namespace salvo {
inline namespace SALVO_ABI {

/// Each tick a shot waits out `delay`, or else seeks, turns, gains `thrust`, is multiplied by `keep`, gains `accel`,
/// has its speed clamped, and moves. It keeps fractions of a unit, so nothing drifts. Its pool needs `Options::motion`.
template <std::size_t N>
struct Motion {
    std::array<Fixed, N> accel{};      ///< Added to the velocity: gravity, wind.
    Fixed thrust{};                    ///< Added to the speed. A negative one brakes.
    Fixed keep{1};                     ///< The share of its speed that it keeps. A negative one is stored as 0.
    Fixed min_speed{};                 ///< With no `accel`, a negative one lets thrust drive the shot backward.
    std::optional<Fixed> max_speed{};  ///< Wins over `min_speed`. A negative one is stored as 0.
    Angle turn = 0;                    ///< Toward +y from +x or, in 3D, about `axis` by the right-hand rule.
    Angle seek = 0;                    ///< The most that it turns toward its goal. A negative one is stored as 0.
    u32 goal = 0;                      ///< An index into the goals that `step` is given; with none there, it flies on.
    u32 delay = 0;                     ///< Steps to spend still, harmless and not ageing.
    u32 bounces = 0;                   ///< Walls that it rebounds from before one ends it.
    std::optional<std::array<Fixed, N>> vel{};  ///< A finer velocity, in place of the shot's.
    Vec<N> heading{};  ///< Where it points while still. Zero keeps the heading that it has, which is +x at first.
    Vec<3> axis{};     ///< What `turn` is about, in 3D. Zero is +z.

    friend constexpr bool operator==(const Motion&, const Motion&) = default;
};

}  // namespace SALVO_ABI
}  // namespace salvo
