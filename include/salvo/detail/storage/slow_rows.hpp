// Straight shots at a steady pace below 1, which the lanes move while they sleep.
#pragma once

#include "tracks.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Like a track, a row is a line in time: its phase at tick `now` is `base + pace * now`, modulo 2^32.
template <std::size_t N>
struct PaceColumns {
    u32 base[group_size], pace[group_size], since[group_size];
    Columns<N> vel;
};

/// What a slow row has done since its shot's record was last written.
struct Slept {
    u32 phase;
    u32 lag;  ///< The ticks in which it has finished no move.
};

/// Which rows of the straight table are slow is not state.
template <std::size_t N>
class SlowRows {
public:
    SlowRows() = default;
    explicit SlowRows(u32 capacity) : columns_(blocks_for(capacity) * groups_a_block), members_(capacity) {}

    void copy_from(const SlowRows& other) noexcept {
        members_.copy_from(other.members_);
        columns_.copy_from(other.columns_, members_.blocks() * groups_a_block);
    }
    void clear() noexcept { members_.clear(); }
    void trim() noexcept { members_.trim(); }

    [[nodiscard]] bool unused() const noexcept { return members_.blocks() == 0; }
    [[nodiscard]] const SlotSet& members() const noexcept { return members_; }
    [[nodiscard]] const PaceColumns<N>* columns() const noexcept { return columns_.data(); }

    /// The row has this phase at tick `since`.
    void add(u32 row, Vec<N> vel, u32 pace, u32 phase, u32 since) noexcept {
        const u32 known = members_.blocks();
        members_.add(row);
        columns_.zero(known * groups_a_block, (members_.blocks() - known) * groups_a_block);
        PaceColumns<N>& group = columns_[row / group_size];
        const u32 lane = row % group_size;
        group.base[lane] = phase - pace * since;
        group.pace[lane] = pace;
        group.since[lane] = since;
        for (std::size_t k = 0; k < N; ++k) group.vel.axis[k][lane] = static_cast<u32>(vel[k]);
    }
    SALVO_INLINE void remove(u32 row) noexcept { members_.set(row, false); }

    /// For a member.
    [[nodiscard]] Slept slept(u32 row, u32 now) const noexcept {
        const PaceColumns<N>& group = columns_[row / group_size];
        const u32 lane = row % group_size, pace = group.pace[lane], ticks = now - group.since[lane];
        const u64 time = u64{group.base[lane] + pace * group.since[lane]} + u64{pace} * ticks;
        return {static_cast<u32>(time), ticks - static_cast<u32>(time >> 32)};
    }

private:
    Buffer<PaceColumns<N>> columns_;
    SlotSet members_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
