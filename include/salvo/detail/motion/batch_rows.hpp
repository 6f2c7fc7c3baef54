// The rows in which a MotionBatch keeps its members, and the copying of a MotionState into a row and out again.
#pragma once

#include "../storage/tracks.hpp"
#include "state.hpp"

#include <cstring>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

inline constexpr u32 rows_a_group = 4, rows_ahead = 2 * block_size;
using Column = i64[rows_a_group];

/// The kernels do not saturate. They leave a motion that goes past these to `MotionState::advance`.
inline constexpr i64 safe_speed = i64{1} << 59, safe_position = i64{1} << 62;

/// Four motions, a column for each number.
template <std::size_t N>
struct CommonRows {
    static constexpr bool seeking = false;
    Column pos[N];
    Column way[N];  ///< The heading of a steered motion, or the velocity of a free one.
    Column until;   ///< The tick whose step is not the kernel's to take.
    Column low, high;
    Column cos, sin, keep;  ///< The turn is about z. All have `heading_bits` fraction bits.
};

/// While the squared speed, in quarter units, is from `low` to `high`, no limit applies.
template <std::size_t N>
struct FreeRows : CommonRows<N> {
    static constexpr bool steered = false;
    Column accel[N];
};

/// `low` and `high` clamp the speed.
template <std::size_t N>
struct SteeredRows : CommonRows<N> {
    static constexpr bool steered = true;
    Column speed, thrust;
};

template <std::size_t N>
struct SeekingRows : SteeredRows<N> {
    static constexpr bool seeking = true;
    Column goal, seek_cos, seek_sin;
};

/// What the kernels need to know of a step, and their working memory for 64 rows.
template <std::size_t N>
struct BatchStep {
    i64 low[N], high[N];  ///< Positions that are surely within the bounds.
    u32 now;
    bool turning, dragging;  ///< Whether any motion needs these stages.
    bool scattered;          ///< Whether `from` is wanted, to spare a read of each track.

    i64 way[N][block_size];                      ///< After seeking or turning.
    u32 from[N][block_size], to[N][block_size];  ///< The ends of each step, in whole units.
};

/// The squared speeds, as the kernel measures them, at which no limit applies to a free motion. It cuts each component
/// down to half units, which changes the speed by less than two of them.
struct UnclampedSpeeds {
    i64 low, high;

    template <std::size_t N>
    explicit UnclampedSpeeds(const MotionState<N>& state) noexcept {
        const i64 least = (lesser(state.least_speed(), safe_speed) >> 31) + 3;
        const i64 most = (lesser(state.most_speed(), safe_speed) >> 31) - 2;
        low = state.least_speed() > 0 ? least * least : 0;
        high = most < 0 ? -1 : most * most;
    }

    template <std::size_t N>
    [[nodiscard]] bool holds(const Fine<N>& vel) const noexcept {
        const Fine<N> halves = make_axes<N>([&](std::size_t k) { return vel[k] >> 31; });
        return dot(halves, halves) >= low && dot(halves, halves) <= high;
    }
};

/// Whether the kernel knows a motion's rules, and its numbers are small enough that the next step cannot overflow.
template <std::size_t N>
[[nodiscard]] bool can_batch(const MotionState<N>& state) noexcept {
    const Motion<N>& rules = state.rules;
    const auto overflow_safe = [](i64 speed) { return magnitude(speed) <= safe_speed; };
    const bool about_z = N == 2 || rules.turn == 0 || (rules.axis.x == 0 && rules.axis.y == 0);
    const bool needs_no_root = state.steered || (rules.seek == 0 && rules.thrust == Fixed{} && !is_zero(state.vel) &&
                                                 UnclampedSpeeds(state).holds(state.vel));
    return about_z && needs_no_root && rules.keep <= Fixed{2} && overflow_safe(rules.thrust.raw()) &&
           overflow_safe(state.speed) && on_all_axes<N>([&](std::size_t k) {
               return magnitude(state.pos[k]) <= safe_position && overflow_safe(rules.accel[k].raw());
           });
}

/// Lane `i` of a group of any kind.
template <std::size_t N, class Rows>
struct Row {
    Rows& group;
    u32 i;

    SALVO_INLINE Row(Rows* groups, u32 row) noexcept : group(groups[row / rows_a_group]), i(row % rows_a_group) {}

    [[nodiscard]] bool turns() const noexcept { return group.cos[i] != heading_one; }
    [[nodiscard]] bool drags() const noexcept { return group.keep[i] != heading_one; }

    [[nodiscard]] SALVO_INLINE Fine<N> pos() const noexcept {
        return make_axes<N>([&](std::size_t k) { return group.pos[k][i]; });
    }
    [[nodiscard]] SALVO_INLINE Fine<N> way() const noexcept {
        return make_axes<N>([&](std::size_t k) { return group.way[k][i]; });
    }
    [[nodiscard]] Fine<N> vel() const noexcept {
        if constexpr (Rows::steered)
            return along(way(), group.speed[i]);
        else
            return way();
    }

    /// Brings a motion up to date.
    void read(MotionState<N>& state) const noexcept {
        state.pos = pos();
        state.vel = vel();
        if constexpr (Rows::steered) {
            state.heading = way();
            state.speed = group.speed[i];
        }
    }

    void write(const MotionState<N>& state, u32 until) const noexcept {
        for (std::size_t k = 0; k < N; ++k) {
            group.pos[k][i] = state.pos[k];
            group.way[k][i] = Rows::steered ? state.heading[k] : state.vel[k];
        }
        group.until[i] = until;
        group.cos[i] = state.rotation.rows[0][0];
        group.sin[i] = state.rotation.rows[1][0];
        group.keep[i] = state.rules.keep.raw() << (heading_bits - 32);
        if constexpr (Rows::steered) {
            group.speed[i] = state.speed;
            group.thrust[i] = state.rules.thrust.raw();
            group.low[i] = clamped(state.least_speed(), -2 * safe_speed, 2 * safe_speed);
            group.high[i] = lesser(state.most_speed(), 2 * safe_speed);
        } else {
            for (std::size_t k = 0; k < N; ++k) group.accel[k][i] = state.rules.accel[k].raw();
            const UnclampedSpeeds range(state);
            group.low[i] = range.low;
            group.high[i] = range.high;
        }
        if constexpr (Rows::seeking) {
            group.goal[i] = state.seek.goal;
            group.seek_cos[i] = state.seek.most.cos;
            group.seek_sin[i] = state.seek.most.sin;
        }
    }

    /// Takes every number of another row, or of itself.
    void take(const Row& other) const noexcept {
        auto* to = reinterpret_cast<std::byte*>(&group) + sizeof(i64) * i;
        const auto* from = reinterpret_cast<const std::byte*>(&other.group) + sizeof(i64) * other.i;
        for (std::size_t at = 0; at < sizeof(Rows); at += sizeof(Column)) std::memmove(to + at, from + at, sizeof(i64));
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
