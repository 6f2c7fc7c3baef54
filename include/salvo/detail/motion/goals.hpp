// What a step is given for its shots to home on.
#pragma once

#include "../core/parameters.hpp"
#include "../storage/extras.hpp"
#include "../storage/strike_memory.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
struct Goal {
    Vec<N> pos{}, moved{};
    Fixed pace{1};  ///< The moves that its seeker makes while it moves that far.
};

/// A shot that is looking for its goal: the one at `index`, or with a `reach` the nearest that it could strike.
template <std::size_t N>
struct Seeker {
    u32 index = 0;
    i32 reach = 0;
    Vec<N> pos{};
    u32 layers = all_layers;
    std::optional<u32> spared{};
    Struck known{};
    u32 slot = 0;
};

/// From a point to a box. Capping each gap keeps the sum within a word, and leaves it past any reach.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr u64 squared_distance(Vec<N> point, const Span<N>& box) noexcept {
    u64 sum = 0;
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
        const i64 gap = clamped<i64>(greater(i64{box.min[k]} - point[k], i64{point[k]} - box.max[k]), 0, i64{1} << 31);
        sum += static_cast<u64>(gap * gap);
    }
    return sum;
}

/// The first of the nearest items in reach. `box_of(index)` gives an item's box, or nothing to leave it out.
template <std::size_t N>
[[nodiscard]] std::optional<u32> scan_for_nearest(const Seeker<N>& seeker, std::size_t count, auto box_of) noexcept {
    std::optional<u32> found;
    u64 least = static_cast<u64>(i64{seeker.reach} * seeker.reach) + 1;
    for (u32 index = 0; index < count; ++index) {
        const std::optional<Span<N>> box = box_of(index);
        if (const u64 distance = box ? squared_distance(seeker.pos, *box) : least; distance < least) {
            least = distance;
            found = index;
        }
    }
    return found;
}

/// Either still points, or targets that only `collide/` knows how to search.
template <std::size_t N>
struct Goals {
    std::span<const Vec<N>> points{};
    FunctionRef<std::optional<Goal<N>>(const Seeker<N>&)> among_targets{};

    [[nodiscard]] SALVO_INLINE std::optional<Goal<N>> at(u32 index, u32 slot = 0) const noexcept {
        if (index < points.size()) return Goal<N>{points[index]};
        return among_targets ? among_targets({.index = index, .slot = slot}) : std::nullopt;
    }

    /// For a seeker that has a reach.
    [[nodiscard]] std::optional<Goal<N>> nearest(const Seeker<N>& seeker) const noexcept {
        if (among_targets) return among_targets(seeker);
        const auto box_of = [&](u32 index) { return Span<N>{points[index], points[index]}; };
        const std::optional<u32> found = detail::scan_for_nearest(seeker, points.size(), box_of);
        return found ? at(*found) : std::nullopt;
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
