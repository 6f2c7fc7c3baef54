// The figures of docs/shapes.md.
#pragma once

#include "figure.hpp"

namespace gallery::figures {

inline Item box_at(Point center, Point half) { return {.box = {center - half, center + half}}; }

inline void sweep(Figure& figure) {
    const Items boxes{box_at({470, 320}, {45, 45}), box_at({210, 190}, {45, 45}), box_at({810, 460}, {45, 45})};
    const Shot<2> shot{.pos = {130, 510}, .vel = {560, -370}, .half = {28, 28}, .pierce = 9};
    for (const Sweep rule : {Sweep::path, Sweep::box}) {
        Shots<2> shots(1);
        const ShotId id = shots.spawn(shot).value_or(ShotId{});
        shots.step(everywhere);
        const Indices hit = indices_of(shots.collide(boxes, every, rule));
        assert(hit == (rule == Sweep::path ? Indices{0} : Indices{0, 1}));

        figure.panel(900, rule == Sweep::path ? "Sweep::path" : "Sweep::box");
        figure.targets(boxes, hit);
        figure.frame(shots.swept(id).value_or(Aabb{}));
        figure.label({625, 520}, "swept box");
        figure.ghost(box_at(shot.pos, shot.half));
        figure.solid(box_at(shot.pos + shot.vel, shot.half));
        figure.arrow(shot.pos, shot.pos + shot.vel * 9 / 10);
    }
}

inline void moving_target(Figure& figure) {
    const Shot<2> shot{.pos = {150, 320}, .vel = {600, 0}, .pierce = 1, .radius = 16};
    Item player = Item::ball({450, 150}, 50);
    player.moved = {0, 340};
    const Flight real = fly(shot, {}, {player}, 1);
    const Flight seen = fly({.pos = shot.pos + player.moved, .vel = shot.vel - player.moved, .pierce = 1, .radius = 16},
                            {}, {Item::ball(real.targets[0].box.min, 50)}, 1);
    assert(real.strikes.size() == 1 && seen.strikes.size() == 1 && real.strikes[0].time == seen.strikes[0].time);

    const auto draw = [&](const Flight& flight, Point lift) {
        figure.solid(shifted(flight.targets[0], lift), Figure::struck_color);
        figure.ghost(Item::ball(flight.path[0] + lift, 16));
        figure.dot(flight.ticks[0] + lift, 16);
        figure.arrow(flight.path[0] + lift, flight.ticks[0] + lift - (flight.ticks[0] - flight.path[0]) / 25);
    };
    figure.panel(900, "In the world, their paths cross");
    figure.ghost(player, Figure::body_color);
    draw(real, {});
    figure.arrow(player.box.min, real.targets[0].box.min, Figure::text_color);
    figure.label({525, 260}, "moved");

    const Point lift{0, -140};  // keeps the start in the panel
    figure.panel(900, "As the target sees it");
    draw(seen, lift);
    figure.ghost(Item::ball(shot.pos + lift, 16));
    figure.arrow(shot.pos + lift, seen.path[0] + lift, Figure::text_color);
    figure.label({225, 330}, "moved");
}

inline void cores(Figure& figure) {
    const auto draw = [&](const char* title, Point half) {
        Item item = box_at({370, 350}, half);
        item.radius = 80;
        const Flight flight = fly({.pos = {60, 130}, .vel = {310, 190}, .radius = 40}, {}, {item}, 1);
        assert(flight.strikes.size() == 1);
        const Point at = flight.strikes[0].contact;
        const Point nearest{std::clamp(at.x, item.box.min.x, item.box.max.x),
                            std::clamp(at.y, item.box.min.y, item.box.max.y)};
        assert(sim::length(at - nearest) >= 119 && sim::length(at - nearest) <= 121);  // the sum of the radii

        figure.panel(600, title);
        figure.targets({item}, {0});
        figure.path(flight.path);
        figure.dot(at, 40);
        figure.path({at, nearest}, "#fff", true);
        figure.core(item);
        figure.core(Item::ball(at, 0));
    };
    draw("A point makes a ball", {0, 0});
    draw("A line makes a capsule", {100, 0});
    draw("A box makes a rounded box", {100, 60});
}

inline void angles(Figure& figure) {
    using namespace salvo::literals;
    const auto draw = [&](const char* title, const Item& item) {
        const Shot<2> shot{.pos = {100, 280}, .vel = {400, 0}, .radius = 10, .length = 120};
        const Flight flight = fly(shot, {}, {item}, 1);
        const Flight dot = fly({.pos = shot.pos, .vel = shot.vel, .radius = 10}, {}, {item}, 1);
        const Point front{shot.length / 2, 0};
        assert(flight.strikes.size() == 1 && flight.path[1] + front == dot.path[1]);  // its nose strikes

        figure.panel(600, title);
        figure.targets({item}, {0});
        figure.path(flight.path);
        figure.ghost(Item::capsule(shot.pos - front, shot.pos + front, 10));
        figure.solid(Item::capsule(flight.path[1] - front, flight.path[1] + front, 10));
        figure.dot(flight.path[1], 7, "#fff");
        figure.label(flight.path[1] + Point{-40, -32}, "contact");
    };
    draw("capsule", Item::capsule({510, 170}, {340, 490}, 36));
    draw("turned_box", Item::turned_box({430, 340}, {70, 170}, 25_deg));
    draw("polygon", *Item::polygon({{450, 150}, {560, 280}, {530, 500}, {340, 520}, {310, 430}}));
}

inline void normals(Figure& figure) {
    const auto draw = [&](const char* title, Point from, Point to, const Items& walls) {
        const Flight flight = fly({.pos = from, .vel = to - from, .half = {24, 24}}, {}, walls, 1);
        assert(flight.strikes.size() == 1);
        figure.panel(450, title);
        figure.targets(walls);
        figure.path(flight.path);
        figure.solid(box_at(flight.path[1], {24, 24}));
        figure.normal(flight.strikes[0]);
        return flight.strikes[0].normal;
    };
    const std::array up{Fixed{0}, Fixed{-1}};
    const Item left = wall({40, 380}, {240, 540}), right = wall({240, 380}, {420, 540});
    const auto face = draw("A face", {26, 236}, {406, 476}, {wall(left.box.min, right.box.max)});
    const auto corner = draw("A corner", {26, 286}, {406, 426}, {right});
    const auto seam = draw("That corner at a seam", {26, 286}, {406, 426}, {right, left});
    const auto curve =
        draw("A round shape", {26, 286}, {406, 386}, {with_role(Role::wall, Item::ball({280, 440}, 110))});
    assert(face == up && seam == up && corner[0] == corner[1] && curve[0] < Fixed{0} && curve[1] < Fixed{0});
}

}  // namespace gallery::figures
