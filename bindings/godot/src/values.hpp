// Godot's values, through its C interface.
#pragma once

#include "interface.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace glue {

inline void log_error(const std::string& cause) {
    godot.print_error(("salvo: " + cause + ".").c_str(), "SalvoNative", "salvo", 0, false);
}

/// A String, which is one pointer.
class String {
public:
    explicit String(std::string_view utf8) {
        godot.string_new_with_utf8_chars_and_len2(&data_, utf8.empty() ? "" : utf8.data(),
                                                  static_cast<GDExtensionInt>(utf8.size()));
    }
    String(const String&) = delete;
    String& operator=(const String&) = delete;
    ~String() { godot.destroy_string(ptr()); }

    void* ptr() { return &data_; }

private:
    void* data_ = nullptr;
};

class StringName {
public:
    explicit StringName(const char* utf8) { godot.string_name_new_with_utf8_chars(&data_, utf8); }
    StringName(const StringName&) = delete;
    StringName& operator=(const StringName&) = delete;
    ~StringName() { godot.destroy_name(ptr()); }

    void* ptr() { return &data_; }

private:
    void* data_ = nullptr;
};

struct Vector2i {
    static constexpr auto type = GDEXTENSION_VARIANT_TYPE_VECTOR2I;
    std::int32_t x = 0, y = 0;
};

struct Vector2 {
    static constexpr auto type = GDEXTENSION_VARIANT_TYPE_VECTOR2;
    float x = 0, y = 0;

    friend Vector2 operator+(Vector2 a, Vector2 b) { return {a.x + b.x, a.y + b.y}; }
    friend Vector2 operator-(Vector2 a, Vector2 b) { return {a.x - b.x, a.y - b.y}; }
    friend Vector2 operator*(Vector2 v, float factor) { return {v.x * factor, v.y * factor}; }
    friend bool operator==(Vector2, Vector2) = default;
};

struct Transform2D {
    static constexpr auto type = GDEXTENSION_VARIANT_TYPE_TRANSFORM2D;
    Vector2 x{1, 0}, y{0, 1}, origin{};

    Vector2 turn(Vector2 v) const { return x * v.x + y * v.y; }
    float determinant() const { return x.x * y.y - x.y * y.x; }
    Transform2D inverse() const {
        const float scale = 1 / determinant();
        Transform2D back{Vector2{y.y, -x.y} * scale, Vector2{-y.x, x.x} * scale};
        back.origin = back.turn(origin * -1);
        return back;
    }

    Vector2 operator*(Vector2 point) const { return turn(point) + origin; }
    Transform2D operator*(const Transform2D& inner) const {
        return {turn(inner.x), turn(inner.y), *this * inner.origin};
    }
    friend bool operator==(const Transform2D&, const Transform2D&) = default;
};

/// One of Godot's objects. It may be null.
struct Object {
    static constexpr auto type = GDEXTENSION_VARIANT_TYPE_OBJECT;
    GDExtensionObjectPtr ptr = nullptr;

    explicit operator bool() const { return ptr != nullptr; }
    friend bool operator==(Object, Object) = default;
};

/// Godot's type for each of ours.
template <class T>
constexpr GDExtensionVariantType type_of() {
    if constexpr (std::is_void_v<T>)
        return GDEXTENSION_VARIANT_TYPE_NIL;
    else if constexpr (std::is_same_v<T, bool>)
        return GDEXTENSION_VARIANT_TYPE_BOOL;
    else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
        return GDEXTENSION_VARIANT_TYPE_INT;
    else if constexpr (std::is_floating_point_v<T>)
        return GDEXTENSION_VARIANT_TYPE_FLOAT;
    else if constexpr (std::is_convertible_v<T, std::string_view>)
        return GDEXTENSION_VARIANT_TYPE_STRING;
    else
        return T::type;
}

/// Owns a Variant. As in GDScript, the copies of an array are the same array.
class Variant {
public:
    Variant() = default;
    Variant(const Variant& other) { other.copy_to(ptr()); }
    Variant(Variant&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}
    Variant& operator=(Variant other) noexcept {
        std::swap(bytes_, other.bytes_);
        return *this;
    }
    ~Variant() { godot.variant_destroy(ptr()); }

    static Variant copy_of(GDExtensionConstVariantPtr source) {
        Variant made;
        godot.variant_new_copy(made.ptr(), source);
        return made;
    }

    static Variant empty(GDExtensionVariantType type) {
        Variant made;
        GDExtensionCallError error{};
        godot.variant_construct(type, made.ptr(), nullptr, 0, &error);
        return made;
    }

    template <class T>
    static Variant of(const T& value) {
        constexpr GDExtensionVariantType type = type_of<T>();
        if constexpr (std::is_base_of_v<Variant, T>)
            return copy_of(value.ptr());
        else if constexpr (type == GDEXTENSION_VARIANT_TYPE_STRING)
            return wrap(type, String(value).ptr());
        else if constexpr (type == GDEXTENSION_VARIANT_TYPE_INT)
            return wrap_copy(type, static_cast<std::int64_t>(value));
        else if constexpr (type == GDEXTENSION_VARIANT_TYPE_FLOAT)
            return wrap_copy(type, static_cast<double>(value));
        else
            return wrap_copy(type, value);
    }

    /// An int passes for a float, as it does in GDScript.
    template <class T>
    bool holds() const {
        return godot.variant_get_type(ptr()) == type_of<T>() || (std::is_floating_point_v<T> && holds<std::int64_t>());
    }

