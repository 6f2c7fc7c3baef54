// The JSON of each kind of value.
#pragma once

#include "../difference.hpp"
#include "output.hpp"
#include "reading.hpp"

#include <algorithm>
#include <limits>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::json {

/// The rule for a type has:
///
///     static void write(Output&, const T&);
///     static bool read(const Node&, T&, Reading&);   // over a value that holds the defaults
template <class T>
struct Form : Unsavable<T> {};

// These two are not inline, so that `extern template` spares a file the whole form of a type.

template <class T>
SALVO_COLD void write(Output& out, const T& value) {
    Form<T>::write(out, value);
}

template <class T>
SALVO_COLD bool read(const Node& node, T& value, Reading& reading) {
    if (!Form<T>::read(node, value, reading)) return false;
    if constexpr (OneOf<T, Fan, Ring, Spiral, Crown>)
        if (std::get<0>(detail::members_of(value)) == 0) warn_of_no_shots(node, fields<T>[0].name, reading);
    if constexpr (HasRules<T>)
        return detail::valid(value, static_cast<Validation&>(reading));
    else
        return true;
}

/// The name of one of salvo's own types, whose units are known. It is empty for any other.
template <class T>
inline constexpr std::string_view our_name = Ours<T> ? type_name<T> : std::string_view();

template <>
struct Form<bool> {
    static void write(Output& out, bool value) { out.boolean(value); }
    static bool read(const Node& node, bool& value, Reading& reading) {
        if (node.kind() != Node::boolean) return expected("true or false", node, reading);
        value = node.text() == "true";
        return true;
    }
};

/// JavaScript would round an integer of 64 bits, so that is a string.
template <Number T>
struct Form<T> {
    using Integer = NumberOf<T>;

    static void write(Output& out, T value) {
        if constexpr (sizeof(T) == 8)
            out.string(detail::scalar_text(value));
        else
            out.integer(static_cast<Integer>(value), std::is_signed_v<Integer>);
    }
    static bool read(const Node& node, T& value, Reading& reading) {
        using Range = std::numeric_limits<Integer>;
        u64 bits = 0;
        if (!read_integer(node, (Range::min)(), (Range::max)(), bits, reading)) return false;
        value = static_cast<T>(static_cast<Integer>(bits));
        return true;
    }
};

template <>
struct Form<Fixed> {
    static void write(Output& out, Fixed value) { out.fixed(value); }
    static bool read(const Node& node, Fixed& value, Reading& reading) { return read_fixed(node, value, reading); }
};

template <NamedEnum T>
struct Form<T> {
    static void write(Output& out, T value) { out.string(detail::scalar_text(value)); }
    static bool read(const Node& node, T& value, Reading& reading) {
        if (node.kind() != Node::string)
            return expected(words("a name such as \"", fields<T>[0].name, "\""), node, reading);
        const std::size_t index = find_name(fields<T>, node.text());
        if (index == field_count<T>) return unknown("name", node.text(), fields<T>, reading);
        value = static_cast<T>(index);
        return true;
    }
};

template <class T>
struct Form<std::optional<T>> {
    static_assert(!requires(T inner) { inner = std::nullopt; }, "salvo: JSON cannot tell nested optionals apart");

    static void write(Output& out, const std::optional<T>& value) { value ? json::write(out, *value) : out.null(); }
    static bool read(const Node& node, std::optional<T>& value, Reading& reading) {
        if (node.kind() != Node::null)
            return json::read(node, value ? *value : value.emplace(detail::blank<T>()), reading);
        value.reset();
        return true;
    }
};

/// `{"Fan": {...}}`, or just `"Single"` for an alternative that holds nothing.
template <class... Any>
struct Form<std::variant<Any...>> {
    using T = std::variant<Any...>;
    static constexpr std::size_t count = sizeof...(Any);

    static void write(Output& out, const T& value) {
        with_index<count>(value.index(), [&]<std::size_t K>() {
            if constexpr (std::is_empty_v<std::variant_alternative_t<K, T>>) {
                out.string(name(K));
            } else {
                out.open(Output::object);
                out.key(name(K));
                json::write(out, *std::get_if<K>(&value));
                out.close(Output::object);
            }
        });
    }

