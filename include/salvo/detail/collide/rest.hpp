// Shots that lie at rest on the level, and so need no contacts.
//
// Such a shot is a fixed point of its tick: a step takes it a little way into the ground, and a collision puts it back,
// to the bit and with no strike. Once that has been seen, a collision only has to undo the step, for as long as:
//
// - the level is the same, and has put the shot back after every step;
// - nothing has woken or edited the shot, which takes its row out of those that are `resting`;
// - none of the scene's own targets is near it, nor any part of the level that moves;
// - the game has no `accept` or terrain function, either of which might answer otherwise.
//
// So nothing here knows what the level is made of. Which shots are resting is not state.
#pragma once

#include "broad/broad_phase.hpp"
#include "legs.hpp"

#define SALVO_KERNELS "../collide/rest.inl"
#include "../simd/each_back_end.inl"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A collision calls `put_back`, then `watch` before it offers any contacts, and then `find`.
template <std::size_t N>
class Rest {
public:
    /// Undoes the step of each shot that is still at rest, and gives the rows that are left to collide.
    Rows put_back(PoolState<N>& pool, const SceneState<N>& scene, BroadPhase<N>& broad_phase) {
        watched_.clear();
        watches_ = !pool.motions().unused() && scene.terrain().layers() == 0;
        ShotColumns<N>& columns = pool.columns_;
        ShotTable<N>& falling = columns.table(MotionKind::falling);
        ShotTable<N>& general = columns.table(MotionKind::general);
        if (!watches_ || falling.resting.blocks() + general.resting.blocks() == 0 ||
            !holds(pool.rest_, scene, columns.now - 1))
            return Rows::all;

        const auto disturb = [&](u32 slot) { columns.place(slot).table.resting.remove(columns.place(slot).row); };
        if (scene.moving().size() != 0)
            broad_phase.each_resting_near(pool, scene.moving(), pool.rest_.margin, FunctionRef<void(u32)>(&disturb));
        // A falling row has kept the heading that it had while it was still.
        general.resting.each([&](u32 row) {
            write_axes(general.states[row / group_size].heading, row % group_size, heading_of(vel_in(general, row)));
        });
        for (ShotTable<N>* table : {&falling, &general}) SALVO_DISPATCH(undo_steps(*table, columns.now));
        pool.rest_.tick = columns.now;
        ++pool.edits_;
        return Rows::awake;
    }

    /// Notes each shot that is about to meet something solid, and may have begun its step still.
    void watch(const PoolState<N>& pool, std::span<const Contact<N>> contacts) {
        for (std::size_t i = 0; watches_ && i < contacts.size(); ++i) {
            const ShotId id = contacts[i].id;
            if (!is_solid(contacts[i].role) || !pool.has_motion(id.index)) continue;
            const MotionRules<N>& rules = pool.motions().rules(id.index);
            if (is_zero(raw(rules.given.accel)) || rules.has_goal()) continue;
            const auto [table, row] = pool.columns().place(id.index);
            // One that is due would not sleep through its next step.
            if (table.wake_times[row] != static_cast<WakeTime>(pool.columns().now) &&
                (watched_.size() == 0 || watched_.all().back().id != id))
                watched_.push({id, table.wake_times[row], contacts[i].shot.from, pool.state(id.index)});
        }
    }

    /// Has those of them rest that the collision has only put back. Both lists are in slot order.
    void find(PoolState<N>& pool, const SceneState<N>& scene, std::span<const Strike<N>> strikes) {
        watches_ = false;
        for (const Watched& shot : watched_.all()) {
            while (!strikes.empty() && strikes[0].shot.index < shot.id.index) strikes = strikes.subspan(1);
            if ((strikes.empty() || strikes[0].shot != shot.id) && is_put_back(pool, shot))
                try_to_rest(pool, scene, shot);
        }
    }

private:
    /// A shot as its step has left it.
    struct Watched {
        ShotId id;
        WakeTime wake_time;
        Vec<N> from;
        MotionState<N> state;
    };

    [[nodiscard]] static bool holds(const RestingPlace<N>& place, const SceneState<N>& scene, u32 tick) noexcept {
        return place.tick == tick && place.level.matches(scene.level()) && place.offset == scene.offset() &&
               place.moved == scene.moved();
    }

    /// Whether it is just where undoing its step would leave it, and its next step will be the same again.
    [[nodiscard]] static bool is_put_back(const PoolState<N>& pool, const Watched& shot) noexcept {
        const u32 slot = shot.id.index;
        if (!pool.has_motion(slot) || pool.columns().pos(slot) != shot.from || pool.columns().prev(slot) != shot.from)
            return false;
        if (is_zero(shot.state.vel) || !is_safe(shot.state.vel) || !is_safe(shot.from)) return false;
        MotionState<N> state = pool.state(slot);
        if (state != MotionState<N>{plus(shot.state.pos, shot.state.vel, -1), {}, heading_of(shot.state.vel)})
            return false;
        pool.motions().rules(slot).advance(state, std::nullopt);
        return state == shot.state;
    }

    static void try_to_rest(PoolState<N>& pool, const SceneState<N>& scene, const Watched& shot) {
        ShotColumns<N>& columns = pool.columns_;
        const u32 slot = shot.id.index;
        // Among walls that are still, a leg that begins with a rest is no quicker than the step, but for rounding.
        i64 leg = 16;
        for (std::size_t k = 0; k < N; ++k) leg += 2 * static_cast<i64>(magnitude(whole(shot.state.vel)[k]));
        const i32 margin = saturate(leg * (most_bounces_a_step + 1));
        bool is_alone = true;
        scene.each_in(columns.path(slot).swept().grown(margin), columns.layers(slot), [&](u32 index) {
            is_alone &= index >= scene.moving().extent() && scene[index].moved == Vec<N>{};
        });
        // The index of a part of the level changes with the number of targets, and so does what remembering it means.
        for (const Key key : columns.struck[slot].keys) is_alone &= (key & key_is_given) != 0 || scene.moving().lasts();
        if (!is_alone) return;

        if (!holds(pool.rest_, scene, columns.now)) {
            for (ShotTable<N>& table : columns.tables) table.resting.clear();
            pool.rest_ = {scene.level(), scene.offset(), scene.moved(), columns.now};
        }
        pool.rest_.margin = greater(pool.rest_.margin, margin);
        const auto [table, row] = columns.place(slot);
        table.wake_times[row] = shot.wake_time;
        table.resting.add(row);
    }

    Scratch<Watched> watched_;
    bool watches_ = false;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
