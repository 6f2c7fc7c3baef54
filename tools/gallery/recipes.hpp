// The recipes of docs/recipes.md that have a picture. Edit them here: `./dev gallery` copies each body to the page,
// without the lines that start with `picture.`. So keep each such call on one line, and free of side effects.
#pragma once

#include "picture.hpp"

#include <salvo/salvo.hpp>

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
    salvo::Scene<2> scene;
    const auto made = scene.set_tiles({0, 0}, {100, 100}, {12, 8}, kinds);
    assert(made);
    picture.scene(scene);

    salvo::Shots<2> shots(16, {.motion = true});
    shots.spawn({.pos = {160, 520}, .vel = {24, 21}, .radius = 8}, {.bounces = 4});
    picture.gun(salvo::Vec<2>{160, 520});
    int strikes = 0, broken = 0;
    while (!shots.empty()) {
        shots.step(salvo::Aabb{{0, 0}, {1200, 800}});
        for (const auto& strike : shots.collide(scene)) {
            ++strikes;
            const auto cell = scene.cell(strike.target);
            if (!cell || scene.tile(*cell) != brick) continue;
            picture.struck(scene.target(strike.target));
            if (scene.set_tile(*cell, 0)) ++broken;
        }
        picture.shots(shots);
    }
    assert(strikes == 5 && broken == 1);  // four bounces, and the wall that ends it
}

inline void homing(Picture& picture) {
    using namespace salvo::literals;
    using Target = salvo::Target<2>;
    Target enemies[] = {Target::ball({1050, 200}, 35), Target::ball({450, 200}, 35), Target::ball({750, 600}, 35)};

    salvo::Shots<2> missiles(64, {.motion = true});
    missiles.spawn({.pos = {200, 600}, .vel = {-12, 0}, .life = 300, .pierce = 2, .radius = 8},
                   {.thrust = 1_fx, .max_speed = 28_fx, .seek = 12_deg, .reach = 900, .arrive = true});
    picture.gun(salvo::Vec<2>{200, 600});
    salvo::Scene<2> scene;
    std::vector<std::uint32_t> killed;
    while (!missiles.empty()) {
        scene.set_targets(enemies);
        missiles.step(salvo::Aabb{}.grown(2000), scene);
        for (const auto& strike : missiles.collide(scene)) {
            picture.struck(enemies[strike.target]);
            enemies[strike.target].layers = 0;  // now nothing finds it or strikes it
            killed.push_back(strike.target);
        }
        picture.shots(missiles);
    }
    assert((killed == std::vector<std::uint32_t>{1, 2, 0}));
}

inline void orbit(Picture& picture) {
    using namespace salvo::literals;
    using Target = salvo::Target<2>;
    constexpr std::uint32_t player = 0;
    Target targets[] = {Target::ball({300, 400}, 35), Target::ball({700, 230}, 35), Target::ball({900, 720}, 35)};
    targets[player].key = player;

    salvo::Shots<2> blades(16, {.motion = true});
    const salvo::Shot<2> blade{
        .pos = targets[player].box.min, .pierce = UINT32_MAX, .radius = 12, .owner = player, .rehit = 20};
    salvo::Rng rng;
    salvo::Emitter({.pattern = salvo::Ring{3}, .speed = 0, .muzzle = 170})
        .shoot(blades, blade, salvo::Aim2{}, true, rng, {.turn = 6_deg, .goal = player, .attached = true});
    picture.gun(blade.pos);
    std::vector<std::uint32_t> cuts;
    for (int tick = 0; tick < 60; ++tick) {
        targets[player].moved = {10, 0};
        targets[player].box.min = targets[player].box.max += targets[player].moved;
        blades.step(salvo::Aabb{}.grown(2000), targets);
        for (const auto& strike : blades.collide(targets)) cuts.push_back(strike.target);
        picture.shots(blades);
    }
    picture.targets(targets, cuts);
    assert((cuts == std::vector<std::uint32_t>{1, 1}));  // two of the blades reach it
}

