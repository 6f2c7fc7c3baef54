// The state that every player has, whatever its language: a clock, the patterns that were started, and their scripts.
#pragma once

#include "../../sim/fixed.hpp"
#include "budget.hpp"
#include "scheduler.hpp"

#include <optional>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A language's `Stage` adds its programs and its other tables to this, and these functions:
///
///     Stage blank(u32 capacity) const;   // an empty one, with the same programs
///     void copy_from(const Stage&);      // from one of the same capacity and fingerprint
///     void clear();                      // ends everything
///     u64 memory_per_slot() const;       // about how many bytes each unit of capacity takes
///
/// A row of `Patterns` has a `generation`, `settings`, a `meter` and a count of its `users`.
template <class Handle, class Patterns, class Scripts>
struct BasicStage {
    u64 fingerprint = 0;        ///< That of its programs.
    i64 now = 0;                ///< The tick that is being played, or comes next.
    u32 started = 0;            ///< The next pattern's generation.
    std::optional<u32> budget;  ///< The game's, for the steps of all patterns in a tick.
    Patterns patterns;
    Scripts scripts;

    [[nodiscard]] u32 capacity() const noexcept { return scripts.capacity(); }
    [[nodiscard]] i64 steps_for_all() const noexcept { return budget.value_or(usual_budget); }
    [[nodiscard]] Handle handle(u32 pattern) const noexcept { return {pattern, patterns[pattern].generation}; }
    /// Whether any script of this pattern is left.
    [[nodiscard]] bool holds(Handle pattern) const noexcept {
        return patterns.has(pattern.index) && handle(pattern.index) == pattern;
    }
    /// Whether a pattern has overrun its budget in this tick. Its scripts then end with the tick.
    [[nodiscard]] bool is_stopped(u32 pattern) const noexcept { return patterns[pattern].meter.stopped_in(now); }

    /// Says whether any script of the pattern is left to read it.
    bool set_rank(Handle pattern, Fixed rank) noexcept {
        if (!holds(pattern)) return false;
        patterns[pattern.index].settings.rank = rank;
        return true;
    }

protected:
    BasicStage() = default;
    BasicStage(u64 of_programs, Patterns no_patterns, Scripts no_scripts) noexcept
        : fingerprint(of_programs), patterns(std::move(no_patterns)), scripts(std::move(no_scripts)) {}

    void copy_from(const BasicStage& other) noexcept {
        now = other.now;
        started = other.started;
        budget = other.budget;
        patterns.copy_from(other.patterns);
        scripts.copy_from(other.scripts);
    }

    /// Drops one user of a pattern, and frees the pattern after its last.
    void release_pattern(u32 slot) noexcept {
        if (--patterns[slot].users == 0) patterns.release(slot);
    }
};

/// A stage that is copied and moved as a player promises: a copy allocates only if the programs or the capacities
/// differ, and a move leaves no program and no room behind.
template <class Stage>
class StageValue : public Stage {
public:
    using Stage::Stage;

    StageValue() = default;
    StageValue(const StageValue& other) : StageValue() { *this = other; }
    StageValue(StageValue&& other) noexcept : StageValue() { *this = std::move(other); }
    ~StageValue() = default;

    StageValue& operator=(const StageValue& other) {
        if (this == &other) return *this;
        if (this->capacity() != other.capacity() || this->fingerprint != other.fingerprint)
            become(other.blank(other.capacity()));
        this->copy_from(other);
        return *this;
    }

    SALVO_COLD StageValue& operator=(StageValue&& other) noexcept {
        if (this == &other) return *this;
        become(static_cast<Stage&&>(other));
        other.become(Stage());
        return *this;
    }

    SALVO_COLD void become(Stage&& other) noexcept { Stage::operator=(std::move(other)); }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
