// A countdown that warns of something: a laser's sight line, the ring under a falling rock.
#pragma once

#include "config.hpp"
#include "detail/core/arithmetic.hpp"

namespace salvo {
inline namespace SALVO_ABI {

/// A countdown for a warning that belongs to no emitter. It is idle until it is started, and again once it has gone
/// off.
class Telegraph {
public:
    /// Starts a countdown that goes off after `ticks` calls of `tick`, in place of any that is running. A length of 0
    /// counts as 1.
    constexpr void start(u32 ticks) noexcept { left_ = total_ = detail::greater<u32>(ticks, 1); }

    /// Counts one tick, and says whether the countdown has just gone off.
    constexpr bool tick() noexcept {
        if (left_ == 0 || --left_ > 0) return false;
        total_ = 0;
        return true;
    }

    /// Stops the countdown, and says whether there was one.
    constexpr bool cancel() noexcept {
        const bool was_winding = winding();
        left_ = total_ = 0;
        return was_winding;
    }

    /// Whether a countdown is running.
    [[nodiscard]] constexpr bool winding() const noexcept { return left_ > 0; }

    /// The ticks still to come, or 0 when it is idle.
    [[nodiscard]] constexpr u32 left() const noexcept { return left_; }

    /// The ticks of the whole countdown, or 0 when it is idle.
    [[nodiscard]] constexpr u32 total() const noexcept { return total_; }

    friend constexpr bool operator==(const Telegraph&, const Telegraph&) = default;

private:
    friend struct detail::Access;

    u32 left_ = 0, total_ = 0;
};

}  // namespace SALVO_ABI
}  // namespace salvo
