// Lists shots as sprites: table by table if they are all packed, and otherwise in slot order.
#pragma once

#include "../../sprite.hpp"
#include "../step/pool_state.hpp"

#include <array>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// What gives a sprite its heading. `velocity` falls back on the heading, and `either` on the velocity.
enum class Pointing { step, heading, velocity, either };

/// Where the sprites of a group go, in bytes from the first. Those of its gaps go after them all, to be overwritten, so
/// that a gap costs no branch.
struct Gaps {
    u8 offsets[group_size];
    u32 count;
};

/// By which of the rows are live.
template <std::size_t N>
inline constexpr auto gaps_of = [] {
    std::array<Gaps, 1 << group_size> all{};
    for (u32 live = 0; live < all.size(); ++live) {
        Gaps& gaps = all[live];
        for (u8& offset : gaps.offsets) offset = sizeof(Sprite<N>) * (group_size - 1);
        for (const u32 row : SetBits{live}) gaps.offsets[row] = static_cast<u8>(sizeof(Sprite<N>) * gaps.count++);
    }
    return all;
}();

struct PlacesFrom {
    void* first;
    const Gaps& gaps;

    SALVO_INLINE std::byte* operator[](u32 lane) const noexcept {
        return static_cast<std::byte*>(first) + gaps.offsets[lane];
    }
};

/// How many members of a set come before each.
class Ranks {
public:
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): it writes as many as it needs
    explicit Ranks(const SlotSet& set) noexcept : masks_(set.masks()), shift_(shift_below(set.blocks(), most)) {
        for (u32 block = 0, count = 0; block < set.blocks(); count += count_bits(masks_[block++]))
            if (block >> shift_ << shift_ == block) before_[block >> shift_] = count;
    }

    /// Gives the rank of the slot of each of these rows of a block.
    SALVO_INLINE void find(const u32* slot_of, u64 rows, u32* out) const noexcept {
        const u64* const masks = masks_;
        if (shift_ == 0) {
            for (const u32 i : SetBits{rows}) out[i] = before_[slot_of[i] / block_size] + in_block(masks, slot_of[i]);
            return;
        }
        for (const u32 i : SetBits{rows}) {
            const u32 own = slot_of[i] / block_size;
            out[i] = before_[own >> shift_] + in_block(masks, slot_of[i]);
            for (u32 block = own >> shift_ << shift_; block < own; ++block) out[i] += count_bits(masks[block]);
        }
    }

private:
    static constexpr u32 most = 4096;

    [[nodiscard]] SALVO_INLINE static u32 in_block(const u64* masks, u32 slot) noexcept {
        return count_bits(masks[slot / block_size] << (~slot % block_size)) - 1;
    }

    const u64* masks_;
    u32 shift_;
    u32 before_[most];  ///< For every 2^shift_ blocks.
};

/// Where a table's sprites go in `out`, as far as they fit: by the `ranks` of their slots, or else by their places
/// among the rows of `order`.
template <std::size_t N>
struct SpriteList {
    std::span<Sprite<N>> out;
    const u32* slot_tags;
    const SlotSet* order;
    const Ranks* ranks = nullptr;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

#define SALVO_KERNELS "../draw/sprites.inl"
#include "../simd/each_back_end.inl"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// See OptionalCode. `out` begins after the straight shots if those are packed.
template <std::size_t N>
void draw_motions(const PoolState<N>& pool, const View<N>& view, std::span<Sprite<N>> out) noexcept {
    const ShotColumns<N>& columns = pool.columns();
    std::optional<Ranks> ranks;
    if (!columns.table(MotionKind::straight).is_packed()) ranks.emplace(pool.ids().live());
    for (const ShotTable<N>& table : columns.moving_tables()) {
        if (table.live().blocks() == 0) continue;
        SALVO_DISPATCH(
            write_moving_sprites(table, {out, nullptr, &table.live(), ranks ? &*ranks : nullptr}, view, columns.now));
        if (!ranks) out = out.subspan(lesser<std::size_t>(table.size(), out.size()));
    }
}

/// Writes as many as fit, and gives those.
template <std::size_t N>
std::span<Sprite<N>> write_sprites(const PoolState<N>& pool, const View<N>& view, std::span<Sprite<N>> out) noexcept {
    out = out.first(lesser<std::size_t>(pool.ids().size(), out.size()));
    const ShotTable<N>& straight = pool.columns().table(MotionKind::straight);
    const SlotSet& order = straight.is_packed() ? straight.live() : pool.ids().live();
    SALVO_DISPATCH(write_straight_sprites(pool.columns(), {out, pool.columns().tags.data(), &order}, view));
    if (!pool.motions().unused())
        pool.code().draw_motions(
            pool, view, out.subspan(straight.is_packed() ? lesser<std::size_t>(straight.size(), out.size()) : 0));
    return out;
}

/// Calls `visit(slot)` for each shot, in the order of its sprites.
template <std::size_t N>
SALVO_INLINE void each_drawn(const PoolState<N>& pool, auto visit) {
    if (!pool.columns().table(MotionKind::straight).is_packed()) return pool.ids().live().each(visit);
    for (const ShotTable<N>& table : pool.columns().tables)
        table.live().each([&](u32 row) { visit(table.slot_of[row]); });
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template void draw_motions(const PoolState<2>&, const View<2>&, std::span<Sprite<2>>) noexcept;
SALVO_INSTANTIATE template void draw_motions(const PoolState<3>&, const View<3>&, std::span<Sprite<3>>) noexcept;
SALVO_INSTANTIATE template std::span<Sprite<2>> write_sprites(const PoolState<2>&, const View<2>&,
                                                              std::span<Sprite<2>>) noexcept;
SALVO_INSTANTIATE template std::span<Sprite<3>> write_sprites(const PoolState<3>&, const View<3>&,
                                                              std::span<Sprite<3>>) noexcept;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
