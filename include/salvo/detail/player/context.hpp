// What the scripts of one tick act on, whatever their language.
#pragma once

#include "../../shots.hpp"
#include "../../sim/rng.hpp"
#include "budget.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <class Stage, class Report>
struct BasicContext {
    /// `tick_budget` is the steps that each pattern may take, and `for_all` those after which each is held to a share.
    BasicContext(Stage& played, Shots<2>& shots, std::span<const Vec<2>> aim_points, Rng& random, u32 tick_budget,
                 i64 for_all) noexcept
        : stage(played), pool(PoolAccess<2>::state(shots)), aims(aim_points), rng(random),
          budget(played.now, tick_budget, for_all, played.patterns.size()) {}

    Stage& stage;
    PoolState<2>& pool;
    std::span<const Vec<2>> aims;
    Rng& rng;
    Budget budget;
    Report report{};
    Lack lack = Lack::nothing;  ///< The caller asserts on it, so that the game's own SALVO_ASSERT applies.

    /// Says whether the pool has the options that a shot needs, and notes what it lacks.
    bool fits(const Shot<2>& shot) noexcept {
        const Lack its = lack_of(shot, pool.options());
        if (its != Lack::nothing) lack = its;
        return its == Lack::nothing;
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
