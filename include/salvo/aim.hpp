// Where an emitter points, and how it leads a moving target.
#pragma once

#include "config.hpp"
#include "detail/emit/lead.hpp"
#include "sim/fixed.hpp"
#include "sim/math.hpp"
#include "sim/vec.hpp"

#include <optional>

namespace salvo {
inline namespace SALVO_ABI {

namespace detail {

class Barrel2;
class Barrel3;

}  // namespace detail

/// Gives the earliest time, in ticks from now, at which a shot fired from `from` at `speed` units a tick can meet a
/// target that moves by `vel` each tick. The time is the nearest `Fixed`, and saturates. It gives nothing if the shot
/// can never meet the target, if `speed <= 0`, or if the target is at `from`.
template <std::size_t N>
    requires(N == 2 || N == 3)
[[nodiscard]] constexpr std::optional<Fixed> intercept(Vec<N> from, Vec<N> target, Vec<N> vel, i32 speed) noexcept {
    const detail::Lead<N> lead(from, target, vel, speed);
    if (!lead.meets()) return std::nullopt;
    return lead.time();
}

/// Where an `Emitter` points in 2D: at an angle, or at a target.
class Aim2 {
public:
    /// Aims along +x.
    constexpr Aim2() noexcept = default;

    /// Aims at this angle, wherever the emitter is.
    [[nodiscard]] static constexpr Aim2 angle(Angle angle) noexcept {
        Aim2 aim;
        aim.angle_ = angle;
        return aim;
    }

    /// Radians do not compile. Write `90_deg`.
    static void angle(detail::Float auto) = delete;  // not radians: write `90_deg`

    /// Aims at the point where the shot will meet a target that moves by `vel` each tick. If there is no `intercept`,
    /// it aims at where the target is now. If the target is at the emitter's origin, it aims along +x.
    [[nodiscard]] static constexpr Aim2 at(Vec<2> target, Vec<2> vel = {}) noexcept {
        Aim2 aim;
        aim.target_ = target;
        aim.vel_ = vel;
        aim.leads_ = true;
        return aim;
    }

    friend constexpr bool operator==(const Aim2&, const Aim2&) = default;

private:
    friend struct detail::Access;
    friend class detail::Barrel2;

    Vec<2> target_{}, vel_{};
    Angle angle_ = 0;
    bool leads_ = false;
};

/// Where an `Emitter` points in 3D: along a direction, or at a target. Fans and rings lie in the plane that holds the
/// aim and its side, which is the cross product of `forward` and `up`. If `up` is zero or parallel to the aim, +z is
/// used in its place, or +y if +z is parallel too.
class Aim3 {
public:
    /// Aims along +x, with +z up.
    constexpr Aim3() noexcept = default;

    /// Aims along `forward`, wherever the emitter is. Lengths do not matter, and a zero `forward` means +x.
    [[nodiscard]] static constexpr Aim3 basis(Vec<3> forward, Vec<3> up = {0, 0, 1}) noexcept {
        Aim3 aim;
        aim.toward_ = forward;
        aim.up_ = up;
        return aim;
    }

    /// Leads a target that moves by `vel` each tick, as `Aim2::at` does.
    [[nodiscard]] static constexpr Aim3 at(Vec<3> target, Vec<3> vel = {}, Vec<3> up = {0, 0, 1}) noexcept {
        Aim3 aim;
        aim.toward_ = target;
        aim.vel_ = vel;
        aim.up_ = up;
        aim.leads_ = true;
        return aim;
    }

    friend constexpr bool operator==(const Aim3&, const Aim3&) = default;

private:
    friend struct detail::Access;
    friend class detail::Barrel3;

    Vec<3> toward_{1, 0, 0};  // the target if it leads, else a direction
    Vec<3> vel_{}, up_{0, 0, 1};
    bool leads_ = false;
};

}  // namespace SALVO_ABI
}  // namespace salvo
