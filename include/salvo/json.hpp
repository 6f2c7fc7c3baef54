// State as JSON that people can edit. It needs nlohmann/json, and takes the same types as snapshot.hpp.
#pragma once

#include "config.hpp"

// With SALVO_SEPARATE_COMPILATION, a file that uses nlohmann::json directly must include <nlohmann/json.hpp>.
#ifdef SALVO_DEFINITIONS
#include <nlohmann/json.hpp>
#else
#include <nlohmann/json_fwd.hpp>
#endif

#if !defined(NLOHMANN_JSON_VERSION_MAJOR) || (NLOHMANN_JSON_VERSION_MAJOR == 3 && NLOHMANN_JSON_VERSION_MINOR < 11)
#error "salvo needs nlohmann/json 3.11 or later."
#endif

#include "detail/saves/json/forms.hpp"
#include "detail/saves/json/parser.hpp"
#include "limits.hpp"
#include "result.hpp"

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>
#include <string_view>

namespace salvo {
inline namespace SALVO_ABI {

/// Gives `value` as JSON on one line, with fields in their described order. `T` is any type that `snapshot` takes,
/// except a BulletML player. Equal state gives equal text, on every platform.
template <class T>
[[nodiscard]] std::string write_json(const T& value) {
    const auto write = [](const void* from, detail::json::Output& out) {
        detail::json::write(out, *static_cast<const T*>(from));
    };
    return detail::json::print(write, std::addressof(value));
}

/// Makes a `T` from a file's bytes, in UTF-8 or UTF-16, up to 1 GiB. Comments, trailing commas and any letter case are
/// fine, and a field that is left out takes its default.
///
/// Anything that could be misread is refused. The Error gives the value's path and, unless the text has no line break,
/// its line. A pattern that fires nothing loads, and is listed in the Result's `warnings()`. Bad input never throws.
template <class T>
Result<T> read_json(std::string_view text, Limits limits = {}) {
    detail::json::Reading reading;
    reading.limits = limits;
    reading.root_name = detail::root_name<T>();
    if (!detail::json::parse(text, reading)) return reading.error();
    return detail::json::read_root<T>(reading);
}

/// Loads the text of `write_json` into `value`, as `restore` loads a snapshot. A `script::Player` needs this, since it
/// is loaded into one that has its program. If it fails, `value` is unchanged. Use `read_json` for files that people
/// write: this gives no warnings, and a field that `write_json` always writes keeps its old value if it is left out.
template <class T>
Result<void> restore_json(std::string_view text, T& value, Limits limits = {}) {
    detail::json::Reading reading;
    reading.limits = limits;
    reading.root_name = detail::root_name<T>();
    T copy = value;
    if (!detail::json::parse(text, reading) || !detail::json::read(reading.document.root(), copy, reading))
        return reading.error();
    value = std::move(copy);
    return {};
}

/// nlohmann/json's hook, so that `json = value` works. For a game's described structs, put `using salvo::to_json;` in
/// their namespace.
template <detail::json::BasicJson Json, detail::json::Convertible T>
void to_json(Json& json, const T& value) {
    detail::json::DocumentOutput<Json> out(json);
    detail::json::write(out, value);
}

/// The hook behind `json.get<T>()`. What `read_json` would refuse leaves `value` unchanged and throws
/// `Json::other_error` or, with exceptions off, prints the cause and aborts. It gives no lines and no warnings.
template <detail::json::BasicJson Json, detail::json::Convertible T>
void from_json(const Json& json, T& value) {
    detail::json::Reading reading;
    reading.root_name = detail::root_name<T>();
    if constexpr (detail::OneOf<T, Shots<2>, Shots<3>>)
        reading.limits.capacity = detail::greater(reading.limits.capacity, value.capacity());

    Result<T> result =
        detail::json::copy_document(json, reading) ? detail::json::read_root<T>(reading) : reading.error();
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
