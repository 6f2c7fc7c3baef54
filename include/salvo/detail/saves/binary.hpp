// The bytes of each kind of value.
#pragma once

#include "bytes.hpp"
#include "catalog.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The rule for a type has:
///
///     static constexpr u64 shape;                     // a hash of its layout in version 1
///     static constexpr std::size_t least;             // the fewest bytes that a value takes
///     static constexpr bool simple;                   // whether any `least` bytes are a value, and none takes more
///     static std::size_t bound(const T*);             // the most that it can take without reallocating
///     static void save(const T&, auto& out);          // to a Writer, a Counter or, for a small value, a Cursor
///     static bool validate(Reader&, T* target, Validation&);  // reads past one value, and changes no state
///     static void load(Reader&, T&);                  // reads a value that `validate` passed, so it cannot fail
///
/// A pointer is null for a value that does not exist yet, such as one past the end of a vector.
template <class T>
struct Binary : Unsavable<T> {};

/// Hashes numbers and text, in order.
template <class... Pieces>
[[nodiscard]] constexpr u64 shape_of(Pieces... pieces) noexcept {
    u64 hash = 0;
    const auto add = [&]<class Piece>(Piece piece) {
        if constexpr (std::is_integral_v<Piece>) {
            hash = mix64(hash ^ static_cast<u64>(piece));
        } else {
            for (const char c : std::string_view(piece)) hash = mix64(hash ^ static_cast<unsigned char>(c));
            hash = mix64(hash);
        }
    };
    (add(pieces), ...);
    return hash;
}

// These two are apart, since every field that is read has a call of one.
SALVO_COLD inline Refusal refuse_size(u64 size, std::size_t left, Fault& fault) {
    return fault("it needs ", size, " bytes, and only ", left, " are left");
}
SALVO_COLD inline Refusal refuse_choice(u32 index, std::size_t count, Fault& fault) {
    return fault(index, " is not from 0 to ", count - 1);
}

inline bool has_bytes(const Reader& in, u64 size, Fault& fault) {
    if (size > in.left()) [[unlikely]]
        return refuse_size(size, in.left(), fault);
    return true;
}

/// Reads a small value that is no part of the game's state yet, if it is valid.
template <class T>
bool validate_and_load(Reader& in, T& value, Validation& validation) {
    Reader again = in;
    if (!Binary<T>::validate(in, nullptr, validation)) return false;
    Binary<T>::load(again, value);
    return true;
}

/// Reads a number that picks one of `count` things.
template <class Index>
bool validate_choice(Reader& in, Index& index, std::size_t count, Fault& fault) {
    if (!has_bytes(in, sizeof index, fault)) return false;
    index = in.get<Index>();
    if (index >= count) [[unlikely]]
        return refuse_choice(index, count, fault);
    return true;
}

template <class T, std::size_t Size, bool Simple>
struct FixedSize {
    static constexpr std::size_t least = Size;
    static constexpr bool simple = Simple;

    static std::size_t bound(const T* /*value*/) noexcept { return Size; }
};

template <class T, std::size_t Size>
struct AnyBytes : FixedSize<T, Size, true> {
    static bool validate(Reader& in, T* /*target*/, Validation& validation) {
        if (!has_bytes(in, Size, validation)) return false;
        in.take(Size);
        return true;
    }
};

template <Number T>
struct Binary<T> : AnyBytes<T, sizeof(T)> {
    static constexpr u64 shape = shape_of(std::is_signed_v<NumberOf<T>> ? "signed" : "unsigned", sizeof(T));

    static void save(const T& value, auto& out) noexcept { out.put(static_cast<NumberOf<T>>(value)); }
    static void load(Reader& in, T& value) noexcept { value = static_cast<T>(in.get<NumberOf<T>>()); }
};

template <>
struct Binary<Fixed> : AnyBytes<Fixed, 8> {
    static constexpr u64 shape = shape_of("Fixed");

    static void save(const Fixed& value, auto& out) noexcept { out.put(value.raw()); }
    static void load(Reader& in, Fixed& value) noexcept { value = Fixed::from_raw(in.get<i64>()); }
};

