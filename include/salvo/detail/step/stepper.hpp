// One step of a pool, at the cost of only the shots that something happens to.
#pragma once

#include "move.hpp"

#define SALVO_KERNELS "../step/stepper.inl"
#include "../simd/each_back_end.inl"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A step has three stages, each of which reads only what those before it wrote:
///
/// 1. A scan of each table's wake times finds the shots that are due: those that may expire, leave or ring, or were
///    edited. The lanes move every other shot that has a motion, and any that may then have left is due too.
/// 2. In slot order, each due shot takes the general step, which applies the whole rule and plans its next wake time.
/// 3. The clock advances, which moves every other shot along its track.
///
/// A straight shot's wake time is planned against the bounds. When those change, every block goes *stale*, and a stale
/// block has its positions tested each step instead. While the bounds then hold still, a few blocks are planned again
/// each step.
template <std::size_t N>
class Stepper {
public:
    /// Drops the events, and makes room for one from each shot, so that a step never allocates. One more is for
    /// `step_alone`.
    void reserve(u32 capacity) {
        clear_events();
        due_ = SlotSet(capacity);
        ahead_ = SlotSet(capacity);
        ended_.room(capacity + (capacity != 0));
        alarms_.room(capacity + (capacity != 0));
    }

    /// Call it after `PoolLoader::reset`, whose wake times do not allow for any bounds. It drops the events.
    void forget_plans() noexcept {
        clear_events();
        stale_ = UINT32_MAX;
    }

    /// Call it after `PoolState::copy_from`, whose wake times depend on these plans. Events are not copied.
    void copy_from(const Stepper& other) noexcept {
        clear_events();
        bounds_ = other.bounds_;
        stale_ = other.stale_;
    }

    [[nodiscard]] std::span<const Ended<N>> ended() const noexcept { return ended_.all(); }
    [[nodiscard]] std::span<const ShotId> alarms() const noexcept { return alarms_.all(); }

    void step(PoolState<N>& pool, const Span<N>& bounds, const Goals<N>& goals) noexcept;

    /// Plays a tick for one shot, while the clock and the lists of events stand still.
    CaughtUp<N> step_alone(PoolState<N>& pool, u32 slot, const Span<N>& bounds, const Goals<N>& goals) noexcept;

    // See OptionalCode.
    static void advance_motions(Stepper& stepper, PoolState<N>& pool, const Goals<N>& goals) noexcept;
    static void step_any(Stepper& stepper, PoolState<N>& pool, u32 slot, const Goals<N>& goals) noexcept;

private:
    static constexpr u32 steps_to_replan = 64, steps_to_remeasure = 512;

    /// Shots wait their turn here, so that each is fetched from memory while those before it take their steps.
    struct Queue {
        static constexpr u32 length = 8;
        u32 waiting[length]{};
        u32 joined = 0;
    };

    void clear_events() noexcept {
        ended_.clear();
        alarms_.clear();
    }

    SALVO_INLINE void add_due(const ShotTable<N>& table, u32 first, const Selection& rows) noexcept {
        if (table.is_packed()) return rows.each(first, [&](u32 row) { due_.add(table.slot_of[row]); });
        for (const u32 block : SetBits{rows.blocks}) due_.add_to_block(first + block, rows.lanes[block]);
    }

    /// Calls `take(first block, Selection)` for each run of blocks, in order.
    void find_due_straight_shots(const ShotTable<N>& table, u32 now, bool has_new_bounds, auto take) noexcept {
        const u32 blocks = table.live().blocks();
        u32 planned = lesser(stale_, blocks);  // the first block whose wake times hold
        if (has_new_bounds)
            stale_ = planned = blocks;
        else
            stale_ = planned - lesser(planned, blocks / steps_to_replan + 1);

        Selection due;
        for (u32 first = 0; first < stale_; first += Selection::most_blocks) {
            SALVO_DISPATCH(select_due_or_leaving(table.run_of_blocks(first, stale_, now), *bounds_, due));
            take(first, due);
        }
        for (u32 block = stale_; block < planned; ++block) {
            due.lanes[0] = table.live().in_block(block);
            due.blocks = due.lanes[0] != 0;
            take(block, due);
        }
        for (u32 first = planned; first < blocks; first += Selection::most_blocks) {
            SALVO_DISPATCH(select_due(table.run_of_blocks(first, blocks, now), due));
            take(first, due);
        }
    }

