#include "support/test.hpp"

#include "support/meshes.hpp"
#include "support/world_game.hpp"

#include <salvo/json.hpp>

#include <map>

using namespace salvo;
using test::boundless, test::cast, test::within, test::Mesh, test::says, test::strikes_in;

namespace {

/// A closed and lumpy ball of 128 triangles about the origin.
Mesh lumpy_ball(Rng& rng, i32 radius) {
    Mesh mesh;
    std::map<std::array<i32, 3>, u32> known;
    const auto corner = [&](Vec<3> way) {
        const auto [place, is_new] = known.insert({{way.x, way.y, way.z}, static_cast<u32>(mesh.corners.size())});
        if (is_new) mesh.corners.push_back(velocity_toward(Vec<3>{}, way, rng.range(radius * 3 / 4, radius)));
        mesh.triangles.push_back(place->second);
    };
    for (int signs = 0; signs < 8; ++signs) {
        const auto at = [&](i32 x, i32 y) {
            corner({signs & 1 ? x : -x, signs & 2 ? y : -y, (signs & 4 ? 1 : -1) * (4 - x - y)});
        };
        for (i32 x = 0; x < 4; ++x) {
            for (i32 y = 0; x + y < 4; ++y) {
                for (const Vec<2> step : {Vec<2>{0, 0}, {1, 0}, {0, 1}}) at(x + step.x, y + step.y);
                if (x + y == 3) continue;
                for (const Vec<2> step : {Vec<2>{1, 1}, {0, 1}, {1, 0}}) at(x + step.x, y + step.y);
            }
        }
    }
    return mesh;
}

}  // namespace

