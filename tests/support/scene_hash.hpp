// The hash by which scenes are pinned.
#pragma once

#include <salvo/shots.hpp>
#include <salvo/sim/rng.hpp>

namespace test {

template <std::size_t N>
salvo::u64 scene_hash(const salvo::Shots<N>& shots) {
    salvo::u64 hash = 0;
    for (const auto [id, shot] : shots) {
        hash = salvo::mix64(hash ^ id.index ^ (salvo::u64{id.generation} << 32));
        for (const salvo::Vec<N> v : {shot.pos, shot.vel})
            for (std::size_t k = 0; k < N; ++k) hash = salvo::mix64(hash ^ static_cast<salvo::u32>(v[k]));
    }
    return hash;
}

}  // namespace test
