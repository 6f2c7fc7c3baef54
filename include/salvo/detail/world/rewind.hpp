// Lag compensation: plays shots against the bodies as they were, in the level as it is.
#pragma once

#include "world_state.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
struct Rewind {
    /// How many ticks ago a tick is, if the world has it.
    static Result<u32> ticks_since(const WorldState<N>& world, u64 tick) {
        const u64 now = world.basics.ticks, earliest = world.earliest_tick();
        if (tick >= earliest && tick <= now) return static_cast<u32>(now - tick);
        return Error{words("the world has the ticks from ", earliest, " to ", now, ", and not ", tick,
                           world.parts.history == 0 ? "; give it a WorldSettings::history" : "")};
    }

    static void backdate(WorldState<N>& world, ShotId shot, u32 ticks) {
        std::vector<LateShot>& late = world.parts.late;
        auto place = late.begin() + static_cast<std::ptrdiff_t>(world.parts.place_among_late(shot));
        if (ticks == 0) return;
        if (place == late.end() || place->shot != shot) place = late.insert(place, {shot});
        place->ticks = lesser(place->ticks + ticks, longest_history);
        world.code.catch_up = catch_up;
    }

    /// The bodies as they stood once the world had played all but this many of its ticks.
    static u32 cast(const WorldState<N>& world, u32 ago, const Shot<N>& shot,
                    FunctionRef<void(const StrikeEvent<N>&)> take);

    /// See WorldCode. The present tick is in the history already, if there is one.
    static void catch_up(WorldState<N>& world, Answerer<N> answer);

private:
    /// With no such tick, as in a client's world, it takes the bodies as they stood before the earliest.
    static const PastTick<N>& recall(const WorldState<N>& world, std::size_t from_last) {
        PastTick<N>& then = world.past_space.template as<PastTick<N>>();
        const std::vector<std::shared_ptr<PastTick<N>>>& past = world.past;
        const PastTick<N>* const kept =
            past.empty() ? nullptr : past[past.size() - 1 - lesser(from_last, past.size() - 1)].get();
        then.pace = kept != nullptr ? kept->pace : world.basics.pace;
        then.bodies.copy_without_level(kept != nullptr ? kept->bodies : world.bodies);
        if (from_last >= past.size()) then.bodies.undo_tick();
        then.bodies.index().refresh(false);
        then.bodies.targets().share_level(world.bodies.targets());
        return then;
    }

    static void play_alone(WorldState<N>& world, const PastTick<N>& then, ShotId id, const StrikeFilter<N>& filter) {
        PoolState<N>& pool = world.pool();
        const SceneState<N>& scene = then.bodies.targets();
        if (pool.has_motion(id.index))
            Homing<N>(pool, then.bodies).guide(id.index, [&](u32 slot, Cause cause) { world.end_shot(slot, cause); });
        if (!pool.ids().contains(id)) return;

        const auto find = [&](const Seeker<N>& seeker) { return find_goal(scene, seeker); };
        const CaughtUp<N> played =
            PoolAccess<N>::stepper(world.shots)
                .step_alone(pool, id.index, world.basics.bounds, {{}, decltype(Goals<N>::among_targets)(&find)});
        if (played.ended) return world.log.add(pool, *played.ended);
        if (played.alarm) world.log.alarms.push(event_of(pool, id.index));
        PoolAccess<N>::collider(world.shots).collide_alone(pool, id.index, scene, filter);
    }
};

template <std::size_t N>
u32 Rewind<N>::cast(const WorldState<N>& world, u32 ago, const Shot<N>& shot,
                    FunctionRef<void(const StrikeEvent<N>&)> take) {
    const Bodies<N>& then = recall(world, ago).bodies;
    const auto ask = [&](const StrikeEvent<N>& strike) {
        return strike.body && !world.bodies.has(strike.body) ? Answer<N>::pass() : Answer<N>{};
    };
    const u32 count = world.cast(then, shot, Answerer<N>(&ask), take);
    then.targets().release_level();
    return count;
}

template <std::size_t N>
void Rewind<N>::catch_up(WorldState<N>& world, Answerer<N> answer) {
    // An answer may backdate more, and those wait for the next tick.
    auto& lists = world.late_space.template as<std::pair<Scratch<LateShot>, Scratch<ShotId>>>();
    Scratch<LateShot>& late = lists.first;
    Scratch<ShotId>& due = lists.second;
    late.clear();
    u32 most = 0;
    for (const LateShot& one : world.parts.late) {
        late.push(one);
        most = greater(most, one.ticks);
    }
    world.parts.late.clear();

    world.pool().code().copy_pool = Collider<N>::copy_pool;
    for (u32 ago = most; ago != 0; --ago) {
        const PastTick<N>& then = recall(world, ago);
        world.zones.find(then.bodies);
        due.clear();
        for (const LateShot& one : late.all())
            if (one.ticks >= ago && world.shots.contains(one.shot)) due.push(one.shot);
        for (const ShotId shot : due.all()) world.zones.set_pace(world.pool(), then.bodies, shot.index, then.pace);
        if (!world.parts.regions.empty()) world.code.find_entries(world, then.bodies, ago, due.all());
        const auto play = [&](const StrikeFilter<N>& filter) {
            for (const ShotId shot : due.all())
                if (world.shots.contains(shot)) play_alone(world, then, shot, filter);
        };
        world.take_strikes(then.bodies, ago, answer, FunctionRef<void(const StrikeFilter<N>&)>(&play));
        then.bodies.targets().release_level();
    }
    world.bodies.index().refresh(false);
    world.zones.find(world.bodies);
    for (const LateShot& one : late.all())
        if (world.shots.contains(one.shot))
            world.zones.set_pace(world.pool(), world.bodies, one.shot.index, world.basics.pace);
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template struct Rewind<2>;
SALVO_INSTANTIATE template struct Rewind<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
