// When a moving point comes within a radius of a ConvexSum.
#pragma once

#include "convex_sum.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Outside the set, the nearest point of it lies on a *feature*: a corner, an edge or, in 3D, a flat piece of a face.
/// A feature takes a corner, edge or triangle from each piece of the sum. It is nearest during one stretch of the step,
/// whose ends are fractions, and there the squared distance is a quadratic in time. This tries each feature until it
/// finds the stretch in which that falls below the squared radius.
template <std::size_t N>
class RoundSweep {
public:
    constexpr RoundSweep(const ConvexSum<N>& set, const Fine<N>& step, i64 radius) noexcept
        : set_(set), step_(step), radius_squared_(product(radius, radius)) {}

    [[nodiscard]] constexpr std::optional<Touch<N>> touch() noexcept {
        if (search()) {
            if (touch_ && is_zero(touch_->normal)) touch_->normal = set_.way_out(step_);
            return touch_;
        }
        // No feature is nearest to a point that is deep inside.
        if (!started_outside_) return Touch<N>{.normal = set_.way_out(step_), .inside = true};
        return std::nullopt;
    }

    /// For a point that does not move: whether it is within the radius.
    [[nodiscard]] constexpr bool overlaps() noexcept { return search() ? touch_.has_value() : !started_outside_; }

private:
    /// It holds a product of four coordinates in 3D, and of two in 2D.
    using Int = Wide<N>;
    using Piece = typename ConvexSum<N>::Piece;

    struct Feature {
        Fine<N> origin;
        Fine<N> edges[N - 1];
        std::size_t edge_count = 0;
        bool triangle = false;  ///< With two edges: whether it is half of their parallelogram.
    };

    /// The times at which a feature is nearest.
    struct Stretch {
        Fraction<Int> first{0, 1}, last{1, 1};

        /// Keeps the times at which `start + rate * time` is not negative, and says whether any are left.
        constexpr bool keep(const Int& start, const Int& rate) noexcept {
            if (start.negative() == (start + rate).negative()) return !start.negative();
            if (start.negative())
                first = greater(first, {-start, rate});
            else
                last = lesser(last, {start, -rate});
            return !(last < first);
        }
    };

    /// The way from a feature's line or plane to the point is as long as `(start + rate * time) / sqrt(scale)`.
    struct Offset {
        Axes<I128, N> start, rate;
        Wide<4> scale = 1;
    };

    /// Says whether it has found the answer, which is then `touch_`.
    constexpr bool search() noexcept { return choose(0, {set_.origin(), {}}); }

    /// Tries each way to finish a feature with the pieces from `index` on.
    constexpr bool choose(std::size_t index, const Feature& so_far) noexcept {
        if (index == set_.pieces().size()) return test(so_far);
        const Piece piece = set_.pieces()[index];
        const std::span<const Fine<N>> points = set_.points(piece);
        for (std::size_t i = 0; i < points.size(); ++i) {
            Feature corner = so_far;
            corner.origin = so_far.origin + points[i];
            anchors_[index] = static_cast<u8>(i);
            if (choose(index + 1, corner)) return true;
            if (so_far.edge_count == N - 1) continue;

            for (std::size_t j = i + 1; j < (piece.in_order ? i + 2 : points.size()); ++j) {
                const Feature edge = with_edge(corner, points[j % points.size()] - points[i]);
                if (choose(index + 1, edge)) return true;
                for (std::size_t k = j + 1; edge.edge_count < N - 1 && k < points.size(); ++k) {
                    Feature face = with_edge(edge, points[k] - points[i]);
                    face.triangle = true;
                    if (choose(index + 1, face)) return true;
                }
            }
        }
        return false;
    }

    [[nodiscard]] static constexpr Feature with_edge(Feature feature, const Fine<N>& edge) noexcept {
        feature.edges[feature.edge_count++] = edge;
        return feature;
    }

    /// Whether `holds(way)` for the way from each piece's chosen corner to each of its others.
    template <class Holds>
    [[nodiscard]] constexpr bool for_all_ways(Holds holds) const {
        for (std::size_t index = 0; index < set_.pieces().size(); ++index) {
            const std::span<const Fine<N>> points = set_.points(set_.pieces()[index]);
            for (std::size_t i = 0; i < points.size(); ++i)
                if (i != anchors_[index] && !holds(points[i] - points[anchors_[index]])) return false;
        }
        return true;
    }

    constexpr bool test(const Feature& feature) noexcept {
        const Fine<N> start = Fine<N>{} - feature.origin;
        Stretch stretch;
        Offset offset;
        const bool nearest = feature.edge_count == 0       ? near_corner(start, stretch, offset)
                             : feature.edge_count == N - 1 ? near_face(feature, start, stretch, offset)
                                                           : near_edge(feature, start, stretch, offset);
        return nearest && enters(feature, stretch, offset);
    }

    // Each of these three narrows the stretch to when the feature is nearest, and fills in the offset if it ever is.

    constexpr bool near_corner(const Fine<N>& start, Stretch& stretch, Offset& offset) const noexcept {
        const auto behind = [&](const Fine<N>& way) {
            return stretch.keep(Int(-dot(start, way)), Int(-dot(step_, way)));
        };
        if (!for_all_ways(behind)) return false;
        offset = {widened<I128, N>(start), widened<I128, N>(step_)};
        return true;
    }

