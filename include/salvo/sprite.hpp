// What a renderer needs of a shot. These are salvo's only floats, and they only ever leave the simulation.
#pragma once

#include "sim/vec.hpp"

#include <array>

namespace salvo {
inline namespace SALVO_ABI {

/// One shot, as `Shots::draw` writes it. It has no padding, so a list of them can go to the GPU as it is. Its floats
/// may differ between platforms, so never feed them back into the game.
template <std::size_t N>
struct Sprite {
    std::array<float, N> pos{};      ///< Where to draw it, in the renderer's units.
    std::array<float, N> heading{};  ///< A unit vector. In 2D it is the cosine and sine of the sprite's angle.
    u32 tag = 0;                     ///< The shot's `Shot::tag`.

    friend constexpr bool operator==(const Sprite&, const Sprite&) = default;
};

/// Converts game units to a renderer's. A shot is drawn at `(position - origin) * scale`.
template <std::size_t N>
struct View {
    float alpha = 1;  ///< How far through its last step to draw each shot, from 0 to 1.
    float scale = 1;  ///< How many of the renderer's units make one game unit.
    /// The game position that is drawn at zero. It is subtracted before the position becomes a float, so a distant
    /// camera loses no precision.
    Vec<N> origin{};

    friend constexpr bool operator==(const View&, const View&) = default;
};

}  // namespace SALVO_ABI
}  // namespace salvo
