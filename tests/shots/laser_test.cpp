// Beams and trails, with values worked out from docs/lasers.md.
#include "support/test.hpp"

#include "support/random.hpp"

#include <salvo/emitter.hpp>
#include <salvo/json.hpp>
#include <salvo/scene.hpp>
#include <salvo/shots.hpp>
#include <salvo/snapshot.hpp>

#include <algorithm>
#include <cmath>

namespace {

using namespace salvo;
using namespace salvo::literals;

using V = Vec<2>;
using T = Target<2>;
using Indices = std::vector<u32>;
using At = std::array<float, 2>;

constexpr Options laser_options{.motion = true, .keys = 2, .trail = 8, .beams = true, .ages = true};
constexpr BeamRules stopping{.stops_at_walls = true};
template <std::size_t N>
constexpr Span<N> arena = detail::everywhere<N>;

template <std::size_t N>
Indices struck(std::span<const Strike<N>> strikes) {
    Indices all;
    for (const Strike<N>& strike : strikes) all.push_back(strike.target);
    return all;
}

/// A wall across the x axis, whose near face is at `x`.
T wall_at(i32 x) { return {.box = {{x, -50}, {x + 10, 50}}, .role = Role::wall}; }

/// A pool with one shot in it.
struct Lone {
    explicit Lone(const Shot<2>& shot) : id(*shots.spawn(shot)) {}
    Lone(const Shot<2>& shot, const Motion<2>& motion) : id(*shots.spawn(shot, motion)) {}

    void step(int ticks = 1) {
        for (int i = 0; i < ticks; ++i) shots.step(arena<2>);
    }
    Indices hits(const std::vector<T>& targets) { return struck(shots.collide(targets)); }
    Indices tick(const std::vector<T>& targets) {
        step();
        return hits(targets);
    }
    template <class Value>
    void set(Value Shot<2>::* member, std::type_identity_t<Value> value) {
        REQUIRE(shots.update(id, [&](Shot<2>& shot) { shot.*member = value; }));
    }
    std::vector<LaserSegment<2>> lines(const View<2>& view = {}) const {
        std::vector<LaserSegment<2>> all;
        shots.draw_lasers(all, view);
        return all;
    }
    At tip() const { return lines().at(0).to; }

