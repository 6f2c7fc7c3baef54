// Reads a type's description: the one list of fields from which its bytes, JSON, checksum and differences all follow.
//
// A description is the text "Type: first second third?". The type's name may be left out. JSON omits a field marked
// `?` while it has its default. For an enum, the words name the values from 0 up.
//
// One of salvo's own types grows by appending a field or a value marked with the version that adds it: "length@2".
// See versions.hpp.
#pragma once

#include "../text/fault.hpp"
#include "members.hpp"

#include <array>
#include <string_view>
#include <type_traits>
#include <utility>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The descriptions of salvo's own types. See catalog.hpp.
template <class T>
inline constexpr std::string_view described{};

template <class T>
concept Ours = !described<T>.empty();

template <class T>
concept DescribedInside = requires { T::salvo_fields(); };

template <class T>
concept DescribedOutside = requires { salvo_fields(std::type_identity<T>{}); };

template <class T>
concept Described = Ours<T> || DescribedInside<T> || DescribedOutside<T>;

/// A tuple of the text, and of a pointer to each member if the description lists them.
template <class T>
inline constexpr auto description = [] {
    if constexpr (DescribedInside<T>)
        return std::tuple(T::salvo_fields());
    else if constexpr (DescribedOutside<T>)
        return std::tuple(salvo_fields(std::type_identity<T>{}));
    else
        return std::tuple(described<T>);
}();

[[nodiscard]] constexpr std::string_view type_name_in(std::string_view text) noexcept {
    return text.substr(0, text.find(':') == std::string_view::npos ? 0 : text.find(':'));
}

/// Only a description of `ours` can name a version.
[[nodiscard]] constexpr Field field_from(std::string_view word, bool ours) noexcept {
    const std::size_t at = word.find('@');
    if (ours && at < word.size()) return {word.substr(0, at), true, static_cast<u32>(word[at + 1] - '0')};
    return {word.substr(0, word.find('?')), word.ends_with('?')};
}

/// Gives the number of fields, and writes as many as `out` has room for.
template <std::size_t Room>
constexpr std::size_t split_fields(std::string_view text, bool ours, std::array<Field, Room>& out) noexcept {
    constexpr std::string_view gaps = ", \t\r\n";
    std::size_t count = 0;
    for (std::size_t at = text.find(':') + 1; (at = text.find_first_not_of(gaps, at)) < text.size(); ++count) {
        const std::string_view word = text.substr(at, text.find_first_of(gaps, at) - at);
        if (count < out.size()) out[count] = field_from(word, ours);
        at += word.size();
    }
    return count;
}

template <class T>
inline constexpr std::string_view type_name = type_name_in(std::get<0>(description<T>));

template <class T>
inline constexpr std::size_t field_count = [] {
    std::array<Field, 0> none{};
    return split_fields(std::get<0>(description<T>), Ours<T>, none);
}();

template <class T>
inline constexpr auto fields = [] {
    std::array<Field, field_count<T>> all{};
    split_fields(std::get<0>(description<T>), Ours<T>, all);
    return all;
}();

/// The fields that a type has had since version 1. They come first.
template <class T>
inline constexpr std::size_t first_field_count = [] {
    std::size_t count = 0;
    for (const Field& field : fields<T>) count += field.version == 1;
    return count;
}();

[[nodiscard]] constexpr bool all_differ(const auto& list) noexcept {
    for (std::size_t i = 0; i < list.size(); ++i)
        for (std::size_t j = 0; j < i; ++j)
            if (list[i].name == list[j].name) return false;
    return true;
}

/// A tuple of references to the described members.
template <class T>
constexpr auto members_of(T& object) noexcept {
    using Bare = std::remove_const_t<T>;
    constexpr std::size_t pointers = std::tuple_size_v<decltype(description<Bare>)> - 1;
    static_assert(detail::all_differ(fields<Bare>), "salvo: a description names one field twice");
    static_assert(pointers == 0 || pointers == field_count<Bare>, "salvo: list one member pointer for each name");
    if constexpr (pointers == 0)
        return Access::members<field_count<Bare>>(object);
    else
        return std::apply([&](auto, auto... member) { return std::tie(object.*member...); }, description<Bare>);
}

template <class T, std::size_t Index>
using FieldType =
    std::remove_reference_t<std::tuple_element_t<Index, decltype(detail::members_of(std::declval<T&>()))>>;

template <std::size_t Index, class T>
constexpr auto& field(T& object) noexcept {
    return std::get<Index>(detail::members_of(object));
}

/// Calls `visit.operator()<Index>()` for each index below `Count`, until one gives false. Says whether none did.
template <std::size_t Count, class Visit>
constexpr bool each_index([[maybe_unused]] Visit visit) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return (visit.template operator()<Index>() && ...);
    }(std::make_index_sequence<Count>());
}

/// Calls `visit.operator()<index>()`, if `index` is below `Count`.
template <std::size_t Count, class Visit>
constexpr void with_index(std::size_t index, Visit visit) {
    detail::each_index<Count>([&]<std::size_t K>() {
        if (K == index) visit.template operator()<K>();
        return K != index;
    });
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
