// How many steps patterns may take in a tick, so that one that runs away is stopped.
#pragma once

#include "../core/arithmetic.hpp"

#include <optional>
#include <utility>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// One pattern's part of the budget. It lasts for only a tick, and so is not state.
struct Meter {
    i64 steps_left = 0;  ///< An interpreter counts it down. Below 0, the pattern has been stopped.
    i64 tick = -1;       ///< The tick in which it was last filled.

    [[nodiscard]] bool stopped_in(i64 now) const noexcept { return steps_left < 0 && tick == now; }
};

/// The budget of one tick. No pattern may take more than `for_each` steps. Once they have taken `for_all` between
/// them, none may go past an equal share of that.
class Budget {
public:
    Budget(i64 now, u32 for_each, std::optional<u32> for_all, u32 patterns) noexcept
        : now_(now), for_each_(for_each), left_for_all_(for_all ? *for_all : INT64_MAX),
          share_(for_all.value_or(0) / greater(patterns, u32{1})) {}

    /// Call it before a script runs. It lowers the meter of its pattern to what both limits allow, so that an
    /// interpreter watches only one number.
    void open(Meter& meter) noexcept {
        if (std::exchange(meter.tick, now_) != now_) meter.steps_left = for_each_;
        own_ = meter.steps_left;
        const i64 rest_of_share = greater<i64>(share_ - (for_each_ - own_), 0);
        allowed_ = meter.steps_left = lesser(own_, greater(left_for_all_, rest_of_share));
    }

    /// Charges for the steps since `open`, and says whether they have stopped the pattern.
    [[nodiscard]] bool close(Meter& meter) noexcept {
        if (own_ < 0) return false;  // it had been stopped already
        left_for_all_ -= allowed_ - meter.steps_left;
        if (meter.steps_left < 0) return true;
        meter.steps_left += own_ - allowed_;
        return false;
    }

private:
    i64 now_, for_each_, left_for_all_, share_;
    i64 own_ = 0, allowed_ = 0;  ///< What the open meter held, and what it was lowered to.
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
