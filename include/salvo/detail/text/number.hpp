// Reads numbers from their digits, so that no double stands between the text and the bits.
#pragma once

#include "../../sim/fixed.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

struct Decimal {
    bool negative = false;
    bool huge = false;  ///< Whether `whole` would not fit.
    bool exact = true;  ///< Whether it has no fraction at all.
    u64 whole = 0;
    u64 fraction = 0;  ///< In units of 2^-32, to the nearest, halves up.
};

/// Reads such text as "-12.50e3", or gives nothing.
[[nodiscard]] inline std::optional<Decimal> read_decimal(std::string_view text) {
    const auto skip = [&](std::string_view any) {
        const bool found = !text.empty() && any.find(text[0]) < any.size();
        return text.remove_prefix(found ? 1 : 0), found;
    };
    const auto run = [&] {
        const std::string_view found = text.substr(0, text.find_first_not_of("0123456789"));
        return text.remove_prefix(found.size()), found;
    };

    Decimal value{.negative = skip("-")};
    std::string digits(run());
    auto point = static_cast<i64>(digits.size());  // the digits that are whole
    if (skip(".")) digits += run();
    if (skip("eE")) {
        const bool down = skip("-") || (skip("+"), false);
        const std::string_view exponent = run();
        if (exponent.empty()) return std::nullopt;
        i64 shift = 0;
        for (const char c : exponent) shift = lesser(shift * 10 + (c - '0'), i64{1} << 48);
        point += down ? -shift : shift;
    }
    if (digits.empty() || !text.empty()) return std::nullopt;

    // Twenty zeros on either side already make any number too large, or too small to see.
    const auto count = static_cast<i64>(digits.size());
    point = clamped<i64>(point, -20, count + 20);
    const auto digit = [&](i64 at) { return at < 0 || at >= count ? 0 : u64(digits[std::size_t(at)] - '0'); };
    for (i64 at = 0; at < point && !value.huge; ++at) {
        value.huge = value.whole > (UINT64_MAX - digit(at)) / 10;
        value.whole = value.whole * 10 + digit(at);
    }
    u64 halves = 0;  // last digit first, the floors of the tenths nest, so this is exact
    for (i64 at = count; at-- > point;) halves = ((digit(at) << 33) + halves) / 10, value.exact &= digit(at) == 0;
    value.fraction = (halves + 1) / 2;
    return value;
}

/// The nearest Fixed, if that is in range.
[[nodiscard]] inline std::optional<Fixed> to_fixed(const Decimal& value) noexcept {
    if (value.huge || value.whole > u64{1} << 31) return std::nullopt;
    const u64 size = (value.whole << 32) + value.fraction;
    if (size > u64{INT64_MAX} + value.negative) return std::nullopt;
    return Fixed::from_raw(static_cast<i64>(value.negative ? 0 - size : size));
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
