// One step of a pool, at the cost of only the shots that something happens to.
#pragma once

#include "pool_state.hpp"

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
    /// Drops the events, and makes room for one from each shot, so that a step never allocates.
    void reserve(u32 capacity) {
        clear_events();
        ended_.room(capacity);
        alarms_.room(capacity);
    }

    /// Follows `PoolState::reset`, whose wake times do not allow for any bounds. It drops the events.
    void forget_plans() noexcept {
        clear_events();
        stale_ = UINT32_MAX;
    }

    /// Follows `PoolState::copy_from`, whose wake times depend on these plans. Events are not copied.
    void copy_from(const Stepper& other) noexcept {
        clear_events();
        bounds_ = other.bounds_;
        stale_ = other.stale_;
    }

    [[nodiscard]] std::span<const Ended<N>> ended() const noexcept { return ended_.all(); }
    [[nodiscard]] std::span<const ShotId> alarms() const noexcept { return alarms_.all(); }

    void step(PoolState<N>& pool, const Span<N>& bounds, std::span<const Vec<N>> goals) noexcept;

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
    void step_due_shots(PoolState<N>& pool, u32 planned, std::span<const Vec<N>> goals) noexcept {
        const auto take_step = [&](u32 slot) {
            const Record<N>& record = pool.columns_.records[slot];
            if (record.has_extra || record.has_motion)
                step_general(pool, slot, goals);
            else
                step_plain(pool, slot);
        };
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

    /// The general step, cut down for a shot that has no extras and no motion.
    SALVO_NOINLINE void step_plain(PoolState<N>& pool, u32 slot) noexcept {
        const Vec<N> from = pool.columns_.pos(slot), vel = pool.columns_.records[slot].vel, to = from + vel;
        if (!ends(pool, slot, from, to, fine(vel))) move(pool, slot, from, to, straight_sleep(pool, slot, from, to));
    }

    /// The whole rule of a step, for any shot.
    SALVO_NOINLINE void step_general(PoolState<N>& pool, u32 slot, std::span<const Vec<N>> goals) noexcept {
        ShotColumns<N>& columns = pool.columns_;
        Record<N>& record = columns.records[slot];
        if (record.has_motion && !pool.wake_times_.due(slot, columns.now)) return;  // it has been moved already
        Extra<N>* const alarmed = record.has_extra && columns.extras[slot].armed ? &columns.extras[slot] : nullptr;
        const Vec<N> from = columns.pos(slot);
        Vec<N> to = from + record.vel;
        Fine<N> vel = fine(record.vel);

        if (record.has_motion) {
            MotionCounters& counters = pool.motions_.counters(slot);
            if (counters.harmless()) pool.mark(slot);
            counters.waited = counters.delay != 0;
            if (counters.waited) {
                --counters.delay;
                ++record.expiry;
                if (alarmed != nullptr) ++alarmed->alarm;
                return move(pool, slot, from, from, 0);
            }
            if (columns.life(slot) != 0) pool.motions_.advance_one(slot, goals);
            to = whole(pool.motions_.state(slot).pos);
            vel = pool.motions_.state(slot).vel;
        }
        const bool laser = columns.is_laser(slot);
        if (laser && columns.life(slot) != 0) move_laser(pool, slot, from, to);
        if (ends(pool, slot, from, to, vel)) return;

        const u32 next = columns.now + 1;
        u32 sleep = record.has_motion ? lesser(columns.life(slot) - 1, WakeTimes::longest_sleep)
                                      : straight_sleep(pool, slot, from, to);
        if (alarmed != nullptr && alarmed->alarm == next) {
            alarms_.push(pool.ids_.id(slot));
            alarmed->armed = false;
            pool.mark(slot);
        } else if (alarmed != nullptr) {
            sleep = lesser(sleep, alarmed->alarm - next - 1);
        }
        if (laser) sleep = 0;
        if (record.has_motion && !(sleep != 0 && pool.motions_.resume(slot))) sleep = 0;
        move(pool, slot, from, to, sleep);
    }

    SALVO_NOINLINE static void move_laser(PoolState<N>& pool, u32 slot, Vec<N> from, Vec<N> to) noexcept {
        ShotColumns<N>& columns = pool.columns_;
        if (columns.lasers[slot].beam)
            columns.lasers.move_beam(slot, to, to + whole_along(pool.heading(slot), columns.extras[slot].length));
        else
            columns.lasers.extend_trail(slot, from);
        columns.measure(slot, to);
        pool.mark(slot);
    }

    /// Has this step take a shot from `from` to `to`, after which it needs no general step for `sleep` more.
    SALVO_INLINE static void move(PoolState<N>& pool, u32 slot, Vec<N> from, Vec<N> to, u32 sleep) noexcept {
        const u32 next = pool.columns_.now + 1;
        pool.columns_.tracks[slot / group_size].set_step(slot, from, to, next);
        pool.wake_times_.wake_at(slot, next + lesser(sleep, WakeTimes::longest_sleep));
    }

    /// Ends the shot if it has no life for this step, or the step leaves the bounds, and says whether it did.
    SALVO_INLINE bool ends(PoolState<N>& pool, u32 slot, Vec<N> from, Vec<N> to, const Fine<N>& vel) noexcept {
        const bool expired = pool.columns_.life(slot) == 0;
        if (!expired) {
            if (bounds_->contains(to)) return false;
            const Span<N> swept = Path<N>{from, to, pool.columns_.half(slot)}.swept();
            if (swept.overlaps(*bounds_) || (pool.options_.fly_in && flying_in(swept, vel))) return false;
        }
        ended_.push({pool.ids_.id(slot), expired ? End::expired : End::left, expired ? from : to, whole(vel),
                     pool.columns_.tags[slot]});
        pool.release(slot);
        return true;
    }

    /// Whether it moves toward the bounds along every axis on which it is outside them.
    [[nodiscard]] bool flying_in(const Span<N>& swept, const Fine<N>& vel) const noexcept {
        return !bounds_->empty() && on_all_axes<N>([&](std::size_t k) {
            return (swept.max[k] > bounds_->min[k] || vel[k] > 0) && (swept.min[k] < bounds_->max[k] || vel[k] < 0);
        });
    }

    /// How many steps after this one a straight shot can follow its track with nothing happening to it.
    [[nodiscard]] SALVO_INLINE u32 straight_sleep(const PoolState<N>& pool, u32 slot, Vec<N> from,
                                                  Vec<N> to) const noexcept {
        const Vec<N> vel = pool.columns_.records[slot].vel;
        if (!bounds_->contains(to) || !on_all_axes<N>([&](std::size_t k) { return i64{to[k]} - from[k] == vel[k]; }))
            return 0;
        return lesser(pool.columns_.life(slot) - 1,
                      slot / block_size >= stale_ ? steps_inside(to, vel, pool.columns_.half(slot)) : UINT32_MAX);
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
void Stepper<N>::step(PoolState<N>& pool, const Span<N>& bounds, std::span<const Vec<N>> goals) noexcept {
    clear_events();
    pool.ids_.trim();
    const u32 blocks = pool.ids_.live().blocks();
    u32 planned = lesser(stale_, blocks);  // the first block whose wake times hold
    if (bounds_ && bounds != *bounds_)
        stale_ = planned = blocks;
    else
        stale_ = planned - lesser(planned, blocks / steps_to_replan + 1);
    bounds_ = bounds;

    if (!pool.motions_.unused())
        pool.motions_.advance(pool.blocks(0, blocks), bounds, goals, pool.columns_.tracks.data(), pool.wake_times_);
    step_due_shots(pool, planned, goals);
    ++pool.columns_.now;
    remeasure_some_blocks(pool);
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class Stepper<2>;
SALVO_INSTANTIATE template class Stepper<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
