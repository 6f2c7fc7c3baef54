// The shapes of a volley. Each gives shot i a turn away from the aim, as an exact fraction. A count of 0 fires nothing.
#pragma once

#include "config.hpp"
#include "sim/math.hpp"

#include <variant>

namespace salvo {
inline namespace SALVO_ABI {

/// The most shots in a volley, with its stack, and in one call of `tick2`, `tick3` or `shoot`. A larger count trips
/// SALVO_ASSERT when it is fired, and then counts as this one.
inline constexpr u32 max_volley = 65'536;

/// One shot along the aim.
struct Single {
    friend constexpr bool operator==(const Single&, const Single&) = default;
};

/// Shots evenly spaced from `-arc/2` to `+arc/2`. A fan of one flies along the aim.
struct Fan {
    u32 count = 0;
    Angle arc = 0;

    friend constexpr bool operator==(const Fan&, const Fan&) = default;
};

/// Shots evenly spaced round the circle, the first along the aim.
struct Ring {
    u32 count = 0;

    friend constexpr bool operator==(const Ring&, const Ring&) = default;
};

/// A ring turned by the emitter's `spin()`, which gains `step` after each volley.
struct Spiral {
    u32 arms = 0;
    Angle step = 0;

    friend constexpr bool operator==(const Spiral&, const Spiral&) = default;
};

/// In 3D, shots evenly spaced round a cone that opens `tilt` from the aim. In 2D, at most two: `+tilt`, then `-tilt`.
struct Crown {
    u32 count = 0;
    Angle tilt = 0;

    friend constexpr bool operator==(const Crown&, const Crown&) = default;
};

/// Any one of them; `Single` by default.
using Pattern = std::variant<Single, Fan, Ring, Spiral, Crown>;

}  // namespace SALVO_ABI
}  // namespace salvo
