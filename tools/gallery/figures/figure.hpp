// Draws the figures that explain the manual's geometry, and flies the shots that they show.
#pragma once

#include "../picture.hpp"

#include <string>
#include <vector>

// A figure must show what its page says, in a release build too.
#undef NDEBUG
#include <cassert>

namespace gallery::figures {

using Point = Vec<2>;
using Item = Target<2>;
using Items = std::vector<Item>;
using Indices = std::vector<u32>;

inline constexpr Aabb everywhere = Aabb{}.grown(10'000);

inline Item with_role(Role role, Item item) {
    item.role = role;
    return item;
}

inline Item wall(Point min, Point max) { return {.box = {min, max}, .role = Role::wall}; }

inline Item shifted(Item item, Point by) {
    item.box = {item.box.min + by, item.box.max + by};
    return item;
}

inline Indices indices_of(std::span<const Strike<2>> strikes) {
    Indices indices;
    for (const Strike<2>& strike : strikes) indices.push_back(strike.target);
    return indices;
}

/// What happened to one shot.
struct Flight {
    std::vector<Point> path;   ///< Where it began, made each strike, and ended each tick.
    std::vector<Point> ticks;  ///< Where it ended each tick that it survived.
    std::vector<Aabb> swept;   ///< Its swept box in each of those ticks.
    std::vector<Strike<2>> strikes;
    Items targets;  ///< As they were at the end.
};

/// Plays at most `ticks` ticks, in each of which a target moves by its `moved`.
inline Flight fly(const Shot<2>& shot, const Motion<2>& motion, Items targets, int ticks, Aabb bounds = everywhere) {
    Shots<2> shots(1, {.motion = true});
    const ShotId id = shots.spawn(shot, motion).value_or(ShotId{});
    Flight flight{{shot.pos}, {}, {}, {}, std::move(targets)};
    for (int tick = 0; tick < ticks && !shots.empty(); ++tick) {
        for (Item& item : flight.targets) item = shifted(item, item.moved);
        shots.step(bounds, flight.targets);
        for (const Strike<2>& strike : shots.collide(flight.targets)) {
            flight.strikes.push_back(strike);
            flight.path.push_back(strike.contact);
        }
        if (const auto now = shots.get(id)) {
            flight.path.push_back(now->pos);
            flight.ticks.push_back(now->pos);
            flight.swept.push_back(shots.swept(id).value_or(Aabb{}));
        }
    }
    return flight;
}

/// A row of panels, 600 units high. Each has its own origin at its top left, and y points down.
class Figure : Picture {
public:
    using Picture::body_color, Picture::gun, Picture::polygon, Picture::struck_color;
    static constexpr const char* shot_color = "#4de1ff";
    static constexpr const char* mark_color = "#ffd24d";
    static constexpr const char* text_color = "#d8d6f5";

    /// Begins the next panel, which clips all that is drawn in it.
    void panel(i32 width, const std::string& title) {
        for (std::ostringstream* layer : {&out_, &marks_})
            *layer << (width_ > 0 ? "</svg>\n" : "") << "<svg x='" << width_ << "' width='" << width
                   << "' height='600' font-family='sans-serif' font-size='32' text-anchor='middle'>\n";
        if (width_ > 0) line(Point{0, 0}, Point{0, 600}, 6, wall_color);
        width_ += width;
        if (!title.empty()) label({width / 2, 56}, title, "#fff");
    }

    /// The text is centred on `at`, and goes over all else.
    void label(Point at, const std::string& text, const char* color = text_color) {
        marks_ << "<text x='" << at.x << "' y='" << at.y << "' fill='" << color << "'>" << text << "</text>\n";
    }

    void path(const std::vector<Point>& points, const char* color = shot_color, bool dashed = false) {
        out_ << "<path d='M";
        for (const Point at : points) out_ << point(at) << ' ';
        out_ << "' fill='none' stroke='" << color << "' stroke-width='4" << (dashed ? "' stroke-dasharray='8 14" : "")
             << "'/>\n";
    }

    void arrow(Point from, Point to, const char* color = shot_color) {
        const Angle back = sim::atan2(from.y - to.y, from.x - to.x);
        path({from, to}, color);
        polygon(std::array{to, to + sim::polar(back + 22'000, 24), to + sim::polar(back - 22'000, 24)}, 1, color);
    }

    void frame(Aabb box, const char* color = text_color) {
        path({box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}, box.min}, color, true);
    }

    void solid(const Item& item, const char* color = shot_color) { target(item, color); }
    void dot(Point at, i32 radius, const char* color = shot_color) { line(at, at, 2 * radius, color); }
    void core(const Item& item) { polygon(corners(item), 4, "#fff"); }

    /// Draws something faintly, to show where it was or would have been.
    void ghost(const Item& item, const char* color = shot_color) {
        out_ << "<g opacity='.3'>";
        target(item, color);
        out_ << "</g>\n";
    }

    /// Colours each target by its role, and a body by whether it is among the `hit`.
    void targets(const Items& items, const Indices& hit = {}) {
        for (u32 index = 0; index < items.size(); ++index) {
            const Item& item = items[index];
            if (item.role == Role::sensor)
                ghost(item, mark_color);
            else if (item.role == Role::body)
                solid(item, std::count(hit.begin(), hit.end(), index) > 0 ? struck_color : body_color);
            else
                solid(item, item.role == Role::wall ? wall_color : mark_color);
        }
    }

    /// Draws a path, with a dot for each tick.
    void flight(const Flight& flown, const char* color = shot_color) {
        path(flown.path, color);
        for (const Point at : flown.ticks) dot(at, 7, color);
        gun(flown.path[0]);
    }

    void normal(const Strike<2>& strike) {
        const Point way{(strike.normal[0] * 120).round(), (strike.normal[1] * 120).round()};
        arrow(strike.contact, strike.contact + way, mark_color);
    }

    [[nodiscard]] std::string finish() {
        out_ << "</svg>\n";
        marks_ << "</svg>\n";
        return framed({width_, 600}, width_ * 2 / 5);
    }

private:
    i32 width_ = 0;
};

}  // namespace gallery::figures
