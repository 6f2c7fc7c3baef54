// Lists shots as sprites.
#pragma once

#include "../../sprite.hpp"
#include "../step/pool_state.hpp"

#define SALVO_KERNELS "../draw/sprites.inl"
#include "../simd/each_back_end.inl"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Writes as many as fit, and gives those.
template <std::size_t N>
std::span<Sprite<N>> write_sprites(const PoolState<N>& pool, const View<N>& view, std::span<Sprite<N>> out) noexcept {
    const auto write = [&](u32 first, u32 last, const u64* wanted, std::span<Sprite<N>> to) {
        Blocks<N> in = pool.blocks(first, last);
        in.live = wanted;
        SALVO_DISPATCH(write_block_sprites(in, pool, first, view, to));
    };
    const SlotSet& live = pool.ids().live();
    if (const u32 count = pool.ids().size(); count <= out.size()) {
        if (count != 0) write(0, live.blocks(), live.masks(), out.first(count));
        return out.first(count);
    }
    for (u32 block = 0, done = 0; done < out.size(); ++block) {
        u64 wanted = live.in_block(block);
        while (count_bits(wanted) > out.size() - done) wanted ^= std::bit_floor(wanted);
        write(block, block + 1, &wanted, out.subspan(done, count_bits(wanted)));
        done += count_bits(wanted);
    }
    return out;
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template std::span<Sprite<2>> write_sprites(const PoolState<2>&, const View<2>&,
                                                              std::span<Sprite<2>>) noexcept;
SALVO_INSTANTIATE template std::span<Sprite<3>> write_sprites(const PoolState<3>&, const View<3>&,
                                                              std::span<Sprite<3>>) noexcept;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
