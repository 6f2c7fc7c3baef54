// The face of the pool. Its kernels are tested in shots/, on every back end.
#include "support/test.hpp"

#include <salvo/overlaps.hpp>
#include <salvo/shots.hpp>

#include <array>
#include <iterator>
#include <stdexcept>
#include <unordered_set>

namespace {

using namespace salvo;

constexpr Aabb field{{-1000, -1000}, {1000, 1000}};
constexpr std::array<Aabb, 2> two_walls{{{{20, -9}, {22, 9}}, {{10, -9}, {12, 9}}}};

}  // namespace

static_assert(std::forward_iterator<decltype(Shots<2>(0).begin())>);
static_assert(std::is_trivially_copyable_v<Shot<3>> && std::is_trivially_copyable_v<Strike<3>>);
static_assert(std::is_nothrow_move_constructible_v<Shots<2>>);

TEST_CASE("Slots are handed out last freed first, with a new generation") {
    Shots<2> shots(4);
    const ShotId a = *shots.spawn({}), b = *shots.spawn({}), c = *shots.spawn({});
    CHECK(!shots.contains(ShotId{}));
    CHECK(!shots.contains({4, 0}));
    shots.despawn(a);
    shots.despawn(b);
    CHECK(!shots.despawn(b));
    CHECK(shots.spawn({}) == ShotId{1, 1});
    CHECK(shots.spawn({}) == ShotId{0, 1});
    CHECK(shots.spawn({}) == ShotId{3, 0});
    shots.clear();
    CHECK(shots.empty());
    CHECK(!shots.contains(c));
    CHECK(shots.spawn({}) == ShotId{0, 2});
    CHECK(std::unordered_set<ShotId>{a, b, a, {0, 1}}.size() == 3);
}

TEST_CASE("Pools are equal by their state, however it came about") {
    Shots<2> flown(8), placed(8);
    flown.spawn({.vel = {3, 0}, .life = 9});
    placed.spawn({.pos = {3, 0}, .vel = {3, 0}, .life = 8});
    flown.step(field);
    CHECK(flown != placed);  // only their previous positions differ
    flown.step(field);
    placed.step(field.grown(5));
    CHECK(flown == placed);

    flown.despawn(*flown.spawn({}));
    CHECK(flown != placed);
    placed.despawn(*placed.spawn({.tag = 4}));
    CHECK(flown == placed);

    flown.clear();
    placed.despawn({0, 0});
    CHECK(flown == placed);
    CHECK(Shots<2>(8) != Shots<2>(9));
}

TEST_CASE("The order of free slots is part of the state") {
    Shots<2> one(4);
    const ShotId a = *one.spawn({}), b = *one.spawn({});
    one.spawn({});
    Shots<2> other = one;
    one.despawn(a);
    one.despawn(b);
    other.despawn(b);
    other.despawn(a);
    CHECK(one != other);
}

TEST_CASE("A pool takes the capacity of the one assigned to it, and a moved-from pool is empty") {
    Shots<2> small_pool(1), large(200);
    for (u32 tag = 0; tag < 150; ++tag) large.spawn({.life = tag % 3, .tag = tag});
    small_pool = large;
    CHECK(small_pool == large);
    const auto ended = small_pool.step(field);
    const Shots<2> moved = std::move(small_pool);
    CHECK(moved.ended().data() == ended.data());
    CHECK(moved.size() == 100);
    // NOLINTBEGIN(bugprone-use-after-move): this state is promised
    CHECK(small_pool.capacity() == 0);
    CHECK(small_pool.step(field).empty());
    CHECK(!small_pool.spawn({}));
    // NOLINTEND(bugprone-use-after-move)
}

TEST_CASE("An update keeps the sweep unless it moves the shot") {
    Shots<2> shots(1);
    const ShotId id = *shots.spawn({.vel = {10, 0}});
    shots.step(field);
    CHECK(shots.update(id, [](Shot<2>& shot) {
        shot.vel = {0, 7};
        shot.half = {-3, 2};
    }));
    CHECK(shots.swept(id) == Aabb{{0, -2}, {11, 2}});
    shots.update(id, [](Shot<2>& shot) { shot.pos = {50, 50}; });
    CHECK(shots.swept(id) == Aabb{{50, 48}, {51, 52}});
    CHECK(!shots.update(id, [&](Shot<2>&) { shots.despawn(id); }));
    CHECK(shots.empty());
}

