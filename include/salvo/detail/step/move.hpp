// Where one tick takes one shot: through its delay and its moves at its own pace, along with its goal, and off the
// edges.
#pragma once

#include "pool_state.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Whether a shot has no rare fields or rules, and no laser.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE bool is_usual(const PoolState<N>& pool, u32 slot) noexcept {
    const Record<N>& record = pool.columns().records[slot];
    const Extra<N>& extra = pool.columns().extras[slot];
    return !(record.has_extra && (extra.rare || extra.laser)) &&
           !(record.has_motion && pool.motions().rules(slot).rare);
}

/// Constructing one changes the shot's motion, progress and laser. Its track, life and alarm are left to the Stepper.
/// Without `Any`, it handles only a shot that `is_usual`.
template <std::size_t N, bool Any>
class Move {
public:
    Vec<N> from, to;       ///< What it sweeps.
    u32 finished = 0;      ///< The moves that it has completed, which is 1 at a pace of 1.
    bool expired = false;  ///< Whether it had no life left, and so has not moved.
    bool waited = false;   ///< Whether the tick has ended within its delay, and it has made no move.

    SALVO_INLINE Move(PoolState<N>& pool, u32 slot, const Span<N>& bounds, const Goals<N>& goals) noexcept
        : from(pool.columns_.pos(slot)), to(from), pool_(pool), columns_(pool.columns_), slot_(slot),
          rules_(pool.has_motion(slot) ? &pool.motions_.rules(slot) : nullptr) {
        const bool rare_fields = Any && columns_.is_rare(slot), rare_rules = Any && rules_ != nullptr && rules_->rare;
        if (rare_fields && columns_.extras.counts_down(slot)) {
            columns_.extras.count_down(slot);
            pool.mark(slot);
        }
        if (rules_ != nullptr && rules_->has_goal()) goal_ = find_goal(goals);
        if (rare_fields && goal_) goal_->pace = columns_.rare(slot).given.pace;
        if (rare_rules && rules_->given.attached && goal_ && columns_.life(slot) != 0) shift(fine(goal_->moved));
        spend_time();
        if (expired) return;
        if (rare_fields || rare_rules) apply_rare_rules(bounds);
        if (Any && columns_.is_laser(slot)) place_laser();
    }

private:
    [[nodiscard]] SALVO_INLINE std::optional<Goal<N>> find_goal(const Goals<N>& goals) const noexcept {
        const Motion<N>& given = rules_->given;
        if (!Any || given.reach == 0) return goals.at(given.goal);
        return goals.nearest({0, given.reach, from, columns_.layers(slot_), columns_.rare(slot_).spared(),
                              columns_.once(slot_) ? columns_.extras.keys(slot_) : std::span<const Key>()});
    }

    /// A move sets the velocity when it begins, and counts toward life and alarm when it ends. So at any pace, a shot
    /// passes through the same points.
    SALVO_INLINE void spend_time() noexcept {
        const Rare<N>& rare = Any ? columns_.rare(slot_) : nothing_rare<N>;
        const i64 pace = rare.given.pace.raw();
        const u32 life = columns_.life(slot_);
        MotionCounters* const counters = rules_ != nullptr ? &pool_.motions_.counters(slot_) : nullptr;
        i64 phase = rare.progress.phase;
        waited = counters != nullptr && counters->harmless();
        if (waited) pool_.mark(slot_);

        bool moved = false;
        for (i64 time = pace; time != 0;) {
            if (counters != nullptr && phase == 0) {
                counters->waited = counters->delay != 0;
                counters->delay -= counters->waited;
            }
            const i64 until = lesser(phase + time, fine_one);
            if (counters == nullptr || !counters->waited) {
                if (finished == life) {
                    expired = time == pace;
                    break;
                }
                advance(phase, until);
                moved = true;
                finished += until == fine_one;
            }
            if constexpr (!Any) break;
            time -= until - phase;
            phase = until % fine_one;
        }
        waited &= !moved;
        if (Any && phase != rare.progress.phase) {
            columns_.make_rare(slot_).progress.phase = static_cast<u32>(phase);
            pool_.mark(slot_);
        }
    }

    /// Makes the part of a move between two times.
    SALVO_INLINE void advance(i64 start, i64 end) noexcept {
        if (start == 0) {
            ++begun_;
            if (Any && columns_.is_laser(slot_) && !columns_.is_beam(slot_)) columns_.lasers.extend_trail(slot_, to);
        }
        if (Any && end - start != fine_one) return advance_part(Fixed::from_raw(start), Fixed::from_raw(end));
        if (rules_ != nullptr) pool_.motions_.advance_one(slot_, goal_);
        to = rules_ != nullptr ? whole(pool_.motions_.state(slot_).pos) : to + columns_.records[slot_].vel;
    }

