// Reads decimal numbers from their digits, so that no double stands between the text and the bits. Literals, JSON and
// BulletML all use it.
#pragma once

#include "../core/arithmetic.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A number, with its fraction rounded to a whole count of parts.
struct Decimal {
    static constexpr u64 fixed_scale = u64{1} << 32;

    bool valid = false;  ///< Whether the text was a number. If not, the other members mean nothing.
    bool negative = false;
    bool huge = false;  ///< Whether `whole` would not fit.
    bool exact = true;  ///< Whether it has no fraction at all.
    u64 whole = 0;
    u64 fraction = 0;  ///< In parts, to the nearest, halves up.
    u64 scale = 1;     ///< The parts in one.

    /// Its size in parts, without the sign. Ask `fits` first.
    [[nodiscard]] constexpr u64 parts() const noexcept { return whole * scale + fraction; }

    /// Whether `parts()` is at most `most`, which is at most 2^63.
    [[nodiscard]] constexpr bool fits(u64 most) const noexcept {
        return !huge && whole <= most / scale && parts() <= most;
    }

    /// The parts with their sign. With `fixed_scale` this is the raw value of the nearest Fixed. Ask `fits_raw` first.
    [[nodiscard]] constexpr i64 raw() const noexcept { return static_cast<i64>(negative ? 0 - parts() : parts()); }
    [[nodiscard]] constexpr bool fits_raw() const noexcept { return fits(u64{INT64_MAX} + (negative ? 1 : 0)); }
};

/// Reads such text as "-12.50e3", ".5" or "3.", all of which must be the number. `scale` is at most 2^32.
[[nodiscard]] constexpr Decimal read_decimal(const char* text, std::size_t size,
                                             u64 scale = Decimal::fixed_scale) noexcept {
    const char* const end = text + size;
    const auto skip = [&](char c) {
        if (text == end || *text != c) return false;
        ++text;
        return true;
    };
    const auto skip_digits = [&] {
        const char* const start = text;
        while (text != end && *text >= '0' && *text <= '9') ++text;
        return static_cast<i64>(text - start);
    };

    Decimal value{.negative = skip('-'), .scale = scale};
    const char* const digits = text;
    const i64 before_point = skip_digits();
    const i64 count = before_point + (skip('.') ? skip_digits() : 0);
    i64 exponent = 0;
    if (skip('e') || skip('E')) {
        const bool down = !skip('+') && skip('-');
        const char* at = text;
        if (skip_digits() == 0) return value;
        for (; at != text; ++at) exponent = lesser(exponent * 10 + (*at - '0'), i64{1} << 48);
        if (down) exponent = -exponent;
    }
    if (count == 0 || text != end) return value;
    value.valid = true;

    // Twenty zeros on either side already make any number too large, or too small to see.
    const i64 point = clamped<i64>(before_point + exponent, -20, count + 20);
    const auto digit = [&](i64 at) {
        return at < 0 || at >= count ? u64{0} : static_cast<u64>(digits[at < before_point ? at : at + 1] - '0');
    };
    for (i64 at = 0; at < point && !value.huge; ++at) {
        value.huge = value.whole > (UINT64_MAX - digit(at)) / 10;
        value.whole = value.whole * 10 + digit(at);
    }
    // Rounding down at each digit, from the last to the first, equals rounding down once. So any length is exact.
    u64 half_parts = 0;
    for (i64 at = count; at-- > point;) {
        half_parts = (digit(at) * 2 * scale + half_parts) / 10;
        value.exact = value.exact && digit(at) == 0;
    }
    value.fraction = (half_parts + 1) / 2;
    return value;
}

// These are not constexpr, so reaching one stops the compiler, whose message then shows the name.
inline void the_literal_must_be_decimal() noexcept {}
inline void the_literal_is_out_of_range() noexcept {}

/// A C++ number without digit separators, such as 1000.25 or 2e-3, times `scale`, to the nearest, halves up.
[[nodiscard]] constexpr u64 read_literal(const char* text, u64 scale, u64 most) noexcept {
    std::size_t size = 0;
    bool integer = true;
    for (; text[size] != '\0'; ++size) integer = integer && text[size] >= '0' && text[size] <= '9';
    const bool octal = integer && size > 1 && text[0] == '0';

    const Decimal value = read_decimal(text, size, scale);
    if (!value.valid || octal) the_literal_must_be_decimal();
    if (!value.fits(most)) the_literal_is_out_of_range();
    return value.parts();
}

/// A literal's value, always found by the compiler. A consteval operator would do, but Clang 14 emits calls to one that
/// is used in a template, and they do not link.
template <u64 Scale, u64 Most, char... Text>
inline constexpr u64 literal = [] {
    constexpr char typed[] = {Text...};
    char text[sizeof...(Text) + 1]{};
    std::size_t size = 0;
    for (const char c : typed)
        if (c != '\'') text[size++] = c;
    return read_literal(text, Scale, Most);
}();

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
