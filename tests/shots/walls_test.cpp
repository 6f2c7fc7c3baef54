// What holds of walls and shields whatever their shape: no shot gets through, and a contact is a free place.
#include "support/test.hpp"

#include <salvo/salvo.hpp>

namespace {

using namespace salvo;
using namespace salvo::literals;

template <std::size_t N>
constexpr Span<N> everywhere = Span<N>{}.grown(1 << 28);

template <std::size_t N>
Vec<N> random_vec(Rng& rng, i32 reach) {
    return detail::make_vec<N>([&](std::size_t /*k*/) { return rng.range(-reach, reach); });
}

/// A closed room of walls that have no thickness and stand at an angle. It may scroll.
template <std::size_t N>
class Arena {
public:
    std::vector<Target<N>> walls;
    Vec<N> center{};

    Arena(Rng& rng, i32 size, Role role) {
        if constexpr (N == 2) {
            // Each side is in two pieces, which meet in a straight line.
            const i32 sides = rng.range(3, 6), turn = rng.range(0, full_turn);
            const auto corner = [&](i32 i) { return sim::polar(turn + i % sides * (full_turn / sides), size / 2) * 2; };
            for (i32 i = 0; i < sides; ++i) {
                const Vec<2> a = corner(i), b = corner(i + 1), middle = (a + b) / 2;
                walls.push_back(Target<2>::capsule(a, middle, 0));
                walls.push_back(Target<2>::capsule(middle, b, 0));
                faces_.push_back({a, {i64{b.y} - a.y, i64{a.x} - b.x}});
            }
        } else {
            // The plates of a turned cube, each far larger than its side.
            const Vec<3> forward = random_vec<3>(rng, 99) + Vec<3>{0, 200, 0};
            const Target<3> cube = Target<3>::turned_box({}, {size, size, size}, forward);
            for (std::size_t k = 0; k < 3; ++k) {
                Vec<3> half{2 * size, 2 * size, 2 * size};
                half[k] = 0;
                for (const i32 side : {-1, 1})
                    add_plate(Target<3>::turned_box(cube.shape->points()[k] * side, half, forward), k);
            }
        }
        for (Target<N>& wall : walls) wall.role = role;
    }

    void scroll(Vec<N> by) {
        center += by;
        for (Target<N>& wall : walls) {
            wall.box = {wall.box.min + by, wall.box.max + by};
            wall.moved = by;
        }
    }

    /// Whether all of the unit at `point` is on the inner side of every wall.
    bool holds(Vec<N> point) const {
        return std::all_of(faces_.begin(), faces_.end(), [&](const Face& face) {
            i64 height = 0;
            for (std::size_t k = 0; k < N; ++k) height += (i64{point[k]} - center[k] - face.point[k]) * face.out[k];
            return height <= 0;
        });
    }

private:
    struct Face {
        Vec<N> point;
        std::array<i64, N> out;
    };

    void add_plate(const Target<3>& plate, std::size_t thin_axis) {
        const Vec<3> u = plate.shape->points()[(thin_axis + 1) % 3], v = plate.shape->points()[(thin_axis + 2) % 3];
        Face face{plate.box.min, {}};
        i64 outward = 0;
        for (std::size_t k = 0; k < 3; ++k) {
            face.out[k] = i64{u[(k + 1) % 3]} * v[(k + 2) % 3] - i64{u[(k + 2) % 3]} * v[(k + 1) % 3];
            outward += face.out[k] * face.point[k];
        }
        for (i64& component : face.out) component *= outward < 0 ? -1 : 1;
        walls.push_back(plate);
        faces_.push_back(face);
    }

