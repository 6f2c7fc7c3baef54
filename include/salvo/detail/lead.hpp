// Where and when a shot meets a moving target.
#pragma once

#include "../sim/fixed.hpp"
#include "direction.hpp"

namespace salvo::inline v1::detail {

/// With the target at D and moving by V, a shot of speed s that meets it at time t has the velocity V + D/t. Its length
/// is s, which makes a quadratic in 1/t whose greater root is the earlier meeting:
///
///     1/t = (sqrt(discriminant) - D·V) / |D|²,    discriminant = |D|²s² - |D×V|².
///
/// Everything under the root is exact, so whether they meet is decided exactly, and no subtraction loses accuracy.
template <std::size_t N>
class Lead {
public:
    SALVO_INLINE constexpr Lead(Vec<N> from, Vec<N> target, Vec<N> vel, i32 speed) noexcept {
        u64 vel_squared = 0;
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            gap_[k] = i64{target[k]} - from[k];
            gap_squared_ += product(gap_[k], gap_[k]);
            receding_ += gap_[k] * vel[k];  // under 2^63
            vel_squared += static_cast<u64>(i64{vel[k]} * vel[k]);
        }
        const auto speed_squared = static_cast<u64>(i64{speed} * speed);
        if (speed <= 0 || gap_squared_ == 0 || (speed_squared <= vel_squared && !receding_.negative())) return;

        discriminant_ = U128(gap_squared_) * speed_squared;
        spare_bits_ = (128 - discriminant_.bits()) / 2;
        SALVO_UNROLL
        for (std::size_t a = 0; a < (N == 2 ? 1 : 3); ++a) {  // each component of D×V
            const std::size_t b = (a + 1) % N;
            const I128 cross = I128(gap_[a] * vel[b]) - gap_[b] * vel[a];
            const u64 size = magnitude(cross).low();
            if (discriminant_ < product(size, size)) return;
            discriminant_ -= product(size, size);
            sideways_[a] -= cross * gap_[b], sideways_[b] += cross * gap_[a];
        }
        meets_ = true;
    }

    [[nodiscard]] constexpr bool meets() const noexcept { return meets_; }

    /// A vector along the shot's path, or along D if they never meet. Its components are under 2^97.
    [[nodiscard]] SALVO_INLINE constexpr Axes<I128, N> heading() const noexcept {
        if (!meets_) return widened<I128, N>(gap_);
        // |D|²·(V + D/t), scaled up so that the root has a full word.
        const u64 root = floor_root(discriminant_ << 2 * spare_bits_);
        Axes<I128, N> sum;
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) sum[k] = (sideways_[k] << spare_bits_) + I128(root) * gap_[k];
        return sum;
    }

    /// The Fixed nearest to t. Needs `meets()`.
    [[nodiscard]] constexpr Fixed time() const noexcept {
        // Enough that the divisor keeps 88 good bits wherever the result does not saturate.
        constexpr int fraction = 120;
        using Big = Wide<6>;
        const Big den = floor_root(Big(discriminant_) << 2 * fraction) - (Big(receding_) << fraction);
        const Big raw = (quotient(Big(gap_squared_) << (fraction + 33), den) + 1) >> 1;
        return Fixed::from_raw(raw > INT64_MAX ? INT64_MAX : static_cast<i64>(raw.low()));
    }

private:
    Axes<i64, N> gap_;        // D
    Axes<I128, N> sideways_;  // (D×V)×D: the part of V across D, times |D|²
    I128 gap_squared_;
    I128 receding_;  // D·V
    U128 discriminant_;
    int spare_bits_ = 0;  // how far |D|·s is from filling a word
    bool meets_ = false;
};

}  // namespace salvo::inline v1::detail
