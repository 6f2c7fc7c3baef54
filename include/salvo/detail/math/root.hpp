// Integer square roots. Those of up to 128 bits need no division.
#pragma once

#include "tables.hpp"
#include "wide.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// 1/sqrt(x) with 62 fraction bits, for x in [1/4, 1) with 64. In the last place it is at most 4 over or 10 under.
[[nodiscard]] constexpr u64 inverse_root(u64 x) noexcept {
    // Newton's method, y * (3 - x * y^2)/2: the table's 8 good bits become 15, 30 and 60.
    u64 y = inverse_root_seeds[(x >> 56) - 64];
    y = y * ((u64{3} << 46) - ((x >> 32) * y * y >> 16));
    y = high_product(y, (u64{3} << 60) - high_product(high_product(x, y), y)) << 3;
    // x * y^2 - 1 with 64 fraction bits: the whole part falls off the top.
    const auto excess = static_cast<i64>((product(high_product(x, y), y) >> 60).low());
    return y - static_cast<u64>(high_product(static_cast<i64>(y), excess) >> 1);
}

/// The square root of a positive n and its inverse, to 58 bits, in floating form.
struct Root {
    SALVO_INLINE constexpr explicit Root(U128 n) noexcept
        : shift((128 - n.bits()) >> 1), top((n << 2 * shift).high()), inverse(inverse_root(top)) {}

    /// sqrt(n) * 2^(shift - 2)
    [[nodiscard]] constexpr u64 mantissa() const noexcept { return high_product(top, inverse); }

    int shift;    ///< n * 4^shift fills 127 or 128 bits,
    u64 top;      ///< of which these are the upper word.
    u64 inverse;  ///< 2^(126 - shift) / sqrt(n)
};

/// floor(sqrt(n)).
[[nodiscard]] constexpr u64 floor_root(U128 n) noexcept {
    if (n == 0) return 0;
    const Root estimate(n);
    n = n << 2 * estimate.shift;
    // Both estimates stay under the root, so nothing wraps, and the second is short by one at most.
    const u64 inverse = estimate.inverse - 8;
    u64 root = high_product(n.high(), inverse) << 2;
    root += high_product(((n - product(root, root)) >> 8).low(), inverse) >> 55;
    root += u64{n - product(root, root) > U128(root) + root};
    return root >> estimate.shift;
}

[[nodiscard]] constexpr u64 floor_root(u64 n) noexcept { return floor_root(U128(n)); }

/// floor(sqrt(n)), for `n >= 0`.
template <std::size_t Words>
[[nodiscard]] constexpr Wide<Words> floor_root(Wide<Words> n) noexcept {
    const int shift = (n.bits() - 127) / 2;
    if (shift <= 0) return floor_root(U128(n));
    // From above, Newton's method falls until it reaches the root.
    Wide<Words> root = (Wide<Words>(floor_root(U128(n >> 2 * shift))) + 1) << shift;
    while (Wide<Words, false>(root * root) > Wide<Words, false>(n)) root = (root + quotient(n, root)) >> 1;
    return root;
}

/// The integer nearest to sqrt(n), which is never a half. Needs `n < 2^127`.
[[nodiscard]] constexpr u64 nearest_root(U128 n) noexcept {
    const u64 root = floor_root(n);
    return root + u64{n - product(root, root) > root};
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
