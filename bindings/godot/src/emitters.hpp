// Keeps a pattern like its SalvoEmitter.
#pragma once

#include "bodies.hpp"

namespace glue {

/// `arguments` has the name and then the value of each param.
inline void emitter_set_pattern(Game& game, NodeId id, const ProgramPtr& program, const std::string& entry,
                                const Array& arguments) {
    Link* const link = game.link_of(id);
    if (link == nullptr) return;
    link->properties.program = program;
    link->properties.entry = entry;
    link->properties.arguments.clear();
    const std::vector<Variant> items = arguments.items();
    for (std::size_t i = 0; i + 1 < items.size(); i += 2)
        link->properties.arguments.emplace_back(items[i].as<std::string>(), fixed_of(items[i + 1].as<double>()));
}

inline void emitter_describe(Game& game, NodeId id, double facing, u32 layers, double rank, u64 data, NodeId shooter,
                             const Ints& targets) {
    Link* const link = game.link_of(id);
    if (link == nullptr) return;
    Properties& its = link->properties;
    its.facing = angle_of(facing);
    its.layers = layers;
    if (std::abs(rank) < 0x1p31) its.rank = fixed_of(rank);
    its.data = data;
    its.shooter = shooter;
    const std::span<const i64> nodes = targets.items();
    for (std::size_t i = 0; i < its.targets.size(); ++i)
        its.targets[i] = i < nodes.size() ? static_cast<NodeId>(nodes[i]) : 0;
}

/// The world hears of it at once, so that a click between two ticks counts. With a history it waits for the tick,
/// since peers set it at different moments: one as it plays a tick, and another as it restores the next.
inline void emitter_hold(Game& game, NodeId id, bool is_held) {
    Link* const link = game.link_of(id);
    if (link == nullptr || std::exchange(link->anchor.is_on, is_held) == is_held || !game.history.empty()) return;
    link->state.is_clicked |= is_held && link->state.is_due;
    if (link->state.is_playing)
        game.world.update(link->state.pattern, [&](salvo::PlaySettings& settings) { settings.held = is_held; });
}

inline void emitter_set_param(Game& game, NodeId id, const ProgramPtr& program, const std::string& name, double value) {
    const Link* const link = game.link_of(id);
    const LiveRun* const run = link != nullptr ? game.run_of(link->state.pattern) : nullptr;
    if (run != nullptr && program && run->program == program->identity)
        game.world.set_parameter(run->pattern, name, fixed_of(value));
}

/// Stops its pattern. If it `is_due`, the next tick starts another, which gets the signals that are held.
inline void emitter_restart(Game& game, NodeId id, bool is_due) {
    Link* const link = game.link_of(id);
    if (link == nullptr) return;
    NodeState& state = link->state;
    if (std::exchange(state.is_playing, false)) game.world.stop(state.pattern);
    state.is_due = is_due;
    state.is_fresh = false;
    if (is_due) return;
    state.is_clicked = false;
    state.held.clear();
}

/// See `Status` in internal/nodes.gd.
inline i64 emitter_status(Game& game, NodeId id) {
    const Link* const link = game.link_of(id);
    if (link == nullptr) return 0;
    const NodeState& state = link->state;
    return (state.is_due ? 1 : 0) | (state.is_playing ? 2 : 0) | (state.pattern ? 4 : 0) |
           (game.world.get(state.pattern) ? 8 : 0);
}

/// How far the pattern's own moves have taken it from its node, as a global vector.
inline Vector2 emitter_offset(Game& game, NodeId id) {
    const Link* const link = game.link_of(id);
    const std::optional<Point> origin =
        link != nullptr && link->state.is_playing ? game.world.position(link->state.pattern) : std::nullopt;
    return origin ? Space(game.node).to_global.turn(pixels_of(*origin - link->state.place)) : Vector2{};
}

/// `is_known` says whether the emitter's file has that signal. This says whether the file that is to hear it has.
inline bool emitter_send(Game& game, NodeId id, const std::string& name, double value, bool is_known) {
    Link* const link = game.link_of(id);
    if (link == nullptr) return is_known;
    NodeState& state = link->state;
    const bool is_early = state.is_due || state.is_fresh;
    if (is_early && !is_known) return false;
    const HeldSignal held{{name.begin(), name.end()}, fixed_of(value)};
    if (is_early && std::find(state.held.begin(), state.held.end(), held) == state.held.end())
        state.held.push_back(held);
    if (state.is_fresh || !game.world.get(state.pattern)) return is_known;
    return game.world.signal(state.pattern, name, held.value) || is_early;
}

/// The settings that follow a node for as long as its pattern has scripts.
inline salvo::PlaySettings settings_of(Game& game, const Space& space, const Link& link, salvo::PlaySettings settings) {
    const Properties& its = link.properties;
    if (const BodyId owner = body_of_hitbox(game, space, its.shooter); owner || its.shooter == 0)
        settings.owner = owner;
    settings.target = body_to_aim_at(game, space, its.targets[0]);
    for (std::size_t i = 0; i < settings.other_targets.size(); ++i)
        settings.other_targets[i] = body_to_aim_at(game, space, its.targets[i + 1]);
    settings.data = its.data;
    settings.rank = its.rank;
    settings.held = link.pose.is_on;
    settings.paused = link.pose.is_disabled;
    return settings;
}

inline Angle facing_of(const Link& link) {
    return (angle_of(link.pose.within) + link.properties.facing) % salvo::full_turn;
}

/// Says whether it could.
inline bool start_pattern(Game& game, const Space& space, const LinkPtr& link) {
    NodeState& state = link->state;
    const Properties& its = link->properties;
    const bool is_clicked = std::exchange(state.is_clicked, false);
    state.is_due = false;
    if (!its.program) {
        state.held.clear();
        return false;
    }
    join(game, link);
    if (!game.history.empty()) link->keep_track(game.world.ticks());
    std::vector<salvo::script::Argument> arguments;
    arguments.reserve(its.arguments.size());
    for (const auto& [name, value] : its.arguments) arguments.push_back({name, value});
    state.place = units_of(link->pose.within.origin);
    state.angle = facing_of(*link);
    const salvo::PlaySettings settings = settings_of(game, space, *link, {.layers = its.layers, .facing = state.angle});
    const salvo::Result<PatternId> started =
        game.world.play(its.program->code, its.entry, state.place, settings, arguments);
    if (!started) {
        log_error(link->path + " cannot play: " + started.error().message);
        state.held.clear();
        return true;
    }
    if (is_clicked && !settings.held)
        for (const bool is_held : {true, false})
            game.world.update(*started, [&](salvo::PlaySettings& now) { now.held = is_held; });
    game_add_program(game, its.program);
    game.runs.push_back({*started, its.program->identity, link});
    state.pattern = *started;
    state.is_playing = state.is_fresh = true;
    return true;
}

/// A node's movement is added to the pattern's own, so that both can move the emitter.
inline void follow_emitter(Game& game, const Space& space, Link& link) {
    NodeState& state = link.state;
    const std::optional<salvo::PlaySettings> old = game.world.get(state.pattern);
    if (!old) return;
    if (const salvo::PlaySettings now = settings_of(game, space, link, *old); now != *old)
        game.world.update(state.pattern, [&](salvo::PlaySettings& settings) { settings = now; });
    if (!state.is_playing) return;
    const Point place = units_of(link.pose.within.origin);
    if (const std::optional<Point> origin = place != state.place ? game.world.position(state.pattern) : std::nullopt)
        game.world.move(state.pattern, *origin + (place - state.place));
    state.place = place;
    if (const Angle facing = facing_of(link); std::exchange(state.angle, facing) != facing)
        game.world.turn(state.pattern, facing);
}

/// Ends the patterns and the bullets of a program, with no `on death`. The emitters that were playing it start again.
inline void drop_program(Game& game, u64 identity) {
    end_scripts(game.world, identity);
    const auto is_dropped = [&](PatternId pattern) {
        const LiveRun* const run = game.run_of(pattern);
        return run != nullptr && run->program == identity;
    };
    for (const auto [id, shot] : game.world)
        if (is_dropped({shot.pattern})) game.world.despawn(id);
    for (const LinkPtr& link : game.members) {
        NodeState& state = link->state;
        if (!is_dropped(state.pattern)) continue;
        if (game.world.contains(state.body)) game.world.remove(state.body);
        state.is_due |= std::exchange(state.is_playing, false);
        state.is_fresh = false;
        state.pattern = {};
    }
    std::erase_if(game.runs, [&](const LiveRun& run) { return run.program == identity; });
}

/// For a preview that is to start again.
inline void emitter_drop(Game& game, NodeId id) {
    const Link* const link = game.link_of(id);
    if (const LiveRun* const run = link != nullptr ? game.run_of(link->state.pattern) : nullptr)
        drop_program(game, run->program);
}

/// For a file that has been edited. No state that needs its old text loads any more.
inline void game_forget_program(Game& game, const ProgramPtr& program) {
    if (!program || !game.program_of(program->identity)) return;
    drop_program(game, program->identity);
    std::erase_if(game.programs, [&](const ProgramPtr& known) { return known->identity == program->identity; });
    game.history.clear();
}

inline void game_clear(Game& game) {
    while (!game.runs.empty()) drop_program(game, game.runs.front().program);
    game.world.clear();
    for (const LinkPtr& link : game.links)
        if (link->state.kind == Kind::emitter) emitter_restart(game, link->anchor.id, false);
}

}  // namespace glue
