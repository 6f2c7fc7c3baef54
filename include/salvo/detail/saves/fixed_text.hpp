// A Fixed as a person would write it.
#pragma once

#include "../../sim/fixed.hpp"
#include "../text/fault.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The shortest decimal to which `value` is the nearest Fixed. Ten places are always enough.
[[nodiscard]] SALVO_COLD inline std::string fixed_text(Fixed value) {
    const u64 size = magnitude(value.raw()), fraction = size & UINT32_MAX;
    std::string text = words(value.raw() < 0 ? "-" : "", size >> 32);
    if (fraction == 0) return text;

    // 10^places is 5^places times 2^places, and leaving the twos out keeps every product within 64 bits.
    u64 fives = 5;
    for (std::size_t places = 1;; ++places, fives *= 5) {
        const u64 digits = ((fraction * fives >> (31 - places)) + 1) / 2;
        if (((digits << (33 - places)) / fives + 1) / 2 != fraction) continue;
        const std::string tail = words(digits);
        return words(text, ".", std::string(places - tail.size(), '0'), tail);
    }
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
