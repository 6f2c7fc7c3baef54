// Finds the shots of two sides that meet, in order, and in memory that does not grow with the number of pairs.
//
// Usually every meeting is listed and sorted. Where two volleys meet there are too many for that, and most come to
// nothing, since a shot has ended by then. So a Melee finds only the earliest, and then looks among the shots left.
#pragma once

#include "../core/sort.hpp"
#include "broad/box_index.hpp"
#include "broad/shot_culler.hpp"
#include "broad/walk.hpp"
#include "clash.hpp"

#include <functional>
#include <memory>
#include <tuple>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Calls `visit(batch)` with the shots of a side that a culler keeps, until that gives false. Says whether it reached
/// the end.
template <std::size_t N>
bool each_batch_of(const ClashSide<N>& side, ShotCuller<N> culler, auto visit) {
    const auto take = [&](BoxBatch<N>& batch) {
        for (const u32 i : SetBits{batch.members}) batch.members ^= u64{!side.has(batch.names[i])} << i;
        return visit(batch);
    };
    return culler.each_batch(typename ShotCuller<N>::Take(&take));
}

/// Replaces the lists with the slot and the swept box of each shot of a side, in slot order.
template <std::size_t N>
void list_side(const ClashSide<N>& side, OccupancyGrid<N>& grid, Scratch<u32>& members, Scratch<Span<N>>& boxes) {
    members.clear();
    boxes.clear();
    each_batch_of(side, ShotCuller<N>(side.pool, grid), [&](const BoxBatch<N>& batch) {
        for (const u32 i : SetBits{batch.members}) {
            Span<N> box = batch.box(i);  // at the last coordinate it has saturated, and would be empty
            box.min = make_vec<N>([&](std::size_t k) { return lesser(box.min[k], INT32_MAX - 1); });
            boxes.push(box);
            members.push(batch.names[i]);
        }
        return true;
    });
}

/// A copy of both sides, from which their meetings can be found a few at a time, while clashes change the pools.
template <std::size_t N>
class Melee {
public:
    using Visit = FunctionRef<void(const Meeting<N>&)>;

    void assign(const ClashSide<N>& ours, const ClashSide<N>& theirs, OccupancyGrid<N>& grid) {
        ours_.assign(ours, theirs, grid);
        theirs_.assign(theirs, ours, grid);
        index_.assign(theirs_.boxes.all(), nullptr);
    }

    /// Visits in order the meetings of shots that are both still live.
    void each(const PoolState<N>& ours, const PoolState<N>& theirs, Visit visit) {
        const auto is_live = [&](u32 a, u32 b) {
            return ours.ids().contains(ours_.fighters[a].id) && theirs.ids().contains(theirs_.fighters[b].id);
        };
        // If few clashes end a shot, each round takes more, so that there are few rounds.
        std::size_t room = room_a_shot * (ours_.members.size() + theirs_.members.size());
        const auto offer = [&](const Meeting<N>& meeting) {
            room += 2;
            visit(meeting);
        };
        // A round goes through the pairs in slot order. So it can offer those of its first instant as it finds them.
        Turn horizon = never;
        for (Turn first{}; first < never; first = limit_) {
            limit_ = horizon;
            turns_.clear();
            for (u32 a = 0; a < ours_.members.size(); ++a) {
                if (!ours.ids().contains(ours_.fighters[a].id)) continue;
                list_rivals(a, theirs);
                for (u32* end = rivals_.data() + rivals_.size(); end != rivals_.data();) {
                    std::pop_heap(rivals_.data(), end--, std::greater<>());
                    const u32 b = *end;
                    const std::optional<Meeting<N>> meeting = is_live(a, b) ? meeting_at(a, b) : std::nullopt;
                    if (!meeting) continue;
                    const Turn turn{meeting->time.raw(), a, b};
                    if (turn < first || !(turn < limit_)) continue;
                    turn.time == first.time ? offer(*meeting) : keep(turn, room);
                    if (!ours.ids().contains(meeting->shot)) break;
                }
            }
            sort_long(turns_.all());
            for (const Turn& turn : turns_.all())
                if (is_live(turn.a, turn.b))
                    if (const std::optional<Meeting<N>> meeting = meeting_at(turn.a, turn.b)) offer(*meeting);
            // After a round that was full, the next is likely to fill as fast, and need not look much farther.
            const i64 likely = limit_.time + (limit_.time - first.time) * 3 / 2 + 1;
            horizon = limit_ < horizon ? Turn{lesser(likely, never.time), 0, 0} : never;
        }
    }

private:
    static constexpr std::size_t room_a_shot = 32;

