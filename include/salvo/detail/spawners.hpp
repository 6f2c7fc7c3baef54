// Where an emitter's shots go.
#pragma once

#include "../aim.hpp"
#include "sink.hpp"

namespace salvo::inline SALVO_ABI {

// Only named here, so that an emitter needs no header of the pool's.
template <std::size_t N>
struct Shot;
template <std::size_t N>
struct Motion;

namespace detail {

/// A container with `push_back(Vec<N>)`, or a callable that takes a velocity and perhaps then an offset.
template <class Out, std::size_t N>
concept VelocitySink = Sink<Out, Vec<N>> ||(std::is_invocable_v<Out&, Vec<N>&, Vec<N>&>);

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
concept Spawner = requires(Pool& pool, const Parts&... parts) {
    static_cast<bool>(pool.spawn(parts...));
};

}  // namespace detail
}  // namespace salvo::inline SALVO_ABI
