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

inline constexpr Field declaration_words[] = {{"pattern"}, {"shot"}, {"param"}, {"let"}};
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
    {"local", "write let"}, {"var", "write let"}, {"const", "write let"}, {"function", "write pattern"},
    {"yield", "write wait 1"}, {"task", "write meanwhile"}, {"elseif", "write else if"}, {"elif", "write else if"},
    {"accel", "write thrust"}, {"color", "write look"}, {"colour", "write look"}, {"size", "write radius"},
    {"rand", "write random(a, b)"}, {"atan2", "write angle(x, y)"}, {"player", "use aim, target_x or target_y"}};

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
    {"clamp", Function::clamp, 3}, {"mix", Function::mix, 3}};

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
    {"*", Function::multiply, 5}, {"/", Function::divide, 5}, {"%", Function::modulo, 5}};
// clang-format on

/// The index of a word that is in lower case, or `none`.
[[nodiscard]] inline u32 index_of(const auto& list, std::string_view folded) noexcept {
    for (u32 i = 0; i < std::size(list); ++i)
        if (list[i].name == folded) return i;
    return none;
}

/// What to add to a message about a word that is none of those `known`.
[[nodiscard]] inline std::string advice_on(std::string_view folded, std::span<const Field> known) {
    const u32 foreign = index_of(foreign_words, folded);
    return foreign != none ? words("; ", foreign_words[foreign].advice) : suggestion(folded, known);
}

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
