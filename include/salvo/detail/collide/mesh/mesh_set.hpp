// Makes the triangles of meshes and height maps, and finds them again.
//
// They lie in a few groups, each with one Bvh and less than half the size of the one before. A new mesh is merged with
// the groups that it rivals, so that a thousand props are neither a thousand trees to search nor one to build each
// time.
#pragma once

#include "../../../sim/rng.hpp"
#include "../../../world/level.hpp"
#include "../../text/warnings.hpp"
#include "../narrow/shapes.hpp"
#include "bvh.hpp"
#include "meshes.hpp"

#include <memory>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

inline constexpr u32 most_triangles = u32{1} << 24;

struct alignas(64) MeshTriangle {
    TargetShape<3> shape;  ///< It is measured from its first corner.
    Vec<3> corner;
    u32 layers;  ///< One of no area has none.
    u8 material, role;
};

/// The triangles of one mesh, as they are checked and made.
class MeshMaker {
public:
    explicit MeshMaker(const MeshSettings& settings) noexcept : settings_(settings) {}

    bool take(std::span<const Vec<3>> corners, std::span<const u32> indices, u32 room) {
        if (indices.size() % 3 != 0)
            return fault("there are ", indices.size(), " indices, and each triangle takes three");
        if (!begin(indices.size() / 3, room)) return false;
        for (std::size_t i = 0; i < indices.size(); ++i)
            if (indices[i] >= corners.size())
                return fault("triangle ", i / 3, " has the index ", indices[i], ", and there are ", corners.size(),
                             " corners");
        for (std::size_t i = 0; i < indices.size(); i += 3)
            if (!add(corners[indices[i]], corners[indices[i + 1]], corners[indices[i + 2]])) return false;
        return true;
    }

    bool take(const HeightMap& map, u32 room) {
        if (map.count.x < 2 || map.count.y < 2) return fault("a height map has at least 2 points along each axis");
        if (map.spacing.x < 1 || map.spacing.y < 1) return fault("a height map's spacing is at least 1");
        if (const auto points = static_cast<u64>(i64{map.count.x} * map.count.y); points != map.heights.size())
            return fault("the height map has ", points, " points, and there are ", map.heights.size(), " heights");
        if (!begin(static_cast<u64>(2 * i64{map.count.x - 1} * (map.count.y - 1)), room)) return false;

        bool fits = true;
        const auto point = [&](i64 x, i64 y) {
            Fine<3> offset{x * map.spacing.x, y * map.spacing.y,
                           map.heights[static_cast<std::size_t>(y * map.count.x + x)]};
            if (map.y_up) std::swap(offset[1], offset[2]);
            return make_vec<3>([&](std::size_t k) {
                const i64 exact = map.origin[k] + offset[k];
                fits &= exact == saturate(exact);
                return saturate(exact);
            });
        };
        for (i32 y = 0; y + 1 < map.count.y; ++y) {
            for (i32 x = 0; x + 1 < map.count.x; ++x) {
                Vec<3> ends[] = {point(x, y), point(x + 1, y + 1)};
                const Vec<3> along_x = point(x + 1, y), along_y = point(x, y + 1);
                if (!fits) return fault("the height map leaves the 32-bit range");
                if (map.y_up) std::swap(ends[0], ends[1]);  // so that it faces up either way
                if (!add(ends[0], along_x, ends[1]) || !add(ends[0], ends[1], along_y)) return false;
            }
        }
        return true;
    }

    std::vector<MeshTriangle> triangles;
    Fault fault;
    std::vector<std::string> warnings;

private:
    bool begin(u64 count, u32 room) {
        if (count > room) return fault("a world's meshes have at most ", most_triangles, " triangles in all");
        for (const std::size_t given : {settings_.triangle_layers.size(), settings_.triangle_materials.size()})
            if (given != 0 && given != count)
                return fault("there are ", count, " triangles, and layers or materials for ", given);
        if (static_cast<u32>(settings_.role) > static_cast<u32>(Role::shield)) return fault("there is no such role");
        triangles.reserve(static_cast<std::size_t>(count));
        return true;
    }

