// Emitter, its aims and Telegraph, by example. emitter_accuracy_test.cpp measures the velocities.
#include "support/test.hpp"

#include "support/draws.hpp"

#include <salvo/emitter.hpp>
#include <salvo/shots.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <string_view>
#include <utility>
#include <vector>

using namespace salvo;

namespace {

using Counts = std::vector<u32>;
using Flat = std::vector<Vec<2>>;
using Deep = std::vector<Vec<3>>;

/// The volleys due on each tick; the trigger is held at each 'x'.
Counts play(Emitter& emitter, std::string_view trigger) {
    Counts due;
    for (const char key : trigger) due.push_back(emitter.tick(key == 'x'));
    return due;
}

Counts play(const Fire& fire, std::string_view trigger) {
    Emitter emitter(fire);
    return play(emitter, trigger);
}

Flat volley(const Fire& fire, const Aim2& aim, Vec<2> origin = {}) {
    Flat out;
    Rng rng;
    Emitter(fire).volley2(origin, aim, rng, out);
    return out;
}

Deep volley(const Fire& fire, const Aim3& aim, Vec<3> origin = {}) {
    Deep out;
    Rng rng;
    Emitter(fire).volley3(origin, aim, rng, out);
    return out;
}

template <class T>
constexpr bool plain = std::is_trivially_copyable_v<T> && std::regular<T>;

}  // namespace

TEST_CASE("Emitters and their parts can be copied as bytes and compared") {
    STATIC_REQUIRE((plain<Emitter> && plain<Telegraph> && plain<Aim2> && plain<Aim3> && plain<Fire> && plain<Phase>));
    STATIC_REQUIRE((std::is_aggregate_v<Fire> && std::is_aggregate_v<Fan> && std::is_aggregate_v<Phase>));
    CHECK(Aim2() == Aim2::angle(0));
    CHECK(Aim2() != Aim2::at({}));
    CHECK(Aim3() == Aim3::basis({1, 0, 0}));
}

TEST_CASE("An emitter can fire at compile time") {
    constexpr Vec<3> last = [] {
        Emitter emitter({.pattern = Fan{3, 180_deg}, .speed = 5});
        Rng rng;
        Vec<3> seen;
        emitter.tick2({}, Aim2::at({0, 9}, {3, 0}), true, rng, [&](Vec<2> vel) { seen = {vel.x, vel.y, 0}; });
        emitter.tick3({}, Aim3::at({0, 0, 9}, {3, 0, 0}, {0, 1, 0}), true, rng, [&](Vec<3> vel) { seen.z = vel.z; });
        return seen;
    }();
    CHECK(last == Vec<3>{-4, 3, 3});
}

// ---- Timing

TEST_CASE("A held trigger fires at exactly its rate") {
    CHECK(play({.rate = {5, 2}}, "xxxx") == Counts{2, 3, 2, 3});
    for (const u32 ticks : {30U, 60U, 144U, 1000U}) {
        for (const u32 volleys : {0U, 1U, 25U, 59U, 61U, 4000U}) {
            const Counts due = play({.rate = {volleys, ticks}}, std::string(ticks, 'x'));
            CHECK(std::accumulate(due.begin(), due.end(), 0U) == volleys);
        }
    }
}

TEST_CASE("The first press after a pause fires at once, and not twice") {
    CHECK(play({}, "..x") == Counts{0, 0, 1});
    for (u32 cost = 0; cost < 9; ++cost)
        for (u32 charge = 1; charge <= std::max(cost, 1U); ++charge)
            CHECK(play({.rate = {charge, cost}}, "..........x").back() == 1);
}

TEST_CASE("Charge saturates, and a pause takes none away") {
    Emitter emitter = Emitter::with_charge({.rate = {UINT32_MAX, 10}}, 25);
    CHECK(emitter.tick(false) == 0);
    CHECK(emitter.charge() == 25);
    CHECK(emitter.tick(true) == UINT32_MAX / 10);
    CHECK(emitter.charge() == UINT32_MAX % 10);
}

TEST_CASE("An attack winds up, bursts and cools, whatever the trigger does") {
    CHECK(play({.burst = Burst{3, 2, 4}}, "xxxxxxxxxx") == Counts{1, 0, 1, 0, 1, 0, 0, 0, 0, 1});
    CHECK(play({.burst = Burst{3, 0, 1}}, "xxx") == Counts{3, 0, 3});
    CHECK(play({.burst = Burst{0, 5, 0}}, "xx") == Counts{1, 1});

    Emitter emitter({.burst = Burst{2, 2, 1}, .windup = 2});
    const std::pair<u32, Phase> ticks[] = {{0, {.kind = Phase::winding, .left = 2, .total = 2}},
                                           {0, {.kind = Phase::winding, .left = 1, .total = 2}},
                                           {1, {.kind = Phase::bursting, .left = 1, .wait = 2}},
                                           {0, {.kind = Phase::bursting, .left = 1, .wait = 1}},
                                           {1, {.kind = Phase::cooling, .left = 1}},
                                           {0, {}}};
    for (bool first = true; const auto& [due, phase] : ticks) {
        CHECK(emitter.tick(std::exchange(first, false)) == due);
        CHECK(emitter.phase() == phase);
    }
    CHECK(emitter == Emitter(emitter.fire));
}