    static bool read(const Node& node, T& value, Reading& reading) {
        std::array<std::string, count> texts;
        std::array<Field, count> names;
        for (std::size_t i = 0; i < count; ++i) {
            texts[i] = name(i);
            names[i] = {texts[i]};
        }
        std::size_t index = 0;
        Node content;
        if (!match_alternative(node, names, index, content, reading)) return false;

        return each_index<count>([&]<std::size_t K>() -> bool {
            using Held = std::variant_alternative_t<K, T>;
            if (K != index) return true;
            Held& held = detail::hold<K>(value);
            if (std::is_empty_v<Held> && (!content || content.kind() == Node::null)) return true;
            if (!content) return reading.fault("\"", texts[K], "\" needs its value: {\"", texts[K], "\": ...}");
            if (!json::read(content, held, reading)) return refuse_field(our_name<Held>, texts[K], reading);
            return true;
        });
    }

private:
    static std::string name(std::size_t index) { return detail::alternative_name(std::type_identity<T>(), index); }
};

void write_items(Output& out, const auto& list, std::size_t count) {
    out.open(Output::list);
    for (std::size_t i = 0; i < count; ++i) json::write(out, list[i]);
    out.close(Output::list);
}

template <Array T>
struct Form<T> {
    static constexpr std::size_t length = ArrayOf<T>::length;
    /// A mover's slows are followed by zeros, which no one wants to read or type.
    static constexpr bool padded = std::is_same_v<typename ArrayOf<T>::Item, Slow>;

    static void write(Output& out, const T& list) {
        std::size_t count = length;
        if constexpr (padded)
            while (count != 0 && list[count - 1] == Slow{}) --count;
        json::write_items(out, list, count);
    }
    static bool read(const Node& node, T& list, Reading& reading) {
        if (node.kind() != Node::array) return expected("a list", node, reading);
        if (const std::size_t count = node.count(); padded ? count > length : count != length)
            return reading.fault("expected ", padded ? "at most " : "", length, " items, found ", count);
        if constexpr (padded)
            for (Slow& slow : list) slow = {};
        std::size_t index = 0;
        for (const Node item : node) {
            if (!json::read(item, list[index], reading)) return reading.at(index);
            ++index;
        }
        return true;
    }
};

template <class Item, class Allocator>
struct Form<std::vector<Item, Allocator>> {
    static void write(Output& out, const std::vector<Item, Allocator>& list) {
        json::write_items(out, list, list.size());
    }
    static bool read(const Node& node, std::vector<Item, Allocator>& list, Reading& reading) {
        if (node.kind() != Node::array) return expected("a list", node, reading);
        const auto make_item = item_maker(list);
        list.clear();
        if constexpr (OneOf<Item, SavedShot<2>, SavedShot<3>>) {
            // A shot is a hundred times the size of "{}", so the limit on a pool is applied before they are made.
            const std::size_t count = node.count();
            if (count > reading.most_shots)
                return reading.fault(count, " shots are past the limit of ", reading.most_shots,
                                     " slots; salvo::Limits can raise that");
            list.reserve(count);
        }
        for (const Node item : node) {
            Item& added = list.emplace_back(make_item());
            // A pool's shots are only listed until the pool is made, and that is counted instead.
            const u64 memory = OneOf<Item, SavedShot<2>, SavedShot<3>> ? 0 : sizeof(Item) + detail::reserved_by(added);
            if (!reading.reserve(memory) || !json::read(item, added, reading)) return reading.at(list.size() - 1);
        }
        return true;
    }

private:
    static auto item_maker([[maybe_unused]] const std::vector<Item, Allocator>& list) {
        if constexpr (requires { Item::starts_as_first; })
            return [first = list.front()] { return first; };
        else
            return detail::blank<Item>;
    }
};

// A sparse field is left out while it has its `unset` value. That is the default of the struct that it is in, though a
// struct around that one may have set another.

template <bool Sparse, class T>
SALVO_COLD void write_field(Output& out, const Field& field, const T& value, [[maybe_unused]] const T& unset) {
    if constexpr (Sparse)
        if (Fault unread; detail::same(value, unset, unread)) return;
    out.key(field.name);
    json::write(out, value);
}