inline void boomerang(Picture& picture) {
    using namespace salvo::literals;
    using Target = salvo::Target<2>;
    constexpr std::uint32_t player = 0;
    Target targets[] = {Target::ball({150, 200}, 35), Target::ball({600, 200}, 35), Target::ball({620, 580}, 35)};
    targets[player].key = player;

    salvo::Shots<2> shots(16, {.motion = true});
    shots.spawn({.pos = {150, 200},
                 .vel = {25, 0},
                 .pierce = UINT32_MAX,
                 .radius = 12,
                 .once = true,
                 .alarm = 28,
                 .owner = player});
    picture.gun(targets[player].box.min);
    std::vector<std::uint32_t> struck;
    while (!shots.empty()) {
        targets[player].moved = {0, 6};
        targets[player].box.min = targets[player].box.max += targets[player].moved;
        shots.step(salvo::Aabb{}.grown(2000), targets);
        for (const salvo::ShotId id : shots.alarms()) {
            shots.set_motion(id, {.seek = 8_deg, .goal = player, .arrive = true});
            shots.update(id, [](auto& shot) { shot.owner.reset(); });  // now the player can catch it
        }
        for (const auto& strike : shots.collide(targets)) {
            struck.push_back(strike.target);
            if (strike.target == player) shots.despawn(strike.shot);
        }
        picture.shots(shots);
    }
    picture.targets(targets, struck);
    assert((struck == std::vector<std::uint32_t>{1, 2, player}));
}

inline void lightning(Picture& picture) {
    using Target = salvo::Target<2>;
    salvo::Scene<2> scene;
    scene.set_fixed({Target{.box = {{600, 80}, {640, 380}}, .role = salvo::Role::wall}});
    scene.set_targets({Target::ball({300, 450}, 35), Target::ball({520, 250}, 35), Target::ball({720, 200}, 35),
                       Target::ball({640, 580}, 35), Target::ball({950, 660}, 35), Target::ball({1100, 120}, 35)});
    picture.scene(scene);

    salvo::Vec<2> from{100, 650};
    picture.gun(from);
    std::vector<std::uint32_t> chain;
    const auto can_jump_to = [&](std::uint32_t index) {
        return std::count(chain.begin(), chain.end(), index) == 0 && scene.sees(from, scene.target(index).box.min);
    };
    while (chain.size() < 4) {
        const auto next = scene.nearest(from, 400, salvo::all_layers, can_jump_to);
        if (!next) break;
        chain.push_back(*next);
        picture.bolt(from, scene.target(*next).box.min);
        from = scene.target(*next).box.min;  // a ball's box is its centre
    }
    picture.struck(scene, chain);
    assert((chain == std::vector<std::uint32_t>{0, 1, 3, 4}));  // 2 is nearest to 1, but behind the wall
}

inline void grenade(Picture& picture) {
    using namespace salvo::literals;
    using Target = salvo::Target<3>;
    salvo::Scene<3> scene;
    scene.set_fixed({Target{.box = {{0, -500, 0}, {1200, 500, 100}}, .role = salvo::Role::wall},  // the ground
                     Target{.box = {{880, -200, 100}, {920, 200, 300}}, .role = salvo::Role::wall}});
    scene.set_targets({Target::ball({580, 0, 140}, 40), Target::ball({980, 0, 140}, 40)});

    const std::array gravity{0_fx, 0_fx, -1_fx};
    const salvo::Vec<3> hand{100, 0, 200};
    const auto arc = salvo::lob(hand, salvo::Vec<3>{780, 0, 100}, 32, gravity, salvo::Loft::high);
    assert(arc);  // else it is out of range
    picture.gun(hand);

    salvo::Shots<3> grenades(16, {.motion = true});
    grenades.spawn({.pos = hand, .radius = 8}, {.accel = gravity, .vel = arc->vel});
    std::vector<std::uint32_t> hurt;
    while (!grenades.empty()) {
        grenades.step(salvo::Aabb3{}.grown(5000));
        for (const auto& strike : grenades.collide(scene)) {
            scene.blast(hurt, strike.contact, 280);
            picture.blast(strike.contact, 280);
        }
        picture.shots(grenades);
    }
    picture.scene(scene);
    picture.struck(scene, hurt);
    assert(hurt.size() == 1 && hurt[0] == 0);  // both are in reach
}

