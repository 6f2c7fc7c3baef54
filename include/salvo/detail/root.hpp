// Square roots, by multiplication alone.
#pragma once

#include "tables.hpp"
#include "wide.hpp"

namespace salvo::inline v1::detail {

/// 1/sqrt(x) with 62 fraction bits, for x in [1/4, 1) with 64. In the last place it is at most 4 over or 10 under.
[[nodiscard]] constexpr u64 inverse_root(u64 x) noexcept {
    u64 y = u64{inverse_root_seeds[(x >> 56) - 64]} << 47;
    SALVO_UNROLL
    for (int step = 0; step < 3; ++step) {  // Newton's method: 8 good bits become 15, 30 and 60
        // x·y² - 1 with 64 fraction bits: the whole part falls off the top.
        const auto excess = static_cast<i64>((product(high_product(x, y), y) >> 60).low());
        y -= static_cast<u64>(high_product(static_cast<i64>(y >> 1), excess));
    }
    return y;
}

/// floor(sqrt(n)).
[[nodiscard]] constexpr u64 floor_root(U128 n) noexcept {
    if (n == 0) return 0;
    const int shift = (128 - n.bits()) / 2;
    n = n << 2 * shift;
    // Both estimates stay under the root, so nothing wraps, and the second is short by one at most.
    const u64 inverse = inverse_root(n.high()) - 8;
    u64 root = high_product(n.high(), inverse) << 2;
    root += high_product(((n - product(root, root)) >> 8).low(), inverse) >> 55;
    root += u64{n - product(root, root) > U128(root) + root};
    return root >> shift;
}

[[nodiscard]] constexpr u64 floor_root(u64 n) noexcept { return floor_root(U128(n)); }

/// floor(sqrt(n)), for `n >= 0`.
template <std::size_t Words>
[[nodiscard]] constexpr Wide<Words> floor_root(Wide<Words> n) noexcept {
    const int shift = (n.bits() - 127) / 2;
    if (shift <= 0) return floor_root(U128(n));
    // From above, Newton's method falls until it reaches the root.
    Wide<Words> root = (Wide<Words>(floor_root(U128(n >> 2 * shift))) + 1) << shift;
    for (;;) {
        const Wide<Words> next = (root + quotient(n, root)) >> 1;
        if (next >= root) return root;
        root = next;
    }
}

/// The integer nearest to sqrt(n), which is never a half. Needs `n < 2^127`.
[[nodiscard]] constexpr u64 nearest_root(U128 n) noexcept {
    const u64 root = floor_root(n);
    return root + u64{n - product(root, root) > root};
}

}  // namespace salvo::inline v1::detail
