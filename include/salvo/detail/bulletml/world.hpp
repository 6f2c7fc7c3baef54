// What the scripts of one tick act on.
#pragma once

#include "../../shots.hpp"
#include "stage.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::bml {

/// They are kept from tick to tick only to reuse their memory.
struct Lists {
    Scratch<bulletml::Fired> fired;
    Scratch<u32> newborn;   ///< Scripts that have yet to act for the first time.
    Scratch<u32> vanished;  ///< Patterns whose top actions end with this tick.

    void clear() noexcept {
        fired.clear();
        newborn.clear();
        vanished.clear();
    }
};

struct World {
    Shots<2>& shots;
    std::span<const Vec<2>> aims;
    Rng& rng;
    Lists& lists;
    bulletml::Report report{};
    i64 steps_left = INT64_MAX;  ///< Of the player's budget.
    i64 share = 0;               ///< The steps that each pattern may take even when those have run out.
    bool swept = false;
    Lack lack = Lack::nothing;  ///< The caller asserts on it, so that the game's own SALVO_ASSERT applies.

    [[nodiscard]] PoolState<2>& pool() const noexcept { return PoolAccess<2>::state(shots); }

    /// Ends the scripts whose shots have gone. One sweep in a tick is enough.
    void sweep(Stage& stage) noexcept {
        if (!std::exchange(swept, true))
            stage.end_all([&](const Script& script) { return !script.top() && !shots.contains(script.shot); });
    }
};

}  // namespace detail::bml
}  // namespace SALVO_ABI
}  // namespace salvo
