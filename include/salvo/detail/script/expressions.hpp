// Compiles values, and knows the names that are in scope.
#pragma once

#include "arithmetic.hpp"
#include "source.hpp"
#include "words.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

/// An argument is `any`, since its pattern or shot is compiled without knowing its callers.
enum class Type : u8 { any, number, look };

struct Variable {
    const Token* name = nullptr;
    u16 cell = 0;
    u16 items = 0;  ///< Above 0 for a list.
    Type type = Type::number;
    bool global = false, constant = false;
    std::optional<Fixed> most{};  ///< For a `param`.
    u32 assigned_at = 0;          ///< The last instruction that changes it.
    u32 lost_on_line = 0;         ///< If not 0, the script that this line starts has changed only its own copy.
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

/// Each function that reads a value appends its terms to the code.
class Expressions {
public:
    SALVO_COLD Expressions(Source& source, Code& code, std::span<const std::string_view> known_looks)
        : source_(source), code_(code), looks_(code.looks), known_looks_(known_looks.size()) {
        for (const std::string_view look : known_looks) {
            const std::size_t tag = code.looks.size();
            const Token name{.typed = look, .symbol = source.symbol_of(look)};
            if (looks_.add(name) != tag) append(code.looks, std::string(look));  // a repeat still takes up its tag
        }
    }

    std::vector<Variable> variables;
    std::size_t globals = 0;        ///< The variables that the whole file sees. They come first.
    std::size_t first_visible = 0;  ///< Those between belong to a caller.
    bool in_shot = false;

    [[nodiscard]] SALVO_COLD const Variable* find(const Token& name) const noexcept {
        for (std::size_t i = variables.size(); i-- > 0;)
            if ((i < globals || i >= first_visible) && variables[i].name->symbol == name.symbol) return &variables[i];
        return nullptr;
    }

    void add(const Term& term) { append(code_.terms, term); }
    void add(Fixed number) { add(Term{.value = number}); }
    SALVO_COLD void add(std::span<const Term> terms) {
        for (const Term& term : terms) add(term);
    }
    /// It folds constants.
    SALVO_COLD void add(Function function, u16 arguments = 0) {
        if (source_.error()) return;
        std::vector<Fixed> values;
        for (const Term& term : std::span(code_.terms).last(arguments))
            if (term.function == Function::number) append(values, term.value);
        if (!is_pure(function) || values.size() != arguments) return add(Term{function, arguments});
        for (u32 i = 0; i < arguments; ++i) code_.terms.pop_back();
        add(calculate(function, values));
    }

    Type any() { return operand(0); }
    void number() { of_type(Type::number); }
    SALVO_COLD void of_type(Type wanted) {
        const Token& start = source_.peek();
        if (wanted == Type::look && start.kind == Token::word && !is_known(start))
            source_.fail_at(start, "nothing here is called \"", excerpt(start.typed),
                            "\"; the name of a look goes in quotes");
        require(start, any(), wanted);
    }

    /// Reads a number that is known now, and adds no terms.
    SALVO_COLD Fixed constant() {
        const Token& start = source_.peek();
        number();
        if (source_.error()) return {};
        const Term last = code_.terms.back();
        code_.terms.pop_back();
        if (last.function != Function::number) source_.fail_at(start, "this must be a plain number");
        return last.value;
    }

    /// Whether a point such as `(1, 2)` comes next, and not a sum in brackets.
    [[nodiscard]] SALVO_COLD bool at_point() const noexcept {
        if (!source_.is("(")) return false;
        for (u32 i = source_.at + 1; i < source_.peek().partner; i = greater(i, source_[i].partner) + 1)
            if (source_[i].kind == Token::mark && source_[i].typed == ",") return true;
        return false;
    }
    SALVO_COLD void point() {
        if (!at_point()) return source_.expected("a point such as (0, 100)");
        source_.take();
        number();
        source_.expect(",");
        number();
        source_.expect(")");
    }

    /// Reads `(a, b)` for what is called `name`, which takes `count`. With none, the brackets may be left out.
    SALVO_COLD void arguments(const Token& name, u32 count, Type type) {
        u32 given = 0;
        if (source_.accept("(")) {
            for (; !source_.is(")") && !source_.done() && (given == 0 || source_.accept(",")); ++given) of_type(type);
            source_.expect(")");
        }
        if (given != count)
            source_.fail_at(name, "\"", excerpt(name.typed), "\" takes ", count, count == 1 ? " value" : " values",
                            " in brackets, and is given ", given);
    }

    /// Reads `[a, b, c]`, and gives the number of its items.
    SALVO_COLD u16 list(Type& type) {
        const Token& start = source_.take();
        u32 count = 0;
        type = Type::any;
        do {
            if (count != 0 && source_.is("]")) break;
            const Token& item = source_.peek();
            const Type its = any();
            require(item, its, type);
            if (type == Type::any) type = its;
        } while (++count < most_cells && source_.accept(","));
        if (count == most_cells) source_.fail_at(start, "this list is past the limit of ", most_cells - 1, " items");
        source_.expect("]");
        return static_cast<u16>(count);
    }

    SALVO_COLD void require(const Token& at, Type found, Type wanted) {
        if (found == wanted || found == Type::any || wanted == Type::any) return;
        source_.fail_at(at, wanted == Type::look ? "expected a look, such as \"red\", but this is a number"
                                                 : "expected a number, but this is a look");
    }

    SALVO_COLD void require_shot(const Token& word) {
        if (!in_shot)
            source_.fail_at(word, "only a shot has \"", word.folded,
                            "\": use it in a shot { }, or in the block of a fire");
    }

private:
    [[nodiscard]] SALVO_COLD bool is_known(const Token& name) const noexcept {
        return find(name) != nullptr || index_of(builtins, name.folded) != none ||
               index_of(property_words, name.folded) != none;
    }

