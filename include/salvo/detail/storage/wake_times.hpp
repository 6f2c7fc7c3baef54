// When each shot next needs the general step. Until then it follows its track, or the table of motions moves it.
#pragma once

#include "tracks.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Waking a shot early costs time and changes no result. So ticks are kept modulo 2^16, and a shot that nothing happens
/// to for longer is woken anyway.
class WakeTimes {
public:
    static constexpr u32 longest_sleep = UINT16_MAX;

    WakeTimes() = default;
    explicit WakeTimes(u32 capacity) : times_(std::size_t{blocks_for(capacity)} * block_size) {}

    /// Copies some blocks from one of the same capacity.
    void copy_from(const WakeTimes& other, u32 first_block, u32 blocks) noexcept {
        times_.copy_from(other.times_, first_block * block_size, blocks * block_size);
    }
    void zero(u32 first_block, u32 blocks) noexcept { times_.zero(first_block * block_size, blocks * block_size); }

    [[nodiscard]] WakeTime* data() noexcept { return times_.data(); }
    [[nodiscard]] const WakeTime* data() const noexcept { return times_.data(); }

    /// Whether the step that starts at `tick` must look at the shot.
    [[nodiscard]] bool due(u32 slot, u32 tick) const noexcept { return times_[slot] == static_cast<WakeTime>(tick); }
    /// `tick` is at most `longest_sleep` after the tick at which the next step starts.
    void wake_at(u32 slot, u32 tick) noexcept { times_[slot] = static_cast<WakeTime>(tick); }

private:
    Buffer<WakeTime> times_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
