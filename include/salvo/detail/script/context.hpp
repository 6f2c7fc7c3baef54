// What the scripts of one tick act on.
#pragma once

#include "../player/context.hpp"
#include "stage.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

/// Which patterns are the dearest shows only once all have run. So a tick goes on to this many times its budget before
/// it holds each to an equal share.
inline constexpr i64 leeway = 2;

struct Context : BasicContext<Stage, script::Report> {
    using BasicContext::BasicContext;

    u32 nesting = 0;              ///< The scripts that are running, each started by the one before.
    bool paces_emitters = false;  ///< Whether a World has given any emitter other `turns` than 1.
    /// How fast time passes for an emitter of a pattern with this `Shot::pattern`. With none, it is 1.
    FunctionRef<Fixed(u32 pattern)> pace_of;

    [[nodiscard]] Fixed emitter_pace(const Body& body) const {
        return pace_of ? pace_of(stage.patterns[body.pattern].settings.pattern) : Fixed{1};
    }

    /// Whether the body is a shot that is in the pool.
    [[nodiscard]] SALVO_INLINE bool holds(const Body& body) const noexcept {
        return !body.gone && pool.ids().contains(body.shot);
    }
    [[nodiscard]] SALVO_INLINE bool is_alive(const Body& body) const noexcept {
        return !body.gone && (body.shot.index == none || pool.ids().contains(body.shot));
    }
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