    /// If it holds another type, this gives an empty value.
    template <class T>
    T as() const {
        constexpr GDExtensionVariantType type = type_of<T>();
        if (!holds<T>()) return T{};
        if constexpr (std::is_base_of_v<Variant, T>)
            return T(*this);
        else if constexpr (type == GDEXTENSION_VARIANT_TYPE_STRING)
            return utf8(inside(type));
        else if constexpr (type == GDEXTENSION_VARIANT_TYPE_INT)
            return static_cast<T>(*static_cast<const std::int64_t*>(inside(type)));
        else if constexpr (type == GDEXTENSION_VARIANT_TYPE_FLOAT)
            return holds<std::int64_t>() ? static_cast<T>(as<std::int64_t>())
                                         : static_cast<T>(*static_cast<const double*>(inside(type)));
        else
            return *static_cast<const T*>(inside(type));
    }

    /// What GDScript's `str` gives.
    std::string text() const {
        String written("");
        godot.variant_stringify(ptr(), written.ptr());
        return utf8(written.ptr());
    }

    std::uint64_t instance_id() const { return godot.variant_get_object_instance_id(ptr()); }

    /// `place` must hold nothing, or nil.
    void copy_to(GDExtensionUninitializedVariantPtr place) const { godot.variant_new_copy(place, ptr()); }

    template <class... Arguments>
    Variant call(const char* method, const Arguments&... arguments) const {
        const Variant values[] = {of(arguments)..., {}};
        GDExtensionConstVariantPtr list[std::size(values)];
        for (std::size_t i = 0; i < std::size(values); ++i) list[i] = values[i].ptr();
        Variant result;
        GDExtensionCallError error{};
        godot.variant_call(ptr(), StringName(method).ptr(), list, sizeof...(arguments), result.ptr(), &error);
        if (error.error != GDEXTENSION_CALL_OK) log_error(std::string("Godot refused a call of ") + method);
        return result;
    }

protected:
    void* inside(GDExtensionVariantType type) const { return godot.unwrap[type](ptr()); }
    std::size_t length() const { return call("size").as<std::size_t>(); }

private:
    void* ptr() const { return bytes_.data(); }

    static Variant wrap(GDExtensionVariantType type, void* value) {
        Variant made;
        godot.wrap[type](made.ptr(), value);
        return made;
    }
    static Variant wrap_copy(GDExtensionVariantType type, auto value) { return wrap(type, &value); }

    static std::string utf8(const void* string) {
        std::string text(static_cast<std::size_t>(godot.string_to_utf8_chars(string, nullptr, 0)), '\0');
        godot.string_to_utf8_chars(string, text.data(), static_cast<GDExtensionInt>(text.size()));
        return text;
    }

    /// All zeros is nil. It has room for the Variant of a double-precision build, so that one can be told apart.
    alignas(8) mutable std::array<std::byte, 40> bytes_{};
};

struct Callable : Variant {
    static constexpr auto type = GDEXTENSION_VARIANT_TYPE_CALLABLE;

    Callable() = default;
    explicit Callable(const Variant& same) : Variant(same) {}
};

class Array : public Variant {
public:
    static constexpr auto type = GDEXTENSION_VARIANT_TYPE_ARRAY;

    Array() : Variant(empty(type)) {}
    explicit Array(const Variant& same) : Variant(same) {}

    template <class... Values>
    static Array row(const Values&... values) {
        Array made;
        made.call("resize", sizeof...(values));
        GDExtensionInt index = 0;
        (of(values).copy_to(godot.array_operator_index(made.inside(type), index++)), ...);
        return made;
    }

    static Array list(const auto& values) {
        Array made;
        for (const auto& value : values) made.append(value);
        return made;
    }

    std::vector<Variant> items() const {
        std::vector<Variant> all(length());
        GDExtensionInt index = 0;
        for (Variant& item : all) item = copy_of(godot.array_operator_index(inside(type), index++));
        return all;
    }

    void append(const auto& value) const { call("push_back", value); }
};

/// A packed array. A span of it lasts until it is resized.
template <class Item, GDExtensionVariantType packed_type, auto item_at, auto const_item_at>
class Packed : public Variant {
public:
    static constexpr auto type = packed_type;

    Packed() : Variant(empty(type)) {}
    explicit Packed(const Variant& same) : Variant(same) {}

    static Packed list(std::span<const Item> values) {
        Packed made;
        const std::span<Item> room = made.resize(values.size());
        std::copy_n(values.begin(), room.size(), room.begin());
        return made;
    }

    std::span<const Item> items() const {
        const std::size_t size = length();
        return {size == 0 ? nullptr : static_cast<const Item*>((godot.*const_item_at)(inside(type), 0)), size};
    }

    std::span<Item> edit() const {
        const std::size_t size = length();
        return {size == 0 ? nullptr : static_cast<Item*>((godot.*item_at)(inside(type), 0)), size};
    }

    /// The span is shorter if there is no memory.
    std::span<Item> resize(std::size_t size) const {
        call("resize", size);
        return edit();
    }
};

using Bytes = Packed<std::uint8_t, GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY,
                     &Interface::packed_byte_array_operator_index, &Interface::packed_byte_array_operator_index_const>;
using Ints = Packed<std::int64_t, GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY,
                    &Interface::packed_int64_array_operator_index, &Interface::packed_int64_array_operator_index_const>;
using Floats =
    Packed<float, GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY, &Interface::packed_float32_array_operator_index,
           &Interface::packed_float32_array_operator_index_const>;
using Vectors =
    Packed<Vector2, GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY, &Interface::packed_vector2_array_operator_index,
           &Interface::packed_vector2_array_operator_index_const>;

/// Whether this Godot's vectors are of floats, as those above are.
inline bool has_single_precision() {
    Variant one = Variant::empty(Vector2::type).call("from_angle", 0.0);
    return one.as<Vector2>() == Vector2{1, 0};
}

}  // namespace glue
