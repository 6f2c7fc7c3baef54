// The words of the pattern language.
#pragma once

#include "../text/spelling.hpp"
#include "code.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

// clang-format off
/// By the value of their Shape. These and the `block_words` take a block.
inline constexpr Field shape_words[] = {
    {"repeat"}, {"turned"}, {"facing"}, {"aimed"}, {"toward"}, {"offset"}, {"at"}, {"flipped"},
    {"ring"}, {"fan"}, {"stack"}, {"line"}, {"polygon"}, {"mirror"}};

inline constexpr Field block_words[] = {{"if"}, {"on"}, {"meanwhile"}, {"for"}, {"until"}};

inline constexpr Field statement_words[] = {
    {"fire"}, {"wait"}, {"let"}, {"aim"}, {"turn"}, {"move"}, {"shift"}, {"signal"},
    {"harmful"}, {"detach"}, {"vanish"}};

/// These came after the first release, so they give way to a pattern or a shot of the same name.
inline constexpr Field late_statement_words[] = {{"start"}, {"trace"}};

inline constexpr Field declaration_words[] = {{"pattern"}, {"shot"}, {"param"}, {"let"}, {"value"}, {"function"}, {"import"}};

/// Those that go on with a statement or a declaration.
inline constexpr Field clause_words[] = {
    {"to"}, {"by"}, {"at"}, {"as"}, {"over"}, {"every"}, {"while"}, {"from"}, {"step"}, {"ease"}, {"attached"}, {"speed"},
    {"within"}, {"with"}, {"during"}, {"until"}, {"for"}, {"else"}, {"sides"}, {"radius"}, {"after"}, {"forever"}};

inline constexpr Field edge_words[] = {{"leave"}, {"wrap"}, {"bounce"}};

/// The only words that cannot be names, since they may stand where a value could.
inline constexpr Field reserved_words[] = {
    {"and"}, {"or"}, {"not"}, {"to"}, {"by"}, {"at"}, {"as"}, {"for"}, {"until"}, {"while"}, {"every"}, {"over"},
    {"else"}, {"attached"}, {"true"}, {"false"}, {"forever"}};

struct EventWord {
    std::string_view name;
    Wait wait;
};

inline constexpr EventWord event_words[] = {
    {"edge", Wait::edge}, {"death", Wait::death}, {"hit", Wait::hit}, {"wall", Wait::wall}};

struct ForeignWord {
    std::string_view name, advice;
};

/// Words that people bring from other languages.
inline constexpr ForeignWord foreign_words[] = {
    {"loop", "write repeat"}, {"while", "write repeat while"}, {"every", "write repeat every"},
    {"break", "use repeat while, or until { }"}, {"return", "use if, or until { }"}, {"stop", "use until { }, or speed 0"},
    {"local", "write let"}, {"var", "write let"}, {"const", "write let"}, {"function", "write pattern for statements; a function gives a value, and goes outside every block"},
    {"include", "write import"}, {"require", "write import"}, {"alpha", "write opacity"}, {"pow", "write a ^ b"},
    {"yield", "write wait 1"}, {"task", "write meanwhile"}, {"elseif", "write else if"}, {"elif", "write else if"},
    {"accel", "write thrust"}, {"color", "write look, or tint"}, {"colour", "write look, or tint"}, {"size", "write radius"},
    {"rand", "write random(a, b)"}, {"atan2", "write angle(x, y)"}, {"player", "use aim, target_x or target_y"}};

inline constexpr std::string_view in_ticks = "times are in ticks, with no unit, so at 60 ticks a second 2 seconds is 120";
inline constexpr std::string_view no_unit = "leave out the unit: lengths are pixels, angles are degrees and times are ticks";
inline constexpr ForeignWord unit_words[] = {
    {"s", in_ticks}, {"sec", in_ticks}, {"secs", in_ticks}, {"second", in_ticks}, {"seconds", in_ticks}, {"ms", in_ticks},
    {"tick", no_unit}, {"ticks", no_unit}, {"frame", no_unit}, {"frames", no_unit}, {"px", no_unit}, {"pixels", no_unit},
    {"deg", no_unit}, {"degrees", no_unit}, {"times", "leave that word out"}};

/// By the value of their Fate, from 1.
inline constexpr Field fate_words[] = {{"expired"}, {"struck"}, {"vanished"}, {"stopped"}};

struct Builtin {
    std::string_view name;
    Function function;
    u16 arguments = 0;
};

inline constexpr Builtin builtins[] = {
    {"x", Function::x}, {"y", Function::y}, {"age", Function::age}, {"rank", Function::rank}, {"aim", Function::aim},
    {"distance", Function::distance}, {"target_x", Function::target_x}, {"target_y", Function::target_y},
    {"left", Function::left}, {"right", Function::right}, {"top", Function::top}, {"bottom", Function::bottom},
    {"angle_to", Function::angle_to, 2}, {"distance_to", Function::distance_to, 2},
    {"random", Function::random, 2}, {"chance", Function::chance, 1},
    {"abs", Function::abs, 1}, {"floor", Function::floor, 1}, {"round", Function::round, 1},
    {"sqrt", Function::sqrt, 1}, {"sin", Function::sin, 1}, {"cos", Function::cos, 1}, {"wrap", Function::wrap, 1},
    {"ease_in", Function::ease_in, 1}, {"ease_out", Function::ease_out, 1}, {"ease_in_out", Function::ease_in_out, 1},
    {"min", Function::least, 2}, {"max", Function::most, 2}, {"angle", Function::angle, 2},
    {"clamp", Function::clamp, 3}, {"mix", Function::mix, 3}, {"rgb", Function::rgb, 3},
    {"parent_x", Function::parent_x}, {"parent_y", Function::parent_y}, {"parent_heading", Function::parent_heading},
    {"velocity_x", Function::velocity_x}, {"velocity_y", Function::velocity_y}};

struct Operator {
    std::string_view name;
    Function function;
    u32 level;  ///< A higher one binds more tightly.
};

inline constexpr u32 level_of_not = 2, level_of_comparison = 3, level_of_sign = 6;
inline constexpr Operator operators[] = {
    {"or", Function::either, 0}, {"and", Function::both, 1},
    {"<", Function::less, 3}, {"<=", Function::at_most, 3}, {">", Function::more, 3}, {">=", Function::at_least, 3},
    {"==", Function::equal, 3}, {"!=", Function::unequal, 3},
    {"+", Function::add, 4}, {"-", Function::subtract, 4},
    {"*", Function::multiply, 5}, {"/", Function::divide, 5}, {"%", Function::modulo, 5}, {"^", Function::power, 7}};
// clang-format on

/// The index of a word that is in lower case, or `none`.
[[nodiscard]] inline u32 index_of(const auto& list, std::string_view folded) noexcept {
    for (u32 i = 0; i < std::size(list); ++i)
        if (list[i].name == folded) return i;
    return none;
}

/// The suggestion of a keyword that is one slip away, if there is one.
[[nodiscard]] inline std::string near_clause_word(std::string_view folded) {
    for (const Field& word : clause_words)
        if (folded.size() > 2 && within_edits(folded, word.name, 1)) return suggestion(folded, {&word, 1});
    return {};
}

/// What to add to a message about a word that is none of those `known`.
[[nodiscard]] inline std::string advice_on(std::string_view folded, std::span<const Field> known) {
    const u32 foreign = index_of(foreign_words, folded);
    return foreign != none ? words("; ", foreign_words[foreign].advice) : suggestion(folded, known);
}

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
