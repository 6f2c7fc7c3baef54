// Compiles a whole pattern file: first its declarations, and then the block of each.
#pragma once

#include "../../sim/rng.hpp"
#include "imports.hpp"
#include "review.hpp"
#include "statements.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

/// It is part of the saved form. Comments, spacing and the names of variables make no difference to it.
[[nodiscard]] SALVO_COLD inline u64 fingerprint_of(const Code& code) noexcept {
    u64 hash = 0;
    const auto add = [&](auto... values) { ((hash = mix64(hash ^ static_cast<u64>(values))), ...); };
    const auto add_text = [&](std::string_view text) {
        for (const char c : text) add(static_cast<unsigned char>(lower_case(c)));
        add(text.size());
    };
    for (const Term& term : code.terms) add(term.function, term.arguments, term.index, term.count, term.value.raw());
    for (const Instruction& next : code.instructions)
        add(next.op, next.which, next.flag, next.curve, next.cell, next.frame, next.target, next.first_term, next.terms,
            next.depth);
    for (const std::vector<u32>* places : {&code.routines, &code.entries})
        for (const u32 place : *places) add(place);
    for (const script::Parameter& parameter : code.parameters) {
        add_text(parameter.name);
        add(parameter.value.raw(), parameter.least.raw(), parameter.most.raw());
    }
    for (const std::vector<std::string>* names : {&code.patterns, &code.signal_names})
        for (const std::string& name : *names) add_text(name);
    add(code.cells, code.globals);
    for (const Values::Entry& entry : code.values.entries)
        if (entry.key != 0) add(entry.key, entry.thousandths);
    return hash;
}

class Compiler {
public:
    SALVO_COLD Compiler(std::span<const std::string_view> known_looks, Loader load, Code& code)
        : out_(known_looks, code), imports_(source_, code, load) {}

    /// Fills the code, and gives the first mistake if there is one.
    SALVO_COLD const std::optional<Error>& compile(std::string_view text) {
        source_.add_file(text);
        declare_all();
        for (const u32 place : variables_) {
            source_.at = place;
            variable();
        }
        out_.add({Op::enter});
        for (Definition& definition : declared_.all) routine(definition);
        if (declared_.all.empty() && variables_.empty())
            source_.fail_at(source_[none], "the file has no pattern to start, such as: pattern main { fire }");
        if (source_.error()) return source_.error();

        code_.fingerprint = fingerprint_of(code_);
        Review review(out_);
        review.find_unused_names();
        review.find_misspelt_signals(statements_.waits().uses);
        review.find_idle_words();
        review.find_late_handlers();
        code_.warnings = source_.warnings();
        return source_.error();
    }

private:
    /// Reads a file's declarations. Its variables come later, so that they can name any shot or function.
    SALVO_COLD void declare_all() {
        while (!source_.done()) {
            const u32 place = source_.at;
            const Token& word = source_.take();
            if (word.kind == Token::line_end || (word.kind == Token::mark && word.typed == ";")) continue;
            if (word.kind != Token::word || index_of(declaration_words, word.folded) == none)
                return source_.fail_at(word,
                                       "expected pattern, shot, param, let, value, function or import, but found \"",
                                       excerpt(word.typed), "\"", advice_on(word.folded, declaration_words));
            if (word.folded == "import") {
                const auto declare = [&] { declare_all(); };
                imports_.read(FunctionRef<void()>(&declare));
                end_line();
            } else if (word.folded == "pattern" || word.folded == "shot" || word.folded == "function") {
                definition(word.folded == "pattern" ? Definition::pattern
                           : word.folded == "shot"  ? Definition::shot
                                                    : Definition::function);
            } else {
                append(variables_, place);
                skip_line();
            }
        }
    }

    /// A line goes on after an operator.
    SALVO_COLD void skip_line() noexcept {
        for (bool goes_on = false;
             !source_.done() && !source_.is(";") && (goes_on || source_.peek().kind != Token::line_end); source_.skip())
            goes_on = source_.peek().kind != Token::text && index_of(operators, source_.peek().folded) != none;
    }

    SALVO_COLD void end_line() {
        if (source_.peek().kind != Token::line_end && !source_.done() && !source_.is(";"))
            source_.expected("a new line");
    }

    SALVO_COLD void variable() {
        const Token& word = source_.take();
        out_.begin(word);
        const Token& name = out_.new_name();
        word.folded == "value" ? value(name) : global(word, name);
        end_line();
    }

    [[nodiscard]] SALVO_COLD static bool is_statement(const Token& name) noexcept {
        const u32 property = index_of(property_words, name.folded);
        return index_of(block_words, name.folded) != none || index_of(statement_words, name.folded) != none ||
               index_of(shape_words, name.folded) != none ||
               (property != none && !is_late(static_cast<Property>(property)));
    }

    /// Several files may declare one value, and the last to give it a start wins.
    SALVO_COLD void value(const Token& name) {
        if (is_statement(name) || index_of(builtins, name.folded) != none ||
            index_of(late_statement_words, name.folded) != none || declared_.find(name) != nullptr)
            return source_.fail_at(name, "\"", excerpt(name.typed),
                                   "\" means something else already, so a value cannot have that name");
        const u32 index = declared_.values.add(name), key = Values::key_of(name.typed);
        auto& entries = code_.values.entries;
        if (index >= entries.size())
            return source_.fail_at(name, "this is past the limit of ", entries.size(), " values");
        for (u32 other = 0; other < index; ++other)
            if (entries[other].key == key)
                source_.fail_at(name, "a game could not tell this from \"", excerpt(code_.value_names[other]),
                                "\"; rename one");
        entries[index].key = key;
        if (source_.accept("=")) entries[index].thousandths = (out_.values.constant() * 1000).round();
    }

