// The numbers of a JSON document.
#pragma once

#include "../../text/number.hpp"
#include "tree.hpp"

#include <limits>
#include <optional>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::json {

[[nodiscard]] inline std::optional<Decimal> decimal_in(const Node& node, bool may_be_quoted) {
    return node.kind == Node::number || (node.kind == Node::string && may_be_quoted) ? read_decimal(node.text)
                                                                                     : std::nullopt;
}

inline bool read_fixed(const Node& node, Fixed& value, Fault& fault) {
    const std::optional<Decimal> decimal = decimal_in(node, true);
    if (!decimal) return expected("a number", node, fault);
    const std::optional<Fixed> nearest = to_fixed(*decimal);
    if (!nearest) return fault.because(excerpt(node.text), " is out of range: a Fixed is from -2^31 to under 2^31");
    return value = *nearest, true;
}

/// Reads an integer from `least` to `most`, and gives its two's complement. Only one of 64 bits may be a string.
inline bool read_integer(const Node& node, i64 least, u64 most, u64& bits, Fault& fault) {
    const std::optional<Decimal> value = decimal_in(node, most > UINT32_MAX);
    if (!value) return expected("a whole number", node, fault);
    if (value->huge || value->whole > (value->negative ? magnitude(least) : most))
        return fault.because(excerpt(node.text), " is not from ", least, " to ", most);
    if (!value->exact) return fault.because(excerpt(node.text), " is not a whole number");
    return bits = value->negative ? 0 - value->whole : value->whole, true;
}

}  // namespace detail::json
}  // namespace SALVO_ABI
}  // namespace salvo
