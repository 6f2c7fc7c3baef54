// What a renderer needs of a shot. These are salvo's only floats, and they only ever leave the simulation.
#pragma once

#include "sim/vec.hpp"

#include <array>

namespace salvo {
inline namespace SALVO_ABI {

/// One instance to draw, with no padding: a list of these can go to the GPU as it is.
template <std::size_t N>
struct Sprite {
    std::array<float, N> pos{};
    std::array<float, N> heading{};  ///< A unit vector; in 2D, the cosine and sine of the sprite's angle.
    u32 tag = 0;

    friend constexpr bool operator==(const Sprite&, const Sprite&) = default;
};

/// From game units to a renderer's: a shot is drawn at `(position - origin) * scale`.
template <std::size_t N>
struct View {
    float alpha = 1;  ///< How far through its last step to draw each shot, from 0 to 1.
    float scale = 1;
    Vec<N> origin{};  ///< Taken away before the position becomes a float, so a camera far out loses no precision.

    friend constexpr bool operator==(const View&, const View&) = default;
};

}  // namespace SALVO_ABI
}  // namespace salvo
