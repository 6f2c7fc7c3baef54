// The velocity and the place with which a true bounce leaves a shot.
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
};

/// One shot against one surface.
template <std::size_t N>
class Rebound {
public:
    constexpr Rebound(const Fine<N>& vel, const Motion<N>& motion, Fixed pace, const Surface<N>& surface) noexcept
        : vel_(vel), normal_(surface.normal), wall_(plus({}, fine(surface.moved))), pace_(pace),
          restitution_(surface.shield ? Fixed{1} : motion.restitution.value_or(Fixed{1})),
          friction_(surface.shield ? Fixed{} : motion.friction), approach_(-component(plus(vel, wall_, -1), normal_)),
          press_(-component(raw(motion.accel), normal_)) {}

    /// Whether the surface only bears the shot: it comes no faster than a fall of two ticks, or of two units, gives.
    [[nodiscard]] constexpr bool rests() const noexcept {
        if (approach_ <= Fixed{}) return true;
        return approach_ <= press_ * (Fixed{1} + greater(pace_, Fixed{1})) ||
               (press_ > Fixed{} && approach_ <= Fixed{4} * press_ / approach_);
    }

    /// The velocity of a shot that meets the surface at the time `met` of its move, and flies on from the time `left`.
    [[nodiscard]] constexpr Fine<N> velocity(Fixed met, Fixed left) const noexcept {
        if (approach_ <= Fixed{}) return vel_;
        // A move's velocity is that of its middle. Mirroring that as it stands would gain or lose height at random.
        const Fixed half = Fixed::ratio(1, 2);
        Fixed outward = restitution_ * (approach_ + press_ * (met - half)) + press_ * (left - half);
        if (rests() || outward <= greater(press_, Fixed{})) outward = {};

        Fine<N> slide = plus(plus(vel_, wall_, -1), along(normal_, approach_.raw()));
        if (friction_ != Fixed{}) {
            const Fixed slower = length_of(slide) - friction_ * (approach_ + outward);
            slide = along(heading_of(slide), greater(slower, Fixed{}).raw());
        }
        return plus(plus(slide, along(normal_, outward.raw())), wall_);
    }

    /// Where the rest of the tick takes the shot at its new velocity. `end` is where the old one took it, and `rest` is
    /// its last free position, as the wall will have carried that.
    [[nodiscard]] constexpr Fine<N> place(const Fine<N>& end, const Fine<N>& new_vel, Vec<N> rest,
                                          Fixed remaining) const noexcept {
        if (remaining == Fixed{}) return fine(rest);
        const auto travel = [&](const Fine<N>& v) { return times(plus(times(v, pace_), wall_, -1), remaining); };
        const Fine<N> undone = travel(vel_);
        Fine<N> way = travel(new_vel);
        // Going back from `end` keeps the fraction, without which a slow shot could not roll.
        Fine<N> at = make_axes<N>([&](std::size_t k) {
            const i64 from = clamped(placed(end[k], -undone[k]), placed(rest[k] * fine_one, -2 * fine_one),
                                     placed(rest[k] * fine_one, 2 * fine_one));
            return placed(from, way[k]);
        });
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
    Fine<N> vel_, normal_, wall_;
    Fixed pace_, restitution_, friction_;
    Fixed approach_;  ///< The shot's speed into the surface, as that sees it.
    Fixed press_;     ///< Its `accel` into the surface.
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