    /// A meeting's place in the order.
    struct Turn {
        i64 time;
        u32 a, b;  ///< In the lists of the two sides.

        friend bool operator<(const Turn& one, const Turn& other) noexcept {
            return std::tie(one.time, one.a, one.b) < std::tie(other.time, other.a, other.b);
        }
    };
    static constexpr Turn never{fine_one + 1, 0, 0};

    /// Enough of a shot to rule out most meetings.
    struct Fighter {
        ShotId id;
        bool on_both_sides;
        Vec<N> from, step;
        Axes<i64, N> half;  ///< That of a box which holds it all along its step.
    };

    struct Side {
        Scratch<u32> members;
        Scratch<Span<N>> boxes;
        Scratch<Fighter> fighters;
        Scratch<Hitbox<N>> hitboxes;
        Scratch<Laser<N>> lasers;
        Scratch<Vec<N>> points;

        void assign(const ClashSide<N>& side, const ClashSide<N>& other, OccupancyGrid<N>& grid) {
            list_side(side, grid, members, boxes);
            std::size_t laser_count = 0, point_count = 0;
            side.pool.columns().lasers.members().each([&](u32 slot) {
                ++laser_count;
                point_count += side.pool.columns().lasers[slot].count;
            });
            fighters.clear();
            hitboxes.clear();
            lasers.clear();
            points.clear();
            lasers.room(laser_count);
            points.room(point_count);
            for (const u32 slot : members.all()) {
                Hitbox<N> hitbox(side.pool, slot);
                hitbox.detach(lasers, points);
                hitboxes.push(hitbox);
                fighters.push(fighter_of(hitbox, &side.pool == &other.pool && other.has(slot)));
            }
        }
    };

    /// A laser may be anywhere, and so may a shot whose step is long enough to overflow `may_meet_by`.
    [[nodiscard]] static Fighter fighter_of(const Hitbox<N>& hitbox, bool on_both_sides) noexcept {
        const SweptShot<N>& shot = hitbox.swept();
        const Vec<N> step = shot.to - shot.from;
        if (hitbox.is_laser() || !on_all_axes<N>([&](std::size_t k) { return magnitude(step[k]) < 1U << 29; }))
            return {hitbox.id(), on_both_sides, {}, {}, make_axes<N>([](std::size_t) { return i64{1} << 33; })};
        return {hitbox.id(), on_both_sides, shot.from, step, margin_of(shot)};
    }

    [[nodiscard]] static bool may_meet_by(const Fighter& one, const Fighter& other, i64 time) noexcept {
        return on_all_axes<N>([&](std::size_t k) {
            const i64 gap = i64{other.from[k]} - one.from[k], reach = one.half[k] + other.half[k];
            const i64 later = gap + ((i64{other.step[k]} - one.step[k]) * time >> 32);
            return lesser(gap, later) <= reach && greater(gap, later) >= -reach;
        });
    }

