// Meshes for tests and benchmarks.
#pragma once

#include <salvo/world.hpp>

#include <vector>

namespace test {

inline const salvo::WorldSettings<3> boundless{.capacity = 512, .bounds = salvo::Span<3>{}.grown(INT32_MAX)};

inline salvo::Vec<3> within(salvo::Rng& rng, salvo::i32 reach) {
    return {rng.range(-reach, reach), rng.range(-reach, reach), rng.range(-reach, reach)};
}

inline std::vector<salvo::StrikeEvent<3>> cast(const salvo::World<3>& world, const salvo::Shot<3>& shot) {
    std::vector<salvo::StrikeEvent<3>> strikes;
    world.cast(shot, strikes);
    return strikes;
}

struct Mesh {
    std::vector<salvo::Vec<3>> corners;
    std::vector<salvo::u32> triangles;

    /// Adds a closed box whose faces are wound to point out.
    Mesh& add_box(const salvo::Span<3>& box) {
        const auto first = static_cast<salvo::u32>(corners.size());
        for (int i = 0; i < 8; ++i)
            corners.push_back(
                {(i & 1 ? box.max : box.min).x, (i & 2 ? box.max : box.min).y, (i & 4 ? box.max : box.min).z});
        for (const salvo::u32 corner : {0U, 2U, 1U, 1U, 2U, 3U, 4U, 5U, 6U, 5U, 7U, 6U, 0U, 1U, 4U, 1U, 5U, 4U,
                                        2U, 6U, 3U, 3U, 6U, 7U, 0U, 4U, 2U, 2U, 4U, 6U, 1U, 3U, 5U, 3U, 7U, 5U})
            triangles.push_back(first + corner);
        return *this;
    }

    /// Adds a square of `cells` cells each way from the origin, whose heights are `height(x, y)`.
    Mesh& add_ground(salvo::i32 cells, salvo::i32 spacing, auto height) {
        const auto first = static_cast<salvo::u32>(corners.size()), side = static_cast<salvo::u32>(cells + 1);
        for (salvo::i32 y = 0; y <= cells; ++y) {
            for (salvo::i32 x = 0; x <= cells; ++x) {
                const auto at = static_cast<salvo::u32>(corners.size());
                corners.push_back({x * spacing, y * spacing, height(x, y)});
                if (at - first < side * (side - 1) && x < cells)
                    triangles.insert(triangles.end(), {at, at + 1, at + side + 1, at, at + side + 1, at + side});
            }
        }
        return *this;
    }

    salvo::Result<salvo::u32> add_to(salvo::World<3>& world, const salvo::MeshSettings& settings = {}) const {
        return world.add_mesh(corners, triangles, settings);
    }
};

}  // namespace test
