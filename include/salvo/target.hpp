// What a shot can hit, when a plain box is not enough.
#pragma once

#include "shot.hpp"
#include "span.hpp"

#include <optional>

namespace salvo {
inline namespace SALVO_ABI {

/// What a strike does to the shot.
enum class Role {
    body,    ///< The shot loses one pierce, or ends if it has none.
    wall,    ///< The shot bounces if it can, and otherwise ends whatever its pierce.
    sensor,  ///< The strike is reported and costs the shot nothing, as for a graze or a trigger zone.
};

/// Something that shots can strike. It is a box, or with a radius a ball, a capsule or a rounded box.
template <std::size_t N>
struct Target {
    Span<N> box{};             ///< Where it is now. For a round shape this is the core, which may be a point or a line.
    i32 radius = 0;            ///< How far it reaches beyond `box`. A negative one counts as 0.
    Vec<N> moved{};            ///< How far it moved during this tick, to arrive at `box`.
    u32 layers = all_layers;   ///< It meets only shots whose `layers` share a bit with these.
    std::optional<u32> key{};  ///< Its identity to a `once` shot. With no key, its index in the list is used.
    Role role = Role::body;    ///< What a strike on it does to the shot.

    /// Makes a circle or a sphere that is a still body on every layer.
    [[nodiscard]] static constexpr Target ball(Vec<N> center, i32 radius) noexcept {
        return {{center, center}, radius};
    }

    friend constexpr bool operator==(const Target&, const Target&) = default;
};

}  // namespace SALVO_ABI
}  // namespace salvo