TEST_CASE("cancel drops a wind-up and nothing else, with no refund") {
    Emitter emitter = Emitter::with_charge({.rate = {0, 4}, .burst = Burst{2, 1, 1}, .windup = 1}, 9);
    CHECK(!emitter.cancel());
    emitter.tick(true);
    CHECK(emitter.cancel());
    CHECK(emitter == Emitter::with_charge(emitter.fire, 5));
    CHECK(play(emitter, "x.") == Counts{0, 1});
    CHECK(!emitter.cancel());
    CHECK(emitter.tick(false) == 1);
    CHECK(!emitter.cancel());
    CHECK(emitter.phase().kind == Phase::cooling);
}

TEST_CASE("A change of fire spares the countdown that is running, and governs the rest") {
    Emitter emitter({.burst = Burst{5, 3, 9}, .windup = 2});
    SECTION("in the wind-up") {
        play(emitter, "x");
        emitter.fire = {.burst = Burst{2, 1, 0}, .windup = 50};
        CHECK(play(emitter, "....") == Counts{0, 1, 1, 0});
    }
    SECTION("a shorter burst") {
        play(emitter, "x..");
        emitter.fire.burst = Burst{2, 1, 0};
        CHECK(play(emitter, ".....") == Counts{0, 0, 1, 1, 0});
    }
    SECTION("a longer burst") {
        play(emitter, "x..");
        emitter.fire.burst = Burst{50, 0, 0};
        CHECK(play(emitter, "....") == Counts{0, 0, 4, 0});
    }
    SECTION("no burst") {
        play(emitter, "x..");
        emitter.fire.burst.reset();
        CHECK(play(emitter, "....") == Counts{0, 0, 1, 0});
    }
    CHECK(emitter.phase() == Phase{});
}

// ---- Patterns and aim

TEST_CASE("Each pattern has its shots in order") {
    const Aim2 up = Aim2::angle(90_deg);
    CHECK(volley({.speed = 10}, up) == Flat{{0, 10}});
    CHECK(volley({.speed = -10}, up) == Flat{{0, -10}});
    CHECK(volley({.pattern = Fan{3, 180_deg}, .speed = 10}, up) == Flat{{10, 0}, {0, 10}, {-10, 0}});
    CHECK(volley({.pattern = Fan{1, 180_deg}, .speed = 10}, up) == Flat{{0, 10}});
    CHECK(volley({.pattern = Ring{4}, .speed = 10}, up) == Flat{{0, 10}, {-10, 0}, {0, -10}, {10, 0}});
    CHECK(volley({.pattern = Crown{7, 90_deg}, .speed = 10}, up) == Flat{{-10, 0}, {10, 0}});
    CHECK(volley({.pattern = Crown{4, 90_deg}, .speed = 10}, Aim3()) ==
          Deep{{0, -10, 0}, {0, 0, 10}, {0, 10, 0}, {0, 0, -10}});
    for (const Pattern& none : {Pattern{Fan{}}, Pattern{Ring{}}, Pattern{Spiral{}}, Pattern{Crown{}}}) {
        CHECK(volley({.pattern = none}, up).empty());
        CHECK(volley({.pattern = none}, Aim3()).empty());
    }
}

TEST_CASE("A spiral's spin wraps, outlasts other patterns and is cleared by reset") {
    Emitter emitter({.pattern = Spiral{1, -90_deg}, .rate = {5, 2}, .speed = 10});
    Rng rng;
    Flat out;
    CHECK(emitter.tick2({}, {}, true, rng, out) == 2);
    CHECK(emitter.spin() == 180_deg);
    emitter.fire.pattern = Ring{1};
    emitter.volley2({}, {}, rng, out);
    CHECK(out == Flat{{10, 0}, {0, -10}, {10, 0}});
    emitter.fire.pattern = Spiral{0, INT32_MAX};
    emitter.volley2({}, {}, rng, out);
    CHECK(emitter.spin() == (i64{180_deg} + INT32_MAX) % full_turn);
    emitter.reset();
    CHECK(emitter == Emitter(emitter.fire));
    CHECK(rng == Rng());
}

