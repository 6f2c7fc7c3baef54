// Draws what a recipe does, as SVG. It uses only integers, so the bytes are the same everywhere.
#pragma once

#include <salvo/salvo.hpp>
#include <salvo/world.hpp>

#include <algorithm>
#include <optional>
#include <span>
#include <sstream>
#include <string>
#include <vector>

namespace gallery {

using namespace salvo;

/// Shows 1,200 by 800 units from the origin. In 2D, y points down. In 3D it looks along y, and z points up.
class Picture {
public:
    /// Draws a map whose tiles are 100 units wide. One of a kind above 1 is a brick.
    void tiles(const World<2>& world) {
        for (i32 y = 0; y < 8; ++y)
            for (i32 x = 0; x < 12; ++x)
                if (const std::uint8_t kind = world.tile({x, y}); kind != 0)
                    target(tile({x, y}), kind > 1 ? brick_color : wall_color);
    }

    /// Draws walls, or the parts of a body.
    template <std::size_t N, std::size_t Count>
    void targets(const Target<N> (&list)[Count]) {
        for (const Target<N>& item : list) target(item, item.role == Role::wall ? wall_color : body_color);
    }

    /// Draws each body as a ball, and marks those that are listed.
    template <std::size_t N>
    void bodies(const World<N>& world, i32 radius, std::span<const BodyId> marked) {
        std::vector<BodyId> all;
        for (const BodyId id : world.bodies_within(all, {.box = world.bounds()}))
            target(Target<N>::ball(world.get(id)->pos, radius),
                   std::ranges::count(marked, id) != 0 ? struck_color : body_color);
    }

    /// The box of a cell of that map.
    static Target<2> tile(Vec<2> cell) { return {.box = {cell * 100, cell * 100 + Vec<2>{100, 100}}}; }

    /// Draws the first row of a height map.
    void ground(const HeightMap& map) {
        out_ << "<path fill='" << wall_color << "' d='M0 800";
        for (i32 i = 0; i < map.count.x; ++i)
            out_ << ' ' << point(Vec<3>{i * map.spacing.x, 0, map.heights[static_cast<std::size_t>(i)]});
        out_ << " 1200 800Z'/>\n";
    }

    /// Draws where each shot is now. Each call takes the next hue, so the oldest marks are blue.
    template <std::size_t N>
    void shots(const World<N>& world) {
        const std::string color = next_color();
        for (const auto [id, shot] : world) {
            const i32 speed = static_cast<i32>(sim::length(shot.vel));
            const Vec<N> front = shot.vel * shot.length / (2 * speed);
            line(shot.pos - front, shot.pos + front, std::max(2 * shot.radius, 8), color);
        }
    }

    /// Draws a beam from its origin to the strike, if that is on the wall that cut it.
    void beam(Vec<2> origin, const StrikeEvent<2>& strike) {
        if (strike.role == Role::wall) line(origin, strike.pos, 5, next_color());
    }

    /// Draws a bolt of lightning.
    void bolt(Vec<2> from, Vec<2> to) { line(from, to, 10, "hsl(190,100%,65%)"); }

    /// Draws the reach of a blast.
    void blast(Vec<3> center, i32 radius) { line(center, center, 2 * radius, "#ffd24d30"); }

    /// Marks where something was fired from.
    template <std::size_t N>
    void gun(Vec<N> pos) {
        marks_ << "<path d='M" << point(pos) << "m0-28 24 28-24 28-24-28Z' fill='#fff'/>\n";
    }

    /// Marks a target that was struck.
    template <std::size_t N>
    void struck(const Target<N>& item) {
        target(item, struck_color);
    }

    [[nodiscard]] std::string svg() const { return framed({1200, 800}, 300); }

protected:
    static constexpr const char* wall_color = "#3b3970";
    static constexpr const char* brick_color = "#a8703f";
    static constexpr const char* body_color = "#4dffb0";
    static constexpr const char* struck_color = "#ff4d6d";

    /// The whole file, which shows `size` units in a width of `pixels`.
    [[nodiscard]] std::string framed(Vec<2> size, i32 pixels) const {
        std::ostringstream svg;
        svg << "<svg xmlns='http://www.w3.org/2000/svg' width='" << pixels << "' height='" << pixels * size.y / size.x
            << "' viewBox='0 0 " << point(size) << "'>\n"
            << "<clipPath id='frame'><rect width='" << size.x << "' height='" << size.y << "' rx='32'/></clipPath>\n"
            << "<g clip-path='url(#frame)' stroke-linecap='round'>\n"
            << "<rect width='" << size.x << "' height='" << size.y << "' fill='#0b0a1e'/>\n";
        return svg.str() + out_.str() + marks_.str() + "</g>\n</svg>\n";
    }

    static Vec<2> flat(Vec<2> pos) { return pos; }
    static Vec<2> flat(Vec<3> pos) { return {pos.x, 800 - pos.z}; }

    template <std::size_t N>
    static std::string point(Vec<N> pos) {
        return std::to_string(flat(pos).x) + ' ' + std::to_string(flat(pos).y);
    }

    std::string next_color() { return "hsl(" + std::to_string(190 + 2 * calls_++) + ",100%,65%)"; }

    /// Its ends are round, so a line of no length is a disc.
    template <std::size_t N>
    void line(Vec<N> from, Vec<N> to, i32 width, const std::string& color) {
        out_ << "<path d='M" << point(from) << ' ' << point(to) << "' stroke='" << color << "' stroke-width='" << width
             << "'/>\n";
    }

    /// The corners of a target's core, in order. In 3D it knows no turned box.
    template <std::size_t N>
    static std::vector<Vec<2>> corners(const Target<N>& item) {
        const Vec<2> a = flat(item.box.min), b = flat(item.box.max);
        if (!item.shape) return {a, {b.x, a.y}, b, {a.x, b.y}};
        std::vector<Vec<2>> list;
        for (const Vec<N> offset : item.shape->points()) list.push_back(flat(item.box.min + offset));
        if (item.shape->kind() != TargetShape<N>::Kind::box) return list;
        const Vec<2> u = list[0] - a, v = list[1] - a;
        return {a + u + v, a + u - v, a - u - v, a - u + v};
    }

    /// Fills a polygon that is grown by a radius.
    void polygon(std::span<const Vec<2>> points, i32 radius, const std::string& color) {
        out_ << "<path d='M";
        for (const Vec<2> at : points) out_ << point(at) << ' ';
        out_ << "Z' fill='" << color << "' stroke='" << color << "' stroke-linejoin='round' stroke-width='"
             << 2 * radius << "'/>\n";
    }

    template <std::size_t N>
    void target(const Target<N>& item, const std::string& color) {
        const Vec<N> at = item.box.min;
        if (item.shape && item.shape->kind() == TargetShape<N>::Kind::line) {
            line(at + item.shape->points()[0], at + item.shape->points()[1], 2 * item.radius, color);
        } else if (item.shape || (item.radius > 0 && at != item.box.max)) {
            polygon(corners(item), item.radius, color);
        } else if (item.radius > 0) {
            line(at, at, 2 * item.radius, color);
        } else {
            const Vec<2> opposite = flat(item.box.max);
            out_ << "<path d='M" << point(at) << 'H' << opposite.x << 'V' << opposite.y << 'H' << at.x << "Z' fill='"
                 << color << "' stroke='#0b0a1e' stroke-width='4'/>\n";
        }
    }

    std::ostringstream out_, marks_;  // the marks go on top
    int calls_ = 0;
};

}  // namespace gallery
