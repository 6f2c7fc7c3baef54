// Capsules, turned boxes, polygons and long shots, against exact convex hulls in GMP.
#include "support/test.hpp"

#include "reference/convex_touch.hpp"
#include "support/random.hpp"
#include "support/real.hpp"

#include <salvo/cast.hpp>
#include <salvo/scene.hpp>
#include <salvo/shots.hpp>

#include <optional>
#include <string>
#include <vector>

using namespace salvo;
using test::Real;

namespace {

namespace hull = test::reference::hull;
using hull::Cloud, hull::Point, hull::Whole;

constexpr u32 effort = 1;  // raise it for a longer search

template <std::size_t N>
Point point_of(Vec<N> v) {
    Point point;
    for (std::size_t k = 0; k < N; ++k) point[k] = v[k];
    return point;
}

Cloud both_ways(const Point& v) { return {v, hull::scaled(v, -1)}; }

Cloud box_corners(const Point& low, const Point& high) {
    Cloud corners{low};
    for (std::size_t k = 0; k < 3; ++k) {
        Point edge;
        edge[k] = high[k] - low[k];
        corners = hull::sums(corners, {Point{}, edge});
    }
    return corners;
}

/// The places to which `moving` can be shifted so that it meets `still`.
Cloud region_of(const Cloud& still, Cloud moving) {
    for (Point& point : moving) point = hull::scaled(point, -1);
    return hull::sums(still, moving);
}

Real real(const Whole& value) {
    if (abs(value) < 1 << 30) return value.get_si();
    return real(value / (1 << 30)) * (1 << 30) + real(value % (1 << 30));
}

using Direction = std::array<Real, 3>;

Direction unit(const Direction& v) {
    const Real size = sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
    return {v[0] / size, v[1] / size, v[2] / size};
}

/// The unit vector halfway between some directions.
Direction halfway(const Cloud& ways) {
    Direction sum;
    for (const Point& way : ways) {
        const Direction one = unit({real(way[0]), real(way[1]), real(way[2])});
        for (std::size_t k = 0; k < 3; ++k) sum[k] = sum[k] + one[k];
    }
    return unit(sum);
}

template <std::size_t N>
bool is_near(const std::array<Fixed, N>& normal, const Direction& exact) {
    for (std::size_t k = 0; k < N; ++k)
        if (!(abs(exact[k] * Real::two_to(32) - normal[k].raw()) < 2)) return false;
    return true;
}

std::string text_of(const Point& p) {
    return " (" + p[0].get_str() + ", " + p[1].get_str() + ", " + p[2].get_str() + ")";
}

/// A target, with the corners of its core as they were asked for, not as it keeps them.
template <std::size_t N>
struct Drawn {
    Target<N> target;
    Cloud core;

    std::string text() const {
        std::string all = "box" + text_of(point_of(target.box.min)) + text_of(point_of(target.box.max)) + " radius " +
                          std::to_string(target.radius) + " moved" + text_of(point_of(target.moved));
        if (!target.shape) return all;
        all += " kind " + std::to_string(static_cast<u32>(target.shape->kind()));
        for (const Vec<N> point : target.shape->points()) all += text_of(point_of(point));
        return all;
    }

    /// With no radius in the pair, a plain box of no width is empty.
    bool is_empty(bool round) const {
        for (std::size_t k = 0; k < N; ++k)
            if (!round && !target.shape && target.box.min[k] == target.box.max[k]) return true;
        return false;
    }
};

/// Half of a long shot's line, or nothing if it is so near to a half that it may be rounded either way.
template <std::size_t N>
std::optional<Point> front_of(const Shot<N>& shot) {
    const Direction heading = halfway({shot.vel == Vec<N>{} ? Point{1, 0, 0} : point_of(shot.vel)});
    Point front;
    for (std::size_t k = 0; k < N; ++k) {
        const Real exact = heading[k] * shot.length / 2;
        const i32 nearest = detail::saturate((exact + exact * Real::two_to(-100)).nearest());
        if (test::rounds_to(exact, nearest - 1) || test::rounds_to(exact, nearest + 1)) return std::nullopt;
        front[k] = nearest;
    }
    return front;
}

enum class Scale { tiny, game, wild, huge };

template <std::size_t N>
class Dealer {
public:
    Dealer(u64 seed, Scale scale)
        : size_(std::array{3, 2000, 1 << 20, INT32_MAX}[static_cast<std::size_t>(scale)]), scale_(scale),
          world_(seed, size_, scale >= Scale::wild) {}

