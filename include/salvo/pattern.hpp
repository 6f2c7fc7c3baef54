// The shapes of a volley.
#pragma once

#include "config.hpp"
#include "sim/math.hpp"

#include <variant>

namespace salvo {
inline namespace SALVO_ABI {

/// The most shots in one volley with its stack, and in one call of `Emitter::tick2`, `Emitter::tick3` or
/// `Emitter::shoot`. A larger count fails `SALVO_ASSERT` when it is fired, and is then cut down to fit.
inline constexpr u32 max_volley = 65'536;

/// One shot along the aim.
struct Single {
    friend constexpr bool operator==(const Single&, const Single&) = default;
};

/// Shots evenly spaced from `-arc/2` to `+arc/2`. A fan of one flies along the aim.
struct Fan {
    u32 count = 0;  ///< The number of shots. With 0, it fires nothing.
    Angle arc = 0;  ///< The angle from the first shot to the last.

    friend constexpr bool operator==(const Fan&, const Fan&) = default;
};

/// Shots evenly spaced round the circle, the first along the aim.
struct Ring {
    u32 count = 0;  ///< The number of shots. With 0, it fires nothing.

    friend constexpr bool operator==(const Ring&, const Ring&) = default;
};

/// A ring that turns after each volley. `Emitter::spin` says how far it has turned.
struct Spiral {
    u32 arms = 0;    ///< The number of shots. With 0, it fires nothing.
    Angle step = 0;  ///< How far it turns after each volley.

    friend constexpr bool operator==(const Spiral&, const Spiral&) = default;
};

/// In 3D, shots evenly spaced round a cone about the aim. In 2D there are at most two, at `+tilt` and then `-tilt`.
struct Crown {
    u32 count = 0;   ///< The number of shots. With 0, it fires nothing.
    Angle tilt = 0;  ///< The angle between each shot and the aim.

    friend constexpr bool operator==(const Crown&, const Crown&) = default;
};

/// Shots spread evenly over every direction, on a spiral about the aim. In 2D it is a `Ring`.
struct Sphere {
    u32 count = 0;  ///< The number of shots. With 0, it fires nothing.

    friend constexpr bool operator==(const Sphere&, const Sphere&) = default;
};

/// Shots that evenly fill a cone about the aim, as a shotgun's pellets do. A cone of one flies along the aim. In 2D it
/// is a `Fan` of twice the tilt.
struct Cone {
    u32 count = 0;   ///< The number of shots. With 0, it fires nothing.
    Angle tilt = 0;  ///< The angle between the cone's side and the aim, from 0 to half a turn.

    friend constexpr bool operator==(const Cone&, const Cone&) = default;
};

/// The shape of a volley. It is `Single` by default.
using Pattern = std::variant<Single, Fan, Ring, Spiral, Crown, Sphere, Cone>;

}  // namespace SALVO_ABI
}  // namespace salvo
