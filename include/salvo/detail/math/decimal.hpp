// Reads the digits of a literal exactly.
#pragma once

#include "../core/arithmetic.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

// Not constexpr: reaching one stops the compiler, whose message then shows the name.
inline void the_literal_must_be_decimal() noexcept {}
inline void the_literal_is_out_of_range() noexcept {}

/// The value of an exponent such as "-3", held to a size past which every literal is zero or out of range.
[[nodiscard]] constexpr int read_exponent(const char* text) noexcept {
    int size = 0;
    for (const char* at = text; *at != '\0'; ++at)
        if (*at >= '0' && *at <= '9') size = lesser(size * 10 + (*at - '0'), 9'999);
    return *text == '-' ? -size : size;
}

/// `text`, a C++ number such as 1'000.25 or 2e-3, times `scale` (at most 2^32), to the nearest, halves up.
[[nodiscard]] constexpr u64 read_literal(const char* text, u64 scale, u64 limit) noexcept {
    const char* end = text;
    int place = 0;  // the power of ten of the last digit
    bool point = false;
    for (; *end != '\0' && *end != 'e' && *end != 'E'; ++end) {
        if (*end == '.')
            point = true;
        else if (*end >= '0' && *end <= '9')
            place -= point ? 1 : 0;
        else if (*end != '\'')
            the_literal_must_be_decimal();
    }
    if (*end != '\0')
        place += read_exponent(end + 1);
    else if (!point && text[0] == '0' && text[1] != '\0')
        the_literal_must_be_decimal();  // C++ would read it as octal

    // Last digit first, the floors of the tenths nest, so `halves` is exact however long the fraction is.
    u64 halves = 0, whole = 0;
    for (; end != text || place < 0; ++place) {
        while (end != text && (end[-1] == '.' || end[-1] == '\'')) --end;
        u64 digit = end != text ? static_cast<u64>(*--end - '0') : 0;
        if (place < 0) {
            halves = (digit * 2 * scale + halves) / 10;
        } else {
            for (int i = 0; i < place && digit != 0 && digit <= limit / scale; ++i) digit *= 10;
            whole += digit;
            if (whole > limit / scale) the_literal_is_out_of_range();
        }
    }
    const u64 value = whole * scale + (halves + 1) / 2;
    if (value > limit) the_literal_is_out_of_range();
    return value;
}

/// A literal's value, always found by the compiler. A consteval operator would do, but Clang 14 emits calls to one that
/// is used in a template, and they do not link.
template <u64 Scale, u64 Most, char... Text>
inline constexpr u64 literal = [] {
    constexpr char text[] = {Text..., '\0'};
    return read_literal(text, Scale, Most);
}();

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
