// Where and when a shot meets a moving target.
#pragma once

#include "../../sim/fixed.hpp"
#include "../math/direction.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A velocity that is not yet rounded has this many fraction bits.
inline constexpr int velocity_bits = 30;

/// With the target at D and moving by V, a shot of speed s that meets it at time t has the velocity V + D/t. Its length
/// is s, which makes a quadratic in 1/t whose greater root is the earlier meeting:
///
///     1/t = (sqrt(discriminant) - dot(D, V)) / |D|^2,    discriminant = |D|^2 s^2 - |cross(D, V)|^2.
///
/// Everything under the root is exact, so whether they meet is decided exactly, and no subtraction loses accuracy.
template <std::size_t N>
class Lead {
public:
    SALVO_INLINE constexpr Lead(Vec<N> from, Vec<N> target, Vec<N> vel, i32 speed) noexcept : vel_(vel), speed_(speed) {
        u64 vel_squared = 0;
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            gap_[k] = i64{target[k]} - from[k];
            gap_squared_ += product(gap_[k], gap_[k]);
            receding_ += gap_[k] * vel[k];  // under 2^63
            vel_squared += static_cast<u64>(i64{vel[k]} * vel[k]);
        }
        if (speed <= 0 || gap_squared_ == 0 || (speed_squared() <= vel_squared && !receding_.negative())) return;

        discriminant_ = U128(gap_squared_) * speed_squared();
        SALVO_UNROLL
        for (std::size_t a = 0; a < (N == 2 ? 1 : 3); ++a) {  // each component of cross(D, V)
            const std::size_t b = (a + 1) % N;
            const i64 first = gap_[a] * vel[b], second = gap_[b] * vel[a];
            const u64 size = static_cast<u64>(greater(first, second)) - static_cast<u64>(lesser(first, second));
            if (discriminant_ < product(size, size)) return;
            discriminant_ -= product(size, size);
        }
        meets_ = true;
    }

    [[nodiscard]] constexpr bool meets() const noexcept { return meets_; }

    /// The Fixed nearest to t. Needs `meets()`.
    [[nodiscard]] constexpr Fixed time() const noexcept {
        // Enough that the divisor keeps 88 good bits wherever the result does not saturate.
        constexpr int fraction = 120;
        using Big = Wide<6>;
        const Big den = floor_root(Big(discriminant_) << 2 * fraction) - (Big(receding_) << fraction);
        const Big raw = (quotient(Big(gap_squared_) << (fraction + 33), den) + 1) >> 1;
        return Fixed::from_raw(raw > INT64_MAX ? INT64_MAX : static_cast<i64>(raw.low()));
    }

    /// The shot's velocity, aimed along D if they never meet, and along +x if D is zero. Within 2^-25.
    [[nodiscard]] SALVO_INLINE constexpr Axes<i64, 2> velocity() const noexcept
        requires(N == 2)
    {
        const i64 speed = i64{speed_} * (i64{1} << velocity_bits);
        if (gap_squared_ == 0) return {speed, 0};

        // The two roots do not wait for each other, which is most of why this is quicker than `heading`.
        const Root distance{U128(gap_squared_)};
        const auto unit = [&](i64 gap) {
            return with_sign(high_product(magnitude(gap) << distance.shift, distance.inverse), sign_mask(gap));
        };
        const i64 x = unit(gap_[0]), y = unit(gap_[1]);
        if (!meets_) return {round_shift(product(x, speed), unit_bits), round_shift(product(y, speed), unit_bits)};

        // Across D the shot matches the target, and it spends the rest of its speed along D.
        const i64 across = round_shift(product(x, i64{vel_.y}) - product(y, i64{vel_.x}), unit_bits - velocity_bits);
        i64 along = 0;
        if (discriminant_ != 0) {
            const Root root(discriminant_);
            const int excess = 60 - velocity_bits + root.shift - distance.shift;  // at least -1, as along < 2^31
            along = static_cast<i64>(high_product(root.mantissa(), distance.inverse) << 1 >> (excess + 1));
        }
        return {round_shift(product(x, along) - product(y, across), unit_bits),
                round_shift(product(y, along) + product(x, across), unit_bits)};
    }

    /// A vector along the shot's path, or along D if they never meet. Its components are under 2^97. Only the root is
    /// rounded, so it can be crossed with a vector that is nearly parallel.
    [[nodiscard]] constexpr Axes<I128, N> heading() const noexcept {
        if (!meets_) return widened<I128, N>(gap_);
        // |D|^2 * (V + D/t), scaled so that |D| * s would fill a word.
        const int shift = (128 - (U128(gap_squared_) * speed_squared()).bits()) / 2;
        const I128 root = floor_root(discriminant_ << 2 * shift);
        Axes<I128, N> sum;
        for (std::size_t k = 0; k < N; ++k)
            sum[k] = ((gap_squared_ * vel_[k] - receding_ * gap_[k]) << shift) + root * gap_[k];
        return sum;
    }

private:
    [[nodiscard]] constexpr u64 speed_squared() const noexcept { return static_cast<u64>(i64{speed_} * speed_); }

    Axes<i64, N> gap_;  // D
    Vec<N> vel_;
    i32 speed_;
    I128 gap_squared_;
    I128 receding_;  // dot(D, V)
    U128 discriminant_;
    bool meets_ = false;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
