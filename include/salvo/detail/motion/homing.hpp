// `Seek::steer` for up to 64 rows at once, with the same results. Cheap estimates say whether a seeker turns or locks
// on, and the rule itself settles what is too close to call.
#pragma once

#include "../simd/dispatch.hpp"
#include "rows.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
class Homing {
public:
    Homing(const SeekingRank<N>* ranks, std::span<const Vec<N>> goals, Sortie<N>& sortie) noexcept
        : ranks_(ranks), goals_(goals), sortie_(sortie) {}

    /// Leaves the new headings in the sortie.
    SALVO_NOINLINE void steer(u64 rows) const noexcept {
        if constexpr (N == 2)
            rows ^= steer_in_lanes(rows);
        else
            rows ^= lock_on(rows);
        for (const u32 i : SetBits{rows}) set(i, seek(i).steer(row(i).way(), whole(row(i).pos()), goals_));
    }

private:
    [[nodiscard]] SALVO_INLINE Row<N, const SeekingRank<N>> row(u32 i) const noexcept { return {ranks_, i}; }

    [[nodiscard]] SALVO_INLINE Seek seek(u32 index) const noexcept {
        const auto [rank, i] = row(index);
        return {{rank.seek_cos[i], rank.seek_sin[i]}, static_cast<u32>(rank.goal[i])};
    }

    SALVO_INLINE void set(u32 i, const Fine<N>& heading) const noexcept {
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) sortie_.way[k][i] = heading[k];
    }

    /// Points some rows along `offset(i)`. Three short chains of multiplications overlap better than one long one.
    template <class Offset>
    SALVO_INLINE void face(u64 rows, Offset offset) const noexcept {
        Sight<N> sights[block_size];
        u64 inverses[block_size];
        for (const u32 i : SetBits{rows}) sights[i] = Sight<N>::along(offset(i));
        for (const u32 i : SetBits{rows}) inverses[i] = inverse_root(sights[i].squared);
        for (const u32 i : SetBits{rows}) set(i, sights[i].heading(inverses[i]));
    }

    /// Gives the rows that it has settled.
    [[nodiscard]] u64 steer_in_lanes(u64 rows) const noexcept {
        Bearings to{};
        u64 aimless = 0;
        for (const u32 i : SetBits{rows}) {
            if (const u32 goal = seek(i).goal; goal < goals_.size())
                to.offset[0][i] = goals_[goal].x, to.offset[1][i] = goals_[goal].y;
            else
                aimless |= bit_of(i);
        }
        with_kernels([&]<class Kernels>(Kernels) { Kernels::bear(ranks_, rows, to, sortie_); });
        rows ^= aimless;
        face(rows & to.locked, [&](u32 i) { return Fine<2>{to.offset[0][i], to.offset[1][i]}; });
        return rows & (to.turned | to.locked);
    }

    /// The same, for those that plainly face their goals. It spares them the root that finds their side.
    [[nodiscard]] u64 lock_on(u64 rows) const noexcept {
        constexpr i64 margin = heading_one >> 17;  // well past the error of the rule, and of a heading's length
        for (const u32 i : SetBits{rows})
            if (!seek(i).has_goal(whole(row(i).pos()), goals_)) rows ^= bit_of(i);
        face(rows, [&](u32 i) { return seek(i).offset(whole(row(i).pos()), goals_); });
        u64 locked = 0;
        for (const u32 i : SetBits{rows}) {
            const Fine<N> toward = make_axes<N>([&](std::size_t k) { return sortie_.way[k][i]; });
            locked |= u64{rescaled(dot(toward, row(i).way())) > seek(i).most.cos + margin} << i;
        }
        return locked;
    }

    const SeekingRank<N>* ranks_;
    std::span<const Vec<N>> goals_;
    Sortie<N>& sortie_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
