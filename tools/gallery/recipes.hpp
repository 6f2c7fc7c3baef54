// The recipes of docs/recipes.md that have a picture. Edit them here: `./dev gallery` copies each body to the page,
// without the lines that start with `picture.`. So keep each such call on one line, and free of side effects.
#pragma once

#include "picture.hpp"

#include <salvo/salvo.hpp>
#include <salvo/world.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// A picture must show what its recipe asserts, in a release build too.
#undef NDEBUG
#include <cassert>

namespace gallery {

inline void tiles(Picture& picture) {
    using namespace salvo;
    constexpr std::uint8_t stone = 1, brick = 2;
    const std::string map = "############"
                            "#......b...#"
                            "#......b...#"
                            "#......b...#"
                            "#..##..b...#"
                            "#......b...#"
                            "#......b...#"
                            "############";
    std::vector<std::uint8_t> kinds;
    for (const char c : map) kinds.push_back(c == '#' ? stone : c == 'b' ? brick : std::uint8_t{0});
    World<2> world;
    const Result<void> made = world.set_tiles({0, 0}, {100, 100}, {12, 8}, kinds);
    assert(made);
    picture.tiles(world);

    world.spawn({.pos = {160, 520}, .vel = {24, 21}, .radius = 8}, {.bounces = 4});
    picture.gun(Vec<2>{160, 520});
    int broken = 0;
    while (world.size() > 0) {
        for (const auto& strike : world.tick().strikes) {
            if (!strike.cell || world.tile(*strike.cell) != brick) continue;
            picture.struck(Picture::tile(*strike.cell));
            if (world.set_tile(*strike.cell, 0)) ++broken;
        }
        picture.shots(world);
    }
    assert(broken == 1);
}

inline void homing(Picture& picture) {
    using namespace salvo;
    World<2> world;
    for (const Vec<2> at : {Vec<2>{1050, 200}, {450, 200}, {750, 600}}) world.add(Target<2>::ball(at, 35));

    world.spawn({.pos = {200, 600}, .vel = {-12, 0}, .life = 300, .pierce = 2, .radius = 8},
                {.thrust = 1_fx, .max_speed = 28_fx, .seek = 12_deg, .arrive = true});
    picture.gun(Vec<2>{200, 600});
    int kills = 0;
    while (world.size() > 0) {
        for (const auto& strike : world.tick().strikes) {
            picture.struck(Target<2>::ball(world.get(strike.body)->pos, 35));
            if (world.remove(strike.body)) ++kills;
        }
        picture.shots(world);
    }
    assert(kills == 3);
}

inline void orbit(Picture& picture) {
    using namespace salvo;
    World<2> world;
    const BodyId player = world.add(Target<2>::ball({300, 400}, 35)), foe = world.add(Target<2>::ball({700, 230}, 35));

    const Shot<2> blade{.pos = {300, 400}, .pierce = UINT32_MAX, .radius = 12, .owner = player.key, .rehit = 20};
    Emitter({.pattern = Ring{3}, .speed = 0, .muzzle = 170})
        .shoot(world, blade, Aim2{}, true, world.rng(), {.turn = 6_deg, .goal = player.key, .attached = true});
    picture.gun(blade.pos);
    std::vector<BodyId> cuts;
    for (i32 x = 310; x <= 900; x += 10) {
        world.move(player, {x, 400});
        for (const auto& strike : world.tick().strikes) cuts.push_back(strike.body);
        picture.shots(world);
    }
    picture.bodies(world, 35, cuts);
    assert((cuts == std::vector{foe, foe}));  // two of the blades reach it
}

inline void boomerang(Picture& picture) {
    using namespace salvo;
    World<2> world;
    const BodyId player = world.add(Target<2>::ball({150, 200}, 35));
    for (const Vec<2> at : {Vec<2>{600, 200}, {620, 580}}) world.add(Target<2>::ball(at, 35));

    world.spawn({.pos = {150, 200}, .vel = {25, 0}, .pierce = 99, .radius = 12, .alarm = 28, .owner = player.key});
    picture.gun(Vec<2>{150, 200});
    std::vector<BodyId> struck;
    for (i32 y = 206; world.size() > 0; y += 6) {
        world.move(player, {150, y});
        const Events<2> events = world.tick([&](const StrikeEvent<2>& strike) {
            struck.push_back(strike.body);
            return strike.body == player ? Answer<2>::stop() : Answer<2>{};
        });
        for (const auto& alarm : events.alarms) {
            world.set_motion(alarm.shot, {.seek = 8_deg, .goal = player.key, .arrive = true});
            world.update(alarm.shot, [](Shot<2>& shot) { shot.owner.reset(); });  // now the player can catch it
        }
        picture.shots(world);
    }
    picture.bodies(world, 35, struck);
    assert(struck.size() == 3 && struck.back() == player);
}

inline void lightning(Picture& picture) {
    using namespace salvo;
    World<2> world;
    const Target<2> walls[] = {{.box = {{600, 80}, {640, 380}}, .role = Role::wall}};
    world.set_fixed(walls);
    picture.targets(walls);
    for (const Vec<2> at : {Vec<2>{300, 450}, {520, 250}, {720, 200}, {640, 580}, {950, 660}, {1100, 120}})
        world.add(Target<2>::ball(at, 35));

    Vec<2> from{100, 650};
    picture.gun(from);
    std::vector<BodyId> chain;
    const auto can_jump_to = [&](BodyId id) {
        return std::ranges::count(chain, id) == 0 && world.sees(from, world.get(id)->pos);
    };
    while (const BodyId next = world.nearest(from, 400, all_layers, can_jump_to)) {
        chain.push_back(next);
        picture.bolt(from, world.get(next)->pos);
        from = world.get(next)->pos;
    }
    picture.bodies(world, 35, chain);
    assert(chain.size() == 4);
}

inline void grenade(Picture& picture) {
    using namespace salvo;
    World<3> world;
    const Target<3> walls[] = {{.box = {{0, -500, 0}, {1200, 500, 100}}, .role = Role::wall},  // the ground
                               {.box = {{880, -200, 100}, {920, 200, 300}}, .role = Role::wall}};
    world.set_fixed(walls);
    for (const i32 x : {580, 980}) world.add(Target<3>::ball({x, 0, 140}, 40));

    const std::array gravity{0_fx, 0_fx, -1_fx};
    const Vec<3> hand{100, 0, 200};
    const auto arc = lob(hand, Vec<3>{780, 0, 100}, 32, gravity, Loft::high);
    assert(arc);  // else it is out of range
    picture.gun(hand);

    world.spawn({.pos = hand, .radius = 8}, {.accel = gravity, .vel = arc->vel});
    std::vector<BodyId> hurt;
    while (world.size() > 0) {
        for (const auto& ending : world.tick().endings) {
            world.blast(hurt, ending.pos, 280);
            picture.blast(ending.pos, 280);
        }
        picture.shots(world);
    }
    picture.targets(walls);
    picture.bodies(world, 40, hurt);
    assert(hurt.size() == 1);  // both are in reach
}

inline void laser(Picture& picture) {
    using namespace salvo;
    World<2> world;
    const Target<2> walls[] = {{.box = {{0, 740}, {1200, 800}}, .role = Role::wall},
                               {.box = {{560, 330}, {700, 380}}, .role = Role::wall}};
    world.set_fixed(walls);
    picture.targets(walls);
    for (const Vec<2> at : {Vec<2>{330, 560}, {660, 600}, {950, 560}}) world.add(Target<2>::ball(at, 35));

    const BeamRules rules{.warn = 10, .grow = 4, .fade = 4, .stops_at_walls = true};
    world.spawn({.pos = {600, 80}, .life = 55, .radius = 6, .once = true, .length = 1000, .beam = rules},
                {.turn = 2_deg, .heading = sim::polar(23_deg, 1000)});
    picture.gun(Vec<2>{600, 80});
    std::vector<BodyId> burnt;
    while (world.size() > 0) {
        for (const auto& strike : world.tick().strikes) {
            if (strike.role == Role::body) burnt.push_back(strike.body);
            picture.beam({600, 80}, strike);
        }
    }
    picture.bodies(world, 35, burnt);
    assert(burnt.size() == 2);
}

inline void limbs(Picture& picture) {
    using namespace salvo;
    enum Part : std::uint8_t { head, chest, left_arm, right_arm, left_leg, right_leg };
    const Target<3> soldier[] = {
        Target<3>::ball({700, 0, 680}, 55),
        Target<3>::capsule({700, 0, 550}, {700, 0, 390}, 65),
        Target<3>::capsule({615, 0, 570}, {510, 10, 390}, 26),
        Target<3>::capsule({785, 0, 570}, {890, -10, 390}, 26),
        Target<3>::capsule({660, 0, 310}, {610, 40, 70}, 32),
        Target<3>::capsule({740, 0, 310}, {790, -40, 70}, 32),
    };
    World<3> world;
    world.add(soldier);
    picture.targets(soldier);

    for (const i32 z : {400, 620})
        world.spawn({.pos = {0, 0, z}, .vel = {130, 0, 12}, .life = 10, .pierce = 3, .radius = 4, .length = 80});
    std::vector<u32> wounds;
    while (world.size() > 0) {
        for (const auto& strike : world.tick().strikes) {
            wounds.push_back(strike.part);
            picture.struck(soldier[strike.part]);
        }
        picture.shots(world);
    }
    assert((wounds == std::vector<u32>{left_arm, head}));  // one each, though the first crosses three parts
}

inline void terrain(Picture& picture) {
    using namespace salvo;
    const i32 heights[] = {300, 260, 140, 130, 220, 180, 420,  // ridges that run along y
                           300, 260, 140, 130, 220, 180, 420};
    World<3> world;
    const HeightMap map{.origin = {0, -100, 0}, .spacing = {200, 200}, .count = {7, 2}, .heights = heights};
    if (!world.add_height_map(map)) std::abort();
    picture.ground(map);

    world.spawn({.pos = {60, 0, 560}, .vel = {15, 0, 16}, .radius = 8}, {.accel = {0_fx, 0_fx, -2_fx}, .bounces = 1});
    picture.gun(Vec<3>{60, 0, 560});
    std::size_t landings = 0;
    while (world.size() > 0) {
        landings += world.tick().strikes.size();
        picture.shots(world);
    }
    assert(landings == 2);
}

/// Its name is that of its function and of its picture.
struct Recipe {
    std::string name;
    void (*run)(Picture&);
};

inline const Recipe recipes[] = {
    {"tiles", tiles},     {"homing", homing}, {"orbit", orbit}, {"boomerang", boomerang}, {"lightning", lightning},
    {"grenade", grenade}, {"laser", laser},   {"limbs", limbs}, {"terrain", terrain},
};

}  // namespace gallery