    Drawn<N> target(bool round, bool may_be_plain) {
        Drawn<N> drawn = shape(may_be_plain);
        Target<N>& made = drawn.target;
        if (!made.shape || world_.one_in(4)) {
            made.box.max = made.box.min + sizes(2);
            const Point extent = hull::minus(point_of(made.box.max), point_of(made.box.min));
            drawn.core = hull::sums(drawn.core, box_corners({}, extent));
        }
        if (round && !world_.one_in(3)) made.radius = radius();
        if (world_.one_in(3)) made.moved = point();
        return drawn;
    }

    /// Most of them start at, end at or pass through a corner of the target, give or take a unit.
    Shot<N> shot(const Drawn<N>& drawn, bool round) {
        Shot<N> made{.pos = point(), .vel = point()};
        if (scale_ == Scale::tiny) made.pos = made.pos + point();
        const Point& exact = drawn.core[world_.below(drawn.core.size())];
        Vec<N> corner = world_.vec(1);
        for (std::size_t k = 0; k < N; ++k)
            corner[k] = detail::saturate(corner[k] + static_cast<i64>(exact[k].get_d()));
        const u32 aim = world_.below(8);
        if (aim == 0) made.pos = corner - drawn.target.moved;
        if (aim >= 1 && aim <= 3) made.vel = corner - made.pos;
        if (aim == 4) made.pos = corner - made.vel;
        if (aim == 2 || aim == 3) made.vel = made.vel + (made.vel - drawn.target.moved);
        if (world_.one_in(3)) made.half = sizes(4);
        if (round && (drawn.target.radius == 0 || world_.one_in(2))) made.radius = radius();
        if (!drawn.target.shape || world_.one_in(2))
            made.length = std::max(size(1), 1) | (scale_ == Scale::tiny ? 4 : 0);
        return made;
    }

private:
    i32 size(i32 fraction) { return detail::saturate(std::abs(i64{world_.number(size_ / fraction + i64{1})})); }
    i32 radius() { return world_.one_in(5) ? 1 : std::max(size(4), 1); }

    Vec<N> sizes(i32 fraction) {
        return detail::make_vec<N>([&](std::size_t) { return world_.one_in(5) ? 0 : size(fraction); });
    }

    Vec<N> point() {
        Vec<N> v = world_.point();
        for (std::size_t k = 0; k < N; ++k)
            if (scale_ == Scale::huge && world_.one_in(3)) v[k] = world_.one_in(2) ? INT32_MIN : INT32_MAX;
        return v;
    }

    Drawn<N> shape(bool may_be_plain) {
        const Vec<N> a = point();
        const Vec<N> b = world_.one_in(12) ? a : point();
        if (may_be_plain && world_.one_in(6)) return {Target<N>::ball(a, 0), {point_of(a)}};
        if constexpr (N == 2)
            if (world_.one_in(3)) return polygon();
        if (world_.one_in(2)) return {Target<N>::capsule(a, b, 0), {point_of(a), point_of(b)}};

        Facing<N> facing(b);
        if constexpr (N == 3)
            if (world_.one_in(2)) facing = Facing<3>(b, point());
        if (world_.one_in(4)) facing = Facing<N>(Angle{world_.number(full_turn)});
        Drawn<N> box{Target<N>::turned_box(a, sizes(1), facing), {point_of(a)}};
        const TargetShape<N> made = box.target.shape.value_or(TargetShape<N>{});
        for (const Vec<N> to_face : made.points()) box.core = hull::sums(box.core, both_ways(point_of(to_face)));
        return box;
    }