    /// Lists the live shots that one of ours may meet in this round. They are a heap, since it seldom outlives many.
    void list_rivals(u32 a, const PoolState<N>& theirs) {
        const Fighter& own = ours_.fighters[a];
        rivals_.clear();
        index_.each_in(ours_.boxes[a], all_layers, [&](u32 b) {
            const Fighter& rival = theirs_.fighters[b];
            // Two shots that are each on both sides come up twice.
            if (own.on_both_sides && rival.on_both_sides && rival.id <= own.id) return;
            if (theirs.ids().contains(rival.id) && may_meet_by(own, rival, limit_.time)) rivals_.push(b);
        });
        std::make_heap(rivals_.data(), rivals_.data() + rivals_.size(), std::greater<>());
    }

    [[nodiscard]] std::optional<Meeting<N>> meeting_at(u32 a, u32 b) const noexcept {
        return meeting_between(ours_.hitboxes[a], theirs_.hitboxes[b]);
    }

    /// Once there are too many, it leaves the later half for another round.
    void keep(const Turn& turn, std::size_t room) {
        turns_.push(turn);
        if (turns_.size() < 2 * room) return;
        Turn* const middle = turns_.data() + room;
        std::nth_element(turns_.data(), middle, turns_.data() + turns_.size());
        limit_ = *middle;
        turns_.end_at(middle);
    }

    Side ours_, theirs_;
    BoxIndex<N> index_;  ///< Of theirs.
    Scratch<u32> rivals_;
    Scratch<Turn> turns_;
    Turn limit_{};  ///< The first that is left for the next round.
};

template <std::size_t N>
class MeetingFinder {
public:
    /// Looks for meetings of a shot of `ours` with one of `theirs`, and says whether there are any.
    bool find(const ClashSide<N>& ours, const ClashSide<N>& theirs) {
        list_side(ours, grid_, slots_, boxes_);
        index_.assign(boxes_.all(), nullptr, theirs.pool.ids().size());

        const std::size_t most = 1024 + 2 * (slots_.size() + theirs.pool.ids().size());
        meetings_.clear();
        const auto meet_all = [&](const BoxBatch<N>& batch) {
            pairs_.clear();
            index_.find_on_any_layer(batch, pairs_);
            for (const Hit pair : pairs_.fresh.all()) {
                meet(ours, slots_[pair.b], theirs, batch.names[pair.a]);
                if (meetings_.size() > most) return false;
            }
            return true;
        };
        all_listed_ = each_batch_of(theirs, ShotCuller<N>(theirs.pool, boxes_.all(), grid_), meet_all);
        if (all_listed_) {
            sort_long(meetings_.all());
        } else {
            if (!melee_) melee_ = std::make_shared<Melee<N>>();
            melee_->assign(ours, theirs, grid_);
        }
        return meetings_.size() != 0;
    }

    /// Calls `visit(meeting)` for them in order, as they were at `find`. It may leave out those of a shot that has
    /// ended.
    void each(const ClashSide<N>& ours, const ClashSide<N>& theirs, auto visit) {
        if (!all_listed_) return melee_->each(ours.pool, theirs.pool, typename Melee<N>::Visit(&visit));
        for (const Meeting<N>& meeting : meetings_.all()) visit(meeting);
    }

private:
    void meet(const ClashSide<N>& ours, u32 a, const ClashSide<N>& theirs, u32 b) {
        // In one pool, two shots that are each on both sides come up twice.
        if (&ours.pool == &theirs.pool && (a == b || (b < a && ours.has(b) && theirs.has(a)))) return;
        if (const std::optional<Meeting<N>> meeting = meeting_between<N>({ours.pool, a}, {theirs.pool, b}))
            meetings_.push(*meeting);
    }

    Scratch<Span<N>> boxes_;
    Scratch<u32> slots_;
    BoxIndex<N> index_;
    OccupancyGrid<N> grid_;
    PairList pairs_;
    Scratch<Meeting<N>> meetings_;
    bool all_listed_ = true;
    std::shared_ptr<Melee<N>> melee_;  ///< It is not shared. This way only a game that clashes compiles its destructor.
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
