// Pools: their shots, their tick, and what they strike.
#include "common.hpp"

using namespace salvo;
using namespace salvo::detail::c;

salvo_status salvo_pool_create(const salvo_pool_def* def, salvo_pool* pool) {
    return run(__func__, [&](Call& call) {
        const salvo_pool_def given = read_one(call, def, "def");
        const u32 capacity = call.at_most(given.capacity, detail::most_slots, "capacity");
        const Options options{.motion = given.motion,
                              .keys = call.at_most(given.keys, detail::most_keys, "keys"),
                              .fly_in = given.fly_in,
                              .trail = call.at_most(given.trail, detail::longest_trail, "trail"),
                              .beams = given.beams,
                              .ages = given.ages};
        if (!valid_dimensions(call, given.dimensions) || !call.has(pool, "pool")) return;
        const auto reserved = given.dimensions == 2 ? detail::PoolAccess<2>::reserved : detail::PoolAccess<3>::reserved;
        if (!call.has_memory(reserved(capacity, options))) return;
        given.dimensions == 2 ? create(Shots<2>(capacity, options), pool) : create(Shots<3>(capacity, options), pool);
    });
}

salvo_status salvo_pool_size(salvo_pool pool, uint32_t* size) {
    return on_pool(__func__, pool, [&](Call& call, auto& shots, Object&) {
        if (call.has(size, "size")) *size = shots.size();
    });
}

salvo_status salvo_pool_clear(salvo_pool pool) {
    return on_pool(__func__, pool, [&](Call&, auto& shots, Object&) { shots.clear(); });
}

salvo_status salvo_pool_spawn(salvo_pool pool, const salvo_shot* shots, const salvo_motion* motions, uint32_t count,
                              salvo_id* ids, uint32_t* spawned) {
    return on_pool(__func__, pool, spawning(shots, motions, count, ids, spawned));
}

salvo_status salvo_pool_despawn(salvo_pool pool, const salvo_id* ids, uint32_t count, bool* live) {
    return on_pool(__func__, pool, despawning(ids, count, live));
}

salvo_status salvo_pool_get(salvo_pool pool, const salvo_id* ids, uint32_t count, salvo_shot* shots,
                            salvo_motion* motions, bool* live) {
    return on_pool(__func__, pool, getting(ids, count, shots, motions, live));
}

salvo_status salvo_pool_set(salvo_pool pool, const salvo_id* ids, uint32_t count, const salvo_shot* shots,
                            const salvo_motion* motions, bool* live) {
    return on_pool(__func__, pool, setting(ids, count, shots, motions, live));
}

salvo_status salvo_pool_steer(salvo_pool pool, const salvo_id* ids, uint32_t count, const salvo_aim* aim,
                              const int32_t* speed, bool* live) {
    return on_pool(__func__, pool, steering(ids, count, aim, speed, live));
}

salvo_status salvo_pool_set_pace(salvo_pool pool, const salvo_target* area, double pace) {
    return on_pool(__func__, pool, [&]<std::size_t N>(Call& call, Shots<N>& shots, Object&) {
        const Fixed rate = read(call, pace, "pace");
        if (!call.ok()) return;
        if (area == nullptr) return shots.set_pace(rate);
        const Target<N> shape = read<N>(call, read_one(call, area, "area"));
        if (call.ok()) shots.set_pace(shape, rate);
    });
}

salvo_status salvo_pool_step(salvo_pool pool, const salvo_box* bounds, const salvo_vec* goals, uint32_t count) {
    return on_pool(__func__, pool, [&]<std::size_t N>(Call& call, Shots<N>& shots, Object& object) {
        const Span<N> box = read_bounds<N>(call, bounds);
        const auto points = read_points<N>(call, object, goals, count, "goals");
        if (!call.ok()) return;
        object.strikes = {};
        shots.step(box, points);
    });
}

salvo_status salvo_pool_step_in(salvo_pool pool, const salvo_box* bounds, salvo_scene scene) {
    return on_pool(__func__, pool, [&]<std::size_t N>(Call& call, Shots<N>& shots, Object& object) {
        const Span<N> box = read_bounds<N>(call, bounds);
        const Scene<N>* const world = find_as<Scene<N>>(call, scene, "scene");
        if (!call.ok()) return;
        object.strikes = {};
        shots.step(box, *world);
    });
}

salvo_status salvo_pool_ended(salvo_pool pool, const salvo_ended** ended, uint32_t* count) {
    return on_pool(__func__, pool, [&](Call& call, auto& shots, Object& object) {
        if (!wants_list(call, ended, count)) return;
        object.give_list(shots.ended(), ended, count, [](const auto& shot) {
            return salvo_ended{to_c(shot.id), shot.tag, shot.end == End::expired, to_c(shot.pos), to_c(shot.vel)};
        });
    });
}

salvo_status salvo_pool_alarms(salvo_pool pool, const salvo_id** alarms, uint32_t* count) {
    return on_pool(__func__, pool, [&](Call& call, auto& shots, Object& object) {
        if (wants_list(call, alarms, count))
            object.give_list(shots.alarms(), alarms, count, [](ShotId id) { return to_c(id); });
    });
}

salvo_status salvo_pool_collide(salvo_pool pool, salvo_scene scene, const salvo_strike** strikes, uint32_t* count) {
    return on_pool(__func__, pool, [&]<std::size_t N>(Call& call, Shots<N>& shots, Object& object) {
        const Scene<N>* const world = find_as<Scene<N>>(call, scene, "scene");
        if (!wants_list(call, strikes, count)) return;
        object.strikes = {};
        const std::span<const Strike<N>> struck = shots.collide(*world);
        if constexpr (N == 2) object.strikes = struck;
        object.give_list(struck, strikes, count, [&](const Strike<N>& strike) { return to_c(strike, *world); });
    });
}

salvo_status salvo_pool_clash(salvo_pool pool, salvo_pool other, uint32_t layers, uint32_t other_layers,
                              const salvo_clash** clashes, uint32_t* count) {
    return on_pool(__func__, pool, [&]<std::size_t N>(Call& call, Shots<N>& shots, Object& object) {
        Shots<N>* const others = find_as<Shots<N>>(call, other, "other");
        if (!wants_list(call, clashes, count)) return;
        object.give_list(shots.clash(*others, layers, other_layers), clashes, count, [](const ShotClash<N>& clash) {
            return salvo_clash{.shot = to_c(clash.shot),
                               .other = to_c(clash.other),
                               .tag = clash.tag,
                               .other_tag = clash.other_tag,
                               .gone = clash.gone,
                               .other_gone = clash.other_gone,
                               .contact = to_c(clash.contact),
                               .other_contact = to_c(clash.other_contact),
                               .time = to_c(clash.time)};
        });
    });
}

salvo_status salvo_pool_within(salvo_pool pool, const salvo_target* area, const salvo_found** found, uint32_t* count) {
    return on_pool(__func__, pool, finding(area, found, count));
}

salvo_status salvo_pool_cancel(salvo_pool pool, const salvo_target* area, const salvo_found** found, uint32_t* count) {
    return on_pool(__func__, pool, cancelling(area, found, count));
}
