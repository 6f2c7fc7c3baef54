// The numbers of a JSON document.
#pragma once

#include "../../../sim/fixed.hpp"
#include "tree.hpp"

#include <limits>
#include <optional>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::json {

[[nodiscard]] inline Decimal decimal_in(const Node& node, bool may_be_quoted) {
    return node.kind == Node::number || (node.kind == Node::string && may_be_quoted)
               ? read_decimal(node.text.data(), node.text.size())
               : Decimal{};
}

inline bool read_fixed(const Node& node, Fixed& value, Fault& fault) {
    const Decimal decimal = decimal_in(node, true);
    if (!decimal.valid) return expected("a number", node, fault);
    if (!decimal.fits_raw())
        return fault.because(excerpt(node.text), " is out of range: a Fixed is from -2^31 to under 2^31");
    return value = Fixed::from_raw(decimal.raw()), true;
}

/// Reads an integer from `least` to `most`, and gives its two's complement. Only one of 64 bits may be a string.
inline bool read_integer(const Node& node, i64 least, u64 most, u64& bits, Fault& fault) {
    const Decimal value = decimal_in(node, most > UINT32_MAX);
    if (!value.valid) return expected("a whole number", node, fault);
    if (value.huge || value.whole > (value.negative ? magnitude(least) : most))
        return fault.because(excerpt(node.text), " is not from ", least, " to ", most);
    if (!value.exact) return fault.because(excerpt(node.text), " is not a whole number");
    return bits = value.negative ? 0 - value.whole : value.whole, true;
}

}  // namespace detail::json
}  // namespace SALVO_ABI
}  // namespace salvo
