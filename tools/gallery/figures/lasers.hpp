// The figures of docs/lasers.md.
#pragma once

#include "figure.hpp"

namespace gallery::figures {

/// Each line of each laser, as a capsule. The floats hold small whole numbers, so they are exact.
inline Items lines_of(const Shots<2>& shots) {
    const auto whole = [](std::array<float, 2> at) { return Point{static_cast<i32>(at[0]), static_cast<i32>(at[1])}; };
    std::vector<LaserSegment<2>> segments;
    Items lines;
    for (const LaserSegment<2>& segment : shots.draw_lasers(segments))
        lines.push_back(
            Item::capsule(whole(segment.from), whole(segment.to), std::max(static_cast<i32>(segment.radius), 2)));
    return lines;
}

inline void phases(Figure& figure) {
    Shots<2> shots(1, {.beams = true});
    shots.spawn({.life = 16, .radius = 40, .length = 300, .beam = BeamRules{.warn = 4, .grow = 4, .fade = 4}});
    figure.panel(1800, "One beam on each of its 16 steps");
    std::vector<i32> radii;
    for (i32 step = 0; step < 16; ++step) {
        shots.step(everywhere);
        const bool hit = !shots.collide({Item::ball({150, 0}, 22)}).empty();
        assert(hit == (step >= 4));
        radii.push_back(lines_of(shots)[0].radius);
        const i32 x = 110 + 105 * step;
        figure.solid(Item::capsule({x, 150}, {x, 450}, radii.back()));
        figure.dot({x, 300}, 22, hit ? Figure::struck_color : Figure::body_color);
    }
    assert(radii == (std::vector<i32>{2, 2, 2, 2, 8, 16, 24, 32, 40, 40, 40, 40, 32, 24, 16, 8}));
    i32 x = 268;
    for (const char* phase : {"warn = 4", "grow = 4", "full radius", "fade = 4"}) {
        figure.path({{x - 190, 520}, {x + 190, 520}}, Figure::text_color);
        figure.label({x, 565}, phase);
        x += 420;
    }
}

/// Turns a beam once over a grid of bodies, and gives those that it struck in that step.
inline Items sweep_beam(Figure& figure, const char* title, const Items& walls) {
    using namespace salvo::literals;
    constexpr Point origin{600, 560};
    Items items = walls;
    for (i32 y = 100; y < 560; y += 40)
        for (i32 x = 200; x <= 1000; x += 40) items.push_back(Item::ball({x, y}, 8));
    Shots<2> shots(1, {.motion = true, .beams = true});
    const ShotId id = shots
                          .spawn({.pos = origin, .radius = 6, .length = 450, .beam = BeamRules{.stops_at_walls = true}},
                                 {.heading = sim::polar(-150_deg, 1000)})
                          .value_or(ShotId{});
    shots.step(everywhere);
    shots.collide(items);
    const Item before = lines_of(shots)[0];
    shots.steer(id, Aim2::angle(-30_deg));
    shots.step(everywhere);
    const Indices hit = indices_of(shots.collide(items));

    figure.panel(1200, title);
    Items struck;
    for (const u32 index : hit) struck.push_back(items[index]);
    for (std::size_t i = walls.size(); i < items.size(); ++i) figure.ghost(items[i], Figure::body_color);
    for (const Item& item : struck) figure.solid(item, Figure::struck_color);
    figure.targets(walls);
    figure.solid(before, Figure::text_color);
    figure.solid(lines_of(shots)[0]);
    figure.gun(origin);
    figure.label({105, 340}, "last tick");
    figure.label({1100, walls.empty() ? 340 : 450}, "this tick", Figure::shot_color);
    return struck;
}

inline bool has_body_at(const Items& items, Point at) {
    return std::any_of(items.begin(), items.end(), [&](const Item& item) { return item.box.min == at; });
}

inline void arc(Figure& figure) {
    const Items struck = sweep_beam(figure, "A turn of 120 degrees in one step", {});
    assert(has_body_at(struck, {600, 140}) && !has_body_at(struck, {440, 100}) && !has_body_at(struck, {200, 500}));
}

inline void shadow(Figure& figure) {
    const Items struck = sweep_beam(figure, "The same turn, with stops_at_walls",
                                    {wall({500, 325}, {620, 355}), wall({820, 360}, {860, 480})});
    assert(has_body_at(struck, {560, 380}) && !has_body_at(struck, {560, 220}));  // either side of the first wall
    assert(has_body_at(struck, {840, 220}) && !has_body_at(struck, {920, 340}));  // farther out than the cut
}

inline void trail(Figure& figure) {
    using namespace salvo::literals;
    constexpr Aabb bounds{{80, 50}, {1120, 550}};
    Shots<2> shots(1, {.motion = true, .trail = 18});
    const ShotId id = shots
                          .spawn({.pos = {560, 500}, .vel = {30, -40}, .pierce = 9, .radius = 12, .trail = 18},
                                 {.turn = 4_deg, .edge = EdgeRule::wrap})
                          .value_or(ShotId{});
    for (int tick = 0; tick < 21; ++tick) shots.step(bounds);
    const Items bodies{Item::ball({880, 270}, 45), Item::ball({600, 240}, 45), Item::ball({230, 245}, 45)};
    const Indices hit = indices_of(shots.collide(bodies));
    assert(hit == (Indices{0, 2}));

    figure.panel(1200, "");
    figure.frame(bounds);
    figure.targets(bodies, hit);
    for (const Item& line : lines_of(shots)) figure.solid(line);
    const Point head = shots.get(id).value_or(Shot<2>{}).pos;
    figure.dot(head, 12, "#fff");
    figure.label(head + Point{0, 60}, "head");
    figure.label({700, 440}, "tail");
}

}  // namespace gallery::figures
