// The figures of docs/collisions.md, and a blast's cover for docs/world.md.
#pragma once

#include "figure.hpp"

namespace gallery::figures {

inline void roles(Figure& figure) {
    figure.panel(1800, "");
    for (const u32 pierce : {0U, 1U, 5U}) {
        const i32 y = pierce == 0 ? 160 : pierce == 1 ? 330 : 500;
        const Items items{with_role(Role::sensor, Item::ball({520, y}, 65)), Item::ball({820, y}, 50),
                          Item::ball({1100, y}, 50), wall({1360, y - 70}, {1420, y + 70}), Item::ball({1650, y}, 50)};
        const Flight flight = fly({.pos = {250, y}, .vel = {1500, 0}, .pierce = pierce, .radius = 12}, {}, items, 1);
        assert(flight.strikes.size() == std::min(pierce + 2, 4U) && flight.strikes.back().gone);
        figure.targets(items, indices_of(flight.strikes));
        figure.flight(flight);
        for (const Strike<2>& strike : flight.strikes) figure.dot(strike.contact, 12);
        figure.label({115, y + 10}, "pierce " + std::to_string(pierce));
    }
    for (const auto& [x, role] :
         {std::pair{520, "sensor"}, {820, "body"}, {1100, "body"}, {1390, "wall"}, {1650, "body"}})
        figure.label({x, 56}, role);
}

inline void contact(Figure& figure) {
    const Flight flight =
        fly({.pos = {100, 400}, .vel = {1000, -130}, .radius = 30}, {}, {Item::ball({700, 400}, 130)}, 1);
    assert(flight.strikes.size() == 1);
    const Strike<2>& strike = flight.strikes[0];
    assert(strike.contact.x < 700 && strike.pos == (Point{1100, 270}));

    figure.panel(1200, "One step");
    figure.targets(flight.targets, {0});
    figure.flight(flight);
    figure.path({strike.contact, strike.pos}, Figure::shot_color, true);
    figure.dot(strike.contact, 30);
    figure.ghost(Item::ball(strike.pos, 30));
    figure.normal(strike);
    figure.label({100, 475}, "time 0");
    figure.label(strike.contact + Point{-65, 75}, "contact", Figure::shot_color);
    figure.label(strike.contact + Point{-130, -65}, "normal", Figure::mark_color);
    figure.label(strike.pos + Point{0, -50}, "pos", Figure::shot_color);
    figure.label(strike.pos + Point{0, 75}, "time 1");
}

inline void once(Figure& figure) {
    figure.panel(1800, "");
    const auto draw = [&](const char* title, i32 y, bool only_once, u32 rehit) {
        Items crowd{Item::ball({520, y}, 65),
                    Item::capsule({780, y}, {1000, y}, 65),
                    {{{1240, y - 65}, {1440, y + 65}}},
                    {{{1440, y - 65}, {1640, y + 65}}}};
        crowd[2].key = crowd[3].key = 7;
        const Flight flight =
            fly({.pos = {250, y}, .vel = {40, 0}, .pierce = 99, .radius = 8, .once = only_once, .rehit = rehit}, {},
                crowd, 37);
        figure.targets(crowd, indices_of(flight.strikes));
        figure.flight(flight);
        for (const Strike<2>& strike : flight.strikes) figure.dot(strike.contact, 14, "#fff");
        figure.label({115, y + 10}, title);
        return indices_of(flight.strikes);
    };
    const Indices plain = draw("neither", 160, false, 0), single = draw("once", 330, true, 0),
                  again = draw("rehit 4", 500, false, 4);
    assert(plain.size() > 20 && single == (Indices{0, 1, 2}) && again == (Indices{0, 0, 1, 1, 1, 2, 2, 3}));
    figure.label({700, 56}, "A white dot is a strike", "#fff");
    figure.label({1440, 56}, "two boxes, one key");
}

inline void clash(Figure& figure) {
    const auto draw = [&](const char* title, i32 start) {
        const Shot<2> flak{.pos = {100, 500}, .vel = {700, -340}, .radius = 22, .layers = 1},
            missile{.pos = {start, 130}, .vel = {0, 400}, .radius = 22, .layers = 2};
        Shots<2> shots(2);
        shots.spawn(flak);
        shots.spawn(missile);
        shots.step(everywhere);
        const auto clashes = shots.clash(shots, 1, 2);

        figure.panel(900, title);
        const auto side = [&](const Shot<2>& shot, Point end, const char* color) {
            figure.ghost(Item::ball(shot.pos, 22), color);
            figure.path({shot.pos, end}, color);
            if (!clashes.empty()) figure.path({end, shot.pos + shot.vel}, color, true);
            figure.dot(end, 22, color);
        };
        side(flak, clashes.empty() ? flak.pos + flak.vel : clashes[0].contact, Figure::shot_color);
        side(missile, clashes.empty() ? missile.pos + missile.vel : clashes[0].other_contact, Figure::mark_color);
        return shots.size();
    };
    const u32 met = draw("At the same time: a clash", 450), missed = draw("At different times: none", 700);
    assert(met == 0 && missed == 2);
}

inline void blast(Figure& figure) {
    constexpr Point center{600, 300};
    constexpr i32 radius = 280;
    const Items walls{wall({470, 220}, {495, 380}), wall({710, 170}, {735, 290}), wall({710, 310}, {735, 430})};
    const Items bodies{Item::ball({590, 110}, 32), Item::ball({390, 290}, 32), Item::ball({430, 440}, 32),
                       Item::ball({830, 300}, 32), Item::ball({900, 520}, 32)};
    Scene<2> scene;
    scene.set_targets(bodies);
    scene.set_fixed(walls);
    Indices hurt;
    scene.blast(hurt, center, radius);
    assert(hurt == (Indices{0, 2, 3}));

    std::vector<Point> lit;
    for (Angle angle = 0; angle < full_turn; angle += 1000)
        lit.push_back(fly({.pos = center, .vel = sim::polar(angle, radius)}, {}, walls, 1).path.back());
    figure.panel(1200, "");
    figure.dot(center, radius, "#191735");
    figure.polygon(lit, 0, "#544728");
    figure.targets(walls);
    figure.targets(bodies, hurt);
    figure.gun(center);
    figure.label({200, 300}, "behind cover");
    figure.label({220, 480}, "partly in sight");
    figure.label({1010, 310}, "through a slit");
    figure.label({1050, 530}, "out of reach");
}

}  // namespace gallery::figures
