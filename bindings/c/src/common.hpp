// The calls that a world has in common with a pool or a scene. Each function gives the body of one, for `run_on`.
#pragma once

#include "values.hpp"

namespace salvo::detail::c {

// Shots.

template <std::size_t N>
salvo_found found_of(const LiveShot<N>& live) noexcept {
    return {to_c(live.id), live.shot.tag, to_c(live.shot.pos), to_c(live.shot.vel)};
}

inline auto spawning(const salvo_shot* shots, const salvo_motion* motions, u32 count, salvo_id* ids, u32* spawned) {
    return [=]<template <std::size_t> class Kind, std::size_t N>(Call& call, Kind<N>& into, Object& object) {
        const auto moves = read_motions<N>(call, object, motions, count);
        const auto fresh = read_shots<N>(call, object, shots, count);
        if (!call.ok()) return;
        const u32 before = into.size();
        for (u32 i = 0; i < count; ++i) {
            const std::optional<ShotId> id = moves.empty() ? into.spawn(fresh[i]) : into.spawn(fresh[i], moves[i]);
            give(ids, to_c(id.value_or(ShotId{})), i);
        }
        give(spawned, into.size() - before);
    };
}

inline auto despawning(const salvo_id* ids, u32 count, bool* live) {
    return [=](Call& call, auto& shots, Object&) {
        each_id<ShotId>(call, ids, count, live, [&](ShotId id, u32) { return shots.despawn(id).has_value(); });
    };
}

inline auto getting(const salvo_id* ids, u32 count, salvo_shot* shots, salvo_motion* motions, bool* live) {
    return [=]<template <std::size_t> class Kind, std::size_t N>(Call& call, Kind<N>& from, Object&) {
        const u32 shot_size = size_of_items(call, shots, count, "shots"),
                  motion_size = size_of_items(call, motions, count, "motions");
        each_id<ShotId>(call, ids, count, live, [&](ShotId id, u32 i) {
            if (shot_size != 0) write_sized(shots, shot_size, i, to_c(from.get(id).value_or(Shot<N>{})));
            if (motion_size != 0) write_sized(motions, motion_size, i, to_c(from.motion(id).value_or(Motion<N>{})));
            return from.contains(id);
        });
    };
}

inline auto setting(const salvo_id* ids, u32 count, const salvo_shot* shots, const salvo_motion* motions, bool* live) {
    return [=]<template <std::size_t> class Kind, std::size_t N>(Call& call, Kind<N>& into, Object& object) {
        const auto moves = read_motions<N>(call, object, motions, count);
        const auto changed = read_shots<N>(call, object, shots, shots != nullptr ? count : 0);
        each_id<ShotId>(call, ids, count, live, [&](ShotId id, u32 i) {
            Motion<N> motion = moves.empty() ? Motion<N>{} : moves[i];
            const auto replace = [&](Shot<N>& shot) {
                if (changed[i].vel != shot.vel) motion.vel.reset();  // or the one that was read would undo the change
                shot = changed[i];
            };
            if (!changed.empty()) into.update(id, replace);
            if (!moves.empty()) into.set_motion(id, motion);
            return into.contains(id);
        });
    };
}

inline auto steering(const salvo_id* ids, u32 count, const salvo_aim* aim, const i32* speed, bool* live) {
    return [=]<template <std::size_t> class Kind, std::size_t N>(Call& call, Kind<N>& shots, Object&) {
        const auto toward = read<N>(call, read_one(call, aim, "aim"));
        const std::optional<i32> new_speed = speed != nullptr ? std::optional(*speed) : std::nullopt;
        each_id<ShotId>(call, ids, count, live, [&](ShotId id, u32) { return shots.steer(id, toward, new_speed); });
    };
}

inline auto finding(const salvo_target* area, const salvo_found** found, u32* count) {
    return [=]<template <std::size_t> class Kind, std::size_t N>(Call& call, Kind<N>& shots, Object& object) {
        const Target<N> shape = read<N>(call, read_one(call, area, "area"));
        if (wants_list(call, found, count)) object.give_list(shots.within(shape), found, count, found_of<N>);
    };
}

inline auto cancelling(const salvo_target* area, const salvo_found** found, u32* count) {
    return [=]<template <std::size_t> class Kind, std::size_t N>(Call& call, Kind<N>& shots, Object& object) {
        const Target<N> shape = read<N>(call, read_one(call, area, "area"));
        if (wants_list(call, found, count)) object.give_list(shots.cancel(shape), found, count, found_of<N>);
    };
}

/// An empty volley counts as one shot toward the limit.
inline u64 volley_size(const Fire& fire) noexcept {
    return u64{greater<u32>(count_of(fire.pattern), 1)} * greater<u32>(fire.stack.count, 1);
}

/// This one also takes the generator, and a function to call with each new shot.
inline auto shooting(const salvo_emitter* emitters, u32 count, const salvo_shot* shots, const salvo_motion* motions,
                     const salvo_aim* aims, const bool* triggers, salvo_report* report) {
    return [=]<template <std::size_t> class Kind, std::size_t N>(Call& call, Kind<N>& into, Object& object, Rng& rng,
                                                                 auto each) {
        std::vector<Emitter*>& guns = object.list<Emitter*>();
        for (const salvo_emitter handle : call.list(emitters, count, "emitters"))
            guns.push_back(find_as<Emitter>(call, handle, "an emitter"));
        const auto moves = read_motions<N>(call, object, motions, count);
        const auto prototypes = read_shots<N>(call, object, shots, count);
        const auto directions = read_all<N>(call, object, aims, count, "aims");
        const auto pulled = [&](u32 i) { return triggers == nullptr || triggers[i]; };
        for (u32 i = 0; i < count && call.ok(); ++i) {
            call.enter("emitters", i);
            if (Emitter(*guns[i]).tick(pulled(i)) * volley_size(guns[i]->fire) > max_volley)
                call.refuse("", "would fire more than ", max_volley, " shots in one tick");
        }
        if (!call.ok()) return;

        salvo_report total{0, 0, 0, 0, ""};
        for (u32 i = 0; i < count; ++i) {
            const auto shoot = [&](const auto&... motion) {
                return guns[i]->shoot(into, prototypes[i], directions[i], pulled(i), rng, motion..., each);
            };
            const Firing firing = moves.empty() ? shoot() : shoot(moves[i]);
            total.fired += firing.spawned;
            total.refused += firing.refused;
        }
        give(report, total);
    };
}

// The level.

template <std::size_t N>
std::span<const Target<N>> read_targets(Call& call, Object& object, const salvo_target* targets, u32 count) {
    return read_all<N>(call, object, targets, call.at_most(count, most_listed, "count"), "targets");
}

inline std::uint8_t read_kind(Call& call, u32 kind) {
    return static_cast<std::uint8_t>(call.at_most(kind, 255, "kind"));
}

inline auto setting_tiles(const salvo_vec* origin, const salvo_vec* tile_size, const salvo_vec* cells,
                          const std::uint8_t* kinds, std::size_t size) {
    return [=]<template <std::size_t> class Kind, std::size_t N>(Call& call, Kind<N>& level, Object&) {
        const Vec<N> corner = read<N>(call, origin, "origin"), each = read<N>(call, tile_size, "tile_size"),
                     count = read<N>(call, cells, "cells");
        const auto map = call.list(kinds, size, "kinds");
        if (call.ok()) call.accept(level.set_tiles(corner, each, count, map));
    };
}

inline auto setting_tile(const salvo_vec* cell, u32 kind) {
    return [=]<template <std::size_t> class Kind, std::size_t N>(Call& call, Kind<N>& level, Object&) {
        const Vec<N> place = read<N>(call, cell, "cell");
        const std::uint8_t byte = read_kind(call, kind);
        if (call.ok()) call.accept(level.set_tile(place, byte));
    };
}

inline auto setting_kind(u32 kind, u32 role, u32 layers) {
    return [=](Call& call, auto& level, Object&) {
        const std::uint8_t byte = read_kind(call, kind);
        call.at_most(role, SALVO_ROLE_SHIELD, "role");
        if (call.ok()) call.accept(level.set_kind(byte, static_cast<Role>(role), layers));
    };
}

inline auto seeing(const salvo_vec* from, const salvo_vec* to, u32 count, u32 layers, bool* clear) {
    return [=]<template <std::size_t> class Kind, std::size_t N>(Call& call, Kind<N>& level, Object& object) {
        read_points<N>(call, object, from, count, "from");  // only to check them, since the next list replaces this
        const auto ends = read_points<N>(call, object, to, count, "to");
        const std::span<bool> answers = call.list(clear, count, "clear");
        for (u32 i = 0; i < answers.size(); ++i) answers[i] = level.sees(read<N>(call, from[i], ""), ends[i], layers);
    };
}

// Drawing.

/// Gives room for `needed` items, or fails the call and gives none.
template <class Item>
std::span<Item> room_for(Call& call, std::size_t needed, void* start, std::size_t size, u32* count) {
    call.list(static_cast<std::byte*>(start), size, "buffer");
    if (reinterpret_cast<std::uintptr_t>(start) % alignof(Item) != 0)
        call.refuse("buffer", "is not aligned for floats");
    if (!call.has(count, "count")) return {};
    *count = static_cast<u32>(needed);
    if (needed <= size / sizeof(Item)) return {static_cast<Item*>(start), needed};
    call.fail(SALVO_ERROR_BUFFER, "buffer", "has ", size, " bytes, and needs ", u64{needed} * sizeof(Item));
    return {};
}

template <class Item>
void give_ids_of_c(std::span<Item> items) noexcept {
    for (Item& item : items) item.id.generation = to_c(item.id).generation;
}

template <std::size_t N>
View<N> read_view(Call& call, const salvo_view* view) {
    const salvo_view given = read_one(call, view, "view");
    if (!std::isfinite(given.alpha) || !std::isfinite(given.scale)) call.refuse("", "needs a finite alpha and scale");
    return {given.alpha, given.scale, read<N>(call, given.origin, "origin")};
}

inline auto drawing_sprites(const salvo_view* view, void* buffer, std::size_t size, u32* count) {
    return [=]<template <std::size_t> class Kind, std::size_t N>(Call& call, Kind<N>& shots, Object&) {
        const View<N> seen = read_view<N>(call, view);
        const auto room = room_for<Sprite<N>>(call, shots.size(), buffer, size, count);
        if (!room.empty()) shots.draw(room, seen);
    };
}

}  // namespace salvo::detail::c
