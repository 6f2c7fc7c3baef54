// The terms in which a shot's step is tested against a target.
#pragma once

#include "../../../target.hpp"
#include "../../math/fine.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A shot's shape and its last step.
template <std::size_t N>
struct SweptShot {
    Vec<N> from{}, to{}, half{};
    i32 radius = 0;
    u32 layers = all_layers;
};

/// A fraction of the step. The denominator is positive, and both are below 2^36.
struct Time {
    i64 num = 0, den = 1;

    friend constexpr bool operator<(Time a, Time b) noexcept { return product(a.num, b.den) < product(b.num, a.den); }

    /// `start + length * time`, to the nearest, halves away from zero. For a time from 0 to 1.
    [[nodiscard]] constexpr i64 nearest(i64 start, i64 length) const noexcept {
        const I128 sum = product(start, den) + product(length, num);
        const U128 size = magnitude(sum) + den / 2;
        return with_sign(divide_words({size.low(), size.high()}, static_cast<u64>(den)), sum.fill());
    }

    /// `length * time`, cut toward zero. For a time from 0 to 1.
    [[nodiscard]] constexpr i64 part(i64 length) const noexcept {
        return with_sign(divide_words(multiply_words(magnitude(length), static_cast<u64>(num)), static_cast<u64>(den)),
                         sign_mask(length));
    }
};

/// When and how a shot first meets a target.
template <std::size_t N>
struct Touch {
    Time time{};
    Fine<N> normal{};     ///< A heading.
    bool inside = false;  ///< The two overlapped before the step began.
    bool corner = false;  ///< Two boxes met along more than one axis at once.

    [[nodiscard]] constexpr bool on_face() const noexcept { return !inside && !corner; }
};

/// The pair as a point that moves past a still core, which is the target's grown by the shot's. Each axis is mirrored
/// so that the point moves up it, and measured from where the point starts.
template <std::size_t N>
struct RelativeSweep {
    Axes<i64, N> length;       ///< Of the step; not negative.
    Axes<i64, N> first, last;  ///< The core's faces.
    Axes<i64, N> sign;         ///< -1 on a mirrored axis, else 1.

    /// A box is at least one unit wide; the core of a round shape need not be.
    constexpr RelativeSweep(const SweptShot<N>& shot, const Target<N>& target, bool round) noexcept {
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            const i64 start = i64{shot.from[k]} + target.moved[k], step = shot.to[k] - start;
            const i64 low = target.box.min[k] - start - greater(shot.half[k], round ? 0 : 1);
            const i64 high = target.box.max[k] - start + shot.half[k];
            sign[k] = (step >> 63) | 1;
            length[k] = step * sign[k];
            first[k] = lesser(low * sign[k], high * sign[k]);
            last[k] = greater(low * sign[k], high * sign[k]);
        }
    }

    /// For a point that starts in the core, the normal of the nearest face. Of equals: the first axis, then the face
    /// behind the point.
    [[nodiscard]] constexpr Fine<N> way_out() const noexcept {
        Fine<N> normal;
        i64 least = INT64_MAX;
        for (std::size_t k = 0; k < N; ++k) {
            if (const i64 depth = lesser(-first[k], last[k]); depth < least) {
                least = depth;
                normal = {};
                normal[k] = (depth == -first[k] ? -sign[k] : sign[k]) * heading_one;
            }
        }
        return normal;
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
