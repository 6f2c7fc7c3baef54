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
/// 1. The table of motions moves the shots that have one and are not due, and wakes those that may have left.
/// 2. A scan of the wake times finds the shots that are due: those that may expire, leave or ring, or were edited.
///    Each takes the general step, which applies the whole rule and plans its next wake time.
/// 3. The clock advances, which moves every other shot along its track.
///
/// Wake times are planned against the bounds. When the bounds change, every block goes *stale*, and a stale block has
/// its positions tested each step instead. While the bounds then hold still, a few blocks are planned again each step.
template <std::size_t N>
class Stepper {
public:
    /// Drops the events, and makes room for one from each shot, so that a step never allocates. One more is for
    /// `step_alone`.
    void reserve(u32 capacity) {
        clear_events();
        ended_.room(capacity + (capacity != 0));
        alarms_.room(capacity + (capacity != 0));
    }

    /// Call it after `PoolState::reset`, whose wake times do not allow for any bounds. It drops the events.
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
    static void advance_motions(PoolState<N>& pool, const Span<N>& bounds, const Goals<N>& goals) noexcept;
    static void step_any(Stepper& stepper, PoolState<N>& pool, u32 slot, const Goals<N>& goals) noexcept;

private:
    static constexpr u32 steps_to_replan = 64, steps_to_remeasure = 512;

    /// Shots wait their turn here, so that each is fetched from memory while those before it take their steps.
    struct Queue {
        static constexpr u32 length = 8;
        u32 waiting[length];
        u32 joined = 0;
    };

    void clear_events() noexcept {
        ended_.clear();
        alarms_.clear();
    }

    /// The blocks from `stale_` up to `planned` are the ones that are planned again in this step.
    void step_due_shots(PoolState<N>& pool, u32 planned, const Goals<N>& goals) noexcept {
        const auto take_step = [&](u32 slot) { step_general(pool, slot, goals); };
        Queue queue;
        const auto enqueue = [&](u32 slot) {
            pool.fetch(slot);
            if (queue.joined >= Queue::length) take_step(queue.waiting[queue.joined % Queue::length]);
            queue.waiting[queue.joined++ % Queue::length] = slot;
        };
        Selection due;
        const auto enqueue_due = [&](u32 first) {
            u32 listed[Selection::most_slots + list_slack];
            for (const u32 slot : std::span(listed, due.list(first, listed))) enqueue(slot);
        };

        const u32 blocks = pool.ids_.live().blocks();
        for (u32 first = 0; first < stale_; first += Selection::most_blocks) {
            SALVO_DISPATCH(select_due_or_leaving(pool.run_of_blocks(first, stale_), *bounds_, due));
            enqueue_due(first);
        }
        for (u32 block = stale_; block < planned; ++block)
            for (const u32 bit : SetBits{pool.ids_.live().in_block(block)}) enqueue(block * block_size + bit);
        for (u32 first = planned; first < blocks; first += Selection::most_blocks) {
            SALVO_DISPATCH(select_due(pool.run_of_blocks(first, blocks), due));
            enqueue_due(first);
        }
        for (u32 i = queue.joined - lesser(queue.joined, Queue::length); i < queue.joined; ++i)
            take_step(queue.waiting[i % Queue::length]);
    }

