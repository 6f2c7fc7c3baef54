// A motion as a row of its table: its state and its rules in columns, and how long the lanes may move it.
#pragma once

#include "../storage/table.hpp"
#include "rules.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
[[nodiscard]] SALVO_INLINE Fine<N> read_axes(const i64 (&columns)[N][group_size], u32 lane) noexcept {
    return make_axes<N>([&](std::size_t k) { return columns[k][lane]; });
}
template <std::size_t N>
SALVO_INLINE void write_axes(i64 (&columns)[N][group_size], u32 lane, const Fine<N>& v) noexcept {
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) columns[k][lane] = v[k];
}

template <std::size_t N>
[[nodiscard]] SALVO_INLINE MotionState<N> read_state(const StateColumns<N>& group, u32 lane) noexcept {
    return {read_axes(group.pos, lane), read_axes(group.vel, lane), read_axes(group.heading, lane), group.speed[lane]};
}
template <std::size_t N>
SALVO_INLINE void write_state(StateColumns<N>& group, u32 lane, const MotionState<N>& state) noexcept {
    write_axes(group.pos, lane, state.pos);
    write_axes(group.vel, lane, state.vel);
    write_axes(group.heading, lane, state.heading);
    group.speed[lane] = state.speed;
}

/// A row's velocity, without its drift.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE Fine<N> vel_in(const ShotTable<N>& table, u32 row) noexcept {
    const StateColumns<N>& group = table.states[row / group_size];
    const u32 lane = row % group_size;
    if (!is_steered(table.kind()) || table.has_vel.has(row)) return read_axes(group.vel, lane);
    return make_axes<N>([&](std::size_t k) { return unit_sum(group.heading[k][lane], group.speed[lane]); });
}

/// The lanes leave a falling row the heading that it had while it was still, which counts only if it is again.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE MotionState<N> state_in(const ShotTable<N>& table, u32 row) noexcept {
    MotionState<N> state = read_state(table.states[row / group_size], row % group_size);
    state.vel = vel_in(table, row);
    if (table.kind() == MotionKind::falling && !is_zero(state.vel)) state.heading = {};
    return state;
}

/// Every change to a state comes through here, but for those of a SpeedSetter and the steps that its table takes.
template <std::size_t N>
SALVO_INLINE void put_state(ShotTable<N>& table, u32 row, const MotionState<N>& state) noexcept {
    write_state(table.states[row / group_size], row % group_size, state);
    is_steered(table.kind()) ? table.has_vel.add(row) : table.resting.set(row, false);
    table.features.thrust |= state.speed < 0;
}

template <std::size_t N>
SALVO_INLINE void write_rules(ShotTable<N>& table, u32 row, const MotionRules<N>& rules) noexcept {
    if (rules.kind == MotionKind::general) return;
    RuleColumns<N>& group = table.rules[row / group_size];
    const Motion<N>& given = rules.given;
    const u32 lane = row % group_size;
    if (rules.steered) {
        group.thrust[lane] = given.thrust.raw();
        group.least[lane] = rules.least_speed;
        group.most[lane] = rules.most_speed;
        group.keep[lane] = given.keep.raw() << (heading_bits - 32);
        table.features.keep |= given.keep != Fixed{1};
        // A floor of 0 or less matters only to a negative speed, which is noted when it is written.
        table.features.thrust |= given.thrust != Fixed{} || rules.least_speed > 0 || rules.most_speed < top_speed;
    } else {
        write_axes(group.accel, lane, raw(given.accel));
        table.features.accel |= !is_zero(raw(given.accel));
    }
    table.features.turn |= given.turn != 0;
    if (rules.kind == MotionKind::thrusting) return;
    constexpr std::size_t count = N == 2 ? 2 : N * N;
    SALVO_UNROLL
    for (std::size_t i = 0; i < count; ++i)
        group.turn[i][lane] = (N == 2 ? rules.rotation.rows[i][0] : rules.rotation.rows[i / N][i % N]) / 4;
}

template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool is_safe(const Fine<N>& vel) noexcept {
    return on_all_axes<N>([&](std::size_t k) { return is_safe(vel[k]); });
}
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool is_safe(Vec<N> pos) noexcept {
    return on_all_axes<N>([&](std::size_t k) { return magnitude(pos[k]) <= safe_position; });
}

/// The steps that its table may take for a motion before the general step has to look at it again.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE u32 longest_flight(const MotionRules<N>& rules, const MotionState<N>& state) noexcept {
    const bool in_range = rules.kind == MotionKind::general || (is_safe(state.speed) && is_safe(state.vel));
    return in_range && is_safe(whole(state.pos)) ? rules.longest_flight : 0;
}

/// Room for a block's states, which is not written until it is used.
template <std::size_t N>
struct SpareStates {
    SpareStates() noexcept {}  // NOLINT(modernize-use-equals-default): it leaves them unwritten

    union {
        MotionState<N> of[block_size];
    };
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

#define SALVO_KERNELS "../motion/lanes.inl"
#include "../simd/each_back_end.inl"
