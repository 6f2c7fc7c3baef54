// Compiles blocks, side scripts, firing and calls. A call is written out in place, so a script has no stack.
#pragma once

#include "changes.hpp"
#include "repeats.hpp"
#include "waits.hpp"

#include <algorithm>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

/// A `pattern` or a `shot` of the file.
struct Definition {
    Token name;
    bool is_shot = false;
    std::vector<const Token*> arguments{};
    u32 block = 0;      ///< The token that opens it.
    bool open = false;  ///< Whether it is being compiled.
};

class Statements {
public:
    explicit Statements(Assembler& out) noexcept : out_(out), source_(out.source), values_(out.values), waits_(out) {}

    std::vector<Definition> definitions;  ///< In the order of the file, which is that of their routines.

    /// Adds a definition, or gives the one that has this name already.
    SALVO_COLD Definition& define(const Token& name, bool is_shot) {
        const u32 index = definition_names_.add(name);
        if (index == definitions.size())
            append(definitions, {name, is_shot});
        else
            source_.fail_at(name, "\"", excerpt(name.typed), "\" is already declared, on line ",
                            definitions[index].name.line);
        return definitions[index];
    }

    /// Compiles a definition whose arguments are in the cells from `first`.
    SALVO_COLD Flow expand(Definition& definition, u16 first) {
        const Scope scope(out_);
        values_.first_visible = values_.variables.size();
        values_.in_shot = definition.is_shot;
        for (const Token* const name : definition.arguments) append(values_.variables, {name, first++, 0, Type::any});
        const u32 caller = std::exchange(source_.at, definition.block);
        definition.open = true;
        const Flow flow = block();
        definition.open = false;
        source_.at = caller;
        return flow;
    }

private:
    SALVO_COLD Flow block() {
        if (!source_.accept_below("{")) source_.expected("a block in { }", at_head() ? "is a comma missing?" : "");
        const Scope scope(out_);
        Flow all;
        for (u32 last_line = 0; !source_.accept("}") && !source_.done();) {
            if (source_.at_separator()) {
                source_.take();
                continue;
            }
            if (all.ends)
                source_.fail_at(source_.peek(), "this is never reached, since line ", last_line,
                                " vanishes or goes on for ever; put this before that, or that in meanwhile { }");
            const Token& first = source_.peek();
            last_line = first.line;
            const Flow flow = statement();
            all = {all.waits || flow.waits, flow.ends};
            if (source_[source_.at - 1].typed != "}" && !source_.at_separator() && !source_.is("}"))
                source_.expected("a comma or a new line", form_of(first.folded));
        }
        return all;
    }

    /// Advice for a statement that goes on for too long.
    [[nodiscard]] SALVO_COLD std::string_view form_of(std::string_view word) const noexcept {
        if (word == "fire") return "the whole form is: fire name(values) at speed 2 attached";
        if (source_.is("{") && (word == "turn" || word == "aim")) return "a block takes turned or aimed";
        return index_of(property_words, word) != none ? "the whole form is as in: speed to 0 over 30 ease out" : "";
    }

    [[nodiscard]] SALVO_COLD bool at_head() const noexcept {
        return source_.peek().kind == Token::word && !source_.is("=", 1) &&
               (index_of(shape_words, source_.peek().folded) != none ||
                index_of(block_words, source_.peek().folded) != none);
    }

    /// What a head applies to: a block, or after a comma another head.
    SALVO_COLD Flow body() {
        if (!source_.accept(",")) return block();
        source_.skip_line_end();
        if (!at_head()) source_.expected("another frame or repeat", "put statements in { }, with no comma before it");
        return head();
    }

    SALVO_COLD Flow statement() {
        if (at_head()) return head();
        if (source_.peek().kind != Token::word)
            source_.expected("a statement", source_.is("-") || source_.is("/") ? "a comment begins with # or //" : "");
        const Token& word = source_.take();
        out_.line = word.line;
        if (source_.is("=")) return assign(word);
        if (word.folded == "fire") return fire();
        if (word.folded == "wait") return waits_.wait();
        if (word.folded == "let") {
            Variable variable = out_.definition_of(out_.new_name());
            variable.cell = out_.keep_operands(greater<u32>(variable.items, 1));
            append(values_.variables, variable);
        } else if (word.folded == "signal") {
            const u32 which = waits_.signal_name();
            if (source_.accept("within")) values_.number();
            out_.add({.op = Op::signal, .target = which});
        } else if (word.folded == "detach") {
            values_.require_shot(word);
            out_.add({Op::detach});
        } else if (word.folded == "vanish") {
            out_.add({Op::vanish});
        } else if (const std::optional<bool> waits = Changes(out_).read(word)) {
            return {*waits};
        } else {
            return call(word);
        }
        return {.ends = word.folded == "vanish"};
    }