    // Tries each new corner between each two old ones.
    Drawn<N> polygon() {
        std::vector<Vec<N>> corners;
        while (!Target<N>::polygon(corners)) {
            corners.resize(3);
            for (Vec<N>& corner : corners) corner = point();
        }
        for (u32 tries = world_.below(24); tries > 0; --tries) {
            const Vec<N> corner = point();
            for (std::size_t i = 0; i < corners.size(); ++i) {
                std::vector<Vec<N>> more = corners;
                more.insert(more.begin() + static_cast<std::ptrdiff_t>(i), corner);
                if (Target<N>::polygon(more)) corners = more;
            }
        }
        Drawn<N> drawn{*Target<N>::polygon(corners), {}};
        for (const Vec<N> corner : corners) drawn.core.push_back(point_of(corner));
        return drawn;
    }

    i32 size_;
    Scale scale_;
    test::World<N> world_;
};

/// The ways out of an overlap, in the order that settles a tie.
template <std::size_t N>
Cloud ways_in_order(const hull::Pair& pair, const Target<N>& target, const Point& front) {
    using Kind = typename TargetShape<N>::Kind;
    const TargetShape<N> shape = target.shape.value_or(TargetShape<N>{});
    Cloud points;
    for (const Vec<N> point : shape.points()) points.push_back(point_of(point));
    Cloud edges{Point{0, 0, 1}, Point{0, 1, 0}, Point{1, 0, 0}};
    if (shape.kind() == Kind::line) edges.push_back(hull::minus(points[1], points[0]));
    if (shape.kind() == Kind::box) edges.insert(edges.end(), points.begin(), points.end());
    edges.push_back(front);

    Cloud ways;
    for (std::size_t i = 1; i < edges.size(); ++i)
        for (std::size_t j = 0; j < (N == 2 ? 1 : i); ++j)
            for (const Point& way : pair.in_order(hull::cross(edges[i], edges[j]))) ways.push_back(way);
    for (std::size_t i = 0; shape.kind() == Kind::polygon && i < points.size(); ++i)
        ways.push_back(hull::cross(hull::minus(points[(i + 1) % points.size()], points[i]), edges[0]));
    return ways;
}

template <std::size_t N>
bool normal_is_right(const Strike<N>& strike, const hull::Pair& pair, const Target<N>& target, const Point& front) {
    Cloud ways = pair.round() ? Cloud{pair.apart(hull::whole(strike.time.raw()))} : pair.entered();
    if (ways.empty() || hull::is_zero(ways[0])) ways = pair.way_out(ways_in_order(pair, target, front));
    return !ways.empty() && is_near(strike.normal, halfway(ways));
}

template <std::size_t N>
constexpr Span<N> whole_range{detail::nowhere<N>.max, detail::nowhere<N>.min};

struct Tally {
    u32 entries = 0, insides = 0, misses = 0;
};

template <std::size_t N>
void compare(const Shot<N>& shot, const Drawn<N>& drawn, Tally& tally) {
    const Target<N>& target = drawn.target;
    INFO(drawn.text());
    INFO("shot" << text_of(point_of(shot.pos)) << " vel" << text_of(point_of(shot.vel)) << " half"
                << text_of(point_of(shot.half)) << " radius " << shot.radius << " length " << shot.length);
    const std::optional<Point> front = front_of(shot);
    if (!front) return;
    const Whole radius = Whole(shot.radius) + target.radius;
    Point high = point_of(shot.half);
    for (std::size_t k = 0; k < N; ++k)
        if (radius == 0 && high[k] == 0) high[k] = 1;
    const Cloud shot_core = hull::sums(box_corners(hull::scaled(point_of(shot.half), -1), high), both_ways(*front));
    const Cloud region = region_of(drawn.core, shot_core);
    const Vec<N> end = shot.pos + shot.vel;
    const Point start = hull::plus(point_of(shot.pos), point_of(target.moved));
    const hull::Pair pair(N, region, start, hull::minus(point_of(end), start), radius);
    const bool solid = !drawn.is_empty(pair.round());

    std::vector<Strike<N>> strikes;
    cast(shot, {target}, strikes);
    REQUIRE(strikes.size() == (solid && pair.meets() ? 1U : 0U));
    ++(strikes.empty() ? tally.misses : strikes[0].time == Fixed{} ? tally.insides : tally.entries);
    for (const Strike<N>& strike : strikes) {
        INFO("time " << strike.time.raw() << " normal " << strike.normal[0].raw() << " " << strike.normal[1].raw());
        REQUIRE(pair.enters_at(hull::whole(strike.time.raw())));
        const Real time = strike.time.raw() * Real::two_to(-32);
        for (std::size_t k = 0; k < N; ++k)
            REQUIRE(strike.contact[k] == (shot.pos[k] + time * (i64{end[k]} - shot.pos[k])).nearest());
        REQUIRE(normal_is_right(strike, pair, target, *front));
    }

    Shots<N> shots(1);
    const ShotId id = shots.spawn(shot).value_or(ShotId{});
    if (!shots.step(whole_range<N>).empty()) return;  // a step along the very end of the range is out of bounds
    const bool overlaps = solid && hull::Pair(N, region, point_of(end), {}, radius).meets();
    REQUIRE(shots.within(target).size() == (overlaps ? 1U : 0U));
    for (Strike<N>& strike : strikes) strike.shot = id;
    REQUIRE(std::ranges::equal(shots.collide({target}), strikes));
}

template <std::size_t N>
void compare_shots(u32 count) {
    for (const Scale scale : {Scale::tiny, Scale::game, Scale::wild, Scale::huge})
        for (const bool round : {false, true})
            DYNAMIC_SECTION("scale " << static_cast<int>(scale) << (round ? ", round" : ", sharp")) {
                Dealer<N> dealer(10 * static_cast<u64>(scale) + (round ? 1 : 0), scale);
                const u32 cases = count * effort * (scale == Scale::tiny ? 3 : 1);
                Tally tally;
                for (u32 i = 0; i < cases; ++i) {
                    const Drawn<N> drawn = dealer.target(round, true);
                    compare(dealer.shot(drawn, round), drawn, tally);
                }
                CHECK(tally.entries > cases / 20);
                CHECK(tally.insides > cases / 50);
                CHECK(tally.misses > cases / 10);
            }
}

template <std::size_t N>
void compare_areas(u32 count) {
    for (const Scale scale : {Scale::tiny, Scale::game, Scale::wild, Scale::huge})
        DYNAMIC_SECTION("scale " << static_cast<int>(scale)) {
            Dealer<N> dealer(100 + static_cast<u64>(scale), scale);
            const u32 cases = count * effort * (scale == Scale::tiny ? 3 : 1);
            u32 hits = 0;
            for (u32 i = 0; i < cases; ++i) {
                const bool area_may_be_plain = i % 4 < 2;
                const Drawn<N> area = dealer.target(i % 2 == 0, area_may_be_plain);
                const Drawn<N> drawn = dealer.target(i % 2 == 0, !area_may_be_plain);
                INFO(area.text() << " against " << drawn.text());
                const Whole radius = Whole(area.target.radius) + drawn.target.radius;
                const hull::Pair pair(N, region_of(drawn.core, area.core), {}, {}, radius);
                const bool overlaps = !area.is_empty(pair.round()) && !drawn.is_empty(pair.round()) && pair.meets();
                Scene<N> scene;
                scene.set_targets({drawn.target});
                std::vector<u32> found;
                REQUIRE(scene.within(found, area.target).size() == (overlaps ? 1U : 0U));
                hits += overlaps ? 1 : 0;
            }
            CHECK(hits > cases / 20);
            CHECK(cases - hits > cases / 20);
        }
}

std::string refusal(const std::vector<Vec<2>>& corners) { return Target<2>::polygon(corners).error().message; }

Vec<2> velocity_after_bounce(const Shot<2>& shot, Target<2> wall) {
    wall.role = Role::wall;
    Shots<2> shots(1, {.motion = true});
    const ShotId id = shots.spawn(shot, {.bounces = 1}).value_or(ShotId{});
    shots.step(whole_range<2>);
    REQUIRE(shots.collide({wall}).size() == 1);
    REQUIRE(shots.size() == 1);
    CHECK(shots.within(wall).empty());
    return shots.get(id).value_or(Shot<2>{}).vel;
}

}  // namespace

