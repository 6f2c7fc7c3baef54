// What a sweeping beam and a blast reach, against simple models in floating point.
#include "support/test.hpp"

#include <salvo/checksum.hpp>
#include <salvo/salvo.hpp>

#include <cmath>

namespace {

using namespace salvo;
using namespace salvo::literals;

/// A point of the plane, which in 3D is tilted.
template <std::size_t N>
Vec<N> in_plane(double x, double y) {
    const auto whole = [](double value) { return static_cast<i32>(std::lround(value)); };
    if constexpr (N == 2)
        return {whole(x), whole(y)};
    else
        return {whole(x), whole(y * 0.6), whole(y * 0.8)};
}

template <std::size_t N>
Vec<N> at_angle(double degrees, double distance) {
    const double radians = degrees * std::acos(-1.0) / 180;
    return in_plane<N>(distance * std::cos(radians), distance * std::sin(radians));
}

template <std::size_t N>
Target<N> wall_of(Target<N> shape) {
    shape.role = Role::wall;
    return shape;
}

/// A beam from the origin along +x that has taken one step, and turns by `degrees` in the next.
template <std::size_t N>
Shots<N> turned_beam(double degrees, bool stops) {
    Shots<N> shots(1, {.motion = true, .beams = true});
    const ShotId id = *shots.spawn({.radius = 50, .length = 100'000, .beam = BeamRules{.stops_at_walls = stops}}, {});
    shots.step(Span<N>{}.grown(900'000));
    shots.set_motion(id, {.heading = at_angle<N>(degrees, 1e9)});
    shots.step(Span<N>{}.grown(900'000));
    return shots;
}

template <std::size_t N>
bool strikes_first(Shots<N> shots, const std::vector<Target<N>>& targets) {
    Scene<N> scene;
    scene.set_targets(targets);
    Shots<N> copy = shots;
    const auto count = std::ranges::count(shots.collide(targets), 0U, &Strike<N>::target);
    REQUIRE(count == std::ranges::count(copy.collide(scene), 0U, &Strike<N>::target));
    return count != 0;
}

double between(Rng& rng, double low, double high) {
    return low + (high - low) * static_cast<double>(rng.below(10'001)) / 10'000;
}

template <std::size_t N>
void check_arcs() {
    Rng rng(N);
    for (const double turn : {1.0, -5.0, 30.0, -90.0, 175.0}) {
        for (const bool stops : {false, true}) {
            const Shots<N> beam = turned_beam<N>(turn, stops);
            for (int i = 0; i < 12; ++i) {
                const double degrees = between(rng, 0, turn);
                CAPTURE(N, turn, stops, degrees);
                CHECK(strikes_first(beam, {Target<N>::ball(at_angle<N>(degrees, 100'120), 100)}));
                CHECK(strikes_first(beam, {Target<N>::ball(at_angle<N>(degrees, between(rng, 0, 1e5)), 1)}));
                CHECK(!strikes_first(beam, {Target<N>::ball(at_angle<N>(degrees, 100'170), 100)}));
                CHECK(
                    !strikes_first(beam, {Target<N>::ball(at_angle<N>(turn * 1.02 + (turn < 0 ? -1 : 1), 9e4), 100)}));
            }
        }
    }
}

/// The wall shades about 11 degrees to each side of +x.
template <std::size_t N>
void check_shadows() {
    Rng rng(N);
    const Target<N> wall = wall_of(Target<N>::capsule(in_plane<N>(20'000, -4000), in_plane<N>(20'000, 4000), 10));
    for (int i = 0; i < 100; ++i) {
        const double turn = i % 2 == 0 ? 0 : between(rng, -60, 60);
        const Shots<N> beam = turned_beam<N>(turn, true);
        const auto hidden = [&] { return at_angle<N>(between(rng, -8, 8), between(rng, 30'000, 95'000)); };
        Target<N> runner = Target<N>::ball(hidden(), 1000);
        runner.moved = runner.box.min - hidden();
        CAPTURE(N, i, turn, runner.box.min, runner.moved);
        CHECK(!strikes_first(beam, {runner, wall}));
        if (std::abs(turn) > 20) CHECK(strikes_first(beam, {Target<N>::ball(at_angle<N>(turn * 0.8, 6e4), 300), wall}));
    }

    // One that carries its own shield across the beam is safe, and one that the shield comes to too late is not.
    Target<N> bearer = Target<N>::ball(in_plane<N>(50'000, 9000), 500);
    Target<N> shield = wall_of(Target<N>::ball(in_plane<N>(47'000, 9000), 900));
    bearer.moved = shield.moved = in_plane<N>(0, 18'000);
    CHECK(!strikes_first(turned_beam<N>(0, true), {bearer, shield}));
    shield.box = Target<N>::ball(in_plane<N>(47'000, 0), 0).box;
    CHECK(strikes_first(turned_beam<N>(0, true), {bearer, shield}));
}

template <std::size_t N>
bool is_hurt(const Target<N>& body, const std::vector<Target<N>>& walls, i32 radius = 90'000) {
    Scene<N> scene;
    scene.set_targets({body});
    scene.set_fixed(walls);
    std::vector<u32> hurt;
    return !scene.blast(hurt, {}, radius).empty();
}

/// Whether any of a fan of rays strikes the body.
bool is_seen(const Target<2>& body, std::vector<Target<2>> walls, double radius, int rays) {
    walls.insert(walls.begin(), body);
    for (int i = 0; i <= rays; ++i) {
        std::vector<Strike<2>> strikes;
        cast(Shot<2>{.vel = at_angle<2>(-40 + 80.0 * i / rays, radius)}, walls, strikes);
        if (!strikes.empty() && strikes[0].target == 0) return true;
    }
    return false;
}

}  // namespace

TEST_CASE("A turning beam strikes all of its arc, and nothing beyond it") {
    check_arcs<2>();
    check_arcs<3>();
}

TEST_CASE("A wall shields what is behind it from a beam, however they move") {
    check_shadows<2>();
    check_shadows<3>();
}

TEST_CASE("A trail that wraps lies on both sides of the field, and nowhere between") {
    Shots<2> shots(1, {.motion = true, .trail = 12});
    shots.spawn({.pos = {400, 100}, .vel = {8, 0}, .pierce = UINT32_MAX, .radius = 2, .trail = 12},
                {.edge = EdgeRule::wrap});
    for (int tick = 1; tick <= 150; ++tick) {
        shots.step({{0, 0}, {480, 640}});
        REQUIRE(restore(snapshot(shots), shots));
        const i32 head = 400 + 8 * tick, length = 8 * std::min(tick, 11);
        for (i32 x = 4; x < 480; x += 8) {
            const i32 behind = ((head - x) % 480 + 480) % 480;
            // The head is outside for a tick before it wraps, and the last line may be of either side.
            if ((x < 16 && behind < 16) || (behind < length && behind > length - 16)) continue;
            CAPTURE(tick, x);
            REQUIRE(shots.collide({Target<2>::ball({x, 100}, 1)}).size() == (behind < length ? 1 : 0));
        }
    }
}

TEST_CASE("A trail passes through the place of a bounce") {
    Shots<2> shots(1, {.motion = true, .trail = 10});
    shots.spawn({.vel = {1000, 1000}, .radius = 5, .trail = 10}, {.bounces = 1});
    for (int tick = 0; tick < 3; ++tick) {
        shots.step(Aabb{}.grown(9000));
        shots.collide({wall_of<2>({.box = {{-9000, 1500}, {9000, 1600}}})});
    }
    CHECK((shots.within(Target<2>::ball({1480, 1480}, 1)).size() == 1 &&
           shots.within(Target<2>::ball({1500, 995}, 1)).empty()));
}

TEST_CASE("A blast hurts a body that only pokes through a wall") {
    const Target<2> wall = wall_of<2>({.box = {{5000, -90'000}, {5250, 90'000}}});
    for (i32 y = -9000; y <= 9000; y += 700) {
        CAPTURE(y);
        CHECK(is_hurt(Target<2>::ball({9290, y}, 4300), {wall}));
        CHECK(!is_hurt(Target<2>::ball({9310, y}, 4300), {wall}));
    }
}

TEST_CASE("A blast hurts a body that a ray can reach, and no other") {
    Rng rng(3);
    int hurt = 0;
    for (int round = 0; round < 120; ++round) {
        const Vec<2> middle = in_plane<2>(between(rng, 6000, 8000), between(rng, -900, 900));
        const Target<2> bodies[] = {Target<2>::ball(middle, 900),
                                    {.box = Aabb::around(middle, {400, 1100})},
                                    Target<2>::turned_box(middle, {1200, 200}, static_cast<Angle>(rng.below(180'000)))};
        const Target<2>& body = bodies[round % 3];
        std::vector<Target<2>> walls;
        for (int i = 0; i < 7; ++i) {
            const Vec<2> at = in_plane<2>(between(rng, 2000, 4500), between(rng, -1300, 1300));
            const Vec<2> other = at + in_plane<2>(between(rng, -300, 300), 700);
            walls.push_back(wall_of(i % 2 == 0 ? Target<2>::capsule(at, other, 0) : Target<2>::ball(at, 250)));
        }
        const i32 radius = round % 4 == 0 ? middle.x : 20'000;
        CAPTURE(round);
        const bool found = is_hurt(body, walls, radius);
        hurt += found;
        if (found)
            CHECK((is_seen(body, walls, radius + 2, 200) || is_seen(body, walls, radius + 2, 30'000)));
        else
            CHECK(!is_seen(body, walls, radius - 2, 200));
    }
    CHECK((hurt > 20 && hurt < 100));
}

TEST_CASE("A blast comes through a slit or a small window, but not through the seams of tiles") {
    const Target<2> soldier{.box = {{9000, -2000}, {9500, 2000}}};
    const auto slit = [](i32 width) {
        return std::vector{wall_of<2>({.box = {{5000, -9000}, {5010, 700}}}),
                           wall_of<2>({.box = {{5000, 700 + width}, {5010, 9000}}})};
    };
    CHECK((is_hurt(soldier, slit(8)) && !is_hurt(soldier, slit(0))));

    Scene<3> scene;
    scene.set_targets({Target<3>::ball({9000, 300, -200}, 2000)});
    REQUIRE(scene.set_tiles({5000, -3000, -3000}, {20, 100, 100}, {1, 60, 60}, std::vector<std::uint8_t>(3600, 1)));
    std::vector<u32> hurt;
    CHECK(scene.blast(hurt, {}, 20'000).empty());
    REQUIRE(scene.set_tile({0, 38, 23}, 0));
    CHECK(scene.blast(hurt, {}, 20'000).size() == 1);
}
