// The test for a triangle of a mesh.
//
// It is the test of any convex shape, so nothing slips between two that share an edge. But nearly always the shot is
// clear of the plane or of an edge, or its leading corner lands within the triangle, and that takes far less to show.
#pragma once

#include "convex_round.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// No edge is this long on any axis, so its cross product with a step fits a word.
inline constexpr i64 longest_edge = i64{1} << 28;

[[nodiscard]] SALVO_INLINE constexpr Fine<3> small_cross(const Fine<3>& a, const Fine<3>& b) noexcept {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

[[nodiscard]] SALVO_INLINE constexpr bool is_triangle(const TargetView<3>& target) noexcept {
    return target.shape != nullptr && target.shape->kind() == TargetShape<3>::Kind::polygon;
}

/// A triangle, measured from some point.
struct PlacedTriangle {
    Fine<3> corners[3];

    SALVO_INLINE constexpr PlacedTriangle(const TargetView<3>& target, const Fine<3>& from) noexcept {
        SALVO_UNROLL
        for (std::size_t i = 0; i < 3; ++i)
            corners[i] = widened<i64, 3>(target.box.min) - from + widened<i64, 3>(target.shape->points()[i]);
    }

    [[nodiscard]] SALVO_INLINE constexpr Fine<3> edge(std::size_t i) const noexcept {
        return corners[(i + 1) % 3] - corners[i];
    }
    [[nodiscard]] SALVO_INLINE constexpr Fine<3> normal() const noexcept { return small_cross(edge(0), edge(1)); }

    /// Whether the line through `point` along `way` passes within its edges. `way` must not lie in its plane. If it
    /// `breaks_ties`, a line on an edge passes through just one of the two triangles that share that, and else neither.
    [[nodiscard]] SALVO_INLINE constexpr bool is_pierced(const Fine<3>& point, const Fine<3>& way,
                                                         bool breaks_ties = false) const noexcept {
        int sum = 0;
        SALVO_UNROLL
        for (std::size_t i = 0; i < 3; ++i) {
            const Fine<3> across = small_cross(way, edge(i));
            I128 side = dot(across, point - corners[i]);
            for (std::size_t k = 0; breaks_ties && side == 0 && k < 3; ++k) side = across[k];
            sum += int{side != 0} - 2 * int{side.negative()};
        }
        return sum == 3 || sum == -3;
    }
};

/// One step of a shot against one triangle, both measured from where the shot starts.
class TriangleSweep {
public:
    /// `ahead` is how far the shot's box reaches up each axis.
    constexpr TriangleSweep(const SweptShot<3>& shot, const PlacedTriangle& triangle, const Fine<3>& step,
                            const Fine<3>& ahead, i64 radius) noexcept
        : shot_(shot), triangle_(triangle), step_(step), ahead_(ahead), radius_(radius) {}

    /// It calls `exact()`, the test of any convex shape, only if it has to.
    [[nodiscard]] SALVO_INLINE std::optional<Touch<3>> touch(auto exact) const noexcept {
        const Fine<3> centre = ahead_ - widened<i64, 3>(shot_.half) - triangle_.corners[0] - triangle_.corners[0];
        const Fine<3> up = turned_to(triangle_.normal(), centre);
        const Fine<3> lowest = farthest(Fine<3>{} - up);
        const I128 height = dot(up, lowest - triangle_.corners[0]), fall = -dot(up, step_);
        if (radius_ != 0) {
            const I128 least = lesser(height, height - fall);
            const bool stays_clear = !least.negative() && !(full_product(least, least) <
                                                            full_product(dot(up, up), product(radius_, radius_)));
            return stays_clear || passes_by(step_) ? std::nullopt : exact();
        }

        if (height.negative()) {
            // It begins astride the plane, so the line between its lowest and highest corners crosses that.
            const Fine<3> through = farthest(up) - lowest;
            const bool is_modest = on_all_axes<3>([&](std::size_t k) { return magnitude(through[k]) >> 32 == 0; });
            const bool is_in = is_modest && dot(up, lowest + through - triangle_.corners[0]) > 0 &&
                               triangle_.is_pierced(lowest, through);
            if (is_in) return Touch<3>{.normal = heading_of(up), .inside = true};
            if (passes_by(is_zero(step_) && is_modest ? through : step_)) return std::nullopt;
            std::optional<Touch<3>> met = exact();
            if (met && met->inside) met->normal = heading_of(up);
            if (met) met->corner = !met->inside;
            return met;
        }
        if (!(height < fall)) return std::nullopt;
        const auto on_face = [&] { return Touch<3>{nearest_time(height, fall), heading_of(up)}; };
        if (triangle_.is_pierced(lowest, step_)) return on_face();
        std::optional<Touch<3>> met = passes_by(step_) ? std::nullopt : exact();
        if (met && met->time.num == nearest_time(height, fall).num) return on_face();
        // The rim may only be a seam, where a face is met at the same time.
        if (met) met->corner = true;
        return met;
    }

private:
    /// `v` or its opposite, whichever does not point away from `way`. It has no branch, since nothing predicts which.
    [[nodiscard]] SALVO_INLINE static constexpr Fine<3> turned_to(const Fine<3>& v, const Fine<3>& way) noexcept {
        const auto flip = static_cast<i64>(dot(v, way).fill());
        return make_axes<3>([&](std::size_t k) { return (v[k] ^ flip) - flip; });
    }

    /// The corner of the shot's core that is farthest along a direction.
    [[nodiscard]] SALVO_INLINE constexpr Fine<3> farthest(const Fine<3>& way) const noexcept {
        const Fine<3> corner = make_axes<3>(
            [&](std::size_t k) { return ((ahead_[k] + shot_.half[k]) & (-way[k] >> 63)) - shot_.half[k]; });
        if (!shot_.is_long()) return corner;
        const Fine<3> back = widened<i64, 3>(shot_.back), front = widened<i64, 3>(shot_.front);
        return corner + (dot(way, front - back).negative() ? back : front);
    }

    /// Whether the shot is wholly outside some edge, as seen along `way`.
    [[nodiscard]] constexpr bool passes_by(const Fine<3>& way) const noexcept {
        bool is_outside = false;
        SALVO_UNROLL
        for (std::size_t i = 0; i < 3; ++i) {
            const Fine<3> inward = turned_to(small_cross(way, triangle_.edge(i)), triangle_.edge((i + 1) % 3));
            const Fine<3> rounding = make_axes<3>([&](std::size_t k) { return (inward[k] >> 63 | 1) * radius_; });
            const I128 depth = dot(inward, farthest(inward) + rounding - triangle_.corners[i]);
            is_outside |= (depth - u64{!is_zero(inward)}).negative();
        }
        return is_outside;
    }

    const SweptShot<3>& shot_;
    const PlacedTriangle& triangle_;
    const Fine<3>&step_, &ahead_;
    i64 radius_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
