// Hitscan and beams: one step of a shot that is in no pool.
#pragma once

#include "detail/collide/cast.hpp"
#include "detail/core/parameters.hpp"
#include "shot.hpp"
#include "target.hpp"

#include <type_traits>

namespace salvo {
inline namespace SALVO_ABI {

/// Appends to `out` the strikes that `shot` would make if it were spawned, stepped once and collided, and gives their
/// number. `out` is a container with `push_back`, or a callable. The strikes name no shot. Nothing is allocated.
template <std::size_t N>
u32 cast(const Shot<N>& shot, std::type_identity_t<detail::Items<Target<N>>> targets,
         detail::Sink<Strike<N>> auto&& out) {
    const auto take = [&](const Strike<N>& strike) { detail::put(out, strike); };
    return detail::cast_shot<N, Target<N>>(shot, targets, detail::FunctionRef<void(const Strike<N>&)>(&take));
}

/// The same against plain boxes. These strikes have a time, contact and normal too.
template <std::size_t N>
u32 cast(const Shot<N>& shot, std::type_identity_t<detail::Items<Span<N>>> targets,
         detail::Sink<Strike<N>> auto&& out) {
    const auto take = [&](const Strike<N>& strike) { detail::put(out, strike); };
    return detail::cast_shot<N, Span<N>>(shot, targets, detail::FunctionRef<void(const Strike<N>&)>(&take));
}

}  // namespace SALVO_ABI
}  // namespace salvo
