// What a renderer needs of a shot. Its floats only ever leave the simulation.
#pragma once

#include "shot.hpp"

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

/// What a `Sprite` leaves out, with no padding. Lengths are multiplied by `View::scale`.
template <std::size_t N>
struct SpriteDetail {
    std::array<float, N> half{};  ///< The shot's `Shot::half`.
    float radius = 0;             ///< Its `Shot::radius`.
    float length = 0;             ///< Its `Shot::length`.
    u32 age = 0;                  ///< The steps since it was spawned, or 0 in a pool without `Options::ages`.
    ShotId id{};                  ///< Its id.

    friend constexpr bool operator==(const SpriteDetail&, const SpriteDetail&) = default;
};

/// A whole beam, or one straight piece of a trail, to draw as a thick line. It has no padding.
template <std::size_t N>
struct LaserSegment {
    std::array<float, N> from{}, to{};  ///< Its ends. `from` is nearer to a beam's origin, or to a trail's head.
    float radius = 0;                   ///< Half its width as it is now. It is 0 while a beam warns.
    float start = 0, end = 1;           ///< How far along its whole laser each end is, from 0 to 1, for a texture.
    u32 tag = 0;                        ///< The shot's `Shot::tag`.
    ShotId id{};                        ///< The shot's id.

    friend constexpr bool operator==(const LaserSegment&, const LaserSegment&) = default;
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

/// How a pattern file wants a shot drawn. It has no padding, and no bearing on play.
struct Style {
    /// Its `tint` as red, green and blue, and then its `opacity`. Each is from 0 to 1.
    std::array<float, 4> color{1, 1, 1, 1};
    float scale = 1;  ///< How many times its usual size to draw it.
    float angle = 0;  ///< How far its `spin` has turned it from its heading, in radians toward +y.

    friend constexpr bool operator==(const Style&, const Style&) = default;
};

}  // namespace SALVO_ABI
}  // namespace salvo