    bool add(Vec<3> a, Vec<3> b, Vec<3> c) {
        const std::size_t index = triangles.size();
        for (const Vec<3> edge : {b - a, c - b, a - c})
            if (!on_all_axes<3>([&](std::size_t k) { return magnitude(edge[k]) < u64{longest_edge}; }))
                return fault("triangle ", index, " is ", longest_edge, " units wide or more; divide it");
        MeshTriangle made{{},
                          a,
                          settings_.triangle_layers.empty() ? settings_.layers : settings_.triangle_layers[index],
                          settings_.triangle_materials.empty() ? settings_.material
                                                               : settings_.triangle_materials[index],
                          static_cast<u8>(settings_.role)};
        made.shape.kind_ = TargetShape<3>::Kind::polygon;
        made.shape.count_ = 3;
        made.shape.points_ = {Vec<3>{}, b - a, c - a};
        if (is_zero(small_cross(widened<i64, 3>(b - a), widened<i64, 3>(c - a)))) {
            made.layers = 0;
            if (flat_++ == 0) first_flat_ = index;
            warnings = {words("triangle ", first_flat_, " has no area, and is skipped",
                              flat_ == 1 ? "" : words(", as are ", flat_ - 1, " more"))};
        }
        triangles.push_back(made);
        return true;
    }

    const MeshSettings& settings_;
    std::size_t flat_ = 0, first_flat_ = 0;
};

class MeshSet final : public Meshes {
public:
    /// Replaces `meshes`, which may be null, with those and one more, and gives that one's number. The level has been
    /// scrolled by `offset`.
    static Result<u32> add(std::shared_ptr<const Meshes>& meshes, Vec<3> offset, const MeshSettings& settings,
                           const auto&... source) {
        const auto more = std::make_shared<MeshSet>(meshes ? static_cast<const MeshSet&>(*meshes) : MeshSet());
        MeshMaker maker(settings);
        if (!maker.take(source..., most_triangles - more->triangles)) return Error{maker.fault.text()};
        Result<u32> number = more->count;
        Warnings::attach(maker.warnings, number);
        more->append(std::move(maker.triangles));
        if (!more->fits_at(offset)) return Error{"the level is scrolled so far that it would leave the 32-bit range"};
        meshes = more;
        return number;
    }

    [[nodiscard]] TargetView<3> triangle(u32 number) const noexcept override {
        const Group& group = group_of(number);
        return view_of(group.triangles[number - group.starts[0]]);
    }

    [[nodiscard]] TrianglePlace place_of(u32 number) const noexcept override {
        const Group& group = group_of(number);
        const auto start = std::upper_bound(group.starts.begin(), group.starts.end(), number) - 1;
        return {group.first_mesh + static_cast<u32>(start - group.starts.begin()), number - *start};
    }

    void each_in(const Span<3>& box, u32 layers, Visitor visit) const override {
        const auto visit_all = [&](u32 number) {
            visit(number);
            return true;
        };
        for (const auto& group : groups_) group->tree.each_in(box, layers, visit_all);
    }

    [[nodiscard]] bool is_crowded(const Span<3>& box) const noexcept override {
        constexpr u32 few = 16;
        u32 found = 0;
        for (const auto& group : groups_) group->tree.each_in(box, all_layers, [&](u32) { return ++found <= few; });
        return found > few;
    }

    void each_along(const SweptShot<3>& shot, Time from, Time until, Visitor visit) const override {
        BvhRay ray(shot, hull);
        ray.from = static_cast<float>(from.num) / static_cast<float>(from.den);
        ray.until = lesser(static_cast<float>(until.num) / static_cast<float>(until.den), ray.until);
        for (const auto& group : groups_) group->tree.each_along(ray, shot.layers, visit);
    }

