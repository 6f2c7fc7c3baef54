// What the scripts of one tick act on.
#pragma once

#include "../../shots.hpp"
#include "stage.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

/// Fills `sent` only as far as its capacity, so that a tick allocates nothing.
struct World {
    Stage& stage;
    PoolState<2>& pool;
    std::span<const Vec<2>> aims;
    Rng& rng;
    Scratch<script::Signal>& sent;
    Fixed* operands;  ///< Room for `most_operands`.
    script::Report report{};
    u32 nesting = 0;            ///< The scripts that are running, each started by the one before.
    Lack lack = Lack::nothing;  ///< The caller asserts on it, so that the game's own SALVO_ASSERT applies.

    /// Whether the body is a shot that is in the pool.
    [[nodiscard]] SALVO_INLINE bool holds(const Body& body) const noexcept {
        return !body.gone && pool.ids().contains(body.shot);
    }
    [[nodiscard]] SALVO_INLINE bool is_alive(const Body& body) const noexcept {
        return !body.gone && (body.shot.index == none || pool.ids().contains(body.shot));
    }

    /// Takes steps from a pattern's budget, and says whether it may go on.
    SALVO_INLINE bool spend(u32 index, u32 steps, u32 line) noexcept {
        PatternRow& pattern = stage.patterns[index];
        if (std::exchange(pattern.budget_tick, stage.now) != stage.now) pattern.budget = script::tick_budget;
        if (pattern.budget >= steps) [[likely]] {
            pattern.budget -= steps;
            return true;
        }
        stop(index, line, "it took over 1,000,000 steps in one tick, so something repeats or fires without a wait");
        return false;
    }

    /// Stops a pattern that has called `spend` in this tick. Its scripts end with the tick.
    SALVO_NOINLINE void stop(u32 index, u32 line, std::string_view cause) noexcept {
        if (std::exchange(stage.patterns[index].budget, -1) < 0) return;
        if (report.stopped++ == 0) report.overrun = {stage.handle(index), line, cause};
    }
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