    SALVO_COLD Flow assign(const Token& name) {
        const Variable* found = values_.find(name);
        if (found == nullptr && index_of(property_words, name.folded) != none)
            source_.fail_at(source_.peek(), "to set \"", name.folded, "\", leave out the =");
        else if (found == nullptr && (name.folded == "x" || name.folded == "y"))
            source_.fail_at(name, "to change a place, write move to (x, y)");
        else if (found == nullptr)
            source_.fail_at(name, "nothing here is called \"", excerpt(name.typed), "\"; make it with let");
        else if (found->constant || found->items != 0)
            source_.fail_at(name, "a param, a list or a repeat's counter cannot be changed; copy it with let");
        const Variable variable = found != nullptr ? *found : Variable{};
        source_.take();
        values_.of_type(variable.type);
        const u32 at = out_.add({.op = variable.global ? Op::set_global : Op::set_local, .cell = variable.cell});
        if (found == nullptr || variable.global) return {};
        Variable& changed = values_.variables[static_cast<std::size_t>(found - values_.variables.data())];
        changed.assigned_at = at;
        changed.lost_on_line = 0;
        return {};
    }

    SALVO_COLD Flow call(const Token& name) {
        const u32 found = definition_names_.find(name);
        if (found == none) {
            refuse_statement(name);
            return {};
        }
        Definition& callee = definitions[found];
        if (callee.is_shot && !values_.in_shot)
            source_.fail_at(name, "this is a shot; write fire ", excerpt(name.typed));
        if (callee.open)
            source_.fail_at(name, "\"", excerpt(name.typed),
                            "\" would call itself; use repeat, or fire a shot that fires itself");
        const auto count = static_cast<u32>(callee.arguments.size());
        values_.arguments(name, count, Type::any);
        const Scope scope(out_);
        return expand(callee, out_.keep_operands(count));
    }

    SALVO_COLD void refuse_statement(const Token& name) {
        if (const Variable* variable = values_.find(name))
            return source_.fail_at(name, variable->items != 0 ? "the items of a list cannot be changed"
                                                              : "a name is changed only with =, as in n = n + 1");
        std::vector<Field> known = defined(false);
        for (const std::span<const Field> list :
             {std::span<const Field>(statement_words), {block_words}, {shape_words}, {property_words}})
            for (const Field& word : list) append(known, word);
        const bool misplaced = index_of(declaration_words, name.folded) != none;
        source_.fail_at(name, "no statement or pattern is called \"", excerpt(name.typed), "\"",
                        misplaced ? "; it belongs outside every block, so is a } missing?"
                                  : advice_on(name.folded, known));
    }

    [[nodiscard]] SALVO_COLD std::vector<Field> defined(bool only_shots) const {
        std::vector<Field> known;
        for (const Definition& definition : definitions)
            if (definition.is_shot || !only_shots) append(known, {definition.name.typed});
        return known;
    }

    SALVO_COLD Flow fire() {
        Instruction firing{.op = Op::fire, .target = none};
        if (source_.peek().kind == Token::word && !source_.is("at") && !source_.is("attached")) {
            const Token& name = source_.take();
            const u32 found = definition_names_.find(name);
            if (found == none || !definitions[found].is_shot) {
                source_.fail_at(name, "no shot is called \"", excerpt(name.typed), "\"",
                                found != none            ? "; that is a pattern, so leave out the fire"
                                : name.folded == "speed" ? "; write fire at speed"
                                                         : suggestion(name.typed, defined(true)));
                return {};
            }
            firing.target = found;
            values_.arguments(name, static_cast<u32>(definitions[found].arguments.size()), Type::any);
        }
        firing.flag = source_.accept("attached");
        if (source_.accept("at")) {
            source_.expect("speed");
            values_.number();
        } else {
            values_.add(Fixed{2});
        }
        firing.flag |= source_.accept("attached");

        if (!source_.accept_below("{")) {
            out_.add(firing);
            if (source_.is(",") && source_.peek(1).kind == Token::word &&
                index_of(property_words, source_.peek(1).folded) != none)
                source_.fail_at(
                    source_.peek(1),
                    "this would change what fires, not the new shot; put it in fire { }, or on a line of its own");
        } else if (--source_.at; firing.target != none) {
            source_.fail_at(source_.peek(), "a fire takes a name or a block, not both; put the name inside the block");
        } else {
            fire_block(firing);
        }
        return {};
    }