    /// Goes slowly round the blocks, so that a huge shot does not slow its block's collisions long after it has gone.
    void remeasure_some_blocks(PoolState<N>& pool) noexcept {
        const u32 blocks = pool.ids_.live().blocks();
        for (remeasure_credit_ += blocks; remeasure_credit_ >= steps_to_remeasure && blocks != 0;
             remeasure_credit_ -= steps_to_remeasure) {
            remeasured_ = (remeasured_ + 1) % blocks;
            pool.columns_.widest[remeasured_] = SALVO_DISPATCH(widest_live(pool.blocks(remeasured_, remeasured_ + 1)));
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
        const Move<N> made = ShotMover<N>(pool, slot).advance_straight();
        if (ends(pool, slot, made)) return;
        const u32 sleep = count_moves(pool, slot, made.finished);
        move(pool, slot, made.from, made.to, lesser(sleep, straight_sleep(pool, slot, made.from, made.to)));
    }

    /// Ends a shot that has expired or left, and says whether it did.
    SALVO_INLINE bool ends(PoolState<N>& pool, u32 slot, const Move<N>& made) noexcept {
        if (!made.expired && (made.waited || !leaves(pool, slot, made.from, made.to))) return false;
        ended_.push({pool.ids_.id(slot), made.expired ? End::expired : End::left, made.to, pool.vel(slot),
                     pool.columns_.tags[slot]});
        made.expired ? pool.kill(slot, made.to) : pool.release(slot);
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

    /// Has this step take a shot from `from` to `to`, after which it needs no general step for `sleep` more.
    SALVO_INLINE static void move(PoolState<N>& pool, u32 slot, Vec<N> from, Vec<N> to, u32 sleep) noexcept {
        const u32 next = pool.columns_.now + 1;
        pool.columns_.tracks[slot / group_size].set_step(slot, from, to, next);
        pool.wake_times_.wake_at(slot, next + lesser(sleep, WakeTimes::longest_sleep));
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
    [[nodiscard]] SALVO_INLINE u32 straight_sleep(const PoolState<N>& pool, u32 slot, Vec<N> from,
                                                  Vec<N> to) const noexcept {
        const Vec<N> vel = pool.columns_.records[slot].vel;
        if (!bounds_->contains(to) || !on_all_axes<N>([&](std::size_t k) { return i64{to[k]} - from[k] == vel[k]; }))
            return 0;
        return slot / block_size >= stale_ ? steps_inside(to, vel, pool.columns_.half(slot)) : UINT32_MAX;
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
    Scratch<Ended<N>> ended_;
    Scratch<ShotId> alarms_;
};

template <std::size_t N>
void Stepper<N>::step(PoolState<N>& pool, const Span<N>& bounds, const Goals<N>& goals) noexcept {
    clear_events();
    pool.ids_.trim();
    pool.news_.begin_step();
    const u32 blocks = pool.ids_.live().blocks();
    u32 planned = lesser(stale_, blocks);  // the first block whose wake times hold
    if (bounds_ && bounds != *bounds_)
        stale_ = planned = blocks;
    else
        stale_ = planned - lesser(planned, blocks / steps_to_replan + 1);
    bounds_ = bounds;

    if (!pool.motions_.unused()) pool.code_.advance_motions(pool, bounds, goals);
    step_due_shots(pool, planned, goals);
    ++pool.columns_.now;
    remeasure_some_blocks(pool);
}

template <std::size_t N>
void Stepper<N>::advance_motions(PoolState<N>& pool, const Span<N>& bounds, const Goals<N>& goals) noexcept {
    const Blocks<N> all = pool.blocks(0, pool.ids_.live().blocks());
    pool.motions_.advance(all, bounds, goals, pool.columns_.tracks.data(), pool.wake_times_);
}

template <std::size_t N>
void Stepper<N>::step_any(Stepper& stepper, PoolState<N>& pool, u32 slot, const Goals<N>& goals) noexcept {
    const bool has_motion = pool.has_motion(slot), laser = pool.columns_.is_laser(slot);
    if (has_motion && !pool.wake_times_.due(slot, pool.columns_.now)) return;  // it has been moved already
    const bool usual =
        !laser && !pool.columns_.is_rare(slot) && !pool.motions_.rules(slot).rare && !pool.harmless(slot);
    ShotMover<N> mover(pool, slot);
    const Move<N> made = usual ? mover.advance_usual(goals) : mover.advance(*stepper.bounds_, goals);
    if (stepper.ends(pool, slot, made)) return;
    const u32 sleep = stepper.count_moves(pool, slot, made.finished);
    const bool sleeps = sleep != 0 && !laser && !made.waited && pool.motions_.resume(slot);
    move(pool, slot, made.from, made.to, sleeps ? sleep : 0);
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