    std::vector<Face> faces_;
};

/// Gives the number of strikes.
template <std::size_t N>
std::size_t play_in_arena(u64 seed) {
    Rng rng(seed);
    const i32 size = seed % 2 == 0 ? 200 : 20'000;
    const Role role = seed % 3 == 0 ? Role::shield : Role::wall;
    Arena<N> arena(rng, size, role);
    Shots<N> shots(N == 2 ? 24 : 8, {.motion = true});
    while (!shots.full()) {
        Shot<N> shot{.pos = random_vec<N>(rng, size / 8),
                     .vel = random_vec<N>(rng, rng.below(4) == 0 ? 3 * size : size / 5)};
        if (rng.below(3) == 0) shot.radius = rng.range(1, size / 20);
        if (rng.below(3) == 0) shot.length = rng.range(1, size / 2);
        if (rng.below(8) == 0) shot.pace = Fixed::ratio(rng.range(0, 8), 4);
        Motion<N> motion{.restitution = Fixed::ratio(rng.range(0, 4), 4), .friction = Fixed::ratio(rng.range(0, 1), 4)};
        if (rng.below(2) == 0) motion.accel[1] = Fixed::ratio(size, 100);
        if (rng.below(4) == 0) motion.turn = 9_deg;
        if (role == Role::shield && rng.below(2) == 0)
            shots.spawn(shot);
        else
            shots.spawn(shot, motion);
    }

    std::size_t strikes = 0;
    Scene<N> scene;
    Vec<N> scroll{};
    for (int tick = 0; tick < 30; ++tick) {
        CAPTURE(seed, tick);
        if (tick % 10 == 5) scroll = random_vec<N>(rng, size / 8);
        arena.scroll(scroll);
        scene.set_targets(arena.walls);
        shots.step(everywhere<N>);
        bool contacts_inside = true;
        for (const Strike<N>& strike : seed % 4 < 2 ? shots.collide(arena.walls) : shots.collide(scene)) {
            contacts_inside &= arena.holds(strike.contact) && scene.sees(strike.contact, arena.center);
            ++strikes;
        }
        REQUIRE(contacts_inside);
        REQUIRE(shots.full());
        REQUIRE(std::all_of(shots.begin(), shots.end(), [&](const auto& live) { return arena.holds(live.shot.pos); }));
    }
    return strikes;
}

Target<2> wall(Aabb box) { return {.box = box, .role = Role::wall}; }

}  // namespace

TEST_CASE("In a closed arena, thin, slanted and scrolling, no shot gets out or is lost", "[long]") {
    const char* const more = std::getenv("SALVO_TEST_SEEDS");
    const u64 seeds = more != nullptr ? std::stoull(more) : 24;
    std::size_t strikes = 0;
    for (u64 seed = 0; seed < seeds; ++seed)
        strikes += play_in_arena<2>(seed) + (seed % 5 < 2 ? play_in_arena<3>(seed) : 0);
    CHECK(strikes > 100 * seeds);
}

TEST_CASE("A shot that two walls close on ends between them") {
    for (const i32 speed : {1, 7, 30, 500}) {
        Shots<2> shots(1, {.motion = true});
        shots.spawn({.pos = {50, 3}}, {.restitution = 1_fx});
        std::vector<Target<2>> press{Target<2>::capsule({0, -90'000}, {0, 90'000}, 0),
                                     Target<2>::capsule({100, -90'000}, {100, 90'000}, 0)};
        press[0].role = press[1].role = Role::wall;
        press[1].moved = {-speed, 0};
        std::size_t ended = 0;
        while (press[1].box.min.x > -speed) {
            press[1].box = {press[1].box.min + press[1].moved, press[1].box.max + press[1].moved};
            shots.step(everywhere<2>);
            for (const Strike<2>& strike : shots.collide(press)) ended += strike.gone;
            for (const auto [id, shot] : shots) CHECK((shot.pos.x >= 0 && shot.pos.x < press[1].box.min.x));
        }
        CHECK((shots.empty() && ended == 1));
    }
}

TEST_CASE("A bounce flies the rest of its step, with no settings") {
    Shots<2> shots(1, {.motion = true});
    const ShotId id = *shots.spawn({.pos = {50, 0}, .vel = {40, 0}}, {.bounces = 999});
    for (int tick = 0; tick < 60; ++tick) {
        shots.step(everywhere<2>);
        shots.collide({wall({{-20, -9}, {0, 9}}), wall({{101, -9}, {120, 9}})});
    }
    CHECK((shots.motion(id)->bounces == 999 - 24 && shots.get(id)->pos == Vec<2>{50, 0}));
}

TEST_CASE("A motion that says how to bounce does so for as long as it lives, but a spent count stays spent") {
    const auto lives = [](const Motion<2>& first, const std::optional<Motion<2>>& later = {}) {
        Shots<2> shots(1, {.motion = true});
        const ShotId id = *shots.spawn({.pos = {50, 0}, .vel = {40, 0}}, first);
        for (int tick = 0; tick < 60 && !shots.empty(); ++tick) {
            shots.step(everywhere<2>);
            const bool struck = !shots.collide({wall({{-20, -9}, {0, 9}}), wall({{101, -9}, {120, 9}})}).empty();
            if (tick == 0 && first.bounces == 0 && later) shots.set_motion(id, *later);
            if (struck && !shots.empty())
                shots.set_motion(id, first.bounces != 0 && later ? *later : *shots.motion(id));
        }
        return !shots.empty();
    };
    CHECK(lives({.restitution = 1_fx}));
    CHECK(lives({.edge = EdgeRule::bounce}));
    CHECK(lives({}, Motion<2>{.restitution = 1_fx}));
    CHECK(!lives({}));
    CHECK(!lives({.bounces = 3, .restitution = 1_fx}));
    CHECK(!lives({.bounces = 1}, Motion<2>{.restitution = 1_fx}));
}