TEST_CASE("shapes: a 2D shot strikes as the exact hull says") { compare_shots<2>(120); }
TEST_CASE("shapes: a 3D shot strikes as the exact hull says") { compare_shots<3>(60); }
TEST_CASE("shapes: two 2D shapes overlap as the exact hull says") { compare_areas<2>(80); }
TEST_CASE("shapes: two 3D shapes overlap as the exact hull says") { compare_areas<3>(40); }

TEST_CASE("shapes: a capsule may span the whole range") {
    const Vec<2> a{INT32_MIN, INT32_MIN};
    const Vec<2> b{INT32_MAX, INT32_MAX};
    Tally tally;
    for (const i32 radius : {0, 1})
        for (const i32 x : {INT32_MIN, INT32_MIN + 9, 0, INT32_MAX - 9, INT32_MAX})
            for (const Vec<2> vel : {Vec<2>{0, 9}, Vec<2>{0, -9}})
                compare<2>({.pos = Vec<2>{x, x} - vel, .vel = vel + vel},
                           {Target<2>::capsule(a, b, radius), {point_of(a), point_of(b)}}, tally);
    CHECK(tally.entries >= 14);
}

TEST_CASE("shapes: a shot that only grazes a round end or edge misses") {
    std::vector<Strike<2>> in_2d;
    const Target<2> post = Target<2>::capsule({0, 0}, {-30, -10}, 5);
    CHECK(cast(Shot<2>{.pos = {-37, 34}, .vel = {80, -60}}, {post}, in_2d) == 0);  // it passes through (3, 4)
    CHECK(cast(Shot<2>{.pos = {-37, 33}, .vel = {80, -60}}, {post}, in_2d) == 1);

    std::vector<Strike<3>> in_3d;
    const Target<3> rail = Target<3>::capsule({-30, -10, 0}, {30, 10, 0}, 5);
    CHECK(cast(Shot<3>{.pos = {1, -20, 5}, .vel = {3, 50, 0}}, {rail}, in_3d) == 0);
    CHECK(cast(Shot<3>{.pos = {1, -20, 4}, .vel = {3, 50, 0}}, {rail}, in_3d) == 1);
}

