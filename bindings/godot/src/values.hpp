// Godot's values, through its C interface. Methods are called by name, so no hash of one version is built in.
#pragma once

#include <gdextension_interface.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace glue {

inline GDExtensionInterfaceGetProcAddress find_in_godot = nullptr;

template <class Function>
Function godot_function(const char* name) {
    return reinterpret_cast<Function>(find_in_godot(name));
}

/// One of Godot's functions, which is looked up once.
#define SALVO_GODOT(Type, name)                                                                                        \
    [] {                                                                                                               \
        static const auto found = ::glue::godot_function<GDExtensionInterface##Type>(#name);                           \
        return found;                                                                                                  \
    }()

/// A String or a StringName, each of which is one pointer.
template <GDExtensionVariantType type>
class Text {
public:
    explicit Text(const char* utf8) {
        if constexpr (type == GDEXTENSION_VARIANT_TYPE_STRING)
            SALVO_GODOT(StringNewWithUtf8Chars, string_new_with_utf8_chars)(&data_, utf8);
        else
            SALVO_GODOT(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)(&data_, utf8);
    }
    Text(const Text&) = delete;
    Text& operator=(const Text&) = delete;
    ~Text() { SALVO_GODOT(VariantGetPtrDestructor, variant_get_ptr_destructor)(type)(&data_); }

    void* ptr() { return &data_; }

private:
    void* data_ = nullptr;
};
using String = Text<GDEXTENSION_VARIANT_TYPE_STRING>;
using StringName = Text<GDEXTENSION_VARIANT_TYPE_STRING_NAME>;

struct Vector2i {
    std::int32_t x, y;
};

struct Rect2i {
    Vector2i position, size;
};

/// Godot's type for each of ours.
template <class T>
inline constexpr GDExtensionVariantType type_of = T::type;
template <>
inline constexpr auto type_of<void> = GDEXTENSION_VARIANT_TYPE_NIL;
template <>
inline constexpr auto type_of<bool> = GDEXTENSION_VARIANT_TYPE_BOOL;
template <>
inline constexpr auto type_of<std::int64_t> = GDEXTENSION_VARIANT_TYPE_INT;
template <>
inline constexpr auto type_of<std::uint32_t> = GDEXTENSION_VARIANT_TYPE_INT;
template <>
inline constexpr auto type_of<double> = GDEXTENSION_VARIANT_TYPE_FLOAT;
template <>
inline constexpr auto type_of<std::string> = GDEXTENSION_VARIANT_TYPE_STRING;
template <>
inline constexpr auto type_of<Vector2i> = GDEXTENSION_VARIANT_TYPE_VECTOR2I;
template <>
inline constexpr auto type_of<Rect2i> = GDEXTENSION_VARIANT_TYPE_RECT2I;

/// Owns a Variant. As in GDScript, the copies of an array are the same array.
class Variant {
public:
    Variant() { SALVO_GODOT(VariantNewNil, variant_new_nil)(bytes_); }
    Variant(const Variant& other) { other.copy_to(bytes_); }
    Variant& operator=(const Variant&) = delete;
    ~Variant() { SALVO_GODOT(VariantDestroy, variant_destroy)(bytes_); }

    static Variant copy_of(GDExtensionConstVariantPtr source) {
        Variant made;
        SALVO_GODOT(VariantNewCopy, variant_new_copy)(made.bytes_, source);
        return made;
    }

    static Variant empty(GDExtensionVariantType type) {
        Variant made;
        GDExtensionCallError error{};
        SALVO_GODOT(VariantConstruct, variant_construct)(type, made.bytes_, nullptr, 0, &error);
        return made;
    }

    template <class T>
    static Variant of(T value) {
        if constexpr (std::is_base_of_v<Variant, T>)
            return value;
        else if constexpr (std::is_same_v<T, std::uint32_t>)
            return of(std::int64_t{value});
        else if constexpr (std::is_same_v<T, std::string>)
            return wrap(type_of<T>, String(value.c_str()).ptr());
        else
            return wrap(type_of<T>, &value);
    }