    constexpr bool near_edge(const Feature& feature, const Fine<N>& start, Stretch& stretch,
                             Offset& offset) const noexcept {
        if constexpr (N == 3) {
            const Fine<N>& edge = feature.edges[0];
            if (!beside(edge, start, stretch)) return false;
            offset = {cross(start, edge), cross(step_, edge), Wide<4>(dot(edge, edge))};
            return for_all_ways([&](const Fine<N>& way) {
                const Axes<I128, N> aside = cross(way, edge);
                return stretch.keep(Int(-dot(offset.start, aside)), Int(-dot(offset.rate, aside)));
            });
        }
        return false;
    }

    constexpr bool near_face(const Feature& feature, const Fine<N>& start, Stretch& stretch,
                             Offset& offset) const noexcept {
        const Axes<I128, N> normal = normal_of<N>(feature.edges);
        bool above = false, below = false;  // on which sides of the face the rest of the set lies
        const auto on_one_side = [&](const Fine<N>& way) {
            const I128 height = dot(normal, way);
            above |= height > 0;
            below |= height.negative();
            return !(above && below);
        };
        if (largest_bits(normal) == 0 || !for_all_ways(on_one_side)) return false;

        const I128 height = dot(normal, start), climb = dot(normal, step_);
        if (above && !stretch.keep(Int(-height), Int(-climb))) return false;
        if (below && !stretch.keep(Int(height), Int(climb))) return false;
        offset = {{height}, {climb}, dot(normal, normal)};
        if constexpr (N == 2) {
            return beside(feature.edges[0], start, stretch);
        } else {
            // How far along each edge the point is, where the whole edge is `area`.
            const Int area(offset.scale);
            const auto first = [&](const Fine<N>& v) { return Int(dot(cross(v, feature.edges[1]), normal)); };
            const auto second = [&](const Fine<N>& v) { return Int(dot(cross(feature.edges[0], v), normal)); };
            const Int u = first(start), du = first(step_), v = second(start), dv = second(step_);
            if (!stretch.keep(u, du) || !stretch.keep(v, dv)) return false;
            if (feature.triangle) return stretch.keep(area - u - v, -du - dv);
            return stretch.keep(area - u, -du) && stretch.keep(area - v, -dv);
        }
    }

    /// Keeps the times at which the point is level with some part of an edge.
    constexpr bool beside(const Fine<N>& edge, const Fine<N>& start, Stretch& stretch) const noexcept {
        const Int along(dot(start, edge)), rate(dot(step_, edge));
        return !is_zero(edge) && stretch.keep(along, rate) && stretch.keep(Int(dot(edge, edge)) - along, -rate);
    }

    /// The squared distance, less the squared radius, has the sign of `a t^2 - 2 b t + c`.
    constexpr bool enters(const Feature& feature, const Stretch& stretch, const Offset& offset) noexcept {
        const Wide<4> allowed(full_product(offset.scale, radius_squared_));
        const Wide<4> c = dot(offset.start, offset.start) - allowed;
        if (stretch.first.num == 0) {
            started_outside_ = true;
            if (c.negative()) {
                touch_ = {.normal = normal_for(feature, offset.start), .inside = true};
                return true;
            }
        }
        const Wide<4> a = dot(offset.rate, offset.rate), b = -dot(offset.start, offset.rate);
        const auto past_bottom = [&](const Fraction<Int>& t) {
            return !(full_product(a, t.num) < full_product(b, t.den));
        };
        const auto within = [&](const Fraction<Int>& t) {
            return (full_product(a, full_product(t.num, t.num)) + full_product(c, full_product(t.den, t.den)) -
                    (full_product(b, full_product(t.num, t.den)) << 1))
                .negative();
        };
        // The distance is convex in time. So if it is not falling when the step begins, it never will: a miss.
        if (past_bottom(stretch.first)) return stretch.first.num == 0;
        const Wide<8> spare = full_product(b, b) - full_product(a, c);
        if (!(spare > 0) || !(past_bottom(stretch.last) || within(stretch.last)) || within(stretch.first)) return false;

        if (greater(greater(a.bits(), b.bits()), (c + allowed + allowed).bits()) <= 90)
            touch_ = entry_of(feature, offset, a, b, Wide<4>(spare));
        else
            touch_ = entry_of(feature, offset, Wide<8>(a), Wide<8>(b), spare);
        return true;
    }

    template <class Big>
    [[nodiscard]] static constexpr Touch<N> entry_of(const Feature& feature, const Offset& offset, const Big& a,
                                                     const Big& b, const Big& spare) noexcept {
        const RoundEntry<Big> entry(a, b, spare);
        const auto then = [&](std::size_t k) {
            return Big(offset.start[k]) * (a << 33) + Big(offset.rate[k]) * entry.when;
        };
        return {.time = entry.time, .normal = normal_for(feature, make_axes<N>(then))};
    }

    /// The unit vector from a feature to the point, given its offset. It is zero if that is.
    template <class Big>
    [[nodiscard]] static constexpr Fine<N> normal_for(const Feature& feature, const Axes<Big, N>& offset) noexcept {
        if (on_all_axes<N>([&](std::size_t k) { return offset[k] == 0; })) return {};
        if (feature.edge_count == N - 1) {
            const Fine<N> up = heading_of(normal_of<N>(feature.edges));
            return offset[0].negative() ? Fine<N>{} - up : up;
        }
        const Fine<N> unit = heading_of_wide(offset);
        if constexpr (N == 3)
            if (feature.edge_count == 1) return heading_of(cross(feature.edges[0], unit));
        return unit;
    }

    const ConvexSum<N>& set_;
    Fine<N> step_;
    I128 radius_squared_;
    u8 anchors_[ConvexSum<N>::most_pieces]{};  ///< For each piece, the corner that the feature starts from.
    bool started_outside_ = false;             ///< Whether some feature is nearest when the step begins.
    std::optional<Touch<N>> touch_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