    void fly_table(PoolState<N>& pool, ShotTable<N>& table, const Span<N>& inside, const Goals<N>& goals) noexcept;
    /// For a row that the lanes have moved, and found to be outside the bounds or still.
    void look_again(PoolState<N>& pool, ShotTable<N>& table, u32 row) noexcept;

    /// Steps these slots of a run of blocks, or has them join the queue.
    SALVO_NOINLINE void step_due(PoolState<N>& pool, u32 first, u64 blocks, const u64* masks, Queue& queue,
                                 const Goals<N>& goals) noexcept {
        const bool is_in_cache = pool.ids_.size() < 4096 && queue.joined == 0;
        each_scattered(blocks, masks, [&](u32 place) {
            u32 slot = first * block_size + place;
            if (!is_in_cache) {
                if (!pool.options_.motion) {
                    pool.fetch_straight(slot);
                } else {
                    pool.fetch(slot);
                    if (queue.joined >= Queue::length / 2)
                        pool.columns_.fetch_row(queue.waiting[(queue.joined - Queue::length / 2) % Queue::length]);
                }
                std::swap(slot, queue.waiting[queue.joined % Queue::length]);
                if (queue.joined++ < Queue::length) return;
            }
            step_general(pool, slot, goals);
        });
    }

    /// Goes slowly round the blocks, so that a huge shot does not slow its block's collisions long after it has gone.
    void remeasure_some_blocks(PoolState<N>& pool) noexcept {
        for (remeasure_credit_ += pool.ids_.live().blocks(); remeasure_credit_ >= steps_to_remeasure;
             remeasure_credit_ -= steps_to_remeasure) {
            ++remeasured_;
            for (ShotTable<N>& table : pool.columns_.tables) {
                if (table.live().blocks() == 0) continue;
                const u32 block = remeasured_ % table.live().blocks();
                table.widest[block] = SALVO_DISPATCH(widest_live(table.blocks(block, block + 1, 0)));
            }
        }
    }

    /// The whole rule of a step, for any shot.
    void step_general(PoolState<N>& pool, u32 slot, const Goals<N>& goals) noexcept {
        if (pool.has_motion(slot) || pool.columns_.is_laser(slot))
            pool.code_.step_any(*this, pool, slot, goals);
        else
            step_straight(pool, slot);
    }

    SALVO_NOINLINE void step_straight(PoolState<N>& pool, u32 slot) noexcept {
        ShotColumns<N>& columns = pool.columns_;
        if (columns.is_rare(slot)) return step_rare_straight(pool, slot);
        const RowIn<ShotTable<N>> place = columns.straight_place(slot);
        const Record<N> record = columns.records[slot];
        const Vec<N> from = place.table.tracks[place.row / group_size].pos(place.row, columns.now);
        const bool expired = record.mortal && record.expiry == columns.now;
        const Move<N> made{from, expired ? from : from + record.vel, 1, expired};
        if (ends(pool, slot, made)) return;
        const u32 sleep = count_moves(pool, slot, 1);
        move_straight(columns, place, record.vel, made, lesser(sleep, straight_sleep(place, record.vel, made)));
    }

    SALVO_NOINLINE void step_rare_straight(PoolState<N>& pool, u32 slot) noexcept {
        pool.settle(slot);
        const Move<N> made = ShotMover<N>(pool, slot).advance_straight();
        if (ends(pool, slot, made)) return;
        const RowIn<ShotTable<N>> place = pool.columns_.straight_place(slot);
        const Vec<N> vel = pool.columns_.records[slot].vel;
        const u32 sleep = count_moves(pool, slot, made.finished);
        move_straight(pool.columns_, place, vel, made,
                      sleep == 0 ? slow_sleep(pool, slot, made.to) : lesser(sleep, straight_sleep(place, vel, made)));
    }

