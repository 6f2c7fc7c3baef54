// BulletML's elements, and what each may hold.
#pragma once

#include "../saves/fields.hpp"
#include "code.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::bml {

// clang-format off
enum class Tag : u32 {
    bulletml, bullet, action, fire, change_direction, change_speed, accel, wait, vanish, repeat,
    direction, speed, horizontal, vertical, term, times, bullet_ref, action_ref, fire_ref, param,
};

inline constexpr Field tag_names[] = {
    {"bulletml"}, {"bullet"}, {"action"}, {"fire"}, {"changeDirection"}, {"changeSpeed"}, {"accel"}, {"wait"},
    {"vanish"}, {"repeat"}, {"direction"}, {"speed"}, {"horizontal"}, {"vertical"}, {"term"}, {"times"},
    {"bulletRef"}, {"actionRef"}, {"fireRef"}, {"param"},
};
// clang-format on

[[nodiscard]] constexpr std::string_view name_of(Tag tag) noexcept { return tag_names[static_cast<u32>(tag)].name; }

/// A set of tags, a bit for each.
using Tags = u32;

template <class... Any>
[[nodiscard]] constexpr Tags any_of(Any... tags) noexcept {
    return ((Tags{1} << static_cast<u32>(tags)) | ...);
}

inline constexpr Tags actions = any_of(Tag::action, Tag::action_ref);
inline constexpr Tags definitions = any_of(Tag::bullet, Tag::action, Tag::fire);
inline constexpr Tags references = any_of(Tag::bullet_ref, Tag::action_ref, Tag::fire_ref);
inline constexpr Tags amounts = any_of(Tag::direction, Tag::speed, Tag::horizontal, Tag::vertical);
inline constexpr Tags formulas = amounts | any_of(Tag::wait, Tag::term, Tag::times, Tag::param);

struct Content {
    Tags many = 0;      ///< Any number of these.
    Tags optional = 0;  ///< At most one of each.
    Tags needed[2]{};   ///< Exactly one out of each set.

    [[nodiscard]] constexpr Tags allowed() const noexcept { return many | optional | needed[0] | needed[1]; }
};

[[nodiscard]] constexpr Content content_of(Tag tag) noexcept {
    constexpr Tags launch = any_of(Tag::direction, Tag::speed), term = any_of(Tag::term);
    switch (tag) {
    case Tag::bulletml: return {.many = definitions};
    case Tag::bullet: return {.many = actions, .optional = launch};
    case Tag::action:
        return {.many = actions | any_of(Tag::repeat, Tag::fire, Tag::fire_ref, Tag::change_direction,
                                         Tag::change_speed, Tag::accel, Tag::wait, Tag::vanish)};
    case Tag::fire: return {.optional = launch, .needed = {any_of(Tag::bullet, Tag::bullet_ref)}};
    case Tag::change_direction: return {.needed = {any_of(Tag::direction), term}};
    case Tag::change_speed: return {.needed = {any_of(Tag::speed), term}};
    case Tag::accel: return {.optional = any_of(Tag::horizontal, Tag::vertical), .needed = {term}};
    case Tag::repeat: return {.needed = {any_of(Tag::times), actions}};
    default: return {.many = (any_of(tag) & references) != 0 ? any_of(Tag::param) : 0};
    }
}

/// An element whose content is as its Content says.
struct Element {
    Tag tag = Tag::bulletml;
    u32 line = 0;
    Mode mode = Mode::absent;
    bool horizontal = false;  ///< The root's type.
    std::string text{};       ///< A formula, or else a label.
    std::vector<Element> children{};

    [[nodiscard]] bool is(Tags tags) const noexcept { return (any_of(tag) & tags) != 0; }

    /// The first child with one of these tags, or null.
    [[nodiscard]] const Element* find(Tags tags) const noexcept {
        for (const Element& child : children)
            if (child.is(tags)) return &child;
        return nullptr;
    }
};

}  // namespace detail::bml
}  // namespace SALVO_ABI
}  // namespace salvo
