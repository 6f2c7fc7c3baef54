#include "support/test.hpp"

#include <salvo/salvo.hpp>

#include <algorithm>
#include <thread>

using namespace salvo;

namespace {

constexpr Aabb world = Aabb{}.grown(100'000);

Target<2> wall(i32 left, i32 right) { return {.box = {{left, -50}, {right, 50}}, .role = Role::wall}; }

Scene<2> diagonal_tiles() {
    Scene<2> scene;
    REQUIRE(scene.set_tiles({0, 0}, {32, 32}, {2, 2}, {0, 1, 1, 0}));
    return scene;
}

/// The ground at y = 0.
std::optional<TerrainHit<2>> ground(Vec<2> from, Vec<2> to, i32 radius) {
    const i32 height = from.y - radius, fall = from.y - to.y;
    if (fall <= 0 || height >= fall) return std::nullopt;
    return TerrainHit<2>{Fixed::ratio(height, fall), {Fixed{0}, Fixed{3}}};
}

}  // namespace

TEST_CASE("No shot slips between tiles that meet at a corner") {
    const Scene<2> scene = diagonal_tiles();
    for (const i32 way : {1, -1}) {
        Shots<2> shots(1);
        shots.spawn({.pos = {32 - 16 * way, 32 - 16 * way}, .vel = {32 * way, 32 * way}});
        shots.step(world);
        const auto strikes = shots.collide(scene);
        REQUIRE(strikes.size() == 1);
        CHECK((strikes[0].gone && scene.tile(scene.cell(strikes[0].target).value()) == 1));
    }
    CHECK(!scene.sees({16, 16}, {48, 48}));
}

TEST_CASE("A wall shields a body from a blast, and one behind the blast does not, in any order") {
    const Target<2> things[] = {wall(-60, -50), wall(40, 45), Target<2>::ball({20, 0}, 3), Target<2>::ball({70, 0}, 3)};
    u32 order[] = {0, 1, 2, 3};
    Scene<2> scene;
    std::vector<u32> hurt;
    do {
        scene.set_targets({things[order[0]], things[order[1]]});
        scene.set_fixed({things[order[2]], things[order[3]]});
        REQUIRE(scene.blast(hurt, {0, 0}, 100).size() == 1);
        REQUIRE(order[hurt[0]] == 2);
    } while (std::ranges::next_permutation(order).found);
}

TEST_CASE("A blast reaches the exposed end of a capsule whose middle is shielded") {
    Scene<2> scene;
    scene.set_targets({Target<2>::capsule({50, -10}, {50, 1000}, 5)});
    std::vector<u32> hurt;
    scene.set_fixed({{.box = {{-100, 100}, {40, 120}}, .role = Role::wall}});
    CHECK(scene.blast(hurt, {0, 0}, 100).size() == 1);
    scene.set_fixed({{.box = {{20, -100}, {40, 900}}, .role = Role::wall}});
    CHECK(scene.blast(hurt, {0, 0}, 100).empty());
}

TEST_CASE("Terrain takes its place in the order, and bounces a shot") {
    Scene<2> scene;
    scene.set_terrain(ground, 1);
    scene.set_targets({Target<2>::ball({30, -60}, 5), Target<2>::ball({5, 25}, 5)});
    Shots<2> shots(2, {.motion = true});
    const Shot<2> shell{.pos = {0, 42}, .vel = {40, -160}, .pierce = 9, .radius = 2};
    const ShotId id = shots.spawn(shell, {.bounces = 1}).value();
    shots.step(world);

    const auto strikes = shots.collide(scene);
    REQUIRE(strikes.size() == 2);
    CHECK((strikes[0].target == 1 && strikes[1].target == scene.terrain_index()));
    CHECK((strikes[1].time == Fixed::ratio(1, 4) && strikes[1].normal[1] == Fixed{1}));
    CHECK(shots.get(id).value().pos == Vec<2>{40, 122});
    CHECK(shots.get(id).value().vel == Vec<2>{40, 160});

    std::vector<Strike<2>> cast_strikes;
    CHECK(cast(shell, scene, cast_strikes) == 2);
    CHECK(cast_strikes.back().gone);
    CHECK((!scene.sees({0, 9}, {0, -9}, 1) && scene.sees({0, 9}, {0, -9}, 2)));
}

TEST_CASE("Bad input to a scene is refused with its cause, and changes nothing") {
    Scene<2> scene = diagonal_tiles();
    const auto refused = [&](const Result<void>& result, const std::string& cause) {
        CHECK(result.error().message == cause);
        CHECK(scene == diagonal_tiles());
    };
    refused(scene.set_tiles({}, {8, 8}, {2, 2}, {1, 1, 1}), "the map has 4 cells, but 3 kinds are given");
    refused(scene.set_tiles({}, {8, 0}, {1, 1}, {1}), "the tile size is 0 on y, and must be at least 1");
    refused(scene.set_tiles({}, {8, 8}, {-1, -1}, {1}), "the count is -1 on x, and cannot be negative");
    refused(scene.set_tiles({INT32_MAX - 7, 0}, {8, 8}, {1, 1}, {1}),
            "the map would reach 2147483648 on x, past the 32-bit range");
    refused(scene.set_tiles({}, {1, 1}, {65'536, 65'536}, {}), "the map has more than the limit of 2^28 cells");
    refused(scene.set_tile({2, 0}, 1), "the cell (2, 0) is outside the map, whose count is (2, 2)");
    refused(scene.set_tile({0, -1}, 1), "the cell (0, -1) is outside the map, whose count is (2, 2)");
    refused(scene.set_kind(0, Role::body), "kind 0 is always empty; use a kind from 1 to 255");
    refused(scene.scroll({0, INT32_MAX}), "the map would reach 2147483711 on y, past the 32-bit range");
}

TEST_CASE("Queries give the same answers from several threads at once") {
    Scene<2> scene = diagonal_tiles();
    std::vector<Target<2>> crowd;
    crowd.reserve(400);
    for (i32 i = 0; i < 400; ++i) crowd.push_back(Target<2>::ball({i % 20 * 17 - 150, i / 20 * 19 - 170}, 4));
    scene.set_targets(crowd);
    const auto ask = [&](std::vector<u32>& answers) {
        std::vector<u32> found;
        for (i32 i = -150; i < 150; ++i) {
            answers.push_back(scene.nearest({i, 2 * i}, 50).value_or(999) + scene.sees({i, 0}, {40, 90}));
            scene.blast(found, {i, -i / 2}, 60);
            answers.insert(answers.end(), found.begin(), found.end());
        }
    };
    std::vector<u32> alone, ours, theirs;
    ask(alone);
    std::thread other([&] { ask(theirs); });
    ask(ours);
    other.join();
    CHECK((alone.size() > 3'000 && ours == alone && theirs == alone));
}