    SALVO_NOINLINE void advance_part(Fixed start, Fixed end) noexcept {
        if (rules_ != nullptr) return edit([&](MotionState<N>& state) { rules_->advance(state, goal_, start, end); });
        const Vec<N> vel = columns_.records[slot_].vel;
        to += make_vec<N>([&](std::size_t k) { return (end * vel[k]).round() - (start * vel[k]).round(); });
    }

    template <class Change>
    void edit(Change change) noexcept {
        pool_.motions_.edit(slot_, [&](MotionState<N>& state, const MotionRules<N>& /*rules*/) { change(state); });
        to = whole(pool_.motions_.state(slot_).pos);
    }

    SALVO_NOINLINE void shift(const Fine<N>& by) noexcept {
        edit([&](MotionState<N>& state) {
            for (std::size_t k = 0; k < N; ++k) state.pos[k] = placed(state.pos[k], by[k]);
        });
    }

    SALVO_NOINLINE void apply_rare_rules(const Span<N>& bounds) noexcept {
        const Vec<N> origin = from;
        if (const Vec<N> muzzle = columns_.rare(slot_).given.muzzle; muzzle != Vec<N>{} && !waited) {
            from -= muzzle;
            columns_.make_rare(slot_).given.muzzle = {};
            pool_.mark(slot_);
        }
        if (rules_ != nullptr && !waited && !bounds.contains(to) && !bounds.empty() && !columns_.is_beam(slot_)) {
            if (rules_->given.edge == EdgeRule::wrap) wrap(bounds, origin);
            if (rules_->given.edge == EdgeRule::bounce) bounce(bounds);
        }
        if (!fits_one_step(from, to)) from = to;
    }

    /// A shot wraps on the tick after it has crossed, and then sweeps that crossing again from the other side. So it
    /// misses nothing at either edge.
    void wrap(const Span<N>& bounds, Vec<N> origin) noexcept {
        const Fine<N> vel = pool_.fine_vel(slot_), step = widened<i64, N>(to) - widened<i64, N>(origin);
        const Fine<N> laps = make_axes<N>([&](std::size_t k) {
            const bool flies_in = pool_.options_.fly_in && (to[k] < bounds.min[k] ? vel[k] > 0 : vel[k] < 0);
            if (flies_in || (greater(origin[k], to[k]) >= bounds.min[k] && lesser(origin[k], to[k]) < bounds.max[k]))
                return i64{0};
            const i64 width = i64{bounds.max[k]} - bounds.min[k], past = i64{origin[k]} - bounds.min[k];
            return past - (past % width + width) % width;
        });
        if (is_zero(laps)) return;
        // In two halves, since the whole may not fit.
        const Fine<N> half = make_axes<N>([&](std::size_t k) { return -laps[k] * (fine_one / 2); });
        shift(half);
        shift(half);
        from = make_vec<N>([&](std::size_t k) { return saturate(to[k] - 2 * step[k]); });
        columns_.lasers.drop_trail(slot_);
    }

    void bounce(const Span<N>& bounds) noexcept {
        for (std::size_t k = 0; k < N; ++k) {
            const i32 edge = clamped(to[k], bounds.min[k], bounds.max[k] - 1);
            const Fixed speed = Fixed::from_raw(pool_.fine_vel(slot_)[k]);
            if (edge == to[k] || (edge < to[k] ? speed <= Fixed{} : speed >= Fixed{})) continue;
            Fine<N> normal;
            normal[k] = edge < to[k] ? -heading_one : heading_one;
            const Rebound<N> meeting = pool_.against(slot_, {normal});
            if (!meeting.rests()) {
                if (pool_.bounces(slot_) == 0) continue;
                pool_.spend_bounce(slot_);
            }
            edit([&](MotionState<N>& state) {
                const Fixed past = Fixed::from_raw(state.pos[k]) - Fixed{edge};
                rules_->redirect(state,
                                 meeting.velocity_put_back(greater(past, -past), columns_.rare(slot_).own_time()));
                state.pos[k] = edge * fine_one;
            });
        }
    }

    SALVO_NOINLINE void place_laser() noexcept {
        if (columns_.is_beam(slot_) && !waited)
            columns_.lasers.move_beam(slot_, to, to + whole_along(pool_.heading(slot_), columns_.extras[slot_].length),
                                      begun_);
        columns_.measure(slot_, to);
        pool_.mark(slot_);
    }

    PoolState<N>& pool_;
    ShotColumns<N>& columns_;
    u32 slot_;
    const MotionRules<N>* rules_;  ///< Null for a straight shot.
    std::optional<Goal<N>> goal_;
    u32 begun_ = 0;  ///< The moves that it has begun.
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
