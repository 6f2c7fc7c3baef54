// Stacks, muzzles and lobs, and emitters firing into a pool.
#include "support/test.hpp"

#include "support/draws.hpp"
#include "support/heading.hpp"
#include "support/random.hpp"

#include <salvo/emitter.hpp>
#include <salvo/lob.hpp>
#include <salvo/shots.hpp>

#include <vector>

using namespace salvo;

namespace {

template <std::size_t N>
constexpr Span<N> everywhere = test::Heading<N>::everywhere;

template <std::size_t N>
std::vector<Shot<N>> all_of(const Shots<N>& shots) {
    std::vector<Shot<N>> all;
    for (const auto [id, shot] : shots) all.push_back(shot);
    return all;
}

template <std::size_t N>
auto aim_at(Vec<N> target, Vec<N> vel = {}) {
    return std::conditional_t < N == 2, Aim2, Aim3 > ::at(target, vel);
}

u32 tick(Emitter& gun, Vec<2> origin, const Aim2& aim, Rng& rng, auto&& out) {
    return gun.tick2(origin, aim, true, rng, out);
}
u32 tick(Emitter& gun, Vec<3> origin, const Aim3& aim, Rng& rng, auto&& out) {
    return gun.tick3(origin, aim, true, rng, out);
}

Fire any_fire(Rng& rng) {
    const auto count = u32(rng.below(7));
    const Angle angle = test::any_angle(rng);
    const Pattern all[] = {Single{}, Fan{count, angle}, Ring{count}, Spiral{count, angle}, Crown{count, angle}};
    return {.pattern = all[rng.below(5)],
            .rate = {u32(rng.below(6)), 2},
            .speed = test::any_int(rng),
            .spread = rng.below(2) == 0 ? test::any_angle(rng) : 0};
}

}  // namespace

static_assert(std::is_trivially_copyable_v<Emitter> && std::is_aggregate_v<Stack> && std::is_aggregate_v<Firing>);

TEST_CASE("a stack fires each shot at every speed before the next", "[emitter]") {
    Emitter gun({.pattern = Spiral{2, 90_deg}, .speed = 10, .stack = {3, -10}});
    Rng rng(1);
    std::vector<Vec<2>> fired;
    gun.volley2({}, {}, rng, fired);
    CHECK(fired == std::vector<Vec<2>>{{10, 0}, {0, 0}, {-10, 0}, {-10, 0}, {0, 0}, {10, 0}});
    CHECK(gun.spin() == 90_deg);

    fired.clear();
    Emitter({.speed = INT32_MAX - 1, .stack = {3, INT32_MAX}}).volley2({}, {}, rng, fired);
    Emitter({.speed = 7, .muzzle = 1, .stack = {0, 5}}).volley2({}, {}, rng, fired);
    CHECK(fired == std::vector<Vec<2>>{{INT32_MAX - 1, 0}, {INT32_MAX, 0}, {INT32_MAX, 0}, {7, 0}});
}

TEMPLATE_TEST_CASE_SIG("a stack or a muzzle leaves the volley and the Rng as they were", "[emitter]",
                       ((std::size_t N), N), 2, 3) {
    Rng rng(N);
    for (int i = 0; i < 2'000; ++i) {
        Emitter plain(any_fire(rng)), stacked = plain;
        const bool still = i % 2 == 0;  // a muzzle changes the lead of a moving target
        const auto layers = u32(rng.range(1, 4));
        stacked.fire.stack = {layers, test::any_int(rng)};
        stacked.fire.muzzle = still ? test::any_int(rng) : 0;
        const Vec<N> origin = test::any_vec<N>(rng), vel = still ? Vec<N>{} : test::any_vec<N>(rng);
        const auto aim = aim_at(test::any_vec<N>(rng), vel);

        Rng other = rng;
        std::vector<Vec<N>> once, many;
        for (int t = 0; t < 2; ++t)
            REQUIRE(tick(plain, origin, aim, rng, once) == tick(stacked, origin, aim, other, many));
        REQUIRE(many.size() == once.size() * layers);
        for (std::size_t shot = 0; shot < once.size(); ++shot) REQUIRE(many[shot * layers] == once[shot]);
        REQUIRE((rng == other && plain.spin() == stacked.spin()));
    }
}

