// The JSON of each kind of value.
#pragma once

#include "../../../result.hpp"
#include "../difference.hpp"
#include "names.hpp"
#include "number.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::json {

/// The rule for a type has:
///
///     template <class Json> static void write(Json&, const T&);
///     static bool read(const Node&, T&, Vetting&);   // over a value that holds the defaults
template <class T>
struct Form : Unsavable<T> {};

template <class Json, class T>
void write(Json& out, const T& value) {
    Form<T>::write(out, value);
}

template <class T>
bool read(const Node& node, T& value, Vetting& vetting) {
    if (!Form<T>::read(node, value, vetting)) return false;
    if constexpr (HasRules<T>)
        return detail::sound(value, vetting);
    else
        return true;
}

template <>
struct Form<bool> {
    static void write(auto& out, bool value) { out = value; }
    static bool read(const Node& node, bool& value, Vetting& vetting) {
        value = node.text == "true";
        return node.kind == Node::boolean || expected("true or false", node, vetting);
    }
};

/// JavaScript would round an integer of 64 bits, so that is a string.
template <Number T>
struct Form<T> {
    using Integer = NumberOf<T>;

    static void write(auto& out, T value) {
        if constexpr (sizeof(T) == 8)
            out = detail::scalar_text(value);
        else
            out = static_cast<Integer>(value);
    }
    static bool read(const Node& node, T& value, Vetting& vetting) {
        using Range = std::numeric_limits<Integer>;
        u64 bits = 0;
        if (!read_integer(node, (Range::min)(), (Range::max)(), bits, vetting)) return false;
        return value = static_cast<T>(static_cast<Integer>(bits)), true;
    }
};

template <>
struct Form<Fixed> {
    /// A double holds any 15 digits, but not every printer finds the shortest form, so the round trip is tried.
    template <class Json>
    static void write(Json& out, Fixed value) {
        const std::string text = fixed_text(value);
        const std::size_t digits = text.size() - text.starts_with('-') - (text.find('.') < text.size());
        out = Json::parse(text, nullptr, false);
        const std::string dumped = out.dump();
        const Decimal printed = read_decimal(dumped.data(), dumped.size());
        if (digits > 15 || !printed.valid || !printed.fits_raw() || printed.raw() != value.raw()) out = text;
    }
    static bool read(const Node& node, Fixed& value, Vetting& vetting) { return read_fixed(node, value, vetting); }
};

template <NamedEnum T>
struct Form<T> {
    static void write(auto& out, T value) { out = detail::scalar_text(value); }
    static bool read(const Node& node, T& value, Vetting& vetting) {
        if (node.kind != Node::string)
            return expected(words("a name such as \"", fields<T>[0].name, "\""), node, vetting);
        const std::size_t index = find_name(fields<T>, node.text);
        if (index == field_count<T>) return unknown("name", node.text, fields<T>, vetting);
        return value = static_cast<T>(index), true;
    }
};

template <class T>
struct Form<std::optional<T>> {
    static_assert(!requires(T inner) { inner = std::nullopt; }, "salvo: JSON cannot tell nested optionals apart");

    static void write(auto& out, const std::optional<T>& value) {
        out = nullptr;
        if (value) json::write(out, *value);
    }
    static bool read(const Node& node, std::optional<T>& value, Vetting& vetting) {
        if (node.kind == Node::null) return value.reset(), true;
        return json::read(node, value ? *value : value.emplace(detail::blank<T>()), vetting);
    }
};

/// `{"Fan": {...}}`, or just `"Single"` for an alternative that holds nothing.
template <class... Any>
struct Form<std::variant<Any...>> {
    using T = std::variant<Any...>;
    static constexpr std::size_t count = sizeof...(Any);

    template <class Json>
    static void write(Json& out, const T& value) {
        with_index<count>(value.index(), [&]<std::size_t K>() {
            if constexpr (std::is_empty_v<std::variant_alternative_t<K, T>>)
                out = name(K);
            else
                json::write((out = Json::object())[name(K)], *std::get_if<K>(&value));
        });
    }

    static bool read(const Node& node, T& value, Vetting& vetting) {
        const bool bare = node.kind == Node::string;
        if (node.kind == Node::object && node.items.size() != 1)
            return vetting.because("expected one key that names its kind, as in {\"", name(count - 1),
                                   "\": ...}, found ",
                                   node.items.empty() ? "none"
                                                      : words("\"", excerpt(node.items[1].key), "\" beside \"",
                                                              excerpt(node.items[0].key), "\""));
        if (!bare && node.kind != Node::object) return expected("a name, or an object with one key", node, vetting);

        std::array<std::string, count> texts;
        std::array<Field, count> names;
        for (std::size_t i = 0; i < count; ++i) names[i] = {texts[i] = name(i)};
        const std::string& typed = bare ? node.text : node.items[0].key;
        const std::size_t index = find_name(names, typed);
        if (index == count) return unknown("name", typed, names, vetting);

        return each_index<count>([&]<std::size_t K>() {
            if (K != index) return true;
            auto& held = detail::hold<K>(value);
            if (std::is_empty_v<std::variant_alternative_t<K, T>> && (bare || node.items[0].kind == Node::null))
                return true;
            if (bare) return vetting.because("\"", texts[K], "\" needs its value: {\"", texts[K], "\": ...}");
            return json::read(node.items[0], held, vetting) || vetting.in(texts[K]);
        });
    }

private:
    static std::string name(std::size_t index) { return detail::alternative_name(std::type_identity<T>(), index); }
};