/// One of `Count` values, saved as an `Index`.
template <class T, class Index, std::size_t Count>
struct Choice : FixedSize<T, sizeof(Index), false> {
    static void save(const T& value, auto& out) noexcept { out.put(static_cast<Index>(value)); }
    static bool validate(Reader& in, T* /*target*/, Validation& validation) {
        Index index = 0;
        return validate_choice(in, index, Count, validation);
    }
    static void load(Reader& in, T& value) noexcept { value = static_cast<T>(in.get<Index>()); }
};

template <>
struct Binary<bool> : Choice<bool, std::uint8_t, 2> {
    static constexpr u64 shape = shape_of("bool");
};

template <NamedEnum T>
struct Binary<T> : Choice<T, u32, field_count<T>> {
    static constexpr u64 shape = [] {
        u64 hash = shape_of("enum");
        for (const Field& value : fields<T>)
            if (value.version == 1) hash = shape_of(hash, value.name);
        return hash;
    }();

    static bool validate(Reader& in, T* /*target*/, Validation& validation) {
        std::size_t known = field_count<T>;
        if constexpr (last_version<T> > 1)
            while (fields<T>[known - 1].version > in.version) --known;
        u32 index = 0;
        return validate_choice(in, index, known, validation);
    }
};

template <class T>
struct Binary<std::optional<T>> {
    static constexpr u64 shape = shape_of("optional", Binary<T>::shape);
    static constexpr std::size_t least = 1;
    static constexpr bool simple = false;

    static std::size_t bound(const std::optional<T>* value) { return 1 + Binary<T>::bound(held(value)); }
    static void save(const std::optional<T>& value, auto& out) {
        Binary<bool>::save(value.has_value(), out);
        if (value) Binary<T>::save(*value, out);
    }
    static bool validate(Reader& in, std::optional<T>* target, Validation& validation) {
        std::uint8_t present = 0;
        return validate_choice(in, present, 2, validation) &&
               (present == 0 || Binary<T>::validate(in, held(target), validation));
    }
    static void load(Reader& in, std::optional<T>& value) {
        if (in.get<std::uint8_t>() == 0) return value.reset();
        if (!value) value.emplace(detail::blank<T>());
        Binary<T>::load(in, *value);
    }

private:
    static auto* held(auto* value) noexcept { return value && *value ? &**value : nullptr; }
};

template <class... Any>
struct Binary<std::variant<Any...>> {
    using T = std::variant<Any...>;
    static_assert(sizeof...(Any) <= 256, "salvo: a variant has at most 256 alternatives");

    /// Only that has gained alternatives, and a game's own variant may list those anywhere.
    static constexpr bool is_pattern = std::is_same_v<T, Pattern>;

    static constexpr u64 shape = [] {
        u64 hash = shape_of("variant");
        ((hash = added_in<Any> == 1 || !is_pattern ? mix64(hash ^ Binary<Any>::shape) : hash), ...);
        return hash;
    }();
    static constexpr std::size_t least = 1;
    static constexpr bool simple = false;

    static std::size_t bound(const T* value) {
        std::size_t most = 0;
        for (std::size_t index = 0; index < sizeof...(Any); ++index)
            with(index, [&]<std::size_t K>() { most = greater(most, Rule<K>::bound(std::get_if<K>(value))); });
        return 1 + most;
    }
    static void save(const T& value, auto& out) {
        out.put(static_cast<std::uint8_t>(value.index()));
        with(value.index(), [&]<std::size_t K>() { Rule<K>::save(*std::get_if<K>(&value), out); });
    }
    static bool validate(Reader& in, T* target, Validation& validation) {
        std::uint8_t index = 0;
        const std::size_t known = ((!is_pattern || added_in<Any> <= in.version ? 1U : 0U) + ...);
        bool good = validate_choice(in, index, known, validation);
        if (good)
            with(index, [&]<std::size_t K>() { good = Rule<K>::validate(in, std::get_if<K>(target), validation); });
        return good;
    }
    static void load(Reader& in, T& value) {
        with(in.get<std::uint8_t>(), [&]<std::size_t K>() { Rule<K>::load(in, detail::hold<K>(value)); });
    }

private:
    template <std::size_t K>
    using Rule = Binary<std::variant_alternative_t<K, T>>;

