// Integers of several 64-bit words, for the sums and products that must be exact.
#pragma once

#include "../core/arithmetic.hpp"
#include "word.hpp"

#include <span>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

// Numbers of more than two words are rare, so all their sizes share these loops.

/// Writes `a * b` into `product`, which is zero, as far as that has words. It skips words that are 0.
SALVO_NOINLINE constexpr void multiply_into(std::span<u64> product, std::span<const u64> a,
                                            std::span<const u64> b) noexcept {
    while (!b.empty() && b.back() == 0) b = b.first(b.size() - 1);
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (a[i] == 0) continue;
        const std::size_t end = lesser(i + b.size(), product.size());
        u64 carry = 0;
        for (std::size_t at = i; at < end; ++at) {
            const WordPair part = multiply_words(a[i], b[at - i]);
            const u64 low = part.low + carry;
            product[at] += low;
            carry = part.high + u64{low < carry} + u64{product[at] < low};
        }
        if (end < product.size()) product[end] = carry;
    }
}

SALVO_NOINLINE constexpr void shift_up(std::span<u64> words, int count) noexcept {
    const auto skip = static_cast<std::size_t>(count / 64);
    for (std::size_t i = words.size(); i-- != 0;)
        words[i] = shifted_up({i > skip ? words[i - skip - 1] : 0, i >= skip ? words[i - skip] : 0}, count % 64);
}

/// `fill` comes in at the top.
SALVO_NOINLINE constexpr void shift_down(std::span<u64> words, int count, u64 fill) noexcept {
    const auto word = [&](std::size_t i) { return i < words.size() ? words[i] : fill; };
    const auto skip = static_cast<std::size_t>(count / 64);
    for (std::size_t i = 0; i < words.size(); ++i)
        words[i] = shifted_down({word(i + skip), word(i + skip + 1)}, count % 64);
}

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

    friend constexpr Wide operator+(Wide a, Wide b) noexcept {
#ifdef SALVO_HAS_INT128
        if constexpr (Words == 2) return from_native(a.native() + b.native());
#endif
        u64 carry = 0;
        SALVO_UNROLL
        for (std::size_t i = 0; i < Words; ++i) {
            const u64 sum = kept_scalar(a.word[i] + b.word[i]);
            a.word[i] = sum + carry;
            carry = u64{sum < b.word[i]} | u64{a.word[i] < sum};
        }
        return a;
    }

    friend constexpr Wide operator-(Wide a, Wide b) noexcept {
#ifdef SALVO_HAS_INT128
        if constexpr (Words == 2) return from_native(a.native() - b.native());
#endif
        u64 borrow = 0;
        SALVO_UNROLL
        for (std::size_t i = 0; i < Words; ++i) {
            const u64 difference = kept_scalar(a.word[i] - b.word[i]);
            const u64 next = u64{a.word[i] < b.word[i]} | u64{difference < borrow};
            a.word[i] = difference - borrow;
            borrow = next;
        }
        return a;
    }

    friend constexpr Wide operator-(Wide a) noexcept { return Wide{} - a; }

    friend constexpr Wide operator*(Wide a, Wide b) noexcept {
        if constexpr (Words == 2) {
            Wide result(multiply_words(a.word[0], b.word[0]));
            result.word[1] += a.word[0] * b.word[1] + a.word[1] * b.word[0];
            return result;
        } else {
            Wide result;
            multiply_into(result.word, a.word, b.word);
            return result;
        }
    }

    /// Shifts take a count in [0, 64 * Words).
    SALVO_INLINE friend constexpr Wide operator<<(Wide a, int count) noexcept {
        if constexpr (Words == 2) {
            if (count >= 64) return Wide(WordPair{0, a.word[0] << (count - 64)});
            return Wide(WordPair{kept_scalar(a.word[0] << count), shifted_up({a.word[0], a.word[1]}, count)});
        } else {
            shift_up(a.word, count);
            return a;
        }
    }

    /// Rounds down, for negative values too.
    SALVO_INLINE friend constexpr Wide operator>>(Wide a, int count) noexcept {
        if constexpr (Words == 2) {
            const u64 fill = a.fill();
            if (count >= 64) return Wide(WordPair{shifted_down({a.word[1], fill}, count - 64), fill});
            return Wide(WordPair{shifted_down({a.word[0], a.word[1]}, count), shifted_down({a.word[1], fill}, count)});
        } else {
            shift_down(a.word, count, a.fill());
            return a;
        }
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

/// `a * b`, in as many words as it can need. It costs one multiplication if both are small, as they nearly always are.
template <std::size_t A, std::size_t B>
[[nodiscard]] constexpr Wide<A + B> full_product(const Wide<A>& a, const Wide<B>& b) noexcept {
    const auto a_low = static_cast<i64>(a.low()), b_low = static_cast<i64>(b.low());
    if (a == a_low && b == b_low) return Wide<A + B>(product(a_low, b_low));
    Wide<A + B> size;
    multiply_into(size.word, magnitude(a).word, magnitude(b).word);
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
