// Checks what a game asks of a program: a name, or a pool to play on.
#pragma once

#include "../../result.hpp"
#include "../saves/fixed_text.hpp"
#include "../text/spelling.hpp"
#include "code.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

[[nodiscard]] inline std::string_view name_of(const std::string& name) noexcept { return name; }
[[nodiscard]] inline std::string_view name_of(const script::Parameter& parameter) noexcept { return parameter.name; }

/// The index of a name in any letter case, or `none`.
[[nodiscard]] u32 index_in(const auto& list, std::string_view name) noexcept {
    for (u32 i = 0; i < list.size(); ++i)
        if (same_name(lang::name_of(list[i]), name)) return i;
    return none;
}

/// The same, or an Error that offers the likely name.
SALVO_COLD Result<u32> find_named(std::string_view what, const auto& list, std::string_view name) {
    if (const u32 index = lang::index_in(list, name); index != none) return index;
    std::vector<Field> known;
    known.reserve(list.size());
    for (const auto& item : list) known.push_back({lang::name_of(item)});
    Fault fault;
    unknown(what, name, known, fault);
    return Error{fault.text()};
}

[[nodiscard]] SALVO_COLD inline std::optional<Error> out_of_range(const script::Parameter& parameter, Fixed value) {
    if (value >= parameter.least && value <= parameter.most) return std::nullopt;
    return Error{words("\"", parameter.name, "\" is from ", fixed_text(parameter.least), " to ",
                       fixed_text(parameter.most), ", and cannot be ", fixed_text(value))};
}

/// The index of the `param` that an argument names, or an Error if there is none or the value is outside its range.
SALVO_COLD inline Result<u32> find_parameter(const Code& code, const script::Argument& argument) {
    Result<u32> index = find_named("param", code.parameters, argument.name);
    if (!index) return index;
    if (const std::optional<Error> mistake = out_of_range(code.parameters[*index], argument.value)) return *mistake;
    return index;
}

/// The first member of Options of which a pool has less than a program needs, or null.
[[nodiscard]] constexpr const char* lacking_option(Options has, Options needs) noexcept {
    if (!has.motion) return "motion";
    if (needs.beams && !has.beams) return "beams";
    return needs.trail > has.trail ? "trail" : nullptr;
}

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
