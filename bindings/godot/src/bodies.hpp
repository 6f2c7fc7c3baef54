// Keeps a body like its node, which is a hitbox, a wall of the level or something to aim at.
#pragma once

#include "roster.hpp"

namespace glue {

inline void body_describe(Game& game, NodeId id, const Floats& outline, NodeId shape, Role role, u32 layers,
                          u32 reflected_layers, double graze) {
    Link* const link = game.link_of(id);
    if (link == nullptr) return;
    Properties& properties = link->properties;
    properties.outline = Outline(outline.items());
    properties.role = role >= Role::body && role <= Role::shield ? role : Role::body;
    properties.layers = layers;
    properties.reflected_layers = reflected_layers;
    properties.graze = graze;
    link->anchor.shape = shape;
    link->has_changed = true;
}

inline void body_enable(Game& game, NodeId id, bool is_on) {
    if (Link* const link = game.link_of(id)) link->anchor.is_on = is_on;
}

/// A node's transform, as the turn that its body makes and the stretch that goes into its parts.
struct Stance {
    Angle angle = 0;
    Transform2D stretch{};

    explicit Stance(const Link& link) : stretch{link.pose.within.x, link.pose.within.y} {
        if (stretch == Transform2D{}) return;
        // Scales are snapped, or the noise of each turn would remake the parts.
        const auto snapped = [](float scale) { return std::round(scale * 4096) / 4096; };
        if (link.properties.outline.is_round()) {
            const float zoom = snapped(Outline::zoom_of(stretch));
            stretch = {{zoom, 0}, {0, zoom}};
            return;
        }
        angle = angle_of(stretch);
        const float length = length_of(stretch.x);
        const Vector2 way = length > 0 ? stretch.x * (1 / length) : Vector2{1, 0}, y = stretch.y;
        stretch = {{snapped(length), 0}, {snapped(way.x * y.x + way.y * y.y), snapped(way.x * y.y - way.y * y.x)}};
    }

