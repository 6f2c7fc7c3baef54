// Between the plane on which a pattern plays and its world. In 2D they are the same.
#pragma once

#include "../../world/patterns.hpp"
#include "../math/fine.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
class PlaneFrame;

template <>
class PlaneFrame<2> {
public:
    constexpr PlaneFrame(const PatternPlane& /*plane*/, Vec<3> /*origin*/) noexcept {}

    [[nodiscard]] static constexpr Vec<2> flat_point(Vec<2> point) noexcept { return point; }
    [[nodiscard]] static constexpr Vec<2> point(Vec<2> flat) noexcept { return flat; }
    [[nodiscard]] static constexpr Span<2> flat_box(const Span<2>& box) noexcept { return box; }
    [[nodiscard]] static constexpr i32 depth(Vec<2> /*point*/) noexcept { return 0; }
    [[nodiscard]] static constexpr Vec<3> origin_for(Vec<2> /*point*/, i32 /*depth*/) noexcept { return {}; }
    [[nodiscard]] static constexpr Angle flat_angle(Angle angle, Vec<3> /*axis*/) noexcept { return angle; }
};

template <>
class PlaneFrame<3> {
public:
    constexpr PlaneFrame(const PatternPlane& plane, Vec<3> origin) noexcept : origin_(fine(origin)) {
        const Frame frame = Frame::along(widened<I128, 3>(plane.right), widened<I128, 3>(plane.down));
        right_ = heading_of(frame.forward);
        down_ = heading_of(frame.up);
        normal_ = heading_of(frame.side);
    }

    [[nodiscard]] constexpr Fine<2> flat_vector(const Fine<3>& vector) const noexcept {
        return {component(vector, right_).raw(), component(vector, down_).raw()};
    }
    [[nodiscard]] constexpr Fine<3> vector(const Fine<2>& flat) const noexcept {
        return make_axes<3>(
            [&](std::size_t k) { return capped(rescaled(product(right_[k], flat[0]) + product(down_[k], flat[1]))); });
    }
    [[nodiscard]] constexpr Fine<2> flat_point(const Fine<3>& point) const noexcept {
        return flat_vector(plus(point, origin_, -1));
    }
    [[nodiscard]] constexpr Fine<3> point(const Fine<2>& flat) const noexcept { return plus(origin_, vector(flat)); }
    [[nodiscard]] constexpr Vec<2> flat_point(Vec<3> whole_point) const noexcept {
        return whole(flat_point(fine(whole_point)));
    }
    [[nodiscard]] constexpr Vec<3> point(Vec<2> flat) const noexcept { return whole(point(fine(flat))); }

    /// The box round the shadow of a box.
    [[nodiscard]] constexpr Span<2> flat_box(const Span<3>& box) const noexcept {
        Span<2> flat = nowhere<2>;
        for (u32 sides = 0; sides < 8; ++sides) {
            const Vec<2> corner =
                flat_point(make_vec<3>([&](std::size_t k) { return (sides >> k & 1) != 0 ? box.max[k] : box.min[k]; }));
            flat = hull(flat, {corner, corner});
        }
        return flat.empty() ? flat.grown(1) : flat;
    }

    /// How far a point is from the plane.
    [[nodiscard]] constexpr i32 depth(Vec<3> whole_point) const noexcept {
        return component(plus(fine(whole_point), origin_, -1), normal_).round();
    }
    /// The origin once the plane has moved along its normal, to have a point at this depth.
    [[nodiscard]] constexpr Vec<3> origin_for(Vec<3> whole_point, i32 wanted) const noexcept {
        const i64 error = i64{depth(whole_point)} - wanted;
        return whole(origin_) + whole_along(normal_, saturate(error));
    }

    /// A turn counts only if its axis is within 60 degrees of the normal.
    [[nodiscard]] constexpr Angle flat_angle(Angle angle, Vec<3> axis) const noexcept {
        const i64 cosine =
            component(heading_of(widened<i64, 3>(axis == Vec<3>{} ? Vec<3>{0, 0, 1} : axis)), normal_).raw();
        return cosine >= heading_one / 2 ? angle : cosine <= -heading_one / 2 ? -(angle % full_turn) : 0;
    }

private:
    Fine<3> origin_, right_, down_, normal_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
