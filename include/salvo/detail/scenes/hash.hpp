// The hash by which scenes are pinned.
#pragma once

#include "../../shots.hpp"
#include "../../sim/rng.hpp"

namespace salvo::inline SALVO_ABI::detail {

template <std::size_t N>
[[nodiscard]] u64 scene_hash(const Shots<N>& shots) noexcept {
    u64 hash = 0;
    for (const auto [id, shot] : shots) {
        hash = mix64(hash ^ id.index ^ (u64{id.generation} << 32));
        for (const Vec<N> v : {shot.pos, shot.vel})
            for (std::size_t k = 0; k < N; ++k) hash = mix64(hash ^ static_cast<u32>(v[k]));
    }
    return hash;
}

}  // namespace salvo::inline SALVO_ABI::detail
