// Cuts a great many boxes into tiles of a few hundred in one pass, where halving would take several.
#pragma once

#include "bits.hpp"
#include "sample.hpp"

namespace salvo::inline SALVO_ABI::detail {

/// A box belongs to the tile of its lowest corner, so each is in just one. Those too large for that have a bin of their
/// own, after the tiles.
template <std::size_t N>
class Tiles {
public:
    /// `boxes` are not empty.
    explicit Tiles(std::span<const Span<N>> boxes) noexcept : busy_(busy_part(boxes, hull_of(boxes))) {
        for (std::size_t k = 0; k < N; ++k) {
            const Sample<i64> sizes(boxes.size(), [&](std::size_t i) { return width(boxes[i], k); });
            ordinary_[k] = 2 * sizes.high(), shift_[k] = shift_below(static_cast<u64>(width(busy_, k)), 1);
        }
        // Halve the widest tiles until they hold few enough, but keep them wider than a box.
        while (u64{count()} * boxes_a_tile < boxes.size()) {
            std::size_t widest = 0;
            for (std::size_t k = 1; k < N; ++k)
                if ((i64{1} << shift_[k]) / ordinary_[k] > (i64{1} << shift_[widest]) / ordinary_[widest]) widest = k;
            if ((i64{1} << shift_[widest]) / ordinary_[widest] < 4) break;
            --shift_[widest];
        }
    }

    [[nodiscard]] u32 count() const noexcept {
        u32 tiles = 1;
        for (std::size_t k = 0; k < N; ++k) tiles *= strip(k, INT32_MAX) + 1;
        return tiles;
    }

    [[nodiscard]] SALVO_INLINE u32 home_of(const Span<N>& box) const noexcept {
        if (!on_all_axes<N>([&](std::size_t k) { return width(box, k) <= ordinary_[k]; })) return count();
        u32 tile = 0;
        SALVO_UNROLL
        for (std::size_t k = N - 1; k < N; --k) tile = tile * (strip(k, INT32_MAX) + 1) + strip(k, box.min[k]);
        return tile;
    }

    /// Calls `visit(tile)` for each whose boxes `query` may overlap.
    template <std::size_t K = N - 1, class Visit>
    SALVO_INLINE void each_near(const Span<N>& query, Visit visit, u32 outer = 0) const {
        u32 tile = outer * (strip(K, INT32_MAX) + 1);
        const u32 last = tile + strip(K, query.max[K]);
        for (tile += strip(K, query.min[K] - ordinary_[K]); tile <= last; ++tile) {
            if constexpr (K == 0)
                visit(tile);
            else
                each_near<K - 1>(query, visit, tile);
        }
    }

private:
    static constexpr u32 boxes_a_tile = 400;

    [[nodiscard]] static i64 width(const Span<N>& box, std::size_t k) noexcept { return i64{box.max[k]} - box.min[k]; }
    [[nodiscard]] SALVO_INLINE u32 strip(std::size_t k, i64 at) const noexcept {
        return static_cast<u32>((clamped<i64>(at, busy_.min[k], busy_.max[k]) - busy_.min[k]) >> shift_[k]);
    }

    Span<N> busy_;
    i64 ordinary_[N];  ///< The widest that a box in a tile may be.
    u32 shift_[N];     ///< A tile is 2^shift units wide.
};

}  // namespace salvo::inline SALVO_ABI::detail
