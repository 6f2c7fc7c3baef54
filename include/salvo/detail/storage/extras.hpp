// The fields that most shots leave at their defaults, in memory that is touched only for those that do not.
#pragma once

#include "../core/bitset.hpp"
#include "../fields/walks.hpp"
#include "styling.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
struct Extra {
    Vec<N> half;  ///< The pool's column of halves holds this plus all that reaches beyond it.
    i32 radius, length;
    u32 layers;
    u32 alarm;  ///< The tick that its alarm's step ends at, if it is armed.
    bool once : 1, armed : 1;
    bool remembers : 1;  ///< Whether it is `once`, or has a `rehit`.
    bool laser : 1;      ///< Whether it is a beam or has a trail.
    bool rare : 1;       ///< Whether it has a Rare too.

    /// A shot may have nothing here but a Rare, or an alarm that has rung.
    [[nodiscard]] bool only_defaults() const noexcept {
        return radius == 0 && layers == all_layers && !once && !armed && length == 0 && !laser;
    }
};

/// How time passes for a shot that a pattern drives, or that is in a World.
struct StageTime {
    Fixed pace{1};  ///< Its script's own, which multiplies the game's.
    /// How far its stages are ahead of its flight, in ticks at the game's pace. With no value, both keep real time.
    std::optional<Fixed> lead{};
    Fixed around{1};  ///< That of its World and its zones, which multiplies `Shot::pace` to make the game's.

    friend bool operator==(const StageTime&, const StageTime&) = default;
};

/// The running state of a shot's pace, owner and bounces.
struct Progress {
    u32 phase = 0;         ///< How much of its present move it has made, in 2^-32. Only a pace leaves one unfinished.
    bool bounced = false;  ///< Whether it has bounced since it got its owner.
    bool carried = false;  ///< Whether its last step, or else its next, includes a move that a script has made.
    bool spent = false;    ///< Whether it has used up a count of bounces, under rules that were not `is_bouncy`.
    StageTime stages{};

    friend bool operator==(const Progress&, const Progress&) = default;
};

[[nodiscard]] constexpr Fixed paced(Fixed pace, Fixed factor) noexcept {
    return factor == Fixed{1} ? pace : lesser(pace * factor, max_pace);
}

inline constexpr u32 first_rare_version = 3;

/// The fields that few shots use, apart from the Extra that every round shot reads.
template <std::size_t N>
struct Rare {
    /// Every member of Shot from `first_rare_version` on. It is written, read and saved by name.
    struct Given {
        std::optional<u32> owner{};
        u32 rehit = 0;
        Vec<N> muzzle{};
        u32 pattern = 0;
        Fixed pace{1};
        u64 data = 0;

        friend bool operator==(const Given&, const Given&) = default;
    };

    Given given{};
    Progress progress{};
    bool has_values = false, has_styling = false;  ///< Those are kept apart, since few have them.

    friend bool operator==(const Rare&, const Rare&) = default;

    [[nodiscard]] Fixed game_pace() const noexcept { return paced(given.pace, progress.stages.around); }
    /// The moves that it makes in a step.
    [[nodiscard]] Fixed pace() const noexcept { return paced(game_pace(), progress.stages.pace); }
    /// The key that it passes through.
    [[nodiscard]] std::optional<u32> spared() const noexcept { return progress.bounced ? std::nullopt : given.owner; }
    /// How far it is through the move that it last worked on: above 0, and at most 1.
    [[nodiscard]] Fixed own_time() const noexcept {
        return progress.phase != 0 ? Fixed::from_raw(progress.phase) : Fixed{1};
    }
};

template <std::size_t N>
inline constexpr Rare<N> nothing_rare{};