template <bool Sparse, class T>
SALVO_COLD bool read_field(const Node& node, std::string_view type, const Field& field, T& value,
                           [[maybe_unused]] T& unset, Reading& reading) {
    if (node) return json::read(node, value, reading) || refuse_field(type, field.name, reading);
    if constexpr (Sparse) std::swap(value, unset);
    return true;
}

template <Struct T>
struct Form<T> {
    static void write(Output& out, const T& value) {
        const auto& defaults = defaults_for(value);
        out.open(Output::object);
        detail::each_field(value, defaults,
                           [&](const Field& field, const auto& member, const auto& unset, auto traits) {
                               json::write_field<decltype(traits)::sparse>(out, field, member, unset);
                               return true;
                           });
        out.close(Output::object);
    }

    static bool read(const Node& node, T& value, Reading& reading) {
        std::array<Node, field_count<T>> given{};
        Node stray;
        if (!match_keys(node, fields<T>, given, stray, reading)) return false;
        auto&& defaults = defaults_for(value);
        const Node* next = given.data();
        const auto read_next = [&](const Field& field, auto& member, auto& unset, auto traits) {
            return json::read_field<decltype(traits)::sparse>(*next++, our_name<T>, field, member, unset, reading);
        };
        if (!detail::each_field(value, defaults, read_next)) return false;
        if constexpr (std::is_same_v<T, Rng>)
            if (given[0] && !given[1]) value = Rng(std::get<0>(members_of(value)));  // a seed alone starts a stream
        // Unknown keys are refused last, so that a newer file is refused for its version and not for its new keys.
        if (stray) return refuse_key(stray, fields<T>, reading);
        return true;
    }

private:
    /// Only a sparse field needs its default, so a struct with none may have no default constructor.
    static decltype(auto) defaults_for([[maybe_unused]] auto& value) {
        if constexpr (std::any_of(fields<T>.begin(), fields<T>.end(), [](const Field& field) { return field.sparse; }))
            return detail::blank<T>();
        else
            return value;
    }
};

template <HasStandin T>
struct Form<T> {
    using Standin = Access::Standin<T>;

    static void write(Output& out, const T& value) { json::write(out, Standin::of(value)); }
    static bool read(const Node& node, T& value, Reading& reading) {
        PlainOf<T> plain{};
        // A field that is left out of a small value keeps what the value has. A pool starts empty instead, because its
        // lists have to agree with each other.
        if constexpr (std::is_trivially_copyable_v<T>) plain = Standin::of(value);
        if constexpr (requires { Standin::prepare(plain, value, reading); })
            if (!Standin::prepare(plain, value, reading)) return false;
        if constexpr (OneOf<T, Shots<2>, Shots<3>>)
            reading.most_shots = greater(reading.limits.capacity, value.capacity());
        return json::read(node, plain, reading) && Standin::put(plain, value, reading);
    }
};

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template void write(Output&, const Fire&);
SALVO_INSTANTIATE template void write(Output&, const Emitter&);
SALVO_INSTANTIATE template void write(Output&, const Shots<2>&);
SALVO_INSTANTIATE template void write(Output&, const Shots<3>&);
SALVO_INSTANTIATE template bool read(const Node&, Fire&, Reading&);
SALVO_INSTANTIATE template bool read(const Node&, Emitter&, Reading&);
SALVO_INSTANTIATE template bool read(const Node&, Shots<2>&, Reading&);
SALVO_INSTANTIATE template bool read(const Node&, Shots<3>&, Reading&);
#endif

/// The types that nlohmann/json is taught to convert.
template <class T>
inline constexpr bool is_core = Ours<T> || HasStandin<T> || OneOf<T, Fixed, Vec<1>, Vec<2>, Vec<3>, Pattern>;

template <class T>
concept Convertible = is_core<T> || Described<T>;

/// Any `nlohmann::basic_json`.
template <class T>
concept BasicJson = requires {
    typename T::json_pointer;
    typename T::other_error;
};

/// Makes a `T` from `reading.document`.
template <class T>
Result<T> read_root(Reading& reading) {
    Result<T> result = detail::blank<T>();
    if (json::read(reading.document.root(), *result, reading))
        reading.warnings.attach_to(result);
    else
        result = reading.error();
    return result;
}

}  // namespace detail::json
}  // namespace SALVO_ABI
}  // namespace salvo
