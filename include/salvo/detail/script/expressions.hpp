// Compiles values, and knows the names that are in scope.
#pragma once

#include "arithmetic.hpp"
#include "names.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

/// Each function that reads a value appends its terms to the code.
class Expressions {
public:
    SALVO_COLD Expressions(Source& source, Code& code, std::span<const std::string_view> known_looks)
        : declared(code), source_(source), code_(code), looks_(code.looks), known_looks_(known_looks.size()) {
        for (const std::string_view look : known_looks) {
            const std::size_t tag = code.looks.size();
            const Token name{.typed = look, .symbol = source.symbols.of(look)};
            if (looks_.add(name) != tag) append(code.looks, std::string(look));  // a repeat still takes up its tag
        }
    }

    Declarations declared;
    std::vector<Variable> variables;
    std::size_t globals = 0;        ///< The variables that the whole file sees. They come first.
    std::size_t first_visible = 0;  ///< Those between belong to a caller.
    bool in_shot = false;
    bool first_look_is_a_shots = true;  ///< Whether only shots have named it, and the game has given no looks.
    std::vector<u32> chosen;            ///< The routines of the shots that have been named as values.

    [[nodiscard]] SALVO_COLD const Variable* find(const Token& name) const noexcept {
        for (std::size_t i = variables.size(); i-- > 0;)
            if ((i < globals || i >= first_visible) && variables[i].name->symbol == name.symbol) return &variables[i];
        return nullptr;
    }

