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

/// The earliest time after now, in ticks, at which a shot of this speed can meet a target that moves `vel` a tick.
/// Nothing if it never can, if `speed <= 0`, or if the target is at `from`. Saturates.
template <std::size_t N>
    requires(N == 2 || N == 3)
[[nodiscard]] constexpr std::optional<Fixed> intercept(Vec<N> from, Vec<N> target, Vec<N> vel, i32 speed) noexcept {
    const detail::Lead<N> lead(from, target, vel, speed);
    if (!lead.meets()) return std::nullopt;
    return lead.time();
}

/// An aim in the plane.
class Aim2 {
public:
    /// Along +x.
    constexpr Aim2() noexcept = default;

    /// At this angle, wherever the emitter is.
    [[nodiscard]] static constexpr Aim2 angle(Angle angle) noexcept {
        Aim2 aim;
        aim.angle_ = angle;
        return aim;
    }

    static void angle(detail::Float auto) = delete;  // not radians: write `90_deg`

    /// At where the shot will meet a target that moves `vel` a tick or, with no `intercept`, at where it is now.
    /// A target at the emitter's origin means +x.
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

/// An aim in space. Fans and rings lie in the plane of the aim and its side, `forward x up`. If `up` is zero or
/// parallel to the aim, +z stands in for it, or failing that +y.
class Aim3 {
public:
    /// Along +x, with +z up.
    constexpr Aim3() noexcept = default;

    /// Along `forward`, wherever the emitter is. Lengths do not matter, and a zero `forward` means +x.
    [[nodiscard]] static constexpr Aim3 basis(Vec<3> forward, Vec<3> up = {0, 0, 1}) noexcept {
        Aim3 aim;
        aim.toward_ = forward;
        aim.up_ = up;
        return aim;
    }

    /// As `Aim2::at`.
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
