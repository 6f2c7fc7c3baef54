// Products and quotients that span two 64-bit words: the only arithmetic that differs between compilers.
// Define SALVO_PORTABLE to use the plain C++ forms everywhere. The results are the same.
#pragma once

#include "../../config.hpp"

#include <bit>
#include <type_traits>

// clang-cl has __int128, but does not link the routine that divides it. In WebAssembly each product is a slow call.
#if !defined(SALVO_PORTABLE) && defined(__SIZEOF_INT128__) && !defined(_MSC_VER) && !defined(__wasm__)
#define SALVO_HAS_INT128
#elif !defined(SALVO_PORTABLE) && defined(_MSC_VER) && (defined(_M_X64) || defined(_M_ARM64)) && !defined(_M_ARM64EC)
#define SALVO_HAS_MULH
extern "C" long long __mulh(long long, long long);  // from <intrin.h>, which is slow to compile
extern "C" unsigned long long __umulh(unsigned long long, unsigned long long);
#pragma intrinsic(__mulh, __umulh)
#endif

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

#ifdef SALVO_HAS_INT128
__extension__ using NativeI128 = __int128;
__extension__ using NativeU128 = unsigned __int128;
#endif

struct WordPair {
    u64 low = 0, high = 0;
};

/// All ones if `value` is negative, else 0.
[[nodiscard]] constexpr u64 sign_mask(i64 value) noexcept { return static_cast<u64>(value >> 63); }

/// Gives `word`, and keeps the optimiser from putting it in a vector with its neighbours. With WebAssembly's SIMD,
/// Clang 14 gets wide shifts, products and carries wrong when it vectorises them.
[[nodiscard]] SALVO_INLINE constexpr u64 kept_scalar(u64 word) noexcept {
#ifdef __wasm_simd128__
    if (!std::is_constant_evaluated()) __asm__("" : "+r"(word));
#endif
    return word;
}

/// The high word of `pair << count`, and the low word of `pair >> count`, for a count below 64.
[[nodiscard]] SALVO_INLINE constexpr u64 shifted_up(WordPair pair, int count) noexcept {
    return kept_scalar(pair.high << count | pair.low >> 1 >> (63 - count));
}
[[nodiscard]] SALVO_INLINE constexpr u64 shifted_down(WordPair pair, int count) noexcept {
    return kept_scalar(pair.low >> count | pair.high << 1 << (63 - count));
}

namespace portable {

[[nodiscard]] constexpr WordPair multiply(u64 a, u64 b) noexcept {
    constexpr u64 half = 0xffff'ffff;
    const u64 first = (a >> 32) * (b & half) + ((a & half) * (b & half) >> 32);
    const u64 second = (a & half) * (b >> 32) + (first & half);
    return {kept_scalar(a * b), kept_scalar((a >> 32) * (b >> 32) + (first >> 32) + (second >> 32))};
}

[[nodiscard]] constexpr WordPair multiply_signed(i64 a, i64 b) noexcept {
    WordPair product = multiply(static_cast<u64>(a), static_cast<u64>(b));
    product.high -= (sign_mask(a) & static_cast<u64>(b)) + (sign_mask(b) & static_cast<u64>(a));
    return product;
}

/// Long division in base 2^32. With the divisor's top bit set, a guessed digit is at most two too large.
[[nodiscard]] constexpr u64 divide(WordPair num, u64 den) noexcept {
    const int shift = std::countl_zero(den);
    den <<= shift;
    u64 rest = num.high << shift | num.low >> 1 >> (63 - shift), quotient = 0;
    for (int place = 32; place >= 0; place -= 32) {
        const u64 next = (num.low << shift >> place) & 0xffff'ffff;
        u64 digit = rest / (den >> 32), spare = rest % (den >> 32);
        while (spare >> 32 == 0 && digit * (den & 0xffff'ffff) > (spare << 32 | next)) {
            --digit;
            spare += den >> 32;
        }
        rest = (rest << 32 | next) - digit * den;
        quotient |= digit << place;
    }
    return quotient;
}

}  // namespace portable

[[nodiscard]] SALVO_INLINE constexpr WordPair multiply_words(u64 a, u64 b) noexcept {
#ifdef SALVO_HAS_INT128
    const NativeU128 product = NativeU128{a} * b;
    return {static_cast<u64>(product), static_cast<u64>(product >> 64)};
#else
#ifdef SALVO_HAS_MULH
    if (!std::is_constant_evaluated()) return {a * b, __umulh(a, b)};
#endif
    return portable::multiply(a, b);
#endif
}

/// The product in two's complement.
[[nodiscard]] SALVO_INLINE constexpr WordPair multiply_signed_words(i64 a, i64 b) noexcept {
#ifdef SALVO_HAS_INT128
    const NativeI128 product = NativeI128{a} * b;
    return {static_cast<u64>(product), static_cast<u64>(product >> 64)};
#else
#ifdef SALVO_HAS_MULH
    if (!std::is_constant_evaluated())
        return {static_cast<u64>(a) * static_cast<u64>(b), static_cast<u64>(__mulh(a, b))};
#endif
    return portable::multiply_signed(a, b);
#endif
}

/// floor(num / den). Needs `num.high < den`, so that the quotient fits.
[[nodiscard]] constexpr u64 divide_words(WordPair num, u64 den) noexcept {
    if (num.high == 0) return num.low / den;
#ifdef SALVO_HAS_INT128
    return static_cast<u64>((NativeU128{num.high} << 64 | num.low) / den);
#else
    return portable::divide(num, den);
#endif
}

/// floor(a * b / 2^64).
[[nodiscard]] SALVO_INLINE constexpr u64 high_product(u64 a, u64 b) noexcept { return multiply_words(a, b).high; }

[[nodiscard]] SALVO_INLINE constexpr i64 high_product(i64 a, i64 b) noexcept {
    return static_cast<i64>(multiply_signed_words(a, b).high);
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