    /// It is never 0.
    u64 form(const Link& link) const {
        const Properties& its = link.properties;
        const auto whole = [](float scale) { return rounded(scale * 4096, farthest); };
        return mixed(its.outline.hash(), whole(stretch.x.x), whole(stretch.y.x), whole(stretch.y.y), its.role,
                     its.layers, its.reflected_layers, units_of(its.graze), link.pose.is_on, link.pose.is_disabled) |
               1;
    }
};

/// Makes a body, or gives it other parts where it now is.
inline void shape_body(World& world, BodyId& body, const std::vector<Target>& parts, Point pivot, i32 graze,
                       bool invulnerable) {
    if (!world.contains(body)) {
        body = world.add(parts, {.graze = graze, .invulnerable = invulnerable, .pivot = pivot});
        if (!body) log_error("a world's hitboxes and walls have under 2^20 parts");
        return;
    }
    if (const salvo::Outcome made = world.set_parts(body, parts); !made) log_error(made.error().message);
    world.update(body, [&](salvo::Body<2>& its) {
        its.graze = graze;
        its.invulnerable = invulnerable;
    });
}

/// A body that is off is still aimed at. One that is disabled is on no layer.
inline void shape_bodies(Game& game, const LinkPtr& link, const Stance& stance) {
    NodeState& state = link->state;
    const Properties& its = link->properties;
    const bool is_body = its.role == Role::body, is_on = link->pose.is_on && !link->pose.is_disabled;
    const Point pivot = game.world.get(state.body).value_or(salvo::Body<2>{.pos = state.place}).pos;

    std::vector<Target> parts = its.outline.targets(stance.stretch, pivot);
    const u32 layers = parts.empty() || link->pose.is_disabled || !(is_on || is_body) ? 0 : its.layers;
    if (parts.empty()) parts.push_back(Target::ball(pivot, 0));
    const u32 reflected = its.reflected_layers != 0 ? its.reflected_layers : ~its.layers;
    for (Target& part : parts) {
        part.role = its.role;
        part.layers = layers;
        if (its.role == Role::shield && reflected != 0) part.surface.gives_layers = reflected;
    }
    const i32 graze = is_on ? units_of(its.graze * Outline::zoom_of(stance.stretch)) : 0;
    shape_body(game.world, state.body, parts, pivot, is_body ? graze : 0, is_body && !link->pose.is_on);
    game.by_body[state.body.key] = link;

    if (is_body || graze == 0) {
        if (!state.halo) return;
        game.by_body.erase(state.halo.key);
        game.world.remove(std::exchange(state.halo, {}));
        return;
    }
    for (Target& part : parts) {
        part.role = Role::sensor;
        part.radius += graze;
        part.surface = {};
    }
    const bool is_new = !state.halo;
    shape_body(game.world, state.halo, parts, pivot, 0, false);
    if (is_new) game.world.update(state.halo, [&](salvo::Body<2>& halo) { halo.angle = state.angle; });
    game.by_body[state.halo.key] = link;
}

inline void follow_body(Game& game, const LinkPtr& link) {
    NodeState& state = link->state;
    World& world = game.world;
    link->has_changed = false;
    if (state.rider && !world.contains(state.body)) return;

    const Point place = state.rider ? state.place : units_of(link->pose.within.origin);
    const Stance stance(*link);
    const bool is_on = link->pose.is_on && !link->pose.is_disabled, is_mirrored = stance.stretch.y.y < 0;
    const bool jumps = !state.is_swept || (is_on && !state.is_on);
    // A flip looks like half a turn, but sweeps nothing.
    const bool swings = !jumps && state.form != 0 && is_mirrored == state.is_mirrored;
    if (!state.body) state.place = place;
    if (const u64 form = stance.form(*link); std::exchange(state.form, form) != form) shape_bodies(game, link, stance);

    for (const BodyId body : {state.body, state.halo}) {
        if (!body) continue;
        if (place != state.place) jumps ? world.teleport(body, place) : world.move(body, place);
        if (stance.angle == state.angle) continue;
        swings ? world.turn(body, stance.angle)
               : world.update(body, [&](salvo::Body<2>& its) { its.angle = stance.angle; });
    }
    state.place = place;
    state.angle = stance.angle;
    state.is_swept = true;
    state.is_on = is_on;
    state.is_mirrored = is_mirrored;
}

inline void admit_body(Game& game, const LinkPtr& link) {
    join(game, link);
    if (!game.history.empty()) link->keep_track(game.world.ticks());
    follow_body(game, link);
}

/// Has a node join now, for what cannot wait for the next tick, and says whether it has a body.
inline bool admit_now(Game& game, const Space& space, const LinkPtr& link) {
    const u64 now = game.world.ticks();
    if (link->state.is_member) return game.world.contains(link->state.body);
    if (!link->left && link->is_present(roots_of(space))) {
        link->read_pose(space, link->state.kind != Kind::target && !game.is_in_editor);
        game.path_of(*link, space);
        link->came = std::min(link->came.value_or(now), now);
    } else if (!link->left || !takes_part(*link, now)) {
        return false;
    }
    if (!link->pose.is_disabled) admit_body(game, link);
    return link->state.is_member;
}

/// The link of a hitbox, which may have left, or null.
inline LinkPtr hitbox_of(Game& game, NodeId id) {
    // One that is new may be about to take another's place.
    if (const Link* const link = game.link_of(id); link != nullptr && !link->came && !game.history.empty())
        game_settle(game);
    const auto found = game.by_node.find(id);
    return found != game.by_node.end() && found->second->state.kind == Kind::hitbox ? found->second : nullptr;
}

inline BodyId body_of_hitbox(Game& game, const Space& space, NodeId id) {
    const LinkPtr link = id != 0 ? hitbox_of(game, id) : nullptr;
    return link && admit_now(game, space, link) ? link->state.body : BodyId{};
}

/// A world aims only at bodies, so any other node is given one that nothing meets.
inline BodyId body_to_aim_at(Game& game, const Space& space, NodeId id) {
    if (id == 0) return {};
    if (const BodyId body = body_of_hitbox(game, space, id)) return body;
    const auto found = game.by_target.find(id);
    LinkPtr link = found != game.by_target.end() ? found->second : nullptr;
    if (!link || (link->left && *link->left <= game.world.ticks())) {
        Link probe;
        probe.anchor.id = id;
        if (!probe.is_present(roots_of(space))) return {};
        link = add_link(game, id, Kind::target);
    }
    return admit_now(game, space, link) ? link->state.body : BodyId{};
}

/// Has the node that rides with a body stand where the body is.
inline void place_rider(Game& game, const Space& space, Link& link) {
    const std::optional<salvo::Body<2>> body = game.world.get(link.state.body);
    if (!body) return;
    link.state.place = body->pos;
    if (link.state.halo) game.world.teleport(link.state.halo, body->pos);
    const Object node = link.left ? Object{} : node_in_tree(link.anchor.id), shape = node_in_tree(link.anchor.shape);
    Object rider = node;
    for (u32 up = link.state.rider.value_or(0); rider && up != 0; --up) rider = parent_of(rider);
    if (!is_node_2d(rider) || rider == space.world()) return;
    const Vector2 offset = global_transform(rider).origin - global_transform(shape ? shape : node).origin;
    tell(rider, methods.set_global_position, space.to_global * pixels_of(body->pos) + offset);
}

/// Gives a hitbox to an emitter that a pattern has started, or says why it cannot. `sender` is as in a signal's event.
inline std::string body_give(Game& game, NodeId id, u32 rider, const Ints& sender) {
    const std::span<const i64> numbers = sender.items();
    if (numbers.size() != 5 || numbers[1] == 0)
        return "the signal was not from an emitter that the pattern had started";
    const salvo::EmitterId emitter{
        static_cast<u32>(numbers[0]), static_cast<u32>(numbers[1]), {static_cast<u32>(numbers[2])}};
    const Space space(game.node);
    const LinkPtr link = hitbox_of(game, id);
    if (!link || link->left || !admit_now(game, space, link)) return "the hitbox is disabled, or not below that world";
    if (link->state.rider) return "the hitbox has been given to an emitter already";
    if (!game.world.give_body(emitter, link->state.body)) return "that emitter has ended, or has a hitbox already";
    game.world.teleport(link->state.body, {static_cast<i32>(numbers[3]), static_cast<i32>(numbers[4])});
    link->state.rider = rider;
    link->state.pattern = emitter.pattern;
    place_rider(game, space, *link);
    return {};
}

}  // namespace glue
