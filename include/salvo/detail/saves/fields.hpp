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
#include <tuple>
#include <type_traits>
#include <utility>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The descriptions of salvo's own types. See catalog.hpp.
template <class T>
inline constexpr std::string_view described{};

/// The version that added one of the alternatives of salvo's variants.
template <class T>
inline constexpr u32 added_in = 1;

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

[[nodiscard]] constexpr u32 version_in(std::string_view digits) noexcept {
    u32 version = 0;
    for (const char digit : digits) version = 10 * version + static_cast<u32>(digit - '0');
    return version;
}

/// Only a description of `ours` can name a version.
[[nodiscard]] constexpr Field field_from(std::string_view word, bool ours) noexcept {
    const std::size_t at = word.find('@');
    if (ours && at < word.size()) return {word.substr(0, at), true, version_in(word.substr(at + 1))};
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

/// The version that added the last of a type's fields.
template <class T>
inline constexpr u32 last_version = fields<T>.empty() ? 1 : fields<T>.back().version;

[[nodiscard]] constexpr bool all_differ(const auto& list) noexcept {
    for (std::size_t i = 0; i < list.size(); ++i)
        for (std::size_t j = 0; j < i; ++j)
            if (list[i].name == list[j].name) return false;
    return true;
}

/// Gives `visit(members...)`, for the described members.
template <class T>
SALVO_INLINE constexpr auto with_members(T& object, auto visit) {
    using Bare = std::remove_const_t<T>;
    constexpr std::size_t pointers = std::tuple_size_v<decltype(description<Bare>)> - 1;
    static_assert(detail::all_differ(fields<Bare>), "salvo: a description names one field twice");
    static_assert(pointers == 0 || pointers == field_count<Bare>, "salvo: list one member pointer for each name");
    if constexpr (pointers == 0)
        return Access::with_members<field_count<Bare>>(object, visit);
    else
        return std::apply([&](auto, auto... member) { return visit(object.*member...); }, description<Bare>);
}

/// A tuple of references to them.
template <class T>
constexpr auto members_of(T& object) noexcept {
    return detail::with_members(object, [](auto&... member) { return std::tie(member...); });
}

template <class... Members>
struct TypeList {};

struct ListTypes {
    template <class... Members>
    TypeList<Members...> operator()(Members&... /*members*/) const noexcept {
        return {};
    }
};

template <class T>
using MemberTypes = decltype(detail::with_members(std::declval<T&>(), ListTypes{}));

/// What a walk must know of a Field while it is compiled.
template <bool Sparse, bool Later>
struct FieldTraits {
    static constexpr bool sparse = Sparse;
    static constexpr bool later = Later;  ///< Whether it came after version 1.
};

template <class T, std::size_t... K>
SALVO_INLINE bool each_field(T& a, auto& b, auto& visit, std::index_sequence<K...> /*numbers*/) {
    using Bare = std::remove_const_t<T>;
    return detail::with_members(a, [&](auto&... of_a) {
        return detail::with_members(b, [&](auto&... of_b) {
            return (visit(fields<Bare>[K], of_a, of_b,
                          FieldTraits<fields<Bare>[K].sparse, fields<Bare>[K].version != 1>()) &&
                    ...);
        });
    });
}

/// Calls `visit(field, a's member, b's member, traits)` for each field of two values of one type, until
/// a call gives false. It says whether none did.
template <class T>
SALVO_INLINE bool each_field(T& a, auto& b, auto visit) {
    return detail::each_field(a, b, visit, std::make_index_sequence<field_count<std::remove_const_t<T>>>());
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
