// Integers of several 64-bit words, for the sums and products that must be exact.
#pragma once

#include "../core/arithmetic.hpp"
#include "word.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A two's complement integer, low word first. It wraps, so a caller picks a size that holds its results.
template <std::size_t Words, bool Signed = true>
struct Wide {
    static_assert(Words >= 2);

    u64 word[Words] = {};

    constexpr Wide() noexcept = default;

    template <class T>
        requires std::is_integral_v<T>
    SALVO_INLINE constexpr Wide(T value) noexcept : word{static_cast<u64>(value)} {
        if constexpr (std::is_signed_v<T>) {
            SALVO_UNROLL
            for (std::size_t i = 1; i < Words; ++i) word[i] = sign_mask(value);
        }
    }

    SALVO_INLINE constexpr explicit Wide(WordPair pair) noexcept : word{pair.low, pair.high} {}

    /// Extends or truncates, as a cast between built-in integers does.
    template <std::size_t Others, bool OtherSigned>
    SALVO_INLINE constexpr explicit Wide(const Wide<Others, OtherSigned>& other) noexcept {
        SALVO_UNROLL
        for (std::size_t i = 0; i < Words; ++i) word[i] = i < Others ? other.word[i] : other.fill();
    }

    /// The word that extends the value upward: all ones if it is negative, else 0.
    [[nodiscard]] constexpr u64 fill() const noexcept {
        return Signed ? sign_mask(static_cast<i64>(word[Words - 1])) : 0;
    }
    [[nodiscard]] constexpr bool negative() const noexcept { return fill() != 0; }
    [[nodiscard]] constexpr u64 low() const noexcept { return word[0]; }
    [[nodiscard]] constexpr u64 high() const noexcept { return word[Words - 1]; }

    /// The number of bits up to the highest that is set; 0 for 0.
    [[nodiscard]] constexpr int bits() const noexcept {
        SALVO_UNROLL
        for (std::size_t i = Words - 1; i > 0; --i)
            if (word[i] != 0) return static_cast<int>(64 * i + 64) - std::countl_zero(word[i]);
        return 64 - std::countl_zero(word[0]);
    }

#ifdef SALVO_HAS_INT128
    // Compilers find the carry flag only in their own type.
    [[nodiscard]] SALVO_INLINE constexpr NativeU128 native() const noexcept {
        return NativeU128{word[1]} << 64 | word[0];
    }
    [[nodiscard]] SALVO_INLINE static constexpr Wide from_native(NativeU128 value) noexcept {
        return Wide(WordPair{static_cast<u64>(value), static_cast<u64>(value >> 64)});
    }
#endif

    SALVO_INLINE friend constexpr Wide operator+(Wide a, Wide b) noexcept {
#ifdef SALVO_HAS_INT128
        if constexpr (Words == 2) return from_native(a.native() + b.native());
#endif
        u64 carry = 0;
        SALVO_UNROLL
        for (std::size_t i = 0; i < Words; ++i) {
            const u64 sum = a.word[i] + b.word[i];
            a.word[i] = sum + carry;
            carry = u64{sum < b.word[i]} | u64{a.word[i] < sum};
        }
        return a;
    }

    SALVO_INLINE friend constexpr Wide operator-(Wide a, Wide b) noexcept {
#ifdef SALVO_HAS_INT128
        if constexpr (Words == 2) return from_native(a.native() - b.native());
#endif
        u64 borrow = 0;
        SALVO_UNROLL
        for (std::size_t i = 0; i < Words; ++i) {
            const u64 difference = a.word[i] - b.word[i];
            const u64 next = u64{a.word[i] < b.word[i]} | u64{difference < borrow};
            a.word[i] = difference - borrow;
            borrow = next;
        }
        return a;
    }

    SALVO_INLINE friend constexpr Wide operator-(Wide a) noexcept { return Wide{} - a; }

    friend constexpr Wide operator*(Wide a, Wide b) noexcept {
        Wide result;
        SALVO_UNROLL
        for (std::size_t i = 0; i < Words; ++i) {
            u64 carry = 0;
            SALVO_UNROLL
            for (std::size_t j = 0; j < Words - i; ++j) {
                const auto sum = Wide<2>(multiply_words(a.word[i], b.word[j])) + result.word[i + j] + carry;
                result.word[i + j] = sum.low();
                carry = sum.high();
            }
        }
        return result;
    }

    /// Shifts take a count in [0, 64 * Words).
    SALVO_INLINE friend constexpr Wide operator<<(Wide a, int count) noexcept {
        for (; count >= 64; count -= 64) {
            SALVO_UNROLL
            for (std::size_t i = Words - 1; i > 0; --i) a.word[i] = a.word[i - 1];
            a.word[0] = 0;
        }
        SALVO_UNROLL
        for (std::size_t i = Words - 1; i > 0; --i)
            a.word[i] = kept_scalar(a.word[i] << count | a.word[i - 1] >> 1 >> (63 - count));
        a.word[0] = kept_scalar(a.word[0] << count);
        return a;
    }

