// The calls with which a script fires, reads, steers and ends bullets. Their vectors are global.
#pragma once

#include "bodies.hpp"

namespace glue {

/// A file may spell a look in other letters than the first that named it.
inline std::string_view look_of(const Game& game, u32 tag, const LiveRun* run) {
    const std::span<const std::string> looks = game.world.looks();
    const std::string_view name = tag < looks.size() ? std::string_view(looks[tag]) : std::string_view();
    if (const ProgramPtr program = run != nullptr && !name.empty() ? game.program_of(run->program) : nullptr)
        for (const std::string& own : program->code.looks())
            if (same_name(own, name)) return own;
    return name;
}

/// What SalvoHit is made from.
inline Array row_of(const Game& game, const Space& space, const salvo::ShotEvent<2>& shot) {
    const LiveRun* const run = game.run_of(shot.pattern);
    Link* const emitter = run != nullptr ? run->emitter.get() : nullptr;
    Link* const shooter = game.link_of(shot.owner);
    const auto id_of = [](const Link* link) { return link != nullptr ? link->anchor.id : 0; };
    const auto path_of = [&](Link* link) { return link != nullptr ? game.path_of(*link, space) : std::string(); };
    std::vector<i64> values;
    for (const salvo::Values::Entry& entry : shot.values.entries)
        if (entry.key != 0) values.insert(values.end(), {entry.key, entry.thousandths});
    return Array::row(number_of(shot.shot), look_of(game, shot.look, run), space.to_global * pixels_of(shot.pos),
                      space.to_global.turn(pixels_of(shot.vel)), shot.data, id_of(emitter), path_of(emitter),
                      id_of(shooter), path_of(shooter), Ints::list(values));
}

/// A SalvoBullet, in the order of its `_describe`.
struct BulletKind {
    salvo::Shot<2> shot{};
    salvo::Motion<2> motion{};
    salvo::Values values{};

