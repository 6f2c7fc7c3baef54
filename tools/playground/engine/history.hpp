// Snapshots of a show, from which any earlier tick can be played again.
#pragma once

#include "show.hpp"

#include <map>

namespace playground {

class History {
public:
    /// Keeps the show if a snapshot is due and there is room. With fewer, a seek only takes longer.
    void note(const Show& show) {
        if (show.now() % ticks_apart == 0 && !saved_.contains(show.now()) && bytes() < most_bytes)
            saved_.emplace(show.now(), snapshot(show));
    }

    /// Brings the show as near to `tick` as a snapshot can, without passing it. Tick 0 must have been noted.
    void approach(Show& show, u32 tick) const {
        const auto& [when, bytes] = *std::prev(saved_.upper_bound(tick));
        if (when <= show.now() && show.now() <= tick) return;
        [[maybe_unused]] const Result<void> restored = restore(bytes, show);
        SALVO_ASSERT(restored, "playground: a snapshot could not be restored");
    }

    void forget_after(u32 tick) { saved_.erase(saved_.upper_bound(tick), saved_.end()); }

private:
    static constexpr u32 ticks_apart = 60;
    static constexpr std::size_t most_bytes = 128 << 20;

    [[nodiscard]] std::size_t bytes() const {
        std::size_t total = 0;
        for (const auto& entry : saved_) total += entry.second.size();
        return total;
    }

    std::map<u32, std::vector<std::byte>> saved_;
};

}  // namespace playground
