// Matches the keys and names that people type.
#pragma once

#include "../arithmetic.hpp"
#include "../saves/fields.hpp"
#include "tree.hpp"

#include <algorithm>

namespace salvo::inline v1::detail::json {

[[nodiscard]] inline bool same_letter(char a, char b) noexcept { return lower_case(a) == lower_case(b); }

/// The index of `typed` in any letter case, or `names.size()`. An exact match comes first.
[[nodiscard]] inline std::size_t find_name(std::span<const Field> names, std::string_view typed) noexcept {
    std::size_t found = names.size();
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string_view name = names[i].name;
        if (name == typed) return i;
        if (std::equal(name.begin(), name.end(), typed.begin(), typed.end(), same_letter)) found = i;
    }
    return found;
}

/// Whether `edits` insertions, deletions, changes and swaps of neighbours can turn one into the other.
[[nodiscard]] inline bool within_edits(std::string_view a, std::string_view b, std::size_t edits) noexcept {
    while (!a.empty() && !b.empty() && same_letter(a[0], b[0])) a.remove_prefix(1), b.remove_prefix(1);
    if (a.empty() || b.empty() || edits == 0) return a.size() + b.size() <= edits;
    const auto then = [&](std::size_t i, std::size_t j) { return within_edits(a.substr(i), b.substr(j), edits - 1); };
    const bool swapped = a.size() > 1 && b.size() > 1 && same_letter(a[0], b[1]) && same_letter(a[1], b[0]);
    return then(1, 1) || then(1, 0) || then(0, 1) || (swapped && then(2, 2));
}

/// Refuses a key or a name, and offers the likely one, or else all of them.
inline bool unknown(std::string_view what, std::string_view typed, std::span<const Field> names, Fault& fault) {
    const std::string head = words("unknown ", what, " \"", excerpt(typed), "\"");
    for (std::size_t edits = 1; edits <= lesser<std::size_t>(typed.size() / 2, 2); ++edits)
        for (const Field& known : names)
            if (within_edits(typed, known.name, edits))
                return fault.because(head, "; did you mean \"", known.name, "\"?");

    std::string all;
    for (const Field& known : names) all += words(all.empty() ? "; expected one of " : ", ", known.name);
    return fault.because(head, all);
}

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

}  // namespace salvo::inline v1::detail::json