    BulletKind(World& world, const Array& description) {
        std::vector<Variant> items = description.items();
        items.resize(15);
        auto item = items.begin();
        const auto number = [&] { return item++->as<double>(); };
        const auto count = [&] { return static_cast<u32>(std::clamp<i64>(item++->as<i64>(), 0, UINT32_MAX)); };
        const auto degrees = [&] { return static_cast<Angle>(rounded(number() * 1000, salvo::full_turn)); };
        shot.tag = world.look(item++->as<std::string>());
        shot.radius = units_of(number());
        shot.length = units_of(number());
        shot.trail = std::min(count(), 1024U);
        shot.layers = item++->as<u32>();
        if (const u32 life = count(); life != 0) shot.life = life;
        shot.pierce = count();
        shot.data = item++->as<u64>();
        motion.bounces = count();
        motion.seek = degrees();
        motion.turn = degrees();
        motion.thrust = fixed_of(number() * per_pixel);
        if (const double most = number(); most > 0) motion.max_speed = fixed_of(most * per_pixel);
        const auto gravity = item++->as<Vector2>();
        motion.accel = {fixed_of(double{gravity.x} * per_pixel), fixed_of(double{gravity.y} * per_pixel)};
        const Ints given = item->as<Ints>();
        const std::span<const i64> pairs = given.items();
        for (std::size_t i = 0; i < values.entries.size() && 2 * i + 1 < pairs.size(); ++i)
            values.entries[i] = {static_cast<u32>(pairs[2 * i]), static_cast<i32>(pairs[2 * i + 1])};
    }
};

/// Gives an id for each, which is 0 if there was no room. If the lists cannot be used, it gives none.
inline Ints bullets_fire(Game& game, const Array& description, const Vectors& positions, const Vectors& velocities,
                         NodeId shooter, NodeId target) {
    const std::span<const Vector2> places = positions.items(), speeds = velocities.items();
    if (places.size() != speeds.size() && places.size() != 1) {
        log_error("it cannot fire from " + std::to_string(places.size()) + " positions at " +
                  std::to_string(speeds.size()) + " velocities");
        return {};
    }
    if (!std::all_of(places.begin(), places.end(), is_finite) ||
        !std::all_of(speeds.begin(), speeds.end(), is_finite)) {
        log_error("it cannot fire with a position or a velocity that is not finite");
        return {};
    }
    const Space space(game.node);
    BulletKind kind(game.world, description);
    const bool is_straight = kind.motion == salvo::Motion<2>{};
    if (const BodyId owner = body_of_hitbox(game, space, shooter)) kind.shot.owner = owner.key;
    if (kind.motion.seek != 0) kind.motion.goal = body_to_aim_at(game, space, target).key;

    std::vector<i64> ids(speeds.size());
    for (std::size_t i = 0; i < speeds.size(); ++i) {
        kind.shot.pos = units_of(space.to_local * places[places.size() == 1 ? 0 : i]);
        kind.shot.vel = units_of(space.to_local.turn(speeds[i]));
        const std::optional<ShotId> id =
            is_straight ? game.world.spawn(kind.shot) : game.world.spawn(kind.shot, kind.motion);
        if (!id) continue;
        if (kind.values != salvo::Values{}) set_values(game.world, *id, kind.values);
        ids[i] = number_of(*id);
        const Aabb launch{kind.shot.pos, kind.shot.pos};
        game.notes.launches = hull_of(game.notes.launches.value_or(launch), launch);
    }
    return Ints::list(ids);
}

inline i64 bullet_count(Game& game) { return game.world.size(); }
inline bool bullet_exists(Game& game, i64 id) { return game.world.contains(shot_of(id)); }
inline bool bullet_remove(Game& game, i64 id) { return game.world.despawn(shot_of(id)).has_value(); }

/// It is empty if there is no such bullet.
inline Array bullet_read(Game& game, i64 id) {
    const std::optional<salvo::Shot<2>> shot = game.world.get(shot_of(id));
    if (!shot) return {};
    return row_of(game, Space(game.node),
                  {shot_of(id),
                   shot->data,
                   {shot->owner.value_or(0)},
                   {shot->pattern},
                   shot->tag,
                   0,
                   shot->pos,
                   shot->vel,
                   game.world.values(shot_of(id))});
}

inline bool bullet_steer(Game& game, i64 id, Vector2 velocity) {
    const Point vel = units_of(Space(game.node).to_local.turn(velocity));
    return game.world.update(shot_of(id), [&](salvo::Shot<2>& shot) { shot.vel = vel; });
}

inline bool bullet_move(Game& game, i64 id, Vector2 position) {
    const Point pos = units_of(Space(game.node).to_local * position);
    return game.world.update(shot_of(id), [&](salvo::Shot<2>& shot) { shot.pos = pos; });
}

inline std::vector<ShotId> shots_in(Game& game, const Space& space, const Floats& outline, u32 layers) {
    std::vector<ShotId> ids;
    for (Target& piece : Outline(outline.items()).targets(space.to_local, {})) {
        piece.layers = layers;
        for (const salvo::LiveShot<2>& live : game.world.within(piece)) ids.push_back(live.id);
    }
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

inline Ints bullets_find(Game& game, const Floats& outline, u32 layers) {
    std::vector<i64> numbers;
    for (const ShotId id : shots_in(game, Space(game.node), outline, layers)) numbers.push_back(number_of(id));
    return Ints::list(numbers);
}

/// Gives where each was.
inline Vectors bullets_cancel(Game& game, const Floats& outline, u32 layers) {
    const Space space(game.node);
    std::vector<Vector2> places;
    for (const ShotId id : shots_in(game, space, outline, layers))
        if (const std::optional<salvo::Shot<2>> shot = game.world.despawn(id))
            places.push_back(space.to_global * pixels_of(shot->pos));
    return Vectors::list(places);
}

}  // namespace glue