    /// Reads a value whose operators are all of this level or higher.
    SALVO_COLD Type operand(u32 level) {
        source_.descend();
        const Token& start = source_.peek();
        Type type = prefixed(level);
        for (bool compared = false;;) {
            const u32 found = source_.peek().kind == Token::text ? none : index_of(operators, source_.peek().folded);
            if (source_.is("=")) source_.fail_at(source_.peek(), "to compare two values, write ==");
            if (found == none || operators[found].level < level) break;
            const Operator& sign = operators[found];
            const bool compares = sign.level == level_of_comparison;
            if (compares && std::exchange(compared, true))
                source_.fail_at(source_.peek(), "comparisons do not chain; write a < b and b < c");
            source_.take();
            source_.skip_line_end();
            if (sign.function != Function::equal && sign.function != Function::unequal) {
                require(start, type, Type::number);
                type = Type::number;
            }
            const Token& right = source_.peek();
            require(right, operand(sign.level + 1), type);
            add(sign.function, 2);
            type = Type::number;
        }
        source_.ascend();
        return type;
    }

    SALVO_COLD Type prefixed(u32 level) {
        const bool denied = level <= level_of_not && source_.is("not"), negated = source_.is("-");
        if (!denied && !negated && !source_.is("+")) return primary();
        source_.take();
        const Token& start = source_.peek();
        require(start, operand(denied ? level_of_not : level_of_sign), Type::number);
        if (denied || negated) add(denied ? Function::is_false : Function::negate, 1);
        return Type::number;
    }

    SALVO_COLD Type primary() {
        Type type = Type::number;
        if (source_.peek().kind == Token::number) {
            literal(source_.take());
        } else if (source_.peek().kind == Token::text) {
            look(source_.take());
            type = Type::look;
        } else if (source_.accept("(")) {
            type = any();
            source_.expect(")");
        } else if (source_.is("[")) {
            const u16 count = list(type);
            index();
            add(Function::item, static_cast<u16>(count + 1));
        } else if (source_.is("true") || source_.is("false")) {
            add(truth(source_.take().folded == "true"));
        } else if (source_.accept("forever")) {
            add(Fixed{INT32_MAX});
        } else if (source_.peek().kind == Token::word && index_of(reserved_words, source_.peek().folded) == none) {
            type = named(source_.take());
        } else {
            source_.expected("a value");
        }
        return type;
    }

    SALVO_COLD void literal(const Token& token) {
        const Decimal& value = source_.value_of(token);
        if (!value.valid)
            source_.fail_at(token, "\"", excerpt(token.typed),
                            "\" is not a number; write it with no unit, as in 12 or 0.5");
        else if (!value.fits_raw())
            source_.fail_at(token, "this number is past the limit of ", INT32_MAX);
        add(Fixed::from_raw(value.raw()));
    }

    SALVO_COLD void look(const Token& token) {
        const u32 tag = looks_.add(token);
        if (known_looks_ != 0 && tag >= known_looks_) {
            Fault fault;
            unknown("look", token.typed, as_fields(std::span(code_.looks).first(known_looks_)), fault);
            source_.fail_at(token, fault.cause());
        }
        add(Fixed{tag});
    }

    SALVO_COLD void index() {
        if (!source_.accept("["))
            source_.expected("an index such as [i], since a whole list cannot be passed or nested");
        number();
        source_.expect("]");
    }

    SALVO_COLD Type named(const Token& name) {
        const u32 builtin = index_of(builtins, name.folded), property = index_of(property_words, name.folded);
        const bool called = source_.is("(");
        if (called && name.folded == "count") return length_of_list();
        if (const Variable* found = find(name); found != nullptr && !(called && builtin != none)) {
            const Variable variable = *found;
            if (variable.lost_on_line != 0)
                source_.fail_at(name, "the block on line ", variable.lost_on_line, " changes only its own copy of \"",
                                excerpt(name.typed), "\"; to share it, put its let at the top of the file");
            if (variable.items != 0) index();
            add(variable.items != 0 ? Term{variable.global ? Function::global_item : Function::local_item, 1,
                                           variable.cell, variable.items}
                                    : Term{variable.global ? Function::global : Function::local, 0, variable.cell});
            return variable.type;
        }
        if (builtin != none) {
            arguments(name, builtins[builtin].arguments, Type::number);
            add(builtins[builtin].function, builtins[builtin].arguments);
        } else if (property != none) {
            if (needs_shot(static_cast<Property>(property))) require_shot(name);
            add(Term{Function::property, 0, static_cast<u16>(property)});
        } else {
            refuse(name);
        }
        return name.folded == "look" ? Type::look : Type::number;
    }

    SALVO_COLD Type length_of_list() {
        source_.take();
        const Variable* list = source_.peek().kind == Token::word ? find(source_.peek()) : nullptr;
        if (list == nullptr || list->items == 0) source_.expected("the name of a list");
        add(Fixed{list != nullptr ? list->items : 0});
        source_.take();
        source_.expect(")");
        return Type::number;
    }

    SALVO_COLD void refuse(const Token& name) {
        std::vector<Field> known;
        for (const Variable& variable : variables)
            if (find(*variable.name) == &variable) append(known, {variable.name->folded});
        for (const Builtin& builtin : builtins) append(known, {builtin.name});
        for (const Field& word : property_words) append(known, word);
        source_.fail_at(name, "nothing here is called \"", excerpt(name.typed), "\"", advice_on(name.folded, known));
    }

    Source& source_;
    Code& code_;
    Names looks_;
    std::size_t known_looks_;
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