    SALVO_COLD void add(const Term& term) {
        append(code_.terms, term);
        height_ += 1U - term.arguments;
        if (code_.terms.size() > most_code) source_.too_large();
    }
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
        for (u32 i = 0; i < arguments; ++i) take_known();
        add(calculate(function, values));
    }

    /// The value that has just been read, if it is a constant.
    [[nodiscard]] std::optional<Fixed> known() const noexcept {
        if (source_.error() || code_.terms.back().function != Function::number) return std::nullopt;
        return code_.terms.back().value;
    }

    Type any() { return operand(0); }
    void number() { of_type(Type::number); }
    /// Reads a number, as far as any `or`.
    SALVO_COLD void condition() {
        const Token& start = source_.peek();
        require(start, operand(1), Type::number);
    }
    SALVO_COLD void of_type(Type wanted) {
        const Token& start = source_.peek();
        if (wanted == Type::look && start.kind == Token::word && !is_known(start))
            source_.fail_at(start, "nothing here is called \"", excerpt(start.typed),
                            "\"; the name of a look goes in quotes");
        require(start, any(), wanted);
    }

    /// Reads a number, and warns if it is a constant outside this range.
    SALVO_COLD void number_within(Fixed least, Fixed most, std::string_view advice) {
        const Token& start = source_.peek();
        number();
        if (const std::optional<Fixed> value = known(); value && (*value < least || *value > most))
            source_.warn(start, advice);
    }

    /// Reads a number that is known now, and adds no terms.
    SALVO_COLD Fixed constant() {
        const Token& start = source_.peek();
        number();
        if (known()) return take_known();
        source_.fail_at(start, "this must be a plain number");
        return {};
    }

    /// Whether a point such as `(1, 2)` comes next, and not a sum in brackets.
    [[nodiscard]] SALVO_COLD bool at_point() const noexcept {
        if (!source_.is("(")) return false;
        for (u32 i = source_.at + 1; i < source_.peek().partner; i = greater(i, source_[i].partner) + 1)
            if (source_[i].kind == Token::mark && source_[i].typed == ",") return true;
        return false;
    }
    SALVO_COLD void point() {
        if (source_.is("(") && !at_point())
            return source_.fail_at(source_.peek(), "a point has two numbers with a comma between them, as in (0, 100)");
        if (!at_point()) return source_.expected("a point such as (0, 100)");
        source_.take();
        number();
        source_.expect(",");
        number();
        source_.expect(")");
    }

    /// Reads `(a, b)`, by calling `read(index)` for each, and gives their number. With none, the brackets may be left
    /// out.
    SALVO_COLD u32 arguments(FunctionRef<void(u32)> read) {
        u32 given = 0;
        if (!source_.accept("(")) return 0;
        while (!source_.is(")") && !source_.done() && (given == 0 || source_.accept(","))) read(given++);
        source_.expect(")");
        return given;
    }
    SALVO_COLD u32 arguments(Type type) {
        const auto read = [&](u32 /*index*/) { of_type(type); };
        return arguments(FunctionRef<void(u32)>(&read));
    }

    /// Reads those of a pattern or a shot. It gives their names, each with its place among the operands as its cell.
    SALVO_COLD std::vector<Variable> arguments(const Token& name, const Definition& callee) {
        std::vector<Variable> given;
        const auto read = [&](u32 index) {
            const Definition::Argument wanted =
                index < callee.arguments.size() ? callee.arguments[index] : Definition::Argument{&name, false};
            Variable variable{wanted.name, cells_of(given), 0, Type::any};
            wanted.is_list ? whole_list(variable) : of_type(Type::any);
            append(given, variable);
        };
        expect_count(name, callee.arguments.size(), arguments(FunctionRef<void(u32)>(&read)));
        return given;
    }

    /// The cells up to the end of the last of these.
    [[nodiscard]] static u16 cells_of(std::span<const Variable> list) noexcept {
        return list.empty() ? u16{0}
                            : static_cast<u16>(
                                  lesser<u32>(list.back().cell + greater<u32>(list.back().items, 1), 2 * most_cells));
    }

    /// Adds a term for each number of a variable.
    SALVO_COLD void add_all_of(const Variable& variable) {
        for (u32 i = 0; i < greater<u32>(variable.items, 1); ++i)
            add(Term{variable.global ? Function::global : Function::local, 0, static_cast<u16>(variable.cell + i)});
    }

    /// Reads the name of a variable, and its index if it is a list.
    SALVO_COLD Type variable() {
        const Token& name = source_.take();
        const Variable variable = read(name);
        if (variable.known) {
            add(*variable.known);
        } else if (variable.height != none) {
            add(Term{Function::argument, 0, static_cast<u16>(height_ - variable.height)});
        } else if (variable.items != 0) {
            index(variable.items, &name);
            add(Term{variable.global ? Function::global_item : Function::local_item, 1, variable.cell, variable.items});
        } else {
            add_all_of(variable);
        }
        return variable.type;
    }

    /// Compiles a function's value in place. Its arguments, which have been read, are these.
    SALVO_COLD Type expand(Definition& function, std::span<const Variable> given) {
        const std::size_t names = variables.size(), visible = std::exchange(first_visible, names);
        u16 stacked = 0;
        for (const Variable& argument : given) {
            append(variables, argument);
            stacked += !argument.known;
        }
        const u32 caller = std::exchange(source_.at, function.body);
        function.open = true;
        const Type type = any();
        if (source_.peek().kind != Token::line_end && !source_.done() && !source_.is(";"))
            source_.expected("a new line");
        function.open = false;
        source_.at = caller;
        if (stacked != 0) add(Function::result, static_cast<u16>(stacked + 1));
        while (variables.size() > names) variables.pop_back();
        first_visible = visible;
        return type;
    }

    /// Reads `[a, b, c]`, and gives the number of its items.
    SALVO_COLD u16 list(Type& type) {
        const Token& start = source_.take();
        u32 count = 0;
        type = Type::any;
        do {
            if (count != 0 && source_.is("]")) break;
            item(type);
        } while (++count < most_cells && source_.accept(","));
        if (count == most_cells) source_.fail_at(start, "this list is past the limit of ", most_cells - 1, " items");
        source_.expect("]");
        return static_cast<u16>(count);
    }

    SALVO_COLD void require(const Token& at, Type found, Type wanted) {
        if (found == wanted || found == Type::any || wanted == Type::any) return;
        constexpr std::string_view names[] = {"", "a number", "a look", "a shot"};
        source_.fail_at(at, "expected ", names[static_cast<u8>(wanted)],
                        wanted == Type::look ? ", such as \"red\"" : "", ", but this is ",
                        names[static_cast<u8>(found)]);
    }

    SALVO_COLD void require_shot(const Token& word) {
        if (!in_shot)
            source_.fail_at(word, "only a shot has \"", word.folded,
                            "\": use it in a shot { }, or in the block of a fire");
    }