TEST_CASE("Aiming straight back, or along any axis, loses nothing") {
    for (const i32 speed : {1, 900, INT32_MAX}) {
        const Fire fire{.speed = speed};
        for (const Angle back : {180_deg, -180_deg, 540_deg})
            CHECK(volley(fire, Aim2::angle(back)) == Flat{{-speed, 0}});
        for (std::size_t axis = 0; axis < 3; ++axis) {
            for (const i32 distance : {1, -1, INT32_MAX, INT32_MIN}) {
                Vec<3> to, vel;
                to[axis] = distance;
                vel[axis] = distance > 0 ? speed : -speed;
                CHECK(volley(fire, Aim3::at(to)) == Deep{vel});
                CHECK(volley(fire, Aim3::basis(to, to)) == Deep{vel});
                if (axis < 2) CHECK(volley(fire, Aim2::at({to.x, to.y})) == Flat{{vel.x, vel.y}});
            }
        }
    }
}

TEST_CASE("An aim leads a target that it can catch, and otherwise points at it") {
    const Fire fire{.speed = 5};
    CHECK(intercept<2>({}, {0, 100}, {3, 0}, 5) == 25_fx);
    CHECK(volley(fire, Aim2::at({0, 100}, {3, 0})) == Flat{{3, 4}});
    CHECK(intercept<2>({}, {0, 100}, {0, -15}, 5) == 5_fx);  // not 10, when it would overtake a shot fired away from it
    CHECK(!intercept<2>({}, {0, 100}, {5, 0}, 5));
    CHECK(volley(fire, Aim2::at({0, 100}, {5, 0})) == Flat{{0, 5}});
    CHECK(!intercept<3>({}, {0, 0, 9}, {0, 0, -1}, 0));
    CHECK(!intercept<3>({1, 2, 3}, {1, 2, 3}, {0, 1, 0}, 5));
    CHECK(volley(fire, Aim2::at({1, 2}, {0, 1}), {1, 2}) == Flat{{5, 0}});
    CHECK(volley(fire, Aim3::at({1, 2, 3}, {0, 1, 0}), {1, 2, 3}) == Deep{{5, 0, 0}});
    CHECK(intercept<2>({INT32_MIN, 0}, {INT32_MAX, 0}, {}, 1) == Fixed::from_raw(INT64_MAX));
}

TEST_CASE("A mirrored scene gives a mirrored fan") {
    Rng rng(1);
    for (int i = 0; i < 5'000; ++i) {
        const Fire fire{.pattern = Fan{u32(rng.below(40)), test::any_angle(rng)}, .speed = test::any_int(rng, 30)};
        const Vec<3> target = test::any_vec<3>(rng, 30), vel = test::any_vec<3>(rng, 30);
        if (target.x == 0 && target.y == 0) continue;
        CAPTURE(target, vel, fire.speed);

        Flat flat = volley(fire, Aim2::at({target.y, target.x}, {vel.y, vel.x}));
        for (Vec<2>& v : flat) v = {v.y, v.x};
        REQUIRE(Flat(flat.rbegin(), flat.rend()) == volley(fire, Aim2::at({target.x, target.y}, {vel.x, vel.y})));

        const auto flip = [](Vec<3> v) { return Vec<3>{-v.x, v.y, v.z}; };
        Deep deep = volley(fire, Aim3::at(flip(target), flip(vel)));
        for (Vec<3>& v : deep) v = flip(v);
        REQUIRE(Deep(deep.rbegin(), deep.rend()) == volley(fire, Aim3::at(target, vel)));
    }
}

