// A shape as the addon's scripts describe it, and the targets that it becomes.
#pragma once

#include "units.hpp"

namespace glue {

/// Convex pieces, each of which is all that lies within a radius of up to 8 points.
class Outline {
public:
    Outline() = default;

    /// Each piece is its number of points, its radius, and then the x and y of each point. See internal/outlines.gd.
    explicit Outline(std::span<const float> numbers) {
        while (!numbers.empty()) {
            const auto count = static_cast<std::size_t>(std::max<i64>(rounded(numbers[0], 99), 0));
            if (count == 0 || count > most_points || numbers.size() < 2 + 2 * count) {
                log_error("a shape was not described as convex pieces");
                return;
            }
            Piece& piece = pieces_.emplace_back(Piece{numbers[1], {}});
            hash_ = mixed(hash_, count, units_of(piece.radius));
            for (std::size_t i = 1; i <= count; ++i) {
                const Vector2 point = piece.points.emplace_back(Vector2{numbers[2 * i], numbers[2 * i + 1]});
                hash_ = mixed(hash_, units_of(point.x), units_of(point.y));
            }
            numbers = numbers.subspan(2 + 2 * count);
        }
    }

    u64 hash() const { return hash_; }
    /// Whether turning it makes no difference.
    bool is_round() const {
        return pieces_.empty() ||
               (pieces_.size() == 1 && pieces_[0].points.size() == 1 && pieces_[0].points[0] == Vector2{});
    }

    /// One target for each piece, transformed and then moved by `offset`. A radius grows by the greater scale.
    std::vector<Target> targets(const Transform2D& transform, Point offset) const {
        std::vector<Target> all;
        all.reserve(pieces_.size());
        for (const Piece& piece : pieces_) {
            std::vector<Point> points;
            for (const Vector2 point : piece.points) points.push_back(units_of(transform * point) + offset);
            all.push_back(target_of(convex_hull(points), units_of(piece.radius * zoom_of(transform))));
        }
        return all;
    }

    static float zoom_of(const Transform2D& transform) {
        return std::max(length_of(transform.x), length_of(transform.y));
    }

private:
    static constexpr std::size_t most_points = 8;

    struct Piece {
        float radius;
        std::vector<Vector2> points;
    };

    /// Rounding may have merged corners or dented a side.
    static std::vector<Point> convex_hull(std::vector<Point>& points) {
        std::sort(points.begin(), points.end(), [](Point a, Point b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
        points.erase(std::unique(points.begin(), points.end()), points.end());
        if (points.size() < 3) return points;
        const auto turns = [](Point a, Point b, Point c) {
            return (i64{b.x} - a.x) * (i64{c.y} - a.y) > (i64{b.y} - a.y) * (i64{c.x} - a.x);
        };
        std::vector<Point> hull;
        for (int side = 0; side < 2; ++side) {
            const std::size_t first = hull.size();
            for (const Point point : points) {
                while (hull.size() >= first + 2 && !turns(hull[hull.size() - 2], hull.back(), point)) hull.pop_back();
                hull.push_back(point);
            }
            hull.pop_back();
            std::reverse(points.begin(), points.end());
        }
        return hull;
    }

    static Target target_of(const std::vector<Point>& hull, i32 radius) {
        if (hull.size() == 1) return Target::ball(hull[0], radius);
        if (hull.size() == 2) return Target::capsule(hull[0], hull[1], radius);
        if (hull.size() == 4 && hull[1] == Point{hull[2].x, hull[0].y} && hull[3] == Point{hull[0].x, hull[2].y})
            return {{hull[0], hull[2]}, radius};
        const salvo::Result<Target> polygon = Target::polygon(hull, radius);
        return polygon ? *polygon : Target::ball(hull[0], radius);
    }

    std::vector<Piece> pieces_;
    u64 hash_ = 0;
};

}  // namespace glue
