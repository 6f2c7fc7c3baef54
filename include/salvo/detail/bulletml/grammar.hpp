// BulletML's elements, and what each may hold.
#pragma once

#include "../text/fault.hpp"
#include "code.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::bml {

// clang-format off
enum class Tag : std::uint8_t {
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

/// The set that holds only the first tag of `tags`, if there is one.
[[nodiscard]] constexpr Tags first_of(Tags tags) noexcept { return tags & (0 - tags); }

inline constexpr Tags bullets = any_of(Tag::bullet, Tag::bullet_ref);
inline constexpr Tags actions = any_of(Tag::action, Tag::action_ref);
inline constexpr Tags definitions = any_of(Tag::bullet, Tag::action, Tag::fire);
inline constexpr Tags references = any_of(Tag::bullet_ref, Tag::action_ref, Tag::fire_ref);
inline constexpr Tags amounts = any_of(Tag::direction, Tag::speed, Tag::horizontal, Tag::vertical);
inline constexpr Tags formulas = amounts | any_of(Tag::wait, Tag::term, Tag::times, Tag::param);
inline constexpr Tags commands = actions | any_of(Tag::repeat, Tag::fire, Tag::fire_ref, Tag::change_direction,
                                                  Tag::change_speed, Tag::accel, Tag::wait, Tag::vanish);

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
    case Tag::action: return {.many = commands};
    case Tag::fire: return {.optional = launch, .needed = {bullets}};
    case Tag::change_direction: return {.needed = {any_of(Tag::direction), term}};
    case Tag::change_speed: return {.needed = {any_of(Tag::speed), term}};
    case Tag::accel: return {.optional = any_of(Tag::horizontal, Tag::vertical), .needed = {term}};
    case Tag::repeat: return {.needed = {any_of(Tag::times), actions}};
    default: return {.many = (any_of(tag) & references) != 0 ? any_of(Tag::param) : 0};
    }
}

/// An element of a Tree, where it is followed by all that it holds. A loop over it gives the children that play.
struct Element {
    class Iterator {
    public:
        Iterator(const Element* at, const Element* end) noexcept : at_(at), end_(end) { skip_detached(); }

        const Element& operator*() const noexcept { return *at_; }
        void operator++() noexcept {
            at_ += at_->extent;
            skip_detached();
        }
        bool operator==(const Iterator&) const = default;

    private:
        void skip_detached() noexcept {
            while (at_ != end_ && at_->detached) at_ += at_->extent;
        }

        const Element *at_, *end_;
    };

    Tag tag = Tag::bulletml;
    bool detached = false;  ///< Whether it is a labelled definition that is ignored where it stands.
    Mode mode = Mode::absent;
    u32 line = 0;
    u32 extent = 1;     ///< The count of itself and all that it holds.
    u32 number = none;  ///< Of a definition, its index in the Code.
    Slice text{};       ///< A formula, or else a label.

    [[nodiscard]] Iterator begin() const noexcept { return {this + 1, this + extent}; }
    [[nodiscard]] Iterator end() const noexcept { return {this + extent, this + extent}; }

    [[nodiscard]] bool is(Tags tags) const noexcept { return (any_of(tag) & tags) != 0; }

    /// The first child with one of these tags, or null.
    [[nodiscard]] const Element* find(Tags tags) const noexcept {
        for (const Element& child : *this)
            if (child.is(tags)) return &child;
        return nullptr;
    }
};

/// A file's elements, in the order of the file. The first is the root.
struct Tree {
    std::vector<Element> elements;
    std::string text;  ///< All the formulas and labels.
    bool horizontal = false;
    Encoding encoding = Encoding::bytes;

    [[nodiscard]] std::string_view text_of(const Element& element) const noexcept {
        return std::string_view(text).substr(element.text.first, element.text.count);
    }
};

}  // namespace detail::bml
}  // namespace SALVO_ABI
}  // namespace salvo
