// How many steps patterns may take in a tick, so that one that runs away is stopped.
#pragma once

#include "../core/arithmetic.hpp"

#include <utility>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The budget of a player that the game has given none.
inline constexpr u32 usual_budget = 10'000'000;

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
    Budget(i64 now, u32 for_each, i64 for_all, u32 patterns) noexcept
        : now_(now), for_each_(for_each), for_all_(for_all), left_for_all_(for_all),
          share_(for_all / greater(patterns, u32{1})) {}

    [[nodiscard]] i64 spent() const noexcept { return for_all_ - left_for_all_; }
    [[nodiscard]] i64 share() const noexcept { return share_; }
    /// What a pattern that has not been stopped has spent in this tick.
    [[nodiscard]] i64 spent_by(const Meter& meter) const noexcept {
        return meter.tick == now_ && meter.steps_left >= 0 ? for_each_ - meter.steps_left : 0;
    }
    /// Whether the open meter is held to what is left for all, and not to its own limit.
    [[nodiscard]] bool is_shared() const noexcept { return allowed_ < own_; }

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
    i64 now_, for_each_, for_all_, left_for_all_, share_;
    i64 own_ = 0, allowed_ = 0;  ///< What the open meter held, and what it was lowered to.
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
