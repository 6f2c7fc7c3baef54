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
                                                           const Motion<N>& motion, const Goals<N>& goals) noexcept {
    if (motion.reach == 0) return goals.at(motion.goal, slot);
    return goals.nearest({motion.goal, motion.reach, pos, columns.layers(slot), columns.rare(slot).spared(),
                          columns.struck[slot], slot});
}

/// The rules and the goal of each of some rows of a block. Finding them all first lets the CPU overlap the steering.
template <std::size_t N>
struct Guides {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): it writes as many as it needs
    Guides(const ShotTable<N>& table, u32 block, u64 rows, const ShotColumns<N>& columns, const Motions<N>& motions,
           const Goals<N>& all) noexcept {
        for (const u32 i : SetBits{rows}) {
            const u32 row = block * block_size + i, slot = table.slot_of[row];
            const MotionRules<N>& its = *(rules[i] = &motions.rules(slot));
            const Vec<N> pos = table.tracks[row / group_size].pos(row, columns.now);
            new (&goals[i])
                std::optional<Goal<N>>(its.has_goal() ? goal_for(columns, slot, pos, its.given, all) : std::nullopt);
        }
    }

    const MotionRules<N>* rules[block_size];
    union {
        std::optional<Goal<N>> goals[block_size];
    };
};

/// Turns these rows of a block of the seeking table toward their goals.
template <std::size_t N>
SALVO_NOINLINE SALVO_FLATTEN void turn_seekers(ShotTable<N>& table, u32 block, u64 rows, const Guides<N>& guides,
                                               u32 now) noexcept {
    StateColumns<N>* const states = &table.states[block * groups_a_block];
    u64 locked = 0;  // until the second loop, each of these has its offset for a heading
    for (const u32 i : SetBits{rows}) {
        const u32 row = block * block_size + i;
        const Vec<N> pos = table.tracks[row / group_size].pos(row, now);
        const std::optional<Goal<N>>& goal = guides.goals[i];
        if (!goal || goal->pos == pos) continue;
        const Fine<N> to = offset_to(pos, goal->pos);
        Fine<N> heading = read_axes(states[i / group_size].heading, i % group_size);
        if (!turn_short_of(heading, to, guides.rules[i]->seek)) {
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
void advance_rows(ShotTable<N>& table, u32 block, u64 rows, const Guides<N>& guides) noexcept {
    for (const u32 i : SetBits{rows}) {
        const u32 row = block * block_size + i;
        MotionState<N> state = read_state(table.states[row / group_size], row % group_size);
        guides.rules[i]->advance(state, guides.goals[i]);
        write_state(table.states[row / group_size], row % group_size, state);
    }
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
