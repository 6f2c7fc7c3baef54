// The columns that a step, a collision and a draw stream through, for the shots that move in one way.
#pragma once

#include "../core/change_stamps.hpp"
#include "../core/parameters.hpp"
#include "tracks.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Which parts of the rule can change a shot's course. Each kind has its own table, and its own loop.
enum class MotionKind : u8 {
    straight,   ///< It has no motion.
    falling,    ///< It is free, and has at most an `accel` and a `turn`.
    thrusting,  ///< It is steered, and only its speed changes.
    turning,    ///< It is steered, and has a `turn`.
    seeking,    ///< It is steered, and turns toward its goal before the lanes do the rest.
    general,    ///< It needs the whole rule.
};
inline constexpr std::size_t motion_kinds = 6;

/// Whether all of its motions are.
[[nodiscard]] constexpr bool is_steered(MotionKind kind) noexcept {
    return kind >= MotionKind::thrusting && kind <= MotionKind::seeking;
}

/// The MotionState of each row of a group.
template <std::size_t N>
struct StateColumns {
    i64 pos[N][group_size], heading[N][group_size], speed[group_size], vel[N][group_size];
};

/// What the lanes need of each row's rules. A kind writes and reads only its own.
template <std::size_t N>
struct RuleColumns {
    i64 thrust[group_size], least[group_size], most[group_size], keep[group_size];
    i64 turn[N == 2 ? 2 : N * N][group_size];  ///< A cosine and a sine, or in 3D a matrix.
    i64 accel[N][group_size];
};

/// A row keeps its place until the gaps are closed, which keeps the order of the rows. So shots do not flicker. A gap
/// is left for the next shot. Which row a shot has is not state.
///
/// A table is *packed*, unless it is one of straight shots that uses each one's slot as its row. That suits a pool
/// which has to draw in slot order.
template <std::size_t N>
class ShotTable {
public:
    ShotTable() = default;
    /// Unless it `may_pack`, it takes no memory for that.
    SALVO_COLD ShotTable(u32 capacity, MotionKind kind, bool may_pack)
        : tracks(groups_ahead(capacity)), halves(groups_for(capacity)), widest(blocks_for(capacity)),
          wake_times(rows_for(capacity)), slot_of(may_pack ? rows_for(capacity) : 0),
          tags(may_pack ? rows_for(capacity) : 0), states(has_states(kind) ? groups_ahead(capacity) : 0),
          rules(has_rules(kind) ? groups_ahead(capacity) : 0), has_vel(is_steered(kind) ? capacity : 0),
          resting(has_states(kind) ? capacity : 0), live_(capacity), gaps_(may_pack ? capacity : 0),
          changes_(may_pack ? groups_for(capacity) : 0), kind_(kind), packed_(has_states(kind)) {}

    /// Becomes a copy of one of the same capacity and kind. Unless that is packed, `halves` are left to the caller.
    void copy_from(const ShotTable& other) noexcept;

    /// Drops every row. A table of straight shots is then not packed.
    void clear() noexcept {
        live_.clear();
        has_vel.clear();
        resting.clear();
        changes_.mark_first(0);
        used_ = gap_count_ = opened_ = 0;
        packed_ = has_states(kind_);
        features = {};
    }

    [[nodiscard]] MotionKind kind() const noexcept { return kind_; }
    [[nodiscard]] bool is_packed() const noexcept { return packed_; }
    /// The live rows, if it is packed.
    [[nodiscard]] u32 size() const noexcept { return used_ - gap_count_; }
    [[nodiscard]] const SlotSet& live() const noexcept { return live_; }
    [[nodiscard]] SALVO_INLINE u32 slot(u32 row) const noexcept { return packed_ ? slot_of[row] : row; }

    /// The blocks from `first` up to `last`, for a kernel.
    [[nodiscard]] Blocks<N> blocks(u32 first, u32 last, u32 now) const noexcept {
        return {&tracks[first * groups_a_block],
                &halves[first * groups_a_block],
                &wake_times[first * block_size],
                &widest[first],
                live_.masks() + first,
                last - first,
                now};
    }
    /// As many of those as one Selection covers.
    [[nodiscard]] Blocks<N> run_of_blocks(u32 first, u32 last, u32 now) const noexcept {
        return blocks(first, lesser(first + Selection::most_blocks, last), now);
    }

    /// Gives a row to a shot. The caller must write its columns.
    SALVO_INLINE u32 take(u32 slot) noexcept {
        const u32 row = !packed_ ? slot : gap_count_ != 0 ? gaps_[--gap_count_] : used_++;
        if (row >= opened_) [[unlikely]]
            open(row + 1);
        live_.add(row);
        if (packed_) slot_of[row] = slot;
        return row;
    }

    SALVO_INLINE void release(u32 row) noexcept {
        live_.remove(row);
        if (!packed_) return;
        resting.set(row, false);
        gaps_[gap_count_++] = row;
    }

    /// Call it for each change to a row, but for what the lanes make.
    SALVO_INLINE void mark(u32 row) noexcept {
        if (packed_) changes_.mark(row / group_size);
    }

    SALVO_INLINE void set_half(u32 row, Vec<N> size) noexcept {
        i32 most = widest[row / block_size];
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            halves[row / group_size].axis[k][row % group_size] = static_cast<u32>(greater(size[k], 0));
            most = greater(most, size[k]);
            features.narrowest = lesser(features.narrowest, size[k]);
        }
        widest[row / block_size] = most;
    }

    /// Takes over where a shot is, how large, and when it is due, from a row of any table.
    SALVO_INLINE void take_over(u32 row, const ShotTable& from, u32 old_row) noexcept {
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            const Tracks<N>& old = from.tracks[old_row / group_size];
            tracks[row / group_size].base.axis[k][row % group_size] = old.base.axis[k][old_row % group_size];
            tracks[row / group_size].move.axis[k][row % group_size] = old.move.axis[k][old_row % group_size];
        }
        set_half(row, from.halves[old_row / group_size].get(old_row));
        wake_times[row] = from.wake_times[old_row];
    }

    /// For a table that is not packed. It becomes the slots of a set, whose columns the caller must write.
    void take_all(const SlotSet& members) noexcept {
        open(members.blocks() * block_size);
        live_.copy_from(members);
    }

    /// Becomes packed, with each row where it is. `slot_tags` has the tag of each slot.
    void pack(const u32* slot_tags, u32 slots_used) noexcept;

    [[nodiscard]] bool has_many_gaps() const noexcept { return gap_count_ > 48 + used_ / 8; }

    /// Forgets empty blocks at the end, and closes the gaps if there are many. It calls `moved(slot, row)` for each
    /// shot that has a new row.
    SALVO_INLINE void tidy(auto moved) noexcept {
        if (has_many_gaps()) [[unlikely]]
            close_gaps(FunctionRef<void(u32, u32)>(&moved));
        live_.trim();
        has_vel.trim();
        resting.trim();
    }

    Buffer<Tracks<N>> tracks;
    Buffer<Columns<N>> halves;  ///< With the radius added, and all else that reaches out from the centre.
    Buffer<i32> widest;         ///< For each block, at least the largest of its halves.
    Buffer<WakeTime> wake_times;
    Buffer<u32> slot_of, tags;  ///< Only while it is packed.
    Buffer<StateColumns<N>> states;
    Buffer<RuleColumns<N>> rules;
    /// The rows of a steered table whose `vel` is written. That of any other is its speed along its heading, so that
    /// neither the lanes nor a change of speed has to store it.
    SlotSet has_vel;
    SlotSet resting;  ///< See collide/rest.hpp.

    /// What any of its rows may have. The lanes skip the rest.
    struct Features {
        bool accel = false, turn = false, keep = false;
        bool thrust = false;        ///< Whether a thrust or a limit may change a speed.
        i32 narrowest = INT32_MAX;  ///< At most the least half, in a table that has states.
    } features;

private:
    [[nodiscard]] static constexpr bool has_states(MotionKind kind) noexcept { return kind != MotionKind::straight; }
    [[nodiscard]] static constexpr bool has_rules(MotionKind kind) noexcept {
        return has_states(kind) && kind != MotionKind::general;
    }
    [[nodiscard]] static constexpr u32 groups_for(u32 capacity) noexcept {
        return blocks_for(capacity) * groups_a_block;
    }
    [[nodiscard]] static constexpr u32 groups_ahead(u32 capacity) noexcept {
        return groups_for(capacity) + blocks_ahead * groups_a_block;
    }
    [[nodiscard]] static constexpr u32 rows_for(u32 capacity) noexcept { return blocks_for(capacity) * block_size; }

    /// Kernels read whole blocks, so a block is zeroed before its first use.
    SALVO_COLD void open(u32 rows) noexcept;
    SALVO_NOINLINE void close_gaps(FunctionRef<void(u32, u32)> moved) noexcept;

    /// Copies a row of a group that is all columns of i64.
    template <class Group>
    static void copy_row(Buffer<Group>& groups, u32 to, u32 from) noexcept {
        auto* const target = reinterpret_cast<std::byte*>(&groups[to / group_size]) + to % group_size * sizeof(i64);
        const auto* const source =
            reinterpret_cast<std::byte*>(&groups[from / group_size]) + from % group_size * sizeof(i64);
        SALVO_UNROLL
        for (std::size_t at = 0; at < sizeof(Group); at += group_size * sizeof(i64))
            std::memcpy(target + at, source + at, sizeof(i64));
    }

    SlotSet live_;
    Buffer<u32> gaps_;      ///< A stack.
    ChangeStamps changes_;  ///< For each group, while it is packed.
    u32 used_ = 0, gap_count_ = 0, opened_ = 0;
    u32 zeroed_ = 0;  ///< The rows that have had values at some time.
    MotionKind kind_ = MotionKind::straight;
    bool packed_ = false;
};

template <std::size_t N>
void ShotTable<N>::copy_from(const ShotTable& other) noexcept {
    if ((opened_ | other.opened_) == 0 && packed_ == other.packed_) return;
    if (!other.packed_) {
        if (packed_) clear();
        open(other.opened_);
    }
    live_.copy_from(other.live_);
    has_vel.copy_from(other.has_vel);
    resting.copy_from(other.resting);
    features = other.features;
    const auto copy_steps = [&](u32 first, u32 groups) {
        tracks.copy_from(other.tracks, first, groups);
        wake_times.copy_from(other.wake_times, first * group_size, groups * group_size);
    };
    if (!other.packed_) {
        return live_.each_run_of_blocks([&](u32 first, u32 count) {
            copy_steps(first * groups_a_block, count * groups_a_block);
            widest.copy_from(other.widest, first, count);
        });
    }

    packed_ = true;
    used_ = other.used_;
    opened_ = other.opened_;
    gaps_.copy_from(other.gaps_, gap_count_ = other.gap_count_);
    widest.copy_from(other.widest, opened_ / block_size);
    const u32 moving = has_states(kind_) ? (used_ + group_size - 1) / group_size : 0;
    copy_steps(0, moving);
    states.copy_from(other.states, moving);
    changes_.copy_from(other.changes_, [&](u32 group) {
        if (group >= moving) copy_steps(group, 1);
        if (group >= moving && has_states(kind_)) states[group] = other.states[group];
        halves[group] = other.halves[group];
        slot_of.copy_from(other.slot_of, group * group_size, group_size);
        tags.copy_from(other.tags, group * group_size, group_size);
        if (has_rules(kind_)) rules[group] = other.rules[group];
    });
}

template <std::size_t N>
void ShotTable<N>::open(u32 rows) noexcept {
    if (rows <= opened_) return;
    const u32 first = std::exchange(opened_, rows_for(rows)), count = opened_ - first;
    widest.zero(first / block_size, count / block_size);
    if (const u32 from = greater(first, std::exchange(zeroed_, greater(zeroed_, opened_))); from < opened_) {
        const u32 group = from / group_size, groups = (opened_ - from) / group_size;
        tracks.zero(group, groups);
        halves.zero(group, groups);
        wake_times.zero(from, opened_ - from);
        if (has_states(kind_)) states.zero(group, groups);
        if (has_rules(kind_)) rules.zero(group, groups);
    }
    if (!packed_) return;
    slot_of.zero(first, count);
    tags.zero(first, count);
    for (u32 group = first / group_size; group < opened_ / group_size; ++group) changes_.use(group);
}

template <std::size_t N>
void ShotTable<N>::pack(const u32* slot_tags, u32 slots_used) noexcept {
    if (std::exchange(packed_, true)) return;
    used_ = lesser(opened_, slots_used);
    for (u32 row = opened_; row-- != 0;) {
        slot_of[row] = row;
        tags[row] = live_.has(row) ? slot_tags[row] : 0;
        if (row < used_ && !live_.has(row)) gaps_[gap_count_++] = row;
    }
    changes_.mark_first(opened_ / group_size);
}

template <std::size_t N>
void ShotTable<N>::close_gaps(FunctionRef<void(u32, u32)> moved) noexcept {
    used_ = gap_count_ = 0;
    live_.each([&](u32 from) {
        const u32 to = used_++;
        if (to == from) return;
        take_over(to, *this, from);
        tags[to] = tags[from];
        if (has_states(kind_)) copy_row(states, to, from);
        if (has_rules(kind_)) copy_row(rules, to, from);
        has_vel.set(to, has_vel.has(from));
        resting.set(to, resting.has(from));
        resting.set(from, false);
        mark(to);
        moved(slot_of[to] = slot_of[from], to);
    });
    live_.assign_first(used_);
    opened_ = rows_for(used_);
    changes_.keep_first(opened_ / group_size);
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class ShotTable<2>;
SALVO_INSTANTIATE template class ShotTable<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
