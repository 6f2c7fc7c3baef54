// The whole state of a shot that has a Motion, and the rule that moves it.
#pragma once

#include "../../motion.hpp"
#include "steering.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A state is of one of two kinds. A *steered* one has no `accel`, and is kept as a signed speed along a heading, so
/// that thrust and limits need no square root. Any other is *free*, and is kept as a velocity, so that `accel` adds up
/// exactly.
template <std::size_t N>
struct MotionState {
    Motion<N> rules;  ///< With no `vel` or `heading`.
    Fine<N> pos, vel;
    Fine<N> heading;      ///< Zero for a free motion that is moving, whose velocity tells.
    i64 speed = 0;        ///< Zero for a free motion.
    bool waited = false;  ///< Whether its last step was one of its delay.

    // These follow from the rules.
    bool steered = false;
    Rotation<N> rotation{};
    Seek seek{};

    /// One that flies straight, in whole units.
    [[nodiscard]] static constexpr MotionState straight(Vec<N> at, Vec<N> velocity) noexcept {
        MotionState state;
        state.pos = fine(at);
        state.set_velocity(fine(velocity), {heading_one});
        return state;
    }

    /// One with no rules, which keeps its fractions. It points along `if_still` if its velocity is zero.
    [[nodiscard]] static constexpr MotionState without_rules(const Fine<N>& at, const Fine<N>& velocity,
                                                             const Fine<N>& if_still) noexcept {
        constexpr MotionState blank = [] {
            MotionState state;
            state.adopt({});
            return state;
        }();
        MotionState state = blank;
        state.pos = at;
        state.set_velocity(velocity, if_still);
        return state;
    }

    [[nodiscard]] constexpr bool harmless() const noexcept { return waited || rules.delay != 0; }
    [[nodiscard]] constexpr i64 most_speed() const noexcept {
        return rules.max_speed ? lesser(rules.max_speed->raw(), top_speed) : top_speed;
    }
    [[nodiscard]] constexpr i64 least_speed() const noexcept {
        return clamped(rules.min_speed.raw(), -most_speed(), most_speed());
    }
    [[nodiscard]] constexpr Fine<N> pointing() const noexcept { return is_zero(heading) ? heading_of(vel) : heading; }

    /// The Motion that `set` would take back with no change.
    [[nodiscard]] constexpr Motion<N> motion() const noexcept {
        Motion<N> all = rules;
        all.vel.emplace();
        for (std::size_t k = 0; k < N; ++k) (*all.vel)[k] = Fixed::from_raw(vel[k]);
        all.heading = coarse(pointing());
        return all;
    }

    /// Takes new rules, and the velocity or heading that they name.
    constexpr void set(const Motion<N>& motion) noexcept {
        const Fine<N> wanted = motion.vel ? raw(*motion.vel) : vel;
        const bool was_steered = steered, same = on_all_axes<N>([&](std::size_t k) { return wanted[k] == vel[k]; });
        adopt(motion);
        if (!is_zero(wanted)) {
            if (!(same && steered && was_steered)) set_velocity(wanted, {});
            return;
        }
        const Fine<N> before = pointing();
        const bool aimed = motion.heading != Vec<N>{} && motion.heading != coarse(before);
        if (aimed || !same || steered != was_steered)
            set_velocity({}, aimed ? heading_of(widened<i64, N>(motion.heading)) : before);
    }

    /// Takes the rules of `motion`, and works out what follows from them.
    constexpr void adopt(const Motion<N>& motion) noexcept {
        rules = motion;
        rules.vel = {};
        rules.heading = {};
        rules.keep = greater(rules.keep, Fixed{});
        rules.seek = greater(rules.seek, 0);
        if (rules.max_speed) rules.max_speed = greater(*rules.max_speed, Fixed{});
        steered = is_zero(raw(rules.accel)) && (rules.turn != 0 || rules.seek != 0 || rules.thrust != Fixed{} ||
                                                rules.keep != Fixed{1} || limited());
        rotation = Rotation<N>::by(rules.turn, rules.axis);
        seek = {rules.seek < full_turn / 2 ? heading_at(rules.seek) : CosSin{-heading_one, 0}, rules.goal};
    }

    /// `if_still` is the heading to take if `velocity` is zero.
    constexpr void set_velocity(const Fine<N>& velocity, const Fine<N>& if_still) noexcept {
        const Fine<N> still = if_still;
        vel = make_axes<N>([&](std::size_t k) { return clamped(velocity[k], -top_speed, top_speed); });
        heading = is_zero(vel) ? still : steered ? heading_of(vel) : Fine<N>{};
        speed = steered ? capped(rescaled(dot(vel, heading))) : 0;
    }

