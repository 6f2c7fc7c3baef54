// Bounds the stack of every script before any runs.
#pragma once

#include "code.hpp"

#include <span>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::bml {

/// BulletML has no branch, and a repeat runs at least once, so a call that can reach a cycle never comes back. Those
/// become jumps, and the calls that are left have a greatest depth.
///
/// Sets `code.cells`, and gives a routine that needs more than `most_cells`, or `none`.
inline u32 plan_stacks(Code& code) {
    const std::size_t count = code.routines.size();
    std::vector<std::vector<u32>> callers(count);
    std::vector<u32> open_calls(count), returning;
    for (const Instruction& instruction : code.instructions)
        if (instruction.op == Op::call)
            callers[instruction.use.target].push_back(instruction.routine), ++open_calls[instruction.routine];

    // Each routine is listed after all that it calls.
    for (u32 routine = 0; routine < count; ++routine)
        if (open_calls[routine] == 0) returning.push_back(routine);
    for (std::size_t i = 0; i < returning.size(); ++i)
        for (const u32 caller : callers[returning[i]])
            if (--open_calls[caller] == 0) returning.push_back(caller);

    std::vector<u32> order = returning, cells(count);
    for (u32 routine = 0; routine < count; ++routine)
        if (open_calls[routine] != 0) order.push_back(routine);
    for (const u32 routine : order) {
        const Slice body = code.routines[routine].body;
        for (Instruction& instruction : std::span(code.instructions).subspan(body.first, body.count)) {
            if (instruction.op == Op::call && open_calls[instruction.use.target] != 0) instruction.op = Op::jump;
            const u32 callee = instruction.op == Op::call ? 1 + cells[instruction.use.target] : 0;
            cells[routine] = greater(cells[routine], instruction.depth + callee);
        }
        if (cells[routine] > most_cells) return routine;
        code.cells = greater(code.cells, cells[routine]);
    }
    return none;
}

}  // namespace detail::bml
}  // namespace SALVO_ABI
}  // namespace salvo
