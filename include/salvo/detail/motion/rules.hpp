// The state of a shot that has a Motion, and the rule that moves it.
#pragma once

#include "../../aim.hpp"
#include "../fields/walks.hpp"
#include "../storage/table.hpp"
#include "goals.hpp"
#include "steering.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The numbers that a step changes. A *steered* motion has no `accel` or `pull`, and is kept as a signed speed along a
/// heading, so that thrust and limits need no square root. Any other is *free*, and is kept as a velocity, so that
/// `accel` adds up exactly. The velocity here leaves out the `drift`.
template <std::size_t N>
struct MotionState {
    Fine<N> pos, vel;
    Fine<N> heading;  ///< Zero for a free motion that is moving, whose velocity tells.
    i64 speed = 0;    ///< Zero for a free motion.

    /// One that flies straight, in whole units.
    [[nodiscard]] static constexpr MotionState straight(Vec<N> at, Vec<N> velocity) noexcept {
        MotionState state{fine(at), {}, {}};
        state.set_velocity(fine(velocity), {heading_one}, false);
        return state;
    }

    /// One that was flying straight, and has just been given a motion.
    [[nodiscard]] SALVO_INLINE static constexpr MotionState launched(Vec<N> at, Vec<N> velocity,
                                                                     const Motion<N>& motion, bool steered) noexcept {
        const bool keeps_vel = !motion.vel && motion.drift == Vec<N>{} && velocity != Vec<N>{};
        MotionState state{fine(at), {}, {}};
        state.set_velocity(fine(velocity), {heading_one}, keeps_vel && steered);
        if (!keeps_vel) state.adopt(motion, {}, false, steered);
        return state;
    }

    [[nodiscard]] constexpr Fine<N> pointing() const noexcept { return is_zero(heading) ? heading_of(vel) : heading; }

    /// `if_still` is the heading to take if `velocity` is zero.
    constexpr void set_velocity(const Fine<N>& velocity, const Fine<N>& if_still, bool steered) noexcept {
        const Fine<N> still = if_still;
        vel = make_axes<N>([&](std::size_t k) { return clamped(velocity[k], -top_speed, top_speed); });
        heading = is_zero(vel) ? still : steered ? heading_of(vel) : Fine<N>{};
        speed = steered ? capped(rescaled(dot(vel, heading))) : 0;
    }

    SALVO_INLINE constexpr void set_course(const Fine<N>& way, i64 new_speed, bool steered) noexcept {
        if (steered)
            *this = {pos, along(way, new_speed), way, clamped(new_speed, -top_speed, top_speed)};
        else
            set_velocity(along(way, new_speed), way, false);
    }

    /// Takes the velocity or heading that new rules name. The old ones had this drift, and may have been steered.
    constexpr void adopt(const Motion<N>& motion, Vec<N> drift, bool was_steered, bool steered) noexcept {
        const Fine<N> now = plus(vel, fine(drift)), named = motion.vel ? raw(*motion.vel) : now;
        const Fine<N> wanted = motion.drift == drift && named == now ? vel
                               : motion.drift == Vec<N>{}            ? named
                                                                     : plus(named, fine(motion.drift), -1);
        const bool same = wanted == vel;
        if (!is_zero(wanted)) {
            if (!(same && steered && was_steered)) set_velocity(wanted, {}, steered);
            return;
        }
        const Fine<N> before = pointing();
        const bool aimed = motion.heading != Vec<N>{} && motion.heading != coarse(before);
        if (aimed || !same || steered != was_steered)
            set_velocity({}, aimed ? heading_of(widened<i64, N>(motion.heading)) : before, steered);
    }

    friend constexpr bool operator==(const MotionState&, const MotionState&) = default;
};

template <std::size_t N>
[[nodiscard]] constexpr bool limits_speed(const Motion<N>& motion) noexcept {
    return motion.max_speed || Fixed{} < motion.min_speed;
}

template <std::size_t N>
[[nodiscard]] constexpr bool homes(const Motion<N>& motion) noexcept {
    return motion.seek > 0 || motion.pull != Fixed{};
}

