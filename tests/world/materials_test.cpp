#include "support/test.hpp"

#include "support/meshes.hpp"
#include "support/world_game.hpp"

using namespace salvo;
using test::Mesh, test::says, test::strikes_in;

namespace {

constexpr std::uint8_t wood = 1, steel = 2, glass = 3, rock = 4;

template <std::size_t N>
Target<N> made_of(std::uint8_t material, Target<N> target, Role role = Role::wall) {
    target.role = role;
    target.surface.material = material;
    return target;
}

Span<3> slab(i32 from, i32 to) { return {{from, -9'000, -9'000}, {to, 9'000, 9'000}}; }

template <std::size_t N>
World<N> range() {
    World<N> world;
    world.set_material(wood, {.resistance = 2_fx});
    world.set_material(steel, {.resistance = 30_fx, .glance = 20_deg});
    world.set_material(glass, {.resistance = 10_fx, .sheet = 6});
    world.set_material(rock, {});
    return world;
}

/// Calls `check(world)` with the same slabs as meshes wound either way, as fixed targets and as a body.
void each_form(const std::vector<std::pair<std::uint8_t, Span<3>>>& slabs, auto check) {
    for (int form = 0; form < 4; ++form) {
        INFO(form);
        World<3> world = range<3>();
        std::vector<Target<3>> targets;
        for (const auto& [material, box] : slabs) {
            targets.push_back(made_of<3>(material, {box}));
            Mesh mesh = Mesh().add_box(box);
            if (form == 1) std::ranges::reverse(mesh.triangles);
            if (form < 2) REQUIRE(mesh.add_to(world, {.material = material}));
        }
        if (form == 2) world.set_fixed(targets);
        if (form == 3) world.add(targets);
        check(world);
    }
}

}  // namespace

