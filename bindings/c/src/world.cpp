// Worlds: their tick, shots, bodies, level, queries, calls for servers and drawing.
#include "common.hpp"

using namespace salvo;
using namespace salvo::detail::c;

namespace {

static_assert(Cause{SALVO_CAUSE_EXPIRED} == Cause::expired && Cause{SALVO_CAUSE_LEFT} == Cause::left &&
              Cause{SALVO_CAUSE_STRUCK} == Cause::struck && Cause{SALVO_CAUSE_CLASHED} == Cause::clashed &&
              Cause{SALVO_CAUSE_VANISHED} == Cause::vanished && Cause{SALVO_CAUSE_CANCELLED} == Cause::cancelled &&
              Cause{SALVO_CAUSE_CAUGHT} == Cause::caught);
// Each pair has the same members in the same order, and no padding.
static_assert(sizeof(salvo_drawn2) == sizeof(DrawnShot<2>) && sizeof(salvo_drawn3) == sizeof(DrawnShot<3>));

// A game reads each of these lists while it holds another of the same type.
struct ForCast;
struct ForDeparted;
struct ForExited;
struct ForShoot;
struct ForStruck;

// A box of all zeros is one that was left out.
template <std::size_t N>
std::optional<Span<N>> read_unless_zero(Call& call, const salvo_box& given, const char* name) {
    const Span<N> box = read<N>(call, given, name);
    if (box == Span<N>{}) return std::nullopt;
    if (box.empty()) call.refuse(name, "must have min below max on each of ", N, " axes");
    return box;
}

template <std::size_t N>
void create_world(Call& call, const salvo_world_def& def, salvo_world* world) {
    if (def.scale <= 0) call.refuse("scale", "is ", def.scale, ", and must be positive");
    const WorldSettings<N> settings{
        .capacity = call.at_most(def.capacity, detail::most_slots, "capacity"),
        .bounds = read_unless_zero<N>(call, def.bounds, "bounds").value_or(WorldSettings<N>{}.bounds),
        .scale = def.scale,
        .seed = def.seed,
        .field = read_unless_zero<N>(call, def.field, "field"),
        .clash = {def.clash_layers, def.clash_other_layers},
        .history = call.at_most(def.history, detail::longest_history, "history")};
    const u64 bytes = 3 * detail::PoolAccess<N>::reserved(settings.capacity, detail::world_options);
    if (call.has(world, "world") && call.has_memory(bytes)) create(World<N>(settings), world);
}

salvo_values values_in_c(const Values& values) noexcept {
    salvo_values out{};
    for (std::size_t i = 0; i < values.entries.size(); ++i) {
        out.keys[i] = values.entries[i].key;
        out.thousandths[i] = values.entries[i].thousandths;
    }
    return out;
}

salvo_body_id key_of_body(BodyId id) noexcept { return id.key; }

template <std::size_t N>
salvo_shot_event shot_event(const ShotEvent<N>& event) noexcept {
    return {to_c(event.shot), event.data,      event.owner.key, event.pattern.key,        event.look,
            event.age,        to_c(event.pos), to_c(event.vel), values_in_c(event.values)};
}

template <std::size_t N>
salvo_strike_event strike_event(const StrikeEvent<N>& strike) noexcept {
    return {.shot = shot_event(strike),
            .role = static_cast<u32>(strike.role),
            .body = strike.body.key,
            .body_data = strike.body_data,
            .part = strike.part,
            .gone = strike.gone,
            .has_cell = strike.cell.has_value(),
            .has_exit = strike.exit.has_value(),
            .has_cost = strike.cost.has_value(),
            .cell = to_c(strike.cell.value_or(Vec<N>{})),
            .exit = to_c(strike.exit.value_or(Vec<N>{})),
            .thickness = strike.thickness,
            .cost = strike.cost.value_or(0),
            .mesh = to_c(strike.mesh),
            .material = strike.material,
            .late = strike.late,
            .time = to_c(strike.time),
            .normal = to_c(strike.normal)};
}

salvo_packed packed_in_c(std::span<const std::byte> bytes) noexcept {
    return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

template <std::size_t N>
salvo_region_event region_event(const RegionEvent<N>& event) noexcept {
    return {to_c(event.shot), event.body.key, event.body_data, packed_in_c(event.packed)};
}

// Each name and cause views a whole string.
template <std::size_t N>
salvo_events list_events(Object& object, const Events<N>& events) {
    salvo_events out{};
    object.give_list(events.strikes, &out.strikes, &out.strike_count, strike_event<N>);
    object.give_list(events.clashes, &out.clashes, &out.clash_count, [](const ClashEvent<N>& clash) {
        return salvo_clash_event{shot_event(clash.shot), shot_event(clash.other), clash.gone, clash.other_gone,
                                 to_c(clash.time)};
    });
    object.give_list(events.endings, &out.endings, &out.ending_count, [](const EndEvent<N>& ending) {
        return salvo_end_event{shot_event(ending), static_cast<u32>(ending.cause)};
    });
    object.give_list(events.alarms, &out.alarms, &out.alarm_count, shot_event<N>);
    object.give_list(events.sent_signals, &out.sent_signals, &out.sent_signal_count, [](const SignalEvent<N>& sent) {
        const salvo_emitter_id emitter{sent.emitter.index, sent.emitter.serial, sent.emitter.pattern.key};
        return salvo_signal_event{sent.data, sent.pattern.key, sent.owner.key,  to_c(sent.pos),
                                  emitter,   to_c(sent.value), sent.name.data()};
    });
    object.give_list(events.overruns, &out.overruns, &out.overrun_count, [](const OverrunEvent& overrun) {
        return salvo_overrun_event{overrun.pattern.key, overrun.line, overrun.cause.data(),
                                   overrun.file.empty() ? "" : overrun.file.data()};
    });
    object.give_list<ForDeparted>(events.departed, &out.departed, &out.departed_count, key_of_body);
    object.give_list(events.entered, &out.entered, &out.entered_count, region_event<N>);
    object.give_list<ForExited>(events.exited, &out.exited, &out.exited_count, region_event<N>);
    out.refused = events.refused;
    return out;
}

std::span<const BodyId> read_bodies(Call& call, Object& object, const salvo_body_id* bodies, u32 count) {
    std::vector<BodyId>& ids = object.list<BodyId>();
    for (const salvo_body_id key : call.list(bodies, count, "bodies")) ids.push_back({key});
    return ids;
}

template <std::size_t N>
std::span<const Target<N>> read_parts(Call& call, Object& object, const salvo_target* parts, u32 count) {
    if (count == 0) call.refuse("count", "is 0, and a body needs a part");
    return read_all<N>(call, object, parts, call.at_most(count, detail::Bodies<N>::most_slots, "count"), "parts");
}

// Reads the members that a body and its definition share.
template <class Settings>
Settings read_body(Call& call, const auto& given) {
    return {.data = given.data,
            .graze = given.graze,
            .invulnerable = given.invulnerable,
            .pace = flagged(call, given.has_pace, read(call, given.pace, "pace"), "pace"),
            .axis = read<3>(call, given.axis, "axis")};
}

template <std::size_t N>
salvo_body body_in_c(const Body<N>& body) noexcept {
    return {.size = sizeof(salvo_body),
            .pos = to_c(body.pos),
            .moved = to_c(body.moved),
            .angle = body.angle,
            .graze = body.graze,
            .axis = to_c(body.axis),
            .invulnerable = body.invulnerable,
            .has_pace = body.pace.has_value(),
            .pace = to_c(body.pace.value_or(Fixed{})),
            .data = body.data};
}

// Runs a call that adds a mesh. `add(call, game, settings)` reads the other arguments, and adds it if all is well.
salvo_status on_mesh(const char* function, salvo_world world, const salvo_mesh_def* def, u32* mesh,
                     const char** warnings, const auto& add) noexcept {
    return run_on<World<3>>(function, world, "world", [&](Call& call, auto& game, Object& object) {
        const salvo_mesh_def given = def != nullptr ? read_one(call, def, "def") : defaults<salvo_mesh_def>;
        const MeshSettings settings{
            .layers = given.layers,
            .material = read_material(call, given.material),
            .role = static_cast<Role>(call.at_most(given.role, SALVO_ROLE_SHIELD, "role")),
            .triangle_layers = call.list(given.triangle_layers, given.triangle_layer_count, "def.triangle_layers"),
            .triangle_materials =
                call.list(given.triangle_materials, given.triangle_material_count, "def.triangle_materials")};
        call.enter();
        const Result<u32> added = add(call, game, settings);
        if (!call.ok() || !call.accept(added)) return;
        std::string& text = object.kept<std::string, MeshSettings>();
        text.clear();
        for (const std::string& warning : added.warnings()) text.append(text.empty() ? "" : "\n").append(warning);
        give(mesh, *added);
        give(warnings, text.c_str());
    });
}

// With no `tick`, it casts against the bodies as they are.
salvo_status cast_rays(const char* function, salvo_world world, std::optional<u64> tick, const salvo_shot* rays,
                       u32 ray_count, const salvo_strike_event** strikes, u32* count) noexcept {
    return on_world(function, world, [&]<std::size_t N>(Call& call, World<N>& game, Object& object) {
        const auto shots = read_all<N>(call, object, rays, ray_count, "rays");
        if (!wants_list(call, strikes, count)) return;
        std::vector<StrikeEvent<N>>& all = object.list<StrikeEvent<N>>();
        for (u32 i = 0; i < shots.size(); ++i) {
            const auto take = [&](const StrikeEvent<N>& strike) { all.emplace_back(strike).shot.index = i; };
            if (!tick)
                game.cast(shots[i], take);
            else if (!call.accept(game.cast_as_of(*tick, shots[i], take)))
                return;
        }
        object.give_list<ForCast>(all, strikes, count, strike_event<N>);
    });
}

// The items are those of a Drawing that only this library reads.
template <class Item>
void give_drawn_ids_of_c(std::span<const Item> items) noexcept {
    give_ids_of_c(std::span(const_cast<Item*>(items.data()), items.size()));
}

}  // namespace

salvo_status salvo_world_create(const salvo_world_def* def, salvo_world* world) {
    return run(__func__, [&](Call& call) {
        const salvo_world_def given = read_one(call, def, "def");
        if (!valid_dimensions(call, given.dimensions)) return;
        if (given.dimensions == 2) return create_world<2>(call, given, world);
#ifdef SALVO_SMALL_MODULE
        call.refuse("dimensions", "is 3, which needs the whole module");
#else
        create_world<3>(call, given, world);
#endif
    });
}

salvo_status salvo_world_tick(salvo_world world, salvo_events* events) {
    return on_world(__func__, world, [&](Call& call, auto& game, Object& object) {
        call.enter("events");
        if (events != nullptr && !valid_size(call, events->size, sizeof *events)) return;
        const auto happened = game.tick();
        if (events != nullptr) write_sized(events, events->size, 0, list_events(object, happened));
    });
}

salvo_status salvo_world_get_state(salvo_world world, salvo_world_state* state) {
    return on_world(__func__, world, [&](Call& call, auto& game, Object&) {
        if (!call.has(state, "state")) return;
        const salvo_world_state now{.size = sizeof now,
                                    .shots = game.size(),
                                    .capacity = game.capacity(),
                                    .ticks_due = game.ticks_due(),
                                    .bounds = {to_c(game.bounds().min), to_c(game.bounds().max)},
                                    .pace = to_c(game.pace()),
                                    .ticks = game.ticks(),
                                    .earliest_tick = game.earliest_tick()};
        write_one(call, state, now, "state");
    });
}

salvo_status salvo_world_set_pace(salvo_world world, double pace) {
    return on_world(__func__, world, [&](Call& call, auto& game, Object&) {
        const Fixed rate = read(call, pace, "pace");
        if (call.ok()) game.set_pace(rate);
    });
}

salvo_status salvo_world_set_bounds(salvo_world world, const salvo_box* bounds, const salvo_box* field) {
    return on_world(__func__, world, [&]<std::size_t N>(Call& call, World<N>& game, Object&) {
        const Span<N> box = read_bounds<N>(call, bounds);
        const auto screen = field != nullptr ? read_unless_zero<N>(call, *field, "field") : std::nullopt;
        if (call.ok()) call.accept(game.set_bounds(box, screen));
    });
}

salvo_status salvo_world_rng_range(salvo_world world, int32_t lo, int32_t hi, int32_t* numbers, uint32_t count) {
    return on_world(__func__, world, [&](Call& call, auto& game, Object&) {
        for (i32& number : call.list(numbers, count, "numbers")) number = game.rng().range(lo, hi);
    });
}

// Shots.

salvo_status salvo_world_spawn(salvo_world world, const salvo_shot* shots, const salvo_motion* motions, uint32_t count,
                               salvo_id* ids, uint32_t* spawned) {
    return on_world(__func__, world, spawning(shots, motions, count, ids, spawned));
}

salvo_status salvo_world_despawn(salvo_world world, const salvo_id* ids, uint32_t count, bool* live) {
    return on_world(__func__, world, despawning(ids, count, live));
}

salvo_status salvo_world_get(salvo_world world, const salvo_id* ids, uint32_t count, salvo_shot* shots,
                             salvo_motion* motions, bool* live) {
    return on_world(__func__, world, getting(ids, count, shots, motions, live));
}

salvo_status salvo_world_set(salvo_world world, const salvo_id* ids, uint32_t count, const salvo_shot* shots,
                             const salvo_motion* motions, bool* live) {
    return on_world(__func__, world, setting(ids, count, shots, motions, live));
}

salvo_status salvo_world_steer(salvo_world world, const salvo_id* ids, uint32_t count, const salvo_aim* aim,
                               const int32_t* speed, bool* live) {
    return on_world(__func__, world, steering(ids, count, aim, speed, live));
}

salvo_status salvo_world_within(salvo_world world, const salvo_target* area, const salvo_found** found,
                                uint32_t* count) {
    return on_world(__func__, world, finding(area, found, count));
}

salvo_status salvo_world_cancel(salvo_world world, const salvo_target* area, const salvo_found** found,
                                uint32_t* count) {
    return on_world(__func__, world, cancelling(area, found, count));
}

salvo_status salvo_world_clear(salvo_world world) {
    return on_world(__func__, world, [](Call&, auto& game, Object&) { game.clear(); });
}

salvo_status salvo_world_shoot(salvo_world world, const salvo_emitter* emitters, uint32_t count,
                               const salvo_shot* shots, const salvo_motion* motions, const salvo_aim* aims,
                               const bool* triggers, salvo_report* report) {
    return on_world(__func__, world, [&](Call& call, auto& game, Object& object) {
        std::vector<ShotId>& fired = object.list<ShotId, ForShoot>();
        const auto note = [&](ShotId id, u32 /*place*/) { fired.push_back(id); };
        shooting(emitters, count, shots, motions, aims, triggers, report)(call, game, object, game.rng(), note);
        if (call.ok()) object.kept<std::vector<ShotId>>().swap(fired);
    });
}

salvo_status salvo_world_fired(salvo_world world, const salvo_id** ids, uint32_t* count) {
    return on_world(__func__, world, [&](Call& call, auto&, Object& object) {
        if (wants_list(call, ids, count))
            object.give_list(object.kept<std::vector<ShotId>>(), ids, count, [](ShotId id) { return to_c(id); });
    });
}

salvo_status salvo_world_values(salvo_world world, const salvo_id* shot, salvo_values* values) {
    return on_world(__func__, world, [&](Call& call, auto& game, Object&) {
        if (call.has(shot, "shot") && call.has(values, "values"))
            *values = values_in_c(game.values(from_c<ShotId>(*shot)));
    });
}

salvo_status salvo_values_get(const salvo_values* values, const char* name, double* value) {
    return run(__func__, [&](Call& call) {
        if (!call.has(values, "values") || !call.has(name, "name") || !call.has(value, "value")) return;
        const auto index = std::find(values->keys, std::end(values->keys), Values::key_of(name)) - values->keys;
        *value = index < std::ssize(values->keys) ? values->thousandths[index] / 1000.0 : 0;
    });
}

salvo_status salvo_world_struck(salvo_world world, const salvo_id* shot, const salvo_body_id** bodies,
                                uint32_t* count) {
    return on_world(__func__, world, [&](Call& call, auto& game, Object& object) {
        if (call.has(shot, "shot") && wants_list(call, bodies, count))
            object.give_list<ForStruck>(game.struck(from_c<ShotId>(*shot)), bodies, count, key_of_body);
    });
}

salvo_status salvo_world_set_struck(salvo_world world, const salvo_id* shot, const salvo_body_id* bodies,
                                    uint32_t count, bool* live) {
    return on_world(__func__, world, [&](Call& call, auto& game, Object& object) {
        const auto ids = read_bodies(call, object, bodies, count);
        if (call.has(shot, "shot")) give(live, game.set_struck(from_c<ShotId>(*shot), ids));
    });
}

salvo_status salvo_trigger_create(salvo_trigger* trigger) {
    return run(__func__, [&](Call& call) {
        if (call.has(trigger, "trigger")) create(Trigger(), trigger);
    });
}

salvo_status salvo_trigger_pulls(salvo_trigger trigger, salvo_emitter emitter, bool down, bool* pulled) {
    return run_on<Trigger>(__func__, trigger, "trigger", [&](Call& call, Trigger& button, Object&) {
        const Emitter* const gun = find_as<Emitter>(call, emitter, "emitter");
        if (call.has(pulled, "pulled")) *pulled = button.pulls(*gun, down);
    });
}

// Bodies.

salvo_status salvo_world_add(salvo_world world, const salvo_target* parts, uint32_t count, const salvo_body_def* def,
                             salvo_body_id* body) {
    return on_world(__func__, world, [&]<std::size_t N>(Call& call, World<N>& game, Object& object) {
        const auto shapes = read_parts<N>(call, object, parts, count);
        const salvo_body_def given = def != nullptr ? read_one(call, def, "def") : defaults<salvo_body_def>;
        auto settings = read_body<BodySettings<N>>(call, given);
        settings.pivot = flagged(call, given.has_pivot, read<N>(call, given.pivot, "pivot"), "pivot");
        if (!call.has(body, "body")) return;
        if (const BodyId id = game.add(shapes, settings))
            *body = id.key;
        else
            call.refuse("world", "has no room: its bodies have under 2^20 parts and grazes");
    });
}

salvo_status salvo_world_remove(salvo_world world, salvo_body_id body) {
    return on_world(__func__, world, [&](Call& call, auto& game, Object&) { call.accept(game.remove({body})); });
}

salvo_status salvo_world_move(salvo_world world, const salvo_body_id* bodies, uint32_t count, const salvo_vec* places) {
    return on_world(__func__, world, [&]<std::size_t N>(Call& call, World<N>& game, Object& object) {
        const auto ids = read_bodies(call, object, bodies, count);
        const auto points = read_points<N>(call, object, places, count, "places");
        if (call.ok()) call.accept(game.move(ids, points));
    });
}

salvo_status salvo_world_teleport(salvo_world world, salvo_body_id body, const salvo_vec* to) {
    return on_world(__func__, world, [&]<std::size_t N>(Call& call, World<N>& game, Object&) {
        const Vec<N> place = read<N>(call, to, "to");
        if (call.ok()) call.accept(game.teleport({body}, place));
    });
}

salvo_status salvo_world_turn(salvo_world world, salvo_body_id body, int32_t angle) {
    return on_world(__func__, world,
                    [&](Call& call, auto& game, Object&) { call.accept(game.turn(BodyId{body}, angle)); });
}

salvo_status salvo_world_get_body(salvo_world world, salvo_body_id body, salvo_body* state, bool* live) {
    return on_world(__func__, world, [&]<std::size_t N>(Call& call, World<N>& game, Object&) {
        const std::optional<Body<N>> found = game.get(BodyId{body});
        write_one(call, state, body_in_c(found.value_or(Body<N>{})), "state");
        if (call.ok()) give(live, found.has_value());
    });
}

salvo_status salvo_world_set_body(salvo_world world, salvo_body_id body, const salvo_body* state) {
    return on_world(__func__, world, [&]<std::size_t N>(Call& call, World<N>& game, Object&) {
        const salvo_body given = read_one(call, state, "state");
        auto changed = read_body<Body<N>>(call, given);
        changed.pos = read<N>(call, given.pos, "pos");
        changed.angle = given.angle;
        if (call.ok()) call.accept(game.update(BodyId{body}, [&](Body<N>& now) { now = changed; }));
    });
}

salvo_status salvo_world_set_parts(salvo_world world, salvo_body_id body, const salvo_target* parts, uint32_t count) {
    return on_world(__func__, world, [&]<std::size_t N>(Call& call, World<N>& game, Object& object) {
        const auto shapes = read_parts<N>(call, object, parts, count);
        if (call.ok()) call.accept(game.set_parts({body}, shapes));
    });
}

// The level.

salvo_status salvo_world_set_fixed(salvo_world world, const salvo_target* targets, uint32_t count) {
    return on_world(__func__, world, [&]<std::size_t N>(Call& call, World<N>& game, Object& object) {
        const auto list = read_targets<N>(call, object, targets, count);
        if (call.ok()) call.accept(game.set_fixed(list));
    });
}

salvo_status salvo_world_set_tiles(salvo_world world, const salvo_vec* origin, const salvo_vec* tile_size,
                                   const salvo_vec* cells, const uint8_t* kinds, size_t size) {
    return on_world(__func__, world, setting_tiles(origin, tile_size, cells, kinds, size));
}

salvo_status salvo_world_set_tile(salvo_world world, const salvo_vec* cell, uint32_t kind) {
    return on_world(__func__, world, setting_tile(cell, kind));
}

salvo_status salvo_world_set_kind(salvo_world world, uint32_t kind, uint32_t role, uint32_t layers) {
    return on_world(__func__, world, setting_kind(kind, role, layers));
}

salvo_status salvo_world_set_kind_shape(salvo_world world, uint32_t kind, const salvo_target* tile) {
    return on_world(__func__, world, [&]<std::size_t N>(Call& call, World<N>& game, Object&) {
        const std::uint8_t byte = read_kind(call, kind);
        const Target<N> shape = read<N>(call, read_one(call, tile, "tile"));
        if (call.ok()) call.accept(game.set_kind(byte, shape));
    });
}

salvo_status salvo_world_tile(salvo_world world, const salvo_vec* cell, uint32_t* kind) {
    return on_world(__func__, world, [&]<std::size_t N>(Call& call, World<N>& game, Object&) {
        const Vec<N> place = read<N>(call, cell, "cell");
        if (call.has(kind, "kind")) *kind = game.tile(place);
    });
}

salvo_status salvo_world_cell_at(salvo_world world, const salvo_vec* point, salvo_vec* cell) {
    return on_world(__func__, world, [&]<std::size_t N>(Call& call, World<N>& game, Object&) {
        const std::optional<Vec<N>> found = game.cell_at(read<N>(call, point, "point"));
        if (call.has(cell, "cell")) *cell = found ? to_c(*found) : salvo_vec{-1, -1, -1};
    });
}

salvo_status salvo_world_scroll(salvo_world world, const salvo_vec* offset) {
    return on_world(__func__, world, [&]<std::size_t N>(Call& call, World<N>& game, Object&) {
        const Vec<N> to = read<N>(call, offset, "offset");
        if (call.ok()) call.accept(game.scroll(to));
    });
}

salvo_status salvo_world_add_mesh(salvo_world world, const salvo_vec* corners, uint32_t corner_count,
                                  const uint32_t* indices, uint32_t index_count, const salvo_mesh_def* def,
                                  uint32_t* mesh, const char** warnings) {
    return on_mesh(__func__, world, def, mesh, warnings, [&](Call& call, auto& game, const MeshSettings& settings) {
        std::vector<Vec<3>> points;
        for (const salvo_vec& corner : call.list(corners, corner_count, "corners"))
            points.push_back(read<3>(call, corner, "corners"));
        const std::span<const u32> triangles = call.list(indices, index_count, "indices");
        return call.ok() ? game.add_mesh(points, triangles, settings) : Error{};
    });
}

salvo_status salvo_world_add_height_map(salvo_world world, const salvo_vec* origin, const salvo_vec* spacing,
                                        const salvo_vec* count, const int32_t* heights, uint32_t height_count,
                                        bool y_up, const salvo_mesh_def* def, uint32_t* mesh, const char** warnings) {
    return on_mesh(__func__, world, def, mesh, warnings, [&](Call& call, auto& game, const MeshSettings& settings) {
        const HeightMap map{read<3>(call, origin, "origin"), read<2>(call, spacing, "spacing"),
                            read<2>(call, count, "count"), call.list(heights, height_count, "heights"), y_up};
        return call.ok() ? game.add_height_map(map, settings) : Error{};
    });
}

salvo_status salvo_world_set_material(salvo_world world, uint32_t material, const salvo_material_def* def) {
    return on_world(__func__, world, [&](Call& call, auto& game, Object&) {
        const std::uint8_t number = read_material(call, material);
        const salvo_material_def given = read_one(call, def, "def");
        const MaterialRules rules{
            .resistance = flagged(call, given.has_resistance, read(call, given.resistance, "resistance"), "resistance"),
            .glance = given.glance,
            .glance_keep = read(call, given.glance_keep, "glance_keep"),
            .sheet = given.sheet};
        if (call.ok()) call.accept(game.set_material(number, rules));
    });
}

// Queries.

salvo_status salvo_world_nearest(salvo_world world, const salvo_vec* point, int32_t reach, uint32_t layers,
                                 uint32_t most, const salvo_body_id** found, uint32_t* count) {
    return on_world(__func__, world, [&]<std::size_t N>(Call& call, World<N>& game, Object& object) {
        const Vec<N> from = read<N>(call, point, "point");
        if (!wants_list(call, found, count)) return;
        std::vector<BodyId>& room = object.list<BodyId>();
        room.resize(detail::lesser(most, detail::state_of(game).bodies.slot_count()));
        object.give_list(game.nearest(std::span(room), from, reach, layers), found, count, key_of_body);
    });
}

salvo_status salvo_world_bodies_within(salvo_world world, const salvo_target* area, const salvo_body_id** found,
                                       uint32_t* count) {
    return on_world(__func__, world, [&]<std::size_t N>(Call& call, World<N>& game, Object& object) {
        const Target<N> shape = read<N>(call, read_one(call, area, "area"));
        if (wants_list(call, found, count))
            object.give_list(game.bodies_within(object.list<BodyId>(), shape), found, count, key_of_body);
    });
}

salvo_status salvo_world_blast(salvo_world world, const salvo_vec* center, int32_t radius, uint32_t layers,
                               const salvo_body_id** found, uint32_t* count) {
    return on_world(__func__, world, [&]<std::size_t N>(Call& call, World<N>& game, Object& object) {
        const Vec<N> from = read<N>(call, center, "center");
        if (wants_list(call, found, count))
            object.give_list(game.blast(object.list<BodyId>(), from, radius, layers), found, count, key_of_body);
    });
}

salvo_status salvo_world_blast_exposure(salvo_world world, const salvo_vec* center, int32_t radius, uint32_t layers,
                                        const salvo_exposure** found, uint32_t* count) {
    return on_world(__func__, world, [&]<std::size_t N>(Call& call, World<N>& game, Object& object) {
        const Vec<N> from = read<N>(call, center, "center");
        if (!wants_list(call, found, count)) return;
        object.give_list(
            game.blast(object.list<Exposure>(), from, radius, layers), found, count,
            [](const Exposure& one) { return salvo_exposure{one.body.key, one.distance, to_c(one.share)}; });
    });
}

salvo_status salvo_world_sees(salvo_world world, const salvo_vec* from, const salvo_vec* to, uint32_t count,
                              uint32_t layers, bool* clear) {
    return on_world(__func__, world, seeing(from, to, count, layers, clear));
}

salvo_status salvo_world_cast(salvo_world world, const salvo_shot* rays, uint32_t ray_count,
                              const salvo_strike_event** strikes, uint32_t* count) {
    return cast_rays(__func__, world, std::nullopt, rays, ray_count, strikes, count);
}

// Servers.

salvo_status salvo_world_spawn_as_of(salvo_world world, uint64_t tick, const salvo_shot* shot,
                                     const salvo_motion* motion, salvo_id* id) {
    return on_world(__func__, world, [&]<std::size_t N>(Call& call, World<N>& game, Object& object) {
        const auto moves = read_motions<N>(call, object, motion, 1);
        const auto fresh = read_shots<N>(call, object, shot, 1);
        if (!call.ok()) return;
        const Result<ShotId> added =
            game.spawn_as_of(tick, fresh[0], moves.empty() ? std::nullopt : std::optional(moves[0]));
        if (call.accept(added)) give(id, to_c(*added));
    });
}

salvo_status salvo_world_backdate(salvo_world world, const salvo_id* shot, uint64_t tick) {
    return on_world(__func__, world, [&](Call& call, auto& game, Object&) {
        if (call.has(shot, "shot")) call.accept(game.backdate(from_c<ShotId>(*shot), tick));
    });
}

salvo_status salvo_world_cast_as_of(salvo_world world, uint64_t tick, const salvo_shot* rays, uint32_t ray_count,
                                    const salvo_strike_event** strikes, uint32_t* count) {
    return cast_rays(__func__, world, tick, rays, ray_count, strikes, count);
}

salvo_status salvo_world_watch(salvo_world world, salvo_body_id body, const salvo_target* area, uint32_t ahead) {
    return on_world(__func__, world, [&]<std::size_t N>(Call& call, World<N>& game, Object&) {
        const Target<N> shape = read<N>(call, read_one(call, area, "area"));
        if (call.ok()) call.accept(game.watch({body}, shape, ahead));
    });
}

salvo_status salvo_world_unwatch(salvo_world world, salvo_body_id body, bool* watched) {
    return on_world(__func__, world, [&](Call&, auto& game, Object&) { give(watched, game.unwatch({body})); });
}

salvo_status salvo_world_pack(salvo_world world, const salvo_id* shot, salvo_packed* packed) {
    return on_world(__func__, world, [&](Call& call, auto& game, Object& object) {
        if (!call.has(shot, "shot") || !call.has(packed, "packed")) return;
        std::vector<std::byte>& bytes = object.list<std::byte>();
        bytes = game.pack(from_c<ShotId>(*shot));
        *packed = packed_in_c(bytes);
    });
}

salvo_status salvo_world_unpack(salvo_world world, const void* bytes, size_t size, salvo_id* id) {
    return on_world(__func__, world, [&](Call& call, auto& game, Object&) {
        const std::span<const std::byte> packed = call.list(static_cast<const std::byte*>(bytes), size, "bytes");
        if (!call.ok()) return;
        const Result<ShotId> added = game.unpack(packed);
        if (call.accept(added, SALVO_ERROR_INPUT)) give(id, to_c(*added));
    });
}

// Drawing.

salvo_status salvo_world_look(salvo_world world, const char* name, uint32_t* tag) {
    return on_world(__func__, world, [&](Call& call, auto& game, Object&) {
        if (call.has(name, "name") && call.has(tag, "tag")) *tag = game.look(name);
    });
}

salvo_status salvo_world_looks(salvo_world world, const char* const** names, uint32_t* count) {
    return on_world(__func__, world, [&](Call& call, auto& game, Object& object) {
        if (!wants_list(call, names, count)) return;
        // The world's own texts move when it gains a look.
        auto& copies = object.kept<std::vector<std::string>>();
        copies.assign(game.looks().begin(), game.looks().end());
        object.give_list(copies, names, count, [](const std::string& name) { return name.c_str(); });
    });
}

salvo_status salvo_world_draw(salvo_world world, const salvo_view* view, void* buffer, size_t size, uint32_t* count) {
    return on_world(__func__, world, drawing_sprites(view, buffer, size, count));
}

salvo_status salvo_world_draw_batches(salvo_world world, const salvo_view* view, const salvo_batch** batches,
                                      uint32_t* count) {
    return on_world(__func__, world, [&]<std::size_t N>(Call& call, World<N>& game, Object& object) {
        const View<N> seen = read_view<N>(call, view);
        if (!wants_list(call, batches, count)) return;
        object.give_list(game.draw(object.kept<Drawing<N>>(), seen), batches, count, [](const Batch<N>& batch) {
            give_drawn_ids_of_c(batch.shots);
            give_drawn_ids_of_c(batch.lasers);
            static_assert(sizeof(salvo_style) == sizeof(Style));
            const auto* const styles = reinterpret_cast<const salvo_style*>(batch.styles.data());
            return salvo_batch{batch.shots.data(),
                               batch.lasers.data(),
                               batch.styles.empty() ? nullptr : styles,
                               batch.look,
                               static_cast<u32>(batch.shots.size()),
                               static_cast<u32>(batch.lasers.size())};
        });
    });
}