    SALVO_COLD void global(const Token& word, const Token& name) {
        if (out_.values.find(name) != nullptr) source_.fail_at(name, "\"", excerpt(name.typed), "\" is declared twice");
        Variable variable = word.folded == "param" ? parameter(name) : out_.definition_of(name);
        variable.global = true;
        variable.cell = static_cast<u16>(code_.globals);
        if (word.folded == "let") out_.add({.op = Op::set_global, .cell = variable.cell});
        code_.globals += greater<u32>(variable.items, 1);
        if (code_.globals > most_cells) out_.too_many_cells();
        append(out_.values.variables, variable);
        ++out_.values.globals;
    }

    SALVO_COLD Variable parameter(const Token& name) {
        script::Parameter made{.name = std::string(name.typed),
                               .least = Fixed::from_raw(INT64_MIN),
                               .most = Fixed::from_raw(INT64_MAX),
                               .line = name.line};
        source_.expect("=");
        made.value = out_.values.constant();
        if (source_.accept("from")) {
            made.least = out_.values.constant();
            source_.expect("to");
            made.most = out_.values.constant();
        }
        if (source_.accept("step")) made.step = out_.values.constant();
        if (source_.peek().kind == Token::text) made.unit = source_.take().typed;
        if (made.value < made.least || made.value > made.most) source_.fail_at(name, "its value is outside its range");
        if (made.step < Fixed{}) source_.fail_at(name, "its step is negative");
        if (code_.parameters.size() == most_parameters)
            source_.fail_at(name, "this is past the limit of ", most_parameters, " params");
        append(code_.parameters, made);
        append(out_.names, &name);
        append(code_.parameter_cells, code_.globals);
        return {.name = &name, .constant = true, .most = made.most};
    }

    SALVO_COLD void definition(Definition::Kind kind) {
        const Token& name = out_.new_name();
        if (kind == Definition::pattern && is_statement(name))
            source_.fail_at(name, "\"", name.folded, "\" is a statement, so a pattern cannot have that name");
        if (kind == Definition::function && (index_of(builtins, name.folded) != none ||
                                             index_of(property_words, name.folded) != none || name.folded == "count"))
            source_.fail_at(name, "\"", name.folded, "\" is built in, so a function cannot have that name");
        // A library may have a main of its own, to show its shots.
        const bool is_left_out = name.file != 0 && kind == Definition::pattern && name.folded == "main";
        Definition unused;
        Definition& made = is_left_out ? unused : declared_.add(name, kind, source_);
        if (source_.accept("(")) arguments_of(made);
        if (kind == Definition::function) {
            if (!source_.accept("=")) source_.expected(R"("=" and a value)", "for statements, write pattern");
            source_.skip_line_end();
            made.body = source_.at;
            return skip_line();
        }
        source_.skip_line_end();
        if (!source_.is("{")) source_.expected("a block in { }");
        made.body = source_.at;
        source_.skip();
        if (is_left_out) return;
        made.routine = static_cast<u32>(code_.routines.size());
        append(code_.routines, 0);
        append(code_.arities,
               kind == Definition::shot && !made.takes_list() ? static_cast<u32>(made.arguments.size()) : none);
    }

    SALVO_COLD void arguments_of(Definition& made) {
        while (!source_.is(")") && !source_.done() && (made.arguments.empty() || source_.accept(","))) {
            const Token& name = out_.new_name();
            for (const Definition::Argument& earlier : made.arguments)
                if (earlier.name->symbol == name.symbol)
                    source_.fail_at(name, "\"", excerpt(name.typed), "\" is declared twice");
            const bool is_list = made.kind != Definition::function && source_.accept("[");
            if (is_list) source_.expect("]");
            append(made.arguments, {&name, is_list});
            if (made.arguments.size() > most_cells) out_.too_many_cells();
        }
        source_.expect(")");
    }

    /// A function, and a pattern with arguments, are compiled here only so that their mistakes are found.
    SALVO_COLD void routine(Definition& definition) {
        if (source_.error()) return;
        std::vector<Variable> arguments;
        for (const auto& [name, is_list] : definition.arguments) {
            append(arguments, {name, Expressions::cells_of(arguments), is_list, Type::any});
        }
        if (definition.kind == Definition::function) {
            const Scope scope(out_);
            out_.values.in_shot = true;
            for (Variable& argument : arguments) argument.known = one;
            out_.values.expand(definition, arguments);
            static_cast<void>(out_.take_operands());
            return;
        }
        code_.routines[definition.routine] = out_.here();
        if (definition.kind == Definition::pattern && arguments.empty()) {
            append(code_.patterns, std::string(definition.name->typed));
            append(code_.entries, out_.here());
        }
        out_.depth = 0;
        out_.setting = {definition.routine};
        statements_.expand(definition, arguments, out_.take_cells(Expressions::cells_of(arguments)));
        out_.add({Op::end});
    }

    Assembler out_;
    Source& source_ = out_.source;
    Code& code_ = out_.code;
    Declarations& declared_ = out_.values.declared;
    Statements statements_{out_};
    Imports imports_;
    std::vector<u32> variables_;  ///< The first token of each `let`, `param` and `value`.
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