template <class Json>
void write_items(Json& out, const auto& list, std::size_t count) {
    out = Json::array();
    for (std::size_t i = 0; i < count; ++i) json::write(out.emplace_back(), list[i]);
}

inline bool read_items(const Node& node, auto& list, Vetting& vetting) {
    for (std::size_t i = 0; i < node.items.size(); ++i)
        if (!json::read(node.items[i], list[i], vetting)) return vetting.at(i);
    return true;
}

template <Array T>
struct Form<T> {
    static constexpr std::size_t length = ArrayOf<T>::length;
    /// A mover's slows are followed by zeros, which no one wants to read or type.
    static constexpr bool padded = std::is_same_v<typename ArrayOf<T>::Item, Slow>;

    static void write(auto& out, const T& list) {
        std::size_t count = length;
        if constexpr (padded)
            while (count != 0 && list[count - 1] == Slow{}) --count;
        json::write_items(out, list, count);
    }
    static bool read(const Node& node, T& list, Vetting& vetting) {
        if (node.kind != Node::array) return expected("a list", node, vetting);
        if (padded ? node.items.size() > length : node.items.size() != length)
            return vetting.because("expected ", padded ? "at most " : "", length, " items, found ", node.items.size());
        if constexpr (padded)
            for (Slow& slow : list) slow = {};
        return json::read_items(node, list, vetting);
    }
};

template <class Item, class Allocator>
struct Form<std::vector<Item, Allocator>> {
    static void write(auto& out, const std::vector<Item, Allocator>& list) {
        json::write_items(out, list, list.size());
    }
    static bool read(const Node& node, std::vector<Item, Allocator>& list, Vetting& vetting) {
        if (node.kind != Node::array) return expected("a list", node, vetting);
        list.clear();
        for (const Node& item : node.items)
            if (!json::read(item, list.emplace_back(detail::blank<Item>()), vetting))
                return vetting.at(list.size() - 1);
        return true;
    }
};

template <Struct T>
struct Form<T> {
    template <class Json>
    static void write(Json& out, const T& value) {
        out = Json::object();
        each_index<field_count<T>>([&]<std::size_t K>() {
            if constexpr (fields<T>[K].sparse) {
                const T defaults = detail::blank<T>();
                if (Fault unread; detail::same(detail::field<K>(value), detail::field<K>(defaults), unread))
                    return true;
            }
            return json::write(out[std::string(fields<T>[K].name)], detail::field<K>(value)), true;
        });
    }

    static bool read(const Node& node, T& value, Vetting& vetting) {
        std::array<const Node*, field_count<T>> given{};
        const Node* stray = nullptr;
        if (!match_keys(node, fields<T>, given, stray, vetting)) return false;
        const bool good = each_index<field_count<T>>([&]<std::size_t K>() {
            if (given[K])
                return json::read(*given[K], detail::field<K>(value), vetting) || vetting.in(fields<T>[K].name);
            if constexpr (fields<T>[K].sparse) {
                T defaults = detail::blank<T>();  // those that `write` went by, not those of a struct around this one
                std::swap(detail::field<K>(value), detail::field<K>(defaults));
            }
            return true;
        });
        if constexpr (std::is_same_v<T, Rng>)
            if (good && given[0] && !given[1]) value = Rng(detail::field<0>(value));  // a seed alone starts a stream
        // Strays come last, so that a newer file is refused for its version and not for its new keys.
        return good && (!stray || unknown("key", stray->key, fields<T>, vetting));
    }
};

template <HasStandin T>
struct Form<T> {
    using Standin = Access::Standin<T>;

    static void write(auto& out, const T& value) { json::write(out, Standin::of(value)); }
    static bool read(const Node& node, T& value, Vetting& vetting) {
        PlainOf<T> plain{};
        // A small value's fields default one by one. A pool's lists only mean anything together.
        if constexpr (std::is_trivially_copyable_v<T>) plain = Standin::of(value);
        return json::read(node, plain, vetting) && Standin::put(plain, value, vetting);
    }
};

/// The types that nlohmann/json is taught to convert.
template <class T>
inline constexpr bool is_core = Ours<T> || HasStandin<T> || OneOf<T, Fixed, Vec<1>, Vec<2>, Vec<3>, Pattern>;

template <class T>
concept Convertible = is_core<T> || Described<T>;

template <class T>
Result<T> read_root(const Node& root, Limits limits) {
    Vetting vetting{{}, limits};
    Result<T> value = detail::blank<T>();
    if (!json::read(root, *value, vetting)) value = Error{vetting.text(root_name<T>())};
    return value;
}

}  // namespace detail::json
}  // namespace SALVO_ABI
}  // namespace salvo
