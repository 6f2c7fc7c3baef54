// What the scripts of one tick act on, whatever their language.
#pragma once

#include "../../shots.hpp"
#include "../../sim/rng.hpp"
#include "../../world/ids.hpp"
#include "budget.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// What a World does for the players that it holds.
struct Host {
    FunctionRef<std::optional<Vec<2>>(u32 pattern)> aim{};  ///< Where the pattern with this `Shot::pattern` aims.
    FunctionRef<BodyId(u32 pattern, u32 which)> target{};   ///< What `target` means for that pattern.
    /// Where a body is for that pattern. It gives nothing for one that is not there.
    FunctionRef<std::optional<Vec<2>>(u32 pattern, BodyId)> place_of{};
    FunctionRef<void(u32 slot)> vanishing{};  ///< A script is about to end this shot.
    /// A script has fired this shot, this far into the world's time for the tick. It is null while time passes as
    /// usual.
    FunctionRef<void(u32 slot, Fixed late)> fired{};
    std::span<const u32> tags{};  ///< The world's tag for each look of the program.
};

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
    const Host* host = nullptr;

    /// The point to aim at, given a pattern's `aim` setting and its `Shot::pattern`.
    [[nodiscard]] std::optional<Vec<2>> aim_point(u32 index, u32 pattern) const {
        if (host != nullptr) return host->aim(pattern);
        return index < aims.size() ? std::optional(aims[index]) : std::nullopt;
    }

    [[nodiscard]] u32 tag_of(u32 look) const noexcept {
        return host != nullptr && look < host->tags.size() ? host->tags[look] : look;
    }

    [[nodiscard]] bool host_keeps_time() const noexcept { return host != nullptr && host->fired; }

    void vanish(u32 slot) {
        if (host != nullptr) host->vanishing(slot);
        pool.release(slot);
    }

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
