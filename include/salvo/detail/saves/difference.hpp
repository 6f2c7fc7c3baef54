// Finds where two values differ, for each kind of value.
#pragma once

#include "fixed_text.hpp"
#include "plain_pool.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// What JSON and messages call an alternative of a variant: its type's name, or else its index.
template <class... Any>
std::string alternative_name(std::type_identity<std::variant<Any...>> /*variant*/, std::size_t index) {
    constexpr std::array<Field, sizeof...(Any)> names{Field{root_name<Any>()}...};
    if (index >= names.size() || names[index].name.empty()) return words(index);
    for (std::size_t other = 0; other < index; ++other)
        if (names[other].name == names[index].name) return words(index);
    return std::string(names[index].name);
}

template <template <class...> class Template, class T>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template, Template<Arguments...>> = true;

template <class T>
concept Scalar = Number<T> || NamedEnum<T> || OneOf<T, bool, Fixed>;

template <Scalar T>
std::string scalar_text(T value) {
    if constexpr (std::is_same_v<T, bool>) {
        return value ? "true" : "false";
    } else if constexpr (std::is_same_v<T, Fixed>) {
        return fixed_text(value);
    } else if constexpr (NamedEnum<T>) {
        const auto index = static_cast<u32>(value);
        return index < field_count<T> ? words(fields<T>[index].name) : words(index);
    } else {
        return words(static_cast<NumberOf<T>>(value));
    }
}

/// Specialised for a type that is compared in a way of its own, with `static bool same(const T&, const T&, Fault&)`.
template <class T>
struct Compare {};

/// Says whether two values are the same. If not, the fault says where they first differ.
template <class T>
SALVO_COLD bool same(const T& a, const T& b, Fault& fault);

template <class List>
bool same_items(const List& a, const List& b, std::size_t count, Fault& fault) {
    for (std::size_t i = 0; i < count; ++i)
        if (!detail::same(a[i], b[i], fault)) return fault.at(i);
    return true;
}

template <class T>
std::string optional_text(const std::optional<T>& value) {
    if constexpr (Scalar<T>)
        if (value) return detail::scalar_text(*value);
    return value ? "present" : "absent";
}

template <class T>
bool same(const T& a, const T& b, Fault& fault) {
    if constexpr (requires { Compare<T>::same(a, b, fault); }) {
        return Compare<T>::same(a, b, fault);
    } else if constexpr (HasStandin<T>) {
        return detail::same(Access::Standin<T>::of(a), Access::Standin<T>::of(b), fault);
    } else if constexpr (Scalar<T>) {
        if (a != b) return fault(detail::scalar_text(a), " vs ", detail::scalar_text(b));
        return true;
    } else if constexpr (Struct<T>) {
        return detail::each_field(a, b, [&](const Field& field, const auto& ours, const auto& theirs, auto) -> bool {
            if (!detail::same(ours, theirs, fault)) return fault.in(field.name);
            return true;
        });
    } else if constexpr (Array<T>) {
        return detail::same_items(a, b, ArrayOf<T>::length, fault);
    } else if constexpr (is_a<std::vector, T>) {
        if (!detail::same_items(a, b, lesser(a.size(), b.size()), fault)) return false;
        if (a.size() != b.size()) return fault("length ", a.size(), " vs ", b.size());
        return true;
    } else if constexpr (is_a<std::optional, T>) {
        if (a && b) return detail::same(*a, *b, fault);
        if (a || b) return fault(detail::optional_text(a), " vs ", detail::optional_text(b));
        return true;
    } else if constexpr (is_a<std::variant, T>) {
        const auto name = [](const T& value) {
            return detail::alternative_name(std::type_identity<T>(), value.index());
        };
        if (a.index() != b.index()) return fault(name(a), " vs ", name(b));
        return each_index<std::variant_size_v<T>>([&]<std::size_t K>() -> bool {
            if (K == a.index() && !detail::same(*std::get_if<K>(&a), *std::get_if<K>(&b), fault))
                return fault.in(name(a));
            return true;
        });
    } else {
        [[maybe_unused]] const Unsavable<T> stops_the_build;
        return false;
    }
}

/// Shots come first and go by their slots, since a shot is likelier to be the cause than the free list is.
template <std::size_t N>
struct Compare<Shots<N>> {
    SALVO_COLD static bool same(const Shots<N>& first, const Shots<N>& second, Fault& fault) {
        SavedShots<N> a = Access::Standin<Shots<N>>::of(first), b = Access::Standin<Shots<N>>::of(second);
        if (!same_live(a.live, b.live, fault)) return fault.in("live");
        const std::size_t aged = greater(a.generations.size(), b.generations.size());
        a.generations.resize(aged);
        b.generations.resize(aged);
        return detail::same(a, b, fault);
    }

private:
    static bool same_live(std::span<const SavedShot<N>> a, std::span<const SavedShot<N>> b, Fault& fault) {
        for (std::size_t i = 0; i < greater(a.size(), b.size()); ++i) {
            const u32 slot = i < a.size() ? *a[i].index : SlotSet::none,
                      other = i < b.size() ? *b[i].index : SlotSet::none;
            if (slot != other)
                return fault(slot < other ? "present vs absent" : "absent vs present").at(lesser(slot, other));
            if (!detail::same(a[i].shot, b[i].shot, fault) || !detail::same(a[i], b[i], fault)) return fault.at(slot);
        }
        return true;
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
