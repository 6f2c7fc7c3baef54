// The last few states of a game, for rollback and rewind.
#pragma once

#include "checksum.hpp"
#include "detail/saves/saved_ring.hpp"

#include <concepts>
#include <optional>
#include <vector>

namespace salvo {
inline namespace SALVO_ABI {

/// Copies of a game's state at its last `length()` ticks. `State` is any type that can be copied, such as a struct of
/// pools, scenes and emitters. Saving and loading are assignments, which cost far less than snapshots. If `State` can
/// be passed to `snapshot`, so can the ring.
template <std::copyable State>
class StateRing {
public:
    /// Makes an empty ring, and allocates `length` copies of `like`. A `length` of 0 fails `SALVO_ASSERT` and is
    /// then 1.
    StateRing(u32 length, const State& like) : states_(detail::greater<u32>(length, 1), like), ticks_(states_.size()) {
        SALVO_ASSERT(length != 0, "salvo: a StateRing holds at least one state");
    }

    /// The most states that it can hold.
    [[nodiscard]] u32 length() const noexcept { return static_cast<u32>(states_.size()); }

    /// Keeps a copy of `state` as that of `tick`. It forgets every later tick, since those have yet to be played again,
    /// and every tick that is `length()` or more before this one. It allocates only if assigning a `State` does.
    void save(u64 tick, const State& state) {
        // A gap, either way, leaves only the ticks that are still in reach.
        const u64 low = detail::lesser(tick, newest_), high = detail::greater(tick, newest_);
        for (u64 passed = 0; passed < detail::lesser<u64>(high - low, length()); ++passed)
            ticks_[place(high - passed)].reset();
        newest_ = tick;
        ticks_[place(tick)].reset();  // in case the assignment throws
        states_[place(tick)] = state;
        ticks_[place(tick)] = tick;
    }

    /// Gives the state of `tick`, or null if it is not held. The pointer is valid until the next `save`.
    [[nodiscard]] const State* find(u64 tick) const noexcept {
        return !ticks_.empty() && ticks_[place(tick)] == tick ? &states_[place(tick)] : nullptr;
    }

    /// Assigns the state of `tick` to `state`, and says whether it is held. If not, nothing changes.
    [[nodiscard]] bool load(u64 tick, State& state) const {
        const State* const saved = find(tick);
        if (saved != nullptr) state = *saved;
        return saved != nullptr;
    }

    /// Gives the `quick_checksum` of the state of `tick`, or nothing if it is not held. Only this function needs a
    /// `State` that `snapshot` takes.
    [[nodiscard]] std::optional<u64> quick_checksum(u64 tick) const {
        const State* const saved = find(tick);
        return saved != nullptr ? std::optional(salvo::quick_checksum(*saved)) : std::nullopt;
    }

    /// Whether two rings have the same length, and hold the same states of the same ticks.
    friend bool operator==(const StateRing& a, const StateRing& b)
        requires std::equality_comparable<State>
    {
        bool same = a.ticks_ == b.ticks_;
        a.each_held([&](u64 tick, const State& state) { same = same && state == *b.find(tick); });
        return same;
    }

private:
    friend struct detail::Access;

    /// Calls `visit(tick, state)` for each that it holds, the oldest first.
    void each_held(auto visit) const {
        for (u64 age = length(); age-- != 0;)
            if (const State* const state = age <= newest_ ? find(newest_ - age) : nullptr) visit(newest_ - age, *state);
    }

    [[nodiscard]] std::size_t place(u64 tick) const noexcept { return static_cast<std::size_t>(tick % states_.size()); }

    std::vector<State> states_;
    std::vector<std::optional<u64>> ticks_;  ///< The tick that each holds.
    u64 newest_ = 0;
};

}  // namespace SALVO_ABI
}  // namespace salvo
