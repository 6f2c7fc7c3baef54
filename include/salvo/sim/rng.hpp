// Random numbers that are the same on every platform.
#pragma once

#include "../config.hpp"
#include "../detail/math/word.hpp"

#include <bit>

namespace salvo {
inline namespace SALVO_ABI {

namespace detail {

inline constexpr u64 golden_gamma = 0x9e37'79b9'7f4a'7c15;

}  // namespace detail

/// Scrambles 64 bits one to one, for making seeds and hashes. It is SplitMix64's output for the state `v`.
[[nodiscard]] constexpr u64 mix64(u64 v) noexcept {
    v += detail::golden_gamma;
    v = (v ^ v >> 30) * 0xbf58'476d'1ce4'e5b9;
    v = (v ^ v >> 27) * 0x94d0'49bb'1331'11eb;
    return v ^ v >> 31;
}

/// A random number generator that gives the same numbers on every platform: xoshiro256**. A copy of it is a complete
/// save. It is not for cryptography. It is deliberately not a standard engine, because the standard distributions
/// differ between libraries.
class Rng {
public:
    /// Makes `Rng(0)`.
    constexpr Rng() noexcept : Rng(0) {}

    /// Starts the stream for this seed. Any seed is as good as another.
    constexpr explicit Rng(u64 seed) noexcept : seed_(seed) {
        for (u64 k = 0; k < 4; ++k) state_[k] = mix64(seed + k * detail::golden_gamma);
    }

    /// Gives another stream, which depends on the seed and the label but not on what has been drawn.
    [[nodiscard]] constexpr Rng fork(u64 label) const noexcept {
        return Rng(mix64(mix64(seed_ ^ 0xd1b5'4a32'd192'ed03) + mix64(label)));
    }

    /// Draws 64 random bits.
    constexpr u64 next() noexcept {
        const u64 result = std::rotl(state_[1] * 5, 7) * 9, shifted = state_[1] << 17;
        state_[2] ^= state_[0];
        state_[3] ^= state_[1];
        state_[1] ^= state_[2];
        state_[0] ^= state_[3];
        state_[2] ^= shifted;
        state_[3] = std::rotl(state_[3], 45);
        return result;
    }

    /// Draws a number from 0 up to but not including `n`, with no bias. `below(0)` gives 0 and draws nothing.
    constexpr u64 below(u64 n) noexcept {
        if (n == 0) return 0;
        for (;;) {
            // Lemire's method. 2^64 mod n is under n, so the first test nearly always spares the division.
            const auto [low, high] = detail::multiply_words(next(), n);
            if (low >= n || low >= (0 - n) % n) return high;
        }
    }

    /// Draws a number from `lo` up to but not including `hi`. If `hi <= lo`, it gives `lo` and draws nothing.
    constexpr i32 range(i32 lo, i32 hi) noexcept {
        if (hi <= lo) return lo;
        return static_cast<i32>(lo + static_cast<i64>(below(static_cast<u64>(i64{hi} - lo))));
    }

    friend constexpr bool operator==(const Rng&, const Rng&) = default;

private:
    friend struct detail::Access;

    u64 seed_;  // kept for fork
    u64 state_[4] = {};
};

}  // namespace SALVO_ABI
}  // namespace salvo
