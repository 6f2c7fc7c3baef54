// What the pinned scenes share: points that suit either dimension, and a hash of all that happens.
#pragma once

#include "../../shot.hpp"
#include "../../sim/rng.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// In 2D it leaves out `z`.
template <std::size_t N>
[[nodiscard]] constexpr Vec<N> point_at(i32 x, i32 y, i32 z) noexcept {
    return make_vec<N>([&](std::size_t k) { return Vec<3>{x, y, z}[k]; });
}

constexpr void mix_into(u64& hash, std::integral auto number) noexcept {
    hash = mix64(hash ^ static_cast<u64>(number));
}

template <std::size_t N>
constexpr void mix_into(u64& hash, Vec<N> v) noexcept {
    for (std::size_t k = 0; k < N; ++k) mix_into(hash, v[k]);
}

template <std::size_t N>
constexpr void mix_into(u64& hash, const Strike<N>& strike) noexcept {
    mix_into(hash, strike.shot.index);
    mix_into(hash, strike.target);
    mix_into(hash, strike.gone);
    mix_into(hash, strike.time.raw());
    mix_into(hash, strike.contact);
    mix_into(hash, strike.vel);
    for (const Fixed component : strike.normal) mix_into(hash, component.raw());
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
