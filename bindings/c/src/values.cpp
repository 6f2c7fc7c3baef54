#include "values.hpp"

namespace salvo::detail::c {

static_assert(Role{SALVO_ROLE_BODY} == Role::body && Role{SALVO_ROLE_WALL} == Role::wall &&
              Role{SALVO_ROLE_SENSOR} == Role::sensor && Role{SALVO_ROLE_SHIELD} == Role::shield);
static_assert(EdgeRule{SALVO_EDGE_LEAVE} == EdgeRule::leave && EdgeRule{SALVO_EDGE_WRAP} == EdgeRule::wrap &&
              EdgeRule{SALVO_EDGE_BOUNCE} == EdgeRule::bounce);

template <std::size_t N>
Shot<N> read(Call& call, const salvo_shot& shot) {
    const BeamRules beam{shot.warn, shot.grow, shot.fade, shot.stops_at_walls};
    if (!shot.beam && beam != BeamRules{})
        call.refuse("beam", "is false, but it has a beam's phases or stops_at_walls");
    return {.pos = read<N>(call, shot.pos, "pos"),
            .vel = read<N>(call, shot.vel, "vel"),
            .half = read<N>(call, shot.half, "half"),
            .life = optional(shot.life),
            .pierce = shot.pierce,
            .tag = shot.tag,
            .radius = shot.radius,
            .layers = shot.layers,
            .once = shot.once,
            .alarm = optional(shot.alarm),
            .length = shot.length,
            .trail = shot.trail,
            .beam = shot.beam ? std::optional(beam) : std::nullopt,
            .owner = optional(shot.owner),
            .rehit = shot.rehit,
            .muzzle = read<N>(call, shot.muzzle, "muzzle"),
            .pace = read(call, shot.pace, "pace")};
}

template <std::size_t N>
salvo_shot to_c(const Shot<N>& shot) noexcept {
    const BeamRules beam = shot.beam.value_or(BeamRules{});
    return {.size = sizeof(salvo_shot),
            .pos = to_c(shot.pos),
            .vel = to_c(shot.vel),
            .half = to_c(shot.half),
            .radius = shot.radius,
            .length = shot.length,
            .life = shot.life.value_or(SALVO_NONE),
            .pierce = shot.pierce,
            .tag = shot.tag,
            .layers = shot.layers,
            .alarm = shot.alarm.value_or(SALVO_NONE),
            .trail = shot.trail,
            .owner = shot.owner.value_or(SALVO_NONE),
            .rehit = shot.rehit,
            .muzzle = to_c(shot.muzzle),
            .warn = beam.warn,
            .grow = beam.grow,
            .fade = beam.fade,
            .once = shot.once,
            .beam = shot.beam.has_value(),
            .stops_at_walls = beam.stops_at_walls,
            .pace = to_c(shot.pace)};
}

namespace {

// A value whose flag was forgotten would otherwise be lost in silence.
template <class T>
std::optional<T> flagged(Call& call, bool has, const T& value, const char* name) {
    if (!has && value != T{}) call.refuse(name, "is set, but has_", name, " is false");
    return has ? std::optional(value) : std::nullopt;
}

}  // namespace

template <std::size_t N>
Motion<N> read(Call& call, const salvo_motion& motion) {
    return {.accel = read<N>(call, motion.accel, "accel"),
            .thrust = read(call, motion.thrust, "thrust"),
            .keep = read(call, motion.keep, "keep"),
            .min_speed = read(call, motion.min_speed, "min_speed"),
            .max_speed = flagged(call, motion.has_max_speed, read(call, motion.max_speed, "max_speed"), "max_speed"),
            .turn = motion.turn,
            .seek = motion.seek,
            .goal = motion.goal,
            .delay = motion.delay,
            .bounces = motion.bounces,
            .vel = flagged(call, motion.has_vel, read<N>(call, motion.vel, "vel"), "vel"),
            .heading = read<N>(call, motion.heading, "heading"),
            .axis = read<3>(call, motion.axis, "axis"),
            .restitution =
                flagged(call, motion.has_restitution, read(call, motion.restitution, "restitution"), "restitution"),
            .friction = read(call, motion.friction, "friction"),
            .edge = static_cast<EdgeRule>(call.at_most(motion.edge, SALVO_EDGE_BOUNCE, "edge")),
            .drift = read<N>(call, motion.drift, "drift"),
            .drag = read(call, motion.drag, "drag"),
            .pull = read(call, motion.pull, "pull"),
            .reach = motion.reach,
            .arrive = motion.arrive,
            .lead = motion.lead,
            .attached = motion.attached};
}

template <std::size_t N>
salvo_motion to_c(const Motion<N>& motion) noexcept {
    return {.size = sizeof(salvo_motion),
            .turn = motion.turn,
            .seek = motion.seek,
            .goal = motion.goal,
            .delay = motion.delay,
            .bounces = motion.bounces,
            .edge = static_cast<u32>(motion.edge),
            .reach = motion.reach,
            .heading = to_c(motion.heading),
            .axis = to_c(motion.axis),
            .drift = to_c(motion.drift),
            .arrive = motion.arrive,
            .lead = motion.lead,
            .attached = motion.attached,
            .has_vel = motion.vel.has_value(),
            .has_max_speed = motion.max_speed.has_value(),
            .has_restitution = motion.restitution.has_value(),
            .accel = to_c(motion.accel),
            .vel = to_c(motion.vel.value_or(std::array<Fixed, N>{})),
            .thrust = to_c(motion.thrust),
            .keep = to_c(motion.keep),
            .min_speed = to_c(motion.min_speed),
            .max_speed = to_c(motion.max_speed.value_or(Fixed{})),
            .restitution = to_c(motion.restitution.value_or(Fixed{})),
            .friction = to_c(motion.friction),
            .drag = to_c(motion.drag),
            .pull = to_c(motion.pull)};
}

namespace {

template <std::size_t N>
Facing<N> facing_of(Call& call, const salvo_target& given) {
    const Vec<N> forward = read<N>(call, given.points[0], "points");
    if (forward == Vec<N>{}) return given.angle;
    if (given.angle != 0) call.refuse("angle", "must be 0 if points[0] gives the direction");
    if constexpr (N == 3)
        return {forward, read<N>(call, given.points[1], "points")};
    else
        return forward;
}

template <std::size_t N>
Target<N> polygon_of(Call& call, const salvo_target& given, Vec<N> pos) {
    if constexpr (N == 2) {
        Vec<2> corners[most_corners];
        const u32 count = call.at_most(given.corners, most_corners, "corners");
        for (u32 i = 0; i < count; ++i) corners[i] = pos + read<2>(call, given.points[i], "points");
        const Result<Target<2>> polygon = Target<2>::polygon(std::span(corners, count), given.radius);
        if (polygon) return *polygon;
        call.refuse("points", "are refused: ", polygon.error().message);
    } else {
        call.refuse("shape", "is a polygon, which is only for 2D");
    }
    return {};
}

template <std::size_t N>
SALVO_INLINE Target<N> shape_of(Call& call, const salvo_target& given) {
    const Vec<N> pos = read<N>(call, given.pos, "pos"), half = read<N>(call, given.half, "half");
    const u32 shape = call.at_most(given.shape, SALVO_SHAPE_POLYGON, "shape");
    if (given.angle != 0 && shape != SALVO_SHAPE_TURNED_BOX) call.refuse("angle", "is only for a turned box");
    if (given.corners != 0 && shape != SALVO_SHAPE_POLYGON) call.refuse("corners", "is only for a polygon");
    if (half != Vec<N>{} && shape >= SALVO_SHAPE_CAPSULE) call.refuse("half", "is only for a box");
    switch (shape) {
    case SALVO_SHAPE_TURNED_BOX: return Target<N>::turned_box(pos, half, facing_of<N>(call, given), given.radius);
    case SALVO_SHAPE_CAPSULE:
        return Target<N>::capsule(pos + read<N>(call, given.points[0], "points"),
                                  pos + read<N>(call, given.points[1], "points"), given.radius);
    case SALVO_SHAPE_POLYGON: return polygon_of(call, given, pos);
    default: break;
    }
    if (given.radius <= 0) return {Span<N>::around(pos, half)};
    const Vec<N> reach = make_vec<N>([&](std::size_t k) { return greater(half[k], 0); });
    return {{pos - reach, pos + reach}, given.radius};
}

}  // namespace

template <std::size_t N>
Target<N> read(Call& call, const salvo_target& target) {
    Target<N> result = shape_of<N>(call, target);
    result.moved = read<N>(call, target.moved, "moved");
    result.layers = target.layers;
    result.key = optional(target.key);
    result.role = static_cast<Role>(call.at_most(target.role, SALVO_ROLE_SHIELD, "role"));
    return result;
}

template <std::size_t N>
AimIn<N> read(Call& call, const salvo_aim& aim) {
    const Vec<N> target = read<N>(call, aim.target, "target"), vel = read<N>(call, aim.target_vel, "target_vel");
    if (!aim.at_target && (target != Vec<N>{} || vel != Vec<N>{}))
        call.refuse("target", "is set, but at_target is false");
    const Vec<3> forward = read<3>(call, aim.forward, "forward"), up = read<3>(call, aim.up, "up");
    if (aim.at_target && (aim.angle != 0 || forward != Vec<3>{})) call.refuse("", "has both a target and a direction");
    if constexpr (N == 2) {
        if (forward != Vec<3>{} || up != Vec<3>{}) call.refuse("", "has forward or up, which are only for 3D");
        return aim.at_target ? Aim2::at(target, vel) : Aim2::angle(aim.angle);
    } else {
        if (aim.angle != 0) call.refuse("angle", "is only for 2D");
        return aim.at_target ? Aim3::at(target, vel, up) : Aim3::basis(forward, up);
    }
}

template <std::size_t N>
std::span<const Shot<N>> read_shots(Call& call, Object& pool, const salvo_shot* shots, u32 count) {
    const Options options = std::get<Shots<N>>(pool.value).options();
    std::vector<Shot<N>>& all = pool.list<Shot<N>>();
    read_each(call, shots, count, "shots", [&](const salvo_shot& shot) {
        const Lack lack = lack_of(all.emplace_back(read<N>(call, shot)), options);
        if (lack == Lack::keys) call.refuse("once", "needs a pool that was made with keys");
        if (lack == Lack::beams) call.refuse("beam", "needs a pool that was made with beams");
        if (lack == Lack::trail) call.refuse("trail", "is ", shot.trail, ", and the pool's is ", options.trail);
    });
    return all;
}

template <std::size_t N>
std::span<const Motion<N>> read_motions(Call& call, Object& pool, const salvo_motion* motions, u32 count) {
    if (motions == nullptr || count == 0) return {};
    if (!std::get<Shots<N>>(pool.value).options().motion)
        call.refuse("motions", "need a pool that was made with motion");
    return read_all<N>(call, pool, motions, count, "motions");
}

#define SALVO_IN_DIMENSIONS(N)                                                                                         \
    template Shot<N> read(Call&, const salvo_shot&);                                                                   \
    template Target<N> read(Call&, const salvo_target&);                                                               \
    template AimIn<N> read<N>(Call&, const salvo_aim&);                                                                \
    template std::span<const Shot<(N)>> read_shots(Call&, Object&, const salvo_shot*, u32);                            \
    template std::span<const Motion<(N)>> read_motions(Call&, Object&, const salvo_motion*, u32);                      \
    template salvo_shot to_c(const Shot<N>&) noexcept;                                                                 \
    template salvo_motion to_c(const Motion<N>&) noexcept;

SALVO_IN_DIMENSIONS(2)
SALVO_IN_DIMENSIONS(3)

}  // namespace salvo::detail::c