    /// Makes a straight shot's row a slow one if it can, and gives the steps after this that it then sleeps through.
    [[nodiscard]] SALVO_NOINLINE u32 slow_sleep(PoolState<N>& pool, u32 slot, Vec<N> to) const noexcept {
        ShotColumns<N>& columns = pool.columns_;
        const Record<N>& record = columns.records[slot];
        const Rare<N>& rare = columns.rare(slot);
        if (rare.pace() >= Fixed{1} || record.scripted || rare.progress.carried || columns.extras[slot].armed ||
            columns.counts_down(slot) || !bounds_->contains(to) || !is_safe(fine(record.vel)))
            return 0;
        const u32 row = columns.place(slot).row, next = columns.now + 1, phase = rare.progress.phase;
        const u32 inside = row / block_size >= stale_ ? steps_inside(to, record.vel, columns.half(slot)) : UINT32_MAX;
        // The last of those ends outside, and a slow shot may be a rounded unit ahead.
        const u64 time = u64{lesser(record.mortal ? record.expiry - next : UINT32_MAX, greater(inside, 2U) - 2)} << 32;
        const auto pace = static_cast<u32>(rare.pace().raw());
        if (time <= phase) return 0;
        columns.slow.add(row, record.vel, pace, phase, next);
        return static_cast<u32>(lesser<u64>((time - phase) / greater<u32>(pace, 1), longest_sleep));
    }

    /// Gives each slow row its coming step.
    static void plan_slow_rows(ShotColumns<N>& columns) noexcept {
        ShotTable<N>& table = columns.table(MotionKind::straight);
        SALVO_DISPATCH(pace_tracks(columns.slow, table.tracks.data(), columns.now));
        columns.slow.members().each_block([&](u32 block, u64 rows) {
            while (table.is_packed() && rows != 0) table.mark(block * block_size + take_run<group_size>(rows));
        });
    }

    /// Ends a shot that has expired or left, and says whether it did.
    SALVO_INLINE bool ends(PoolState<N>& pool, u32 slot, const Move<N>& made) noexcept {
        if (!made.expired && (made.waited || !leaves(pool, slot, made.from, made.to))) return false;
        ended_.push({pool.ids_.id(slot), made.expired ? End::expired : End::left, made.to, pool.vel(slot),
                     pool.columns_.tags[slot]});
        made.expired ? pool.kill(slot, made.to, false) : pool.release(slot);
        return true;
    }

    /// Takes the moves that a shot has finished from its life and its alarm. Gives the steps that it can then sleep
    /// through, as far as its fields go.
    SALVO_INLINE u32 count_moves(PoolState<N>& pool, u32 slot, u32 finished) noexcept {
        // Life and alarm are kept as ticks of the clock, which suits a shot that makes one move in each.
        ShotColumns<N>& columns = pool.columns_;
        const u32 life = columns.life(slot) - finished, lag = 1 - finished;
        if (lag != 0) {
            columns.records[slot].expiry += lag;
            pool.mark(slot);
        }
        if (!columns.records[slot].has_extra) return life;

        Extra<N>& extra = columns.extras[slot];
        const u32 sleep = extra.rare ? rare_sleep(pool, slot, life) : life;
        if (!extra.armed) return sleep;
        if (extra.alarm - columns.now > finished) {
            extra.alarm += lag;
            return lesser(sleep, extra.alarm - columns.now - 2);
        }
        alarms_.push(pool.ids_.id(slot));
        extra.armed = false;
        pool.mark(slot);
        return sleep;
    }

