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

class Assembler {
public:
    Assembler(std::string_view text, std::span<const std::string_view> known_looks)
        : source(text), values(source, code, known_looks) {}

    Code code;
    Source source;
    Expressions values;
    u32 depth = 0;         ///< The cells in use.
    u16 frame = no_frame;  ///< The cell of the innermost frame.
    u32 line = 0;          ///< That of the statement.

    [[nodiscard]] u32 here() const noexcept { return static_cast<u32>(code.instructions.size()); }

    /// Gives its index. Its operands are all the terms since the last one.
    u32 add(Instruction instruction) {
        instruction.first_term = std::exchange(first_term_, static_cast<u32>(code.terms.size()));
        instruction.terms = first_term_ - instruction.first_term;
        instruction.frame = frame;
        instruction.depth = depth;
        instruction.line = line;
        u32 height = 0;
        for (const Term& term : std::span(code.terms).subspan(instruction.first_term))
            if ((height += 1U - term.arguments) > most_operands) too_many_cells();
        if (code.instructions.size() + code.terms.size() > most_code) source.too_large();
        code.instructions.push_back(instruction);
        return here() - 1;
    }

    /// The terms that no instruction has taken yet.
    [[nodiscard]] std::span<Term> operands() noexcept { return std::span(code.terms).subspan(first_term_); }

    /// Has an earlier instruction go to the next one that is added.
    void land(u32 instruction) noexcept { code.instructions[instruction].target = here(); }

    /// The next cell, which an instruction is about to write.
    [[nodiscard]] u16 top() const noexcept { return static_cast<u16>(lesser(depth, most_cells)); }

    /// Gives the first of some new cells.
    u16 take_cells(u32 count) {
        const u16 first = top();
        depth += count;
        if (depth > most_cells) too_many_cells();
        code.cells = greater(code.cells, depth);
        return first;
    }

    /// Puts the operands into new cells.
    u16 keep_operands(u32 count) {
        if (count != 0) add({.op = Op::set_local, .cell = top()});
        return take_cells(count);
    }

    /// Reads a name that the file is giving to something.
    const Token& new_name() {
        if (source.peek().kind != Token::word)
            source.expected("a name");
        else if (index_of(reserved_words, source.peek().folded) != none)
            source.fail_at(source.peek(), "\"", source.peek().folded, "\" is a keyword, so it cannot be a name");
        return source.take();
    }

    /// Reads `= value` or `= [list]`, as operands.
    Variable definition_of(const Token& name) {
        Variable variable{name.folded};
        source.expect("=");
        if (source.is("[") && source[source.peek().partner + 1].typed != "[")
            variable.items = values.list(variable.type);
        else
            variable.type = values.any();
        return variable;
    }

    /// Calls `read()`, forgets the names, cells and frames that it made, and gives its result.
    template <class Read>
    auto scoped(Read read) {
        const std::size_t names = values.variables.size(), visible = values.first_visible;
        const u32 cells = depth;
        const u16 outer = frame;
        const bool in_shot = values.in_shot;
        const auto result = source.nested(read);
        values.variables.resize(names);
        values.first_visible = visible;
        values.in_shot = in_shot;
        depth = cells;
        frame = outer;
        return result;
    }

    /// Call it after a block that runs on copies of the names, so that reading one that it changed is a mistake.
    void note_lost_changes(u32 fork) {
        for (Variable& variable : values.variables)
            if (variable.assigned_at > fork) variable.lost_on_line = code.instructions[fork].line;
    }

    void too_many_cells() {
        source.fail_at(source.peek(), "the names, lists and frames here need over ", most_cells,
                       " numbers, which is the limit");
    }

private:
    u32 first_term_ = 0;
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