    [[nodiscard]] FirstTriangles first_met(const SweptShot<3>& shot) const noexcept override {
        FirstTriangles first;
        BvhRay ray(shot, hull);
        for (const auto& group : groups_) {
            group->tree.each_along(ray, shot.layers, [&](u32 number) {
                const std::optional<Touch<3>> met =
                    touch_convex(shot, view_of(group->triangles[number - group->starts[0]]), shot.radius);
                if (!met || met->time.num > first.time) return;
                if (std::exchange(first.time, met->time.num) != met->time.num) first.count = 0;
                if (first.count++ < FirstTriangles::most) first.numbers[first.count - 1] = number;
                ray.until = static_cast<float>(first.time) / static_cast<float>(fine_one);
            });
        }
        return first;
    }

private:
    struct Group {
        u32 first_mesh = 0;
        std::vector<u32> starts{};  ///< The number of each mesh's first triangle.
        std::vector<MeshTriangle> triangles{};
        Bvh tree{};

        [[nodiscard]] std::size_t weight() const noexcept { return triangles.size() + starts.size(); }
    };

    [[nodiscard]] static TargetView<3> view_of(const MeshTriangle& triangle) noexcept {
        static constexpr auto surfaces = [] {
            std::array<SurfaceRules<3>, UINT8_MAX + 1> all{};
            for (std::size_t i = 0; i < all.size(); ++i) all[i].material = static_cast<u8>(i);
            return all;
        }();
        return {.box = {triangle.corner, triangle.corner},
                .layers = triangle.layers,
                .role = static_cast<Role>(triangle.role),
                .shape = &triangle.shape,
                .surface = triangle.material != 0 ? &surfaces[triangle.material] : nullptr};
    }

    [[nodiscard]] static Span<3> box_of(const MeshTriangle& triangle) noexcept {
        Span<3> box = nowhere<3>;
        for (const Vec<3> point : triangle.shape.points())
            box = detail::hull(box, {triangle.corner + point, triangle.corner + point});
        return box;
    }

    [[nodiscard]] const Group& group_of(u32 number) const noexcept {
        std::size_t index = 0;
        while (number - groups_[index]->starts[0] >= groups_[index]->triangles.size()) ++index;
        return *groups_[index];
    }

    void note(const MeshTriangle& triangle) noexcept {
        const auto mix = [&](u64 value) { fingerprint = mix64(fingerprint ^ value); };
        for (const Vec<3> point : triangle.shape.points())
            for (std::size_t k = 0; k < 3; ++k) mix(static_cast<u32>(triangle.corner[k] + point[k]));
        mix(u64{triangle.layers} << 16 | u64{triangle.material} << 8 | triangle.role);
        const Span<3> box = box_of(triangle);
        hull = detail::hull(hull, box);
        for (std::size_t k = 0; k < 3; ++k) widths_ += i64{box.max[k]} - box.min[k];
    }

    SALVO_NOINLINE void append(std::vector<MeshTriangle> added) {
        fingerprint = mix64(fingerprint + added.size() + 1);
        for (const MeshTriangle& triangle : added) note(triangle);
        Group group{count++, {triangles}, std::move(added)};
        triangles += static_cast<u32>(group.triangles.size());
        cell_size = widths_ / (2 * i64{triangles} + 1) + 1;

        for (; !groups_.empty() && groups_.back()->weight() < 2 * group.weight(); groups_.pop_back()) {
            const Group& before = *groups_.back();
            group.first_mesh = before.first_mesh;
            group.starts.insert(group.starts.begin(), before.starts.begin(), before.starts.end());
            group.triangles.insert(group.triangles.begin(), before.triangles.begin(), before.triangles.end());
        }
        std::vector<Bvh::Item> items;
        items.reserve(group.triangles.size());
        for (u32 i = 0; i < group.triangles.size(); ++i)
            if (const MeshTriangle& triangle = group.triangles[i]; triangle.layers != 0)
                items.push_back({box_of(triangle), triangle.layers, group.starts[0] + i});
        group.tree = Bvh(items);
        groups_.push_back(std::make_shared<const Group>(std::move(group)));
    }

    std::vector<std::shared_ptr<const Group>> groups_;
    i64 widths_ = 0;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
