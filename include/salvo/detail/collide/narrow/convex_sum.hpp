// A convex set that is a sum of simple pieces, and a moving point's test against its faces.
//
// Two shapes overlap where the difference of their positions lies in one shape plus the other mirrored. So any pair of
// cores becomes one such set, and the shot's step becomes a point that moves from the origin.
#pragma once

#include "round.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// For a result that fits, as it does for a product of three coordinates.
template <std::size_t N>
[[nodiscard]] constexpr I128 dot(const Axes<I128, N>& a, const Fine<N>& b) noexcept {
    I128 sum;
    for (std::size_t k = 0; k < N; ++k) sum += a[k] * b[k];
    return sum;
}

template <std::size_t N>
[[nodiscard]] constexpr Wide<4> dot(const Axes<I128, N>& a, const Axes<I128, N>& b) noexcept {
    Wide<4> sum;
    for (std::size_t k = 0; k < N; ++k) sum += full_product(a[k], b[k]);
    return sum;
}

[[nodiscard]] constexpr Axes<I128, 3> cross(const Fine<3>& a, const Fine<3>& b) noexcept {
    return make_axes<3>([&](std::size_t k) {
        return product(a[(k + 1) % 3], b[(k + 2) % 3]) - product(a[(k + 2) % 3], b[(k + 1) % 3]);
    });
}

/// A vector at right angles to `N - 1` edges. In 2D it points out of a polygon whose corners turn toward +y.
template <std::size_t N>
[[nodiscard]] constexpr Axes<I128, N> normal_of(const Fine<N>* edges) noexcept {
    if constexpr (N == 2)
        return {I128(edges[0][1]), I128(-edges[0][0])};
    else
        return cross(edges[0], edges[1]);
}

/// A fraction with a positive denominator.
template <class Int>
struct Fraction {
    Int num = 0, den = 1;

    friend constexpr bool operator<(const Fraction& a, const Fraction& b) noexcept {
        return full_product(a.num, b.den) < full_product(b.num, a.den);
    }
};

/// A fraction from 0 to 1, as the nearest Fixed.
[[nodiscard]] constexpr Time nearest_time(I128 num, I128 den) noexcept {
    const u64 halves = den.high() == 0 ? divide_words({num.low() << 33, num.low() >> 31}, den.low())
                                       : quotient(Wide<3>(num) << 33, Wide<3>(den)).low();
    return {static_cast<i64>((halves + 1) / 2), fine_one};
}

/// Coordinates are whole units, and stay below 2^36.
template <std::size_t N>
class ConvexSum {
public:
    /// The hull of a run of `points`.
    struct Piece {
        u8 first, count;
        bool in_order;  ///< Whether the points go round a polygon, so that only neighbours make an edge.
    };
    /// A box, two turned boxes in 3D or two polygons in 2D, and a line.
    static constexpr std::size_t most_pieces = 3 * N + 1, most_points = 24;

    /// Starts as the box from `low` to `high`.
    constexpr ConvexSum(const Fine<N>& low, const Fine<N>& high) noexcept : origin_(low) {
        for (std::size_t k = 0; k < N; ++k) {
            Fine<N> edge;
            edge[k] = high[k] - low[k];
            add_line({}, edge);
        }
        box_pieces_ = count_;
    }

    constexpr void add_line(const Fine<N>& from, const Fine<N>& to) noexcept {
        const Fine<N> ends[] = {{}, to - from};
        origin_ = origin_ + from;
        if (!is_zero(ends[1])) add_hull(ends, false);
    }

    /// Takes up to four points in any order, or up to eight that are `in_order`.
    constexpr void add_hull(std::span<const Fine<N>> corners, bool in_order) noexcept {
        pieces_[count_++] = {used_, static_cast<u8>(corners.size()), in_order};
        for (const Fine<N>& corner : corners) points_[used_++] = corner;
    }

    /// With a `sign` of -1, it adds the shape's mirror image.
    constexpr void add_shape(const TargetShape<N>& shape, i64 sign) noexcept {
        using Kind = typename TargetShape<N>::Kind;
        Fine<N> corners[most_corners];
        std::size_t count = 0;
        for (const Vec<N> point : shape.points())
            corners[count++] = make_axes<N>([&](std::size_t k) { return point[k] * sign; });
        if (shape.kind() == Kind::line) add_line(corners[0], corners[1]);
        if (shape.kind() == Kind::polygon) add_hull({corners, count}, N == 2);
        for (std::size_t i = 0; shape.kind() == Kind::box && i < N; ++i) add_line(Fine<N>{} - corners[i], corners[i]);
    }

    [[nodiscard]] constexpr const Fine<N>& origin() const noexcept { return origin_; }
    [[nodiscard]] constexpr std::span<const Piece> pieces() const noexcept { return {pieces_, count_}; }
    [[nodiscard]] constexpr std::span<const Fine<N>> points(Piece piece) const noexcept {
        return {points_ + piece.first, piece.count};
    }

