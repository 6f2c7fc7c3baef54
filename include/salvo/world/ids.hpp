// The names of a World's bodies and patterns.
#pragma once

#include "../shot.hpp"

namespace salvo {
inline namespace SALVO_ABI {

/// Names a body for as long as it is in its world, and nothing afterwards. `BodyId{}` names no body. `std::hash` takes
/// it.
struct BodyId {
    u32 key = 0;  ///< What `Shot::owner` and `Motion::goal` take. It is never 0, and no later body has the same.

    /// Whether it is not `BodyId{}`. `World::contains` says whether the body is still there.
    constexpr explicit operator bool() const noexcept { return key != 0; }
    friend constexpr auto operator<=>(const BodyId&, const BodyId&) = default;
};

/// Names one pattern that a world has played, and never a later one. `PatternId{}` names no pattern.
struct PatternId {
    u32 key = 0;  ///< The `Shot::pattern` of its shots. It is never 0.

    /// Whether it is not `PatternId{}`.
    constexpr explicit operator bool() const noexcept { return key != 0; }
    friend constexpr auto operator<=>(const PatternId&, const PatternId&) = default;
};

/// Names one emitter that a pattern has started with `start`, and never a later one. `EmitterId{}` names none.
struct EmitterId {
    u32 index = 0;        ///< Its place in its player.
    u32 serial = 0;       ///< What tells it from others that have had that place. It is never 0.
    PatternId pattern{};  ///< In a world, the pattern that started it.

    /// Whether it is not `EmitterId{}`.
    constexpr explicit operator bool() const noexcept { return serial != 0; }
    friend constexpr auto operator<=>(const EmitterId&, const EmitterId&) = default;
};

}  // namespace SALVO_ABI
}  // namespace salvo

template <>
struct std::hash<salvo::BodyId> {
    constexpr std::size_t operator()(salvo::BodyId id) const noexcept { return id.key; }
};

template <>
struct std::hash<salvo::PatternId> {
    constexpr std::size_t operator()(salvo::PatternId id) const noexcept { return id.key; }
};
