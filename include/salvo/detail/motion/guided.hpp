// The part of a step that the lanes leave to be done a row at a time, for the motions that need a goal or the whole
// rule.
#pragma once

#include "../storage/columns.hpp"
#include "motions.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The goal of a shot whose motion has one, and whose step begins at `pos`.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE std::optional<Goal<N>> goal_for(const ShotColumns<N>& columns, u32 slot, Vec<N> pos,
                                                           const MotionRules<N>& rules,
                                                           const Goals<N>& goals) noexcept {
    const Motion<N>& motion = rules.given;
    if (!rules.rare || motion.reach == 0) return goals.at(motion.goal, slot);
    return goals.nearest({motion.goal, motion.reach, pos, columns.layers(slot), columns.rare(slot).spared(),
                          columns.struck[slot], slot});
}

/// Turns these rows of a block of the seeking table toward their goals.
template <std::size_t N>
SALVO_NOINLINE SALVO_FLATTEN void turn_seekers(ShotTable<N>& table, u32 block, u64 rows, const ShotColumns<N>& columns,
                                               const Motions<N>& motions, const Goals<N>& goals) noexcept {
    StateColumns<N>* const states = &table.states[block * groups_a_block];
    u64 locked = 0;  // until the second loop, each of these has its offset for a heading
    for (const u32 i : SetBits{rows}) {
        const u32 row = block * block_size + i, slot = table.slot_of[row];
        const MotionRules<N>& rules = motions.rules(slot);
        const Vec<N> pos = table.tracks[row / group_size].pos(row, columns.now);
        const std::optional<Goal<N>> goal = goal_for(columns, slot, pos, rules, goals);
        if (!goal || goal->pos == pos) continue;
        const Fine<N> to = offset_to(pos, goal->pos);
        Fine<N> heading = read_axes(states[i / group_size].heading, i % group_size);
        if (!turn_short_of(heading, to, rules.seek)) {
            heading = to;
            locked |= bit_of(i);
        }
        write_axes(states[i / group_size].heading, i % group_size, heading);
    }
    // A root is a long chain of products. With no branch between them, the CPU works on several at once.
    for (const u32 i : SetBits{locked}) {
        auto& heading = states[i / group_size].heading;
        write_axes(heading, i % group_size, quick_heading(read_axes(heading, i % group_size)));
    }
}

/// Applies the whole rule to these rows of a block.
template <std::size_t N>
void advance_rows(ShotTable<N>& table, u32 block, u64 rows, const ShotColumns<N>& columns, const Motions<N>& motions,
                  const Goals<N>& goals) noexcept {
    for (const u32 i : SetBits{rows}) {
        const u32 row = block * block_size + i, slot = table.slot_of[row];
        const MotionRules<N>& rules = motions.rules(slot);
        MotionState<N> state = read_state(table.states[row / group_size], row % group_size);
        rules.advance(state, rules.has_goal() ? goal_for(columns, slot, whole(state.pos), rules, goals) : std::nullopt);
        write_state(table.states[row / group_size], row % group_size, state);
    }
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
