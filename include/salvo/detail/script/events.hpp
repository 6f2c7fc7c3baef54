// The signals and strikes of a tick, in the order in which scripts hear them.
//
// An event wakes the scripts that wait for it, and they run in the next tick. When one of those comes to another wait,
// it looks for that among the events which followed its own. So it hears them all in turn.
#pragma once

#include "../core/sort.hpp"
#include "../math/fine.hpp"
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
    Fixed direction{};  ///< A strike's normal.

    u32 sender = none;            ///< The script that sent a signal, which does not hear it.
    std::optional<Point> from{};  ///< Its place, unless the game sent it.
    std::optional<i64> reach{};
    Fixed value{};

    friend bool operator==(const Event&, const Event&) = default;
    friend bool operator<(const Event& a, const Event& b) noexcept {
        return std::tie(a.kind, a.about, a.number) < std::tie(b.kind, b.about, b.number);
    }
};

[[nodiscard]] constexpr u64 about_shot(ShotId shot) noexcept { return group_key(shot.generation, shot.index); }

[[nodiscard]] SALVO_INLINE Fine<2> position_of(const Point& point) noexcept {
    return {{placed(point[0].raw(), 0), placed(point[1].raw(), 0)}};
}

/// What a script is listening for.
struct Listener {
    Wait kind;
    u64 about;
    u32 first;  ///< The number of the first event that it may hear.
    u32 own;    ///< The sender that it does not hear, or `none`.
    Fine<2> pos;
};

class Events {
public:
    Events() = default;
    SALVO_COLD explicit Events(u32 capacity) : most_from_scripts_(std::size_t{capacity} + 256) {
        sorted_.room(most_from_scripts_);
        coming.room(most_from_scripts_);
    }

    void copy_from(const Events& other) {
        coming.clear();
        for (const Event& event : other.coming.all()) keep(event);
        numbered = other.numbered;
    }

    /// Whether a script can send another signal with no allocation.
    [[nodiscard]] bool has_room() const noexcept { return coming.size() < most_from_scripts_; }
    [[nodiscard]] std::size_t most_from_scripts() const noexcept { return most_from_scripts_; }

    /// Keeps an event that has its number for the next tick.
    void keep(const Event& event) {
        sorted_.room(coming.size() + 1 - lesser(sorted_.size(), coming.size()));
        coming.push(event);
    }

    /// Numbers an event, and keeps it.
    const Event& add(Event event) {
        event.number = numbered + 1;
        keep(event);
        ++numbered;
        return coming.all().back();
    }

    /// Makes the coming events those that `first_for` and `each_signal` look through.
    SALVO_NOINLINE void sort_coming() noexcept {
        sorted_.clear();
        for (const Event& event : coming.all()) sorted_.push({event});
        const std::span<Entry> all = sorted_.all();
        sort_long(all);
        for (auto first = all.begin(), last = first; first != all.end(); first = last) {
            i64 side = 0;
            for (; last != all.end() && last->is_like(first->event); ++last)
                side = greater(side, last->event.reach ? 2 * (*last->event.reach / fine_one + 2) : 0);
            for (Entry& entry : std::span(first, last)) {
                entry.side = side;
                if (entry.event.reach) entry.cell = cell_at(whole(position_of(*entry.event.from)), 0, 0, side);
            }
        }
        sort_long(all);
    }

    void begin_tick() noexcept {
        sorted_.clear();
        if (coming.size() != 0) sort_coming();
        coming.clear();
        numbered = 0;
    }

    /// Calls `visit(about)` once for each signal of each pattern.
    void each_signal(auto visit) const {
        for (std::size_t i = 0; i < sorted_.size(); ++i)
            if (i == 0 || !sorted_[i - 1].is_like(sorted_[i].event)) visit(sorted_[i].event.about);
    }

    /// The first that a script hears, or null. It takes a step for each that it looks at.
    [[nodiscard]] SALVO_NOINLINE const Event* first_for(const Listener& listener, i64& steps_left) const noexcept {
        const std::span<const Entry> all = sorted_.all();
        const Event* found = nullptr;
        const auto search = [&](u64 cell, u32 first) {
            const Entry wanted{{listener.kind, listener.about, first}, cell};
            const auto start = std::lower_bound(all.begin(), all.end(), wanted);
            for (auto at = start; at != all.end() && at->is_like(wanted.event) && at->cell == cell; ++at) {
                --steps_left;
                if (found != nullptr && found->number < at->event.number) break;
                if (hears(listener, at->event)) found = &at->event;
            }
        };
        const Entry lowest{{listener.kind, listener.about}};
        const auto any = std::lower_bound(all.begin(), all.end(), lowest);
        if (any == all.end() || !any->is_like(lowest.event)) return nullptr;
        search(0, listener.first);
        for (u32 corner = 0; any->side != 0 && corner < 4; ++corner)
            search(cell_at(whole(listener.pos), corner % 2 == 0 ? -1 : 1, corner < 2 ? -1 : 1, any->side),
                   listener.first);
        return found;
    }

    Scratch<Event> coming;  ///< Those of the next tick.
    u32 numbered = 0;       ///< The numbers that have been given out for that.

private:
    /// Signals that have a reach are sorted into the cells of a grid, so that a script looks only at those near it.
    struct Entry {
        Event event;
        u64 cell = 0;  ///< It is 0 for an event that has no reach.
        i64 side = 0;  ///< That of a cell: over twice the reach of any that is like this.

        [[nodiscard]] bool is_like(const Event& other) const noexcept {
            return event.kind == other.kind && event.about == other.about;
        }
        friend bool operator<(const Entry& a, const Entry& b) noexcept {
            return std::tie(a.event.kind, a.event.about, a.cell, a.event.number) <
                   std::tie(b.event.kind, b.event.about, b.cell, b.event.number);
        }
    };

    /// The cell of the point that is this many half cells from `pos`.
    [[nodiscard]] static u64 cell_at(Vec<2> pos, i64 right, i64 down, i64 side) noexcept {
        const auto along = [&](i64 at, i64 halves) {
            return static_cast<u32>((at - INT32_MIN + side + halves * side / 2) / side);
        };
        return group_key(along(pos.y, down) + 1, along(pos.x, right));
    }

    [[nodiscard]] static bool hears(const Listener& listener, const Event& event) noexcept {
        if (listener.own != none && event.sender == listener.own) return false;
        if (!event.reach) return true;
        const Fine<2> gap = plus(position_of(*event.from), listener.pos, -1);
        return dot(gap, gap) < product(*event.reach, *event.reach);
    }

    Scratch<Entry> sorted_;  ///< It is not state.
    std::size_t most_from_scripts_ = 0;
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo
