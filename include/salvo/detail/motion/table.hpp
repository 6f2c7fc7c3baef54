// Where a pool keeps its shots' motions, and the loop that moves them.
#pragma once

#include "../storage/wake_times.hpp"
#include "kinds.hpp"
#include "shared_rules.hpp"

#define SALVO_KERNELS "../motion/table.inl"
#include "../simd/each_back_end.inl"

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

/// Writes the top bits of a vector, for drawing. Each component needs no more than `bits` and a sign.
template <std::size_t N>
SALVO_INLINE void put_way(Columns<N>& group, std::size_t lane, const Fine<N>& way, int bits) noexcept {
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) group.axis[k][lane] = static_cast<u32>(way[k] >> greater(bits - 31, 0));
}
template <std::size_t N>
SALVO_INLINE void put_way(Columns<N>& group, std::size_t lane, const Fine<N>& way) noexcept {
    u64 any = 1;
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) any |= static_cast<u64>(way[k]) ^ sign_mask(way[k]);
    put_way(group, lane, way, 64 - std::countl_zero(any));
}

template <std::size_t N>
[[nodiscard]] constexpr bool homes(const Motion<N>& motion) noexcept {
    return motion.seek > 0 || motion.pull != Fixed{};
}

/// Each motion is held once, in its slot, and is always up to date. A `slot` must have a motion.
template <std::size_t N>
class MotionTable {
    /// In 2D it fills one cache line.
    struct Row {
        MotionState<N> state;
        u32 rules;
        MotionKind kind;
        bool ahead;  ///< Whether `advance` has taken the step that the general step is about to finish.
    };

public:
    MotionTable() = default;
    explicit MotionTable(u32 capacity)
        : rows_(capacity), counters_(blocks_for(capacity) * block_size), ways_(blocks_for(capacity) * groups_a_block),
          kinds_(blocks_for(capacity)), rules_(capacity), members_(capacity) {}

    /// About how much memory it reserves for each slot. Of the rules, it touches only as many as differ.
    static constexpr std::size_t bytes_a_slot =
        sizeof(Row) + sizeof(MotionCounters) + 4 * N + sizeof(typename SharedRules<N>::Entry) + 9;

    /// Becomes a copy of one of the same capacity, but for the counters.
    void copy_from(const MotionTable& other) noexcept;
    /// Copies the counters of a group of slots.
    SALVO_INLINE void copy_counters(const MotionTable& other, u32 first) noexcept {
        if (other.members_.template has_near<group_size>(first))
            counters_.copy_from(other.counters_, first, group_size);
    }

    void clear() noexcept {
        members_.clear();
        rules_.clear();
    }

    /// Whether it is certain that no shot has a motion.
    [[nodiscard]] bool unused() const noexcept { return members_.blocks() == 0; }
    /// If not, no motion `has_rare_rules`.
    [[nodiscard]] bool may_be_rare() const noexcept { return rules_.may_be_rare(); }
    /// If not, no motion seeks or is pulled.
    [[nodiscard]] bool may_home() const noexcept { return may_home_; }
    [[nodiscard]] const SlotSet& members() const noexcept { return members_; }
    /// The slots of a block that have one.
    [[nodiscard]] u64 in_block(u32 block) const noexcept { return members_.in_block(block); }

    SALVO_INLINE void fetch(u32 slot) const noexcept {
        if (!members_.has(slot)) return;
        prefetch(&rows_[slot]);
        prefetch(&counters_[slot]);
    }

    [[nodiscard]] const MotionState<N>& state(u32 slot) const noexcept { return rows_[slot].state; }
    [[nodiscard]] const MotionRules<N>& rules(u32 slot) const noexcept { return rules_[rows_[slot].rules]; }
    /// The velocity with the drift.
    [[nodiscard]] SALVO_INLINE Fine<N> velocity(u32 slot) const noexcept {
        return may_be_rare() ? rules(slot).velocity(state(slot)) : state(slot).vel;
    }
    [[nodiscard]] const MotionCounters& counters(u32 slot) const noexcept { return counters_[slot]; }
    [[nodiscard]] MotionCounters& counters(u32 slot) noexcept { return counters_[slot]; }

    /// Its Motion as it is now, with no `vel` or `heading`.
    [[nodiscard]] Motion<N> motion(u32 slot) const noexcept {
        Motion<N> now = rules(slot).given;
        now.delay = counters_[slot].delay;
        now.bounces = counters_[slot].bounces;
        return now;
    }

    /// For drawing, a vector along each heading of a block that has a motion.
    [[nodiscard]] const Columns<N>* ways(u32 block) const noexcept { return &ways_[block * groups_a_block]; }

    /// Gives a slot that has no motion this very state.
    void add(u32 slot, const Motion<N>& motion, const MotionState<N>& state, bool waited = false) noexcept;
    void remove(u32 slot) noexcept;
    /// Gives a motion new rules, and the velocity or heading that they name.
    void set(u32 slot, const Motion<N>& motion) noexcept;

    /// Calls `change(state, rules)`. After that, only the general step may move it.
    template <class Change>
    SALVO_INLINE void edit(u32 slot, Change change) noexcept {
        change(rows_[slot].state, rules(slot));
        show(slot, rows_[slot].state);
    }

    /// Says whether a motion will go on coasting if it is given this velocity.
    [[nodiscard]] bool can_coast_at(u32 slot, const Fine<N>& vel) const noexcept {
        return rows_[slot].kind == MotionKind::coasting && !rules(slot).steered && is_safe(vel);
    }

    /// Says whether the short form that moves a motion still suits it at this speed, along any heading.
    [[nodiscard]] SALVO_INLINE bool keeps_kind_at(u32 slot, i64 speed) const noexcept {
        const MotionRules<N>& its = rules(slot);
        const MotionKind kind = rows_[slot].kind;
        if (!its.steered || speed < its.least_safe_speed || speed > its.most_safe_speed) return false;
        if (kind != MotionKind::coasting && kind != MotionKind::circling) return kind != MotionKind::none;
        return its.given.thrust == Fixed{} && its.given.keep.raw() == fine_one;
    }

    /// Sets the speed if the motion `keeps_kind_at` it, and says whether it did. `slot` need not have a motion.
    [[nodiscard]] SALVO_INLINE bool try_set_speed(u32 slot, i64 speed) noexcept {
        if (!members_.has(slot) || !keeps_kind_at(slot, speed)) return false;
        MotionState<N>& state = rows_[slot].state;
        state.speed = speed;
        state.vel = make_axes<N>([&](std::size_t k) { return rounded_high(product(state.heading[k], speed * 16)); });
        return true;
    }

    /// Takes the coming step of one motion, unless `advance` has.
    void advance_one(u32 slot, const std::optional<Goal<N>>& goal) noexcept {
        if (std::exchange(rows_[slot].ahead, false)) return;
        edit(slot, [&](MotionState<N>& state, const MotionRules<N>& its) { its.advance(state, goal); });
    }

    /// Has `advance` take a motion's steps until it is next due, and says whether it can.
    bool resume(u32 slot) noexcept {
        const MotionRules<N>& its = rules(slot);
        if (!is_safe(whole(state(slot).pos)) || (its.rare && (its.given.reach != 0 || its.given.attached)))
            return false;
        set_kind(slot, kind_of(rules(slot), state(slot)));
        return true;
    }

    /// Takes the coming step of each motion that is not due, in its track too. It wakes those that have left
    /// `bounds`. `all` has every block of the pool.
    void advance(const Blocks<N>& all, const Span<N>& bounds, const Goals<N>& goals, Tracks<N>* tracks,
                 WakeTimes& wake_times) noexcept;

private:
    /// This many blocks are moved at a time, so that their new positions stay in the L1 cache.
    static constexpr u32 run = 16;
    static constexpr u32 fetched_ahead = 24;

    struct KindMasks {
        u64 of[motion_kinds + 1];
    };

    void set_kind(u32 slot, MotionKind kind) noexcept {
        KindMasks& masks = kinds_[slot / block_size];
        masks.of[static_cast<std::size_t>(std::exchange(rows_[slot].kind, kind))] &= ~bit_of(slot);
        masks.of[static_cast<std::size_t>(kind)] |= bit_of(slot);
    }

    SALVO_INLINE void show(u32 slot, const MotionState<N>& state) noexcept {
        put_way(ways_[slot / group_size], slot % group_size, is_zero(state.heading) ? state.vel : state.heading);
    }

    /// Takes a step that a short form has refused.
    SALVO_NOINLINE void change_kind(u32 slot) noexcept {
        advance_one(slot, std::nullopt);  // no short form has a goal
        set_kind(slot, kind_of(rules(slot), state(slot)));
    }

    /// Moves some motions of one kind, and writes where they now are. Their slots count from `first`, and the list
    /// goes on for `fetched_ahead` more.
    template <MotionKind Kind>
    SALVO_NOINLINE void advance_kind(u32 first, std::span<const u32> listed, Columns<N>* to,
                                     const Goals<N>& goals) noexcept {
        const auto* const entries = rules_.data();
        Row* const rows = &rows_[first];
        Columns<N>* const ways = &ways_[first / group_size];
        for (const u32& item : listed) {
            prefetch(rows + (&item)[fetched_ahead]);
            const std::size_t group = item / group_size, lane = item % group_size;
            Row& row = rows[item];
            if (!advance_as<Kind>(entries[row.rules].rules, row.state, goals)) [[unlikely]] {
                change_kind(first + item);
            } else {
                if constexpr (Kind == MotionKind::falling) put_way(ways[group], lane, row.state.vel);
                if constexpr (Kind == MotionKind::circling || Kind == MotionKind::spiralling)
                    put_way(ways[group], lane, row.state.heading, heading_bits + 1);
                if constexpr (Kind == MotionKind::any) show(first + item, row.state);
            }
            const Vec<N> at = whole(row.state.pos);
            SALVO_UNROLL
            for (std::size_t k = 0; k < N; ++k) to[group].axis[k][lane] = static_cast<u32>(at[k]);
        }
    }

    /// Moves the `moved` slots of the blocks from `first`, a kind at a time.
    void advance_run(u32 first, std::span<const u64> moved, Columns<N>* to, const Goals<N>& goals) noexcept {
        u32 listed[run * block_size + fetched_ahead];
        u32* starts[motion_kinds + 1] = {listed};
        u64 present = 0;
        for (u32 block = 0; block < moved.size(); ++block) {
            if (moved[block] == 0) continue;
            SALVO_UNROLL
            for (std::size_t kind = 0; kind < motion_kinds; ++kind)
                present |= u64{kinds_[first + block].of[kind] != 0} << kind;
        }
        for (std::size_t kind = 0; kind < motion_kinds; ++kind) {
            u32* end = starts[kind];
            for (u32 block = 0; block < moved.size() && (present >> kind & 1) != 0; ++block)
                if (moved[block] != 0)
                    end = list_bits(kinds_[first + block].of[kind] & moved[block], block * block_size, end);
            starts[kind + 1] = end;
        }
        std::memset(starts[motion_kinds], 0, fetched_ahead * sizeof(u32));
        for (const u32 item : std::span(listed, fetched_ahead)) prefetch(&rows_[first * block_size + item]);
        [&]<std::size_t... Kind>(std::index_sequence<Kind...>) {
            (advance_kind<MotionKind{Kind}>(first * block_size, {starts[Kind], starts[Kind + 1]}, to, goals), ...);
        }(std::make_index_sequence<motion_kinds>());
    }

    Buffer<Row> rows_;
    Buffer<MotionCounters> counters_;
    Buffer<Columns<N>> ways_;
    Buffer<KindMasks> kinds_;  ///< For each block that has a member.
    SharedRules<N> rules_;
    SlotSet members_;
    bool may_home_ = false;
};

template <std::size_t N>
void MotionTable<N>::copy_from(const MotionTable& other) noexcept {
    may_home_ = other.may_home_;
    members_.copy_from(other.members_);
    rules_.copy_from(other.rules_);
    members_.each_block([&](u32 block, u64 members) {
        kinds_[block] = other.kinds_[block];
        ways_.copy_from(other.ways_, block * groups_a_block, groups_a_block);
        Row* const to = &rows_[block * block_size];
        const Row* const from = &other.rows_[block * block_size];
        for (const u32 i : SetBits{members}) to[i] = from[i];
    });
}

template <std::size_t N>
void MotionTable<N>::add(u32 slot, const Motion<N>& motion, const MotionState<N>& state, bool waited) noexcept {
    if (const u32 block = slot / block_size; in_block(block) == 0) {
        kinds_[block] = {};
        ways_.zero(block * groups_a_block, groups_a_block);
    }
    members_.add(slot);
    may_home_ |= homes(motion);
    rows_[slot] = {state, rules_.take(motion), MotionKind::none, false};
    counters_[slot] = {motion.delay, motion.bounces, waited};
    show(slot, state);
}

template <std::size_t N>
void MotionTable<N>::remove(u32 slot) noexcept {
    set_kind(slot, MotionKind::none);
    rules_.drop(rows_[slot].rules);
    members_.remove(slot);
}

template <std::size_t N>
void MotionTable<N>::set(u32 slot, const Motion<N>& motion) noexcept {
    may_home_ |= homes(motion);
    const bool was_steered = rules(slot).steered;
    const Vec<N> drift = rules(slot).given.drift;
    rules_.drop(std::exchange(rows_[slot].rules, rules_.take(motion)));
    counters_[slot].delay = motion.delay;
    counters_[slot].bounces = motion.bounces;
    edit(slot, [&](MotionState<N>& state, const MotionRules<N>& its) {
        state.adopt(motion, drift, was_steered, its.steered);
    });
}

template <std::size_t N>
void MotionTable<N>::advance(const Blocks<N>& all, const Span<N>& bounds, const Goals<N>& goals, Tracks<N>* tracks,
                             WakeTimes& wake_times) noexcept {
    members_.trim();
    const Span<N> inside{
        make_vec<N>([&](std::size_t k) { return greater(bounds.min[k], -safe_position); }),
        make_vec<N>([&](std::size_t k) { return saturate(lesser<i64>(i64{bounds.max[k]} - 1, safe_position)); })};
    Columns<N> to[run * groups_a_block];
    std::memset(to, 0, lesser(members_.blocks(), run) * groups_a_block * sizeof to[0]);

    for (u32 first = 0; first < members_.blocks(); first += run) {
        Blocks<N> blocks = all;
        blocks.wake_times += first * block_size;
        blocks.live = members_.masks() + first;
        blocks.count = lesser(members_.blocks() - first, run);
        Selection due;
        SALVO_DISPATCH(select_due(blocks, due));

        u64 moved[run];
        for (u32 block = 0; block < blocks.count; ++block) moved[block] = blocks.live[block] & ~due.lanes[block];
        advance_run(first, {moved, blocks.count}, to, goals);
        SALVO_DISPATCH(extend_tracks(tracks + first * groups_a_block, to, all.now, inside, {moved, blocks.count}));
        for (u32 block = 0; block < blocks.count; ++block) {
            for (const u32 i : SetBits{moved[block]}) {
                const u32 slot = (first + block) * block_size + i;
                // Its centre is outside, but it has not left while its box overlaps the bounds.
                const Tracks<N>& group = tracks[slot / group_size];
                const Path<N> step{group.prev(slot, all.now + 1), group.pos(slot, all.now + 1),
                                   all.halves[slot / group_size].get(slot)};
                if (is_safe(step.to) && step.swept().overlaps(bounds) && rules(slot).given.edge == EdgeRule::leave)
                    continue;
                rows_[slot].ahead = true;
                wake_times.wake_at(slot, all.now);
            }
        }
    }
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class MotionTable<2>;
SALVO_INSTANTIATE template class MotionTable<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