TEST_CASE("a stack counts toward the limits", "[emitter]") {
    const auto fire = [](const Fire& settings, u32 volleys, u32 shots) {
        Rng rng(1);
        u32 count = 0;
        return test::assert_from([&] {
            CHECK(Emitter(settings).tick2({}, {}, true, rng, [&](Vec<2>) { ++count; }) == volleys);
            CHECK(count == shots);
        });
    };
    const std::string volley = "salvo: a stacked volley has at most 65,536 shots";
    CHECK(fire({.pattern = Ring{256}, .stack = {256, 1}}, 1, 65'536).empty());
    CHECK(fire({.pattern = Ring{3}, .stack = {UINT32_MAX, INT32_MIN}}, 1, 65'535) == volley);
    CHECK(fire({.pattern = Ring{0}, .stack = {UINT32_MAX, 1}}, 1, 0) == volley);
    CHECK(fire({.pattern = Ring{100}, .rate = {7, 1}, .stack = {100, 1}}, 6, 60'000) ==
          "salvo: one tick fires at most 65,536 shots");
}

TEST_CASE("a shot from a muzzle still meets the target that it leads", "[emitter]") {
    test::each_heading([](const auto way) {
        Shots<decltype(way)::dimensions> shots(1);
        Rng rng(1);
        Emitter({.speed = 50, .muzzle = 200})
            .shoot(shots, way.shot(0), aim_at(way.at(400, 120), way.vec(0, 30)), true, rng);
        for (int step = 0; step < 6; ++step) shots.step(way.everywhere);
        CHECK(all_of(shots).at(0).pos == way.at(400, 120 + 6 * 30));
    });
}

TEMPLATE_TEST_CASE_SIG("shoot is a tick and a spawn of each shot", "[emitter]", ((std::size_t N), N), 2, 3) {
    Rng rng(N);
    u32 refused = 0;
    for (int i = 0; i < 1'000; ++i) {
        Emitter gun(any_fire(rng));
        if (i % 2 == 0) {
            gun.fire.muzzle = test::any_int(rng);
            gun.fire.stack = {2, test::any_int(rng)};
        }
        const Shot<N> prototype{.pos = test::any_vec<N>(rng), .vel = test::any_vec<N>(rng), .life = 9, .tag = 7};
        const Vec<N> target = test::any_vec<N>(rng);
        const auto aim = aim_at(target, test::any_vec<N>(rng));

        Emitter twin = gun;
        Rng other = rng;
        Shots<N> shots(8), expected(8);
        Firing counts;
        counts.volleys = tick(twin, prototype.pos, aim, other, [&](Vec<N> vel, Vec<N> offset) {
            const Shot<N> shot{.pos = prototype.pos + offset, .vel = prototype.vel + vel, .life = 9, .tag = 7};
            ++(expected.spawn(shot) ? counts.spawned : counts.refused);
        });
        REQUIRE(gun.shoot(shots, prototype, aim, true, rng) == counts);
        REQUIRE((shots == expected && gun == twin && rng == other));
        REQUIRE(gun.shoot(shots, prototype, aim, false, rng) == Firing{});
        refused += counts.refused;
    }
    CHECK(refused > 100);
}

TEMPLATE_TEST_CASE_SIG("a volley that is copied from its first shot is as one that is spawned shot by shot",
                       "[emitter]", ((std::size_t N), N), 2, 3) {
    for (u64 seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        test::World<N> world(seed, 3000, seed % 3 == 0, true);
        Rng rng(seed);
        Shots<N> copied(40, {.motion = true, .trail = 3, .ages = true}), spawned = copied;
        for (int tick = 0; tick < 8; ++tick) {
            Emitter gun(any_fire(rng)), twin = gun;
            Shot<N> shot = world.fancy_shot(60);
            shot.trail = world.one_in(10) ? 3 : 0;
            if (world.one_in(2)) shot.vel = {};
            if (world.one_in(4)) gun.fire.speed = twin.fire.speed = world.number(2);
            const auto motion = world.one_in(3) ? std::nullopt : std::optional(world.motion(60));
            const auto aim = aim_at(world.point(), Vec<N>{});
            Rng other = rng;
            REQUIRE(gun.shoot(copied, shot, aim, true, rng, motion) ==
                    twin.shoot(spawned, shot, aim, true, other, motion, [](ShotId, u32) {}));
            REQUIRE(copied == spawned);
            for (Shots<N>* shots : {&copied, &spawned}) shots->step(Span<N>{}.grown(3000), {Vec<N>{}});
        }
        REQUIRE(copied == spawned);
    }
}

TEST_CASE("still shots set off in the direction that they were fired", "[emitter]") {
    Shots<2> shots(3, {.motion = true});
    Rng rng(1);
    Emitter gun({.pattern = Ring{4}, .muzzle = 100});
    CHECK(gun.shoot(shots, {}, Aim2::at({3, 4}), true, rng, {.thrust = 5_fx}) == Firing{1, 3, 1});
    shots.step(everywhere<2>);
    const std::vector<Shot<2>> all = all_of(shots);
    CHECK(all.at(0).pos == Vec<2>{63, 84});
    CHECK(all.at(1).pos == Vec<2>{-84, 63});
    CHECK(all.at(2).pos == Vec<2>{-63, -84});

    Shots<3> deep(1, {.motion = true});
    gun.shoot(deep, {}, Aim3::basis({0, -3, 4}), true, rng, {.thrust = 5_fx});
    deep.step(everywhere<3>);
    CHECK(all_of(deep).at(0).pos == Vec<3>{0, -63, 84});
}

TEST_CASE("a motion's own velocity replaces the prototype's, and keeps the fractions", "[emitter]") {
    const auto after_1000_steps = [](const Motion<2>& motion) {
        Shots<2> shots(1, {.motion = true});
        Rng rng(1);
        Emitter({.speed = 2}).shoot(shots, {.vel = {0, 7}}, Aim2::at({3, 4}), true, rng, motion);
        for (int step = 0; step < 1'000; ++step) shots.step(everywhere<2>);
        return all_of(shots).at(0).pos;
    };
    CHECK(after_1000_steps({}) == Vec<2>{1'000, 9'000});
    CHECK(after_1000_steps({.vel = std::array{0.25_fx, 0_fx}}) == Vec<2>{1'450, 1'600});
}

TEMPLATE_TEST_CASE_SIG("a lobbed point strikes the unit cell that it was thrown at", "[lob]", ((std::size_t N), N), 2,
                       3) {
    Rng rng(N);
    int struck = 0;
    for (int i = 0; i < 1'000; ++i) {
        const int bits = rng.range(4, 24);
        const Vec<N> from = test::any_vec<N>(rng, 30), target = from + test::any_vec<N>(rng, bits + 2);
        Motion<N> motion;
        for (Fixed& a : motion.accel) a = Fixed::ratio(test::any_int(rng, bits), 97);
        const auto arc = lob(from, target, rng.range(1, 1 << bits), motion.accel, i % 2 == 0 ? Loft::low : Loft::high);
        const Span<N> cell{target, target + detail::make_vec<N>([](std::size_t) { return 1; })};
        if (!arc || arc->ticks > 300) continue;
        CAPTURE(i, from, target, arc->ticks);

        Shots<N> shots(1, {.motion = true});
        motion.vel = arc->vel;
        Emitter().shoot(shots, {.pos = from, .pierce = UINT32_MAX}, aim_at(target), true, rng, motion);
        for (u32 step = 0; step < arc->ticks; ++step) shots.step(everywhere<N>);
        REQUIRE(shots.collide(std::array{cell}).size() == 1);
        ++struck;
    }
    CHECK(struck > 300);
}

TEST_CASE("both arcs land, whichever way is down", "[lob]") {
    test::each_heading([](const auto way) {
        constexpr std::size_t n = decltype(way)::dimensions;
        Motion<n> motion;
        motion.accel[way.axis] = Fixed::ratio(23 * way.sign, 10);
        for (const Loft loft : {Loft::low, Loft::high}) {
            const auto arc = lob(way.origin, way.at(-40, 500), 40, motion.accel, loft);
            REQUIRE(arc);
            motion.vel = arc->vel;
            Shots<n> shots(1, {.motion = true});
            shots.spawn({.pos = way.origin}, motion);
            for (u32 step = 0; step < arc->ticks; ++step) shots.step(way.everywhere);
            CHECK(shots.collide(std::array{Span<n>::around(way.at(-40, 500), {})}).size() == 1);
        }
    });
}

TEST_CASE("An emitter tells the game each id, and its place in the volley") {
    using Heard = std::vector<std::pair<u32, u32>>;
    for (const std::optional<Motion<2>>& motion : {std::optional<Motion<2>>(), std::optional(Motion<2>{.turn = 1})}) {
        Rng rng;
        Shots<2> shots(5, {.motion = true});
        Emitter gun({.pattern = Ring{3}, .rate = {2, 1}, .speed = 10});
        Heard heard;
        const Firing fired = gun.shoot(shots, {}, Aim2{}, true, rng, motion, [&](ShotId id, u32 place) {
            CHECK((shots.contains(id) && shots.motion(id).has_value() == motion.has_value()));
            heard.emplace_back(id.index, place);
        });
        CHECK((fired.refused == 1 && heard == Heard{{0, 0}, {1, 1}, {2, 2}, {3, 0}, {4, 1}}));
    }
}

TEST_CASE("A magazine runs out, and a trigger on an empty one reloads it") {
    const auto volleys = [](Emitter& gun, std::string_view triggers) {
        std::string fired;
        for (const char held : triggers) fired += static_cast<char>('0' + gun.tick(held == 'x'));
        return fired;
    };
    Emitter gun({.magazine = 3, .reload = 2});
    CHECK((gun.rounds() == 3 && !gun.reload()));
    CHECK(volleys(gun, "xxxxxxxx...") == "11100111000");
    CHECK((gun.rounds() == 0 && gun.reloading() == 0));
    CHECK((volleys(gun, "x") == "0" && gun.reloading() == 1 && !gun.reload()));
    CHECK((volleys(gun, ".x") == "01" && gun.rounds() == 2 && gun.reload()));
    CHECK((volleys(gun, "xx") == "00" && gun.rounds() == 3));

    Emitter bursts({.burst = Burst{.count = 2, .gap = 1, .cooldown = 2}, .magazine = 3, .reload = 1});
    CHECK(volleys(bursts, "xxxxxxxxx") == "110010011");
    Emitter hose({.rate = {2, 1}, .magazine = 3});
    CHECK(volleys(hose, "xxxx") == "2121");
}
