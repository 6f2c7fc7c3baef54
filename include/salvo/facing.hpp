// Which way a formation points.
#pragma once

#include "config.hpp"
#include "detail/math/direction.hpp"
#include "sim/math.hpp"
#include "sim/vec.hpp"

namespace salvo {
inline namespace SALVO_ABI {

template <std::size_t N>
struct Member;
template <std::size_t N>
struct Target;

/// Which way a formation points: the rotation that takes +x to the leader's forward and, in 3D, +z to its up. An angle
/// or a direction converts to one implicitly.
template <std::size_t N>
class Facing {
public:
    /// Faces +x, so offsets are not turned.
    constexpr Facing() noexcept = default;

    /// Turns offsets by `angle`, from +x toward +y. In 3D their z is kept.
    constexpr Facing(Angle angle) noexcept {
        const auto [c, s] = detail::cos_sin(detail::to_turn(angle));
        if (angle % full_turn != 0) set({{c, s, 0}, {s, -c, 0}, {0, 0, detail::unit_one}});
    }

    /// Faces along `forward`, which may have any length. Zero means +x.
    constexpr Facing(Vec<2> forward) noexcept
        requires(N == 2)
    {
        point({forward.x, forward.y, 0}, {0, 0, 1});
    }
    /// Faces along `(x, y)`, so that a call may pass `{x, y}`.
    constexpr Facing(i32 x, i32 y) noexcept
        requires(N == 2)
        : Facing(Vec<2>{x, y}) {}

    /// Faces along `forward`, rolled so that its up is as near as it can be to `up`. Zero and parallel vectors are
    /// treated as in `Aim3`.
    constexpr Facing(Vec<3> forward, Vec<3> up = {0, 0, 1}) noexcept
        requires(N == 3)
    {
        point(forward, up);
    }
    /// Faces along `(x, y, z)` with +z up, so that a call may pass `{x, y, z}`.
    constexpr Facing(i32 x, i32 y, i32 z) noexcept
        requires(N == 3)
        : Facing(Vec<3>{x, y, z}) {}

    friend constexpr bool operator==(const Facing&, const Facing&) = default;

private:
    friend struct Member<N>;
    friend struct Target<N>;

    constexpr void point(Vec<3> forward, Vec<3> up) noexcept {
        const auto axes =
            detail::Frame::along(detail::widened<detail::I128, 3>(forward), detail::widened<detail::I128, 3>(up));
        const bool along_x = axes.forward[0] > 0 && axes.forward[1] == 0 && axes.forward[2] == 0;
        if (!along_x || axes.up[1] != 0 || axes.up[2] < 0) set(axes);
    }

    constexpr void set(const detail::Frame& axes) noexcept {
        for (std::size_t k = 0; k < N; ++k) {
            const i64 row[] = {axes.forward[k], -axes.side[k], axes.up[k]};
            for (std::size_t j = 0; j < N; ++j) matrix_[k][j] = row[j];
        }
        turns_ = true;
    }

    // `leader` plus `offset`, turned, times `num / den`. Needs `turns_` and `den != 0`.
    [[nodiscard]] SALVO_NOINLINE constexpr Vec<N> slot(Vec<N> leader, Vec<N> offset, i32 num, i32 den) const noexcept {
        return detail::make_vec<N>([&](std::size_t k) {
            detail::I128 sum;
            for (std::size_t j = 0; j < N; ++j) sum += detail::product(i64{offset[j]} * num, matrix_[k][j]);
            if (den < 0) sum = -sum;
            detail::U128 size = detail::magnitude(sum);
            if (den != 1) size = detail::quotient(size, detail::U128(detail::magnitude(den)));
            constexpr u64 half = detail::unit_one / 2, push = detail::unit_one >> 24;  // as in `settle`
            const u64 whole = ((size + (half + push)) >> detail::unit_bits).low();
            return detail::saturate(leader[k] + detail::with_sign(whole, sum.fill()));
        });
    }

    i64 matrix_[N][N] = {};
    bool turns_ = false;  // if not, the matrix stays zero and slots are exact fractions
};

}  // namespace SALVO_ABI
}  // namespace salvo
