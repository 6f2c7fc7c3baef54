// What a statement can set and an expression can read: the words of the table of fields.
#pragma once

#include "../fields/table.hpp"
#include "../text/fault.hpp"

#define SALVO_ALL_WORDS(FIELD, WORD)                                                                                   \
    SALVO_OTHER_WORDS(WORD) SALVO_SHOT_FIELDS(FIELD, WORD) SALVO_MOTION_FIELDS(FIELD, WORD)

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

#define SALVO_ENUMERATOR(id, word, ...) word = (id),
/// `place` has no word, since `move` sets it.
enum class Property : u8 { SALVO_ALL_WORDS(SALVO_SKIP, SALVO_ENUMERATOR) place = 3 };
#undef SALVO_ENUMERATOR

#define SALVO_ID(id, ...) id,
inline constexpr std::size_t property_count = std::array{SALVO_ALL_WORDS(SALVO_SKIP, SALVO_ID) 3}.size();
#undef SALVO_ID

/// The columns of the table, which explains them.
struct PropertyRules {
    enum class Holder : u8 { body, shot, beam };
    enum class Change : u8 { eases, at_once, toggles };

    std::string_view word;
    Unit unit = Unit::number;
    Holder holder = Holder::body;
    Change change = Change::eases;
};

/// By id.
inline constexpr auto property_rules = [] {
    using Holder = PropertyRules::Holder;
    using Change = PropertyRules::Change;
    std::array<PropertyRules, property_count> all{};
    Unit unit = Unit::number;
#define SALVO_NOTE_UNIT(member, version, its_unit, range) unit = Unit::its_unit;
#define SALVO_RULES(id, word, part, holder, change, ...)                                                               \
    if (const std::size_t index = id; index < all.size()) all[index] = {#word, unit, Holder::holder, Change::change};
    SALVO_ALL_WORDS(SALVO_NOTE_UNIT, SALVO_RULES)
#undef SALVO_NOTE_UNIT
#undef SALVO_RULES
    return all;
}();

/// By id.
inline constexpr auto property_words = [] {
    std::array<Field, property_count> all{};
    for (std::size_t id = 0; id < all.size(); ++id) all[id] = {property_rules[id].word};
    return all;
}();

static_assert(
    [] {
        for (std::size_t id = 0; id < property_count; ++id)
            if (property_rules[id].word.empty() != (static_cast<Property>(id) == Property::place)) return false;
        return true;
    }(),
    "salvo: a new WORD takes the next id after the highest in the table");

[[nodiscard]] constexpr const PropertyRules& rules_of(Property property) noexcept {
    return property_rules[static_cast<u8>(property)];
}

[[nodiscard]] constexpr bool needs_shot(Property property) noexcept {
    return rules_of(property).holder != PropertyRules::Holder::body;
}

/// Whether its word came after the first release. It then gives way to any name of the file's, and is never read.
[[nodiscard]] constexpr bool is_late(Property property) noexcept { return property >= Property::velocity; }

/// Whether it is only for drawing. These are in the order of `Styling::Part`.
[[nodiscard]] constexpr bool is_of_style(Property property) noexcept {
    return property >= Property::tint && property <= Property::spin;
}

/// Whether setting it makes a shot a beam.
[[nodiscard]] constexpr bool is_of_beam(Property property) noexcept {
    return rules_of(property).holder == PropertyRules::Holder::beam;
}

/// Whether it is true or false, so that its word alone turns it on.
[[nodiscard]] constexpr bool is_switch(Property property) noexcept {
    return rules_of(property).change == PropertyRules::Change::toggles;
}

/// Whether it has values between any two, and keeps the one that it is given.
[[nodiscard]] constexpr bool can_ease(Property property) noexcept {
    return rules_of(property).change == PropertyRules::Change::eases;
}

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