TEST_CASE("A loop meets a shot that it spawned only if the slot is still ahead") {
    Shots<2> shots(200);
    for (u32 tag = 0; tag < 64; ++tag) shots.spawn({.tag = tag});
    std::vector<u32> met;
    for (const auto [id, shot] : shots) {
        met.push_back(shot.tag);
        if (shot.tag != 1) continue;
        shots.spawn({.tag = 100});
        for (u32 slot = 63; slot > 2; --slot) shots.despawn({slot, 0});
        shots.despawn(id);
        shots.spawn({.tag = 101});  // in this very slot
        shots.spawn({.tag = 103});
    }
    CHECK(met == std::vector<u32>{0, 1, 2, 103, 100});
}

TEST_CASE("Each list of events outlives spawns and the other calls") {
    Shots<2> shots(500);
    shots.spawn({.life = 0, .tag = 1});
    shots.spawn({.vel = {30, 0}, .pierce = 9, .tag = 2});
    const auto ended = shots.step(field);
    const auto collided = shots.collide(two_walls);
    while (shots.spawn({.pos = {21, 0}})) {
    }
    std::vector<ShotId> ids;
    std::vector<Aabb> boxes;
    shots.boxes(ids, boxes);
    CHECK(shots.resolve(ids, Overlaps<2>().find(boxes, two_walls), two_walls).size() == 501);
    REQUIRE((ended.size() == 1 && collided.size() == 2));
    CHECK((ended[0].tag == 1 && collided[0].tag == 2 && collided[0].target == 1));
}

TEST_CASE("resolve takes hits in any order, and skips those that name nothing") {
    Shots<2> shots(2);
    const ShotId id = *shots.spawn({.vel = {30, 0}, .pierce = 9});
    shots.step(field);
    const std::array ids{id, ShotId{0, 7}, ShotId{}};
    const std::vector<Hit> hits{{0, 0}, {9, 0}, {1, 0}, {0, 2}, {0, 1}, {2, 1}, {0, 0}};
    const auto strikes = shots.resolve(ids, hits, two_walls);
    REQUIRE(strikes.size() == 2);
    CHECK((strikes[0].target == 1 && strikes[1].target == 0));
}

TEST_CASE("A list may be any contiguous range, or be written in braces") {
    Shots<2> shots(1, {.motion = true});
    shots.spawn({.vel = {0, 30}, .pierce = 9}, {.seek = 90_deg});
    shots.step(field, {{500, 0}});
    std::vector<Aabb> walls(two_walls.begin(), two_walls.end());
    CHECK(shots.collide({two_walls[0]}).size() == 1);
    CHECK(shots.collide({Target<2>::ball({15, 0}, 2), {.box = two_walls[1]}}).size() == 2);
    CHECK(shots.collide(std::span(walls)).size() == 2);
    CHECK(shots.collide(std::span(two_walls).first<1>()).size() == 1);
    CHECK(shots.collide({walls.data(), 1}).size() == 1);
}

TEST_CASE("boxes fills a list of the game's own box type") {
    struct Rect {
        explicit Rect(const Aabb& span) : left(span.min.x) {}
        i32 left;
    };
    Shots<2> shots(300);
    for (i32 x = 0; x < 300; ++x) shots.spawn({.pos = {x, 0}});
    for (u32 slot = 60; slot < 140; ++slot) shots.despawn({slot, 0});
    std::vector<ShotId> ids(3);
    std::vector<Rect> rects{Rect(field)};
    shots.boxes(ids, rects);
    REQUIRE((ids.size() == 220 && rects.size() == 220));
    for (std::size_t i = 0; i < ids.size(); ++i) CHECK(rects[i].left == static_cast<i32>(ids[i].index));
}

TEST_CASE("A capacity past 2^24 is named and clamped") {
    u32 capacity = 0;
    const auto message = test::assert_from([&] { capacity = Shots<2>(UINT32_MAX).capacity(); });
    CHECK(message.find("2^24") != std::string::npos);
    CHECK(capacity == 1U << 24);
}

TEST_CASE("A collide inside accept is named and does nothing, and a throw leaves the pool usable") {
    Shots<2> shots(1);
    shots.spawn({.vel = {30, 0}, .pierce = 9});
    shots.step(field);
    std::size_t strikes = 0;
    const auto message = test::assert_from([&] {
        strikes = shots.collide(two_walls, [&](ShotId, u32) { return shots.collide(two_walls).empty(); }).size();
    });
    CHECK(message.find("accept may not") != std::string::npos);
    CHECK(strikes == 2);
    CHECK_THROWS_WITH(shots.collide(two_walls, [](ShotId, u32) -> bool { throw std::runtime_error("game over"); }),
                      "game over");
    CHECK(shots.collide(two_walls).size() == 2);
}
