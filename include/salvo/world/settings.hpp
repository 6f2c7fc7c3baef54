// How to make a World.
#pragma once

#include "../span.hpp"

#include <optional>
#include <string>
#include <vector>

namespace salvo {
inline namespace SALVO_ABI {

/// Which shots strike each other: those that have a bit of `layers`, and those that have a bit of `other_layers`.
struct ClashLayers {
    u32 layers = 0, other_layers = 0;  ///< If either is 0, none do.

    friend constexpr bool operator==(const ClashLayers&, const ClashLayers&) = default;
};

/// How to make a `World`. Most games set only the first two.
template <std::size_t N>
struct WorldSettings {
    u32 capacity = 16'384;  ///< The most shots at once, up to 2^24. Room that is never used costs only address space.
    /// A shot ends once it is outside these and is not flying toward them. By default they reach 8,192 pixels each way.
    Span<N> bounds = Span<N>{}.grown(1 << 21);
    i32 scale = 256;  ///< How many units make one of a pattern file's pixels.
    u64 seed = 0;     ///< That of `World::rng`, from which patterns draw.
    /// What pattern files take for the screen: its middle is their `(0, 0)`, and `on edge` means its edge. By default
    /// it is the bounds.
    std::optional<Span<N>> field{};
    /// The names of the game's sprites. A shot with one of these looks has its index as its `Shot::tag`, whichever file
    /// fired it. A program's other looks are added to the end when it is first played.
    std::vector<std::string> looks{};
    ClashLayers clash{};  ///< Which shots strike each other. By default none do.
    u32 history = 0;      ///< How many past ticks of its bodies it keeps, for lag compensation. It is at most 1,024.
};

namespace detail {
// GCC 12 crashes if it first meets those defaults within a member's initialiser, such as `World<2> world{{.seed =
// 9}};`.
inline bool meet_default_settings() { return WorldSettings<2>{.seed = 1}.scale == WorldSettings<3>{.seed = 1}.scale; }
}  // namespace detail

}  // namespace SALVO_ABI
}  // namespace salvo