template <std::size_t N>
[[nodiscard]] constexpr bool is_steered(const Motion<N>& motion) noexcept {
    return is_zero(raw(motion.accel)) && motion.pull == Fixed{} &&
           (motion.turn != 0 || motion.seek > 0 || motion.thrust != Fixed{} || motion.keep != Fixed{1} ||
            limits_speed(motion) || motion.drag > Fixed{});
}

/// Whether any member from `restitution` on is not its default.
template <std::size_t N>
[[nodiscard]] constexpr bool has_rare_rules(const Motion<N>& motion) noexcept {
    return sets_rules_since<first_rare_version>(motion);
}

template <std::size_t N>
[[nodiscard]] constexpr bool is_bouncy(const Motion<N>& motion) noexcept {
    return motion.restitution || motion.edge == EdgeRule::bounce;
}

/// A motion that says how to bounce, and not how often, bounces for as long as it lives.
template <std::size_t N>
constexpr void count_bounces(Motion<N>& motion) noexcept {
    if (motion.bounces == 0 && is_bouncy(motion)) motion.bounces = UINT32_MAX;
}

/// A Motion as it is stored, with only what stays the same from step to step.
template <std::size_t N>
[[nodiscard]] constexpr Motion<N> lasting_part(Motion<N> motion) noexcept {
    motion.delay = motion.bounces = 0;
    motion.vel = {};
    motion.heading = {};
    clamp_rules(motion);
    return motion;
}

/// The lanes do not saturate. A speed within the first of these may gain as much again in them, and a whole position
/// must stay within the second.
inline constexpr i64 safe_speed = i64{1} << 56;
inline constexpr i32 safe_position = INT32_MAX - (1 << 27);

[[nodiscard]] SALVO_INLINE constexpr bool is_safe(i64 speed) noexcept {
    return static_cast<u64>(speed) + safe_speed <= 2 * safe_speed;
}

template <std::size_t N>
[[nodiscard]] constexpr MotionKind kind_of(const Motion<N>& lasting) noexcept {
    const bool is_plain =
        lasting.drift == Vec<N>{} && lasting.drag == Fixed{} && lasting.pull == Fixed{} && !lasting.attached;
    if (!is_plain || lasting.keep > Fixed{1} || !is_safe(greater<i64>(lasting.min_speed.raw(), 0)))
        return MotionKind::general;
    if (lasting.seek != 0)
        return is_steered(lasting) && !lasting.lead && !lasting.arrive ? MotionKind::seeking : MotionKind::general;
    if (is_steered(lasting)) return lasting.turn != 0 ? MotionKind::turning : MotionKind::thrusting;
    const bool only_falls = lasting.thrust == Fixed{} && lasting.keep == Fixed{1} && !limits_speed(lasting);
    return only_falls ? MotionKind::falling : MotionKind::general;
}

/// The most steps that a table may take for a motion at a time.
template <std::size_t N>
[[nodiscard]] constexpr u32 longest_flight_of(const Motion<N>& lasting, MotionKind kind) noexcept {
    if (kind == MotionKind::general) return lasting.attached ? 0 : longest_sleep;
    u64 gain = magnitude(lasting.thrust.raw());
    for (const Fixed accel : lasting.accel) gain |= magnitude(accel.raw());
    return static_cast<u32>(lesser<u64>(u64{safe_speed} >> std::bit_width(gain >> 1) >> 1, longest_sleep));
}

/// The lasting part of a Motion, and what follows from it. Many shots can share one.
template <std::size_t N>
struct MotionRules {
    Rotation<N> rotation;
    Motion<N> given;
    i64 least_speed, most_speed;
    CosSin seek;
    u32 longest_flight;
    MotionKind kind;
    bool steered, rare;