    /// How many steps a shot's rare fields let it sleep. A straight shot in the middle of a move keeps to its track,
    /// but its last step is a short one.
    [[nodiscard]] SALVO_NOINLINE static u32 rare_sleep(const PoolState<N>& pool, u32 slot, u32 life) noexcept {
        const Rare<N>& rare = pool.columns_.rare(slot);
        const Progress& progress = rare.progress;
        if (rare.pace() != Fixed{1} || progress.stages.lead || progress.carried || pool.columns_.counts_down(slot))
            return 0;
        if (progress.phase == 0) return life;
        return pool.has_motion(slot) ? 0 : greater<u32>(life, 1) - 1;
    }

    /// Has this step make a shot's move, after which it needs no general step for `sleep` more.
    SALVO_INLINE static void move(const ShotColumns<N>& columns, RowIn<ShotTable<N>> place, const Move<N>& made,
                                  u32 sleep) noexcept {
        const u32 next = columns.now + 1;
        place.table.tracks[place.row / group_size].set_step(place.row, made.from, made.to, next);
        place.table.wake_times[place.row] = static_cast<WakeTime>(next + lesser(sleep, longest_sleep));
    }
    SALVO_INLINE static void move_straight(ShotColumns<N>& columns, RowIn<ShotTable<N>> place, Vec<N> vel,
                                           const Move<N>& made, u32 sleep) noexcept {
        move(columns, place, made, sleep);
        place.table.mark(place.row);
        if (!keeps_to(vel, made)) columns.may_be_off_course = true;
    }
    [[nodiscard]] SALVO_INLINE static bool keeps_to(Vec<N> vel, const Move<N>& made) noexcept {
        return on_all_axes<N>([&](std::size_t k) { return i64{made.to[k]} - made.from[k] == vel[k]; });
    }

    [[nodiscard]] SALVO_INLINE bool leaves(const PoolState<N>& pool, u32 slot, Vec<N> from, Vec<N> to) const noexcept {
        if (bounds_->contains(to)) return false;
        const Span<N> swept = Path<N>{from, to, pool.columns_.half(slot)}.swept();
        return !swept.overlaps(*bounds_) && !(pool.options_.fly_in && flying_in(swept, pool, slot));
    }

    /// Whether it moves toward the bounds along every axis on which it is outside them.
    [[nodiscard]] SALVO_NOINLINE bool flying_in(const Span<N>& swept, const PoolState<N>& pool,
                                                u32 slot) const noexcept {
        const Fine<N> vel = pool.fine_vel(slot);
        return !bounds_->empty() && on_all_axes<N>([&](std::size_t k) {
            return (swept.max[k] > bounds_->min[k] || vel[k] > 0) && (swept.min[k] < bounds_->max[k] || vel[k] < 0);
        });
    }

    /// How many steps after this one a straight shot can follow its track and stay within the bounds.
    [[nodiscard]] SALVO_INLINE u32 straight_sleep(RowIn<ShotTable<N>> place, Vec<N> vel,
                                                  const Move<N>& made) const noexcept {
        if (!bounds_->contains(made.to) || !keeps_to(vel, made)) return 0;
        const Vec<N> half = place.table.halves[place.row / group_size].get(place.row);
        return place.row / block_size >= stale_ ? steps_inside(made.to, vel, half) : UINT32_MAX;
    }

    /// How many steps a shot whose centre is inside the bounds can take, and be sure not to leave them.
    [[nodiscard]] u32 steps_inside(Vec<N> pos, Vec<N> vel, Vec<N> half) const noexcept {
        u32 steps = UINT32_MAX;
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            // Flipping every bit mirrors the axis, which spares a branch on the direction.
            const i32 flip = vel[k] >> 31, wall = (~bounds_->min[k] & flip) | ((bounds_->max[k] - 1) & ~flip);
            const auto speed = static_cast<u32>(magnitude(vel[k]));
            // The step that ends it is the first that starts with its whole box outside, or else one that saturates.
            const i64 last = lesser<i64>(i64{wall} + greater(half[k], 1) - 1 + speed, INT32_MAX);
            if (speed != 0) steps = lesser(steps, static_cast<u32>(last - (pos[k] ^ flip)) / speed);
        }
        return steps;
    }

    std::optional<Span<N>> bounds_;  ///< Those of the last step.
    u32 stale_ = 0;                  ///< The leading blocks whose wake times do not allow for `bounds_`.
    u32 remeasure_credit_ = 0, remeasured_ = 0;
    SlotSet due_, ahead_;  ///< Both are empty between steps. See `ShotMover`.
    Scratch<Ended<N>> ended_;
    Scratch<ShotId> alarms_;
};

