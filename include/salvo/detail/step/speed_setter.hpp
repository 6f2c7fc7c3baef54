// Sets the speeds of many shots in a row, as a pattern's eases do in each tick.
#pragma once

#include "pool_state.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// It holds what a loop would otherwise read again for each shot, so nothing else may change the pool while it lasts.
template <std::size_t N>
class SpeedSetter {
public:
    SALVO_INLINE explicit SpeedSetter(PoolState<N>& pool) noexcept
        : columns_(pool.columns_), live_(pool.ids_.live().masks()), generations_(pool.ids_.generations()),
          rows_(columns_.rows.data()), blocks_(rows_ != nullptr ? pool.ids_.live().blocks() : 0) {
        ++pool.edits_;
    }

    /// `PoolState::set_course` along a shot's own heading, if `id` names one and that is only a change to its `speed`
    /// column. It says whether it did that.
    [[nodiscard]] SALVO_INLINE bool try_set(ShotId id, i64 speed) noexcept {
        const u32 slot = id.index;
        if (slot / block_size >= blocks_ || (live_[slot / block_size] >> slot % block_size & 1) == 0 ||
            generations_[slot] != id.generation)
            return false;
        const u32 kind = rows_[slot] % ShotColumns<N>::kind_room, row = rows_[slot] / ShotColumns<N>::kind_room;
        if (kind != kind_) [[unlikely]] {
            if (!is_steered(static_cast<MotionKind>(kind))) return false;
            table_ = &columns_.tables[kind_ = kind];
            states_ = table_->states.data();
        }
        if (static_cast<u64>(speed) > safe_speed) [[unlikely]] {
            if (!is_safe(speed)) return false;
            table_->features.thrust = true;
        }
        states_[row / group_size].speed[row % group_size] = speed;
        if (table_->has_vel.has(row)) [[unlikely]]
            table_->has_vel.remove(row);
        return true;
    }

private:
    ShotColumns<N>& columns_;
    const u64* live_;
    const u32 *generations_, *rows_;
    u32 blocks_;
    // Of the last shot.
    u32 kind_ = motion_kinds;
    ShotTable<N>* table_ = nullptr;
    StateColumns<N>* states_ = nullptr;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
