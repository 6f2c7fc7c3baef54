// The figures of docs/motion.md.
#pragma once

#include "figure.hpp"

namespace gallery::figures {

inline void paths(Figure& figure) {
    using namespace salvo::literals;
    const auto draw = [&](const char* title, Point from, Point vel, const Motion<2>& motion) {
        const Flight flight = fly({.pos = from, .vel = vel}, motion, {}, 14);
        figure.panel(450, title);
        figure.flight(flight);
        return flight.ticks[13] - flight.ticks[12];
    };
    const Point pushed = draw("thrust", {80, 540}, {6, -8}, {.thrust = 3.5_fx}),
                dragged = draw("drag", {80, 540}, {90, -120}, {.drag = 0.0035_fx}),
                turned = draw("turn", {70, 330}, {0, -50}, {.turn = 18_deg}),
                fallen = draw("accel", {50, 540}, {25, -120}, {.accel = {0_fx, 16_fx}});
    assert(sim::length(pushed) > 50 && sim::length(dragged) < 25 && turned.x < 0 && fallen == (Point{25, 104}));
}

inline void seekers(Figure& figure) {
    using namespace salvo::literals;
    const auto draw = [&](const char* title, Point from, Point vel, const Item& goal, const Motion<2>& motion) {
        Flight flight = fly({.pos = from, .vel = vel, .radius = 6}, motion, {goal}, 44);
        if (title != nullptr) figure.panel(600, title);
        figure.ghost(goal, Figure::body_color);
        if (goal.moved != Point{}) figure.path({goal.box.min, flight.targets[0].box.min}, Figure::body_color, true);
        figure.targets(flight.targets, indices_of(flight.strikes));
        figure.flight(flight, motion.lead ? Figure::mark_color : Figure::shot_color);
        return flight;
    };
    const Item still = Item::ball({300, 260}, 24);
    Item runner = Item::ball({60, 150}, 24);
    runner.moved = {18, 0};
    const Flight circling = draw("seek circles a close goal", {110, 340}, {0, -26}, still, {.seek = 8_deg}),
                 arriving = draw("arrive turns harder", {110, 340}, {0, -26}, still, {.seek = 8_deg, .arrive = true}),
                 chasing = draw("lead cuts off a moving goal", {300, 540}, {-14, -17}, runner, {.seek = 20_deg}),
                 leading = draw(nullptr, {300, 540}, {-14, -17}, runner, {.seek = 20_deg, .lead = true});
    assert(circling.strikes.empty() && arriving.strikes.size() == 1);
    assert(chasing.strikes.size() == 1 && leading.ticks.size() < chasing.ticks.size());
    figure.label({450, 380}, "lead", Figure::mark_color);
    figure.label({170, 330}, "seek", Figure::shot_color);
}

inline void attached(Figure& figure) {
    using namespace salvo::literals;
    const auto draw = [&](const char* title, Point center, Point moved, i32 arm, i32 speed, int ticks) {
        Item goal = Item::ball(center, 24);
        goal.moved = moved;
        goal.key = 0;
        const Flight flight = fly({.pos = center + Point{arm, 0}, .vel = {speed, 0}, .owner = 0},
                                  {.turn = 12_deg, .attached = true}, {goal}, ticks);
        figure.panel(600, title);
        figure.ghost(goal, Figure::body_color);
        figure.path({center, flight.targets[0].box.min}, Figure::body_color, true);
        figure.targets(flight.targets);
        figure.flight(flight);
        return static_cast<i32>(sim::length(flight.ticks.back() - flight.targets[0].box.min));
    };
    const i32 orbit = draw("A still shot orbits", {300, 330}, {}, 170, 0, 28),
              spiral = draw("One that flies out spirals", {290, 350}, {}, 60, 3, 58),
              carried = draw("The goal carries it along", {110, 330}, {5, 0}, 110, 0, 70);
    assert(std::abs(orbit - 170) <= 1 && std::abs(spiral - (60 + 3 * 58)) <= 1 && std::abs(carried - 110) <= 1);
}

}  // namespace gallery::figures
