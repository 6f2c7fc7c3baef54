// Lists shots as sprites.
#pragma once

#include "../simd/dispatch.hpp"
#include "../step/pool_state.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// What the kernel cannot read from the tracks.
template <std::size_t N>
struct SpriteSource {
    const Store<N>& store;
    const u32* tags;
    u32 first;  ///< The block that the kernel counts from.

    [[nodiscard]] SALVO_INLINE u64 flying(u32 block) const noexcept { return store.flights().in_block(first + block); }

    /// Writes a vector along the heading of some shots of a block, as the bits of floats.
    SALVO_NOINLINE void ways(u32 block, u64 wanted, u32 (&out)[N][block_size]) const noexcept {
        const auto put = [&out](u32 bit, const Fine<N>& way) {
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) out[k][bit] = bit_cast<u32>(static_cast<float>(way[k]) * 0x1p-16F);
        };
        for (const u32 bit : SetBits{wanted & ~flying(block)})
            put(bit, fine(store.record((first + block) * block_size + bit).vel));
        if (flying(block) != 0) store.flights().each_way(first + block, put);
    }
};

/// Writes as many as fit, and gives those.
template <std::size_t N>
std::span<Sprite<N>> write_sprites(const Store<N>& store, const View<N>& view, std::span<Sprite<N>> out) noexcept {
    const auto write = [&](u32 first, u32 last, const u64* wanted, Sprite<N>* to) {
        Blocks<N> in = store.blocks(first, last);
        in.live = wanted;
        const SpriteSource<N> source{store, &store.tag(first * block_size), first};
        with_kernels([&]<class Kernels>(Kernels) { Kernels::sprites(in, view, source, to); });
    };
    const Slots& roster = store.roster();
    if (roster.size() <= out.size()) {
        if (roster.size() != 0) write(0, roster.blocks(), roster.live(), out.data());
        return out.first(roster.size());
    }
    for (u32 block = 0, done = 0; done < out.size(); ++block) {
        u64 wanted = roster.live()[block];
        while (count_bits(wanted) > out.size() - done) wanted ^= std::bit_floor(wanted);
        write(block, block + 1, &wanted, &out[done]);
        done += count_bits(wanted);
    }
    return out;
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
