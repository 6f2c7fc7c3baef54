// How a bullet or an emitter moves, in BulletML's own terms: degrees clockwise from up, and pixels.
#pragma once

#include "../player/degrees.hpp"

#include <array>
#include <utility>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::bml {

/// The heading of a direction, on a screen whose y grows downward.
[[nodiscard]] SALVO_INLINE Fine<2> heading_for(Fixed degrees) noexcept {
    const Fine<2> from_up = way_at(degrees);
    return {{from_up[1], -from_up[0]}};
}

/// The direction from one place to another, or straight down if they are the same.
[[nodiscard]] inline Fixed direction_to(const Fine<2>& from, Vec<2> to) noexcept {
    const i64 right = to.x * (fine_one / 4) - (from[0] >> 2), up = (from[1] >> 2) - to.y * (fine_one / 4);
    return (right | up) == 0 ? half_circle : degrees_of({{up, right}});
}

/// The raw value of a product, kept within what a pool's speeds are.
[[nodiscard]] SALVO_INLINE i64 times(Fixed value, i64 count) noexcept { return capped(product(value.raw(), count)); }

/// The numbers that a script changes.
enum Dial : u32 { direction, speed, drift_x, drift_y, dial_count };

/// `accel` sets the drift, which is a velocity of its own on top of the direction and speed.
struct Body {
    std::array<Fixed, dial_count> dials{};

    [[nodiscard]] bool drifts() const noexcept { return (dials[drift_x].raw() | dials[drift_y].raw()) != 0; }

    /// Units a tick, given its heading.
    [[nodiscard]] SALVO_INLINE Fine<2> velocity(const Fine<2>& heading, i32 scale) const noexcept {
        const i64 pace = times(dials[speed], scale);
        Fine<2> vel;
        SALVO_UNROLL
        for (std::size_t k = 0; k < 2; ++k) {
            vel[k] = static_cast<i64>(rescaled(product(heading[k], pace)).low());
            if (drifts()) vel[k] = capped(product(dials[drift_x + k].raw(), i64{scale}) + vel[k]);
        }
        return vel;
    }
};

/// Takes a dial to its goal in even steps. It is all zeros when it has nothing to do.
struct Change {
    Fixed goal{}, step{};
    u32 left = 0;

    /// One of `term` ticks, of which `passed` have gone by already. It takes a tick at the least.
    [[nodiscard]] static Change over(Fixed from, Fixed to, i32 term, i64 passed) noexcept {
        if (term - passed <= 1) return {to, {}, 1};
        return {to, (to - from) / term, static_cast<u32>(term - passed)};
    }

    /// The dial's value after one more tick. Counting back from the goal lands on it exactly.
    SALVO_INLINE Fixed advance() noexcept {
        return --left == 0 ? std::exchange(*this, {}).goal : goal - Fixed::from_raw(times(step, left));
    }
};

}  // namespace detail::bml
}  // namespace SALVO_ABI
}  // namespace salvo
