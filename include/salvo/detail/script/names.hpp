// What the names of a file stand for.
#pragma once

#include "source.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

/// An argument is `any`, since its pattern or shot is compiled without knowing its callers.
enum class Type : u8 { any, number, look, shot };

struct Variable {
    const Token* name = nullptr;
    u16 cell = 0;
    u16 items = 0;  ///< Above 0 for a list.
    Type type = Type::number;
    bool global = false, constant = false;
    std::optional<Fixed> most{};      ///< For a `param`.
    u32 assigned_at = 0;              ///< The last instruction that changes it.
    u32 lost_on_line = 0;             ///< If not 0, the script that this line starts has changed only its own copy.
    u32 read_at = 0;                  ///< The last instruction that reads it.
    const Token* stale_in = nullptr;  ///< The `meanwhile` or `on` that reads its own copy after a wait, if any.
    // For an argument of a function, which has no cell.
    std::optional<Fixed> known{};
    u32 height = none;  ///< The operands that lie below it.
};

/// Texts that are numbered in the order in which they are first met. Letter case makes no difference.
class Names {
public:
    explicit Names(std::vector<std::string>& list) noexcept : list_(list) {}

    SALVO_COLD u32 add(const Token& name) {
        while (indices_.size() <= name.symbol) append(indices_, none);
        if (indices_[name.symbol] == none) {
            indices_[name.symbol] = static_cast<u32>(list_.size());
            append(list_, std::string(name.typed));
        }
        return indices_[name.symbol];
    }

    /// The number of a text, or `none`.
    [[nodiscard]] u32 find(const Token& name) const noexcept {
        return name.symbol < indices_.size() ? indices_[name.symbol] : none;
    }

private:
    std::vector<std::string>& list_;
    std::vector<u32> indices_;  ///< By symbol.
};

[[nodiscard]] SALVO_COLD inline std::vector<Field> as_fields(std::span<const std::string> names) {
    std::vector<Field> all;
    for (const std::string& name : names) append(all, {name});
    return all;
}

/// A `pattern`, a `shot` or a `function`.
struct Definition {
    enum Kind : u8 { pattern, shot, function };
    struct Argument {
        const Token* name;
        bool is_list;
    };

    const Token* name = nullptr;
    Kind kind = pattern;
    std::vector<Argument> arguments{};
    u32 body = 0;        ///< The token that opens its block, or begins its value.
    u32 routine = none;  ///< A function has none.
    bool open = false;   ///< Whether it is being compiled.

    /// Such a shot is written out at each `fire`, where the lengths are known.
    [[nodiscard]] bool takes_list() const noexcept {
        for (const Argument& argument : arguments)
            if (argument.is_list) return true;
        return false;
    }
};

/// What the files declare, apart from their variables.
class Declarations {
public:
    explicit Declarations(Code& code) noexcept : values(code.value_names) {}

    /// Adds a definition, or gives the one that has this name already.
    SALVO_COLD Definition& add(const Token& name, Definition::Kind kind, Source& source) {
        const u32 index = numbers_.add(name);
        if (index == all.size())
            append(all, {&name, kind});
        else
            source.fail_at(name, "\"", excerpt(name.typed), "\" is already declared, on ",
                           source.place_of(*all[index].name, name));
        return all[index];
    }

    [[nodiscard]] SALVO_COLD Definition* find(const Token& name) noexcept {
        const u32 index = name.kind == Token::word ? numbers_.find(name) : none;
        return index != none ? &all[index] : nullptr;
    }

    /// Notes a use of a definition. One within itself does not count.
    static void use(const Definition& definition) noexcept { definition.name->is_used |= !definition.open; }

    [[nodiscard]] SALVO_COLD std::vector<Field> named(std::optional<Definition::Kind> kind = {}) const {
        std::vector<Field> known;
        for (const Definition& definition : all)
            if (kind.value_or(definition.kind) == definition.kind) append(known, {definition.name->typed});
        return known;
    }

    std::vector<Definition> all;  ///< In the order of the files.
    Names values;

private:
    std::vector<std::string> names_;
    Names numbers_{names_};
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
