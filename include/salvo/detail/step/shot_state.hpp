// All the state of one live shot, apart from where a pool keeps it. Equality, JSON and differences read a pool
// through this, so what a shot gains is listed here once.
#pragma once

#include "../motion/rules.hpp"
#include "../storage/columns.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A span that is equal to another if their items are.
template <class T>
struct SpanOf : std::span<const T> {
    SpanOf() = default;
    SpanOf(std::span<const T> items) noexcept : std::span<const T>(items) {}

    SpanOf(const std::optional<T>& item) noexcept : std::span<const T>(item ? &*item : nullptr, item ? 1 : 0) {}

    [[nodiscard]] std::optional<T> only() const noexcept {
        return this->empty() ? std::nullopt : std::optional(this->front());
    }

    friend bool operator==(SpanOf a, SpanOf b) noexcept { return same_bytes<T>(a, b); }
};

/// What a shot builds up as it flies.
template <std::size_t N>
struct History {
    u32 age = 0, beam_steps = 0;
    SpanOf<Vec<N>> points{};  ///< Those of a beam or a trail.
    Progress progress{};
    SpanOf<u32> waits{};  ///< One for each key, if it has a `rehit`. With none, each has only just begun.
    bool scripted = false;
    Vec<N> lap{};
    SpanOf<Values> values{};  ///< With `styling`, it has one item or none.
    SpanOf<Styling> styling{};

    [[nodiscard]] static History of(const ShotColumns<N>& columns, u32 slot) noexcept {
        History history{.age = columns.age(slot), .scripted = columns.records[slot].scripted};
        if (columns.is_laser(slot)) {
            history.beam_steps = columns.lasers[slot].steps;
            history.points = columns.lasers.points(slot);
            history.lap = columns.lasers[slot].lap;
        }
        if (columns.is_rare(slot)) {
            history.progress = columns.rare(slot).progress;
            if (!columns.slow.unused()) history.progress.phase = columns.slept(slot).phase;
            if (columns.rare(slot).has_values) history.values = std::span(&columns.extras.values(slot), 1);
            if (columns.rare(slot).has_styling) history.styling = std::span(&columns.extras.styling(slot), 1);
            if (columns.counts_down(slot)) history.waits = columns.struck.waits(slot);
        }
        return history;
    }

    friend bool operator==(const History&, const History&) = default;
};

/// Its lists lie in the pool, and last until that changes.
template <std::size_t N>
struct ShotState {
    Shot<N> shot;
    Vec<N> prev;
    History<N> history;
    SpanOf<Key> keys{};
    std::optional<Motion<N>> motion{};  ///< With no `vel` or `heading`, since `flight` has those.
    MotionState<N> flight{};
    bool waited = false;

    friend bool operator==(const ShotState&, const ShotState&) = default;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
