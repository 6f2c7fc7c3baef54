// The shots of a volley, one at a time, and the kinds of place that an emitter can send them to.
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

    /// Gives a copy of a Shot, with this launch added to it.
    [[nodiscard]] SALVO_INLINE constexpr auto applied_to(auto shot, bool swept) const noexcept {
        shot.pos += offset;
        shot.vel += vel;
        if (swept) shot.muzzle += offset;
        return shot;
    }

    /// One component of the velocity before it was rounded.
    [[nodiscard]] constexpr Fixed fine_vel(std::size_t axis) const noexcept {
        const I128 exact = product(direction[axis], i64{speed});
        constexpr int dropped = unit_bits - 32;
        constexpr I128 most = I128(INT64_MAX) << dropped;
        return Fixed::from_raw(round_shift(clamped(exact, -most, most), dropped));
    }

    /// The direction, 2^30 long.
    [[nodiscard]] constexpr Vec<N> heading() const noexcept { return scaled(direction, 1 << 30); }
};

template <std::size_t N>
using AimIn = std::conditional_t<N == 2, Aim2, Aim3>;

/// For each volley, call `start`, and then `next` as many times as `size()` says. It keeps no reference to the Fire.
template <std::size_t N>
class Volley {
public:
    /// Without `wants_directions`, a Launch may have none.
    SALVO_NOINLINE constexpr Volley(const Fire& fire, Vec<N> origin, const AimIn<N>& aim,
                                    bool wants_directions) noexcept
        : barrel_(fire, origin, aim, wants_directions || fire.muzzle != 0 || fire.stack.count > 1),
          layout_(lay_out<N>(fire.pattern)), layers_(fire.stack.count > 1 ? lesser(fire.stack.count, room()) : 1),
          speed_(fire.speed), step_(fire.stack.step), muzzle_(fire.muzzle) {}

    [[nodiscard]] constexpr const Layout& layout() const noexcept { return layout_; }
    /// The speeds that each direction is fired at. It is less than the stack's count if that does not fit.
    [[nodiscard]] constexpr u32 layers() const noexcept { return layers_; }
    [[nodiscard]] constexpr u32 size() const noexcept { return layout_.count * layers_; }

    SALVO_NOINLINE constexpr void start(Turn spin) noexcept {
        barrel_.start(layout_, spin);
        index_ = layer_ = 0;
    }

    /// A shot draws from `rng` just before it is given, since the game may draw from it between two shots.
    SALVO_INLINE constexpr Launch<N> next(Rng& rng) noexcept {
        if (layers_ > 1 || muzzle_ != 0) return next_with_offset_or_stack(rng);
        const Bearing<N> bearing = barrel_.shot(layout_, index_++, rng);
        return {bearing.vel, {}, bearing.direction, speed_};
    }

private:
    [[nodiscard]] constexpr u32 room() const noexcept { return max_volley / greater<u32>(layout_.count, 1); }

    SALVO_NOINLINE constexpr Launch<N> next_with_offset_or_stack(Rng& rng) noexcept {
        if (layer_ == 0) bearing_ = barrel_.shot(layout_, index_++, rng);
        const i32 speed = saturate(speed_ + i64{step_} * layer_);
        if (++layer_ == layers_) layer_ = 0;
        const Direction<N>& direction = bearing_.direction;
        return {speed == speed_ ? bearing_.vel : scaled(direction, speed), scaled(direction, muzzle_), direction,
                speed};
    }

    Barrel<N> barrel_;
    Layout layout_;
    u32 layers_;
    i32 speed_, step_, muzzle_;
    u32 index_ = 0, layer_ = 0;
    Bearing<N> bearing_{};  ///< That of the stack that is being fired.
};

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template struct Launch<2>;
SALVO_INSTANTIATE template struct Launch<3>;
SALVO_INSTANTIATE template class Volley<2>;
SALVO_INSTANTIATE template class Volley<3>;
#endif

}  // namespace detail

// Only named here, so that an emitter needs no header of the pool's.
template <std::size_t N>
struct Shot;
template <std::size_t N>
struct Motion;
struct ShotId;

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

/// The `each` of a `shoot` that is given none.
struct IgnoreSpawns {};

/// Says whether the pool took a shot and, if so, passes its id to `each`.
template <class Each>
SALVO_INLINE constexpr bool announce(const auto& spawned, [[maybe_unused]] u32 place, [[maybe_unused]] Each& each) {
    if (!static_cast<bool>(spawned)) return false;
    if constexpr (!std::is_same_v<Each, IgnoreSpawns>) static_cast<void>(each(*spawned, place));
    return true;
}

template <class Each>
concept SpawnCallback =
    std::is_same_v<std::remove_cvref_t<Each>, IgnoreSpawns> || std::is_invocable_v<Each&, const ShotId&, u32>;

/// A pool whose `spawn` takes these, and gives something that is false if it refused.
template <class Pool, class... Parts>
concept Spawner = requires(Pool& pool, const Parts&... parts) { static_cast<bool>(pool.spawn(parts...)); };

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
