// A pool's tracks in slot order, a block at a time, for the kernels whose results must be in that order.
#pragma once

#include "columns.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
class SlotOrder {
public:
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): most pools never need the copy
    explicit SlotOrder(const ShotColumns<N>& columns) noexcept : columns_(columns) {}

    /// A view of one block, in which only the slots of `wanted` mean anything. They must be live, and it has no wake
    /// times. It is valid until the next call.
    [[nodiscard]] SALVO_INLINE Blocks<N> block(u32 number, u64 wanted) noexcept {
        const ShotTable<N>& straight = columns_.table(MotionKind::straight);
        const u64 in_place = straight.is_packed() ? 0 : wanted & straight.live().in_block(number);
        wanted_ = wanted;
        if (in_place != wanted || wanted == 0) return gathered(number, in_place);
        Blocks<N> view = straight.blocks(number, number + 1, columns_.now);
        view.live = &wanted_;
        return view;
    }

private:
    SALVO_NOINLINE Blocks<N> gathered(u32 number, u64 in_place) noexcept {
        i32 widest = 0;
        if (in_place != 0) {
            const Blocks<N> most = columns_.table(MotionKind::straight).blocks(number, number + 1, 0);
            std::memcpy(tracks_, most.tracks, sizeof tracks_);
            std::memcpy(halves_, most.halves, sizeof halves_);
            widest = *most.widest;
        } else if (!is_written_) {
            std::memset(tracks_, 0, sizeof tracks_);
            std::memset(halves_, 0, sizeof halves_);
        }
        is_written_ = true;
        for (const u32 i : SetBits{wanted_ ^ in_place}) {
            const auto [table, row] = columns_.place(number * block_size + i);
            const Tracks<N>& from = table.tracks[row / group_size];
            const Columns<N>& half = table.halves[row / group_size];
            widest = greater(widest, table.widest[row / block_size]);
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) {
                tracks_[i / group_size].base.axis[k][i % group_size] = from.base.axis[k][row % group_size];
                tracks_[i / group_size].move.axis[k][i % group_size] = from.move.axis[k][row % group_size];
                halves_[i / group_size].axis[k][i % group_size] = half.axis[k][row % group_size];
            }
        }
        widest_ = widest;
        return {tracks_, halves_, nullptr, &widest_, &wanted_, 1, columns_.now};
    }

    const ShotColumns<N>& columns_;
    Tracks<N> tracks_[groups_a_block];
    Columns<N> halves_[groups_a_block];
    u64 wanted_ = 0;
    i32 widest_ = 0;
    bool is_written_ = false;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
