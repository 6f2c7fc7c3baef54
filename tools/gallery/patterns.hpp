// The guns of docs/emitters.md, and how each is drawn.
#pragma once

#include <salvo/salvo.hpp>

#include <optional>
#include <sstream>
#include <string>

namespace gallery {

using namespace salvo;

struct Exhibit {
    std::string name, code;
    Fire fire;
    std::optional<Motion<2>> motion = {};
};

// The page quotes the very code that is drawn.
#define SALVO_EXHIBIT(name, ...)                                                                                       \
    Exhibit { name, #__VA_ARGS__, __VA_ARGS__ }

// clang-format off
inline const Exhibit exhibits[] = {
    SALVO_EXHIBIT("single", Fire{.rate = {1, 8}, .speed = 300}),
    SALVO_EXHIBIT("fan", Fire{.pattern = Fan{7, 70_deg}, .rate = {1, 12}, .speed = 300}),
    SALVO_EXHIBIT("ring", Fire{.pattern = Ring{24}, .rate = {1, 14}, .speed = 300}),
    SALVO_EXHIBIT("spiral", Fire{.pattern = Spiral{4, 9_deg}, .rate = {1, 3}, .speed = 300}),
    SALVO_EXHIBIT("crown", Fire{.pattern = Crown{2, 20_deg}, .rate = {1, 6}, .speed = 300}),
    SALVO_EXHIBIT("burst", Fire{.pattern = Fan{3, 50_deg}, .burst = Burst{4, 4, 18}, .speed = 300}),
    SALVO_EXHIBIT("spread", Fire{.speed = 300, .spread = 25_deg}),
    SALVO_EXHIBIT("stack", Fire{.pattern = Ring{10}, .rate = {1, 60}, .speed = 130, .muzzle = 4000, .stack = {5, 35}}),
    SALVO_EXHIBIT("turn", Fire{.pattern = Ring{6}, .rate = {1, 4}, .speed = 360}, Motion<2>{.turn = 1.6_deg}),
    SALVO_EXHIBIT("fountain", Fire{.pattern = Fan{5, 60_deg}, .rate = {1, 5}, .speed = -600}, Motion<2>{.accel = {0_fx, 12_fx}}),
    SALVO_EXHIBIT("boomerang", Fire{.pattern = Spiral{5, 5_deg}, .rate = {1, 3}, .speed = 700}, Motion<2>{.thrust = -14_fx, .min_speed = -500_fx}),
    SALVO_EXHIBIT("homing", Fire{.pattern = Fan{4, 200_deg}, .rate = {1, 4}, .speed = 380}, Motion<2>{.seek = 3_deg}),
};
// clang-format on

/// The screen on tick 85, at 100 units a pixel, with each shot coloured by its age.
inline std::string pattern_picture(const Exhibit& exhibit) {
    constexpr Vec<2> ship{0, 18'000};
    Shots<2> shots(1'024, {.motion = true});
    Emitter gun = Emitter::with_charge(exhibit.fire, exhibit.fire.rate.cost - 1);
    Rng rng(1);
    for (u32 tick = 0; tick < 85; ++tick) {
        gun.shoot(shots, {.tag = tick}, Aim2::at(ship), true, rng, exhibit.motion);
        shots.step(Aabb{}.grown(30'000), {ship});
        shots.collide({Target<2>::ball(ship, 900)});
    }

    std::ostringstream svg;
    svg << "<svg xmlns='http://www.w3.org/2000/svg' width='180' height='180' viewBox='-220 -220 440 440'>\n"
        << "<rect x='-220' y='-220' width='440' height='440' rx='20' fill='#0b0a1e'/>\n"
        << "<path d='M0-16 14 0 0 16-14 0Z' fill='#fff'/><path d='M0 166 13 194 0 187-13 194Z' fill='#4dffb0'/>\n";
    for (const auto [id, shot] : shots)
        svg << "<circle cx='" << shot.pos.x / 100 << "' cy='" << shot.pos.y / 100 << "' r='6' fill='hsl("
            << 190 + 2 * shot.tag << ",100%,65%)'/>\n";
    return svg.str() + "</svg>\n";
}

}  // namespace gallery
