// Estimates from a few evenly spaced items, which one outlier cannot spoil. They affect only speed, never results.
#pragma once

#include "../../../span.hpp"

#include <span>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

inline constexpr u32 sample_size = 16;

/// `value(i)` for evenly spaced `i` below `count`, in ascending order.
template <class T>
struct Sample {
    T sorted[sample_size];

    template <class Value>
    Sample(std::size_t count, Value value) {
        T values[sample_size];
        for (u32 i = 0; i < sample_size; ++i)
            values[i] = value(static_cast<std::size_t>(u64{count} * (2 * i + 1) / (2 * u64{sample_size})));
        // Counting ranks takes no branches, and so beats a sort at this size.
        for (u32 i = 0; i < sample_size; ++i) {
            u32 rank = 0;
            for (u32 j = 0; j < sample_size; ++j)
                rank += (values[j] < values[i]) | ((values[j] == values[i]) & (j < i));
            sorted[rank] = values[i];
        }
    }

    [[nodiscard]] T low() const noexcept { return sorted[1]; }
    [[nodiscard]] T median() const noexcept { return sorted[sample_size / 2]; }
    [[nodiscard]] T high() const noexcept { return sorted[sample_size - 2]; }
    [[nodiscard]] T highest() const noexcept { return sorted[sample_size - 1]; }
};

template <std::size_t N>
[[nodiscard]] constexpr i64 width_of(const Span<N>& box, std::size_t axis) noexcept {
    return i64{box.max[axis]} - box.min[axis];
}

/// The hull of those boxes that are not empty.
template <std::size_t N>
[[nodiscard]] Span<N> hull_of(std::span<const Span<N>> boxes) noexcept {
    Span<N> all = nowhere<N>;
    for (const Span<N>& box : boxes)
        if (!box.empty()) all = hull(all, box);
    return all;
}

/// The part of `all`, the hull of `boxes`, in which most of them lie. It is not empty unless `all` is.
template <std::size_t N>
[[nodiscard]] Span<N> dense_part(std::span<const Span<N>> boxes, Span<N> all) noexcept {
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
        const Sample<i32> begins(boxes.size(), [&](std::size_t i) { return boxes[i].min[k]; });
        const i64 slack = (i64{begins.high()} - begins.low()) / 2 + 1;
        const i32 low = greater(all.min[k], saturate(begins.low() - slack));
        const i32 high = lesser(all.max[k], saturate(begins.high() + slack));
        if (low < high) {
            all.min[k] = low;
            all.max[k] = high;
        }
    }
    return all;
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