#define SALVO_HAS_PLACE(member, version, ...)                                                                          \
    static_assert((version) < first_rare_version ||                                                                    \
                      [](const auto& given, const Shot<2>& shot) {                                                     \
                          if constexpr (requires { given.member; })                                                    \
                              return std::is_same_v<decltype(given.member), decltype(shot.member)> &&                  \
                                     given.member == shot.member;                                                      \
                          else                                                                                         \
                              return false;                                                                            \
                      }(nothing_rare<2>.given, {}),                                                                    \
                  "salvo: give Shot::" #member " a place: declare it in Rare::Given as it is in Shot");
SALVO_SHOT_FIELDS(SALVO_HAS_PLACE, SALVO_SKIP)
#undef SALVO_HAS_PLACE

[[nodiscard]] constexpr Fixed stored_pace(Fixed pace) noexcept { return clamped(pace, Fixed{}, max_pace); }

template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool has_rare_fields(const Shot<N>& shot) noexcept {
    return sets_fields_since<first_rare_version, N>(shot);
}

template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool is_laser(const Shot<N>& shot) noexcept {
    return shot.trail != 0 || shot.beam;
}

template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool remembers_strikes(const Shot<N>& shot) noexcept {
    return shot.once || shot.rehit != 0;
}

template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool has_extras(const Shot<N>& shot) noexcept {
    return sets_fields_since<1, N>(shot);
}

template <std::size_t N>
class Extras {
public:
    Extras() = default;
    /// Only a pool that `may_be_marked` has room for values and styles.
    Extras(u32 capacity, bool may_be_marked)
        : extras_(blocks_for(capacity) * block_size), rares_(capacity), values_(may_be_marked ? capacity : 0),
          stylings_(may_be_marked ? capacity : 0) {}

    /// With `copy_slots`, it becomes a copy of one of the same capacity.
    void copy_from(const Extras& other) noexcept {
        clear();
        used_ = other.used_;
        may_be_long_ = other.may_be_long_;
        may_be_rare_ = other.may_be_rare_;
        may_be_styled_ = other.may_be_styled_;
        was_used_ |= other.was_used_;
        was_rare_ |= other.was_rare_;
    }
    SALVO_INLINE void copy_slots(const Extras& other, u32 first, u32 count, auto has_extra) noexcept {
        if (other.unused() && !other.was_used_) return;
        extras_.copy_from(other.extras_, first, count);
        for (u32 slot = first; (other.may_be_rare_ || other.was_rare_) && slot < first + count; ++slot)
            if (has_extra(slot) && other.extras_[slot].rare) copy_rare(other, slot);
    }

    [[nodiscard]] bool unused() const noexcept { return used_ == 0; }
    /// If not, no shot has a length.
    [[nodiscard]] bool may_be_long() const noexcept { return may_be_long_; }
    /// If not, no shot has a Rare.
    [[nodiscard]] bool may_be_rare() const noexcept { return may_be_rare_; }

    /// If not, no shot has a Styling.
    [[nodiscard]] bool may_be_styled() const noexcept { return may_be_styled_; }

    void clear() noexcept {
        was_used_ |= std::exchange(used_, 0) != 0;
        was_rare_ |= std::exchange(may_be_rare_, false);
        may_be_long_ = may_be_styled_ = false;
    }

    [[nodiscard]] Extra<N>& operator[](u32 slot) noexcept { return extras_[slot]; }
    [[nodiscard]] const Extra<N>& operator[](u32 slot) const noexcept { return extras_[slot]; }

    void write(u32 slot, const Shot<N>& shot, u32 now) noexcept {
        used_ = greater(used_, slot + 1);
        may_be_long_ |= shot.length > 0;
        extras_[slot] = {make_vec<N>([&](std::size_t k) { return greater(shot.half[k], 0); }),
                         greater(shot.radius, 0),
                         greater(shot.length, 0),
                         shot.layers,
                         now + greater(shot.alarm.value_or(0), u32{1}),
                         shot.once,
                         shot.alarm.has_value(),
                         remembers_strikes(shot),
                         is_laser(shot),
                         false};
        if (!has_rare_fields(shot)) return;
        auto& given = make_rare(slot).given;
        copy_fields(shot, given);
        clamp_fields(given);
    }

    SALVO_INLINE void write_like(u32 slot, u32 model) noexcept {
        used_ = greater(used_, slot + 1);
        extras_[slot] = extras_[model];
        if (extras_[model].rare) rares_[slot] = rares_[model];
    }

    [[nodiscard]] const Rare<N>& rare(u32 slot) const noexcept {
        return extras_[slot].rare ? rares_[slot] : nothing_rare<N>;
    }
    Rare<N>& make_rare(u32 slot) noexcept {
        if (!extras_[slot].rare) rares_[slot] = {};
        may_be_rare_ = extras_[slot].rare = true;
        return rares_[slot];
    }

    // These are for a slot whose Rare says that it has one.
    [[nodiscard]] const Values& values(u32 slot) const noexcept { return values_[slot]; }
    [[nodiscard]] const Styling& styling(u32 slot) const noexcept { return stylings_[slot]; }

    // These are for a slot that has a Rare.
    void set(u32 slot, const Values& values) noexcept {
        values_[slot] = values;
        rares_[slot].has_values = true;
    }
    void set(u32 slot, const Styling& styling) noexcept {
        stylings_[slot] = styling;
        may_be_styled_ = rares_[slot].has_styling = true;
    }

    SALVO_INLINE void read(u32 slot, u32 now, Shot<N>& shot) const noexcept {
        const Extra<N>& extra = extras_[slot];
        shot.half = extra.half;
        shot.radius = extra.radius;
        shot.length = extra.length;
        shot.layers = extra.layers;
        shot.once = extra.once;
        if (extra.armed) shot.alarm = extra.alarm - now;
        if (extra.rare) copy_fields(rares_[slot].given, shot);
    }

    SALVO_INLINE void fetch(u32 slot) const noexcept {
        if (slot < used_) prefetch(&extras_[slot]);
    }

private:
    SALVO_INLINE void copy_rare(const Extras& other, u32 slot) noexcept {
        rares_[slot] = other.rares_[slot];
        if (rares_[slot].has_values) values_[slot] = other.values_[slot];
        if (rares_[slot].has_styling) stylings_[slot] = other.stylings_[slot];
    }

    Buffer<Extra<N>> extras_;
    Buffer<Rare<N>> rares_;
    Buffer<Values> values_;
    Buffer<Styling> stylings_;
    u32 used_ = 0;  ///< No slot from here on has been written.
    bool may_be_long_ = false, may_be_rare_ = false, may_be_styled_ = false;
    bool was_used_ = false, was_rare_ = false;  ///< Before a `clear`. A copy takes what dead shots have left.
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