    [[nodiscard]] static constexpr MotionRules of(const Motion<N>& lasting) noexcept {
        const i64 most = lasting.max_speed ? lesser(lasting.max_speed->raw(), top_speed) : top_speed;
        const i64 least = clamped(lasting.min_speed.raw(), -most, most);
        return {Rotation<N>::by(lasting.turn, lasting.axis),
                lasting,
                least,
                most,
                seek_limit(lasting.seek),
                longest_flight_of(lasting, kind_of(lasting)),
                kind_of(lasting),
                is_steered(lasting),
                has_rare_rules(lasting)};
    }

    /// The velocity with the drift.
    [[nodiscard]] SALVO_INLINE constexpr Fine<N> velocity(const MotionState<N>& state) const noexcept {
        return rare ? plus(state.vel, fine(given.drift)) : state.vel;
    }

    /// Takes a velocity with the drift.
    constexpr void set_velocity(MotionState<N>& state, const Fine<N>& vel, const Fine<N>& if_still) const noexcept {
        state.set_velocity(rare ? plus(vel, fine(given.drift), -1) : vel, if_still, steered);
    }

    /// The same after a bounce, when a shot that flew backward goes on doing so.
    constexpr void redirect(MotionState<N>& state, const Fine<N>& vel) const noexcept {
        if (vel == velocity(state)) return;
        const bool backward = state.speed < 0;
        set_velocity(state, vel, state.pointing());
        if (!backward || is_zero(state.vel)) return;
        state.heading = Fine<N>{} - state.heading;
        state.speed = -state.speed;
    }

    [[nodiscard]] SALVO_INLINE constexpr bool has_goal() const noexcept {
        return given.seek != 0 || (rare && (given.pull != Fixed{} || given.attached));
    }

    /// For a steered motion.
    [[nodiscard]] SALVO_INLINE constexpr i64 next_speed(i64 speed) const noexcept {
        speed = kept(capped(I128(speed) + given.thrust.raw()));
        if (given.drag != Fixed{}) speed = (Fixed::from_raw(speed) * drag_factor(greater(speed, -speed))).raw();
        return clamped(speed, least_speed, most_speed);
    }

    /// One move that is not a delay.
    constexpr void advance(MotionState<N>& state, const std::optional<Goal<N>>& goal) const noexcept {
        accelerate(state, goal);
        if (orbits(goal)) revolve(state, goal->pos, rotation);
        const Fine<N> vel = velocity(state);
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) state.pos[k] = placed(state.pos[k], vel[k]);
    }

    /// The part of a move between two times. The parts add up to exactly the whole, but for the rounding of an orbit.
    constexpr void advance(MotionState<N>& state, const std::optional<Goal<N>>& goal, Fixed from,
                           Fixed to) const noexcept {
        if (from == Fixed{}) accelerate(state, goal);
        const Fine<N> vel = velocity(state);
        Fine<N> part = times(vel, to) - times(vel, from);
        if (orbits(goal)) {
            const Angle before = (from * given.turn).round(), after = (to * given.turn).round();
            revolve(state, goal->pos, Rotation<N>::by(after - before, given.axis));
            part = Rotation<N>::by(after - given.turn, given.axis)(part);  // the velocity has made the whole turn
        }
        for (std::size_t k = 0; k < N; ++k) state.pos[k] = placed(state.pos[k], part[k]);
    }

