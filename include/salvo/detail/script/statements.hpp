// Compiles blocks, side scripts and calls. A call is written out in place, so a script has no stack.
#pragma once

#include "changes.hpp"
#include "launches.hpp"
#include "repeats.hpp"
#include "waits.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

class Statements {
public:
    explicit Statements(Assembler& out) noexcept : out_(out), source_(out.source), values_(out.values), waits_(out) {}

    [[nodiscard]] const Waits& waits() const noexcept { return waits_; }

    /// Compiles a pattern or a shot, whose arguments are in their cells counted from `first`.
    SALVO_COLD Flow expand(Definition& definition, std::span<const Variable> arguments, u16 first) {
        const Scope scope(out_);
        values_.first_visible = values_.variables.size();
        values_.in_shot = definition.kind == Definition::shot;
        for (Variable argument : arguments) {
            argument.cell = static_cast<u16>(argument.cell + first);
            append(values_.variables, argument);
        }
        const u32 caller = std::exchange(source_.at, definition.body);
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
        out_.begin(word);
        if (source_.is("=")) return assign(word);
        if (gives_way(word)) return call(word);
        if (word.folded == "fire" || word.folded == "start") return launch(word.folded == "fire");
        if (word.folded == "wait") return waits_.wait();
        if (word.folded == "let") {
            Variable variable = out_.definition_of(out_.new_name());
            variable.cell = out_.keep_operands(greater<u32>(variable.items, 1));
            append(values_.variables, variable);
        } else if (word.folded == "signal") {
            waits_.send();
        } else if (word.folded == "detach") {
            out_.add({Op::detach});
        } else if (word.folded == "vanish") {
            out_.add({Op::vanish});
        } else if (const u32 value = values_.declared.values.find(word); value != none) {
            set_value(word, value);
        } else if (Changes::begins(word.folded)) {
            return Changes(out_).read(word);
        } else {
            return call(word);
        }
        return {.ends = word.folded == "vanish"};
    }

    /// Whether a word of the language's is here a call of the file's own pattern or shot.
    [[nodiscard]] SALVO_COLD bool gives_way(const Token& word) const noexcept {
        const u32 property = index_of(property_words, word.folded);
        const bool is_late_word = index_of(late_statement_words, word.folded) != none ||
                                  (property != none && is_late(static_cast<Property>(property)));
        return is_late_word && values_.declared.find(word) != nullptr &&
               (source_.is("(") || (source_.at_clause_end() && !source_.is("{")));
    }

    SALVO_COLD Flow launch(bool is_shot) {
        const auto read_block = [&] { return block(); };
        const auto write_out = [&](Definition& callee, std::span<const Variable> arguments) {
            return expand(callee, arguments, 0);
        };
        Launches launches(out_, FunctionRef<Flow()>(&read_block), Launches::Call(&write_out));
        is_shot ? launches.fire() : launches.start();
        return {};
    }

    SALVO_COLD void set_value(const Token& name, u32 index) {
        values_.require_shot(name);
        const bool relative = source_.accept("by");
        if (!relative) source_.accept("to");
        values_.number();
        if (source_.is("over")) source_.fail_at(source_.peek(), "a value changes only at once");
        out_.add({.op = Op::set_value, .flag = relative, .target = index});
    }

    SALVO_COLD Flow assign(const Token& name) {
        const Variable* found = values_.find(name);
        if (found == nullptr &&
            (index_of(property_words, name.folded) != none || values_.declared.values.find(name) != none))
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
        if (const Token* const side = changed.stale_in)
            source_.warn(*side, "this ", side->folded, " has its own copy of \"", excerpt(name.typed),
                         "\", and so misses the change on ", source_.place_of(name, *side),
                         "; to share it, put its let at the top of the file");
        changed.assigned_at = at;
        changed.lost_on_line = 0;
        return {};
    }

