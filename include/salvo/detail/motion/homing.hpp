// `Seek::steer` for up to 64 rows at once, with the same results. Cheap estimates say whether a seeker turns or locks
// on, and the rule itself settles what is too close to call.
#pragma once

#include "batch_rows.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Where the goals of up to 64 seekers lie, and what each must do about it. For those in neither mask it is too close
/// to call.
struct GoalOffsets {
    i64 offset[2][block_size];  ///< The kernel is given each goal, and takes the position from it.
    u64 turned, locked;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

#define SALVO_KERNELS "../motion/homing.inl"
#include "../simd/each_back_end.inl"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
class Homing {
public:
    Homing(const SeekingRows<N>* groups, std::span<const Vec<N>> goals, BatchStep<N>& step) noexcept
        : groups_(groups), goals_(goals), step_(step) {}

    /// Leaves the new headings in `step.way`.
    SALVO_NOINLINE void steer(u64 rows) const noexcept {
        if constexpr (N == 2)
            rows ^= steer_in_lanes(rows);
        else
            rows ^= lock_on(rows);
        for (const u32 i : SetBits{rows}) set(i, seek(i).steer(row(i).way(), whole(row(i).pos()), goals_));
    }

private:
    [[nodiscard]] SALVO_INLINE Row<N, const SeekingRows<N>> row(u32 i) const noexcept { return {groups_, i}; }

    [[nodiscard]] SALVO_INLINE Seek seek(u32 index) const noexcept {
        const auto [group, i] = row(index);
        return {{group.seek_cos[i], group.seek_sin[i]}, static_cast<u32>(group.goal[i])};
    }

    SALVO_INLINE void set(u32 i, const Fine<N>& heading) const noexcept {
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) step_.way[k][i] = heading[k];
    }

    /// Points some rows along `offset(i)`. Three short chains of multiplications overlap better than one long one.
    template <class Offset>
    SALVO_INLINE void face(u64 rows, Offset offset) const noexcept {
        QuickHeading<N> headings[block_size];
        u64 inverses[block_size];
        for (const u32 i : SetBits{rows}) headings[i] = QuickHeading<N>::along(offset(i));
        for (const u32 i : SetBits{rows}) inverses[i] = inverse_root(headings[i].squared);
        for (const u32 i : SetBits{rows}) set(i, headings[i].heading(inverses[i]));
    }

    /// Gives the rows that it has settled.
    [[nodiscard]] u64 steer_in_lanes(u64 rows) const noexcept {
        GoalOffsets to{};
        u64 aimless = 0;
        for (const u32 i : SetBits{rows}) {
            if (const u32 goal = seek(i).goal; goal < goals_.size()) {
                to.offset[0][i] = goals_[goal].x;
                to.offset[1][i] = goals_[goal].y;
            } else {
                aimless |= bit_of(i);
            }
        }
        SALVO_DISPATCH(turn_to_goals(groups_, rows, to, step_));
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
            const Fine<N> toward = make_axes<N>([&](std::size_t k) { return step_.way[k][i]; });
            locked |= u64{rescaled(dot(toward, row(i).way())) > seek(i).most.cos + margin} << i;
        }
        return locked;
    }

    const SeekingRows<N>* groups_;
    std::span<const Vec<N>> goals_;
    BatchStep<N>& step_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