    /// Rounds down, for negative values too.
    SALVO_INLINE friend constexpr Wide operator>>(Wide a, int count) noexcept {
        const u64 fill = a.fill();
        for (; count >= 64; count -= 64) {
            SALVO_UNROLL
            for (std::size_t i = 0; i < Words; ++i) a.word[i] = i + 1 < Words ? a.word[i + 1] : fill;
        }
        SALVO_UNROLL
        for (std::size_t i = 0; i < Words; ++i)
            a.word[i] = kept_scalar(a.word[i] >> count | (i + 1 < Words ? a.word[i + 1] : fill) << 1 << (63 - count));
        return a;
    }

    constexpr Wide& operator+=(Wide other) noexcept { return *this = *this + other; }
    constexpr Wide& operator-=(Wide other) noexcept { return *this = *this - other; }

    friend constexpr bool operator==(Wide a, Wide b) noexcept {
        u64 differing = 0;
        SALVO_UNROLL
        for (std::size_t i = 0; i < Words; ++i) differing |= a.word[i] ^ b.word[i];
        return differing == 0;
    }

    friend constexpr bool operator<(Wide a, Wide b) noexcept {
        if (a.negative() != b.negative()) return a.negative();
        SALVO_UNROLL
        for (std::size_t i = Words - 1; i > 0; --i)
            if (a.word[i] != b.word[i]) return a.word[i] < b.word[i];
        return a.word[0] < b.word[0];
    }
    friend constexpr bool operator>(Wide a, Wide b) noexcept { return b < a; }
    friend constexpr bool operator<=(Wide a, Wide b) noexcept { return !(b < a); }
    friend constexpr bool operator>=(Wide a, Wide b) noexcept { return !(a < b); }
};

using I128 = Wide<2>;
using U128 = Wide<2, false>;

[[nodiscard]] SALVO_INLINE constexpr U128 product(u64 a, u64 b) noexcept { return U128(multiply_words(a, b)); }
[[nodiscard]] SALVO_INLINE constexpr I128 product(i64 a, i64 b) noexcept { return I128(multiply_signed_words(a, b)); }

template <std::size_t Words>
[[nodiscard]] SALVO_INLINE constexpr Wide<Words, false> magnitude(Wide<Words> value) noexcept {
    const u64 fill = value.fill();  // no branch: a sign is rarely predictable
    SALVO_UNROLL
    for (u64& word : value.word) word ^= fill;
    return Wide<Words, false>(value) + (fill & 1);
}

/// Adds `a * b` to `sum`, which has room. It skips words that are 0.
constexpr void add_product(u64* sum, const u64* a, std::size_t a_words, const u64* b, std::size_t b_words) noexcept {
    while (b_words != 0 && b[b_words - 1] == 0) --b_words;
    for (std::size_t i = 0; i < a_words; ++i) {
        if (a[i] == 0) continue;
        u64 carry = 0;
        for (std::size_t j = 0; j < b_words; ++j) {
            const U128 column = product(a[i], b[j]) + sum[i + j] + carry;
            sum[i + j] = column.low();
            carry = column.high();
        }
        sum[i + b_words] = carry;
    }
}

/// `a * b`, in as many words as it can need. It costs one multiplication if both are small, as they nearly always are.
template <std::size_t A, std::size_t B>
[[nodiscard]] constexpr Wide<A + B> full_product(const Wide<A>& a, const Wide<B>& b) noexcept {
    const auto a_low = static_cast<i64>(a.low()), b_low = static_cast<i64>(b.low());
    if (a == a_low && b == b_low) return Wide<A + B>(product(a_low, b_low));
    Wide<A + B> size;
    add_product(size.word, magnitude(a).word, A, magnitude(b).word, B);
    return a.negative() != b.negative() ? -size : size;
}

/// value / 2^count to the nearest, halves away from zero. Needs `count` in [1, 63] and a result that fits.
[[nodiscard]] SALVO_INLINE constexpr i64 round_shift(I128 value, int count) noexcept {
    return static_cast<i64>(((value + ((u64{1} << (count - 1)) + value.fill())) >> count).low());
}

/// floor(num / den), for `num >= 0` and `den > 0`.
template <std::size_t Words, bool Signed>
[[nodiscard]] constexpr Wide<Words, Signed> quotient(Wide<Words, Signed> num, Wide<Words, Signed> den) noexcept {
    // Dividing by the divisor's top bits, rounded up, gives about 60 bits of the quotient and never too much.
    const int den_bits = den.bits(), dropped = greater(den_bits - 63, 0);
    const u64 top = (den >> dropped).low() + u64{dropped > 0};
    Wide<Words, Signed> result;
    while (num >= den) {
        const int place = greater(num.bits() - den_bits - 62, 0);
        const auto head = num >> (dropped + place);
        const Wide<Words, Signed> digit = greater<u64>(divide_words({head.word[0], head.word[1]}, top), 1);
        result += digit << place;
        num -= digit * den << place;
    }
    return result;
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