private:
    /// The property that a word reads, or `none`.
    [[nodiscard]] static u32 readable(const Token& name) noexcept {
        const u32 index = index_of(property_words, name.folded);
        return index != none && is_late(static_cast<Property>(index)) ? none : index;
    }

    [[nodiscard]] SALVO_COLD bool is_known(const Token& name) noexcept {
        const Definition* const definition = declared.find(name);
        return find(name) != nullptr || index_of(builtins, name.folded) != none || readable(name) != none ||
               name.folded == "by_rank" || (definition != nullptr && definition->kind == Definition::function);
    }

    Fixed take_known() noexcept {
        const Fixed value = code_.terms.back().value;
        code_.terms.pop_back();
        --height_;
        return value;
    }

    SALVO_COLD void expect_count(const Token& name, std::size_t count, u32 given) {
        if (given != count)
            source_.fail_at(name, "\"", excerpt(name.typed), "\" takes ", count, count == 1 ? " value" : " values",
                            " in brackets, and is given ", given);
    }

    /// Notes that a variable is read, and gives it.
    SALVO_COLD Variable read(const Token& name) {
        const Variable* const found = find(name);
        if (found == nullptr) return {};  // after a mistake
        Variable& variable = variables[static_cast<std::size_t>(found - variables.data())];
        if (variable.lost_on_line != 0)
            source_.fail_at(name, "the block on line ", variable.lost_on_line, " changes only its own copy of \"",
                            excerpt(name.typed), "\"; to share it, put its let at the top of the file");
        variable.name->is_used = true;
        variable.read_at = static_cast<u32>(code_.instructions.size());
        return variable;
    }

    /// Reads `[a, b, c]` or the name of a list, as the value of an argument.
    SALVO_COLD void whole_list(Variable& argument) {
        const Variable* const named = source_.peek().kind == Token::word ? find(source_.peek()) : nullptr;
        if (source_.is("[")) {
            argument.items = list(argument.type);
        } else if (named != nullptr && named->items != 0) {
            argument.items = named->items;
            add_all_of(read(source_.take()));
        } else {
            source_.expected("a list, such as [1, 2, 3]");
        }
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
            require(right, operand(sign.function == Function::power ? level_of_sign : sign.level + 1), type);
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
            index(count, nullptr);
            add(Function::item, static_cast<u16>(count + 1));
        } else if (source_.is("true") || source_.is("false")) {
            add(truth(source_.take().folded == "true"));
        } else if (source_.accept("forever")) {
            add(Fixed{INT32_MAX});
        } else if (source_.peek().kind == Token::word && index_of(reserved_words, source_.peek().folded) == none) {
            type = named();
        } else {
            source_.expected("a value");
        }
        return type;
    }

    SALVO_COLD void literal(const Token& token) {
        const Decimal& value = token.value;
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
        first_look_is_a_shots &= known_looks_ == 0 && (tag != 0 || in_shot);
        add(Fixed{tag});
    }

    SALVO_COLD void index(u32 items, const Token* name) {
        const Token& start = source_.peek();
        if (!source_.accept("["))
            source_.expected("an index such as [i]", name != nullptr
                                                         ? "an argument that takes a whole list is declared as name[]"
                                                         : "lists do not nest");
        const std::size_t first = code_.terms.size();
        number();
        source_.expect("]");

        std::span<const Term> terms = std::span(code_.terms).subspan(lesser(first, code_.terms.size()));
        if (!terms.empty() && (terms.back().function == Function::floor || terms.back().function == Function::round))
            terms = terms.first(terms.size() - 1);
        if (terms.size() != 3 || terms[2].function != Function::multiply) return;
        const bool rank_is_first = terms[0].function == Function::rank;
        const Term &rank = terms[!rank_is_first], &factor = terms[rank_is_first];
        if (rank.function == Function::rank && factor.function == Function::number && factor.value >= Fixed{items})
            source_.warn(
                start,
                "at rank 1 this index goes round to the easiest again; write by_rank(a, b, c) to choose by rank");
    }

    SALVO_COLD Type named() {
        const Token& name = source_.peek();
        const u32 builtin = index_of(builtins, name.folded), property = readable(name);
        const bool called = source_.is("(", 1);
        if (called && name.folded == "count") return length_of_list();
        if (find(name) != nullptr && !(called && builtin != none)) return variable();
        source_.take();
        Definition* const definition = declared.find(name);
        if (builtin != none) {
            call(name, builtins[builtin]);
        } else if (property != none) {
            if (needs_shot(static_cast<Property>(property)) && name.folded != "orbit") require_shot(name);
            add(Term{Function::property, 0, static_cast<u16>(property)});
        } else if (const u32 value = declared.values.find(name); value != none) {
            require_shot(name);
            add(Term{Function::value, 0, static_cast<u16>(value)});
        } else if (definition != nullptr && definition->kind != Definition::pattern) {
            return definition->kind == Definition::shot ? kind_of_shot(name, *definition) : call(name, *definition);
        } else if (const u32 fate = index_of(fate_words, name.folded); fate != none) {
            add(Fixed{fate + 1});
        } else if (name.folded == "by_rank") {
            return by_rank(name);
        } else {
            refuse(name);
        }
        return name.folded == "look" ? Type::look : Type::number;
    }

    SALVO_COLD void call(const Token& name, const Builtin& builtin) {
        expect_count(name, builtin.arguments, arguments(Type::number));
        const Function function = builtin.function;
        if (function == Function::chance && (known() > one || known().value_or(one) < Fixed{}))
            source_.warn(name, "a chance is from 0 to 1, so for 30% write chance(0.3)");
        const auto is_share = [](const Term& term) { return term.function == Function::number && term.value <= one; };
        if (function == Function::rgb && code_.terms.size() >= 3 &&
            std::all_of(code_.terms.end() - 3, code_.terms.end(), is_share) &&
            std::any_of(code_.terms.end() - 3, code_.terms.end(),
                        [](const Term& term) { return term.value > Fixed{}; }))
            source_.warn(name, "each part of a colour is from 0 to 255, so for orange write rgb(255, 128, 0)");
        const bool is_of_parent =
            function == Function::parent_x || function == Function::parent_y || function == Function::parent_heading;
        code_.has_kin |= is_of_parent;
        code_.reads_parent |= is_of_parent;
        add(function, builtin.arguments);
    }

    /// Each argument is worked out once, and stays on the stack while the function needs it.
    SALVO_COLD Type call(const Token& name, Definition& function) {
        if (function.open) source_.fail_at(name, "\"", excerpt(name.typed), "\" would call itself");
        Declarations::use(function);
        std::vector<Variable> given;
        const auto read = [&](u32 index) {
            Variable argument{index < function.arguments.size() ? function.arguments[index].name : &name};
            argument.height = height_;
            argument.type = any();
            if (known()) argument.known = take_known();
            append(given, argument);
        };
        expect_count(name, function.arguments.size(), arguments(FunctionRef<void(u32)>(&read)));
        return expand(function, given);
    }

    SALVO_COLD Type kind_of_shot(const Token& name, const Definition& shot) {
        if (source_.is("("))
            source_.fail_at(name, "a shot is passed by its name alone, and is given its values where it is fired");
        if (shot.takes_list()) source_.fail_at(name, "a shot that takes a list cannot be passed on");
        Declarations::use(shot);
        append(chosen, shot.routine);
        add(Fixed::from_raw(first_kind + shot.routine));
        return Type::shot;
    }

    /// The ranks from 0 to 1 are shared evenly among its values.
    SALVO_COLD Type by_rank(const Token& name) {
        Type type = Type::any;
        const auto read = [&](u32 /*index*/) { item(type); };
        const u32 count = arguments(FunctionRef<void(u32)>(&read));
        if (count == 0 || count >= most_cells)
            source_.fail_at(name, "by_rank takes a value for each rank, as in by_rank(8, 12, 16)");
        add(Function::rank);
        add(Fixed{count});
        add(Function::multiply, 2);
        add(Fixed{});
        add(Fixed{count} - one);
        add(Function::clamp, 3);
        add(Function::item, static_cast<u16>(count + 1));
        return type;
    }

    /// Reads one of several values that must be alike.
    SALVO_COLD void item(Type& type) {
        const Token& start = source_.peek();
        const Type its = any();
        require(start, its, type);
        if (type == Type::any) type = its;
    }

    SALVO_COLD Type length_of_list() {
        source_.at += 2;
        const Variable* list = source_.peek().kind == Token::word ? find(source_.peek()) : nullptr;
        if (list == nullptr || list->items == 0) source_.expected("the name of a list");
        add(Fixed{list != nullptr ? list->items : 0});
        if (list != nullptr) list->name->is_used = true;
        source_.take();
        source_.expect(")");
        return Type::number;
    }

    SALVO_COLD void refuse(const Token& name) {
        std::vector<Field> known;
        for (const Variable& variable : variables)
            if (find(*variable.name) == &variable) append(known, {variable.name->folded});
        for (const Builtin& builtin : builtins) append(known, {builtin.name});
        for (const Field& word : property_words)
            if (readable({.folded = word.name}) != none) append(known, word);
        for (const std::vector<Field>& list :
             {declared.named(Definition::function), as_fields(code_.value_names), {{"by_rank"}}})
            for (const Field& word : list) append(known, word);
        // With a value after it, it is likely to be a keyword.
        std::string advice = source_.at_new_value(0) && !source_.is("(") ? near_clause_word(name.folded) : "";
        if (const u32 property = index_of(property_words, name.folded); property != none)
            advice = is_of_style(static_cast<Property>(property))
                         ? "; a style is only for drawing, so it cannot be read"
                     : name.folded == "target" ? "; read target_x and target_y"
                                               : "; read velocity_x and velocity_y";
        if (const Definition* const found = declared.find(name); found != nullptr && found->kind == Definition::pattern)
            advice = "; that is a pattern, and only a shot, a look, a number or a list can be passed";
        if (advice.empty()) advice = advice_on(name.folded, known);
        source_.fail_at(name, "nothing here is called \"", excerpt(name.typed), "\"",
                        advice.empty() ? near_clause_word(name.folded) : advice);
    }

    Source& source_;
    Code& code_;
    Names looks_;
    std::size_t known_looks_;
    u32 height_ = 0;  ///< The numbers that the terms so far push. Only differences of it mean anything.
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