inline void laser(Picture& picture) {
    using namespace salvo::literals;
    using Target = salvo::Target<2>;
    salvo::Scene<2> scene;
    scene.set_fixed({Target{.box = {{0, 740}, {1200, 800}}, .role = salvo::Role::wall},
                     Target{.box = {{560, 330}, {700, 380}}, .role = salvo::Role::wall}});
    scene.set_targets({Target::ball({330, 560}, 35), Target::ball({660, 600}, 35), Target::ball({950, 560}, 35)});
    picture.scene(scene);

    salvo::Shots<2> lasers(4, {.motion = true, .beams = true});
    const salvo::BeamRules rules{.warn = 10, .grow = 4, .fade = 4, .stops_at_walls = true};
    lasers.spawn({.pos = {600, 80}, .life = 55, .radius = 6, .once = true, .length = 1000, .beam = rules},
                 {.turn = 2_deg, .heading = salvo::sim::polar(23_deg, 1000)});
    picture.gun(salvo::Vec<2>{600, 80});
    std::vector<std::uint32_t> burnt;
    while (!lasers.empty()) {
        lasers.step(salvo::Aabb{}.grown(2000));
        for (const auto& strike : lasers.collide(scene)) {
            if (scene.target(strike.target).role == salvo::Role::body) burnt.push_back(strike.target);
            picture.beam(scene, strike);
        }
    }
    picture.struck(scene, burnt);
    assert((burnt == std::vector<std::uint32_t>{2, 0}));  // 1 is in the shadow of the block
}

inline void limbs(Picture& picture) {
    using Target = salvo::Target<3>;
    enum Part : std::uint8_t { head, chest, left_arm, right_arm, left_leg, right_leg };
    Target soldier[] = {
        Target::ball({700, 0, 680}, 55),
        Target::capsule({700, 0, 550}, {700, 0, 390}, 65),
        Target::capsule({615, 0, 570}, {510, 10, 390}, 26),
        Target::capsule({785, 0, 570}, {890, -10, 390}, 26),
        Target::capsule({660, 0, 310}, {610, 40, 70}, 32),
        Target::capsule({740, 0, 310}, {790, -40, 70}, 32),
    };
    for (Target& part : soldier) part.key = 7;  // the game's own id for this soldier
    salvo::Scene<3> scene;
    scene.set_targets(soldier);
    picture.scene(scene);

    salvo::Shots<3> arrows(16);
    for (const std::int32_t z : {400, 620})
        arrows.spawn({.pos = {0, 0, z}, .vel = {130, 0, 12}, .pierce = 3, .radius = 4, .once = true, .length = 80});
    std::vector<std::uint32_t> wounds;
    while (!arrows.empty()) {
        arrows.step(salvo::Aabb3{}.grown(1200));
        for (const auto& strike : arrows.collide(scene)) {
            wounds.push_back(strike.target);
            picture.struck(soldier[strike.target]);
        }
        picture.shots(arrows);
    }
    assert((wounds == std::vector<std::uint32_t>{left_arm, head}));  // one each, though the first crosses three parts
}

inline void terrain(Picture& picture) {
    using namespace salvo::literals;
    using salvo::Fixed;
    const auto height = [](std::int32_t x) {  // ridges that run along y, with a sample every 200 units
        constexpr std::int32_t samples[] = {300, 260, 140, 130, 220, 180, 420};
        const std::int32_t inside = std::clamp(x, 0, 1199), i = inside / 200;
        return samples[i] + (samples[i + 1] - samples[i]) * (inside % 200) / 200;
    };
    const auto find = [height](salvo::Vec<3> from, salvo::Vec<3> to, std::int32_t radius) {
        const auto depth = [&](salvo::Vec<3> at) { return height(at.x) + radius - at.z; };
        const auto parts = static_cast<std::int32_t>(1 + salvo::sim::length(to - from) / 4);  // a test every 4 units
        std::optional<salvo::TerrainHit<3>> hit;
        for (std::int32_t i = 0; i < parts && !hit; ++i) {
            const salvo::Vec<3> at = from + (to - from) * Fixed::ratio(i + 1, parts);
            if (depth(at) <= std::max(depth(from), 0)) continue;  // it is above the ground, or on its way out
            hit = {Fixed::ratio(i, parts), {Fixed{height(at.x - 10) - height(at.x + 10)}, 0_fx, 20_fx}};
        }
        return hit;
    };
    salvo::Scene<3> scene;
    scene.set_terrain(find);
    picture.ground(height);
    assert(scene.sees({400, 0, 200}, {700, 0, 200}) && !scene.sees({400, 0, 200}, {1000, 0, 200}));

    salvo::Shots<3> shells(16, {.motion = true});
    shells.spawn({.pos = {60, 0, 560}, .vel = {15, 0, 16}, .radius = 8}, {.accel = {0_fx, 0_fx, -2_fx}, .bounces = 1});
    picture.gun(salvo::Vec<3>{60, 0, 560});
    int landings = 0;
    while (!shells.empty()) {
        shells.step(salvo::Aabb3{}.grown(2000));
        for (const auto& strike : shells.collide(scene))
            if (strike.target == scene.terrain_index()) ++landings;
        picture.shots(shells);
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
