// The rules of "Shapes at any angle" in docs/shapes.md, on the hull of the places where two cores meet.
#pragma once

#include "convex_hull.hpp"

namespace test::reference::hull {

/// A time of 1, in the last places of a `Fixed`.
inline Whole time_one() { return Whole(1) << 32; }

/// A pair as the target sees it. The cores meet while the shot's centre, which goes from `start` to `start + step`, is
/// in the hull of `region`.
class Pair {
public:
    Pair(std::size_t axes, Cloud region, Point start, Point step, Whole radius)
        : axes_(axes), region_(std::move(region)), start_(std::move(start)), step_(std::move(step)),
          radius_(std::move(radius)) {
        if (radius_ == 0) faces_ = find_faces();
    }

    bool round() const { return radius_ != 0; }
    bool meets() const { return meets_by(2 * time_one()); }

    /// Whether the entry time rounds to `time`: they have met half a place after it, but not half a place before.
    bool enters_at(const Whole& time) const {
        if (time < 0 || time > time_one()) return false;
        return (time == time_one() || meets_by(2 * time + 1)) && (time == 0 || !meets_by(2 * time - 1));
    }

    /// From the target's core to the shot's at the exact entry time, which rounds to `time`. It is zero if the cores
    /// meet. The distance is convex in time, so Newton's method comes up to the entry and never passes it.
    Point apart(const Whole& time) const {
        const Whole one = time_one() << 64;
        Whole now = time == 0 ? time : Whole((2 * time - 1) << 63);
        for (;;) {
            const Offset away = gap(region_, one, {place(now, one)});
            const Whole size = sqrt(dot(away.num, away.num));
            const Whole left = size - radius_ * one * away.den;
            if (left <= 0) return away.num;
            const Whole advance = left * size / (-dot(step_, away.num) * away.den);
            if (advance <= 0) return away.num;
            now += advance;
        }
    }

    /// The faces that a pair with no radius enters last, or none if it overlaps from the start.
    Cloud entered() const {
        Cloud normals;
        mpq_class latest = 0;
        for (const Face& face : faces_) {
            const Whole speed = -dot(face.normal, step_);
            if (speed <= 0) continue;
            const mpq_class time = mpq_class(-depth(face)) / speed;
            if (time < latest) continue;
            if (time > latest) normals.clear();
            latest = time;
            normals.push_back(face.normal);
        }
        return normals;
    }

    /// For cores that meet at the start: the first of `ways` that leads out as soon as the nearest face does.
    Cloud way_out(const Cloud& ways) const {
        const std::vector<Face> faces = round() ? find_faces() : faces_;
        const auto squared = [&](const Face& face) -> mpq_class {
            return mpq_class(depth(face) * depth(face)) / dot(face.normal, face.normal);
        };
        mpq_class least = faces.empty() ? 0 : squared(faces[0]);
        for (const Face& face : faces) least = std::min(least, squared(face));
        for (const Point& way : ways)
            if (!is_zero(way) && squared({way, dot(way, farthest(region_, way))}) == least) return {way};
        return {};
    }

    /// A direction and its opposite: first the one against the step, or else the one that is negative first.
    Cloud in_order(const Point& way) const {
        const Point opposite = scaled(way, -1);
        const Whole along = dot(way, step_);
        if (along == 0 ? way < opposite : along < 0) return {way, opposite};
        return {opposite, way};
    }

private:
    std::vector<Face> find_faces() const { return axes_ == 2 ? sides_of(region_) : faces_of(region_); }
    Whole depth(const Face& face) const { return face.limit - dot(face.normal, start_); }
    Point place(const Whole& num, const Whole& den) const { return plus(scaled(start_, den), scaled(step_, num)); }

    // Whether they overlap at any time from 0 to `halves`, which is in half places.
    bool meets_by(const Whole& halves) const {
        const Whole one = 2 * time_one();
        if (round())
            return gap(region_, one, {place(0, one), place(halves, one)}).shorter_than({{radius_ * one, 0, 0}});
        mpq_class enter = -1;
        mpq_class leave = 2;
        for (const Face& face : faces_) {
            const Whole speed = dot(face.normal, step_);
            if (speed == 0 && depth(face) <= 0) return false;
            if (speed == 0) continue;
            const mpq_class time = mpq_class(depth(face)) / speed;
            if (speed < 0 && time > enter) enter = time;
            if (speed > 0 && time < leave) leave = time;
        }
        return !faces_.empty() && enter < leave && leave > 0 && enter * one < halves;
    }

    std::size_t axes_;
    Cloud region_;
    Point start_, step_;
    Whole radius_;
    std::vector<Face> faces_;
};

}  // namespace test::reference::hull
