// The velocity and the place with which a bounce leaves a shot.
#pragma once

#include "../../motion.hpp"
#include "../math/fine.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A wall, a shield or an edge, where a shot meets it.
template <std::size_t N>
struct Surface {
    Fine<N> normal;  ///< A heading.
    Vec<N> moved{};  ///< In the whole tick.
    bool shield = false;
    std::optional<u32> key{};
    Fine<N> support{};     ///< The normal of another surface on which the shot has just rested, or zero.
    bool traps = false;    ///< Whether it stops a shot that rests on it, since that has found no way to slide on.
    bool is_free = false;  ///< Whether it costs no bounce.
    std::optional<Vec<N>> new_vel{};  ///< The velocity that the game has chosen for the shot, if any.
};

/// One shot against one surface.
template <std::size_t N>
class Rebound {
public:
    constexpr Rebound(const Fine<N>& vel, const Motion<N>& motion, Fixed pace, const Surface<N>& surface) noexcept
        : vel_(vel), normal_(surface.normal), wall_(plus({}, fine(surface.moved))), support_(surface.support),
          accel_(raw(motion.accel)), pace_(pace),
          restitution_(surface.shield ? Fixed{1} : motion.restitution.value_or(Fixed{1})),
          friction_(surface.shield ? Fixed{} : motion.friction), approach_(-component(plus(vel, wall_, -1), normal_)),
          press_(is_zero(accel_) ? Fixed{} : -component(accel_, normal_)), traps_(surface.traps) {}

    /// Whether the shot only rests on the surface. A slope can press it against a wall that its `accel` runs along.
    [[nodiscard]] constexpr bool rests() const noexcept {
        if (approach_ <= Fixed{} || is_slow(approach_, press_)) return true;
        return !is_zero(support_) && component(accel_, support_) < Fixed{} &&
               is_slow(approach_, -component(without(accel_, support_), normal_));
    }

    /// The velocity of a shot that meets the surface at the time `met` of its move, and flies on from the time `left`.
    [[nodiscard]] constexpr Fine<N> velocity(Fixed met, Fixed left) const noexcept {
        const bool resting = rests();
        if (traps_ && resting) return wall_;
        if (approach_ <= Fixed{}) return vel_;
        // A move's velocity is that of its middle. Mirroring that as it stands would gain or lose height at random.
        constexpr Fixed half = Fixed::ratio(1, 2);
        Fixed outward = press_ == Fixed{} ? restitution_ * approach_
                                          : restitution_ * (approach_ + press_ * (met - half)) + press_ * (left - half);
        if (resting || outward <= greater(press_, Fixed{})) outward = {};

        Fine<N> slide = plus(plus(vel_, wall_, -1), along(normal_, approach_.raw()));
        if (friction_ != Fixed{}) {
            const Fixed slower = length_of(slide) - friction_ * (approach_ + outward);
            slide = along(heading_of(slide), greater(slower, Fixed{}).raw());
        }
        return plus(plus(resting ? in_corner(slide) : slide, along(normal_, outward.raw())), wall_);
    }

    /// The velocity of a shot that is put back from this depth, at the time `now` of its move.
    [[nodiscard]] constexpr Fine<N> velocity_put_back(Fixed depth, Fixed now) const noexcept {
        // It came through that depth at the speed that it had halfway.
        const Fixed mean = approach_ + press_ * (now - (Fixed{1} + depth / approach_) / 2);
        return velocity(now - (mean > Fixed{} ? depth / mean : Fixed{}), now);
    }

    /// The share of a tick that its velocity would need to take it from `rest` as deep as `end`. That is not quite the
    /// share that remains, if its pace has put two velocities into one step.
    [[nodiscard]] constexpr Fixed overrun(const Fine<N>& end, Vec<N> rest, Fixed remaining) const noexcept {
        const Fixed speed = component(relative(vel_), normal_);
        if (speed >= Fixed{} || remaining == Fixed{}) return remaining;
        return clamped(height(end, rest) / speed, Fixed{}, Fixed{1});
    }

    /// Where the rest of the tick takes the shot at its new velocity. `end` is where the old one took it, and `rest` is
    /// its last free position, as the wall will have carried that. `since` is the `overrun`.
    [[nodiscard]] constexpr Fine<N> place(const Fine<N>& end, const Fine<N>& new_vel, Vec<N> rest, Fixed remaining,
                                          Fixed since) const noexcept {
        if (remaining == Fixed{}) return fine(rest);
        const Fine<N> undone = travel(vel_, remaining);
        Fine<N> way = travel(new_vel, remaining);
        // Going back from `end` keeps the fraction, without which a slow shot could not roll.
        Fine<N> at = make_axes<N>([&](std::size_t k) {
            const i64 from = clamped(placed(end[k], -undone[k]), placed(rest[k] * fine_one, -2 * fine_one),
                                     placed(rest[k] * fine_one, 2 * fine_one));
            return placed(from, way[k]);
        });
        const Fixed rise = component(travel(new_vel, since), normal_) - height(at, rest);
        const Fine<N> lift = along(normal_, rise.raw());
        for (std::size_t k = 0; k < N; ++k) at[k] = placed(at[k], lift[k]);
        if (new_vel != wall_ && !dot(widened<i64, N>(whole(at)) - widened<i64, N>(rest), normal_).negative()) return at;

        // The wall pushes a shot that is too slow to clear it, and no rounding may take it back in.
        way = plus(way, along(normal_, lesser(component(way, normal_), Fixed{}).raw()), -1);
        for (std::size_t k = 0; k < N; ++k) {
            const i64 units = normal_[k] > 0 ? -(-way[k] >> 32) : way[k] >> 32;
            if (normal_[k] != 0) at[k] = saturate(rest[k] + units) * fine_one;
        }
        return at;
    }

private:
    /// Whether a speed is no more than a fall of two ticks, or of two units, gives.
    [[nodiscard]] constexpr bool is_slow(Fixed speed, Fixed accel) const noexcept {
        return accel > Fixed{} &&
               (speed <= accel * (Fixed{1} + greater(pace_, Fixed{1})) || speed <= Fixed{4} * accel / speed);
    }

    /// A shot that rests on two surfaces slides only along their crease, unless it is quick enough to climb out.
    [[nodiscard]] constexpr Fine<N> in_corner(const Fine<N>& slide) const noexcept {
        const Fine<N> across = without(support_, normal_);
        if (length_of(across).raw() < heading_one / 64) return slide;  // no support, or the same surface
        const Fine<N> out = heading_of(across);
        const Fixed speed = component(slide, out);
        if (speed > Fixed{} && !(component(accel_, out) < Fixed{} && is_slow(speed, length_of(accel_)))) return slide;
        return N == 2 ? Fine<N>{} : without(slide, out);
    }

    /// How far a velocity takes the shot in a share of the tick, as the surface sees it.
    [[nodiscard]] constexpr Fine<N> travel(const Fine<N>& vel, Fixed share) const noexcept {
        return times(relative(vel), share);
    }

    [[nodiscard]] constexpr Fine<N> relative(const Fine<N>& vel) const noexcept {
        return plus(pace_ == Fixed{1} ? vel : times(vel, pace_), wall_, -1);
    }

    [[nodiscard]] constexpr Fixed height(const Fine<N>& point, Vec<N> above) const noexcept {
        return component(plus(point, fine(above), -1), normal_);
    }

    Fine<N> vel_, normal_, wall_, support_, accel_;
    Fixed pace_, restitution_, friction_;
    Fixed approach_;  ///< The shot's speed into the surface, as that sees it.
    Fixed press_;     ///< Its `accel` into the surface.
    bool traps_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
