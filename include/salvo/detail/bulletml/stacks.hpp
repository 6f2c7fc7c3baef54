// Bounds the stack of every script before any runs.
#pragma once

#include "code.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::bml {

/// BulletML has no branch, and a repeat runs at least once, so a call that can reach a cycle never comes back. Those
/// become jumps, and the calls that are left have a greatest depth.
///
/// Sets `code.cells`. Gives `none`, or else the first routine that needs more than `most_cells`.
SALVO_COLD inline u32 plan_stacks(Code& code) {
    const std::size_t count = code.routines.size();
    std::vector<std::pair<u32, u32>> calls;  // the callee, then the caller
    std::vector<u32> open_calls(count);
    for (const Instruction& instruction : code.instructions) {
        if (instruction.op != Op::call) continue;
        calls.emplace_back(instruction.use.target, instruction.routine);
        ++open_calls[instruction.routine];
    }
    std::sort(calls.begin(), calls.end());

    // First come the routines that return, each after all that it calls. Then come those that never return.
    std::vector<u32> order;
    order.reserve(count);
    for (u32 routine = 0; routine < count; ++routine)
        if (open_calls[routine] == 0) order.push_back(routine);
    for (std::size_t i = 0; i < order.size(); ++i) {
        auto call = std::lower_bound(calls.begin(), calls.end(), std::pair(order[i], u32{0}));
        for (; call != calls.end() && call->first == order[i]; ++call)
            if (--open_calls[call->second] == 0) order.push_back(call->second);
    }
    for (u32 routine = 0; routine < count; ++routine)
        if (open_calls[routine] != 0) order.push_back(routine);

    std::vector<u32> cells(count);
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
