// A pattern as a run of angles.
#pragma once

#include "../../pattern.hpp"
#include "../math/trig.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Evenly spaced angles. They carry 64 bits below a Turn's last, so each is the nearest Turn however long the run.
class Spacing {
public:
    /// All zero.
    constexpr Spacing() noexcept = default;

    /// `angle`, then `-angle`.
    [[nodiscard]] static constexpr Spacing either_side(Angle angle) noexcept {
        const U128 first = U128(to_turn(angle)) << 64;
        return {first, -(first + first)};
    }

    /// Always `angle`.
    [[nodiscard]] static constexpr Spacing fixed(Angle angle) noexcept { return {U128(to_turn(angle)) << 64, 0}; }

    /// `count` angles round the circle, from 0.
    [[nodiscard]] static constexpr Spacing circle(u32 count) noexcept {
        return count < 2 ? Spacing{} : Spacing{0, turn_over(count)};
    }

    /// Steps of the golden angle, which never line up.
    [[nodiscard]] static constexpr Spacing golden() noexcept { return {0, U128(0x61c8'8646'80b5'83eb) << 64}; }

    /// `count` angles from `-arc/2` to `arc/2`.
    [[nodiscard]] static constexpr Spacing arc(u32 count, Angle arc) noexcept {
        if (count < 2) return {};
        const U128 half_stride = turn_over(2 * millidegrees_per_turn * (count - 1)) * arc;
        return {-(half_stride * (count - 1)), half_stride + half_stride};
    }

    [[nodiscard]] constexpr Turn operator[](u32 index) const noexcept { return nearest_turn(first_ + stride_ * index); }
    [[nodiscard]] constexpr Turn stride() const noexcept { return nearest_turn(stride_); }

private:
    constexpr Spacing(U128 first, U128 stride) noexcept : first_(first), stride_(stride) {}

    U128 first_, stride_;
};

/// The shots of one volley, before aim and spread.
struct Layout {
    u32 count = 1;
    Spacing turns{}, rolls{};
    bool spins = false;
    Angle spin_step = 0;
    Angle cone = 0;  ///< Above 0, the shots fill a cone of this tilt, and `turns` is not used.
};

/// The count that a pattern asks for, which may be past `max_volley`.
[[nodiscard]] constexpr u32 count_of(const Pattern& pattern) noexcept {
    if (const auto* fan = std::get_if<Fan>(&pattern)) return fan->count;
    if (const auto* ring = std::get_if<Ring>(&pattern)) return ring->count;
    if (const auto* spiral = std::get_if<Spiral>(&pattern)) return spiral->arms;
    if (const auto* crown = std::get_if<Crown>(&pattern)) return crown->count;
    if (const auto* sphere = std::get_if<Sphere>(&pattern)) return sphere->count;
    if (const auto* cone = std::get_if<Cone>(&pattern)) return cone->count;
    return 1;
}

template <std::size_t N>
[[nodiscard]] SALVO_NOINLINE constexpr Layout lay_out(const Pattern& pattern) noexcept {
    const u32 count = lesser(count_of(pattern), max_volley);
    if (const auto* fan = std::get_if<Fan>(&pattern)) return {.count = count, .turns = Spacing::arc(count, fan->arc)};
    if (const auto* spiral = std::get_if<Spiral>(&pattern))
        return {.count = count, .turns = Spacing::circle(count), .spins = true, .spin_step = spiral->step};
    if (const auto* crown = std::get_if<Crown>(&pattern)) {
        if (N == 2) return {.count = lesser<u32>(count, 2), .turns = Spacing::either_side(crown->tilt)};
        return {.count = count, .turns = Spacing::fixed(crown->tilt), .rolls = Spacing::circle(count)};
    }
    const auto* cone = std::get_if<Cone>(&pattern);
    const Angle tilt = cone != nullptr ? clamped(cone->tilt, 0, full_turn / 2) : full_turn / 2;
    if (N == 3 && count > 1 && (cone != nullptr || std::holds_alternative<Sphere>(pattern)))
        return {.count = count, .rolls = Spacing::golden(), .cone = tilt};
    if (cone != nullptr) return {.count = count, .turns = Spacing::arc(count, 2 * tilt)};
    return {.count = count, .turns = Spacing::circle(count)};  // a Single is a ring of one
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
