// Matches the names that people type.
#pragma once

#include "../core/arithmetic.hpp"
#include "fault.hpp"

#include <algorithm>
#include <bit>
#include <span>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A piece of the input to show in a message. It is cut off after about `most` bytes, and whatever is not a whole UTF-8
/// character becomes "?".
[[nodiscard]] SALVO_COLD inline std::string excerpt(std::string_view text, std::size_t most = 40) {
    std::string quoted;
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
        if (at >= most) return quoted + "...";
        const int ones = std::countl_one(static_cast<unsigned char>(text[at]));
        for (end = at + 1;
             ones > 1 && end < text.size() && std::countl_one(static_cast<unsigned char>(text[end])) == 1;)
            ++end;
        const bool complete = ones == 0 || (ones > 1 && end - at == static_cast<std::size_t>(ones));
        quoted += complete ? text.substr(at, end - at) : "?";
    }
    return quoted;
}

[[nodiscard]] inline bool same_letter(char a, char b) noexcept { return lower_case(a) == lower_case(b); }

[[nodiscard]] inline bool same_name(std::string_view a, std::string_view b) noexcept {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), same_letter);
}

/// The index of `typed` in any letter case, or `names.size()`. An exact match comes first.
[[nodiscard]] inline std::size_t find_name(std::span<const Field> names, std::string_view typed) noexcept {
    std::size_t found = names.size();
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string_view name = names[i].name;
        if (name == typed) return i;
        if (same_name(name, typed)) found = i;
    }
    return found;
}

/// Whether `edits` insertions, deletions, changes and swaps of neighbours can turn one into the other.
[[nodiscard]] SALVO_COLD inline bool within_edits(std::string_view a, std::string_view b, std::size_t edits) noexcept {
    while (!a.empty() && !b.empty() && same_letter(a[0], b[0])) {
        a.remove_prefix(1);
        b.remove_prefix(1);
    }
    if (a.empty() || b.empty() || edits == 0) return a.size() + b.size() <= edits;
    const auto then = [&](std::size_t i, std::size_t j) { return within_edits(a.substr(i), b.substr(j), edits - 1); };
    const bool swapped = a.size() > 1 && b.size() > 1 && same_letter(a[0], b[1]) && same_letter(a[1], b[0]);
    return then(1, 1) || then(1, 0) || then(0, 1) || (swapped && then(2, 2));
}

/// `; did you mean "name"?` for the name that is likeliest to be meant, or nothing.
[[nodiscard]] SALVO_COLD inline std::string suggestion(std::string_view typed, std::span<const Field> names) {
    for (std::size_t edits = 0; edits <= lesser<std::size_t>(typed.size() / 2, 2); ++edits)
        for (const Field& known : names)
            if (within_edits(typed, known.name, edits)) return words("; did you mean \"", excerpt(known.name), "\"?");
    return {};
}

/// Refuses a key or a name, and offers the likely one, or else all of them.
SALVO_COLD inline bool unknown(std::string_view what, std::string_view typed, std::span<const Field> names,
                               Fault& fault) {
    std::string offer = suggestion(typed, names);
    if (offer.empty())
        for (const Field& known : names) offer += words(offer.empty() ? "; expected one of " : ", ", known.name);
    return fault("unknown ", what, " \"", excerpt(typed), "\"", offer);
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
