// What a World's level is made of: meshes, height maps and materials.
#pragma once

#include "../target.hpp"

#include <cstdint>

namespace salvo {
inline namespace SALVO_ABI {

/// What the triangles of a mesh or a height map are.
struct MeshSettings {
    u32 layers = all_layers;    ///< That of each triangle.
    std::uint8_t material = 0;  ///< That of each triangle.
    Role role = Role::wall;     ///< That of each triangle.
    /// Unless it is empty, it has the layers of each triangle, in place of `layers`.
    std::span<const u32> triangle_layers{};
    /// Unless it is empty, it has the material of each triangle, in place of `material`.
    std::span<const std::uint8_t> triangle_materials{};
};

/// Ground that is given by its height at each point of a grid. A cell is two triangles, which share the edge from its
/// least corner to its greatest. They are numbered by cell, with x changing fastest, and the one toward +x comes first.
struct HeightMap {
    Vec<3> origin{};                 ///< Where the first point would be at a height of 0.
    Vec<2> spacing{};                ///< From one point to the next, along each axis of the grid.
    Vec<2> count{};                  ///< The points along each axis, which are at least 2.
    std::span<const i32> heights{};  ///< One for each point, with x changing fastest.
    bool y_up = false;               ///< Whether heights are along y and the grid along x and z. By default z is up.
};

/// What a material does to the shots that strike it. With the defaults it does nothing, and its strikes are measured.
struct MaterialRules {
    /// With a value, a shot goes through and loses this much speed for each unit of thickness. One that would have none
    /// left is left to the target's role.
    std::optional<Fixed> resistance{};
    /// A shot whose path makes less than this angle with the surface is turned away, unless it has `Motion::bounces`.
    Angle glance = 0;
    Fixed glance_keep = Fixed::ratio(1, 2);  ///< The share of its speed that such a shot keeps, from 0 to 1.
    /// Above 0, each triangle of it is a sheet this thick, such as a pane. Otherwise triangles are the faces of solids.
    i32 sheet = 0;

    friend constexpr bool operator==(const MaterialRules&, const MaterialRules&) = default;
};

}  // namespace SALVO_ABI
}  // namespace salvo
