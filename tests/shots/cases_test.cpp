// Faults that other games and engines have shipped.
#include "support/heading.hpp"

#include <salvo/shots.hpp>

namespace {

using namespace salvo;
using test::Heading;
using Targets = std::vector<u32>;

/// The targets that one shot strikes in its first step.
template <std::size_t N>
Targets struck(const Shot<N>& shot, const std::vector<Span<N>>& targets, Sweep sweep = Sweep::path) {
    Shots<N> shots(1);
    shots.spawn(shot);
    shots.step(Heading<N>::everywhere);
    Targets all;
    for (const Strike<N>& strike : shots.collide(targets, every, sweep)) all.push_back(strike.target);
    return all;
}

}  // namespace

TEST_CASE("A fast shot does not pass through a thin wall") {
    test::each_heading([](auto way) { CHECK(struck(way.shot(100), {way.target(40, 42)}) == Targets{0}); });
}

TEST_CASE("The near target is struck before the far one") {
    test::each_heading([](auto way) {
        auto shot = way.shot(100);
        CHECK(struck(shot, {way.target(80, 82), way.target(20, 22)}) == Targets{1});
        shot.pierce = 5;
        CHECK(struck(shot, {way.target(80, 82), way.target(20, 22), way.target(20, 90)}) == Targets{1, 2, 0});
    });
}

TEST_CASE("A shot strikes on its last tick") {
    test::each_heading([](auto way) {
        auto shot = way.shot(10);
        shot.life = 1;
        CHECK(struck(shot, {way.target(5, 7)}) == Targets{0});
    });
}

TEST_CASE("A point-blank shot strikes") {
    test::each_heading([](auto way) { CHECK(struck(way.shot(100), {way.target(-3, 3)}) == Targets{0}); });
}

TEST_CASE("A diagonal shot misses what is beside its path") {
    test::each_heading([](auto way) {
        CHECK(struck(way.shot(100, 100), {way.target(80, 90, 10, 20)}).empty());
        CHECK(struck(way.shot(100, 100), {way.target(80, 90, 10, 20)}, Sweep::box) == Targets{0});
        // Corner to corner is a miss, and one unit closer is a hit.
        CHECK(struck(way.shot(100, 100), {way.target(52, 90, 10, 50)}).empty());
        CHECK(struck(way.shot(100, 100), {way.target(51, 90, 10, 50)}) == Targets{0});
    });
}

TEST_CASE("A shot is not spent on an enemy that is already dead") {
    test::each_heading([]<std::size_t N>(Heading<N> way) {
        Shots<N> shots(2);
        const ShotId first = *shots.spawn(way.shot(10)), second = *shots.spawn(way.shot(10));
        shots.step(way.everywhere);
        int health = 1;
        const Span<N> enemy[] = {way.target(5, 7)};
        const auto strikes = shots.collide(enemy, [&](ShotId, u32) { return health > 0 && health-- > 0; });
        REQUIRE(strikes.size() == 1);
        CHECK(strikes[0] == Strike<N>{.shot = first, .target = 0, .gone = true, .pos = way.at(10)});
        CHECK(shots.contains(second));
    });
}

TEST_CASE("A full pool refuses a spawn and changes nothing") {
    for (const u32 capacity : {0U, 1U, 64U, 65U}) {
        Shots<2> shots(capacity);
        for (u32 tag = 0; tag < capacity; ++tag) shots.spawn({.tag = tag});
        const Shots<2> before = shots;
        CHECK(shots.full());
        CHECK(!shots.spawn({.tag = 999}));
        CHECK(shots == before);
    }
}