    SALVO_COLD Flow call(const Token& name) {
        Definition* const found = values_.declared.find(name);
        if (found == nullptr || found->kind == Definition::function) {
            refuse_statement(name);
            return {};
        }
        Definition& callee = *found;
        Declarations::use(callee);
        if (callee.kind == Definition::shot && !values_.in_shot)
            source_.fail_at(name, "this is a shot; write fire ", excerpt(name.typed));
        if (callee.open)
            source_.fail_at(name, "\"", excerpt(name.typed),
                            "\" would call itself; use repeat, or fire a shot that fires itself");
        const std::vector<Variable> arguments = values_.arguments(name, callee);
        const Scope scope(out_);
        return expand(callee, arguments, out_.keep_operands(Expressions::cells_of(arguments)));
    }

    SALVO_COLD void refuse_statement(const Token& name) {
        if (const Variable* variable = values_.find(name))
            return source_.fail_at(name, variable->items != 0 ? "the items of a list cannot be changed"
                                                              : "a name is changed only with =, as in n = n + 1");
        if (values_.declared.find(name) != nullptr)
            return source_.fail_at(name, "this is a function, which only gives a value");
        std::vector<Field> known = values_.declared.named();
        const std::vector<Field> values = as_fields(out_.code.value_names);
        for (const std::span<const Field> list : {std::span<const Field>(statement_words),
                                                  {block_words},
                                                  {shape_words},
                                                  {property_words},
                                                  {late_statement_words},
                                                  {values}})
            for (const Field& word : list) append(known, word);
        const bool misplaced = index_of(declaration_words, name.folded) != none;
        source_.fail_at(name, "no statement or pattern is called \"", excerpt(name.typed), "\"",
                        misplaced ? "; it belongs outside every block, so is a } missing?"
                                  : advice_on(name.folded, known));
    }

    SALVO_COLD Flow head() {
        const Scope scope(out_);
        const Token& word = source_.take();
        out_.begin(word);
        if (word.folded == "if") return branch();
        if (word.folded == "on" || word.folded == "meanwhile")
            return word.folded == "on" ? handlers(word) : side_script(word, [] { return Instruction{}; });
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

    /// An `on` with several events is one handler for each.
    SALVO_COLD Flow handlers(const Token& word) {
        const u32 start = source_.at;
        while (!source_.at_clause_end()) {
            source_.skip();
            if (source_[source_.at - 1].folded == "or") source_.skip_line_end();
        }
        const u32 block = std::exchange(source_.at, start);
        for (u32 next = start; next != block && !source_.error();) {
            const Scope scope(out_);
            source_.at = next;
            out_.begin(word);
            side_script(word, [&] {
                const Instruction waiting = waits_.event();
                waits_.name_what_is_heard(waiting);
                const bool has_more = source_.accept("or");
                if (has_more) source_.skip_line_end();
                next = has_more ? std::exchange(source_.at, block) : block;
                if (has_more && next == block) source_.expected("another event");
                return waiting;
            });
        }
        if (start == block) waits_.event();
        return {};
    }

    /// `read_event()` compiles what it waits for first, if anything, and gives that instruction.
    template <class ReadEvent>
    SALVO_COLD Flow side_script(const Token& word, ReadEvent read_event) {
        const u32 fork = out_.add({Op::fork});
        Instruction waiting = read_event();
        body();
        out_.note_lost_changes(fork);
        out_.note_stale_reads(fork, word);
        if (waiting.op == Op::wait_until) {  // it must be far before it can come near again
            waiting.flag = true;
            append(out_.code.instructions, waiting);
            append(out_.settings, out_.setting);
        }
        const bool again = waiting.op == Op::wait_until || waiting.op == Op::wait_for;
        out_.add({.op = again ? Op::jump : Op::end, .target = fork + 1});
        out_.land(fork);
        return {};
    }

    /// A block that is cut off, with all that it has started or attached, when a wait ends.
    SALVO_COLD Flow phase(bool timed) {
        const auto [skip, cut] = !timed && waits_.at_race() ? waits_.begin_race() : waits_.begin_phase(timed);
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
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
