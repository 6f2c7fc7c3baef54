#include "values.hpp"

namespace salvo::detail::c {

static_assert(Role{SALVO_ROLE_BODY} == Role::body && Role{SALVO_ROLE_WALL} == Role::wall &&
              Role{SALVO_ROLE_SENSOR} == Role::sensor && Role{SALVO_ROLE_SHIELD} == Role::shield);
static_assert(EdgeRule{SALVO_EDGE_LEAVE} == EdgeRule::leave && EdgeRule{SALVO_EDGE_WRAP} == EdgeRule::wrap &&
              EdgeRule{SALVO_EDGE_BOUNCE} == EdgeRule::bounce);

namespace {

// Each of these reads one member of a C struct, by the type that it has in the library.

template <class T>
SALVO_INLINE void read_into(T& to, Call& /*call*/, const T& from, const char* /*name*/) {
    to = from;
}
SALVO_INLINE void read_into(Fixed& to, Call& call, double from, const char* name) { to = read(call, from, name); }
SALVO_INLINE void read_into(std::optional<u32>& to, Call& /*call*/, u32 from, const char* /*name*/) {
    to = optional(from);
}
SALVO_INLINE void read_into(EdgeRule& to, Call& call, u32 from, const char* name) {
    to = static_cast<EdgeRule>(call.at_most(from, SALVO_EDGE_BOUNCE, name));
}
template <std::size_t N>
SALVO_INLINE void read_into(Vec<N>& to, Call& call, const salvo_vec& from, const char* name) {
    to = read<N>(call, from, name);
}
template <std::size_t N>
SALVO_INLINE void read_into(std::array<Fixed, N>& to, Call& call, const salvo_fine_vec& from, const char* name) {
    to = read<N>(call, from, name);
}
/// The caller fills in a beam's rules, which C has as members of the shot.
SALVO_INLINE void read_into(std::optional<BeamRules>& to, Call& /*call*/, bool from, const char* /*name*/) {
    if (from) to.emplace();
}

template <class T>
void read_flagged(std::optional<T>& to, Call& call, bool has, const auto& from, const char* name) {
    T value{};
    read_into(value, call, from, name);
    to = flagged(call, has, value, name);
}

#define SALVO_READ(member, ...)                                                                                        \
    if constexpr (requires { from.has_##member; })                                                                     \
        read_flagged(to.member, call, from.has_##member, from.member, #member);                                        \
    else                                                                                                               \
        read_into(to.member, call, from.member, #member);

template <std::size_t N>
SALVO_INLINE void read_fields(Shot<N>& to, Call& call, const auto& from) {
    SALVO_SHOT_FIELDS(SALVO_READ, SALVO_SKIP)
}
template <std::size_t N>
SALVO_INLINE void read_fields(Motion<N>& to, Call& call, const auto& from) {
    SALVO_MOTION_FIELDS(SALVO_READ, SALVO_SKIP)
}

#undef SALVO_READ

}  // namespace

template <std::size_t N>
Shot<N> read(Call& call, const salvo_shot& shot) {
    const BeamRules beam{shot.warn, shot.grow, shot.fade, shot.stops_at_walls};
    if (!shot.beam && beam != BeamRules{})
        call.refuse("beam", "is false, but it has a beam's phases or stops_at_walls");
    Shot<N> result;
    read_fields(result, call, shot);
    if (result.beam) result.beam = beam;
    return result;
}

template <std::size_t N>
Motion<N> read(Call& call, const salvo_motion& motion) {
    Motion<N> result;
    read_fields(result, call, motion);
    return result;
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
    result.surface = {read<N>(call, target.one_way, "one_way"),
                      flagged(call, target.has_gives_layers, target.gives_layers, "gives_layers"),
                      read_material(call, target.material)};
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
std::span<const Shot<N>> read_shots(Call& call, Object& holder, const salvo_shot* shots, u32 count) {
    const Shots<N>* const pool = holder.as<Shots<N>>();
    const Options options = pool != nullptr ? pool->options() : Options{.trail = longest_trail, .beams = true};
    const char* const limit = pool != nullptr ? ", and the pool's is " : ", and the most is ";
    std::vector<Shot<N>>& all = holder.list<Shot<N>>();
    read_each(call, shots, count, "shots", [&](const salvo_shot& shot) {
        const Lack lack = lack_of(all.emplace_back(read<N>(call, shot)), options);
        if (lack == Lack::beams) call.refuse("beam", "needs a pool that was made with beams");
        if (lack == Lack::trail) call.refuse("trail", "is ", shot.trail, limit, options.trail);
    });
    return all;
}

template <std::size_t N>
std::span<const Motion<N>> read_motions(Call& call, Object& holder, const salvo_motion* motions, u32 count) {
    if (motions == nullptr || count == 0) return {};
    if (const Shots<N>* const pool = holder.as<Shots<N>>(); pool != nullptr && !pool->options().motion)
        call.refuse("motions", "need a pool that was made with motion");
    return read_all<N>(call, holder, motions, count, "motions");
}

#define SALVO_IN_DIMENSIONS(N)                                                                                         \
    template Shot<N> read(Call&, const salvo_shot&);                                                                   \
    template Target<N> read(Call&, const salvo_target&);                                                               \
    template AimIn<N> read<N>(Call&, const salvo_aim&);                                                                \
    template std::span<const Shot<(N)>> read_shots(Call&, Object&, const salvo_shot*, u32);                            \
    template std::span<const Motion<(N)>> read_motions(Call&, Object&, const salvo_motion*, u32);

SALVO_IN_DIMENSIONS(2)
SALVO_IN_DIMENSIONS(3)

}  // namespace salvo::detail::c
