// Compiles a whole pattern file: first its declarations, and then the block of each.
#pragma once

#include "../../sim/rng.hpp"
#include "statements.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

/// It is part of the saved form. Comments, spacing and the names of variables make no difference to it.
[[nodiscard]] inline u64 fingerprint_of(const Code& code) noexcept {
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
    Compiler(std::string_view text, std::span<const std::string_view> known_looks) : out_(text, known_looks) {}

    Result<Code> compile() {
        while (!source_.done()) declaration();
        out_.add({Op::enter});
        for (Definition* definition : order_) routine(*definition);
        if (code_.patterns.empty())
            source_.fail_at(source_[none], "the file has no pattern to start, such as: pattern main { fire }");
        if (source_.error()) return *source_.error();
        code_.fingerprint = fingerprint_of(code_);
        return std::move(code_);
    }

private:
    void declaration() {
        const Token& word = source_.take();
        out_.line = word.line;
        if (word.kind == Token::line_end || (word.kind == Token::mark && word.typed == ";")) return;
        if (word.kind != Token::word || index_of(declaration_words, word.folded) == none)
            return source_.fail_at(word, "expected pattern, shot, param or let, but found \"", excerpt(word.typed),
                                   "\"", advice_on(word.folded, declaration_words));
        const Token& name = out_.new_name();
        if (word.folded == "pattern" || word.folded == "shot") return definition(name, word.folded == "shot");

        if (out_.values.find(name.folded) != nullptr)
            source_.fail_at(name, "\"", excerpt(name.typed), "\" is declared twice");
        Variable variable = word.folded == "param" ? parameter(name) : out_.definition_of(name);
        variable.global = true;
        variable.cell = static_cast<u16>(code_.globals);
        if (word.folded == "let") out_.add({.op = Op::set_global, .cell = variable.cell});
        code_.globals += greater<u32>(variable.items, 1);
        if (code_.globals > most_cells) out_.too_many_cells();
        out_.values.variables.push_back(variable);
        ++out_.values.globals;
        if (source_.peek().kind != Token::line_end && !source_.done() && !source_.is(";"))
            source_.expected("a new line");
    }

    Variable parameter(const Token& name) {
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
        code_.parameters.push_back(made);
        code_.parameter_cells.push_back(static_cast<u16>(code_.globals));
        return {.name = name.folded, .constant = true, .most = made.most};
    }

    void definition(const Token& name, bool is_shot) {
        const bool keyword =
            index_of(block_words, name.folded) != none || index_of(statement_words, name.folded) != none ||
            index_of(shape_words, name.folded) != none || index_of(property_words, name.folded) != none;
        if (keyword && !is_shot)
            source_.fail_at(name, "\"", name.folded, "\" is a statement, so a pattern cannot have that name");
        const auto [place, fresh] = statements_.definitions.try_emplace(name.folded, Definition{name, is_shot});
        Definition& made = place->second;
        if (!fresh)
            source_.fail_at(name, "\"", excerpt(name.typed), "\" is already declared, on line ", made.name.line);

        if (source_.accept("(")) {
            while (!source_.is(")") && !source_.done() && (made.arguments.empty() || source_.accept(","))) {
                const Token& argument = out_.new_name();
                if (std::count(made.arguments.begin(), made.arguments.end(), argument.folded) != 0)
                    source_.fail_at(argument, "\"", excerpt(argument.typed), "\" is declared twice");
                made.arguments.push_back(argument.folded);
                if (made.arguments.size() > most_cells) out_.too_many_cells();
            }
            source_.expect(")");
        }
        source_.skip_line_end();
        if (!source_.is("{")) source_.expected("a block in { }");
        made.block = std::exchange(source_.at, source_.peek().partner + 1);
        made.routine = static_cast<u32>(code_.routines.size());
        code_.routines.push_back(0);
        order_.push_back(&made);
    }

    /// A pattern with arguments is compiled here only so that its mistakes are found.
    void routine(Definition& definition) {
        code_.routines[definition.routine] = out_.here();
        if (!definition.is_shot && definition.arguments.empty()) {
            code_.patterns.emplace_back(definition.name.typed);
            code_.entries.push_back(out_.here());
        }
        out_.depth = 0;
        statements_.expand(definition, out_.take_cells(static_cast<u32>(definition.arguments.size())));
        out_.add({Op::end});
    }

    Assembler out_;
    Source& source_ = out_.source;
    Code& code_ = out_.code;
    Statements statements_{out_};
    std::vector<Definition*> order_;
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
