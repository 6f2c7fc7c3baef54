// Where one tick takes one shot: through its delay and its moves at its own pace, along with its goal, and off the
// edges.
#pragma once

#include "../motion/guided.hpp"
#include "bouncer.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// What a shot has done in one tick.
template <std::size_t N>
struct Move {
    Vec<N> from, to;       ///< What it sweeps.
    u32 finished = 0;      ///< The moves that it has completed, which is 1 at a pace of 1.
    bool expired = false;  ///< Whether it had no life left, and so has not moved.
    bool waited = false;   ///< Whether the tick has ended within its delay, and it has made no move.
};

/// Plays a tick for one shot. That changes its motion, progress and laser, and leaves its track, life and alarm to the
/// Stepper. `advance` has the whole rule, and the two forms before it give just what that would.
template <std::size_t N>
class ShotMover {
public:
    /// A shot is `ahead` if its table has taken the step that this is to finish.
    ShotMover(PoolState<N>& pool, u32 slot, bool ahead = false) noexcept
        : pool_(pool), columns_(pool.columns_), slot_(slot), ahead_(ahead),
          move_{columns_.pos(slot), columns_.pos(slot)} {}

    /// For a shot that has no motion, and is no laser.
    [[nodiscard]] Move<N> advance_straight() noexcept {
        count_real_time();
        spend_time(nullptr, [&](Fixed start, Fixed end) { fly_straight(start, end); });
        if (move_.expired) return move_;
        leave_muzzle();
        limit_sweep();
        return move_;
    }

    /// For a shot that has a motion with no rare rules and no delay, and has no rare fields or laser.
    [[nodiscard]] Move<N> advance_usual(const Goals<N>& goals) noexcept {
        const MotionRules<N>& rules = pool_.motions_.rules(slot_);
        move_.expired = columns_.life(slot_) == 0;
        if (move_.expired) return move_;
        if (const auto [table, row] = columns_.place(slot_); ahead_)
            move_.to = table.tracks[row / group_size].pos(row, columns_.now + 1);
        else
            fly(rules, rules.has_goal() ? goals.at(rules.given.goal, slot_) : std::nullopt, {}, Fixed{1});
        move_.finished = 1;
        return move_;
    }

    [[nodiscard]] Move<N> advance(const Span<N>& bounds, const Goals<N>& goals) noexcept {
        const MotionRules<N>* const rules = pool_.has_motion(slot_) ? &pool_.motions_.rules(slot_) : nullptr;
        const bool laser = columns_.is_laser(slot_), beam = columns_.is_beam(slot_);
        const Vec<N> origin = move_.from;
        count_real_time();

        std::optional<Goal<N>> goal =
            rules && rules->has_goal() ? goal_for(columns_, slot_, move_.from, *rules, goals) : std::nullopt;
        if (goal) goal->pace = columns_.rare(slot_).pace();
        if (goal && rules->given.attached && columns_.life(slot_) != 0) shift(fine(goal->moved));

        u32 begun = 0;
        spend_time(rules ? &pool_.motions_.counters(slot_) : nullptr, [&](Fixed start, Fixed end) {
            begun += start == Fixed{};
            if (start == Fixed{} && laser && !beam) columns_.lasers.extend_trail(slot_, move_.to);
            if (rules)
                fly(*rules, goal, start, end);
            else
                fly_straight(start, end);
        });
        if (move_.expired) return move_;

        if (!move_.waited) leave_muzzle();
        if (rules && !move_.waited && !beam && !bounds.contains(move_.to) && !bounds.empty()) {
            if (rules->given.edge == EdgeRule::wrap) wrap(bounds, origin);
            if (rules->given.edge == EdgeRule::bounce) bounce(*rules, bounds);
        }
        limit_sweep();
        if (laser) place_laser(begun);
        return move_;
    }

private:
    /// Spends a tick of the shot's own time on its delay and its moves, and calls `fly(start, end)` for each move or
    /// part of one. A move sets the velocity when it begins, and counts toward life and alarm when it ends. So at any
    /// pace, a shot passes through the same points.
    void spend_time(MotionCounters* counters, auto fly) noexcept {
        const Rare<N>& rare = columns_.rare(slot_);
        const i64 pace = rare.pace().raw();
        const u32 life = columns_.life(slot_);
        i64 phase = rare.progress.phase;
        move_.waited = counters != nullptr && counters->harmless();
        if (move_.waited) pool_.mark(slot_);

        for (i64 time = pace; time != 0;) {
            if (counters != nullptr && phase == 0) {
                counters->waited = counters->delay != 0;
                counters->delay -= counters->waited;
            }
            const i64 until = lesser(phase + time, fine_one);
            if (counters == nullptr || !counters->waited) {
                if (move_.finished == life) {
                    move_.expired = time == pace;
                    break;
                }
                fly(Fixed::from_raw(phase), Fixed::from_raw(until));
                move_.waited = false;
                move_.finished += until == fine_one;
            }
            time -= until - phase;
            phase = until % fine_one;
        }
        if (phase == rare.progress.phase) return;
        columns_.make_rare(slot_).progress.phase = static_cast<u32>(phase);
        pool_.mark(slot_);
    }

