// The signals and strikes of a tick, in the order in which scripts hear them.
//
// An event wakes the scripts that wait for it, and they run in the next tick. When one of those comes to another wait,
// it looks for that among the events which followed its own. So it hears them all in turn.
#pragma once

#include "../player/groups.hpp"
#include "code.hpp"

#include <algorithm>
#include <tuple>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

using Point = std::array<Fixed, 2>;

struct Event {
    Wait kind = Wait::signal;
    u64 about = 0;      ///< For a signal, which it is and its pattern's generation. For a strike, the shot's id.
    u32 number = 0;     ///< Its place among those of its tick, from 1.
    Fixed direction{};  ///< What a script hears, unless it has a `from`.

    // For a signal that a script has sent.
    u32 sender = none;  ///< A script does not hear itself.
    std::optional<Point> from{};
    std::optional<i64> reach{};

    friend bool operator==(const Event&, const Event&) = default;
    friend bool operator<(const Event& a, const Event& b) noexcept {
        return std::tie(a.kind, a.about, a.number) < std::tie(b.kind, b.about, b.number);
    }
};

[[nodiscard]] constexpr u64 about_shot(ShotId shot) noexcept { return group_key(shot.generation, shot.index); }

class Events {
public:
    Events() = default;
    SALVO_COLD explicit Events(u32 capacity) : most_from_scripts_(std::size_t{capacity} + 256) {
        present_.room(most_from_scripts_);
        coming.room(most_from_scripts_);
    }

    void copy_from(const Events& other) {
        std::copy_n(other.coming.data(), other.coming.size(), coming.remake(other.coming.size()));
        numbered = other.numbered;
    }

    /// Whether a script can send another signal with no allocation.
    [[nodiscard]] bool has_room() const noexcept { return coming.size() < most_from_scripts_; }
    [[nodiscard]] std::size_t most_from_scripts() const noexcept { return most_from_scripts_; }

    /// Numbers an event, and keeps it for the next tick.
    const Event& add(Event event) {
        event.number = numbered + 1;
        coming.push(event);
        ++numbered;
        return coming.all().back();
    }

    void begin_tick() noexcept {
        Scratch<Event> old = std::move(present_);
        present_ = std::move(coming);
        coming = std::move(old);
        coming.clear();
        numbered = 0;
        std::sort(present_.data(), present_.data() + present_.size());
    }

    /// Those of this tick that are of a kind and about the same, from this number on. Others follow them.
    [[nodiscard]] std::span<const Event> present_from(const Event& first) const noexcept {
        const std::span<const Event> all = present_.all();
        return {std::lower_bound(all.begin(), all.end(), first), all.end()};
    }

    Scratch<Event> coming;  ///< Those of the next tick.
    u32 numbered = 0;       ///< The numbers that have been given out for that.

private:
    Scratch<Event> present_;  ///< It is not state.
    std::size_t most_from_scripts_ = 0;
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
