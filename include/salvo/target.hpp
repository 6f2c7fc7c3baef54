// What a shot can hit, when a plain box is not enough.
#pragma once

#include "detail/core/parameters.hpp"
#include "detail/math/polygon.hpp"
#include "facing.hpp"
#include "result.hpp"
#include "shot.hpp"
#include "span.hpp"

#include <optional>
#include <span>

namespace salvo {
inline namespace SALVO_ABI {

/// What a strike does to the shot.
enum class Role {
    body,    ///< The shot loses one pierce, or ends if it has none.
    wall,    ///< The shot bounces if it can, and otherwise ends whatever its pierce.
    sensor,  ///< The strike is reported and costs the shot nothing, as for a graze or a trigger zone.
    /// Any shot is reflected, at no cost, and the target's `key` becomes its owner if there is one. To a beam, a cast
    /// and a query it is a wall.
    shield,
};

template <std::size_t N>
struct Target;

namespace detail {
class MeshMaker;
}  // namespace detail

/// A shape at any angle, as `Target::capsule`, `Target::turned_box` and `Target::polygon` make it. Its points are
/// measured from the target's `box`, so moving that moves the shape.
template <std::size_t N>
class TargetShape {
public:
    /// What its points mean.
    enum class Kind : u32 {
        line,     ///< They are the two ends of a line.
        box,      ///< There is one for each axis, from the centre of a box to the middle of a face.
        polygon,  ///< They are the corners of a convex polygon, in the order that turns from +x toward +y.
    };

    /// A line of no length.
    constexpr TargetShape() noexcept = default;

    /// Which kind of shape it is.
    [[nodiscard]] constexpr Kind kind() const noexcept { return kind_; }
    /// Its points. The list lives as long as the shape.
    [[nodiscard]] constexpr std::span<const Vec<N>> points() const noexcept { return {points_.data(), count_}; }

    friend constexpr bool operator==(const TargetShape&, const TargetShape&) = default;

private:
    friend struct Target<N>;
    friend struct detail::Access;
    friend class detail::MeshMaker;

    Kind kind_ = Kind::line;
    u32 count_ = 2;
    std::array<Vec<N>, N == 2 ? detail::most_corners : 3> points_{};
};

/// What more a target does to the shots that meet it.
template <std::size_t N>
struct SurfaceRules {
    /// Unless this is zero, it is met only on the faces that point this way, and shots come through from the other
    /// side. With y down, a platform has `{0, -1}`.
    Vec<N> one_way{};
    std::optional<u32> gives_layers{};  ///< With a value, a shot that bounces off it takes these `layers`.
    std::uint8_t material =
        0;  ///< What it is made of. A World's strikes give it back, and `set_material` gives it rules.

    friend constexpr bool operator==(const SurfaceRules&, const SurfaceRules&) = default;
};

/// Something that shots can strike: a box, or a shape at any angle. A radius rounds either of them.
template <std::size_t N>
struct Target {
    Span<N> box{};             ///< Where it is now. For a round shape this is the core, which may be a point or a line.
    i32 radius = 0;            ///< How far it reaches beyond `box`. A negative one counts as 0.
    Vec<N> moved{};            ///< How far it moved during this tick, to arrive at `box`.
    u32 layers = all_layers;   ///< It meets only shots whose `layers` share a bit with these.
    std::optional<u32> key{};  ///< Who it is, to `once`, `rehit` and `owner`. With no key, the first two use its index.
    Role role = Role::body;    ///< What a strike on it does to the shot.
    /// With a value, the core is this shape placed at every point of `box`, which is usually a single point.
    std::optional<TargetShape<N>> shape{};
    SurfaceRules<N> surface{};  ///< Its material, and whether it is one-way or turns shots to its own side.

    /// Makes a circle or a sphere that is a still body on every layer.
    [[nodiscard]] static constexpr Target ball(Vec<N> center, i32 radius) noexcept {
        return {{center, center}, radius};
    }

    /// Makes a still body of all that is within `radius` of the line from `a` to `b`. With a radius of 0 it is a wall
    /// of no thickness, which still stops every shot. Its `box` is the middle of the line.
    [[nodiscard]] static constexpr Target capsule(Vec<N> a, Vec<N> b, i32 radius) noexcept {
        const Vec<N> middle = detail::middle_of(a, b);
        Target target = ball(middle, radius);
        target.shape.emplace().points_ = {a - middle, b - middle};
        return target;
    }

    /// Makes a still body that is a box of size `2 * half`, turned about its centre by an angle or along a direction.
    /// The vector to each face is rounded to whole units. A negative half counts as 0. Its `box` is the centre.
    [[nodiscard]] static constexpr Target turned_box(Vec<N> center, Vec<N> half, const Facing<N>& facing,
                                                     i32 radius = 0) noexcept {
        Target target = ball(center, radius);
        TargetShape<N>& box_shape = target.shape.emplace();
        box_shape.kind_ = TargetShape<N>::Kind::box;
        box_shape.count_ = N;
        for (std::size_t k = 0; k < N; ++k) {
            Vec<N>& to_face = box_shape.points_[k];
            to_face[k] = detail::greater(half[k], 0);
            if (facing.turns_) to_face = facing.slot({}, to_face, 1, 1);
        }
        return target;
    }

    /// Makes a still body that is a convex polygon of 3 to 8 corners, given in order either way round. Any other list
    /// gives an Error that names the cause. Its `box` is the middle of the box around the corners. It is 2D only.
    static Result<Target> polygon(detail::Items<Vec<N>> corners, i32 radius = 0)
        requires(N == 2)
    {
        if (const char* const fault = detail::polygon_fault(corners)) return Error{fault};
        Span<N> around{corners[0], corners[0]};
        for (const Vec<N> corner : corners) around = detail::hull(around, {corner, corner});
        Target target = ball(detail::middle_of(around.min, around.max), radius);
        TargetShape<N>& outline = target.shape.emplace();
        outline.kind_ = TargetShape<N>::Kind::polygon;
        outline.count_ = static_cast<u32>(corners.size());
        const bool reversed = detail::winding_of(corners) < 0;
        for (std::size_t i = 0; i < corners.size(); ++i)
            outline.points_[i] = corners[reversed ? corners.size() - 1 - i : i] - target.box.min;
        return target;
    }

    friend constexpr bool operator==(const Target&, const Target&) = default;
};

/// Where a step first meets a game's own geometry, as the function of `Scene::set_terrain` gives it.
template <std::size_t N>
struct TerrainHit {
    Fixed time{};                   ///< The fraction of the step. It is kept from 0 to 1.
    std::array<Fixed, N> normal{};  ///< A vector out of the surface, of any length. Zero counts as +x.

    friend constexpr bool operator==(const TerrainHit&, const TerrainHit&) = default;
};

}  // namespace SALVO_ABI
}  // namespace salvo
