// Hitscan and beams: one step of a shot that is in no pool.
#pragma once

#include "detail/collide/cast.hpp"
#include "detail/core/parameters.hpp"
#include "shot.hpp"
#include "target.hpp"

#include <type_traits>

namespace salvo {
inline namespace SALVO_ABI {

/// Finds the strikes that `shot` would make if it were spawned, stepped once and collided, and gives their number.
/// `shot.vel` is the whole length of the ray, and a radius makes it a beam.
///
/// The strikes are appended to `out`, earliest first, and their `shot` is `ShotId{}`. A wall or shield always ends the
/// shot, a `once` shot remembers every key, and a life of 0 strikes nothing. It tries every target. It allocates
/// nothing itself unless it touches over 2,048 of them. A long shot is long, but `Shot::trail`, `Shot::beam` and
/// `Shot::pace` have no effect.
template <std::size_t N>
u32 cast(const Shot<N>& shot, std::type_identity_t<detail::Items<Target<N>>> targets,
         detail::Sink<Strike<N>> auto&& out) {
    return detail::cast_into(shot, detail::TargetList<N, Target<N>>{targets}, out, every);
}

/// Casts against plain boxes, which count as still bodies on every layer. Unlike `Shots::collide` on plain boxes, it
/// fills in each strike's `time`, `contact`, `vel` and `normal`.
template <std::size_t N>
u32 cast(const Shot<N>& shot, std::type_identity_t<detail::Items<Span<N>>> targets,
         detail::Sink<Strike<N>> auto&& out) {
    return detail::cast_into(shot, detail::TargetList<N, Span<N>>{targets}, out, every);
}

}  // namespace SALVO_ABI
}  // namespace salvo