TEST_CASE("Many meshes give the strikes that each triangle would alone, in a cast and in a tick") {
    Rng rng(2);
    for (const i32 far_off : {0, 2'000'000'000}) {
        const Vec<3> middle{far_off, -far_off, 0};
        World<3> world(boundless);
        std::vector<World<3>> alone;
        std::vector<std::pair<u32, u32>> names;
        for (u32 number = 0; number < 12; ++number) {
            Mesh mesh;
            std::vector<u32> layers;
            for (u32 i = 0, count = static_cast<u32>(rng.range(0, 25)); i < count; ++i) {
                const Vec<3> at = middle + within(rng, 4'000);
                for (u32 k = 0; k < 3; ++k) {
                    mesh.corners.push_back(at + within(rng, 1'500));
                    mesh.triangles.push_back(3 * i + k);
                }
                layers.push_back(static_cast<u32>(rng.range(1, 3)));
                names.emplace_back(number, i);
                REQUIRE(alone.emplace_back(WorldSettings<3>{.capacity = 1})
                            .add_mesh(std::span(mesh.corners).last(3), {0, 1, 2}, {.layers = layers.back()}));
            }
            REQUIRE(*mesh.add_to(world, {.triangle_layers = layers}) == number);
        }
        for (int round = 0; round < 150; ++round) {
            const Shot<3> shot{.pos = middle + within(rng, 4'000),
                               .vel = within(rng, round % 3 == 0 ? 900 : 30'000),
                               .radius = round % 2 * 90,
                               .layers = static_cast<u32>(rng.range(1, 3))};
            std::vector<std::pair<Fixed, std::pair<u32, u32>>> expected, passed, flown;
            for (std::size_t i = 0; i < alone.size(); ++i)
                for (const StrikeEvent<3>& strike : cast(alone[i], shot)) expected.emplace_back(strike.time, names[i]);
            std::ranges::sort(expected);

            const auto passing = [](auto& list) {
                return [&list](const StrikeEvent<3>& strike) {
                    list.push_back({strike.time, {*strike.mesh, strike.part}});
                    return false;
                };
            };
            world.cast(shot, [](const StrikeEvent<3>&) {}, passing(passed));
            world.spawn(shot);
            world.tick(passing(flown));
            world.clear();
            REQUIRE((passed == expected && flown == expected));

            world.spawn(shot);
            const std::vector<StrikeEvent<3>> first = strikes_in(world, 1);
            world.clear();
            REQUIRE(first.size() == std::min<std::size_t>(expected.size(), 1));
            if (!first.empty()) REQUIRE(std::pair(*first[0].mesh, first[0].part) == expected[0].second);
            REQUIRE((shot.radius != 0 || world.sees(shot.pos, shot.pos + shot.vel, shot.layers) == expected.empty()));
        }
    }
}

TEST_CASE("No shot gets out of a closed mesh, by an edge, a corner or a bounce") {
    Rng rng(3);
    for (const i32 radius : {60, 5'000, 40'000'000}) {
        const Mesh ball = lumpy_ball(rng, radius);
        World<3> world(boundless);
        REQUIRE(ball.add_to(world));
        for (std::size_t i = 0; i < ball.triangles.size(); ++i) {
            const Vec<3> corner = ball.corners[ball.triangles[i]], other = ball.corners[ball.triangles[i / 3 * 3]];
            REQUIRE((!world.sees({}, corner * 2) && !world.sees({}, corner + other)));
            world.spawn({.vel = i % 2 == 0 ? corner : (corner + other) / 3, .radius = i % 3 == 0 ? radius / 20 : 0},
                        {.accel = {0_fx, 0_fx, Fixed{i % 5 == 0 ? -radius / 50 : 0}},
                         .restitution = i % 4 == 0 ? 0.3_fx : 1_fx});
        }
        const u32 fired = world.size();
        strikes_in(world, 40);
        CHECK(world.size() == fired);
        for (const auto& [id, shot] : world)
            REQUIRE(!world.sees(shot.pos, shot.pos + velocity_toward(Vec<3>{}, shot.pos, 3 * radius)));
    }
}

TEST_CASE("A ball or a point rolls over the seams of a flat slope as if there were none") {
    for (const i32 radius : {0, 40}) {
        World<3> world;
        REQUIRE(Mesh().add_ground(40, 500, [](i32 x, i32) { return -100 * x; }).add_to(world));
        const ShotId id = *world.spawn({.pos = {700, 3'210, -90}, .vel = {0, 9, 0}, .radius = radius},
                                       {.accel = {0_fx, 0_fx, -3_fx}, .restitution = 0_fx});
        for (int tick = 0; tick < 200; ++tick) {
            REQUIRE((world.tick().strikes.empty() || tick < 10));
            const Shot<3> shot = *world.get(id);
            REQUIRE(shot.vel.y == 9);
            if (tick > 10) REQUIRE(std::abs(shot.pos.z + shot.pos.x / 5 - radius) <= 4);
        }
        CHECK(world.get(id)->pos.x > 10'000);
    }
}

TEST_CASE("A grenade comes to rest on rough ground") {
    Rng rng(4);
    std::vector<i32> heights(41 * 41);
    for (i32& height : heights) height = rng.range(-120, 120);
    World<3> world;
    REQUIRE(world.add_height_map({{-20'000, -20'000, 0}, {1'000, 1'000}, {41, 41}, heights}));
    for (int i = 0; i < 40; ++i)
        world.spawn({.pos = within(rng, 900) + Vec<3>{0, 0, 1'500}, .vel = within(rng, 80), .radius = 40},
                    {.accel = {0_fx, 0_fx, -2.725_fx}, .restitution = 0.4_fx, .friction = 0.6_fx});
    CHECK(strikes_in(world, 500).size() > 80);
    const World<3> before = world;
    CHECK((strikes_in(world, 20).empty() && world.size() == 40));
    for (const auto& [id, shot] : world)
        CHECK((shot.vel == Vec<3>{} && shot.pos == before.get(id)->pos && std::abs(shot.pos.z - 40) < 130));
}

TEST_CASE("A height map is two triangles to a cell, with either axis up") {
    const i32 heights[] = {0, 0, 0, 0, 0, 900};
    const std::uint8_t materials[] = {1, 2, 3, 4};
    for (const bool y_up : {false, true}) {
        const auto at = [&](i32 x, i32 y, i32 z) { return y_up ? Vec<3>{x, z, y} : Vec<3>{x, y, z}; };
        World<3> world;
        REQUIRE(world.add_height_map({at(1'000, 0, 50), {100, 200}, {3, 2}, heights, y_up},
                                     {.triangle_materials = materials}));
        const StrikeEvent<3> flat = cast(world, {.pos = at(1'010, 150, 999), .vel = at(0, 0, -2'000)}).at(0);
        CHECK((flat.mesh == 0U && flat.part == 1 && flat.material == 2 && flat.pos == at(1'010, 150, 50)));
        CHECK((flat.role == Role::wall && flat.gone && !flat.body && flat.normal[y_up ? 1 : 2] == 1_fx));
        const StrikeEvent<3> steep = cast(world, {.pos = at(1'190, 20, 999), .vel = at(0, 0, -2'000)}).at(0);
        CHECK((steep.part == 2 && steep.material == 3 && std::abs(steep.pos[y_up ? 1 : 2] - 145) <= 2));
    }
}

TEST_CASE("Meshes stop beams, scroll with the level, and give cover from a blast") {
    World<3> world;
    REQUIRE(Mesh().add_box({{1'000, -4'000, -4'000}, {1'200, 0, 4'000}}).add_to(world));
    const auto at = [&](i32 y) { return world.add(Target<3>::ball({3'000, y, 0}, 400)); };
    const BodyId hidden = at(-2'000), half = at(0), open = at(2'000);
    std::vector<Exposure> hurt;
    REQUIRE(world.blast(hurt, {}, 9'000).size() == 2);
    CHECK((hurt[0].body == half && hurt[0].share == 0.5_fx && std::abs(hurt[0].distance - 2'600) < 20));
    CHECK((hurt[1].body == open && hurt[1].share == 1_fx));

    world.spawn({.pos = {0, -2'000, 0}, .life = 1, .length = 9'000, .beam = BeamRules{.stops_at_walls = true}}, {});
    const std::vector<StrikeEvent<3>> strikes = strikes_in(world, 1);
    CHECK((strikes.size() == 1 && strikes[0].mesh == 0U));

    world.spawn({.pos = {1'100, 500, 0}});
    REQUIRE(world.scroll({0, 6'000, 0}));
    CHECK(strikes_in(world, 1).at(0).normal[1] == 1_fx);
    CHECK(cast(world, {.pos = {0, -2'000, 0}, .vel = {9'000, 0, 0}}).at(0).body == hidden);
    CHECK(!world.sees({0, 3'000, 0}, {2'000, 3'000, 0}));
    CHECK(says(world.scroll({INT32_MAX, 0, 0}), "32-bit range"));
}

TEST_CASE("A blast gives each body once, with the share of it that is exposed") {
    World<2> world;
    world.set_fixed({test::with_role(Target<2>{{{500, -9'000}, {600, 0}}}, Role::wall)});
    const BodyId twins = world.add({Target<2>::ball({4'000, -600}, 200), Target<2>::ball({4'000, 600}, 200)});
    const BodyId holder = world.add(Target<2>::ball({}, 9));
    std::vector<Exposure> hurt;
    REQUIRE(world.blast(hurt, {}, 5'000).size() == 2);
    CHECK((hurt[0].body == twins && hurt[0].share == 0.5_fx && hurt[1] == Exposure{holder, 1_fx, 0}));
}

TEST_CASE("A bad mesh is refused with its cause, and a triangle of no area is skipped") {
    World<3> world;
    const World<3> before = world;
    const Vec<3> corners[] = {{}, {100, 0, 0}, {0, 100, 0}, {200, 0, 0}, {1 << 28, 0, 9}};
    const u32 two[] = {1, 2};
    const i32 heights[] = {0, 0, 0, INT32_MAX};
    CHECK(says(world.add_mesh(corners, {0, 1, 2, 0}), "4 indices"));
    CHECK(says(world.add_mesh(corners, {0, 1, 2, 0, 5, 2}), "triangle 1 has the index 5, and there are 5 corners"));
    CHECK(says(world.add_mesh(corners, {0, 2, 4}), "triangle 0 is 268435456 units wide"));
    CHECK(says(world.add_mesh(corners, {0, 1, 2}, {.triangle_layers = two}), "layers or materials for 2"));
    CHECK(says(world.add_height_map({{}, {1, 1}, {1, 4}, heights}), "at least 2 points"));
    CHECK(says(world.add_height_map({{}, {0, 1}, {2, 2}, heights}), "spacing"));
    CHECK(says(world.add_height_map({{}, {1, 1}, {65'536, 65'536}, heights}), "4294967296 points, and there are 4"));
    CHECK(says(world.add_height_map({{0, 0, 1}, {1, 1}, {2, 2}, heights}), "32-bit range"));
    const std::vector<i32> huge(std::size_t{3'000} * 3'000);
    CHECK(says(world.add_height_map({{}, {1, 1}, {3'000, 3'000}, huge}), "at most 16777216 triangles"));
    CHECK(world == before);

    const Result<u32> added = world.add_mesh(corners, {0, 1, 3, 2, 2, 2, 0, 1, 2});
    CHECK((*added == 0 &&
           added.warnings() == std::vector<std::string>{"triangle 0 has no area, and is skipped, as are 1 more"}));
    CHECK(cast(world, {.pos = {50, 0, 50}, .vel = {0, 0, -99}, .radius = 5}).at(0).part == 2);
    world.spawn({.pos = {9, 9, 9}, .vel = {0, 0, -99}});
    world.tick([&](const StrikeEvent<3>&) { CHECK(says(world.add_mesh(corners, {0, 1, 2}), "an answer cannot")); });
}

TEST_CASE("A copy shares a world's meshes, and a save opens only in a world that has the same") {
    const Mesh ground = Mesh().add_ground(60, 100, [](i32 x, i32 y) { return x * y % 7; });
    World<3> world, same, other, bare;
    REQUIRE((ground.add_to(world) && ground.add_to(same) && ground.add_to(other, {.material = 1})));
    world.spawn({.pos = {900, 900, 90}, .vel = {3, 1, -20}}, {.bounces = 1});
    const std::vector<std::byte> bytes = snapshot(world);
    CHECK(bytes.size() < 2'000);
    CHECK((says(restore(bytes, other), "meshes") && says(restore(bytes, bare), "meshes") && bare == World<3>()));
    CHECK((says(restore(snapshot(bare), same), "meshes") && says(restore_json(write_json(world), bare), "meshes")));
    REQUIRE((restore(bytes, same) && restore_json(write_json(world), same)));
    bare = world;
    REQUIRE(Mesh().add_box({{}, {9, 9, 9}}).add_to(other = world));
    const std::vector<StrikeEvent<3>> strikes = strikes_in(world, 9);
    CHECK((strikes.size() == 1 && strikes_in(same, 9) == strikes && strikes_in(bare, 9) == strikes));
    CHECK(
        (checksum(world) == checksum(same) && world.sees({4, 4, 99}, {4, 4, 8}) && !other.sees({4, 4, 99}, {4, 4, 8})));
}