    /// Throws if it holds another type.
    template <class T>
    T as() const {
        if (SALVO_GODOT(VariantGetType, variant_get_type)(bytes_) != type_of<T>)
            throw std::invalid_argument("a value has the wrong type");
        if constexpr (std::is_base_of_v<Variant, T>)
            return T(*this);
        else if constexpr (std::is_same_v<T, std::uint32_t>)
            return static_cast<T>(as<std::int64_t>());
        else if constexpr (std::is_same_v<T, std::string>)
            return utf8();
        else
            return *static_cast<const T*>(inside(type_of<T>));
    }

    /// `place` must hold nothing, or nil.
    void copy_to(GDExtensionUninitializedVariantPtr place) const {
        SALVO_GODOT(VariantNewCopy, variant_new_copy)(place, bytes_);
    }

protected:
    void* inside(GDExtensionVariantType type) const {
        return SALVO_GODOT(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)(type)(bytes_);
    }

    template <class... Arguments>
    Variant call(const char* method, const Arguments&... arguments) const {
        const GDExtensionConstVariantPtr list[] = {arguments.bytes_..., nullptr};
        Variant result;
        GDExtensionCallError error{};
        const auto send = SALVO_GODOT(VariantCall, variant_call);
        send(bytes_, StringName(method).ptr(), list, sizeof...(arguments), result.bytes_, &error);
        if (error.error != GDEXTENSION_CALL_OK) throw std::runtime_error(std::string("Godot refused ") + method);
        return result;
    }

    std::size_t length() const { return static_cast<std::size_t>(call("size").as<std::int64_t>()); }

private:
    static Variant wrap(GDExtensionVariantType type, void* value) {
        Variant made;
        SALVO_GODOT(GetVariantFromTypeConstructor, get_variant_from_type_constructor)(type)(made.bytes_, value);
        return made;
    }

    std::string utf8() const {
        const auto write = SALVO_GODOT(StringToUtf8Chars, string_to_utf8_chars);
        const void* const string = inside(GDEXTENSION_VARIANT_TYPE_STRING);
        std::string text(static_cast<std::size_t>(write(string, nullptr, 0)), '\0');
        write(string, text.data(), static_cast<GDExtensionInt>(text.size()));
        return text;
    }

    alignas(8) mutable std::byte bytes_[40]{};  // the size in a double-precision build, which is the larger
};

class Array : public Variant {
public:
    static constexpr auto type = GDEXTENSION_VARIANT_TYPE_ARRAY;

    Array() : Variant(empty(type)) {}
    explicit Array(const Variant& same) : Variant(same) {}

    std::size_t size() const { return length(); }

    Variant operator[](std::size_t index) const {
        if (index >= size()) throw std::out_of_range("a list is too short");
        const auto item = SALVO_GODOT(ArrayOperatorIndexConst, array_operator_index_const);
        return copy_of(item(inside(type), static_cast<GDExtensionInt>(index)));
    }

    template <class... Values>
    void append(const Values&... values) const {
        (call("push_back", of(values)), ...);
    }
};

/// A packed array. A span of it lasts until it is resized.
template <class Item, GDExtensionVariantType packed_type, const char* index_function>
class Packed : public Variant {
public:
    static constexpr auto type = packed_type;

    Packed() : Variant(empty(type)) {}
    explicit Packed(const Variant& same) : Variant(same) {}

    std::span<Item> items() const {
        static const auto item = godot_function<Item* (*)(GDExtensionTypePtr, GDExtensionInt)>(index_function);
        const std::size_t size = length();
        return {size == 0 ? nullptr : item(inside(type), 0), size};
    }

    std::span<Item> resize(std::size_t size) const {
        call("resize", of(static_cast<std::int64_t>(size)));
        const std::span<Item> all = items();
        if (all.size() != size) throw std::bad_alloc();
        return all;
    }
};

inline constexpr char byte_at[] = "packed_byte_array_operator_index";
inline constexpr char int_at[] = "packed_int64_array_operator_index";
inline constexpr char float_at[] = "packed_float32_array_operator_index";
inline constexpr char double_at[] = "packed_float64_array_operator_index";
using Bytes = Packed<std::uint8_t, GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, byte_at>;
using Ints = Packed<std::int64_t, GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY, int_at>;
using Floats = Packed<float, GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY, float_at>;
using Doubles = Packed<double, GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT64_ARRAY, double_at>;

}  // namespace glue