    void fly_straight(Fixed start, Fixed end) noexcept {
        const Vec<N> vel = columns_.records[slot_].vel;
        const auto part = [&](std::size_t k) { return (end * vel[k]).round() - (start * vel[k]).round(); };
        move_.to += end - start == Fixed{1} ? vel : make_vec<N>(part);
    }

    void fly(const MotionRules<N>& rules, const std::optional<Goal<N>>& goal, Fixed start, Fixed end) noexcept {
        if (end - start != Fixed{1})
            return edit([&](MotionState<N>& state) { rules.advance(state, goal, start, end); });
        edit([&](MotionState<N>& state) {
            if (!std::exchange(ahead_, false)) rules.advance(state, goal);
        });
    }

    /// Counts what a shot's own pace has no bearing on: its re-hits, and the time that its stages are owed.
    void count_real_time() noexcept {
        if (!columns_.is_rare(slot_)) return;
        if (columns_.counts_down(slot_)) {
            columns_.struck.count_down(slot_);
            pool_.mark(slot_);
        }
        const Fixed pace = columns_.rare(slot_).game_pace();
        std::optional<Fixed>& lead = columns_.make_rare(slot_).progress.stages.lead;
        if (!columns_.records[slot_].scripted || (!lead && pace == Fixed{1})) return;
        // Stages that kept real time have just played one tick.
        lead = greater(lead.value_or(Fixed{1}) - pace, -max_pace);
        pool_.news_.may_be_paced = true;
        pool_.mark(slot_);
    }

    void edit(auto change) noexcept {
        pool_.edit_motion(slot_, [&](MotionState<N>& state, const MotionRules<N>& /*rules*/) {
            change(state);
            move_.to = whole(state.pos);
        });
    }

    SALVO_NOINLINE void shift(const Fine<N>& by) noexcept {
        edit([&](MotionState<N>& state) {
            for (std::size_t k = 0; k < N; ++k) state.pos[k] = placed(state.pos[k], by[k]);
        });
    }

    /// A shot's first move is swept from its weapon.
    void leave_muzzle() noexcept {
        const Vec<N> muzzle = columns_.rare(slot_).given.muzzle;
        if (muzzle == Vec<N>{} && !columns_.rare(slot_).progress.carried) return;
        Rare<N>& rare = columns_.make_rare(slot_);
        move_.from -= std::exchange(rare.given.muzzle, {});
        rare.progress.carried &= muzzle != Vec<N>{};
        pool_.mark(slot_);
    }

    /// A sweep that is too long for a track becomes a teleport.
    void limit_sweep() noexcept {
        if (!fits_one_step(move_.from, move_.to)) move_.from = move_.to;
    }

    /// A shot wraps on the tick after it has crossed, and then sweeps that crossing again from the other side. So it
    /// misses nothing at either edge.
    SALVO_COLD void wrap(const Span<N>& bounds, Vec<N> origin) noexcept {
        const Vec<N> to = move_.to;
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
        move_.from = make_vec<N>([&](std::size_t k) { return saturate(move_.to[k] - 2 * step[k]); });
        for (std::size_t k = 0; k < N; ++k)
            if (laps[k] != 0) columns_.lasers.wrap_trail(slot_, k, saturate(i64{bounds.max[k]} - bounds.min[k]));
    }

    SALVO_COLD void bounce(const MotionRules<N>& rules, const Span<N>& bounds) noexcept {
        for (std::size_t k = 0; k < N; ++k) {
            const i32 at = move_.to[k], edge = clamped(at, bounds.min[k], bounds.max[k] - 1);
            const Fixed speed = Fixed::from_raw(pool_.fine_vel(slot_)[k]);
            if (edge == at || (edge < at ? speed <= Fixed{} : speed >= Fixed{})) continue;
            Fine<N> normal;
            normal[k] = edge < at ? -heading_one : heading_one;
            const Rebound<N> meeting = Bouncer<N>(pool_).against(slot_, {normal});
            if (!meeting.rests()) {
                if (pool_.bounces(slot_) == 0) continue;
                Bouncer<N>(pool_).spend_bounce(slot_);
            }
            edit([&](MotionState<N>& state) {
                const Fixed past = Fixed::from_raw(state.pos[k]) - Fixed{edge};
                rules.redirect(state, meeting.velocity_put_back(greater(past, -past), columns_.rare(slot_).own_time()));
                state.pos[k] = edge * fine_one;
            });
        }
    }

    /// The shot has `begun` this many moves in the tick.
    void place_laser(u32 begun) noexcept {
        if (columns_.is_beam(slot_) && !move_.waited) {
            const Vec<N> tip = move_.to + whole_along(pool_.heading(slot_), columns_.extras[slot_].length);
            columns_.lasers.move_beam(slot_, move_.to, tip, begun);
        }
        columns_.measure(slot_, move_.to);
        pool_.mark(slot_);
    }

    PoolState<N>& pool_;
    ShotColumns<N>& columns_;
    u32 slot_;
    bool ahead_;
    Move<N> move_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
