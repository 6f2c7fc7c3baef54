// Collects a frame's shapes as triangles of one small texture, so that they can be drawn in one call.
#pragma once

#include "font.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <span>
#include <vector>

namespace shmup {

/// In pixels. As a complex number, a point is turned by multiplying it with a heading.
using Point = std::complex<float>;
using Colour = SDL_Color;

inline constexpr float tau = 2 * std::numbers::pi_v<float>;

inline Point heading(float turns) { return std::polar(1.0F, turns * tau); }

inline Colour faded(Colour colour, float opacity) {
    colour.a = static_cast<Uint8>(std::clamp(opacity, 0.0F, 1.0F) * static_cast<float>(colour.a));
    return colour;
}

class Canvas {
public:
    static constexpr int cell = 64;

    /// The texture, in RGBA: two white cells side by side, a spot with a soft edge and a glow.
    static std::vector<Colour> texels() {
        std::vector<Colour> texels;
        for (int y = 0; y < cell; ++y)
            for (int x = 0; x < 2 * cell; ++x) {
                const Point from_centre(static_cast<float>(x % cell) - 31.5F, static_cast<float>(y) - 31.5F);
                const float depth = std::max(1 - std::abs(from_centre) / 31, 0.0F);
                texels.push_back(faded({255, 255, 255, 255}, x < cell ? depth * 2.5F : depth * depth));
            }
        return texels;
    }

    [[nodiscard]] std::span<const SDL_Vertex> vertices() const { return vertices_; }
    [[nodiscard]] std::span<const int> indices() const { return std::span(indices_).first(vertices_.size() / 4 * 6); }
    void clear() { vertices_.clear(); }

    /// An ellipse, whose length lies along `way`.
    void spot(Point centre, Point way, float length, float width, Colour colour) {
        stamp(centre, way * length, across(way) * width, colour, 0, 0.5F);
    }
    void spot(Point centre, float radius, Colour colour) { spot(centre, 1, radius, radius, colour); }
    void glow(Point centre, float radius, Colour colour) { stamp(centre, radius, {0, radius}, colour, 0.5F, 1); }

    /// A slice through the middle of the spot, so its sides are soft.
    void line(Point from, Point to, float width, Colour colour) {
        if (from == to) return;
        const Point half = (to - from) / 2.0F, way = half / std::abs(half);
        stamp(from + half, half + way * 0.4F, across(way) * (width / 2 + 0.6F), colour, 0.25F, 0.25F);
    }

    /// A slice through the middle of the glow, which fades out at `reach` from the line.
    void halo(Point from, Point to, float reach, Colour colour) {
        if (from == to) return;
        const Point half = (to - from) / 2.0F;
        stamp(from + half, half, across(half / std::abs(half)) * reach, colour, 0.75F, 0.75F);
    }

    /// Clockwise from the top, through a share of the circle.
    void arc(Point centre, float radius, float width, Colour colour, float share = 1) {
        const int pieces = 24 + static_cast<int>(radius / 4);
        const Point step = heading(share / static_cast<float>(pieces));
        Point spoke(0, -radius);
        for (int i = 0; i < pieces; ++i, spoke *= step) line(centre + spoke, centre + spoke * step, width, colour);
    }

    void box(Point min, Point max, Colour top, Colour bottom) {
        quad(solid(min, top), solid({max.real(), min.imag()}, top), solid(max, bottom),
             solid({min.real(), max.imag()}, bottom));
    }

    /// A filled outline, turned and scaled by `way`. All of its edges must be in sight of its origin.
    void shape(std::span<const Point> outline, Point origin, Point way, Colour fill, Colour edge) {
        const auto corner = [&](std::size_t i) { return origin + outline[i % outline.size()] * way; };
        for (std::size_t i = 0; i < outline.size(); ++i)
            quad(solid(origin, fill), solid(corner(i), fill), solid(corner(i + 1), fill), solid(origin, fill));
        for (std::size_t i = 0; i < outline.size(); ++i) line(corner(i), corner(i + 1), 1.8F, edge);
    }

    /// From its top left corner. A letter is as wide as it is tall, with the gap after it.
    void text(Point corner, float size, Colour colour, std::string_view letters) {
        for (const char letter : letters) {
            const std::string_view strokes = strokes_of(letter);
            const auto point = [&](std::size_t i) {
                return corner + Point(static_cast<float>(strokes[i] - '0'), static_cast<float>(strokes[i + 1] - '0')) *
                                    (size / 6);
            };
            for (std::size_t i = 0; i + 3 < strokes.size(); i += 2) {
                if (strokes[i + 2] == ' ')
                    ++i;
                else
                    line(point(i), point(i + 2), 0.5F + size / 12, colour);
            }
            corner += size;
        }
    }

    void centred_text(Point top, float size, Colour colour, std::string_view letters) {
        text(top - (static_cast<float>(letters.size()) - 1.0F / 3) * size / 2, size, colour, letters);
    }

private:
    static Point across(Point way) { return {-way.imag(), way.real()}; }
    static SDL_Vertex vertex(Point p, Colour colour, float u, float v) {
        return {{p.real(), p.imag()}, colour, {u, v}};
    }
    static SDL_Vertex solid(Point p, Colour colour) { return vertex(p, colour, 0.25F, 0.5F); }

    void stamp(Point centre, Point along, Point aside, Colour colour, float u0, float u1) {
        quad(vertex(centre - along - aside, colour, u0, 0), vertex(centre + along - aside, colour, u1, 0),
             vertex(centre + along + aside, colour, u1, 1), vertex(centre - along + aside, colour, u0, 1));
    }

    void quad(SDL_Vertex a, SDL_Vertex b, SDL_Vertex c, SDL_Vertex d) {
        // The indices are the same in every frame, so they are kept.
        if (indices_.size() == vertices_.size() / 4 * 6)
            for (const int corner : {0, 1, 2, 0, 2, 3}) indices_.push_back(static_cast<int>(vertices_.size()) + corner);
        vertices_.insert(vertices_.end(), {a, b, c, d});
    }

    std::vector<SDL_Vertex> vertices_;
    std::vector<int> indices_;
};

}  // namespace shmup
