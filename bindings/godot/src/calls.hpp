// salvo's C calls, in Godot's types. Lengths are still units, and an id is one int.
//
// A call that a user's mistake can fail gives false, 0 or `no_id`, and then `error` says why. Any other throws.
#pragma once

#include "values.hpp"

#include <salvo/salvo.h>

#include <algorithm>
#include <vector>

namespace glue {

using Handle = salvo_handle;
using i32 = std::int32_t;
using i64 = std::int64_t;
using u32 = std::uint32_t;

inline constexpr i64 no_id = -1;

inline void must(salvo_status status) {
    if (status != SALVO_OK) throw std::runtime_error(salvo_error());
}

inline u32 count_of(const auto& list) { return static_cast<u32>(list.size()); }

inline salvo_vec to_vec(Vector2i v) { return {v.x, v.y, 0}; }
inline salvo_vec to_vec(i64 x, i64 y) { return {static_cast<i32>(x), static_cast<i32>(y), 0}; }
inline salvo_box to_box(Rect2i rect) {
    return {to_vec(rect.position), to_vec(i64{rect.position.x} + rect.size.x, i64{rect.position.y} + rect.size.y)};
}
// Saved states hold ids, among which the first is 0. In C that is null, and the first has the last generation.
inline i64 swap_first_id(i64 id) {
    constexpr i64 first_in_c = -(i64{1} << 32);
    return id == 0 || id == first_in_c ? first_in_c - id : id;
}
inline salvo_id to_id(i64 id) {
    return {static_cast<u32>(swap_first_id(id)), static_cast<u32>(swap_first_id(id) >> 32)};
}
inline i64 from_id(salvo_id id) {
    return swap_first_id(static_cast<i64>(std::uint64_t{id.generation} << 32 | id.index));
}

inline std::vector<salvo_vec> to_points(const Ints& pairs) {
    const std::span<const i64> numbers = pairs.items();
    std::vector<salvo_vec> points;
    for (std::size_t i = 0; i + 2 <= numbers.size(); i += 2) points.push_back(to_vec(numbers[i], numbers[i + 1]));
    return points;
}

inline std::string error() { return salvo_error(); }
inline void destroy(Handle object) { must(salvo_destroy(object)); }

inline Handle rng_create(i64 seed) {
    Handle rng = 0;
    must(salvo_rng_create(static_cast<std::uint64_t>(seed), &rng));
    return rng;
}

// Scenes

inline Handle scene_create() {
    Handle scene = 0;
    must(salvo_scene_create(2, &scene));
    return scene;
}

/// Each row is pos, half and moved, and then radius, angle, layers, key and role.
inline void scene_set_targets(Handle scene, const Ints& rows) {
    constexpr std::size_t width = 11;
    const std::span<const i64> numbers = rows.items();
    std::vector<salvo_target> targets(numbers.size() / width, salvo_default_target());
    const i64* row = numbers.data();
    for (salvo_target& target : targets) {
        target.pos = to_vec(row[0], row[1]);
        target.half = to_vec(row[2], row[3]);
        target.moved = to_vec(row[4], row[5]);
        target.radius = static_cast<i32>(row[6]);
        target.angle = static_cast<i32>(row[7]);
        target.layers = static_cast<u32>(row[8]);
        target.key = static_cast<u32>(row[9]);
        target.role = static_cast<u32>(row[10]);
        if (target.angle != 0) target.shape = SALVO_SHAPE_TURNED_BOX;
        row += width;
    }
    must(salvo_scene_set_targets(scene, targets.data(), count_of(targets)));
}

inline bool scene_set_tiles(Handle scene, Vector2i origin, Vector2i tile_size, Vector2i cells, const Bytes& kinds) {
    const salvo_vec corner = to_vec(origin), size = to_vec(tile_size), counts = to_vec(cells);
    const auto bytes = kinds.items();
    return salvo_scene_set_tiles(scene, &corner, &size, &counts, bytes.data(), bytes.size()) == SALVO_OK;
}

inline void scene_scroll(Handle scene, Vector2i offset, Vector2i moved) {
    const salvo_vec to = to_vec(offset), by = to_vec(moved);
    must(salvo_scene_scroll(scene, &to, &by));
}

inline Vector2i scene_cell(Handle scene, u32 index) {
    salvo_vec cell{};
    must(salvo_scene_cells(scene, &index, 1, &cell));
    return {cell.x, cell.y};
}

/// Gives the index of the nearest body, or -1.
inline i64 scene_nearest(Handle scene, Vector2i point, u32 layers) {
    const salvo_vec from = to_vec(point);
    const u32* found = nullptr;
    u32 count = 0;
    must(salvo_scene_nearest(scene, &from, INT32_MAX, layers, 1, &found, &count));
    return count == 0 ? i64{-1} : i64{found[0]};
}

// Programs

inline Handle program_read(const Bytes& text) {
    const auto bytes = text.items();
    Handle program = 0;
    const auto* const chars = reinterpret_cast<const char*>(bytes.data());
    return salvo_program_read(chars, bytes.size(), nullptr, 0, &program) == SALVO_OK ? program : 0;
}

inline Array program_names(Handle program, u32 which) {
    const char* const* names = nullptr;
    u32 count = 0;
    must(salvo_program_names(program, which, &names, &count));
    Array list;
    for (const char* name : std::span(names, count)) list.append(std::string(name));
    return list;
}

/// Gives the name, unit, value, least, most and step of each.
inline Array program_parameters(Handle program) {
    const salvo_parameter* parameters = nullptr;
    u32 count = 0;
    must(salvo_program_parameters(program, &parameters, &count));
    Array list;
    for (const salvo_parameter& one : std::span(parameters, count)) {
        const Array row;
        row.append(std::string(one.name), std::string(one.unit), one.value, one.least, one.most, one.step);
        list.append(row);
    }
    return list;
}

inline salvo_pool_def needs_of(Handle program) {
    salvo_pool_def def = salvo_default_pool_def();
    must(salvo_program_needs(program, &def));
    return def;
}

inline bool program_has_beams(Handle program) { return needs_of(program).beams; }

// Pools

inline Handle pool_create(Handle program, u32 capacity) {
    salvo_pool_def def = needs_of(program);
    def.capacity = capacity;
    Handle pool = 0;
    return salvo_pool_create(&def, &pool) == SALVO_OK ? pool : 0;
}

inline u32 pool_size(Handle pool) {
    u32 size = 0;
    must(salvo_pool_size(pool, &size));
    return size;
}

inline bool pool_has(Handle pool, i64 shot) {
    const salvo_id id = to_id(shot);
    bool live = false;
    must(salvo_pool_get(pool, &id, 1, nullptr, nullptr, &live));
    return live;
}

inline void pool_step(Handle pool, Rect2i bounds, const Ints& goals) {
    const salvo_box box = to_box(bounds);
    const std::vector<salvo_vec> points = to_points(goals);
    must(salvo_pool_step(pool, &box, points.data(), count_of(points)));
}

inline std::vector<salvo_id> shots_of(Handle pool) {
    std::vector<salvo_detail2> details(pool_size(pool));
    const salvo_view view = salvo_default_view();
    u32 count = 0;
    must(salvo_pool_draw_details(pool, &view, details.data(), std::span(details).size_bytes(), &count));
    std::vector<salvo_id> ids;
    for (const salvo_detail2& detail : std::span(details).first(count)) ids.push_back(detail.id);
    return ids;
}

inline std::vector<salvo_motion> motions_of(Handle pool, const std::vector<salvo_id>& ids) {
    std::vector<salvo_motion> motions(ids.size(), salvo_default_motion());
    must(salvo_pool_get(pool, ids.data(), count_of(ids), nullptr, motions.data(), nullptr));
    return motions;
}

inline void set_goals(Handle pool, const std::vector<salvo_id>& ids, const std::vector<u32>& goals) {
    std::vector<salvo_motion> motions = motions_of(pool, ids);
    for (std::size_t i = 0; i < motions.size(); ++i) {
        motions[i].goal = goals[i];
        motions[i].has_vel = false;
        motions[i].vel = {};
    }
    must(salvo_pool_set(pool, ids.data(), count_of(ids), nullptr, motions.data(), nullptr));
}

/// Shots home on the scene, but not on the targets whose indices are `lacking`. A scene can have no gaps, so the shots
/// that have those as goals are given none for this step.
inline void pool_step_in(Handle pool, Rect2i bounds, Handle scene, const Ints& lacking) {
    const std::span<const i64> gaps = lacking.items();
    std::vector<salvo_id> lost;
    std::vector<u32> goals;
    if (!gaps.empty()) {
        const std::vector<salvo_id> ids = shots_of(pool);
        const std::vector<salvo_motion> motions = motions_of(pool, ids);
        for (std::size_t i = 0; i < ids.size(); ++i) {
            const salvo_motion& motion = motions[i];
            const bool homes = motion.reach == 0 && (motion.seek != 0 || motion.pull != 0 || motion.arrive);
            if (!homes || std::ranges::find(gaps, i64{motion.goal}) == gaps.end()) continue;
            lost.push_back(ids[i]);
            goals.push_back(motion.goal);
        }
    }
    const salvo_box box = to_box(bounds);
    set_goals(pool, lost, std::vector<u32>(lost.size(), SALVO_NONE));
    must(salvo_pool_step_in(pool, &box, scene));
    set_goals(pool, lost, goals);
}

/// Each row is a strike's target, tag, shot index and generation, and then its contact, vel and normal.
inline Doubles pool_collide(Handle pool, Handle scene) {
    const salvo_strike* strikes = nullptr;
    u32 count = 0;
    must(salvo_pool_collide(pool, scene, &strikes, &count));
    Doubles rows;
    double* out = rows.resize(std::size_t{count} * 10).data();
    const auto write = [&](auto... numbers) { ((*out++ = numbers), ...); };
    for (const salvo_strike& strike : std::span(strikes, count)) {
        write(strike.target, strike.tag, strike.shot.index, static_cast<u32>(from_id(strike.shot) >> 32));
        write(strike.contact.x, strike.contact.y, strike.vel.x, strike.vel.y, strike.normal.x, strike.normal.y);
    }
    return rows;
}

/// Gives the x and y of each shot that it ends.
inline Ints pool_cancel(Handle pool, Vector2i center, i64 radius, u32 layers) {
    salvo_target area = salvo_default_target();
    area.pos = to_vec(center);
    area.radius = static_cast<i32>(radius);
    area.layers = layers;
    const salvo_found* found = nullptr;
    u32 count = 0;
    must(salvo_pool_cancel(pool, &area, &found, &count));
    Ints places;
    i64* out = places.resize(std::size_t{count} * 2).data();
    for (const salvo_found& shot : std::span(found, count)) {
        *out++ = shot.pos.x;
        *out++ = shot.pos.y;
    }
    return places;
}

// Players

inline Handle player_create(Handle program, u32 capacity) {
    Handle player = 0;
    return salvo_player_create(program, capacity, &player) == SALVO_OK ? player : 0;
}

/// `arguments` has the name and then the value of each param.
inline i64 player_start(Handle player, const std::string& name, Vector2i origin, i64 scale, i64 facing, Rect2i field,
                        u32 aim, u32 layers, double rank, const Array& arguments) {
    salvo_pattern_def def = salvo_default_pattern_def();
    def.origin = to_vec(origin);
    def.scale = static_cast<i32>(scale);
    def.facing = static_cast<i32>(facing);
    def.field = to_box(field);
    def.aim = aim;
    def.layers = layers;
    def.rank = rank;

    const std::size_t count = arguments.size() / 2;
    std::vector<std::string> texts(count);
    std::vector<const char*> names(count);
    std::vector<double> values(count);
    for (std::size_t i = 0; i < count; ++i) {
        texts[i] = arguments[2 * i].as<std::string>();
        names[i] = texts[i].c_str();
        values[i] = arguments[2 * i + 1].as<double>();
    }
    salvo_id id{};
    const salvo_status status =
        salvo_player_start(player, name.c_str(), &def, names.data(), values.data(), count_of(names), &id);
    return status == SALVO_OK ? from_id(id) : no_id;
}

inline void player_stop(Handle player, i64 pattern) {
    const salvo_id id = to_id(pattern);
    must(salvo_player_stop(player, &id, 1, nullptr));
}

inline bool player_running(Handle player, i64 pattern) {
    const salvo_id id = to_id(pattern);
    bool live = false;
    must(salvo_player_positions(player, &id, 1, nullptr, &live));
    return live;
}

inline Vector2i player_position(Handle player, i64 pattern) {
    const salvo_id id = to_id(pattern);
    salvo_vec origin{};
    must(salvo_player_positions(player, &id, 1, &origin, nullptr));
    return {origin.x, origin.y};
}

/// A `facing` below 0 leaves that as it is.
inline void player_move(Handle player, i64 pattern, Vector2i origin, i64 facing) {
    const salvo_id id = to_id(pattern);
    const salvo_vec to = to_vec(origin);
    const auto angle = static_cast<i32>(facing);
    must(salvo_player_move(player, &id, 1, &to, facing < 0 ? nullptr : &angle, nullptr));
}

/// Says whether any script of the pattern is left.
inline bool player_set_field(Handle player, i64 pattern, Rect2i field) {
    const salvo_id id = to_id(pattern);
    const salvo_box box = to_box(field);
    bool live = false;
    must(salvo_player_set_field(player, &id, 1, &box, &live));
    return live;
}

inline void player_set_rank(Handle player, i64 pattern, double rank) {
    const salvo_id id = to_id(pattern);
    must(salvo_player_set_rank(player, &id, 1, rank, nullptr));
}

inline void player_set_parameter(Handle player, i64 pattern, const std::string& name, double value) {
    const salvo_id id = to_id(pattern);
    must(salvo_player_set_parameter(player, &id, name.c_str(), value, nullptr));
}

inline void player_signal(Handle player, i64 pattern, const std::string& name) {
    const salvo_id id = to_id(pattern);
    must(salvo_player_signal(player, &id, name.c_str(), nullptr));
}

/// Gives the report's refused, stopped, line, cause and fired.
inline Array player_tick(Handle player, Handle pool, Handle rng, const Ints& aims) {
    const std::vector<salvo_vec> points = to_points(aims);
    salvo_report report{};
    must(salvo_player_tick(player, pool, rng, points.data(), count_of(points), &report));
    Array row;
    row.append(i64{report.refused}, i64{report.stopped}, i64{report.line}, std::string(report.cause),
               i64{report.fired});
    return row;
}

/// Gives the pattern, the name and the place of each signal, one after another.
inline Array player_sent_signals(Handle player) {
    const salvo_signal* sent = nullptr;
    u32 count = 0;
    must(salvo_player_sent_signals(player, &sent, &count));
    Array list;
    for (const salvo_signal& one : std::span(sent, count))
        list.append(from_id(one.pattern), std::string(one.name), Vector2i{one.pos.x, one.pos.y});
    return list;
}

inline void player_report_strikes(Handle player, Handle pool, Handle scene) {
    must(salvo_player_report_strikes(player, pool, scene));
}

// Saves

inline std::vector<Handle> to_handles(const Ints& parts) {
    std::vector<Handle> handles;
    for (const i64 part : parts.items()) handles.push_back(static_cast<Handle>(part));
    return handles;
}

/// `guess` is the likely size. If it is enough, the state is written only once.
inline Bytes snapshot(const Ints& parts, u32 guess) {
    const std::vector<Handle> handles = to_handles(parts);
    Bytes bytes;
    std::size_t length = guess;
    const auto write = [&] {
        const auto room = bytes.resize(length);
        return salvo_snapshot(handles.data(), count_of(handles), room.data(), room.size(), &length);
    };
    const salvo_status status = write();
    must(status == SALVO_ERROR_BUFFER ? write() : status);
    bytes.resize(length);
    return bytes;
}

inline bool restore(const Ints& parts, const Bytes& saved) {
    const std::vector<Handle> handles = to_handles(parts);
    const auto bytes = saved.items();
    return salvo_restore(handles.data(), count_of(handles), bytes.data(), bytes.size()) == SALVO_OK;
}

inline i64 checksum(const Ints& parts) {
    const std::vector<Handle> handles = to_handles(parts);
    std::uint64_t sum = 0;
    must(salvo_checksum(handles.data(), count_of(handles), &sum));
    return static_cast<i64>(sum);
}

}  // namespace glue
