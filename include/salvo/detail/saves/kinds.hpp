// The kinds of value that can be saved. Each format has one rule for each kind.
#pragma once

#include "../../sim/fixed.hpp"
#include "../../sim/vec.hpp"
#include "fields.hpp"

#include <optional>
#include <variant>
#include <vector>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <class T, class... Any>
concept OneOf = (std::is_same_v<T, Any> || ...);

/// `long` and `std::size_t` are among these only where they are the very same type as a fixed-width one.
template <class T>
concept SizedInteger = OneOf<T, std::int8_t, std::int16_t, i32, i64, std::uint8_t, std::uint16_t, u32, u64, int,
                             unsigned, long long, unsigned long long, char, char8_t, char16_t, char32_t>;

template <class T>
concept NamedEnum = std::is_enum_v<T> && field_count<T> > 0;

/// An enum that can hold every value of its underlying type.
template <class T>
concept OpenEnum = std::is_enum_v<T> && !NamedEnum<T> && SizedInteger<std::underlying_type_t<T>> &&
                   requires { T{std::underlying_type_t<T>{}}; };

template <class T>
concept Number = SizedInteger<T> || OpenEnum<T>;

template <Number T>
constexpr auto number_type() noexcept {
    if constexpr (std::is_enum_v<T>)
        return number_type<std::underlying_type_t<T>>();
    else if constexpr (std::is_signed_v<T> && !std::is_same_v<T, char>)
        return std::make_signed_t<T>{};
    else
        return std::make_unsigned_t<T>{};
}

/// The integer that a Number is saved as. `char` is signed on some platforms only, so it is saved as unsigned on all.
template <class T>
using NumberOf = decltype(number_type<T>());

/// The length and the item type of an array of any sort.
template <class T>
struct ArrayOf {};
template <class T, std::size_t Length>
struct ArrayOf<T[Length]> {
    using Item = T;
    static constexpr std::size_t length = Length;
};
template <class T, std::size_t Length>
struct ArrayOf<std::array<T, Length>> {
    using Item = T;
    static constexpr std::size_t length = Length;
};
template <std::size_t N>
struct ArrayOf<Vec<N>> : ArrayOf<i32[N]> {};

template <class T>
concept Array = requires { ArrayOf<T>::length; };

template <class T>
concept Struct = std::is_class_v<T> && Described<T>;

/// A class that is saved as some plainer type. `Access::Standin<T>` then has:
///
///     using Plain = ...;
///     static Plain of(const T&);
///     static bool put(const Plain&, T&, Validation&);   // false, with T unchanged, if no run gives such a state
///     static T blank();                              // only if T has no default constructor
///
/// One that must not allocate, or must be validated against the object that it is loaded into, also specialises
/// `Binary`.
template <class T>
concept HasStandin = requires { typename Access::Standin<T>::Plain; };

template <class T>
using PlainOf = typename Access::Standin<T>::Plain;

/// A value to load into.
template <class T>
T blank() {
    if constexpr (requires { Access::Standin<T>::blank(); }) {
        return Access::Standin<T>::blank();
    } else {
        static_assert(
            std::is_default_constructible_v<T>,
            "salvo: loading makes a value of this type, so give each member a default: Shots<2> shots{1024};");
        return T();
    }
}

/// What the fields of one of salvo's structs are when a save is too old to have them.
template <class T>
const T& defaults_of() noexcept {
    static const T defaults{};
    return defaults;
}

/// Makes a variant hold its alternative number `Index`, and gives that. One that it holds already is kept.
template <std::size_t Index, class... Any>
auto& hold(std::variant<Any...>& variant) {
    using Held = std::variant_alternative_t<Index, std::variant<Any...>>;
    if (variant.index() != Index) variant.template emplace<Index>(detail::blank<Held>());
    return *std::get_if<Index>(&variant);
}

/// Calls `visit(part)` for each value that `value` directly holds.
template <class T, class Visit>
void each_part([[maybe_unused]] const T& value, [[maybe_unused]] Visit visit) {
    if constexpr (HasStandin<T>) {
        visit(Access::Standin<T>::of(value));
    } else if constexpr (Struct<T>) {
        detail::with_members(value, [&](const auto&... member) { (visit(member), ...); });
    } else if constexpr (Array<T>) {
        for (std::size_t i = 0; i != ArrayOf<T>::length; ++i) visit(value[i]);
    } else if constexpr (requires { value.begin(); }) {
        for (const auto& item : value) visit(item);
    } else if constexpr (requires { value.has_value(); }) {
        if (value) visit(*value);
    } else if constexpr (requires { value.index(); }) {
        with_index<std::variant_size_v<T>>(value.index(), [&]<std::size_t K>() { visit(*std::get_if<K>(&value)); });
    }
}

/// What messages call a value that is in no struct.
template <class T>
constexpr std::string_view root_name() noexcept {
    if constexpr (HasStandin<T>)
        return type_name<PlainOf<T>>;
    else
        return type_name<T>;
}

/// The base of each format's rule for a type of no kind. It stops the build, and says what to do.
template <class T>
struct Unsavable {
    static constexpr bool real = std::is_floating_point_v<T>, whole = std::is_integral_v<T>, listed = std::is_enum_v<T>;
    static_assert(!real, "salvo: floats differ between compilers and CPUs, so they cannot be state; use salvo::Fixed");
    static_assert(!whole, "salvo: long, size_t and wchar_t differ in size between platforms; use a <cstdint> type");
    static_assert(!listed, "salvo: give this enum a fixed-width underlying type, or name its values in salvo_fields");
    static_assert(!std::is_pointer_v<T>, "salvo: a pointer means nothing in another run; save an index or an id");
    static constexpr bool container = requires { typename T::allocator_type; };
    static_assert(!container, "salvo: of the containers only std::vector and arrays can be saved, text as their chars");
    static_assert(real || whole || listed || container || std::is_pointer_v<T>,
                  "salvo: describe this type: static constexpr auto salvo_fields() { return \"first second\"; }");
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