private:
    [[nodiscard]] SALVO_INLINE constexpr bool orbits(const std::optional<Goal<N>>& goal) const noexcept {
        return rare && given.attached && given.turn != 0 && goal;
    }

    SALVO_NOINLINE static constexpr void revolve(MotionState<N>& state, Vec<N> center, const Rotation<N>& by) noexcept {
        const Fine<N> offset = by(plus(state.pos, fine(center), -1));
        for (std::size_t k = 0; k < N; ++k) state.pos[k] = placed(center[k] * fine_one, offset[k]);
    }

    [[nodiscard]] constexpr i64 kept(i64 value) const noexcept {
        return given.keep == Fixed{1} ? value : capped(rescaled<32>(product(value, given.keep.raw())));
    }

    [[nodiscard]] constexpr Fixed drag_factor(i64 speed) const noexcept {
        return Fixed{1} / (Fixed{1} + given.drag * Fixed::from_raw(speed));
    }

    SALVO_INLINE constexpr void accelerate(MotionState<N>& state, const std::optional<Goal<N>>& goal) const noexcept {
        if (!steered) return accelerate_free(state, goal);
        state.heading = steer(state.heading, state, goal);
        state.speed = next_speed(state.speed);
        state.vel = along(state.heading, state.speed);
    }

    [[nodiscard]] SALVO_INLINE constexpr Fine<N> steer(Fine<N> way, const MotionState<N>& state,
                                                       const std::optional<Goal<N>>& goal) const noexcept {
        if (given.seek != 0 && goal)
            way = rare ? pursue(way, state, *goal) : turned_toward(way, whole(state.pos), goal->pos, seek);
        return given.turn != 0 ? rotation(way) : way;
    }

    /// Seeks with `lead` and `arrive`.
    [[nodiscard]] SALVO_NOINLINE constexpr Fine<N> pursue(const Fine<N>& way, const MotionState<N>& state,
                                                          Goal<N> goal) const noexcept {
        const Vec<N> pos = whole(state.pos), flees = (given.attached ? Vec<N>{} : goal.moved) - given.drift * goal.pace;
        const Fixed speed = steered ? Fixed::from_raw(greater(state.speed, -state.speed)) : length_of(state.vel);
        if (given.lead && flees != Vec<N>{}) {
            // The goal is where this tick ends, and the shot is where it began.
            if (const std::optional<Fixed> time = intercept(pos, goal.pos - flees, flees, (speed * goal.pace).round()))
                goal.pos += make_vec<N>([&](std::size_t k) { return ((*time - Fixed{1}) * flees[k]).round(); });
        }
        // This much makes the turning circle narrower than the distance, so that the goal is never inside it.
        constexpr Angle arrival = full_turn / 3;
        i64 gap = 0;  // at most the distance, and far quicker to find
        for (std::size_t k = 0; k < N; ++k) gap = greater(gap, static_cast<i64>(magnitude((goal.pos - pos)[k])));
        const bool is_close =
            given.arrive && (i64{speed.floor()} + 1) * arrival > gap * lesser(given.seek, full_turn / 2);
        const Angle needed = is_close ? (speed / length_of(fine(goal.pos - pos)) * arrival).round() : 0;
        return turned_toward(way, pos, goal.pos, needed > given.seek ? seek_limit(needed) : seek);
    }

    constexpr void accelerate_free(MotionState<N>& state, const std::optional<Goal<N>>& goal) const noexcept {
        Fine<N> vel = state.vel, way = vel;  // the last thing that had a direction, for if it stops
        if (given.seek != 0 || given.thrust != Fixed{} || is_zero(vel)) {
            const Fine<N> before = state.pointing();
            way = steer(before, state, goal);
            vel = along(way, greater<i64>(capped(rescaled(dot(vel, before)) + given.thrust.raw()), 0));
        } else if (given.turn != 0) {
            vel = rotation(vel);
            if (!is_zero(vel)) way = vel;
        }
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) vel[k] = kept(vel[k]);
        if (given.drag != Fixed{}) vel = times(vel, drag_factor(length_of(vel).raw()));
        vel = plus(vel, raw(given.accel));
        if (given.pull != Fixed{} && goal && goal->pos != whole(state.pos)) {
            const Fine<N> toward = heading_of(widened<i64, N>(goal->pos) - widened<i64, N>(whole(state.pos)));
            vel = plus(vel, along(toward, given.pull.raw()));
        }

        if (!is_zero(vel)) way = vel;
        if (limits_speed(given)) {
            const U128 squared(dot(vel, vel));
            const auto square = [](i64 limit) { return U128(product(limit, limit)); };
            if (squared > square(most_speed))
                vel = along(heading_of(way), most_speed);
            else if (least_speed > 0 && squared < square(least_speed))
                vel = along(heading_of(way), least_speed);
        }
        state.vel = vel;
        if (!is_zero(vel))
            state.heading = {};
        else if (way != state.heading)
            state.heading = heading_of(way);
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
