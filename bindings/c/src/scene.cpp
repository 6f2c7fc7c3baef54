// Scenes, and the questions that they answer.
#include "common.hpp"

using namespace salvo;
using namespace salvo::detail::c;

namespace {

salvo_status on_scene(const char* function, salvo_scene scene, const auto& work) noexcept {
    return run_on<Scene<2>, Scene<3>>(function, scene, "scene", work);
}

void give_indices(std::span<const u32> indices, const u32** found, u32* count) noexcept {
    *found = indices.data();
    *count = static_cast<u32>(indices.size());
}

}  // namespace

salvo_status salvo_scene_create(uint32_t dimensions, salvo_scene* scene) {
    return run(__func__, [&](Call& call) {
        if (!valid_dimensions(call, dimensions) || !call.has(scene, "scene")) return;
        dimensions == 2 ? create(Scene<2>(), scene) : create(Scene<3>(), scene);
    });
}

salvo_status salvo_scene_set_targets(salvo_scene scene, const salvo_target* targets, uint32_t count) {
    return on_scene(__func__, scene, [&]<std::size_t N>(Call& call, Scene<N>& world, Object& object) {
        const auto list = read_targets<N>(call, object, targets, count);
        if (call.ok()) world.set_targets(list);
    });
}

salvo_status salvo_scene_set_fixed(salvo_scene scene, const salvo_target* targets, uint32_t count) {
    return on_scene(__func__, scene, [&]<std::size_t N>(Call& call, Scene<N>& world, Object& object) {
        const auto list = read_targets<N>(call, object, targets, count);
        if (call.ok()) world.set_fixed(list);
    });
}

salvo_status salvo_scene_set_tiles(salvo_scene scene, const salvo_vec* origin, const salvo_vec* tile_size,
                                   const salvo_vec* cells, const uint8_t* kinds, size_t size) {
    return on_scene(__func__, scene, setting_tiles(origin, tile_size, cells, kinds, size));
}

salvo_status salvo_scene_set_tile(salvo_scene scene, const salvo_vec* cell, uint32_t kind) {
    return on_scene(__func__, scene, setting_tile(cell, kind));
}

salvo_status salvo_scene_set_kind(salvo_scene scene, uint32_t kind, uint32_t role, uint32_t layers) {
    return on_scene(__func__, scene, setting_kind(kind, role, layers));
}

salvo_status salvo_scene_scroll(salvo_scene scene, const salvo_vec* offset, const salvo_vec* moved) {
    return on_scene(__func__, scene, [&]<std::size_t N>(Call& call, Scene<N>& world, Object&) {
        const Vec<N> to = read<N>(call, offset, "offset"), by = read<N>(call, moved, "moved");
        if (call.ok()) call.accept(world.scroll(to, by));
    });
}

salvo_status salvo_scene_cells(salvo_scene scene, const uint32_t* indices, uint32_t count, salvo_vec* cells) {
    return on_scene(__func__, scene, [&](Call& call, auto& world, Object&) {
        call.list(indices, count, "indices");
        for (salvo_vec& out : call.list(cells, count, "cells")) {
            const auto cell = world.cell(*indices++);
            out = cell ? to_c(*cell) : salvo_vec{-1, -1, -1};
        }
    });
}

salvo_status salvo_scene_nearest(salvo_scene scene, const salvo_vec* point, int32_t reach, uint32_t layers,
                                 uint32_t most, const uint32_t** found, uint32_t* count) {
    return on_scene(__func__, scene, [&]<std::size_t N>(Call& call, Scene<N>& world, Object& object) {
        const Vec<N> from = read<N>(call, point, "point");
        if (!wants_list(call, found, count)) return;
        std::vector<u32>& room = object.list<u32>();
        room.resize(detail::lesser(most, detail::SceneAccess::state(world).listed()));
        give_indices(world.nearest(room, from, reach, layers), found, count);
    });
}

salvo_status salvo_scene_within(salvo_scene scene, const salvo_target* area, const uint32_t** found, uint32_t* count) {
    return on_scene(__func__, scene, [&]<std::size_t N>(Call& call, Scene<N>& world, Object& object) {
        const Target<N> shape = read<N>(call, read_one(call, area, "area"));
        if (wants_list(call, found, count)) give_indices(world.within(object.list<u32>(), shape), found, count);
    });
}

salvo_status salvo_scene_blast(salvo_scene scene, const salvo_vec* center, int32_t radius, uint32_t layers,
                               const uint32_t** found, uint32_t* count) {
    return on_scene(__func__, scene, [&]<std::size_t N>(Call& call, Scene<N>& world, Object& object) {
        const Vec<N> from = read<N>(call, center, "center");
        if (wants_list(call, found, count))
            give_indices(world.blast(object.list<u32>(), from, radius, layers), found, count);
    });
}

salvo_status salvo_scene_sees(salvo_scene scene, const salvo_vec* from, const salvo_vec* to, uint32_t count,
                              uint32_t layers, bool* clear) {
    return on_scene(__func__, scene, seeing(from, to, count, layers, clear));
}

salvo_status salvo_scene_cast(salvo_scene scene, const salvo_shot* rays, uint32_t ray_count,
                              const salvo_strike** strikes, uint32_t* count) {
    return on_scene(__func__, scene, [&]<std::size_t N>(Call& call, Scene<N>& world, Object& object) {
        const auto shots = read_all<N>(call, object, rays, ray_count, "rays");
        if (!wants_list(call, strikes, count)) return;
        std::vector<Strike<N>>& all = object.list<Strike<N>>();
        for (u32 i = 0; i < shots.size(); ++i)
            cast(shots[i], world, [&](const Strike<N>& strike) { all.emplace_back(strike).shot.index = i; });
        object.give_list(all, strikes, count, [&](const Strike<N>& strike) { return to_c(strike, world); });
    });
}