template <std::size_t N>
void Stepper<N>::step(PoolState<N>& pool, const Span<N>& bounds, const Goals<N>& goals) noexcept {
    clear_events();
    pool.ids_.trim();
    pool.news_.begin_step();
    pool.motions_.trim();
    if (!pool.columns_.slow.unused()) [[unlikely]] {
        // Slow rows cannot move with their table.
        if (const ShotTable<N>& table = pool.columns_.table(MotionKind::straight); table.has_many_gaps())
            pool.columns_.slow.members().each([&](u32 row) { pool.settle(table.slot(row)); });
        pool.columns_.slow.trim();
        plan_slow_rows(pool.columns_);
    }
    for (ShotTable<N>& table : pool.columns_.tables) {
        table.tidy([&](u32 slot, u32 row) {
            pool.columns_.set_place(slot, table.kind(), row);
            pool.mark(slot);
        });
    }
    pool.columns_.may_be_off_course = false;
    const bool has_new_bounds = std::exchange(bounds_, bounds).value_or(bounds) != bounds;
    const ShotTable<N>& straight = pool.columns_.table(MotionKind::straight);
    const bool in_slot_order = pool.is_in_slot_order();
    Queue queue;
    find_due_straight_shots(straight, pool.columns_.now, has_new_bounds, [&](u32 first, const Selection& rows) {
        in_slot_order ? step_due(pool, first, rows.blocks, rows.lanes, queue, goals) : add_due(straight, first, rows);
    });
    if (!pool.motions_.unused()) pool.code_.advance_motions(*this, pool, goals);
    for (u32 first = 0; first < due_.blocks(); first += Selection::most_blocks) {
        const u64* const masks = due_.masks() + first;
        step_due(pool, first, masks_in_use(masks, lesser(due_.blocks() - first, Selection::most_blocks)), masks, queue,
                 goals);
    }
    for (u32 i = queue.joined - lesser(queue.joined, Queue::length); i < queue.joined; ++i)
        step_general(pool, queue.waiting[i % Queue::length], goals);
    due_.clear();
    ahead_.clear();
    ++pool.columns_.now;
    ++pool.edits_;
    remeasure_some_blocks(pool);
}

template <std::size_t N>
void Stepper<N>::advance_motions(Stepper& stepper, PoolState<N>& pool, const Goals<N>& goals) noexcept {
    const Span<N>& bounds = *stepper.bounds_;
    for (ShotTable<N>& table : pool.columns_.moving_tables()) {
        if (table.live().blocks() == 0) continue;
        // A shot has not left until all of it is out, but an edge acts on its centre.
        const i64 slack = bounds.empty() || pool.motions_.may_be_rare() ? 0 : greater(table.features.narrowest, 1) - 1;
        const Span<N> inside{
            make_vec<N>([&](std::size_t k) { return saturate(greater<i64>(bounds.min[k] - slack, -safe_position)); }),
            make_vec<N>(
                [&](std::size_t k) { return saturate(lesser<i64>(bounds.max[k] + slack - 1, safe_position)); })};
        stepper.fly_table(pool, table, inside, goals);
    }
}

