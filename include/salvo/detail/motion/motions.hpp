// What a pool keeps of each motion apart from its row: which rules it has, and what it has left to use up.
#pragma once

#include "lanes.hpp"
#include "shared_rules.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The parts of a Motion that a shot uses up.
struct MotionCounters {
    u32 delay = 0, bounces = 0;
    bool waited = false;  ///< Whether its last step was one of its delay.

    [[nodiscard]] bool harmless() const noexcept { return waited || delay != 0; }
    friend bool operator==(const MotionCounters&, const MotionCounters&) = default;
};

/// A `slot` must have a motion.
template <std::size_t N>
class Motions {
    struct Entry {
        u32 rules;
        MotionCounters counters;
    };

public:
    Motions() = default;
    explicit Motions(u32 capacity)
        : entries_(blocks_for(capacity) * block_size), rules_(capacity), members_(capacity), guided_(capacity) {}

    /// With `copy_group` for each that may differ, it becomes a copy of one of the same capacity.
    void copy_from(const Motions& other) noexcept {
        guided_.copy_from(other.guided_);
        members_.copy_from(other.members_);
        rules_.copy_from(other.rules_);
    }
    SALVO_INLINE void copy_group(const Motions& other, u32 first) noexcept {
        entries_.copy_from(other.entries_, first, group_size);
    }

    void clear() noexcept {
        members_.clear();
        guided_.clear();
        rules_.clear();
    }
    void trim() noexcept {
        members_.trim();
        guided_.trim();
    }

    /// Whether it is certain that no shot has a motion.
    [[nodiscard]] bool unused() const noexcept { return members_.blocks() == 0; }
    /// If not, no motion `has_rare_rules`.
    [[nodiscard]] bool may_be_rare() const noexcept { return rules_.may_be_rare(); }
    /// The slots whose motions seek, are pulled or are attached.
    [[nodiscard]] const SlotSet& guided() const noexcept { return guided_; }
    [[nodiscard]] const SlotSet& members() const noexcept { return members_; }

    SALVO_INLINE void fetch(u32 slot) const noexcept {
        if (members_.has(slot)) prefetch(&entries_[slot]);
    }

    [[nodiscard]] const MotionRules<N>& rules(u32 slot) const noexcept { return rules_[entries_[slot].rules]; }
    [[nodiscard]] const MotionCounters& counters(u32 slot) const noexcept { return entries_[slot].counters; }
    [[nodiscard]] MotionCounters& counters(u32 slot) noexcept { return entries_[slot].counters; }

    /// Its Motion as it is now, with no `vel` or `heading`.
    [[nodiscard]] Motion<N> motion(u32 slot) const noexcept {
        Motion<N> now = rules(slot).given;
        now.delay = counters(slot).delay;
        now.bounces = counters(slot).bounces;
        return now;
    }

    /// Gives a slot that has no motion this one, and gives its rules.
    SALVO_INLINE const MotionRules<N>& add(u32 slot, const Motion<N>& motion, bool waited = false) noexcept {
        members_.add(slot);
        guided_.set(slot, homes(motion) || motion.attached);
        entries_[slot] = {rules_.take(motion), {motion.delay, motion.bounces, waited}};
        return rules(slot);
    }

    /// The same with the motion of another shot.
    SALVO_INLINE const MotionRules<N>& add_like(u32 slot, u32 model) noexcept {
        members_.add(slot);
        guided_.set(slot, guided_.has(model));
        entries_[slot] = entries_[model];
        rules_.share(entries_[slot].rules);
        return rules(slot);
    }

    SALVO_INLINE void remove(u32 slot) noexcept {
        rules_.drop(entries_[slot].rules);
        members_.remove(slot);
        guided_.set(slot, false);
    }

    /// Gives a motion new rules and counters.
    void set(u32 slot, const Motion<N>& motion) noexcept {
        const Entry old = entries_[slot];
        add(slot, motion, old.counters.waited);
        rules_.drop(old.rules);
    }

private:
    Buffer<Entry> entries_;
    SharedRules<N> rules_;
    SlotSet members_, guided_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
