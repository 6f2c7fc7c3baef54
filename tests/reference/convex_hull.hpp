// The convex hull of a cloud of points, in GMP's integers: its faces, and its nearest point to a line. It knows nothing
// of edges or separating axes, so it shares no method with the library. A 2D point has a z of 0.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include <gmpxx.h>

namespace test::reference::hull {

using Whole = mpz_class;
using Point = std::array<Whole, 3>;
using Cloud = std::vector<Point>;

/// For a value under 2^53. It goes through a double because GMP takes a `long`, which may have 32 bits.
inline Whole whole(std::int64_t value) { return static_cast<double>(value); }

inline bool is_zero(const Point& a) { return a[0] == 0 && a[1] == 0 && a[2] == 0; }
inline Point plus(const Point& a, const Point& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
inline Point minus(const Point& a, const Point& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
inline Point scaled(const Point& a, const Whole& by) { return {a[0] * by, a[1] * by, a[2] * by}; }

inline Point cross(const Point& a, const Point& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

inline Whole dot(const Point& a, const Point& b) {
    Whole sum;
    for (std::size_t k = 0; k < 3; ++k) mpz_addmul(sum.get_mpz_t(), a[k].get_mpz_t(), b[k].get_mpz_t());
    return sum;
}

/// Every sum of a point of `a` and a point of `b`, once each.
inline Cloud sums(const Cloud& a, const Cloud& b) {
    std::set<Point> all;
    for (const Point& p : a)
        for (const Point& q : b) all.insert(plus(p, q));
    return {all.begin(), all.end()};
}

inline const Point& farthest(const Cloud& cloud, const Point& way) {
    const Point* best = &cloud.front();
    Whole reach = dot(*best, way);
    for (const Point& point : cloud) {
        Whole own = dot(point, way);
        if (own <= reach) continue;
        reach = std::move(own);
        best = &point;
    }
    return *best;
}

/// The vector `num / den`.
struct Offset {
    Point num;
    Whole den = 1;

    bool shorter_than(const Offset& other) const {
        return dot(num, num) * other.den * other.den < dot(other.num, other.num) * den * den;
    }
};

/// Where the origin projects on to the span of 1 to 4 points, by Cramer's rule. `den` is 0 unless that is among them.
inline Offset projection(const Cloud& simplex) {
    const std::size_t count = simplex.size() - 1;
    std::array<Point, 3> edges;
    std::array<Point, 3> gram{Point{1, 0, 0}, Point{0, 1, 0}, Point{0, 0, 1}};
    Point wanted;
    for (std::size_t i = 0; i < count; ++i) edges[i] = minus(simplex[i + 1], simplex[0]);
    for (std::size_t i = 0; i < count; ++i) {
        wanted[i] = -dot(edges[i], simplex[0]);
        for (std::size_t j = 0; j < count; ++j) gram[i][j] = dot(edges[i], edges[j]);
    }
    const Whole den = dot(gram[0], cross(gram[1], gram[2]));
    Offset found{scaled(simplex[0], den), den};
    Whole rest = den;
    for (std::size_t i = 0; i < count; ++i) {
        const Whole weight = dot(wanted, cross(gram[(i + 1) % 3], gram[(i + 2) % 3]));
        rest -= weight;
        if (weight <= 0 || rest <= 0) return {{}, 0};
        found.num = plus(found.num, scaled(edges[i], weight));
    }
    return found;
}

/// The shortest vector from the hull of `cloud * scale` to the hull of `ends`, by Gilbert, Johnson and Keerthi.
inline Offset gap(const Cloud& cloud, const Whole& scale, const Cloud& ends) {
    Offset best{minus(ends[0], scaled(cloud[0], scale))};
    Cloud simplex{best.num};
    for (;;) {
        const Point next = minus(farthest(ends, scaled(best.num, -1)), scaled(farthest(cloud, best.num), scale));
        if (dot(next, best.num) * best.den >= dot(best.num, best.num)) return best;
        const Cloud old = simplex;
        for (unsigned mask = 0; mask < 1U << old.size(); ++mask) {
            Cloud part{next};
            for (std::size_t i = 0; i < old.size(); ++i)
                if ((mask >> i & 1U) != 0) part.push_back(old[i]);
            Offset found = projection(part);
            if (found.den == 0 || !found.shorter_than(best)) continue;
            best = std::move(found);
            simplex = std::move(part);
        }
    }
}

/// The hull lies where `dot(normal, point) <= limit`.
struct Face {
    Point normal;
    Whole limit;
};

/// The faces of the hull, found by adding one point at a time to a tetrahedron. A flat hull has none.
inline std::vector<Face> faces_of(const Cloud& cloud) {
    using Corners = std::array<std::size_t, 3>;
    struct Triangle {
        Corners corners;
        Face face;
    };
    const auto triangle = [&](std::size_t a, std::size_t b, std::size_t c) {
        const Point normal = cross(minus(cloud[b], cloud[a]), minus(cloud[c], cloud[a]));
        return Triangle{{a, b, c}, {normal, dot(normal, cloud[a])}};
    };
    std::size_t third = 2;
    while (third < cloud.size() && is_zero(triangle(0, 1, third).face.normal)) ++third;
    if (third >= cloud.size()) return {};

    // The two sides of one triangle are a hull too, and the first point that is off its plane makes the tetrahedron.
    std::vector<Triangle> skin{triangle(0, 1, third), triangle(1, 0, third)};
    const auto add = [&](std::size_t apex) {
        std::set<std::pair<std::size_t, std::size_t>> edges;
        std::erase_if(skin, [&](const Triangle& old) {
            if (dot(old.face.normal, cloud[apex]) <= old.face.limit) return false;
            for (std::size_t k = 0; k < 3; ++k) edges.emplace(old.corners[k], old.corners[(k + 1) % 3]);
            return true;
        });
        for (const auto& [a, b] : edges)
            if (!edges.contains({b, a})) skin.push_back(triangle(a, b, apex));
    };
    for (std::size_t i = 0; i < cloud.size() && skin.size() == 2; ++i) add(i);
    if (skin.size() == 2) return {};
    for (std::size_t i = 0; i < cloud.size(); ++i) add(i);

    std::vector<Face> faces;
    std::set<Point> seen;
    for (const Triangle& part : skin) {
        const Point& n = part.face.normal;
        const Whole common = gcd(gcd(n[0], n[1]), n[2]);
        const Point normal{n[0] / common, n[1] / common, n[2] / common};
        if (seen.insert(normal).second) faces.push_back({normal, part.face.limit / common});
    }
    return faces;
}

/// The sides of a 2D hull, which are the upright faces of a prism on it.
inline std::vector<Face> sides_of(const Cloud& cloud) {
    std::vector<Face> faces = faces_of(sums(cloud, {Point{}, Point{0, 0, 1}}));
    std::erase_if(faces, [](const Face& face) { return face.normal[2] != 0; });
    return faces;
}

}  // namespace test::reference::hull
