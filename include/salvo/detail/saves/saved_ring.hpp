// What is saved of a StateRing: its length, and the states that it holds. What it has forgotten is left out.
#pragma once

#include "pool_rules.hpp"
#include "versions.hpp"

#include <concepts>

namespace salvo {
inline namespace SALVO_ABI {

template <std::copyable State>
class StateRing;

namespace detail {

template <class State>
struct HeldState {
    /// JSON is read into a copy of the first in the list, and not a blank one, since a player must have its program.
    static constexpr bool starts_as_first = true;

    u64 tick;
    State state;
};

template <class State>
struct SavedRing {
    u32 length = 0;
    std::vector<HeldState<State>> held;  ///< The oldest first.
};

template <class State>
inline constexpr std::string_view described<HeldState<State>> = "Held: tick state";
template <class State>
inline constexpr std::string_view described<SavedRing<State>> = "StateRing: length held?";

template <class State>
struct Access::Standin<StateRing<State>> {
    using Ring = StateRing<State>;
    using Plain = SavedRing<State>;

    static void each_held(const Ring& ring, auto visit) { ring.each_held(visit); }
    static auto& states(auto& ring) noexcept { return ring.states_; }

    static Plain of(const Ring& ring) {
        Plain plain{ring.length(), {}};
        ring.each_held([&](u64 tick, const State& state) { plain.held.push_back({tick, state}); });
        return plain;
    }

    static bool prepare(Plain& plain, const Ring& ring, Validation& validation) {
        if (!valid_length(ring.length(), &ring, validation)) return false;
        plain = {ring.length(), {{0, ring.states_[0]}}};
        return true;
    }

    static bool put(const Plain& plain, Ring& ring, Validation& validation) {
        if (!valid_length(plain.length, &ring, validation)) return false;
        for (std::size_t i = 1; i < plain.held.size(); ++i)
            if (!can_follow(plain.held[i].tick, plain.held[i - 1].tick, plain.held[0].tick, plain.length, validation))
                return validation.at(i).in("held");
        empty(ring, plain.length);
        for (const HeldState<State>& held : plain.held) hold(ring, held.tick) = held.state;
        return true;
    }

    static bool valid_length(u32 length, const Ring* ring, Validation& validation) {
        if (ring == nullptr || ring->length() == 0)
            return validation.fault("it is loaded into a ring that has a state");
        if (length == 0) return validation.fault("it is 0").in("length");
        const u64 each = sizeof(State) + sizeof(std::optional<u64>) + detail::reserved_by(ring->states_[0]);
        return validation.reserve(lesser<u64>(each, UINT32_MAX) * (length - lesser(length, ring->length())));
    }

    static bool can_follow(u64 tick, u64 previous, u64 first, u32 length, Fault& fault) {
        if (tick > previous && tick - first < length) return true;
        return fault("it is out of order, or too far from the first").in("tick");
    }

    static void empty(Ring& ring, u32 length) {
        while (ring.length() > length) ring.states_.pop_back();
        if (ring.length() < length)
            ring.states_.insert(ring.states_.end(), length - ring.length(), State(ring.states_[0]));
        ring.ticks_.assign(length, std::nullopt);
        ring.newest_ = 0;
    }

    /// Gives the state of a tick that is later than any so far.
    static State& hold(Ring& ring, u64 tick) noexcept {
        ring.ticks_[ring.place(tick)] = ring.newest_ = tick;
        return ring.states_[ring.place(tick)];
    }
};

/// The bytes are those of a SavedRing. They are written and read without making one, so that no state is copied.
template <class State>
struct Binary<StateRing<State>> {
    using Ring = StateRing<State>;
    using Standin = Access::Standin<Ring>;

    static constexpr u64 shape = shape_of("StateRing", Binary<State>::shape);
    static constexpr std::size_t least = sizeof(u32) + sizeof(u64);
    static constexpr bool simple = false;

    static u32 version(const Ring& ring) {
        u32 needed = 1;
        Standin::each_held(ring, [&](u64, const State& state) { needed = greater(needed, version_needed(state)); });
        return needed;
    }

    static std::size_t bound(const Ring* ring) {
        std::size_t sum = least;
        if (ring != nullptr)
            for (const State& state : Standin::states(*ring)) sum += sizeof(u64) + Binary<State>::bound(&state);
        return sum;
    }

    static void save(const Ring& ring, auto& out) {
        u64 count = 0;
        Standin::each_held(ring, [&](u64, const State&) { ++count; });
        out.put(ring.length());
        out.put(count);
        Standin::each_held(ring, [&](u64 tick, const State& state) {
            out.put(tick);
            Binary<State>::save(state, out);
        });
    }

    static bool validate(Reader& in, Ring* target, Validation& validation) {
        if (!has_bytes(in, least, validation)) return false;
        const u32 length = in.get<u32>();
        if (!Standin::valid_length(length, target, validation)) return false;
        for (u64 i = 0, count = in.get<u64>(), first = 0, previous = 0; i < count; ++i) {
            const auto index = static_cast<std::size_t>(i);
            if (!has_bytes(in, sizeof(u64), validation)) return validation.at(index).in("held");
            const u64 tick = in.get<u64>();
            if (i == 0) first = tick;
            if (i != 0 && !Standin::can_follow(tick, previous, first, length, validation))
                return validation.at(index).in("held");
            previous = tick;
            const auto place = static_cast<std::size_t>(tick % length);
            State& state = Standin::states(*target)[place < target->length() ? place : 0];
            if (!Binary<State>::validate(in, &state, validation)) return validation.in("state").at(index).in("held");
        }
        return true;
    }

    static void load(Reader& in, Ring& ring) {
        Standin::empty(ring, in.get<u32>());
        for (u64 left = in.get<u64>(); left != 0; --left) {
            State& state = Standin::hold(ring, in.get<u64>());
            Binary<State>::load(in, state);
        }
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
