// Finds where two values differ, for each kind of value.
#pragma once

#include "fixed_text.hpp"
#include "plain_pool.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The rule for a type has `static bool same(const T&, const T&, Fault&)`.
template <class T>
struct Compare : Unsavable<T> {};

template <class T>
SALVO_NOINLINE bool same(const T& a, const T& b, Fault& fault) {
    return Compare<T>::same(a, b, fault);
}

/// What JSON and messages call an alternative of a variant: its type's name, or else its index.
template <class... Any>
std::string alternative_name(std::type_identity<std::variant<Any...>> /*variant*/, std::size_t index) {
    constexpr std::array<Field, sizeof...(Any)> names{Field{root_name<Any>()}...};
    if (index >= names.size() || names[index].name.empty()) return words(index);
    for (std::size_t other = 0; other < index; ++other)
        if (names[other].name == names[index].name) return words(index);
    return std::string(names[index].name);
}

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

template <Scalar T>
struct Compare<T> {
    static bool same(const T& a, const T& b, Fault& fault) {
        if (a == b) return true;
        return fault(detail::scalar_text(a), " vs ", detail::scalar_text(b));
    }
};

template <class T>
struct Compare<std::optional<T>> {
    static bool same(const std::optional<T>& a, const std::optional<T>& b, Fault& fault) {
        if (a && b) return detail::same(*a, *b, fault);
        if (a || b) return fault(text(a), " vs ", text(b));
        return true;
    }

private:
    static std::string text(const std::optional<T>& value) {
        if constexpr (Scalar<T>)
            if (value) return detail::scalar_text(*value);
        return value ? "present" : "absent";
    }
};

template <class... Any>
struct Compare<std::variant<Any...>> {
    using T = std::variant<Any...>;

    static bool same(const T& a, const T& b, Fault& fault) {
        const auto name = [](const T& value) {
            return detail::alternative_name(std::type_identity<T>(), value.index());
        };
        if (a.index() != b.index()) return fault(name(a), " vs ", name(b));
        return each_index<sizeof...(Any)>([&]<std::size_t K>() -> bool {
            if (K == a.index() && !detail::same(*std::get_if<K>(&a), *std::get_if<K>(&b), fault))
                return fault.in(name(a));
            return true;
        });
    }
};

template <class List>
bool same_items(const List& a, const List& b, std::size_t count, Fault& fault) {
    for (std::size_t i = 0; i < count; ++i)
        if (!detail::same(a[i], b[i], fault)) return fault.at(i);
    return true;
}

template <Array T>
struct Compare<T> {
    static bool same(const T& a, const T& b, Fault& fault) {
        return detail::same_items(a, b, ArrayOf<T>::length, fault);
    }
};

template <class Item, class Allocator>
struct Compare<std::vector<Item, Allocator>> {
    static bool same(const std::vector<Item, Allocator>& a, const std::vector<Item, Allocator>& b, Fault& fault) {
        if (!detail::same_items(a, b, lesser(a.size(), b.size()), fault)) return false;
        if (a.size() != b.size()) return fault("length ", a.size(), " vs ", b.size());
        return true;
    }
};

template <Struct T>
struct Compare<T> {
    static bool same(const T& a, const T& b, Fault& fault) {
        return detail::each_field(a, b, [&](const Field& field, const auto& ours, const auto& theirs, auto) -> bool {
            if (!detail::same(ours, theirs, fault)) return fault.in(field.name);
            return true;
        });
    }
};

template <HasStandin T>
struct Compare<T> {
    static bool same(const T& a, const T& b, Fault& fault) {
        return detail::same(Access::Standin<T>::of(a), Access::Standin<T>::of(b), fault);
    }
};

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
