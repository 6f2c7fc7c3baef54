// A small game through the C interface, and a good call of each function on it.
#pragma once

#include "test.hpp"

#include <salvo/salvo.h>

#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace test {

inline void ok(salvo_status status) {
    if (status != SALVO_OK) FAIL(salvo_error());
}

/// Holds handles, and destroys them with itself.
class CObjects {
public:
    CObjects() = default;
    CObjects(const CObjects&) = delete;
    CObjects& operator=(const CObjects&) = delete;
    ~CObjects() {
        for (const salvo_handle handle : handles_) salvo_destroy(handle);
    }

    salvo_handle make(auto create, auto... arguments) {
        salvo_handle handle = 0;
        ok(create(arguments..., &handle));
        return handles_.emplace_back(handle);
    }

private:
    std::vector<salvo_handle> handles_;
};

inline std::vector<std::byte> c_snapshot(const std::vector<salvo_handle>& parts) {
    const auto count = static_cast<uint32_t>(parts.size());
    std::size_t length = 0;
    REQUIRE(salvo_snapshot(parts.data(), count, nullptr, 0, &length) == SALVO_ERROR_BUFFER);
    std::vector<std::byte> bytes(length);
    ok(salvo_snapshot(parts.data(), count, bytes.data(), bytes.size(), &length));
    return bytes;
}

struct CCall {
    std::string_view name;
    /// What each argument gives when it is spoilt, or SALVO_OK if it cannot be.
    std::vector<salvo_status> errors;
    /// Makes the call with the argument of this index spoilt: a pointer is null, and a handle is stale.
    std::function<salvo_status(std::size_t)> run;
};