    /// The shot gets a copy of each name that its block mentions.
    SALVO_COLD void fire_block(Instruction firing) {
        const std::vector<Term> speed = out_.take_operands();
        std::vector<Variable> copies;
        u16 cells = 0;
        const u32 opening = source_.at;
        for (const u32 end = source_.peek().partner; source_.at < end && !source_.done();) {
            const Token& token = source_.take();
            const Variable* used = token.kind == Token::word ? values_.find(token) : nullptr;
            const auto is_used = [&](const Variable& copy) { return copy.name == used->name; };
            if (used == nullptr || used->global || std::any_of(copies.begin(), copies.end(), is_used)) continue;
            append(copies, *used);
            copies.back().cell = cells;
            for (u32 i = 0; i < greater<u32>(used->items, 1); ++i, ++cells)
                values_.add(Term{Function::local, 0, static_cast<u16>(used->cell + i)});
        }
        source_.at = opening;
        values_.add(speed);

        firing.target = static_cast<u32>(out_.code.routines.size());
        out_.add(firing);
        const u32 skip = out_.add({Op::jump});
        append(out_.code.routines, out_.here());
        const Scope scope(out_);
        values_.first_visible = values_.variables.size();
        for (const Variable& copy : copies) append(values_.variables, copy);
        values_.in_shot = true;
        out_.phase = none;
        out_.frame = no_frame;
        out_.depth = 0;
        out_.take_cells(cells);
        block();
        out_.add({Op::end});
        out_.land(skip);
    }

    SALVO_COLD Flow head() {
        const Scope scope(out_);
        const Token& word = source_.take();
        out_.line = word.line;
        if (word.folded == "if") return branch();
        if (word.folded == "on" || word.folded == "meanwhile") return side_script(word.folded == "on");
        if (word.folded == "for" || word.folded == "until") return phase(word.folded == "for");
        const u32 index = index_of(shape_words, word.folded);
        if (index == none) return {};  // after a mistake
        return Repeats(out_, [&] { return body(); }).read(word, static_cast<Shape>(index));
    }

    SALVO_COLD Flow branch() {
        values_.number();
        const u32 test = out_.add({Op::branch});
        const Flow first = body();
        if (!source_.accept_below("else")) {
            out_.land(test);
            return {first.waits};
        }
        const u32 skip = out_.add({Op::jump});
        out_.land(test);
        const Flow second = source_.is("if") ? head() : block();
        out_.land(skip);
        return {first.waits || second.waits, first.ends && second.ends};
    }

    SALVO_COLD Flow side_script(bool on_event) {
        const u32 fork = out_.add({Op::fork});
        Instruction waiting = on_event ? waits_.event() : Instruction{};
        waits_.name_what_is_heard(waiting);
        body();
        out_.note_lost_changes(fork);
        if (waiting.op == Op::wait_until) {  // it must be far before it can come near again
            waiting.flag = true;
            append(out_.code.instructions, waiting);
        }
        const bool again = waiting.op == Op::wait_until || waiting.op == Op::wait_for;
        out_.add({.op = again ? Op::jump : Op::end, .target = fork + 1});
        out_.land(fork);
        return {};
    }

    /// A block that is cut off, with all that it has started or attached, when a wait ends.
    SALVO_COLD Flow phase(bool timed) {
        out_.add({.op = Op::mark, .cell = out_.top()});
        const u16 mark = out_.take_cells(1);
        const u32 skip = out_.add({Op::jump});
        timed ? waits_.wait_a_time() : waits_.wait_until();
        const u32 cut = out_.add({.op = Op::cut, .cell = mark});
        out_.land(skip);
        const u32 fork = out_.add({.op = Op::fork, .target = skip + 1});
        out_.phase = cut;
        body();
        out_.note_lost_changes(fork);
        out_.add({Op::end});
        out_.land(cut);
        return {true};
    }

    Assembler& out_;
    Source& source_;
    Expressions& values_;
    Waits waits_;
    std::vector<std::string> names_;
    Names definition_names_{names_};
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
