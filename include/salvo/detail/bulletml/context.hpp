// What the scripts of one tick act on.
#pragma once

#include "../player/context.hpp"
#include "stage.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::bml {

struct Context : BasicContext<Stage, bulletml::Report> {
    using BasicContext::BasicContext;

    bool swept = false;

    /// Whether a script is a top action, or its shot is still in the pool.
    [[nodiscard]] bool is_alive(const Script& script) const noexcept {
        return script.top() || pool.ids().contains(script.shot);
    }

    /// Ends the scripts whose shots have gone. One sweep in a tick is enough.
    void sweep() noexcept {
        if (!std::exchange(swept, true)) stage.end_all([&](const Script& script) { return !is_alive(script); });
    }
};

}  // namespace detail::bml
}  // namespace SALVO_ABI
}  // namespace salvo