    static void with(std::size_t index, auto visit) { detail::with_index<sizeof...(Any)>(index, visit); }
};

/// Validates `count` items. The first `known` of them exist already, in `list`.
template <class Item>
bool validate_items(Reader& in, u64 count, auto* list, std::size_t known, Validation& validation) {
    if (!has_bytes(in, count * Binary<Item>::least, validation)) return false;
    if constexpr (Binary<Item>::simple) {
        in.take(static_cast<std::size_t>(count * Binary<Item>::least));
    } else {
        for (std::size_t i = 0; i < count; ++i)
            if (!Binary<Item>::validate(in, i < known ? &(*list)[i] : nullptr, validation)) return validation.at(i);
    }
    return true;
}

template <Array T>
struct Binary<T> {
    using Item = typename ArrayOf<T>::Item;
    static constexpr std::size_t length = ArrayOf<T>::length;

    static constexpr u64 shape = shape_of("array", length, Binary<Item>::shape);
    static constexpr std::size_t least = length * Binary<Item>::least;
    static constexpr bool simple = Binary<Item>::simple;

    static std::size_t bound([[maybe_unused]] const T* list) {
        std::size_t sum = simple ? least : 0;
        if constexpr (!simple)
            for (std::size_t i = 0; i != length; ++i) sum += Binary<Item>::bound(list ? &(*list)[i] : nullptr);
        return sum;
    }
    static void save(const T& list, auto& out) {
        each_item([&](std::size_t i) { Binary<Item>::save(list[i], out); });
    }
    static bool validate(Reader& in, T* target, Validation& validation) {
        return detail::validate_items<Item>(in, length, target, target ? length : 0, validation);
    }
    static void load(Reader& in, T& list) {
        each_item([&](std::size_t i) { Binary<Item>::load(in, list[i]); });
    }

private:
    static void each_item(auto visit) {
        if constexpr (simple && length <= 3) {
            SALVO_UNROLL
            for (std::size_t i = 0; i != length; ++i) visit(i);
        } else {
            for (std::size_t i = 0; i != length; ++i) visit(i);
        }
    }
};

template <class Item, class Allocator>
struct Binary<std::vector<Item, Allocator>> {
    using T = std::vector<Item, Allocator>;
    static_assert(!std::is_same_v<Item, bool>, "salvo: std::vector<bool> holds no bools; use std::uint8_t");
    static_assert(Binary<Item>::least > 0, "salvo: a vector's items must hold something; save their count instead");

    static constexpr u64 shape = shape_of("vector", Binary<Item>::shape);
    static constexpr std::size_t least = 8;
    static constexpr bool simple = false;

    static std::size_t bound(const T* list) {
        if (!list) return 8;
        std::size_t sum = 8 + (list->capacity() - list->size()) * Binary<Item>::bound(nullptr);
        for (const Item& item : *list) sum += Binary<Item>::bound(&item);
        return sum;
    }
    static void save(const T& list, auto& out) {
        out.put(u64{list.size()});
        for (const Item& item : list) Binary<Item>::save(item, out);
    }
    static bool validate(Reader& in, T* target, Validation& validation) {
        if (!has_bytes(in, 8, validation)) return false;
        const u64 count = in.get<u64>();
        if (count > in.left() / Binary<Item>::least)
            return validation.fault(count, " items do not fit in the ", in.left(), " bytes that are left");
        const std::size_t known = target ? target->size() : 0;
        return validation.reserve((count - lesser<u64>(count, known)) * sizeof(Item)) &&
               detail::validate_items<Item>(in, count, target, known, validation);
    }
    static void load(Reader& in, T& list) {
        const auto count = static_cast<std::size_t>(in.get<u64>());
        if constexpr (std::is_same_v<Item, u8>) {
            const auto* const bytes = reinterpret_cast<const u8*>(in.take(count));
            return list.assign(bytes, bytes + count);
        }
        while (list.size() > count) list.pop_back();
        list.reserve(count);
        for (Item& item : list) Binary<Item>::load(in, item);
        // One at a time, since a blank item may hold a far larger pool than the saved one.
        while (list.size() < count) Binary<Item>::load(in, list.emplace_back(detail::blank<Item>()));
    }
};

