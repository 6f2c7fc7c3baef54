// Compiles a whole pattern file: first its declarations, and then the block of each.
#pragma once

#include "../../sim/rng.hpp"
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
    return hash;
}

class Compiler {
public:
    SALVO_COLD Compiler(std::string_view text, std::span<const std::string_view> known_looks, Code& code)
        : out_(text, known_looks, code) {}

    /// Fills the code, and gives the first mistake if there is one.
    SALVO_COLD const std::optional<Error>& compile() {
        while (!source_.done()) declaration();
        out_.add({Op::enter});
        for (u32 index = 0; index < statements_.definitions.size(); ++index) routine(index);
        if (code_.patterns.empty())
            source_.fail_at(source_[none], "the file has no pattern to start, such as: pattern main { fire }");
        if (!source_.error()) code_.fingerprint = fingerprint_of(code_);
        return source_.error();
    }

private:
    SALVO_COLD void declaration() {
        const Token& word = source_.take();
        out_.line = word.line;
        if (word.kind == Token::line_end || (word.kind == Token::mark && word.typed == ";")) return;
        if (word.kind != Token::word || index_of(declaration_words, word.folded) == none)
            return source_.fail_at(word, "expected pattern, shot, param or let, but found \"", excerpt(word.typed),
                                   "\"", advice_on(word.folded, declaration_words));
        const Token& name = out_.new_name();
        if (word.folded == "pattern" || word.folded == "shot") return definition(name, word.folded == "shot");

        if (out_.values.find(name) != nullptr) source_.fail_at(name, "\"", excerpt(name.typed), "\" is declared twice");
        Variable variable = word.folded == "param" ? parameter(name) : out_.definition_of(name);
        variable.global = true;
        variable.cell = static_cast<u16>(code_.globals);
        if (word.folded == "let") out_.add({.op = Op::set_global, .cell = variable.cell});
        code_.globals += greater<u32>(variable.items, 1);
        if (code_.globals > most_cells) out_.too_many_cells();
        append(out_.values.variables, variable);
        ++out_.values.globals;
        if (source_.peek().kind != Token::line_end && !source_.done() && !source_.is(";"))
            source_.expected("a new line");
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
        append(code_.parameter_cells, code_.globals);
        return {.name = &name, .constant = true, .most = made.most};
    }

    SALVO_COLD void definition(const Token& name, bool is_shot) {
        const bool keyword =
            index_of(block_words, name.folded) != none || index_of(statement_words, name.folded) != none ||
            index_of(shape_words, name.folded) != none || index_of(property_words, name.folded) != none;
        if (keyword && !is_shot)
            source_.fail_at(name, "\"", name.folded, "\" is a statement, so a pattern cannot have that name");
        Definition& made = statements_.define(name, is_shot);
        if (source_.accept("(")) {
            while (!source_.is(")") && !source_.done() && (made.arguments.empty() || source_.accept(","))) {
                const Token& argument = out_.new_name();
                for (const Token* const earlier : made.arguments)
                    if (earlier->symbol == argument.symbol)
                        source_.fail_at(argument, "\"", excerpt(argument.typed), "\" is declared twice");
                append(made.arguments, &argument);
                if (made.arguments.size() > most_cells) out_.too_many_cells();
            }
            source_.expect(")");
        }
        source_.skip_line_end();
        if (!source_.is("{")) source_.expected("a block in { }");
        made.block = std::exchange(source_.at, source_.peek().partner + 1);
        append(code_.routines, 0);
    }

    /// A pattern with arguments is compiled here only so that its mistakes are found.
    SALVO_COLD void routine(u32 index) {
        Definition& definition = statements_.definitions[index];
        code_.routines[index] = out_.here();
        if (!definition.is_shot && definition.arguments.empty()) {
            append(code_.patterns, std::string(definition.name.typed));
            append(code_.entries, out_.here());
        }
        out_.depth = 0;
        statements_.expand(definition, out_.take_cells(static_cast<u32>(definition.arguments.size())));
        out_.add({Op::end});
    }

    Assembler out_;
    Source& source_ = out_.source;
    Code& code_ = out_.code;
    Statements statements_{out_};
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