    Shots<2> shots{4, laser_options};
    ShotId id;
};

TEST_CASE("A beam warns, grows and fades, and strikes as widely as it is drawn") {
    const auto play = [](i32 full, BeamRules rules, const std::vector<i32>& radii) {
        Lone beam({.life = static_cast<u32>(radii.size()), .radius = full, .length = 400, .beam = rules});
        CHECK((beam.hits({T::ball({}, 5)}).empty() && beam.lines().empty()));
        for (const i32 radius : radii) {
            // The second ball only touches it.
            const Indices hits = beam.tick({T::ball({100, radius}, 1), T::ball({200, radius + 1}, 1)});
            CHECK(hits == (radius == 0 ? Indices{} : Indices{0}));
            CHECK(beam.lines().at(0).radius == static_cast<float>(radius));
        }
        beam.step();
        CHECK((beam.shots.empty() && beam.lines().empty()));
    };
    play(10, {.warn = 2, .grow = 3, .fade = 2}, {0, 0, 2, 5, 7, 10, 10, 6, 3});
    play(20, {.grow = 4, .fade = 3}, {4, 8, 12, 10, 5});
    play(2, {.grow = 4}, {1, 1, 1, 1, 2});
    play(0, {}, {1, 1});
    play(9, {.warn = UINT32_MAX}, {0, 0});
    play(INT32_MAX, {.grow = UINT32_MAX, .fade = UINT32_MAX}, {1, 1});
}

TEST_CASE("A beam's strikes say how far along it they are, and cost it nothing") {
    Lone beam({.half = {0, 3}, .tag = 7, .radius = 4, .length = 400, .beam = BeamRules{}});
    const std::vector<T> targets{T::ball({306, 0}, 2), T::ball({50, 9}, 2), T::ball({106, 3}, 2), T::ball({406, 0}, 2)};
    for (int tick = 0; tick < 2; ++tick) {
        beam.step();
        const auto strikes = beam.shots.collide(targets);
        REQUIRE(struck(strikes) == (Indices{2, 0}));
        CHECK(strikes[0] == (Strike<2>{beam.id, 2, false, {}, 7, Fixed::ratio(1, 4), {100, 0}, {}, {Fixed{-1}, {}}}));
        CHECK(strikes[1].time == Fixed::ratio(3, 4));
    }
    CHECK(beam.shots.get(beam.id)->pierce == 0);

    const std::vector<Aabb> boxes{{{300, 6}, {310, 20}}, {{200, 7}, {210, 20}}, {{100, -9}, {110, 9}}, {}};
    const auto strikes = beam.shots.collide(boxes);
    REQUIRE(struck(strikes) == (Indices{2, 0}));
    CHECK(strikes[0] == (Strike<2>{beam.id, 2, false, {}, 7}));
}

TEST_CASE("A beam strikes what it swept over between ticks") {
    Lone beam({.radius = 4, .length = 400, .beam = BeamRules{}});
    const std::vector<T> targets{T::ball({300, 8}, 2), T::ball({300, -6}, 2), T::ball({300, 22}, 2)};
    CHECK(beam.tick(targets).empty());
    beam.shots.set_motion(beam.id, {.turn = 3_deg});
    beam.step();
    CHECK(beam.tip() == (At{399, 21}));
    const auto strikes = beam.shots.collide(targets);
    REQUIRE(struck(strikes) == Indices{0});
    CHECK(strikes[0].contact == (V{300, 16}));
    CHECK(strikes[0].normal == (std::array{Fixed{}, Fixed{1}}));
    CHECK(beam.shots.collide({Aabb{{299, 7}, {301, 9}}}).size() == 1);
    CHECK(beam.shots.within(targets[0]).empty());
}

/// Gives the number of ticks on which the player crossed the beam.
template <std::size_t N>
int cross_a_turning_beam(u64 seed) {
    test::World<N> world(seed, 500, false);
    // In 3D the beam turns in the y-z plane.
    constexpr std::size_t u = N - 2, v = N - 1;
    const auto in_plane = [&](i32 reach) {
        return detail::make_vec<N>([&](std::size_t k) { return k < u ? 0 : world.number(reach); });
    };
    Motion<N> motion{.turn = world.number(40_deg), .axis = {1, 0, 0}};
    motion.heading[u] = 1;
    const Vec<N> origin = world.point();
    Shots<N> shots(1, laser_options);
    shots.spawn({.pos = origin, .length = 1000, .beam = BeamRules{}}, motion);

    int crossings = 0;
    Vec<N> at = in_plane(500);
    for (int tick = 1; tick <= 30; ++tick) {
        Target<N> player = Target<N>::ball({}, 1);
        if (seed % 2 != 0) player.moved = in_plane(500) - at;
        at = at + player.moved;
        player.box = {origin + at, origin + at};
        shots.step(arena<N>);
        const bool hit = !shots.collide({player}).empty();
        if (tick == 1) continue;

        // The true motion, in sixteenths of a tick: how far the player is to the side of the beam, and along it.
        bool crossed = false, close = false;
        double last_side = 0, last_ahead = 0;
        for (int part = 16; part >= 0; --part) {
            const double ago = part / 16.0, angle = 6.283185307179586 * motion.turn * (tick - ago) / full_turn;
            const double x = at[u] - ago * player.moved[u], y = at[v] - ago * player.moved[v];
            const double side = y * std::cos(angle) - x * std::sin(angle);
            const double ahead = x * std::cos(angle) + y * std::sin(angle);
            crossed |= side * last_side < 0 && ahead > 5 && last_ahead > 5;
            close |= side * last_side < 0 || std::abs(side) < 4;
            last_side = side;
            last_ahead = ahead;
        }
        if (crossed) REQUIRE(hit);
        if (seed % 2 == 0 && !close) REQUIRE(!hit);
        crossings += crossed ? 1 : 0;
    }
    return crossings;
}

TEST_CASE("A turning beam never passes through a player, still or moving") {
    int still = 0, moving = 0;
    for (u64 seed = 0; seed < 120; ++seed) {
        CAPTURE(seed);
        (seed % 2 == 0 ? still : moving) += cross_a_turning_beam<2>(seed) + cross_a_turning_beam<3>(seed);
    }
    CHECK((still > 100 && moving > 300));
}

TEST_CASE("A beam's origin, length, width and heading can change by the tick") {
    Lone beam({.radius = 2, .length = 100, .beam = BeamRules{}});
    const std::vector<T> targets{T::ball({50, 20}, 1), T::ball({200, 40}, 1), T::ball({50, 49}, 1),
                                 T::ball({60, 120}, 1)};
    CHECK(beam.tick(targets).empty());
    beam.set(&Shot<2>::pos, {0, 40});
    CHECK(beam.tick(targets) == Indices{0});
    CHECK(beam.tick(targets).empty());
    beam.set(&Shot<2>::length, 300);
    CHECK(beam.tick(targets) == Indices{1});
    beam.set(&Shot<2>::radius, 9);
    CHECK(beam.tick(targets) == (Indices{2, 1}));
    beam.shots.set_motion(beam.id, {.heading = {0, 5}});
    CHECK(beam.tick(targets) == (Indices{1, 2, 3}));
    CHECK(beam.tick(targets).empty());
    CHECK(beam.tip() == (At{0, 340}));

    Lone flying({.vel = {-3, 4}, .length = 100, .beam = BeamRules{}});
    flying.step();
    CHECK(flying.tip() == (At{-63, 84}));
}

TEST_CASE("The first wall cuts a beam that stops at walls, until the next step") {
    const std::vector<T> targets{T::ball({300, 0}, 2), wall_at(204), T::ball({50, 0}, 2), wall_at(104)};
    Lone through({.radius = 4, .length = 400, .beam = BeamRules{}});
    CHECK(through.tick(targets) == (Indices{2, 0}));

    Lone beam({.radius = 4, .length = 400, .beam = BeamRules{.warn = 1, .stops_at_walls = true}}, {.bounces = 1});
    CHECK(beam.tick(targets).empty());
    CHECK(beam.tip() == (At{103, 0}));  // while it warns, its radius is 1
    CHECK(beam.tick(targets) == (Indices{2, 3}));
    CHECK((beam.tip() == At{100, 0} && beam.shots.motion(beam.id)->bounces == 1));
    CHECK((beam.hits({targets[0]}).empty() && beam.shots.within(targets[0]).empty()));

    beam.step();
    CHECK(beam.tip() == (At{400, 0}));
    CHECK(struck(beam.shots.collide(targets, [](ShotId, u32 index) { return index != 3; })) == (Indices{2, 1}));
    CHECK(beam.tip() == (At{200, 0}));

    // With the walls gone, a quarter turn sweeps with the whole beam.
    beam.shots.set_motion(beam.id, {.heading = {0, 1}});
    CHECK(beam.tick({T::ball({250, 100}, 2), T::ball({100, 100}, 2)}) == (Indices{0, 1}));

    Lone buried({.pos = {108, 0}, .radius = 4, .length = 400, .beam = stopping});
    CHECK(buried.tick(targets) == Indices{3});
    CHECK(buried.tip() == (At{108, 0}));
}

TEST_CASE("A beam that turns along a thin wall strikes nothing behind it") {
    // The cut moves from (288, 48) to (480, 48). The first ball is behind the wall, though it is nearer than the new
    // cut, and under the line from the last cut to the uncut tip at (995, 100).
    const std::vector<T> targets{
        T::ball({450, 56}, 2), {.box = {{0, 50}, {2000, 52}}, .role = Role::wall}, T::ball({300, 40}, 2)};
    for (const bool solid : {true, false}) {
        Lone beam({.radius = 2, .length = 1000, .beam = stopping}, {.heading = {6, 1}});
        CHECK(beam.tick(targets) == Indices{1});
        beam.shots.set_motion(beam.id, {.heading = {10, 1}});
        beam.step();
        const auto strikes = beam.shots.collide(targets, [&](ShotId, u32 index) { return solid || index != 1; });
        CHECK(struck(strikes) == (solid ? Indices{2, 1} : Indices{2}));
    }
}

TEST_CASE("A beam that turns back along a floor strikes what stands on it, unless that is behind cover") {
    // The cut moves from (480, 48) to (288, 48), and the ball is farther along than that.
    const T floor{.box = {{0, 50}, {2000, 52}}, .role = Role::wall};
    const T ball = T::ball({400, 46}, 2);
    const T cover{.box = {{200, 21}, {210, 50}}, .role = Role::wall};
    for (const bool covered : {false, true}) {
        Lone beam({.radius = 2, .length = 1000, .beam = stopping}, {.heading = {10, 1}});
        CHECK(beam.tick({floor, ball}) == Indices{0});
        beam.shots.set_motion(beam.id, {.heading = {6, 1}});
        CHECK(beam.tick({covered ? cover : floor, ball}) == (covered ? Indices{0} : Indices{0, 1}));
    }
}

TEST_CASE("However fast a beam turns, cover shields what is behind it and nothing else") {
    const std::vector<T> targets{
        {.box = {{400, -20}, {440, 20}}, .role = Role::wall}, T::ball({600, 0}, 10), T::ball({600, 55}, 10)};
    Scene<2> scene;
    scene.set_fixed(targets);
    for (const Angle turn : {1_deg, -3_deg, 8_deg, -8_deg, 20_deg, -20_deg}) {
        for (Angle start = 0; start < 20_deg; start += 500) {
            CAPTURE(turn, start);
            const Angle from = (turn > 0 ? -1 : 1) * (40_deg + start);
            Lone beam({.radius = 2, .once = true, .length = 900, .beam = stopping},
                      {.turn = turn, .heading = sim::polar(from, 10'000)});
            int hits[3]{};
            for (Angle turned = 0; turned < 100_deg; turned += std::abs(turn)) {
                beam.step();
                for (const auto& strike : start % 1'000 == 0 ? beam.shots.collide(scene) : beam.shots.collide(targets))
                    ++hits[strike.target];
            }
            REQUIRE((hits[1] == 0 && hits[2] == 1));
        }
    }
}

TEST_CASE("A scene's fixed walls, tiles and terrain cut a beam") {
    for (const u32 warn : {0U, 9U}) {
        Scene<2> scene;
        scene.set_targets({T::ball({50, 0}, 2), T::ball({350, 0}, 2)});
        Lone beam({.radius = 4, .length = 400, .beam = BeamRules{.warn = warn, .stops_at_walls = true}});
        Lone through({.radius = 4, .length = 400, .beam = BeamRules{}});
        const auto expect_cut = [&](u32 wall, float x) {
            beam.step();
            CHECK(struck(beam.shots.collide(scene)) == (warn == 0 ? Indices{0, wall} : Indices{}));
            CHECK(beam.tip() == (At{warn == 0 ? x : x + 3, 0}));
            through.step();
            CHECK(struck(through.shots.collide(scene)) == (Indices{0, 1}));
        };
        scene.set_fixed({wall_at(304)});
        expect_cut(2, 300);
        REQUIRE(scene.set_tiles({200, -10}, {20, 20}, {2, 1}, std::vector<std::uint8_t>{0, 1}));
        expect_cut(4, 216);
        scene.set_terrain([](V from, V to, i32 radius) {
            return std::optional(TerrainHit<2>{Fixed::ratio(104 - radius - from.x, to.x - from.x), {Fixed{-1}, {}}});
        });
        expect_cut(5, 100);
    }
}

TEST_CASE("Lasers keep to layers, roles and once") {
    std::vector<T> targets{T::ball({100, 0}, 2), T::ball({150, 0}, 2), T::ball({200, 0}, 2), T::ball({50, 20}, 30),
                           wall_at(20)};
    targets[0].layers = targets[4].layers = 2;
    targets[1].key = targets[2].key = 9;
    targets[3].role = Role::sensor;
    Lone beam({.radius = 4, .layers = 1, .length = 400, .beam = stopping});
    CHECK(beam.tick(targets) == (Indices{3, 1, 2}));
    beam.set(&Shot<2>::once, true);
    CHECK(beam.tick(targets) == (Indices{3, 1}));
    CHECK(beam.tick(targets).empty());

    Lone snake({.vel = {100, 0}, .pierce = 5, .radius = 4, .layers = 1, .once = true, .trail = 8});
    snake.step(3);
    CHECK(snake.hits(targets) == (Indices{1, 3}));
    CHECK(snake.tick(targets).empty());
    CHECK(snake.shots.get(snake.id)->pierce == 4);
}

/// Plays one trail against a list of its positions. To meet a line, the target is cast at a capsule.
template <std::size_t N>
std::size_t follow_a_trail(u64 seed) {
    test::World<N> world(seed, 100, false);
    const Vec<N> half = detail::make_vec<N>([&](std::size_t) { return static_cast<i32>(world.below(3)); });
    Shot<N> head{.half = half, .pierce = world.below(40), .radius = 1 + static_cast<i32>(world.below(9))};
    head.trail = 1 + world.below(8);
    Shots<N> shots(1, laser_options);
    const ShotId id = *shots.spawn(head);
    std::vector<Vec<N>> places{head.pos};
    std::size_t count = 0;
    for (int tick = 0; tick < 16 && !shots.empty(); ++tick) {
        if (world.one_in(10)) places = {places[0] + Vec<N>{7, 1}};
        head.pos = places[0];
        head.vel = world.one_in(8) ? Vec<N>{} : world.point() - head.pos;
        shots.update(id, [&](Shot<N>& shot) { shot = head; });
        shots.step(arena<N>);
        places.insert(places.begin(), head.pos + head.vel);
        if (places.size() > head.trail) places.pop_back();

        std::vector<Target<N>> targets;
        std::vector<std::pair<Fixed, u32>> expected, actual;
        for (u32 index = 0; index < 6; ++index) {
            Target<N>& ball = targets.emplace_back(Target<N>::ball(world.point(), 15));
            if (world.one_in(2)) ball.moved = world.vec(60);
            if (world.one_in(3)) ball.role = Role::sensor;
            std::vector<Strike<N>> met;
            const Shot<N> mover{.pos = ball.box.min - ball.moved, .vel = ball.moved, .radius = ball.radius};
            for (std::size_t i = 1 + cast(head, {ball}, met); i < places.size(); ++i) {
                Target<N> line = Target<N>::capsule(places[i - 1], places[i], head.radius);
                line.box = line.box.grown(half);
                cast(mover, {line}, met);
            }
            if (!met.empty()) expected.emplace_back(std::ranges::min(met, {}, &Strike<N>::time).time, index);
        }
        std::sort(expected.begin(), expected.end());
        bool ended = false;
        for (std::size_t i = 0; i < expected.size(); ++i) {
            ended = targets[expected[i].second].role == Role::body && head.pierce-- == 0;
            if (ended) expected.resize(i + 1);
        }
        for (const Strike<N>& strike : shots.collide(targets)) actual.emplace_back(strike.time, strike.target);
        REQUIRE((actual == expected && shots.empty() == ended));
        count += actual.size();
    }
    return count;
}

TEST_CASE("A trail strikes as its head and the capsules between its last positions do") {
    std::size_t strikes = 0;
    for (u64 seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        strikes += follow_a_trail<2>(seed) + follow_a_trail<3>(seed);
    }
    CHECK(strikes > 1000);
}

TEST_CASE("Only a trail's head meets walls, a bounce keeps the trail, and a teleport drops it") {
    Lone snake({.vel = {40, 0}, .pierce = 9, .radius = 4, .trail = 5}, {.bounces = 1});  // one place is for the bounce
    snake.step(2);
    CHECK(snake.hits({wall_at(10)}).empty());
    CHECK(snake.tick({wall_at(104)}) == Indices{0});
    CHECK(snake.lines().at(0).from == (At{80, 0}));
    const auto strikes = snake.shots.collide({T::ball({10, 0}, 1)});
    REQUIRE(strikes.size() == 1);
    CHECK(strikes[0].contact == (V{20, 0}));
    CHECK(snake.shots.collide({Aabb{{9, 3}, {11, 5}}}).size() == 1);

    snake.set(&Shot<2>::trail, 3);
    CHECK((snake.lines().size() == 2 && snake.hits({T::ball({10, 0}, 1)}).empty()));
    snake.set(&Shot<2>::pos, {0, 500});
    CHECK((snake.lines().empty() && snake.hits({T::ball({60, 0}, 1)}).empty()));
}

TEST_CASE("An area finds any part of a laser") {
    Lone beam({.radius = 4, .length = 400, .beam = BeamRules{.warn = 5}});
    beam.step();
    CHECK(beam.shots.within(T::ball({-300, 0}, 9)).empty());
    CHECK(beam.shots.cancel(Aabb{{390, -1}, {395, 1}}).size() == 1);

    Lone snake({.vel = {30, 30}, .radius = 2, .trail = 3});
    snake.step(3);
    CHECK((snake.shots.within(T::ball({15, 15}, 2)).empty() && snake.shots.within(T::ball({80, 40}, 2)).empty()));
    CHECK(snake.shots.cancel(T::ball({45, 45}, 2)).size() == 1);
    CHECK(snake.lines().empty());
}

TEST_CASE("An area finds a beam that has not been placed, at its origin") {
    Lone beam({.pos = {50, 0}, .radius = 4, .length = 400, .beam = BeamRules{}}, {.delay = 5});
    CHECK(beam.shots.within(Aabb{}.grown(60)).size() == 1);
    beam.step();
    CHECK(beam.shots.within(T::ball({200, 0}, 9)).empty());
    CHECK(beam.shots.cancel(T::ball({50, 0}, 1)).size() == 1);
}

TEST_CASE("A laser leaves the bounds only once its tail has") {
    Lone snake({.vel = {30, 0}, .radius = 2, .trail = 5});
    for (int tick = 0; tick < 7; ++tick) CHECK(snake.shots.step(Aabb{}.grown(100)).empty());  // the tail is at 90
    for (int tick = 0; tick < 2; ++tick) snake.shots.step(Aabb{}.grown(100));
    CHECK(snake.shots.empty());

    Lone inward({.pos = {-400, 0}, .length = 350, .beam = BeamRules{}});
    Lone far_off({.pos = {-400, 0}, .length = 250, .beam = BeamRules{}});
    CHECK(inward.shots.step(Aabb{}.grown(100)).empty());
    CHECK(inward.shots.swept(inward.id)->contains({-50, 0}));
    CHECK(far_off.shots.step(Aabb{}.grown(100)).size() == 1);
}

TEST_CASE("A pool refuses a laser that its options do not allow, and does not change") {
    Shots<2> shots(4, {.trail = 3});
    const ShotId id = *shots.spawn({.trail = 3});
    const Shots<2> before = shots;
    for (const Shot<2>& bad : {Shot<2>{.trail = 4}, Shot<2>{.beam = BeamRules{}}}) {
        CHECK(!test::assert_from([&] { CHECK(!shots.spawn(bad)); }).empty());
        CHECK(!test::assert_from([&] { CHECK(!shots.update(id, [&](Shot<2>& shot) { shot = bad; })); }).empty());
        CHECK((shots == before));
    }
    Shots<2> beams(4, {.beams = true});
    CHECK(beams.get(*beams.spawn({.trail = 9, .beam = BeamRules{}}))->trail == 0);
}

TEST_CASE("Lasers are drawn through the view, with sizes and ages") {
    const View<2> view{.alpha = 0.5F, .scale = 2, .origin = {0, 5}};
    Lone snake({.vel = {10, 0}, .half = {1, 2}, .tag = 7, .radius = 3, .length = 4, .trail = 3});
    snake.step(3);
    CHECK(snake.lines(view) == (std::vector<LaserSegment<2>>{{{50, -10}, {40, -10}, 6, 0, 0.5F, 7, snake.id},
                                                             {{40, -10}, {20, -10}, 6, 0.5F, 1, 7, snake.id}}));
    Lone beam({.vel = {10, 0}, .radius = 3, .length = 100, .beam = BeamRules{}});
    beam.step(2);
    CHECK(beam.lines(view).at(0) == (LaserSegment<2>{{30, -10}, {230, -10}, 6, 0, 1, 0, beam.id}));

    snake.shots.despawn(*snake.shots.spawn({}));
    snake.step();
    const ShotId late = *snake.shots.spawn({.half = {5, 6}}, {.delay = 9});
    snake.step(2);
    snake.set(&Shot<2>::pos, {});
    std::vector<SpriteDetail<2>> details;
    snake.shots.draw_details(details, view);
    CHECK(details == (std::vector<SpriteDetail<2>>{{{2, 4}, 6, 8, 6, snake.id}, {{10, 12}, 0, 0, 2, late}}));

    Shots<2> ageless(1);
    ageless.spawn({});
    ageless.step(arena<2>);
    CHECK(ageless.draw_details(details)[0].age == 0);
}

TEST_CASE("An emitter fires beams, trails and long shots, each along its own direction") {
    const std::vector<T> around{T::ball({90, 0}, 2), T::ball({0, 90}, 2), T::ball({-90, 0}, 2), T::ball({0, -90}, 2)};
    const auto fire = [&](const Shot<2>& prototype, i32 speed) {
        Shots<2> shots(4, laser_options);
        Emitter gun({.pattern = Ring{4}, .speed = speed});
        Rng rng(1);
        for (int tick = 0; tick < 99 && shots.empty(); ++tick)
            gun.shoot(shots, prototype, Aim2::at({9, 0}), true, rng, Motion<2>{});
        for (int tick = 0; tick < 3; ++tick) shots.step(arena<2>);
        Indices hits = struck(shots.collide(around));
        std::sort(hits.begin(), hits.end());
        return hits;
    };
    CHECK(fire({.length = 100, .beam = BeamRules{}}, 0) == (Indices{0, 1, 2, 3}));
    CHECK(fire({.trail = 3}, 60) == (Indices{0, 1, 2, 3}));
    CHECK(fire({.length = 130}, 10) == (Indices{0, 1, 2, 3}));
}

/// A twin is replaced now and then, between any two calls, by a copy or a save of the pool.
template <std::size_t N>
void play_with_a_twin(u64 seed) {
    test::World<N> world(seed, 300, seed % 2 != 0);
    Shots<N> shots(8, laser_options), twin = shots;
    const auto save = [&] {
        const u32 how = world.below(8);
        if (how == 0) twin = shots;
        if (how == 1) REQUIRE(restore(snapshot(shots), twin).error().message == "");
        if (how == 2) {
            Result<Shots<N>> read = read_json<Shots<N>>(write_json(shots));
            REQUIRE(read.error().message == "");
            twin = *read;
        }
        REQUIRE((twin == shots));
    };
    std::vector<LaserSegment<N>> lines, twin_lines;
    for (int tick = 0; tick < 20; ++tick) {
        Shot<N> shot = world.fancy_shot(8);
        shot.length = world.number(300);
        shot.trail = world.below(9);
        if (world.one_in(2)) shot.beam = BeamRules{world.below(3), world.below(3), world.below(3), world.one_in(2)};
        const Motion<N> motion = world.motion(8);
        const ShotId edited{world.below(8), 0};
        for (Shots<N>* pool : {&shots, &twin}) {
            if (!pool->update(edited, [&](Shot<N>& old) { old = shot; })) pool->spawn(shot, motion);
        }
        save();
        const Span<N> bounds = world.bounds();
        REQUIRE(std::ranges::equal(shots.step(bounds), twin.step(bounds)));
        save();
        const auto targets = world.targets(6, 8);
        REQUIRE(std::ranges::equal(shots.collide(targets), twin.collide(targets)));
        save();
        REQUIRE(std::ranges::equal(shots.draw_lasers(lines), twin.draw_lasers(twin_lines)));
    }
}

TEST_CASE("Lasers play on identically from a copy, a snapshot or JSON") {
    for (u64 seed = 0; seed < 30; ++seed) {
        CAPTURE(seed);
        play_with_a_twin<2>(seed);
        play_with_a_twin<3>(seed);
    }
}

TEST_CASE("Lasers work at the ends of i32") {
    constexpr i32 top = INT32_MAX, bottom = INT32_MIN;
    Lone saturated({.pos = {top - 100, bottom + 1}, .length = top, .beam = BeamRules{}});
    CHECK(saturated.tick({T::ball({top, bottom + 1}, 1), T::ball({bottom, bottom + 1}, 1)}) == Indices{0});
    CHECK(saturated.lines({.origin = {top, bottom}}).at(0).to == (At{0, 1}));

    // It jumps from one edge of the world to the other, and sweeps all that is between.
    Lone wiper({.pos = {bottom, bottom}, .length = top, .beam = BeamRules{}});
    const std::vector<T> targets{T::ball({-5, 0}, 1), T::ball({5, 0}, 1), T::ball({-9, top}, 1)};
    CHECK(wiper.tick(targets).empty());
    wiper.set(&Shot<2>::pos, {bottom, top});
    CHECK(wiper.tick(targets) == (Indices{2, 0}));

    Lone wide({.radius = top, .length = top, .beam = BeamRules{}});
    CHECK(wide.tick({T::ball({top, top}, 1), T::ball({0, bottom}, 1), T::ball({bottom, 0}, 2)}) == (Indices{2, 0}));

    Lone snake({.pos = {bottom, 0}, .vel = {top, 0}, .pierce = 9, .radius = 1, .trail = 3});
    snake.step(2);
    CHECK(snake.hits({T::ball({bottom, 1}, 1), T::ball({bottom, 2}, 1), T::ball({top - 1, 0}, 1)}) == (Indices{0, 2}));
}

}  // namespace
