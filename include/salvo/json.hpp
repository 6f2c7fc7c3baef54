// State as JSON that people can edit. It needs nlohmann/json, and takes the same types as snapshot.hpp.
#pragma once

#include "detail/saves/json/forms.hpp"
#include "limits.hpp"
#include "result.hpp"

#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

namespace salvo {
inline namespace SALVO_ABI {

/// JSON on one line, with fields in their described order. Equal state gives equal text.
template <class T>
[[nodiscard]] std::string write_json(const T& value) {
    nlohmann::ordered_json json;
    detail::json::write(json, value);
    return json.dump();
}

/// Reads a file's bytes, in UTF-8 or UTF-16. Comments, trailing commas and any letter case are fine, and a field that
/// is left out takes its default. Anything that could be misread is refused, with its path or line. It never throws.
template <class T>
Result<T> read_json(std::string_view text, Limits limits = {}) {
    detail::json::Node root;
    if (detail::Fault fault; !detail::json::parse(text, root, fault)) return Error{fault.text(detail::root_name<T>())};
    return detail::json::read_root<T>(root, limits);
}

/// nlohmann/json's hook, so that `json = value` works. For a game's described structs, put `using salvo::to_json;` in
/// their namespace.
template <class Json, detail::json::Convertible T>
    requires nlohmann::detail::is_basic_json<Json>::value
void to_json(Json& json, const T& value) {
    detail::json::write(json, value);
}

/// The hook behind `json.get<T>()`. What `read_json` would refuse leaves `value` unchanged and throws
/// `Json::other_error` or, with exceptions off, prints the cause and aborts.
template <class Json, detail::json::Convertible T>
    requires nlohmann::detail::is_basic_json<Json>::value
void from_json(const Json& json, T& value) {
    Limits limits;
    if constexpr (detail::OneOf<T, Shots<2>, Shots<3>>)
        limits.capacity = detail::greater(limits.capacity, value.capacity());

    detail::json::Node root;
    detail::Fault fault;
    detail::json::Builder builder(root, fault);
    Result<T> result =
        detail::json::replay(json, builder) ? detail::json::read_root<T>(root, limits) : Error{fault.text()};
    if (!result) {
#if (defined(__cpp_exceptions) || defined(_CPPUNWIND)) && !defined(JSON_NOEXCEPTION)
        throw Json::other_error::create(501, result.error().message, nullptr);
#else
        std::fprintf(stderr, "salvo::from_json: %s\n", result.error().message.c_str());
        std::abort();
#endif
    }
    value = std::move(*result);
}

}  // namespace SALVO_ABI
}  // namespace salvo

/// Argument-dependent lookup alone would lose our enums to nlohmann/json's own rule, and could not make a pool.
template <class T>
    requires salvo::detail::json::is_core<T>
struct nlohmann::adl_serializer<T, void> {
    static void to_json(auto& json, const T& value) { salvo::to_json(json, value); }
    static void from_json(const auto& json, T& value) { salvo::from_json(json, value); }
    static T from_json(const auto& json) {
        T value = salvo::detail::blank<T>();
        salvo::from_json(json, value);
        return value;
    }
};
