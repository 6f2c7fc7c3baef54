// Where a target stands, and how far it can go before its index has to hear of it.
//
// A target's box is kept as measured from its pivot, so a usual move writes only a Pose and reads only a Leeway.
#pragma once

#include "../narrow/sweep.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// These wrap round, so each undoes the other exactly, even at the ends of i32.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr Vec<N> wrapped_sum(Vec<N> a, Vec<N> b) noexcept {
    return make_vec<N>([&](std::size_t k) { return static_cast<i32>(i64{a[k]} + b[k]); });
}
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr Vec<N> wrapped_difference(Vec<N> a, Vec<N> b) noexcept {
    return make_vec<N>([&](std::size_t k) { return static_cast<i32>(i64{a[k]} - b[k]); });
}

template <std::size_t N>
struct Pose {
    Vec<N> pivot{};
    Vec<N> from{};     ///< Where the pivot began the tick `moved_in`.
    u32 moved_in = 0;  ///< In any other tick it stands still.

    [[nodiscard]] SALVO_INLINE Vec<N> moved(u32 now) const noexcept {
        return wrapped_difference(pivot, moved_in == now ? from : pivot);
    }
    SALVO_INLINE void slide(Vec<N> to, u32 now) noexcept {
        if (std::exchange(moved_in, now) != now) from = pivot;
        pivot = to;
    }

    /// A box as measured from the pivot, and back again.
    [[nodiscard]] SALVO_INLINE Span<N> to_local(const Span<N>& box) const noexcept {
        return {wrapped_difference(box.min, pivot), wrapped_difference(box.max, pivot)};
    }
    [[nodiscard]] SALVO_INLINE Span<N> to_world(const Span<N>& box) const noexcept {
        return {wrapped_sum(box.min, pivot), wrapped_sum(box.max, pivot)};
    }
};

/// Whether these all lie in the middle half of i32, so that no sum or difference of two overflows.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool are_central(Vec<N> first, auto... others) noexcept {
    const auto biased = [](i32 value) { return static_cast<u32>(value) + (u32{1} << 30); };
    u32 all = 0;
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) all |= (biased(first[k]) | ... | biased(others[k]));
    return all >> 31 == 0;
}

/// The places to which a pivot can slide, with its target's reach still in the box that is indexed. They are central.
template <std::size_t N>
class Leeway {
public:
    /// It holds no place.
    Leeway() = default;
    /// It holds both corners.
    SALVO_INLINE explicit Leeway(const Span<N>& places) noexcept {
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            first_[k] = static_cast<u32>(places.min[k]);
            count_[k] = static_cast<u32>(places.max[k]) - first_[k] + 1;
        }
    }

    [[nodiscard]] bool empty() const noexcept { return count_[0] == 0; }
    [[nodiscard]] SALVO_INLINE bool holds(Vec<N> place) const noexcept {
        return on_all_axes<N>([&](std::size_t k) { return static_cast<u32>(place[k]) - first_[k] < count_[k]; });
    }

private:
    u32 first_[N]{}, count_[N]{};
};

/// Grows a box for something this wide to go on as it has just moved, for some ticks or its own width.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE Span<N> with_room(const Span<N>& box, Vec<N> moved, i64 width) noexcept {
    constexpr i64 most_ticks = 16;
    i64 speed = 0;
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) speed = greater(speed, static_cast<i64>(magnitude(moved[k])));
    const i64 ticks = most_ticks * speed <= width ? most_ticks : width / speed, margin = ticks > 1 ? speed : 0;
    return {make_vec<N>([&](std::size_t k) { return saturate(box.min[k] + lesser(moved[k], 0) * ticks - margin); }),
            make_vec<N>([&](std::size_t k) { return saturate(box.max[k] + greater(moved[k], 0) * ticks + margin); })};
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
