// What a shot can hit, when a plain box is not enough.
#pragma once

#include "shot.hpp"
#include "span.hpp"

#include <optional>

namespace salvo {
inline namespace SALVO_ABI {

/// What a strike does to the shot.
enum class Role {
    body,    ///< Costs it a pierce, or ends it.
    wall,    ///< Ends it whatever its pierce, or bounces it.
    sensor,  ///< Nothing: a graze, a trigger zone.
};

/// A box, or with a radius a ball, capsule or rounded box.
template <std::size_t N>
struct Target {
    Span<N> box{};             ///< Where it is now. The core of a round shape, which may be a point or a line.
    i32 radius = 0;            ///< How far it reaches beyond `box`. A negative one counts as 0.
    Vec<N> moved{};            ///< How far it came this tick.
    u32 layers = all_layers;   ///< Only shots that share a bit with these meet it.
    std::optional<u32> key{};  ///< Who it is to a `once` shot. With none, its index stands in.
    Role role = Role::body;

    /// A circle or sphere.
    [[nodiscard]] static constexpr Target ball(Vec<N> center, i32 radius) noexcept {
        return {{center, center}, radius};
    }

    friend constexpr bool operator==(const Target&, const Target&) = default;
};

}  // namespace SALVO_ABI
}  // namespace salvo
