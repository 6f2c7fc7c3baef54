// Lists shots as sprites.
#pragma once

#include "../../sprite.hpp"
#include "../step/pool_state.hpp"

#define SALVO_KERNELS "../draw/sprites.inl"
#include "../simd/each_back_end.inl"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// What the kernel cannot read from the tracks.
template <std::size_t N>
struct SpriteSource {
    const PoolState<N>& pool;
    const u32* tags;
    u32 first;  ///< The block that the kernel counts from.

    /// The shots of a block that have a motion.
    [[nodiscard]] SALVO_INLINE u64 moving(u32 block) const noexcept { return pool.motions().in_block(first + block); }

    /// Writes a vector along the heading of some shots of a block, as the bits of floats.
    SALVO_NOINLINE void ways(u32 block, u64 wanted, u32 (&out)[N][block_size]) const noexcept {
        const auto put = [&out](u32 bit, const Fine<N>& way) {
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) out[k][bit] = bit_cast<u32>(static_cast<float>(way[k]) * 0x1p-16F);
        };
        for (const u32 bit : SetBits{wanted & ~moving(block)})
            put(bit, fine(pool.columns().records[(first + block) * block_size + bit].vel));
        if (moving(block) != 0) pool.motions().each_way(first + block, put);
    }
};

/// Writes as many as fit, and gives those.
template <std::size_t N>
std::span<Sprite<N>> write_sprites(const PoolState<N>& pool, const View<N>& view, std::span<Sprite<N>> out) noexcept {
    const auto write = [&](u32 first, u32 last, const u64* wanted, Sprite<N>* to) {
        Blocks<N> in = pool.blocks(first, last);
        in.live = wanted;
        const SpriteSource<N> source{pool, &pool.columns().tags[first * block_size], first};
        SALVO_DISPATCH(write_block_sprites(in, view, source, to));
    };
    const SlotSet& live = pool.ids().live();
    if (const u32 count = pool.ids().size(); count <= out.size()) {
        if (count != 0) write(0, live.blocks(), live.masks(), out.data());
        return out.first(count);
    }
    for (u32 block = 0, done = 0; done < out.size(); ++block) {
        u64 wanted = live.in_block(block);
        while (count_bits(wanted) > out.size() - done) wanted ^= std::bit_floor(wanted);
        write(block, block + 1, &wanted, &out[done]);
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
