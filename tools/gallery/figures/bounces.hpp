// The figures of docs/bounces.md.
#pragma once

#include "figure.hpp"

namespace gallery::figures {

inline void restitution(Figure& figure) {
    using namespace salvo::literals;
    const auto draw = [&](const char* title, Fixed kept, Fixed friction) {
        const Flight flight =
            fly({.pos = {50, 150}, .vel = {5, 0}, .radius = 12},
                {.accel = {0_fx, 2_fx}, .restitution = kept, .friction = friction}, {wall({0, 530}, {600, 600})}, 100);
        figure.panel(600, title);
        figure.targets(flight.targets);
        figure.path(flight.path);
        figure.dot(flight.path.back(), 12);
        figure.gun(flight.path[0]);
        return flight.ticks;
    };
    const auto lively = draw("restitution 1", 1_fx, 0_fx), dull = draw("restitution 0.6", 0.6_fx, 0_fx),
               rough = draw("restitution 0.6, friction 0.03", 0.6_fx, 0.03_fx);
    assert(std::any_of(lively.begin() + 30, lively.end(), [](Point at) { return at.y <= 152; }));
    assert(dull.back() == (Point{550, 518}) && rough.back().x < 500 && rough.back() == rough[rough.size() - 2]);
}

inline void legs(Figure& figure) {
    const Items items{wall({0, 90}, {1200, 130}), wall({0, 530}, {1200, 570}), Item::ball({890, 320}, 45)};
    const Flight flight =
        fly({.pos = {100, 290}, .vel = {920, 920}, .pierce = 1, .radius = 14}, {.bounces = 2}, items, 1);
    assert(indices_of(flight.strikes) == (Indices{1, 0, 2}) && flight.ticks.size() == 1);
    const auto percent = [&](std::size_t i) { return (flight.strikes[i].time * 100).round(); };
    assert(percent(0) == 25 && percent(1) == 65 && percent(2) == 80);  // each counts from the start of the step

    figure.panel(1200, "One step of three legs");
    figure.targets(items, indices_of(flight.strikes));
    figure.flight(flight);
    figure.dot(flight.ticks[0], 14);
    for (const Strike<2>& strike : flight.strikes) {
        figure.dot(strike.contact, 14);
        const Point aside = strike.target == 2 ? Point{120, -30} : Point{strike.target == 1 ? 130 : -130, 10};
        figure.label(strike.contact + aside, "time 0." + std::to_string((strike.time * 100).round()));
    }
}

inline void shield(Figure& figure) {
    Items items{with_role(Role::shield, Item::capsule({800, 130}, {800, 500}, 10)), Item::ball({980, 380}, 60)};
    items[0].key = items[1].key = 0;
    const Flight hostile = fly({.pos = {100, 230}, .vel = {70, 10}, .radius = 10}, {}, items, 19),
                 own = fly({.pos = {980, 380}, .vel = {-70, 12}, .radius = 10, .owner = 0}, {}, items, 12);
    assert(indices_of(hostile.strikes) == Indices{0} && hostile.path.back().x < 800 && own.strikes.empty());

    figure.panel(1200, "");
    figure.targets(items);
    for (const auto& [flight, color] : {std::pair{&hostile, Figure::struck_color}, {&own, Figure::shot_color}}) {
        figure.flight(*flight, color);
        figure.arrow(flight->path.back(), flight->path.back() * 2 - flight->path[flight->path.size() - 2], color);
    }
    figure.label({800, 90}, "shield, key 0", Figure::mark_color);
    figure.label({1000, 490}, "player, key 0", Figure::body_color);
    figure.label({400, 210}, "another's shot is reflected", Figure::struck_color);
    figure.label({520, 555}, "a shot of owner 0 passes", Figure::shot_color);
}

inline void edges(Figure& figure) {
    constexpr Aabb bounds{{70, 100}, {530, 550}};
    const auto draw = [&](const char* title, EdgeRule rule) {
        const Flight flight = fly({.pos = {230, 490}, .vel = {40, -22}, .radius = 7}, {.edge = rule}, {}, 15, bounds);
        figure.panel(600, title);
        figure.frame(bounds);
        figure.gun(flight.path[0]);
        for (std::size_t i = 1; i < flight.path.size(); ++i) {
            const Point from = flight.path[i - 1], to = flight.path[i];
            if (sim::length(to - from) < 100) {
                figure.arrow(from, to);
                continue;
            }
            assert(flight.swept[i - 1].min.x < bounds.min.x);  // the step that wraps is swept from outside
            figure.ghost({.box = flight.swept[i - 1]}, Figure::mark_color);
            figure.dot(to, 7);
            figure.label(to + Point{70, 45}, "swept", Figure::mark_color);
        }
        return flight.ticks;
    };
    const auto left = draw("leave", EdgeRule::leave), wrapped = draw("wrap", EdgeRule::wrap),
               bounced = draw("bounce", EdgeRule::bounce);
    assert(left.size() < 15 && wrapped.back().x == 230 + 15 * 40 - 460 && bounced[14].x == bounced[13].x - 40);
}

}  // namespace gallery::figures