TEST_CASE("shapes: a turned box's faces are its halves, turned and rounded") {
    test::World<2> world(7, 1'000'000, false);
    for (u32 i = 0; i < 200; ++i) {
        const Vec<2> half = world.point();
        const Angle angle = world.number(full_turn);
        const TargetShape<2> box = Target<2>::turned_box({}, half, angle).shape.value_or(TargetShape<2>{});
        const Real c = cos(Real::radians(angle));
        const Real s = sin(Real::radians(angle));
        REQUIRE(test::rounds_to(c * std::max(half.x, 0), box.points()[0].x));
        REQUIRE(test::rounds_to(s * std::max(half.x, 0), box.points()[0].y));
        REQUIRE(test::rounds_to(-s * std::max(half.y, 0), box.points()[1].x));
        REQUIRE(test::rounds_to(c * std::max(half.y, 0), box.points()[1].y));
    }
}

TEST_CASE("shapes: a list that is not a convex polygon is refused with its cause") {
    const std::string count = "a polygon has from 3 to 8 corners";
    const std::string dented = "the polygon is not convex, or its corners are out of order";
    std::vector<Vec<2>> bowl;
    for (i32 x = 0; x < 9; ++x) {
        CHECK(refusal(bowl) == (x < 3 ? count : ""));
        bowl.push_back({x, x * x});
    }
    CHECK(refusal(bowl) == count);
    CHECK(refusal({{0, 0}, {10, 0}, {4, 4}, {0, 10}}) == dented);
    CHECK(refusal({{0, 0}, {10, 10}, {10, 0}, {0, 10}}) == dented);
    CHECK(refusal({{0, 10}, {6, -8}, {-10, 3}, {10, 3}, {-6, -8}}) == dented);  // a star turns the same way throughout
    CHECK(refusal({{0, 0}, {10, 0}, {5, 0}, {0, 10}}) == dented);
    CHECK(refusal({{0, 0}, {10, 0}, {0, 10}, {0, 0}}) == "the polygon has the same corner twice");
    CHECK(refusal({{0, 0}, {2, 1}, {8, 4}}) == "the polygon has no area, since its corners lie on one line");
    CHECK(refusal({{0, 0}, {5, 0}, {10, 0}, {0, 10}}).empty());
    CHECK(refusal({{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}, {0, 1}}).empty());
}

