// Volleys whose shots need a direction as well as a velocity: for a muzzle, a stack or a Motion.
#pragma once

#include "../../aim.hpp"
#include "../core/parameters.hpp"
#include "barrel.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// One shot as it leaves the weapon.
template <std::size_t N>
struct Launch {
    Vec<N> vel, offset;
    Direction<N> direction;
    i32 speed;

    /// One component of the velocity before it was rounded.
    [[nodiscard]] constexpr Fixed fine_vel(std::size_t axis) const noexcept {
        const I128 exact = product(direction[axis], i64{speed});
        constexpr int dropped = unit_bits - 32;
        constexpr I128 most = I128(INT64_MAX) << dropped;
        return Fixed::from_raw(round_shift(clamped(exact, -most, most), dropped));
    }

    /// The direction, 2^30 long.
    [[nodiscard]] constexpr Vec<N> heading() const noexcept { return along(direction, 1 << 30); }

    [[nodiscard]] static constexpr Vec<N> along(const Direction<N>& unit, i32 length) noexcept {
        return make_vec<N>([&](std::size_t k) { return scale(unit[k], length); });
    }
};

template <std::size_t N>
class Launcher {
public:
    template <class Aim>
    constexpr Launcher(const Fire& fire, Vec<N> origin, Aim aim)
        : Launcher(fire, origin, from_muzzle(fire, origin, aim), lay_out<N>(fire.pattern)) {}

    [[nodiscard]] constexpr const Layout& layout() const noexcept { return layout_; }
    [[nodiscard]] constexpr u32 shots_a_volley() const noexcept { return layout_.count * layers_; }

    /// Gives each Launch to `take`. At the Fire's own speed its velocity is the Barrel's, to the bit.
    template <class Take>
    constexpr void volley(Turn spin, Rng& rng, Take& take) const {
        for (u32 i = 0; i < layout_.count; ++i) {
            const auto [vel, direction] = bearing(i, spin, rng);
            const Vec<N> offset = Launch<N>::along(direction, muzzle_);
            for (u32 layer = 0; layer < layers_; ++layer) {
                const i32 speed = saturate(speed_ + i64{step_} * layer);
                take(Launch<N>{speed == speed_ ? vel : Launch<N>::along(direction, speed), offset, direction, speed});
            }
        }
    }

private:
    struct Bearing {
        Vec<N> vel;
        Direction<N> direction;
    };

    template <class Aim>
    constexpr Launcher(const Fire& fire, Vec<N> origin, const Aim& aim, const Layout& layout)
        : barrel_(fire, origin, aim), layout_(layout), layers_(checked_layers(fire.stack.count, layout.count)),
          speed_(fire.speed), step_(fire.stack.step), muzzle_(fire.muzzle) {
        if constexpr (N == 2)
            if (aim.leads_) forward_ = direction(Lead<2>(origin, aim.target_, aim.vel_, fire.speed).heading());
    }

    // A shot from the muzzle is one that left the origin `muzzle / speed` ticks ago, so it leads the target from where
    // that was then.
    template <class Aim>
    static constexpr Aim from_muzzle(const Fire& fire, Vec<N> origin, Aim aim) noexcept {
        if (!aim.leads_ || fire.muzzle == 0 || fire.speed <= 0) return aim;
        Vec<N>& target = target_of(aim);
        const Vec<N> earlier = make_vec<N>([&](std::size_t k) {
            return saturate(target[k] - nearest_quotient(i64{aim.vel_[k]} * fire.muzzle, fire.speed));
        });
        if (Lead<N>(origin, earlier, aim.vel_, fire.speed).meets()) target = earlier;
        return aim;
    }

    static constexpr Vec<2>& target_of(Aim2& aim) noexcept { return aim.target_; }
    static constexpr Vec<3>& target_of(Aim3& aim) noexcept { return aim.toward_; }

    static constexpr u32 checked_layers(u32 layers, u32 count) {
        const u32 room = max_volley / greater<u32>(count, 1);
        SALVO_ASSERT(layers <= room, "salvo: a stacked volley has at most 65,536 shots");
        return clamped<u32>(layers, 1, room);
    }

    constexpr Bearing bearing(u32 index, Turn spin, Rng& rng) const noexcept {
        if constexpr (N == 2) {
            const CosSin turn = barrel_.turn(layout_, index, spin, rng);
            return {barrel_.velocity(turn),
                    {round_shift(product(forward_[0], turn.cos) - product(forward_[1], turn.sin), unit_bits),
                     round_shift(product(forward_[0], turn.sin) + product(forward_[1], turn.cos), unit_bits)}};
        } else {
            const Direction<3> direction = barrel_.direction(layout_, index, spin, rng);
            return {Launch<3>::along(direction, speed_), direction};
        }
    }

    Barrel<N> barrel_;
    Layout layout_;
    Direction<2> forward_{unit_one, 0};  // 2D only: what Barrel2's turns start from
    u32 layers_;
    i32 speed_, step_, muzzle_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

namespace salvo {
inline namespace SALVO_ABI {

// Only named here, so that an emitter needs no header of the pool's.
template <std::size_t N>
struct Shot;
template <std::size_t N>
struct Motion;

namespace detail {

/// A container with `push_back(Vec<N>)`, or a callable that takes a velocity and perhaps then an offset.
template <class Out, std::size_t N>
concept VelocitySink = Sink<Out, Vec<N>> || (std::is_invocable_v<Out&, Vec<N>&, Vec<N>&>);

template <std::size_t N, class Out>
SALVO_INLINE constexpr void hand_over(Out& out, Vec<N> vel, Vec<N> offset) {
    if constexpr (Sink<Out, Vec<N>>)
        put(out, vel);
    else
        static_cast<void>(out(vel, offset));
}

template <class Aim>
concept AnyAim = std::is_same_v<Aim, Aim2> || std::is_same_v<Aim, Aim3>;

template <class Aim>
inline constexpr std::size_t axes_of = std::is_same_v<Aim, Aim2> ? 2 : 3;

/// A pool whose `spawn` takes these, and gives something that is false if it refused.
template <class Pool, class... Parts>
concept Spawner = requires(Pool& pool, const Parts&... parts) { static_cast<bool>(pool.spawn(parts...)); };

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