TEST_CASE("Spread leans to neither side") {
    for (const Angle aim : {0_deg, 90_deg, -135_deg}) {
        const Flat shots = volley({.pattern = Fan{30'000, 0}, .speed = 1'000'000, .spread = 1}, Aim2::angle(aim));
        std::ptrdiff_t total = 0;
        for (const Angle turn : {-1, 0, 1}) {
            const auto count = std::count(shots.begin(), shots.end(), sim::polar(aim + turn, 1'000'000));
            CHECK((9'600 < count && count < 10'400));
            total += count;
        }
        CHECK(total == 30'000);
    }
}

// ---- Limits

TEST_CASE("A pattern of too many shots is named, and fires as the largest does") {
    const std::pair<Pattern, Pattern> pairs[] = {{Fan{max_volley, 90_deg}, Fan{max_volley + 1, 90_deg}},
                                                 {Ring{max_volley}, Ring{UINT32_MAX}},
                                                 {Spiral{max_volley, 1}, Spiral{100'000, 1}},
                                                 {Crown{max_volley, 9_deg}, Crown{UINT32_MAX, 9_deg}}};
    const auto compare = [](const auto& pair, const auto& aim) {
        const auto largest = volley({.pattern = pair.first, .speed = 1 << 20}, aim);
        bool same = false;
        CHECK(test::assert_from([&] { same = volley({.pattern = pair.second, .speed = 1 << 20}, aim) == largest; }) ==
              "salvo: a pattern has at most 65,536 shots");
        CHECK(same);
    };
    for (const auto& pair : pairs) {
        compare(pair, Aim2());
        compare(pair, Aim3());
    }
}

TEST_CASE("One tick stops before the volley that would pass the limit") {
    struct Row {
        u32 arms, due, made;
    };
    for (const Row row : {Row{1, UINT32_MAX, 65'536}, Row{0, UINT32_MAX, 65'536}, Row{1000, 66, 65}, Row{1024, 64, 64},
                          Row{max_volley, 65'536, 1}}) {
        for (const bool flat : {true, false}) {
            CAPTURE(row.arms, row.due, flat);
            Emitter emitter({.pattern = Spiral{row.arms, 1}, .rate = {row.due, 1}});
            Rng rng;
            u32 made = 0, shots = 0;
            const auto count = [&](auto /*vel*/) { ++shots; };
            const std::string message = test::assert_from([&] {
                made = flat ? emitter.tick2({}, {}, true, rng, count) : emitter.tick3({}, {}, true, rng, count);
            });
            CHECK(message == (row.made < row.due ? "salvo: one tick fires at most 65,536 shots" : ""));
            CHECK(made == row.made);
            CHECK(shots == row.made * row.arms);
            CHECK(emitter.spin() == Angle(row.made));
            CHECK(emitter.charge() == 0);  // the rest are dropped, not owed
        }
    }
}

// ---- Telegraph

TEST_CASE("A telegraph goes off once, on its nth tick") {
    for (const u32 ticks : {0U, 1U, 5U}) {
        Telegraph telegraph;
        telegraph.start(99);
        telegraph.start(ticks);
        for (u32 left = std::max(ticks, 1U); left > 0; --left) {
            CHECK((telegraph.winding() && telegraph.left() == left && telegraph.total() == std::max(ticks, 1U)));
            CHECK(telegraph.tick() == (left == 1));
        }
        CHECK(telegraph == Telegraph());
        CHECK(!telegraph.tick());
    }
}

TEST_CASE("A cancelled telegraph is as good as new") {
    Telegraph telegraph;
    CHECK(!telegraph.cancel());
    telegraph.start(1);
    CHECK(telegraph.cancel());
    CHECK(telegraph == Telegraph());
    CHECK(!telegraph.tick());
}

TEST_CASE("A sphere and a cone spread their shots evenly, and in 2D are a ring and a fan") {
    const auto fired = [](Pattern pattern, auto aim) {
        constexpr std::size_t axes = std::is_same_v<decltype(aim), Aim2> ? 2 : 3;
        Shots<axes> shots(400);
        Rng rng(1);
        Emitter({.pattern = pattern, .rate = {1, 1}, .speed = 1'000'000}).shoot(shots, {}, aim, true, rng);
        std::vector<Vec<axes>> all;
        for (const auto& [id, shot] : shots) all.push_back(shot.vel);
        return all;
    };
    const Aim3 up = Aim3::basis({0, 0, 1});
    for (const Angle tilt : {5_deg, 60_deg, 180_deg}) {
        const std::vector<Vec<3>> all = fired(Cone{400, tilt}, up);
        const double cap = 1 - std::cos(tilt * std::numbers::pi / 180'000),
                     share = std::sqrt(2 * std::numbers::pi * cap / 400);
        REQUIRE(all.size() == 400);
        for (std::size_t i = 0; i < all.size(); ++i) {
            CHECK(std::abs(all[i].z - 1e6 * (1 - cap * (static_cast<double>(i) + 0.5) / 400)) <= 1);
            double nearest = 9;
            for (const Vec<3> other : all)
                if (const Vec<3> gap = other - all[i]; gap != Vec<3>{})
                    nearest = std::min(nearest, std::hypot(gap.x, gap.y, gap.z) / 1e6);
            CHECK((nearest > 0.8 * share && nearest < 1.1 * share));
        }
    }
    CHECK((fired(Sphere{50}, up) == fired(Cone{50, 999_deg}, up) && fired(Sphere{0}, up).empty()));
    CHECK((fired(Cone{1, 30_deg}, up) == fired(Single{}, up) && fired(Cone{3, -1}, up) == fired(Fan{3, 0}, up)));
    const Aim2 aim = Aim2::angle(10_deg);
    CHECK((fired(Sphere{7}, aim) == fired(Ring{7}, aim) && fired(Cone{7, 20_deg}, aim) == fired(Fan{7, 40_deg}, aim)));
}
