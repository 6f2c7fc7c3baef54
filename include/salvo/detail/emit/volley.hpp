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

template <class Each>
concept SpawnCallback =
    std::is_same_v<std::remove_cvref_t<Each>, IgnoreSpawns> || std::is_invocable_v<Each&, const ShotId&, u32>;

/// Specialised for salvo's own pools, with a `state(pool)` that gives the PoolState.
template <class Pool>
struct OwnPool {};

/// Spawns the shots of a volley. In one of salvo's own pools, those after the first are copies of it, which costs far
/// less than making each from a Shot.
template <class Pool, class Each>
struct VolleySpawner {
    Pool& pool;
    Each& each;
    u32 spawned = 0, refused = 0;
    u32 model = UINT32_MAX;  ///< The slot of the shot to copy.

    /// A callback could change the first shot.
    static constexpr bool copies =
        std::is_same_v<Each, IgnoreSpawns> && requires(Pool& own) { OwnPool<Pool>::state(own); };

    /// Whether each shot's motion needs its direction. Our own pools read that only for a shot that begins still.
    template <std::size_t N>
    static constexpr bool needs_headings(const Fire& fire, const Shot<N>& prototype, const Motion<N>& motion) noexcept {
        return !copies || motion.vel || motion.drift != Vec<N>{} || prototype.vel != Vec<N>{} || fire.speed < 2 ||
               fire.stack.count > 1;
    }

    template <std::size_t N>
    SALVO_INLINE constexpr void spawn(const Launch<N>& launch, u32 place, bool swept, const Shot<N>& prototype,
                                      const auto&... motion) {
        const bool is_alike = launch.offset == Vec<N>{};
        if constexpr (copies) {
            if (auto& state = OwnPool<Pool>::state(pool);
                model != UINT32_MAX && is_alike && state.can_add_like(model)) {
                state.add_like(model, prototype.vel + launch.vel, motion...);
                ++spawned;
                return;
            }
        }
        const auto id = pool.spawn(launch.applied_to(prototype, swept), motion...);
        ++(static_cast<bool>(id) ? spawned : refused);
        if (!static_cast<bool>(id)) return;
        if constexpr (copies)
            model = is_alike ? id->index : model;
        else if constexpr (!std::is_same_v<Each, IgnoreSpawns>)
            static_cast<void>(each(*id, place));
    }
};

/// A pool whose `spawn` takes these, and gives something that is false if it refused.
template <class Pool, class... Parts>
concept Spawner = requires(Pool& pool, const Parts&... parts) { static_cast<bool>(pool.spawn(parts...)); };

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
