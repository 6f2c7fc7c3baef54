// What a World's shots strike, home on and are fired from.
#pragma once

#include "../target.hpp"
#include "ids.hpp"

namespace salvo {
inline namespace SALVO_ABI {

/// What a body is apart from its parts, as `World::add` takes it.
template <std::size_t N>
struct BodySettings {
    u64 data = 0;  ///< The game's own, such as an index or a pointer. Each strike gives it back as `body_data`.
    /// Above 0, a shot that comes this near also makes a strike whose role is `Role::sensor`.
    i32 graze = 0;
    /// Whether shots and blasts pass through its parts of `Role::body`. It is still grazed, aimed at and homed on.
    bool invulnerable = false;
    /// With a value it is a zone. Nothing strikes it, and time passes at this pace for the shots in it that share a
    /// layer with it. At 0 they stop where they enter.
    std::optional<Fixed> pace{};
    /// The point that `World::move` places and `World::turn` turns it about. By default it is the middle of its first
    /// part's `box`.
    std::optional<Vec<N>> pivot{};
    Vec<3> axis{};  ///< What it turns about in 3D, at any length. Zero means +z.
};

/// A body as it now is, as `World::get` gives it and `World::update` changes it.
template <std::size_t N>
struct Body {
    Vec<N> pos{};                 ///< Where its pivot is.
    Vec<N> moved{};               ///< How far it has been moved since the last tick. `update` ignores this.
    Angle angle = 0;              ///< How far it is turned from the way that its parts were given.
    u64 data = 0;                 ///< See `BodySettings::data`.
    i32 graze = 0;                ///< See `BodySettings::graze`.
    bool invulnerable = false;    ///< See `BodySettings::invulnerable`.
    std::optional<Fixed> pace{};  ///< See `BodySettings::pace`.
    Vec<3> axis{};                ///< See `BodySettings::axis`.

    friend constexpr bool operator==(const Body&, const Body&) = default;
};

/// A body that a blast reaches.
struct Exposure {
    BodyId body{};  ///< The body.
    Fixed share{};  ///< How much of its outline, as the blast sees that, is not behind cover: above 0, and at most 1.
    i32 distance = 0;  ///< About how far the nearest exposed point of it is. It is at most the blast's radius.

    friend constexpr bool operator==(const Exposure&, const Exposure&) = default;
};

}  // namespace SALVO_ABI
}  // namespace salvo