TEST_CASE("A shot goes through a wall, loses speed by its thickness, and strikes what is behind in the same tick") {
    for (const i32 radius : {0, 15}) {
        each_form({{wood, slab(1'000, 1'100)}}, [&](World<3>& world) {
            const BodyId behind = world.add(Target<3>::ball({2'000, 0, 0}, 50));
            world.spawn({.vel = {3'000, 0, 0}, .radius = radius});
            const std::vector<StrikeEvent<3>> strikes = strikes_in(world, 1);
            REQUIRE(strikes.size() == 2);
            CHECK((strikes[0].material == wood && !strikes[0].gone && strikes[0].thickness == 100));
            CHECK(strikes[0].exit == Vec<3>{1'102 + radius, 0, 0});
            CHECK((strikes[1].body == behind && strikes[1].vel == Vec<3>{2'800, 0, 0} && !strikes[1].exit));
        });
    }
}

TEST_CASE("Thickness is along the path, and a shot that is too slow for it stops") {
    each_form({{wood, slab(1'000, 1'300)}}, [](World<3>& world) {
        const ShotId quick = *world.spawn({.vel = {900, 0, 1'200}});
        world.spawn({.vel = {600, 800, 0}});
        const std::vector<StrikeEvent<3>> strikes = strikes_in(world, 3);
        REQUIRE(strikes.size() == 2);
        for (const StrikeEvent<3>& strike : strikes)
            CHECK((strike.thickness == 500 && strike.gone == (strike.shot != quick)));
        CHECK(std::abs(world.get(quick)->vel.z - 400) <= 1);
    });
}

TEST_CASE("Walls that touch or overlap are crossed as one, each at its own cost") {
    const auto speed_after = [](World<3>& world) {
        const ShotId id = *world.spawn({.vel = {3'000, 0, 0}});
        const StrikeEvent<3> strike = strikes_in(world, 1).at(0);
        return std::pair(strike.thickness, world.contains(id) ? world.get(id)->vel.x : 0);
    };
    each_form({{wood, slab(1'000, 1'100)}, {steel, slab(1'100, 1'110)}, {wood, slab(5'000, 6'000)}},
              [&](World<3>& world) { CHECK(speed_after(world) == std::pair(110, 2'500)); });
    each_form({{wood, slab(1'000, 1'100)}, {wood, slab(1'050, 1'200)}},
              [&](World<3>& world) { CHECK(speed_after(world) == std::pair(200, 2'600)); });
    each_form({{wood, slab(1'000, 1'200)}, {steel, slab(1'050, 1'060)}},
              [&](World<3>& world) { CHECK(speed_after(world) == std::pair(200, 2'320)); });
    each_form({{wood, slab(1'000, 1'100)}, {rock, slab(1'040, 1'050)}},
              [&](World<3>& world) { CHECK(speed_after(world).second == 0); });
    each_form({{wood, slab(1'000, 1'100)}, {0, slab(1'100, 1'101)}},
              [&](World<3>& world) { CHECK(speed_after(world).second == 0); });

    World<3> two_sided = range<3>();
    Mesh both = Mesh().add_box(slab(1'000, 1'100));
    const std::vector<u32> front = both.triangles;
    both.triangles.insert(both.triangles.end(), front.rbegin(), front.rend());
    REQUIRE(both.add_to(two_sided, {.material = wood}));
    CHECK(speed_after(two_sided) == std::pair(100, 2'800));

    World<2> tiled = range<2>();
    REQUIRE(tiled.set_tiles({100, -50}, {100, 100}, {5, 1}, {1, 1, 1, 0, 1}));
    REQUIRE(tiled.set_kind(1, made_of<2>(wood, {{{}, {100, 100}}})));
    tiled.spawn({.vel = {1'000, 0}});
    const std::vector<StrikeEvent<2>> strikes = strikes_in(tiled, 1);
    CHECK(
        (strikes.size() == 2 && strikes[0].thickness == 300 && strikes[1].thickness == 100 && strikes[1].vel.x == 400));
}

TEST_CASE("A pane has the thickness of its material, and the ground has no far side") {
    const Mesh sheet = Mesh().add_ground(2, 1'000, [](i32, i32) { return 0; });
    for (const std::uint8_t material : {glass, wood}) {
        World<3> world = range<3>();
        REQUIRE(sheet.add_to(world, {.material = material}));
        world.spawn({.pos = {600, 1'000, 300}, .vel = {800, 0, -600}});  // at a corner of six triangles
        const std::vector<StrikeEvent<3>> strikes = strikes_in(world, 2);
        REQUIRE(strikes.size() == 1);
        CHECK(
            (material == glass ? strikes[0].thickness == 10 && !strikes[0].gone : !strikes[0].exit && strikes[0].gone));
    }
}

TEST_CASE("A glancing shot is turned away, and a grenade keeps to its own rules") {
    each_form({{steel, slab(100, 200)}}, [](World<3>& world) {
        const ShotId glancing = *world.spawn({.vel = {300, 1'000, 0}}), square = *world.spawn({.vel = {400, 1'000, 0}});
        const ShotId grenade = *world.spawn({.vel = {300, 1'000, 0}}, {.bounces = 1});
        CHECK(strikes_in(world, 2).size() == 3);
        CHECK((world.get(glancing)->vel == Vec<3>{-150, 500, 0} && !world.contains(square)));
        CHECK(world.get(grenade)->vel == Vec<3>{-300, 1'000, 0});
    });
}

TEST_CASE("A body's material slows a shot at no cost in pierce, even as the body moves") {
    World<2> world = range<2>();
    const BodyId body = world.add(made_of(wood, Target<2>::ball({1'000, 0}, 100), Role::body));
    world.move(body, {1'400, 0});
    const ShotId id = *world.spawn({.vel = {2'000, 0}});
    const std::vector<StrikeEvent<2>> strikes = strikes_in(world, 3);
    CHECK((strikes.size() == 1 && strikes[0].thickness == 200 && world.get(id)->vel == Vec<2>{1'600, 0}));
}

TEST_CASE("An answer sees a strike's exit and may overrule its material, and a cast only measures") {
    each_form({{rock, slab(1'000, 1'100)}, {wood, slab(2'000, 2'100)}}, [](World<3>& world) {
        std::vector<StrikeEvent<3>> rays;
        REQUIRE(world.cast({.pos = {1'500, 0, 0}, .vel = {9'000, 0, 0}}, rays) == 1);
        CHECK((rays[0].gone && rays[0].thickness == 100 && rays[0].cost == 200));
        world.spawn({.vel = {3'000, 0, 0}});
        const Events<3> events = world.tick([](const StrikeEvent<3>& strike) {
            CHECK(strike.gone == (strike.material == rock));
            return strike.material == rock ? Answer<3>::redirect(strike.vel, strike.exit) : Answer<3>::stop();
        });
        CHECK((events.strikes.size() == 2 && events.strikes[1].gone && events.strikes[1].pos.x == 1'999));
    });
}

TEST_CASE("A shot never comes out inside anything") {
    Rng rng(5);
    const auto within = [&](i32 reach) { return test::within(rng, reach); };
    World<3> world = range<3>();
    std::vector<Target<3>> walls;
    Mesh crates;
    while (walls.size() < 30) {
        walls.push_back(
            made_of(wood, Target<3>::turned_box(within(900), {9, 150, 200}, within(9), rng.range(0, 1) * 20)));
        crates.add_box(Span<3>::around(within(900), {90, 20, 150}));
    }
    world.set_fixed(walls);
    REQUIRE(crates.add_to(world, {.material = wood}));
    int exits = 0;
    for (int round = 0; round < 400; ++round) {
        const Vec<3> from = velocity_toward(Vec<3>{}, within(99), 2'500);
        const Shot<3> shot{.pos = from, .vel = within(900) - from * 2, .radius = round % 2 * 12};
        world.cast(shot, [&](const StrikeEvent<3>& strike) {
            ++exits;
            REQUIRE(strike.exit);
            REQUIRE(world.cast({.pos = *strike.exit, .radius = shot.radius}, [](const StrikeEvent<3>&) {}) == 0);
            for (std::size_t i = 0; i < crates.corners.size(); i += 8)
                REQUIRE(!Span<3>{crates.corners[i], crates.corners[i + 7]}.contains(*strike.exit));
        });
    }
    CHECK(exits > 150);
}

TEST_CASE("Materials are saved, and a rule that is out of range is refused") {
    World<2> world = range<2>(), loaded;
    world.add(made_of<2>(wood, {{{100, -9}, {200, 9}}}));
    world.spawn({.vel = {900, 0}});
    CHECK((says(world.set_material(9, {.resistance = -1_fx}), "resistance") &&
           says(world.set_material(9, {.glance = 91_deg}), "glance")));
    CHECK((says(world.set_material(9, {.glance_keep = 2_fx}), "glance_keep") &&
           says(world.set_material(9, {.sheet = -1}), "sheet")));
    REQUIRE((restore(snapshot(world), loaded) && loaded == world));
    CHECK((strikes_in(loaded, 1) == strikes_in(world, 1) && (*loaded.begin()).shot.vel.x == 700));
}