/// The rule for a struct, whose fields are numbered `K...`.
template <class T, class = std::make_index_sequence<field_count<T>>, class = MemberTypes<T>>
struct EachField;

template <class T, std::size_t... K, class... Member>
struct EachField<T, std::index_sequence<K...>, TypeList<Member...>> {
    template <std::size_t Index>
    static constexpr u32 since = fields<T>[Index].version;

    static constexpr u64 shape = [] {
        u64 hash = shape_of("struct", type_name<T>);
        ((hash = since<K> == 1 ? mix64(hash ^ shape_of(fields<T>[K].name, Binary<Member>::shape)) : hash), ...);
        return hash;
    }();
    static constexpr std::size_t least = ((since<K> == 1 ? Binary<Member>::least : 0) + ... + 0);
    static constexpr bool simple = (Binary<Member>::simple && ... && (!HasRules<T> && last_version<T> == 1));

    static std::size_t bound(const T* value) {
        if (value == nullptr) return (Binary<Member>::bound(nullptr) + ... + 0);
        return detail::with_members(
            *value, [](const Member&... member) { return (Binary<Member>::bound(&member) + ... + std::size_t{0}); });
    }
    static void save(const T& value, [[maybe_unused]] auto& out) {
        detail::with_members(value, [&](const Member&... member) {
            ((is_in<K>(out.version) ? Binary<Member>::save(member, out) : void()), ...);
        });
    }
    static bool validate(Reader& in, T* target, Validation& validation) {
        [[maybe_unused]] Reader again = in;
        [[maybe_unused]] std::array<void*, sizeof...(K)> targets{};
        if (target) detail::with_members(*target, [&](Member&... member) { targets = {&member...}; });
        if (!(validate_field<K>(in, static_cast<Member*>(targets[K]), validation) && ...)) return false;
        if constexpr (HasRules<T>) {
            T value;
            load(again, value);
            return detail::valid(value, validation);
        } else {
            return true;
        }
    }
    static void load([[maybe_unused]] Reader& in, T& value) {
        if constexpr (last_version<T> == 1) {
            detail::with_members(value, [&](Member&... member) { (Binary<Member>::load(in, member), ...); });
        } else {
            detail::with_members(defaults_of<T>(), [&](const Member&... unset) {
                detail::with_members(value, [&](Member&... member) { (load_field<K>(in, member, unset), ...); });
            });
        }
    }

private:
    /// Whether a version of the format has a field.
    template <std::size_t Index>
    static constexpr bool is_in(u32 version) noexcept {
        return since<Index> == 1 || since<Index> <= version;
    }

    template <std::size_t Index, class Value>
    static bool validate_field(Reader& in, Value* target, Validation& validation) {
        if (!is_in<Index>(in.version) || Binary<Value>::validate(in, target, validation)) return true;
        return validation.in(fields<T>[Index].name);
    }

    template <std::size_t Index, class Value>
    static void load_field(Reader& in, Value& member, const Value& unset) {
        if (is_in<Index>(in.version))
            Binary<Value>::load(in, member);
        else
            member = unset;
    }
};

template <Struct T>
struct Binary<T> : EachField<T> {};

template <HasStandin T>
struct Binary<T> {
    using Standin = Access::Standin<T>;
    using Rule = Binary<PlainOf<T>>;

    static constexpr u64 shape = Rule::shape;
    static constexpr std::size_t least = Rule::least;
    static constexpr bool simple = false;

    static std::size_t bound(const T* /*value*/) { return Rule::bound(nullptr); }
    static void save(const T& value, auto& out) { Rule::save(Standin::of(value), out); }
    static bool validate(Reader& in, T* /*target*/, Validation& validation) {
        Reader again = in;
        T trial;
        return Rule::validate(in, nullptr, validation) && put(again, trial, validation);
    }
    static void load(Reader& in, T& value) {
        Validation passed;
        put(in, value, passed);
    }

private:
    static bool put(Reader& in, T& value, Validation& validation) {
        PlainOf<T> plain;
        Rule::load(in, plain);
        return Standin::put(plain, value, validation);
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
