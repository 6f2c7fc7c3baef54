// The patterns that a world plays, in either language.
#include "values.hpp"

using namespace salvo;
using namespace salvo::detail::c;

namespace {

// Calls `work(file)` if all is well so far, and the handle names a program.
void with_program(Call& call, salvo_program program, const auto& work) {
    Object* const object = find(call, program, "program");
    if (!call.ok()) return;
    if (object->with<script::Program>(work) || object->with<bulletml::Program>(work)) return;
    wrong_kind(call, *object, "program", "a program");
}

PlaySettings read_play(Call& call, const salvo_play_def* def) {
    const salvo_play_def given = read_one(call, def, "def");
    return {.body = {given.body},
            .owner = {given.owner},
            .target = {given.target},
            .layers = given.layers,
            .data = given.data,
            .facing = given.facing,
            .rank = read(call, given.rank, "rank"),
            .held = given.held,
            .paused = given.paused,
            .radius = flagged(call, given.has_radius, given.radius, "radius"),
            .other_targets = {{{given.other_targets[0]}, {given.other_targets[1]}, {given.other_targets[2]}}},
            .plane = {read<3>(call, given.plane.right, "plane"), read<3>(call, given.plane.down, "plane")}};
}

salvo_play_def play_in_c(const PlaySettings& settings) noexcept {
    return {
        .size = sizeof(salvo_play_def),
        .body = settings.body.key,
        .owner = settings.owner.key,
        .target = settings.target.key,
        .layers = settings.layers,
        .facing = settings.facing,
        .radius = settings.radius.value_or(0),
        .has_radius = settings.radius.has_value(),
        .held = settings.held,
        .paused = settings.paused,
        .rank = to_c(settings.rank),
        .data = settings.data,
        .other_targets = {settings.other_targets[0].key, settings.other_targets[1].key, settings.other_targets[2].key},
        .plane = {to_c(settings.plane.right), to_c(settings.plane.down)},
        .padding = 0};
}

}  // namespace

salvo_status salvo_world_play(salvo_world world, salvo_program program, const char* name, const salvo_vec* origin,
                              const salvo_play_def* def, const char* const* parameters, const double* values,
                              uint32_t count, salvo_pattern_id* pattern) {
    return on_world(__func__, world, [&]<std::size_t N>(Call& call, World<N>& game, Object& object) {
        const PlaySettings settings = read_play(call, def);
        const auto arguments = read_arguments(call, object, parameters, values, count);
        const bool on_body = origin == nullptr && settings.body;
        const Vec<N> place = on_body ? Vec<N>{} : read<N>(call, origin, "origin");
        call.has(name, "name");
        with_program(call, program, [&](const auto& file) {
            const Result<PatternId> started = on_body ? game.play(file, name, settings.body, settings, arguments)
                                                      : game.play(file, name, place, settings, arguments);
            if (call.accept(started)) give(pattern, started->key);
        });
    });
}

salvo_status salvo_world_add_program(salvo_world world, salvo_program program, const char* name) {
    return on_world(__func__, world, [&](Call& call, auto& game, Object&) {
        call.has(name, "name");
        with_program(call, program, [&](const auto& file) { game.add_program(file, name); });
    });
}

salvo_status salvo_world_reload(salvo_world world, salvo_program program, salvo_program fresh) {
    return on_world(__func__, world, [&](Call& call, auto& game, Object&) {
        with_program(call, program, [&]<class Program>(Program& file) {
            if (const Program* const next = find_as<Program>(call, fresh, "fresh"))
                call.accept(game.reload(file, *next), SALVO_ERROR_INPUT);
        });
    });
}

salvo_status salvo_world_get_pattern(salvo_world world, salvo_pattern_id pattern, salvo_play_def* def, bool* live) {
    return on_world(__func__, world, [&](Call& call, auto& game, Object&) {
        const std::optional<PlaySettings> found = game.get(PatternId{pattern});
        write_one(call, def, play_in_c(found.value_or(PlaySettings{})), "def");
        if (call.ok()) give(live, found.has_value());
    });
}

salvo_status salvo_world_set_pattern(salvo_world world, salvo_pattern_id pattern, const salvo_play_def* def) {
    return on_world(__func__, world, [&](Call& call, auto& game, Object&) {
        const PlaySettings changed = read_play(call, def);
        if (call.ok()) call.accept(game.update(PatternId{pattern}, [&](PlaySettings& now) { now = changed; }));
    });
}

salvo_status salvo_world_pattern_position(salvo_world world, salvo_pattern_id pattern, salvo_vec* origin,
                                          bool* running) {
    return on_world(__func__, world, [&]<std::size_t N>(Call&, World<N>& game, Object&) {
        const std::optional<Vec<N>> position = game.position({pattern});
        give(origin, to_c(position.value_or(Vec<N>{})));
        give(running, position.has_value());
    });
}

salvo_status salvo_world_move_pattern(salvo_world world, salvo_pattern_id pattern, const salvo_vec* to) {
    return on_world(__func__, world, [&]<std::size_t N>(Call& call, World<N>& game, Object&) {
        const Vec<N> place = read<N>(call, to, "to");
        if (call.ok()) call.accept(game.move(PatternId{pattern}, place));
    });
}

salvo_status salvo_world_turn_pattern(salvo_world world, salvo_pattern_id pattern, int32_t facing) {
    return on_world(__func__, world,
                    [&](Call& call, auto& game, Object&) { call.accept(game.turn(PatternId{pattern}, facing)); });
}

salvo_status salvo_world_stop(salvo_world world, salvo_pattern_id pattern, bool* running) {
    return on_world(__func__, world, [&](Call&, auto& game, Object&) { give(running, game.stop({pattern})); });
}

salvo_status salvo_world_give_body(salvo_world world, const salvo_emitter_id* emitter, salvo_body_id body) {
    return on_world(__func__, world, [&](Call& call, auto& game, Object&) {
        if (call.has(emitter, "emitter"))
            call.accept(game.give_body({emitter->index, emitter->serial, {emitter->pattern}}, {body}));
    });
}

salvo_status salvo_world_set_parameter(salvo_world world, salvo_pattern_id pattern, const char* name, double value) {
    return on_world(__func__, world, [&](Call& call, auto& game, Object&) {
        const Fixed chosen = read(call, value, "value");
        if (call.has(name, "name")) call.accept(game.set_parameter({pattern}, name, chosen));
    });
}

salvo_status salvo_world_signal(salvo_world world, const salvo_pattern_id* pattern, const char* name, double value,
                                bool* known) {
    return on_world(__func__, world, [&](Call& call, auto& game, Object&) {
        const Fixed sent = read(call, value, "value");
        if (!call.has(name, "name")) return;
        if (pattern == nullptr) return give(known, game.signal(name, sent));
        if (call.accept(game.signal({*pattern}, name, sent))) give(known, true);
    });
}