class CGame {
public:
    static constexpr std::string_view file = R"(
        param petals = 5 from 1 to 9
        pattern main {
          start { signal "go", wait forever }
          on "go" { fire { speed 0, beam 50, life 9 } }
          repeat every 2 { signal "go", ring petals { fire at speed 9 { trail 3, on wall { fire } } } }
        })";
    static constexpr std::string_view xml = R"(<bulletml><action label="top"><repeat><times>999</times><action>
        <fire><bullet label="seed"/></fire><wait>1</wait></action></repeat></action></bulletml>)";

    CGame() {
        def.motion = def.fly_in = def.beams = true;
        def.trail = 3;
        def.capacity = 256;
        pool = own.make(salvo_pool_create, &def);
        scene = own.make(salvo_scene_create, 2U);
        rng = own.make(salvo_rng_create, 1U);
        gun = own.make(salvo_emitter_create, &fire, 0U);
        program = own.make(salvo_program_read, file.data(), file.size(), nullptr, 0U);
        player = own.make(salvo_player_create, program, 256U);
        bulletml = own.make(salvo_player_create, own.make(salvo_program_read_bulletml, xml.data(), xml.size()), 16U);
        spare = own.make(salvo_rng_create, 2U);
        stale = own.make(salvo_clone, pool);
        ok(salvo_destroy(stale));
        world_def.capacity = 64;
        world_def.bounds = bounds;
        world_def.history = 2;
        world = own.make(salvo_world_create, &world_def);
        salvo_world_def in_3d = salvo_default_world_def();
        in_3d.dimensions = 3;
        in_3d.capacity = 1;
        deep_world = own.make(salvo_world_create, &in_3d);
        trigger = own.make(salvo_trigger_create);
        parts = {pool, scene, rng, gun, player, bulletml, world, trigger};

        target.radius = 9000;
        target.pos = {0, 20'000, 0};
        const salvo_vec size{9000, 9000, 0}, corner{20'000, 0, 0};
        ok(salvo_scene_set_tiles(scene, &corner, &size, &one_cell, &kind, 1));
        ok(salvo_player_start(player, "main", &how, nullptr, nullptr, 0, &pattern));
        ok(salvo_player_start_bulletml(bulletml, &how, &shot, nullptr));
        ok(salvo_pool_spawn(pool, &shot, &motion, 1, &id, nullptr));
        ok(salvo_world_set_tiles(world, &corner, &size, &one_cell, &kind, 1));
        ok(salvo_world_add(world, &target, 1, nullptr, &body));
        ok(salvo_world_play(world, program, "main", &point, &play, nullptr, nullptr, 0, &played));
        ok(salvo_world_spawn(world, &shot, &motion, 1, &world_shot, nullptr));
        ok(salvo_world_pack(world, &world_shot, &packed));
        sent_shot.assign(packed.bytes, packed.bytes + packed.length);
        saved = c_snapshot(parts);
        for (int i = 0; i < 3; ++i) tick();
    }

    void tick() {
        ok(salvo_scene_set_targets(scene, &target, 1));
        ok(salvo_player_tick(player, pool, rng, &point, 1, nullptr));
        ok(salvo_player_tick(bulletml, pool, rng, &point, 1, nullptr));
        ok(salvo_pool_step_in(pool, &bounds, scene));
        ok(salvo_pool_collide(pool, scene, &strikes, &count));
        ok(salvo_player_report_strikes(player, pool, scene));
        ok(salvo_pool_draw(pool, &view, buffer.data(), buffer_size, &count));
        ok(salvo_world_tick(world, &events));
        for (const salvo_signal_event& signal : std::span(events.sent_signals, events.sent_signal_count))
            if (signal.emitter.serial != 0) started = signal.emitter;
        ok(salvo_world_draw_batches(world, &view, &batches, &count));
    }

    void roll_back() { ok(salvo_restore(parts.data(), 8, saved.data(), saved.size())); }

    std::vector<CCall> calls() {
        const Handle p{pool}, s{scene}, r{rng}, g{gun}, f{program}, y{player}, w{world};
        const Optional live{&flag}, no_ids{&other_id};
        void* const room = buffer.data();
        return {
#define SALVO_CALL(name, ...) call("salvo_" #name, salvo_##name, __VA_ARGS__)
            SALVO_CALL(destroy, Handle{spare}),
            SALVO_CALL(clone, p, &made),
            SALVO_CALL(assign, Handle{spare}, r),
            SALVO_CALL(rng_create, 1U, &made),
            SALVO_CALL(rng_range, r, 0, 9, &number, 1U),
            SALVO_CALL(shot_defaults, &shot, sizeof shot),
            SALVO_CALL(motion_defaults, &motion, sizeof motion),
            SALVO_CALL(target_defaults, &target, sizeof target),
            SALVO_CALL(pool_def_defaults, &def, sizeof def),
            SALVO_CALL(aim_defaults, &aim, sizeof aim),
            SALVO_CALL(view_defaults, &view, sizeof view),
            SALVO_CALL(fire_defaults, &fire, sizeof fire),
            SALVO_CALL(pattern_def_defaults, &how, sizeof how),
            SALVO_CALL(scene_create, 3U, &made),
            SALVO_CALL(scene_set_targets, s, &target, 1U),
            SALVO_CALL(scene_set_fixed, s, &target, 1U),
            SALVO_CALL(scene_set_tiles, s, &point, &one_cell, &one_cell, &kind, 1U),
            SALVO_CALL(scene_set_tile, s, &point, 2U),
            SALVO_CALL(scene_set_kind, s, 1U, 2U, 3U),
            SALVO_CALL(scene_scroll, s, &one_cell, &point),
            SALVO_CALL(scene_cells, s, &count, 1U, &answer),
            SALVO_CALL(scene_nearest, s, &point, 99'000, 1U, SALVO_NONE, &indices, &count),
            SALVO_CALL(scene_within, s, &target, &indices, &count),
            SALVO_CALL(scene_blast, s, &point, 99'000, 1U, &indices, &count),
            SALVO_CALL(scene_sees, s, &point, &one_cell, 1U, 1U, &flag),
            SALVO_CALL(scene_cast, s, &shot, 1U, &strikes, &count),
            SALVO_CALL(pool_create, &def, &made),
            SALVO_CALL(pool_size, p, &count),
            SALVO_CALL(pool_clear, p),
            SALVO_CALL(pool_spawn, p, &shot, Optional{&motion}, 1U, no_ids, Optional{&count}),
            SALVO_CALL(pool_despawn, p, &id, 1U, live),
            SALVO_CALL(pool_get, p, &id, 1U, Optional{&shot}, Optional{&motion}, live),
            SALVO_CALL(pool_set, p, &id, 1U, Optional{&shot}, Optional{&motion}, live),
            SALVO_CALL(pool_steer, p, &id, 1U, &aim, Optional{&number}, live),
            SALVO_CALL(pool_set_pace, p, Optional{&target}, 0.5),
            SALVO_CALL(pool_step, p, &bounds, &point, 1U),
            SALVO_CALL(pool_step_in, p, &bounds, s),
            SALVO_CALL(pool_ended, p, &ended, &count),
            SALVO_CALL(pool_alarms, p, &ids, &count),
            SALVO_CALL(pool_collide, p, s, &strikes, &count),
            SALVO_CALL(pool_clash, p, p, 1U, 1U, &clashes, &count),
            SALVO_CALL(pool_within, p, &target, &found, &count),
            SALVO_CALL(pool_cancel, p, &target, &found, &count),
            SALVO_CALL(pool_draw, p, &view, room, buffer_size, &count),
            SALVO_CALL(pool_draw_details, p, &view, room, buffer_size, &count),
            SALVO_CALL(pool_draw_lasers, p, &view, room, buffer_size, &count),
            SALVO_CALL(emitter_create, &fire, 0U, &made),
            SALVO_CALL(emitter_set_fire, g, &fire),
            SALVO_CALL(emitter_reload, g),
            SALVO_CALL(emitter_states, &gun, 1U, &state),
            SALVO_CALL(pool_shoot, p, r, &gun, 1U, &shot, Optional{&motion}, &aim, live, Optional{&report}),
            SALVO_CALL(program_read, file.data(), file.size(), &name, 1U, &made),
            SALVO_CALL(program_read_files, file.data(), file.size(), &library, 1U, &name, 1U, &names, &count, &made),
            SALVO_CALL(program_read_bulletml, xml.data(), xml.size(), &made),
            SALVO_CALL(program_needs, f, &def),
            SALVO_CALL(program_names, f, 0U, &names, &count),
            SALVO_CALL(program_parameters, f, &parameters, &count),
            SALVO_CALL(player_create, f, 8U, &made),
            SALVO_CALL(player_start, y, "main", &how, &name, &value, 1U, no_ids),
            SALVO_CALL(player_start_bulletml, Handle{bulletml}, &how, &shot, no_ids),
            SALVO_CALL(player_stop, y, &pattern, 1U, live),
            SALVO_CALL(player_move, y, &pattern, 1U, &one_cell, Optional{&number}, live),
            SALVO_CALL(player_positions, y, &pattern, 1U, Optional{&answer}, live),
            SALVO_CALL(player_set_budget, y, 5000U),
            SALVO_CALL(player_set_rank, y, &pattern, 1U, 0.5, live),
            SALVO_CALL(player_tick, y, p, r, &point, 1U, Optional{&report}),
            SALVO_CALL(player_fired, Handle{bulletml}, &fired, &count),
            SALVO_CALL(player_set_field, y, &pattern, 1U, &bounds, live),
            SALVO_CALL(player_set_parameter, y, &pattern, name, 2.0, live),
            SALVO_CALL(player_signal, y, Optional{&pattern}, "go", live),
            SALVO_CALL(player_sent_signals, y, &sent, &count),
            SALVO_CALL(player_report_strikes, y, p, s),
            SALVO_CALL(player_reload, y, f, p),
            SALVO_CALL(world_def_defaults, &world_def, sizeof world_def),
            SALVO_CALL(body_def_defaults, &body_def, sizeof body_def),
            SALVO_CALL(body_defaults, &body_state, sizeof body_state),
            SALVO_CALL(play_def_defaults, &play, sizeof play),
            SALVO_CALL(world_state_defaults, &world_state, sizeof world_state),
            SALVO_CALL(events_defaults, &events, sizeof events),
            SALVO_CALL(mesh_def_defaults, &mesh_def, sizeof mesh_def),
            SALVO_CALL(material_def_defaults, &material_def, sizeof material_def),
            SALVO_CALL(trigger_create, &made),
            SALVO_CALL(trigger_pulls, Handle{trigger}, g, true, &flag),
            SALVO_CALL(world_create, &world_def, &made),
            SALVO_CALL(world_tick, w, Optional{&events}),
            SALVO_CALL(world_get_state, w, &world_state),
            SALVO_CALL(world_set_pace, w, 0.5),
            SALVO_CALL(world_set_bounds, w, &bounds, Optional{&bounds}),
            SALVO_CALL(world_rng_range, w, 0, 9, &number, 1U),
            SALVO_CALL(world_spawn, w, &shot, Optional{&motion}, 1U, no_ids, Optional{&count}),
            SALVO_CALL(world_despawn, w, &world_shot, 1U, live),
            SALVO_CALL(world_get, w, &world_shot, 1U, Optional{&shot}, Optional{&motion}, live),
            SALVO_CALL(world_set, w, &world_shot, 1U, Optional{&shot}, Optional{&motion}, live),
            SALVO_CALL(world_steer, w, &world_shot, 1U, &aim, Optional{&number}, live),
            SALVO_CALL(world_within, w, &target, &found, &count),
            SALVO_CALL(world_cancel, w, &target, &found, &count),
            SALVO_CALL(world_clear, w),
            SALVO_CALL(world_shoot, w, &gun, 1U, &shot, Optional{&motion}, &aim, live, Optional{&report}),
            SALVO_CALL(world_fired, w, &ids, &count),
            SALVO_CALL(world_values, w, &world_shot, &values),
            SALVO_CALL(values_get, &values, name, &value),
            SALVO_CALL(world_struck, w, &world_shot, &indices, &count),
            SALVO_CALL(world_set_struck, w, &world_shot, &body, 1U, live),
            SALVO_CALL(world_add, w, &target, 1U, Optional{&body_def}, &count),
            SALVO_CALL(world_remove, w, body),
            SALVO_CALL(world_move, w, &body, 1U, &point),
            SALVO_CALL(world_teleport, w, body, &point),
            SALVO_CALL(world_turn, w, body, 9000),
            SALVO_CALL(world_get_body, w, body, Optional{&body_state}, live),
            SALVO_CALL(world_set_body, w, body, &body_state),
            SALVO_CALL(world_set_parts, w, body, &target, 1U),
            SALVO_CALL(world_set_fixed, w, &target, 1U),
            SALVO_CALL(world_set_tiles, w, &point, &one_cell, &one_cell, &kind, 1U),
            SALVO_CALL(world_set_tile, w, &point, 2U),
            SALVO_CALL(world_set_kind, w, 1U, 2U, 3U),
            SALVO_CALL(world_set_kind_shape, w, 1U, &dot),
            SALVO_CALL(world_tile, w, &point, &count),
            SALVO_CALL(world_cell_at, w, &point, &answer),
            SALVO_CALL(world_scroll, w, &one_cell),
            SALVO_CALL(world_add_mesh, Handle{deep_world}, corners, 3U, triangles, 6U, Optional{&mesh_def},
                       Optional{&count}, Optional{&warnings}),
            SALVO_CALL(world_add_height_map, Handle{deep_world}, &point, &one_cell, &grid, heights, 4U, false,
                       Optional{&mesh_def}, Optional{&count}, Optional{&warnings}),
            SALVO_CALL(world_set_material, w, 0U, &material_def),
            SALVO_CALL(world_nearest, w, &point, 99'000, 1U, SALVO_NONE, &indices, &count),
            SALVO_CALL(world_bodies_within, w, &target, &indices, &count),
            SALVO_CALL(world_blast, w, &point, 99'000, 1U, &indices, &count),
            SALVO_CALL(world_sees, w, &point, &one_cell, 1U, 1U, &flag),
            SALVO_CALL(world_cast, w, &shot, 1U, &strike_events, &count),
            SALVO_CALL(world_blast_exposure, w, &point, 99'000, 1U, &exposures, &count),
            SALVO_CALL(world_spawn_as_of, w, 1U, &shot, Optional{&motion}, no_ids),
            SALVO_CALL(world_backdate, w, &world_shot, 1U),
            SALVO_CALL(world_cast_as_of, w, 1U, &shot, 1U, &strike_events, &count),
            SALVO_CALL(world_watch, w, body, &target, 9U),
            SALVO_CALL(world_unwatch, w, body, live),
            SALVO_CALL(world_pack, w, &world_shot, &packed),
            SALVO_CALL(world_unpack, w, sent_shot.data(), sent_shot.size(), no_ids),
            SALVO_CALL(world_play, w, f, "main", &point, &play, &name, &value, 1U, Optional{&count}),
            SALVO_CALL(world_add_program, w, f, "boss.salvo"),
            SALVO_CALL(world_reload, w, f, f),
            SALVO_CALL(world_get_pattern, w, played, Optional{&play}, live),
            SALVO_CALL(world_set_pattern, w, played, &play),
            SALVO_CALL(world_pattern_position, w, played, Optional{&answer}, live),
            SALVO_CALL(world_move_pattern, w, played, &one_cell),
            SALVO_CALL(world_turn_pattern, w, played, 9000),
            SALVO_CALL(world_stop, w, played, live),
            SALVO_CALL(world_set_parameter, w, played, name, 2.0),
            SALVO_CALL(world_signal, w, Optional{&played}, "go", 2.0, live),
            SALVO_CALL(world_give_body, w, &started, body),
            SALVO_CALL(world_look, w, "rose", &count),
            SALVO_CALL(world_looks, w, &names, &count),
            SALVO_CALL(world_draw, w, &view, room, buffer_size, &count),
            SALVO_CALL(world_draw_batches, w, &view, &batches, &count),
            SALVO_CALL(snapshot, parts.data(), 8U, room, buffer_size, &length),
            SALVO_CALL(restore, parts.data(), 8U, saved.data(), saved.size()),
            SALVO_CALL(checksum, parts.data(), 8U, &sum),
#undef SALVO_CALL
        };
    }

    CObjects own;
    salvo_handle pool, scene, rng, gun, program, player, bulletml, world, deep_world, trigger, spare, stale, made = 0;
    std::vector<salvo_handle> parts;
    std::vector<std::byte> saved;
    std::vector<uint8_t> sent_shot;

    salvo_pool_def def = salvo_default_pool_def();
    salvo_shot shot = salvo_default_shot();
    salvo_motion motion = salvo_default_motion();
    salvo_target target = salvo_default_target(), dot = target;
    salvo_aim aim = salvo_default_aim();
    salvo_view view = salvo_default_view();
    salvo_fire fire = salvo_default_fire();
    salvo_pattern_def how = salvo_default_pattern_def();
    salvo_world_def world_def = salvo_default_world_def();
    salvo_body_def body_def = salvo_default_body_def();
    salvo_body body_state = salvo_default_body();
    salvo_play_def play = salvo_default_play_def();
    salvo_mesh_def mesh_def = salvo_default_mesh_def();
    salvo_material_def material_def = salvo_default_material_def();
    salvo_vec corners[3] = {{0, 0, 0}, {900, 0, 0}, {0, 900, 0}}, grid{2, 2, 0};
    uint32_t triangles[6] = {0, 1, 2, 0, 1, 1};  // the second has no area
    int32_t heights[4] = {1, 2, 3, 4};
    salvo_box bounds{{-60'000, -60'000, 0}, {60'000, 60'000, 0}};
    salvo_vec point{}, answer{}, one_cell{1, 1, 0};
    salvo_id id{}, other_id{}, pattern{}, world_shot{};
    salvo_emitter_id started{};
    salvo_values values{};
    salvo_file library{"a", "", 0};
    salvo_body_id body = 0;
    salvo_pattern_id played = 0;
    const char* name = "petals";
    double value = 3;
    uint8_t kind = 1;

    static constexpr std::size_t buffer_size = 1 << 17;
    std::vector<float> buffer = std::vector<float>(buffer_size / sizeof(float));
    bool flag = true;
    int32_t number = 0;
    uint32_t count = 0;
    uint64_t sum = 0;
    std::size_t length = 0;
    salvo_report report{};
    salvo_emitter_state state{};
    salvo_world_state world_state = salvo_default_world_state();
    salvo_events events = salvo_default_events();
    salvo_packed packed{};
    const char* warnings = nullptr;
    const salvo_exposure* exposures = nullptr;
    const salvo_strike_event* strike_events = nullptr;
    const salvo_batch* batches = nullptr;
    const uint32_t* indices = nullptr;
    const salvo_id* ids = nullptr;
    const salvo_strike* strikes = nullptr;
    const salvo_ended* ended = nullptr;
    const salvo_clash* clashes = nullptr;
    const salvo_found* found = nullptr;
    const salvo_fired* fired = nullptr;
    const salvo_signal* sent = nullptr;
    const salvo_parameter* parameters = nullptr;
    const char* const* names = nullptr;

    ~CGame() { salvo_destroy(made); }

private:
    struct Handle {
        salvo_handle value;
    };
    /// A pointer that may be null.
    struct Optional {
        void* value;
        template <class T>
        operator T*() const {
            return static_cast<T*>(value);
        }
    };

    template <class T>
    auto given(T argument, bool spoilt) const {
        if constexpr (std::is_same_v<T, Handle>)
            return spoilt ? stale : argument.value;
        else if constexpr (std::is_arithmetic_v<T>)
            return argument;
        else
            return spoilt ? T{} : argument;
    }

    template <class... Arguments>
    CCall call(std::string_view called, auto function, Arguments... arguments) const {
        const auto run = [=, this]<std::size_t... K>(std::size_t spoilt, std::index_sequence<K...>) {
            return function(this->given(arguments, K == spoilt)...);
        };
        return {called,
                {(std::is_pointer_v<Arguments>        ? SALVO_ERROR_ARGUMENT
                  : std::is_same_v<Arguments, Handle> ? SALVO_ERROR_HANDLE
                                                      : SALVO_OK)...},
                [=](std::size_t spoilt) { return run(spoilt, std::index_sequence_for<Arguments...>()); }};
    }
};

}  // namespace test
