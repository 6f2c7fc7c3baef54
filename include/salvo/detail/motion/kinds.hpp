// `MotionRules::advance`, cut down for each common kind of motion. Each form gives exactly what the whole rule would.
#pragma once

#include "rules.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Which parts of the rule can change a motion. Each kind is stepped in its own loop, so its branches predict well.
enum class MotionKind : u8 {
    coasting,    ///< Only its position changes.
    falling,     ///< It is free, and has only an `accel`.
    thrusting,   ///< It is steered, and only its speed changes.
    circling,    ///< It is steered, and only its heading changes.
    spiralling,  ///< It is steered, and both change.
    any,
    none  ///< Only the general step may move it.
};
inline constexpr std::size_t motion_kinds = static_cast<std::size_t>(MotionKind::none);

[[nodiscard]] SALVO_INLINE constexpr bool is_safe(i64 speed) noexcept {
    return static_cast<u64>(speed) + safe_speed <= 2 * safe_speed;
}
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool is_safe(const Fine<N>& vel) noexcept {
    return on_all_axes<N>([&](std::size_t k) { return is_safe(vel[k]); });
}

template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool is_safe(Vec<N> pos) noexcept {
    return on_all_axes<N>([&](std::size_t k) { return magnitude(pos[k]) <= safe_position; });
}

/// The kind of a motion that has just advanced, or that has no rules.
template <std::size_t N>
[[nodiscard]] constexpr MotionKind kind_of(const MotionRules<N>& rules, const MotionState<N>& state) noexcept {
    const Motion<N>& given = rules.given;
    if (given.drift != Vec<N>{} || given.drag != Fixed{} || given.pull != Fixed{}) return MotionKind::any;
    if (given.seek != 0 || !is_safe(given.thrust.raw()) || !is_safe(raw(given.accel)) || !is_safe(state.vel))
        return MotionKind::any;
    if (rules.steered) {
        if (given.keep > Fixed{2} || !is_safe(state.speed)) return MotionKind::any;
        const bool settled = rules.next_speed(state.speed) == state.speed;
        if (given.turn != 0) return settled ? MotionKind::circling : MotionKind::spiralling;
        return settled ? MotionKind::coasting : MotionKind::thrusting;
    }
    if (is_zero(raw(given.accel))) return MotionKind::coasting;
    const bool only_falls =
        given.turn == 0 && given.thrust == Fixed{} && given.keep == Fixed{1} && !limits_speed(given);
    return only_falls && !is_zero(state.vel) ? MotionKind::falling : MotionKind::any;
}

/// `value / 2^64` to the nearest, halves up. Factors that are shifted up to suit this cost less than `rescaled`.
[[nodiscard]] SALVO_INLINE constexpr i64 rounded_high(I128 value) noexcept {
    return static_cast<i64>(value.high() + (value.low() >> 63));
}

/// Takes a step, and says whether the motion is still of this kind. If not, it has changed nothing.
template <MotionKind Kind, std::size_t N>
[[nodiscard]] SALVO_INLINE bool advance_as(const MotionRules<N>& rules, MotionState<N>& state,
                                           [[maybe_unused]] const Goals<N>& goals) noexcept {
    Fine<N> vel;
    if constexpr (Kind == MotionKind::any) {
        rules.advance(state, rules.has_goal() ? goals.at(rules.given.goal) : std::nullopt);
        return true;
    } else if constexpr (Kind == MotionKind::coasting) {
        vel = state.vel;
    } else if constexpr (Kind == MotionKind::falling) {
        vel = make_axes<N>([&](std::size_t k) { return state.vel[k] + rules.given.accel[k].raw(); });
        if (is_zero(vel) || !is_safe(vel)) [[unlikely]]
            return false;
        state.vel = vel;
    } else {
        i64 speed = state.speed;
        if constexpr (Kind != MotionKind::circling) {
            speed += rules.given.thrust.raw();
            if (rules.given.keep != Fixed{1}) {
                speed = static_cast<i64>(rescaled<32>(product(speed, rules.given.keep.raw())).low());
                if (speed == state.speed) return false;
            }
            if (speed < rules.least_safe_speed || speed > rules.most_safe_speed) [[unlikely]]
                return false;
            state.speed = speed;
        }

        Fine<N> heading = state.heading;
        if constexpr (Kind != MotionKind::thrusting) {
            const Fine<N> before = make_axes<N>([&](std::size_t k) { return heading[k] * 4; });
            heading = make_axes<N>([&](std::size_t k) { return rounded_high(dot(rules.rotation.rows[k], before)); });
            state.heading = heading;
        }
        state.vel = vel = make_axes<N>([&](std::size_t k) { return rounded_high(product(heading[k], speed * 16)); });
    }
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) state.pos[k] += vel[k];
    return true;
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