    /// Spends a bounce: puts it at `rest`, if there is one, and mirrors it in a surface that it is going into.
    constexpr void bounce(std::optional<Vec<N>> rest, const Fine<N>& normal) noexcept {
        --rules.bounces;
        const bool inward = dot(vel, normal).negative();
        // If only rounding took it into the wall, it would take the same step for ever without its fraction.
        const Fine<N> was = fine(whole(pos));
        for (std::size_t k = 0; rest && k < N; ++k) {
            const i64 fraction = inward ? 0 : clamped<i64>(pos[k] - was[k], -INT32_MAX, INT32_MAX);
            pos[k] = placed((*rest)[k] * fine_one, fraction);
        }
        if (!inward) return;
        const auto mirrored = [&](const Fine<N>& v) {
            const i64 half_depth = static_cast<i64>(rescaled<heading_bits + 1>(dot(v, normal)).low());
            // Along an axis it is a change of sign, and exact.
            return make_axes<N>([&](std::size_t k) {
                return magnitude(normal[k]) == heading_one
                           ? -v[k]
                           : capped(v[k] - rescaled<heading_bits - 2>(product(half_depth, normal[k])));
            });
        };
        if (steered) {
            heading = mirrored(heading);
            vel = along(heading, speed);
        } else {
            set_velocity(mirrored(vel), normal);
        }
    }

    /// One step that is not a delay.
    constexpr void advance(std::span<const Vec<N>> goals) noexcept {
        if (steered) {
            heading = steer(heading, goals);
            speed = clamped(kept(capped(I128(speed) + rules.thrust.raw())), least_speed(), most_speed());
            vel = along(heading, speed);
        } else {
            advance_free(goals);
        }
        for (std::size_t k = 0; k < N; ++k) pos[k] = placed(pos[k], vel[k]);
    }

    [[nodiscard]] constexpr bool limited() const noexcept { return rules.max_speed || Fixed{} < rules.min_speed; }

    [[nodiscard]] static constexpr Fine<N> raw(const std::array<Fixed, N>& v) noexcept {
        return make_axes<N>([&](std::size_t k) { return v[k].raw(); });
    }

    friend constexpr bool operator==(const MotionState& a, const MotionState& b) noexcept {
        return a.rules == b.rules && a.speed == b.speed && a.waited == b.waited && on_all_axes<N>([&](std::size_t k) {
                   return a.pos[k] == b.pos[k] && a.vel[k] == b.vel[k] && a.heading[k] == b.heading[k];
               });
    }

private:
    /// A coordinate plus a step, kept within i32.
    [[nodiscard]] static constexpr i64 placed(i64 at, i64 step) noexcept {
        return lesser((Fixed::from_raw(at) + Fixed::from_raw(step)).raw(), INT32_MAX * fine_one);
    }

    /// A heading as a Vec of length 2^30.
    [[nodiscard]] static constexpr Vec<N> coarse(const Fine<N>& unit) noexcept {
        return make_vec<N>([&](std::size_t k) { return static_cast<i32>(round_shift(unit[k], heading_bits - 30)); });
    }

    [[nodiscard]] constexpr i64 kept(i64 value) const noexcept {
        return capped(rescaled<32>(product(value, rules.keep.raw())));
    }

    [[nodiscard]] constexpr Fine<N> steer(Fine<N> way, std::span<const Vec<N>> goals) const noexcept {
        if (rules.seek != 0) way = seek.steer(way, whole(pos), goals);
        return rules.turn != 0 ? rotation(way) : way;
    }

    constexpr void advance_free(std::span<const Vec<N>> goals) noexcept {
        Fine<N> way = vel;  // the last thing that had a direction, for if it stops
        if (rules.seek != 0 || rules.thrust != Fixed{} || is_zero(vel)) {
            const Fine<N> before = pointing();
            way = steer(before, goals);
            vel = along(way, greater<i64>(capped(rescaled(dot(vel, before)) + rules.thrust.raw()), 0));
        } else if (rules.turn != 0) {
            vel = rotation(vel);
            if (!is_zero(vel)) way = vel;
        }
        for (std::size_t k = 0; k < N; ++k) vel[k] = capped(I128(kept(vel[k])) + rules.accel[k].raw());

        if (!is_zero(vel)) way = vel;
        if (limited()) {
            const U128 squared(dot(vel, vel));
            const auto square = [](i64 limit) { return U128(product(limit, limit)); };
            if (squared > square(most_speed()))
                vel = along(heading_of(way), most_speed());
            else if (least_speed() > 0 && squared < square(least_speed()))
                vel = along(heading_of(way), least_speed());
        }
        if (!is_zero(vel))
            heading = {};
        else if (!on_all_axes<N>([&](std::size_t k) { return way[k] == heading[k]; }))
            heading = heading_of(way);
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