    /// When a point that moves by `step` enters the inside of the set. The time is the nearest Fixed.
    [[nodiscard]] constexpr std::optional<Touch<N>> touch(const Fine<N>& step, bool is_tile = false) const noexcept {
        Fraction<I128> entry{-1, 1}, exit{1, 1};
        bool missed = false;
        each_face(step, [&](const Axes<I128, N>& normal) {
            if (missed) return;
            const I128 room = extent(normal), outward = dot(normal, step);
            if (room > 0) {
                if (outward > room) exit = lesser(exit, {room, outward});
            } else if (outward < room) {
                entry = greater(entry, {-room, -outward});
            } else {
                missed = true;
            }
        });
        if (missed || !(entry < exit)) return std::nullopt;
        if (entry.num.negative()) return Touch<N>{.normal = way_out(step), .inside = true};

        Touch<N> met = faces_entered(step, entry, is_tile);
        met.time = nearest_time(entry.num, entry.den);
        return met;
    }

    /// For an origin that is in the set, the normal of the nearest face. Of equals it takes the first.
    [[nodiscard]] constexpr Fine<N> way_out(const Fine<N>& step) const noexcept {
        Axes<I128, N> best;
        std::optional<Fraction<Wide<4>>> least;
        each_face(step, [&](const Axes<I128, N>& normal) {
            const I128 room = extent(normal);
            const Fraction<Wide<4>> depth_squared{full_product(room, room), dot(normal, normal)};
            if (least && !(depth_squared < *least)) return;
            least = depth_squared;
            best = normal;
        });
        return heading_of(best);
    }

private:
    /// The greatest dot product of `normal` with a point of the set.
    [[nodiscard]] constexpr I128 extent(const Axes<I128, N>& normal) const noexcept {
        I128 sum = dot(normal, origin_);
        for (const Piece piece : pieces()) {
            I128 most = dot(normal, points_[piece.first]);
            for (const Fine<N>& point : points(piece).subspan(1)) most = greater(most, dot(normal, point));
            sum += most;
        }
        return sum;
    }

    /// Calls `visit(normal)` for each face, some perhaps twice. The axes always count as edges, so that even a set with
    /// no inside has faces. Of two opposite faces, the one that `step` goes into comes first. If it goes into
    /// neither, that is the one whose normal is negative on the first axis where it is not zero.
    template <class Visit>
    constexpr void each_face(const Fine<N>& step, Visit visit) const {
        const auto both_ways = [&](const Axes<I128, N>& normal) {
            if (largest_bits(normal) == 0) return;
            const Axes<I128, N> opposite = Axes<I128, N>{} - normal;
            I128 outward = dot(normal, step);
            for (std::size_t k = 0; outward == 0 && k < N; ++k) outward = normal[k];
            const bool facing = outward.negative();
            visit(facing ? normal : opposite);
            visit(facing ? opposite : normal);
        };
        Fine<N> edges[most_pieces];
        std::size_t count = 0;
        for (; count < N; ++count) edges[count][N - 1 - count] = 1;
        for (const Piece piece : pieces().subspan(box_pieces_)) {
            // It is a line, or in 3D a triangle.
            for (std::size_t i = 0; !piece.in_order && i < (piece.count == 3 ? 3 : 1); ++i)
                edges[count++] = points(piece)[(i + 1) % piece.count] - points(piece)[i];
        }

        for (std::size_t i = 0; i < count; ++i) {
            if constexpr (N == 2) {
                both_ways(normal_of<2>(&edges[i]));
            } else {
                for (std::size_t j = 0; j < i; ++j) both_ways(cross(edges[i], edges[j]));
            }
        }
        if constexpr (N == 2) {
            for (const Piece piece : pieces()) {
                for (std::size_t i = 0; piece.in_order && i < piece.count; ++i) {
                    const Fine<2> edge = points(piece)[(i + 1) % piece.count] - points(piece)[i];
                    visit(normal_of<2>(&edge));
                }
            }
        }
    }

    /// The normal where the point enters. If it crosses several faces at once, that is halfway between theirs. But a
    /// tile's slope goes on into the next tile, so there it is the slope's.
    [[nodiscard]] constexpr Touch<N> faces_entered(const Fine<N>& step, const Fraction<I128>& entry,
                                                   bool is_tile) const noexcept {
        Axes<I128, N> entered[N == 2 ? 2 : most_pieces], sum;
        std::size_t count = 0;
        each_face(step, [&](const Axes<I128, N>& normal) {
            const I128 outward = dot(normal, step);
            if (!outward.negative() || Fraction<I128>{-extent(normal), -outward} < entry) return;
            for (std::size_t i = 0; i < count; ++i)
                if (same_way(entered[i], normal)) return;
            if (count == std::size(entered)) return;
            entered[count++] = normal;
            sum = sum + widened<I128, N>(heading_of(normal));
        });
        for (std::size_t i = 0; is_tile && i < count; ++i) {
            std::size_t axes = 0;
            for (std::size_t k = 0; k < N; ++k) axes += entered[i][k] != 0;
            if (axes > 1) return {.normal = heading_of(entered[i])};
        }
        return {.normal = count > 1 ? heading_of(sum) : heading_of(entered[0]), .corner = count > 1};
    }

    /// For two vectors that are not opposed.
    [[nodiscard]] static constexpr bool same_way(const Axes<I128, N>& a, const Axes<I128, N>& b) noexcept {
        return on_all_axes<N>(
            [&](std::size_t k) { return full_product(a[k], b[(k + 1) % N]) == full_product(a[(k + 1) % N], b[k]); });
    }

    Fine<N> origin_;
    Fine<N> points_[most_points];
    Piece pieces_[most_pieces]{};
    u8 count_ = 0, used_ = 0, box_pieces_ = 0;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