template <std::size_t N>
void Stepper<N>::fly_table(PoolState<N>& pool, ShotTable<N>& table, const Span<N>& inside,
                           const Goals<N>& goals) noexcept {
    const u32 blocks = table.live().blocks();
    for (u32 first = 0; first < blocks; first += Selection::most_blocks) {
        const Blocks<N> run = table.run_of_blocks(first, blocks, pool.columns_.now);
        Selection due, doubtful;
        SALVO_DISPATCH(select_due(run, due));
        add_due(table, first, due);
        for (u32 block = 0; table.kind() >= MotionKind::seeking && block < run.count; ++block) {
            const u64 rows = run.live[block] & ~due.lanes[block];
            if (table.kind() == MotionKind::seeking)
                turn_seekers(table, first + block, rows, pool.columns_, pool.motions_, goals);
            else
                advance_rows(table, first + block, rows, pool.columns_, pool.motions_, goals);
        }
        SALVO_DISPATCH(fly_rows(table, first, run, due, inside, doubtful));
        doubtful.each(first, [&](u32 row) { look_again(pool, table, row); });
    }
}

template <std::size_t N>
SALVO_INLINE void Stepper<N>::look_again(PoolState<N>& pool, ShotTable<N>& table, u32 row) noexcept {
    const u32 group = row / group_size, lane = row % group_size, next = pool.columns_.now + 1,
              slot = table.slot_of[row];
    if (table.features.accel && is_zero(read_axes(table.states[group].vel, lane))) [[unlikely]] {
        // It points the way that it was going, which its accel has just cancelled.
        if (const Fine<N> accel = read_axes(table.rules[group].accel, lane); !is_zero(accel))
            write_axes(table.states[group].heading, lane, heading_of(Fine<N>{} - accel));
    }
    // It has not left while its box overlaps the bounds.
    const Path<N> step{table.tracks[group].prev(row, next), table.tracks[group].pos(row, next),
                       table.halves[group].get(row)};
    if (is_safe(step.to) && step.swept().overlaps(*bounds_) &&
        (!pool.motions_.may_be_rare() || pool.motions_.rules(slot).given.edge == EdgeRule::leave))
        return;
    due_.add(slot);
    ahead_.add(slot);
}

template <std::size_t N>
void Stepper<N>::step_any(Stepper& stepper, PoolState<N>& pool, u32 slot, const Goals<N>& goals) noexcept {
    const bool laser = pool.columns_.is_laser(slot);
    const bool usual =
        !laser && !pool.columns_.is_rare(slot) && !pool.motions_.rules(slot).rare && !pool.harmless(slot);
    ShotMover<N> mover(pool, slot, stepper.ahead_.has(slot));
    const Move<N> made = usual ? mover.advance_usual(goals) : mover.advance(*stepper.bounds_, goals);
    if (stepper.ends(pool, slot, made)) return;
    const u32 sleep = stepper.count_moves(pool, slot, made.finished);
    const RowIn<ShotTable<N>> place = pool.columns_.place(slot);
    if (!pool.has_motion(slot)) return move_straight(pool.columns_, place, pool.columns_.records[slot].vel, made, 0);
    const bool sleeps = sleep != 0 && !laser && !made.waited;
    move(pool.columns_, place, made,
         sleeps ? lesser(sleep, longest_flight(pool.motions_.rules(slot), pool.state(slot))) : 0);
}

template <std::size_t N>
CaughtUp<N> Stepper<N>::step_alone(PoolState<N>& pool, u32 slot, const Span<N>& bounds,
                                   const Goals<N>& goals) noexcept {
    const std::size_t ended = ended_.size(), alarms = alarms_.size();
    const std::optional<Span<N>> planned = std::exchange(bounds_, bounds);
    pool.wake(slot);
    step_general(pool, slot, goals);
    bounds_ = planned;

    CaughtUp<N> events{.alarm = alarms_.size() != alarms};
    if (ended_.size() != ended) {
        events.ended = ended_[ended];
    } else {
        if (!pool.has_motion(slot)) pool.columns_.slow.remove(pool.columns_.place(slot).row);
        pool.columns_.pass_tick(slot);
        pool.wake(slot);
    }
    ended_.end_at(ended_.data() + ended);
    alarms_.end_at(alarms_.data() + alarms);
    return events;
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class Stepper<2>;
SALVO_INSTANTIATE template class Stepper<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
