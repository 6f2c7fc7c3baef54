// Matches the keys of an object with a struct's fields.
#pragma once

#include "tree.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::json {

/// Finds the value of each field in an object, or leaves null. A key that names none goes to `stray`.
inline bool match_keys(const Node& node, std::span<const Field> names, std::span<const Node*> values,
                       const Node*& stray, Fault& fault) {
    if (node.kind != Node::object)
        return expected(names.empty() ? "an object" : words("an object such as {\"", names[0].name, "\": ...}"), node,
                        fault);
    for (const Node& item : node.items) {
        const std::size_t index = find_name(names, item.key);
        if (index == names.size())
            stray = stray ? stray : &item;
        else if (std::exchange(values[index], &item))
            return fault.because("the key is given twice") || fault.in(names[index].name);
    }
    return true;
}

}  // namespace detail::json
}  // namespace SALVO_ABI
}  // namespace salvo
