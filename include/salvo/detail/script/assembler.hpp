// Appends instructions, and hands out the cells and names of the script that is being compiled.
#pragma once

#include "expressions.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

/// What is known of some statements before they run.
struct Flow {
    bool waits = false;  ///< Whether they may take time.
    bool ends = false;   ///< Whether nothing after them is reached.
};

/// What the search for warnings needs to know of where an instruction is.
struct Setting {
    u32 routine = none;
    u32 column = 0;           ///< That of its statement.
    bool is_endless = false;  ///< Whether it is in a `repeat` that nothing ends.
    bool is_stacked = false;  ///< Whether it is in a `stack`, which adds to speeds.
};

class Assembler {
public:
    Assembler(std::span<const std::string_view> known_looks, Code& out)
        : code(out), source(out), values(source, code, known_looks) {}

    Code& code;
    Source source;
    Expressions values;
    u32 depth = 0;         ///< The cells in use.
    u16 frame = no_frame;  ///< The cell of the innermost frame.
    u32 phase = none;      ///< See `Instruction::phase`.
    Setting setting{};
    std::vector<Setting> settings;    ///< That of each instruction.
    std::vector<const Token*> names;  ///< Those of the `let`s and `param`s, which ought to be used.

    /// Notes the first word of the statement that is being compiled.
    void begin(const Token& word) noexcept { statement_ = &word; }

    [[nodiscard]] u32 here() const noexcept { return static_cast<u32>(code.instructions.size()); }

    /// Gives its index. Its operands are all the terms since the last one.
    SALVO_COLD u32 add(Instruction instruction) {
        instruction.first_term = std::exchange(first_term_, static_cast<u32>(code.terms.size()));
        instruction.terms = first_term_ - instruction.first_term;
        instruction.frame = frame;
        instruction.depth = depth;
        instruction.line = statement_ != nullptr ? statement_->line : 0;
        instruction.file = statement_ != nullptr ? statement_->file : 0;
        instruction.phase = phase;
        u32 height = 0;
        for (const Term& term : std::span(code.terms).subspan(instruction.first_term))
            if ((height += 1U - term.arguments) > most_operands) too_many_cells();
        if (code.instructions.size() + code.terms.size() > most_code) source.too_large();
        append(code.instructions, instruction);
        setting.column = statement_ != nullptr ? statement_->column : 0;
        append(settings, setting);
        return here() - 1;
    }

    /// The terms that no instruction has taken yet.
    [[nodiscard]] std::span<Term> operands() noexcept { return std::span(code.terms).subspan(first_term_); }

    /// Removes those terms, so that they can be added again later.
    [[nodiscard]] SALVO_COLD std::vector<Term> take_operands() {
        std::vector<Term> taken;
        for (const Term& term : operands()) append(taken, term);
        while (code.terms.size() > first_term_) code.terms.pop_back();
        return taken;
    }

    /// Has an earlier instruction go to the next one that is added.
    void land(u32 instruction) noexcept { code.instructions[instruction].target = here(); }

    /// The next cell, which an instruction is about to write.
    [[nodiscard]] u16 top() const noexcept { return static_cast<u16>(lesser(depth, most_cells)); }

    /// Gives the first of some new cells.
    SALVO_COLD u16 take_cells(u32 count) {
        const u16 first = top();
        depth += count;
        if (depth > most_cells) too_many_cells();
        code.cells = greater(code.cells, depth);
        return first;
    }

    /// Puts the operands into new cells.
    SALVO_COLD u16 keep_operands(u32 count) {
        if (count != 0) add({.op = Op::set_local, .cell = top()});
        return take_cells(count);
    }

    /// Reads a name that the file is giving to something.
    SALVO_COLD const Token& new_name() {
        if (source.peek().kind != Token::word)
            source.expected("a name");
        else if (index_of(reserved_words, source.peek().folded) != none)
            source.fail_at(source.peek(), "\"", source.peek().folded, "\" is a keyword, so it cannot be a name");
        return source.take();
    }

    /// Reads `= value` or `= [list]`, as operands.
    SALVO_COLD Variable definition_of(const Token& name) {
        Variable variable{&name};
        append(names, &name);
        source.expect("=");
        if (source.is("[") && source[source.peek().partner + 1].typed != "[")
            variable.items = values.list(variable.type);
        else
            variable.type = values.any();
        return variable;
    }

    /// Call it after a block that runs on copies of the names, so that reading one that it changed is a mistake.
    SALVO_COLD void note_lost_changes(u32 fork) {
        for (Variable& variable : values.variables)
            if (variable.assigned_at > fork) variable.lost_on_line = code.instructions[fork].line;
    }

    /// Call it after the block of a `meanwhile` or an `on`. It notes each name that the block reads once time has
    /// passed.
    SALVO_COLD void note_stale_reads(u32 fork, const Token& word) {
        u32 late = none;  // the first instruction that may come after a wait
        for (u32 at = here(); --at > fork;) {
            const Instruction& its = code.instructions[at];
            if (settings[at].routine != setting.routine) continue;
            if (its.op == Op::again && (its.terms != 0 || late != none)) late = lesser(late, its.target);
            if (takes_time(its)) late = lesser(late, at + 1);
        }
        for (Variable& variable : values.variables)
            if (variable.read_at >= late && !variable.global) variable.stale_in = &word;
    }

    /// Whether a script may wait at an instruction, other than the `again` of a loop.
    [[nodiscard]] SALVO_COLD bool takes_time(const Instruction& at) const noexcept {
        if (at.op != Op::change && at.op != Op::move)
            return at.op == Op::wait || at.op == Op::wait_for || at.op == Op::wait_until;
        u32 count = 0;
        for (const Term& term : std::span(code.terms).subspan(at.first_term, at.terms)) count += 1U - term.arguments;
        return count > (at.op == Op::move ? 2U : 1U);
    }

    SALVO_COLD void too_many_cells() {
        source.fail_at(source.peek(), "the names, lists and frames here need over ", most_cells,
                       " numbers, which is the limit");
    }

private:
    u32 first_term_ = 0;
    const Token* statement_ = nullptr;
};

/// One level of nesting. The names, cells and frames that are made while it lasts are forgotten at its end.
class Scope {
public:
    SALVO_COLD explicit Scope(Assembler& out)
        : out_(out), names_(out.values.variables.size()), first_visible_(out.values.first_visible), depth_(out.depth),
          phase_(out.phase), frame_(out.frame), in_shot_(out.values.in_shot), setting_(out.setting) {
        out.source.descend();
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

    SALVO_COLD ~Scope() {
        out_.source.ascend();
        while (out_.values.variables.size() > names_) out_.values.variables.pop_back();
        out_.values.first_visible = first_visible_;
        out_.values.in_shot = in_shot_;
        out_.depth = depth_;
        out_.phase = phase_;
        out_.frame = frame_;
        out_.setting = setting_;
    }

private:
    Assembler& out_;
    std::size_t names_, first_visible_;
    u32 depth_, phase_;
    u16 frame_;
    bool in_shot_;
    Setting setting_;
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