TEST_CASE("shapes: a polygon may go either way round") {
    CHECK(*Target<2>::polygon({{0, 0}, {100, 0}, {100, 100}}) == *Target<2>::polygon({{100, 100}, {100, 0}, {0, 0}}));
}

TEST_CASE("shapes: a shot bounces off a slope and a capsule") {
    const Target<2> slope = *Target<2>::polygon({{0, 0}, {100, 0}, {100, 100}});
    const Shot<2> shot{.pos = {0, 50}, .vel = {60, 0}};
    CHECK(velocity_after_bounce(shot, slope) == Vec<2>{0, 60});
    CHECK(velocity_after_bounce(shot, Target<2>::capsule({0, 0}, {100, 100}, 0)) == Vec<2>{0, 60});
    CHECK(velocity_after_bounce(shot, Target<2>::capsule({0, 100}, {100, 0}, 7)) == Vec<2>{0, -60});
    CHECK(velocity_after_bounce(shot, Target<2>::capsule({40, 50}, {90, 99}, 7)) == Vec<2>{-60, 0});
}

TEST_CASE("shapes: cancel frees the shots in a shape, and not the others in the box around it") {
    for (const Target<2>& area :
         {Target<2>::capsule({0, 0}, {100, 100}, 10), Target<2>::turned_box({50, 50}, {70, 10}, {1, 1}),
          *Target<2>::polygon({{0, 0}, {100, 80}, {80, 100}})}) {
        Shots<2> shots(3);
        shots.spawn({.pos = {70, 70}, .tag = 1});
        shots.spawn({.pos = {10, 70}, .tag = 2});
        shots.spawn({.pos = {10, 70}, .tag = 3, .length = 120});
        const auto freed = shots.cancel(area);
        REQUIRE(freed.size() == 2);
        CHECK(freed[0].shot.tag == 1);
        CHECK(freed[1].shot.tag == 3);
        CHECK(shots.size() == 1);
    }
}

TEST_CASE("shapes: a shot strikes the capsule that it meets first, not the one whose box it enters first") {
    const std::vector<Target<2>> targets{Target<2>::capsule({100, -100}, {900, 20}, 5),
                                         Target<2>::capsule({400, -50}, {400, 50}, 5)};
    Shots<2> shots(1);
    shots.spawn({.vel = {1000, 0}});
    shots.step(whole_range<2>);
    const auto strikes = shots.collide(targets);
    REQUIRE(strikes.size() == 1);
    CHECK(strikes[0].target == 1);
    CHECK(strikes[0].contact == Vec<2>{395, 0});
}

TEST_CASE("shapes: of two equal ways out on an axis that the shot does not move along, the negative one wins") {
    std::vector<Strike<2>> in_2d;
    cast(Shot<2>{.vel = {5, 0}}, {Target<2>::capsule({-9, 0}, {9, 0}, 1)}, in_2d);
    REQUIRE(in_2d.size() == 1);
    CHECK(in_2d[0].normal[1] == Fixed{-1});

    std::vector<Strike<3>> in_3d;
    cast(Shot<3>{.vel = {5, 0, 0}}, {Target<3>::capsule({-9, 0, 0}, {9, 0, 0}, 1)}, in_3d);
    REQUIRE(in_3d.size() == 1);
    CHECK(in_3d[0].normal[1] == Fixed{-1});
}

TEST_CASE("shapes: a long shot with no half is one unit wide at its tip too") {
    const Target<2> crate{.box = {{15, -5}, {25, 5}}};
    Shots<2> shots(1);
    shots.spawn({.vel = {10, 0}, .length = 10});
    shots.step(whole_range<2>);
    CHECK(shots.within(crate).size() == 1);
    CHECK(shots.collide({crate}).size() == 1);
}
