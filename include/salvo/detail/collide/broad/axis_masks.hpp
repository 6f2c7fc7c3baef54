// Up to 64 boxes as sets of bits, so that a few lookups give all that are near another box.
//
// Each axis of their hull is cut into slices. A box is near another if, on every axis, it begins by the slice in which
// that ends, and ends no sooner than the slice in which that begins.
#pragma once

#include "box_batch.hpp"
#include "sample.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
struct AxisMasks {
    static constexpr u32 slices = 64;

    Span<N> hull;
    u32 per_size[N]{};  ///< 2^32 over the width of a slice.
    /// For each axis and slice, the boxes that have begun by it. Then the same for those that have not ended before it.
    u64 sets[2 * N][slices]{};

    /// `box(i)` gives one of `count`, which all lie in `all`.
    AxisMasks(const Span<N>& all, u32 count, auto box) : hull(all) {
        for (std::size_t k = 0; k < N; ++k) {
            per_size[k] = static_cast<u32>((u64{slices} << 32) / static_cast<u64>(width_of(all, k) + slices + 1));
            const auto slice = [&](i32 at) { return static_cast<u64>(i64{at} - all.min[k]) * per_size[k] >> 32; };
            for (u32 i = 0; i < count; ++i) {
                sets[k][slice(box(i).min[k])] |= bit_of(i);
                sets[N + k][slice(box(i).max[k])] |= bit_of(i);
            }
            u64 begun = 0, unended = 0;
            for (u32 i = 0; i < slices; ++i) {
                sets[k][i] = begun |= sets[k][i];
                sets[N + k][slices - 1 - i] = unended |= sets[N + k][slices - 1 - i];
            }
        }
    }
};

/// The slices in which each member of a batch ends, and then those in which it begins.
template <std::size_t N>
struct BatchSlices {
    u32 on[2 * N][block_size];

    /// The boxes that are near a member.
    [[nodiscard]] SALVO_INLINE u64 look_up(const AxisMasks<N>& masks, std::size_t i) const noexcept {
        u64 found = ~u64{0};
        SALVO_UNROLL
        for (std::size_t face = 0; face < 2 * N; ++face) found &= masks.sets[face][on[face][i]];
        return found;
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