TEST_CASE("A long shot is not ended by a wall that only its tail is in") {
    const std::vector<Target<2>> behind{wall({{-100, -99}, {-5, 99}})}, ahead{wall({{5, -99}, {100, 99}})};
    const Shot<2> arrow{.vel = {3, 0}, .length = 40};
    Shots<2> shots(1);
    shots.spawn(arrow);
    shots.step(everywhere<2>);
    CHECK(shots.collide(behind).empty());

    const auto strikes = shots.collide(ahead);
    REQUIRE(strikes.size() == 1);
    CHECK((strikes[0].gone && strikes[0].normal[0] == -1_fx && strikes[0].contact == Vec<2>{}));
}

TEST_CASE("A cast's contact is a free place") {
    Scene<2> scene;
    Target<2> slope = *Target<2>::polygon({{-3000, -200}, {3000, 1300}, {-3000, 1300}});
    slope.role = Role::wall;
    scene.set_fixed({slope});
    for (const i32 radius : {0, 1, 2, 30})
        for (Angle angle = 50_deg; angle <= 130_deg; angle += 1_deg) {
            CAPTURE(radius, angle);
            std::vector<Strike<2>> first, fragment;
            REQUIRE(cast(Shot<2>{.vel = sim::polar(angle, 5000), .radius = radius}, scene, first) == 1);
            const Vec<2> contact = first[0].contact;
            cast(Shot<2>{.pos = contact, .vel = {0, -9}, .radius = radius}, scene, fragment);
            CHECK((fragment.empty() && scene.sees(contact, {})));
        }
}

TEST_CASE("A strike's velocity is how the shot really moved") {
    const auto struck_at = [](const Shot<2>& shot, const Motion<2>& motion, const Target<2>& target) {
        Shots<2> shots(1, {.motion = true});
        shots.spawn(shot, motion);
        const auto slow_it = [&](ShotId id, u32 /*target*/) {
            return shots.update(id, [](Shot<2>& slowed) { slowed.vel = {}; });
        };
        for (int tick = 0; tick < 50; ++tick) {
            shots.step(Aabb{}.grown(5000), {Vec<2>{}});
            for (const Strike<2>& strike : shots.collide({target}, slow_it)) return strike.vel;
        }
        return Vec<2>{-1, -1};
    };
    const Target<2> ahead = Target<2>::ball({1000, 0}, 50);
    CHECK(struck_at({.vel = {200, 0}}, {}, ahead) == Vec<2>{200, 0});
    CHECK(struck_at({.vel = {200, 0}, .pace = 0.25_fx}, {}, ahead) == Vec<2>{50, 0});
    CHECK(struck_at({.pos = {1100, 0}, .vel = {200, 0}, .muzzle = {300, 0}}, {}, ahead) == Vec<2>{200, 0});
    CHECK(struck_at({.pos = {4900, 0}, .vel = {200, 0}}, {.restitution = 0.5_fx, .edge = EdgeRule::bounce},
                    Target<2>::ball({4950, 0}, 9)) == Vec<2>{200, 0});
    CHECK(struck_at({.pos = {0, -1000}}, {.turn = 90_deg, .attached = true}, ahead) == Vec<2>{1000, 1000});
}

TEST_CASE("A shot that accept moves or turns leaves its old path, and one that it slows does not") {
    const std::vector<Target<2>> targets{Target<2>::ball({20, 7}, 2), Target<2>::ball({60, 20}, 2),
                                         wall({{80, -99}, {81, 99}})};
    const auto play = [&](auto edit) {
        Shots<2> shots(1);
        const ShotId id = *shots.spawn({.vel = {100, 33}, .pierce = 9});
        shots.step(everywhere<2>);
        const auto accept = [&](ShotId shot, u32 target) { return target != 0 || shots.update(shot, edit); };
        const std::size_t strikes = shots.collide(targets, accept).size();
        return std::pair(strikes, shots.get(id).value_or(Shot<2>{}).pos);
    };
    CHECK(play([](Shot<2>& shot) { shot.pos = {20, 0}; }) == std::pair(std::size_t{1}, Vec<2>{20, 0}));
    CHECK(play([](Shot<2>& shot) { shot.vel = {0, 100}; }) == std::pair(std::size_t{1}, Vec<2>{79, 26}));
    CHECK(play([](Shot<2>& shot) { shot.vel = shot.vel / 2; }).first == 3);
}
