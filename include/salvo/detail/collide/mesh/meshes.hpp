// The meshes of a level, as a scene sees them. Only a game that adds one compiles what is behind this.
#pragma once

#include "../narrow/sweep.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

using Visitor = FunctionRef<void(u32)>;

/// A part of a step, as a walk through a scene gives it. Its triangles are those along the step, which are far fewer
/// than those in its box.
template <std::size_t N>
struct StepPart {
    Span<N> box;
    FunctionRef<void(Visitor)> each_triangle{};  ///< It is null if there are none.
};

/// The triangles that a step meets first.
struct FirstTriangles {
    static constexpr u32 most = 8;

    i64 time = INT64_MAX;  ///< As a raw Fixed.
    u32 count = 0;         ///< If it is past `most`, only so many are listed.
    u32 numbers[most]{};
};

/// Which mesh a triangle is of, and which of that one's it is.
struct TrianglePlace {
    u32 mesh, index;
};

/// It never changes, so copies of a scene share it. Triangles are numbered in the order in which they were given.
class Meshes {
public:
    Meshes() = default;
    Meshes(const Meshes&) = default;
    Meshes& operator=(const Meshes&) = delete;
    virtual ~Meshes() = default;

    [[nodiscard]] virtual TargetView<3> triangle(u32 number) const noexcept = 0;
    [[nodiscard]] virtual TrianglePlace place_of(u32 number) const noexcept = 0;

    // Each of these visits all that share a layer and may be met, and some others.
    virtual void each_in(const Span<3>& box, u32 layers, Visitor visit) const = 0;
    virtual void each_along(const SweptShot<3>& shot, Time from, Time until, Visitor visit) const = 0;

    [[nodiscard]] virtual FirstTriangles first_met(const SweptShot<3>& shot) const noexcept = 0;

    /// Whether a box has more than a few triangles in it.
    [[nodiscard]] virtual bool is_crowded(const Span<3>& box) const noexcept = 0;

    [[nodiscard]] bool fits_at(Vec<3> offset) const noexcept {
        return triangles == 0 || (hull.min + offset - offset == hull.min && hull.max + offset - offset == hull.max);
    }

    u32 count = 0, triangles = 0;
    u64 fingerprint = 0;  ///< A hash of all that can make a difference to a shot.
    Span<3> hull = nowhere<3>;
    i64 cell_size = 1;  ///< About the width of a triangle.
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
