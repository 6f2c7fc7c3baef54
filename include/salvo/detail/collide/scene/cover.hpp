// Whether any part of a body is exposed to a blast.
//
// The directions from the blast to the body are cut into ever narrower cones, each spanned by N rays. A ray that
// reaches the body settles the question. A cone is dropped if it misses the body, or if one wall stops all of its rays:
// walls are convex, so that wall shades the whole cone.
#pragma once

#include "../narrow/contact.hpp"
#include "scene_state.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
class Cover {
public:
    /// `body` overlaps the blast.
    Cover(const SceneState<N>& scene, Vec<N> center, i32 radius, u32 layers, const TargetView<N>& body) noexcept
        : scene_(scene), body_(body), center_(center), range_(greater(radius, 0)), layers_(layers) {
        body_.moved = {};
    }

    [[nodiscard]] bool exposes() { return reaches_nearest_point() || search(); }

private:
    struct Sightline {
        Fine<N> way;
        Vec<N> end;
        bool meets_body;
        Time limit;  ///< A wall counts if it is met before this.
    };
    using RayCone = std::array<Sightline, N>;

    /// A cone is not cut once it is this many times narrower than the body, which in 2D is never. Terrain and meshes
    /// need not be convex, and a body may poke through a wall between two rays, so those shade only a narrow cone.
    static constexpr i64 most_parts = N == 2 ? INT64_MAX : 128, narrow_parts = N == 2 ? 64 : 32;

    [[nodiscard]] SweptShot<N> shot_to(Vec<N> end) const noexcept {
        return {.from = center_, .to = end, .layers = layers_};
    }

    [[nodiscard]] static i64 gap(Vec<N> a, Vec<N> b) noexcept {
        i64 sum = 0;
        for (std::size_t k = 0; k < N; ++k) sum += static_cast<i64>(magnitude(i64{a[k]} - b[k]));
        return sum;
    }

    [[nodiscard]] Vec<N> nearest_in(const Span<N>& box) const noexcept {
        return make_vec<N>([&](std::size_t k) { return clamped(center_[k], box.min[k], box.max[k]); });
    }

    /// This settles most bodies.
    [[nodiscard]] bool reaches_nearest_point() const {
        Vec<N> nearest = nearest_in(body_.box);
        if (body_.shape != nullptr)
            if (const auto met = touch(SweptShot<N>{.from = center_, .to = center_, .radius = range_}, body_))
                nearest = center_ - whole_along(met->normal, range_);
        const std::optional<Touch<N>> met = touch(shot_to(nearest), body_);
        return !meets_wall_before(scene_, shot_to(nearest), met ? met->time : Time{1, 1});
    }

    [[nodiscard]] Fine<N> offset_of(Vec<N> point) const noexcept {
        return widened<i64, N>(point) - widened<i64, N>(center_);
    }

    /// Every direction to the body passes through a far face of the box around it.
    [[nodiscard]] SALVO_NOINLINE bool search() {
        const Span<N> box = reach_of(body_);
        size_ = gap(box.min, box.max);
        range_ = saturate(lesser<i64>(range_, gap(center_, nearest_in(box)) + size_));
        if (range_ == 0) return false;
        near_side_ = {clamped<i64>(length_of(offset_of(nearest_in(box))).raw(), 1, range_), range_};
        if (is_clear(ray_along(offset_of(middle_of(body_.box.min, body_.box.max))))) return true;

        for (std::size_t face = 0; face < 2 * N; ++face) {
            const std::size_t axis = face / 2;
            const bool high = face % 2 != 0;
            if (high ? center_[axis] >= box.max[axis] : center_[axis] <= box.min[axis]) continue;
            Sightline corners[1U << (N - 1)];
            for (std::size_t i = 0; i < std::size(corners); ++i) {
                const std::size_t sides = i << 1 | std::size_t{high};
                corners[i] = ray_along(offset_of(make_vec<N>(
                    [&](std::size_t k) { return (sides >> (k + N - axis) % N & 1) != 0 ? box.max[k] : box.min[k]; })));
                if (is_clear(corners[i])) return true;
            }
            for (std::size_t first = 0; first + N <= std::size(corners); ++first) {
                RayCone cone;
                for (std::size_t i = 0; i < N; ++i) cone[i] = corners[first + i];
                if (search(cone)) return true;
            }
        }
        return false;
    }

    [[nodiscard]] bool search(const RayCone& cone) const {
        std::size_t widest = 0;
        const auto width_at = [&](std::size_t i) { return gap(cone[i].end, cone[(i + 1) % N].end); };
        for (std::size_t i = 1; i < N; ++i)
            if (width_at(i) > width_at(widest)) widest = i;
        const i64 width = width_at(widest);
        if (width <= greater<i64>(size_ / most_parts, N) || is_shaded(cone, width) || !meets_body(cone, width))
            return false;

        const std::size_t next = (widest + 1) % N;
        const Sightline between = ray_along(cone[widest].way + cone[next].way);
        if (is_clear(between)) return true;
        if (between.end == cone[widest].end || between.end == cone[next].end) return false;
        RayCone first = cone, second = cone;
        first[next] = second[widest] = between;
        return search(first) || search(second);
    }

    [[nodiscard]] Sightline ray_along(const Fine<N>& offset) const noexcept {
        const Fine<N> way = heading_of(offset);
        const Vec<N> end = center_ + whole_along(way, range_);
        const std::optional<Touch<N>> met = touch(shot_to(end), body_);
        return {way, end, met.has_value(), met ? met->time : near_side_};
    }

    [[nodiscard]] bool is_clear(const Sightline& ray) const {
        return ray.meets_body && !meets_wall_before(scene_, shot_to(ray.end), ray.limit);
    }

    [[nodiscard]] bool is_shaded(const RayCone& cone, i64 width) const {
        const bool narrow = width <= size_ / narrow_parts;
        const auto for_all_rays = [&](auto stops) { return std::all_of(cone.begin(), cone.end(), stops); };
        const auto shades = [&](const TargetView<N>& wall) {
            const auto stops_all = [&](bool early) {
                return for_all_rays([&](const Sightline& ray) {
                    return meets_before(shot_to(ray.end), wall, early ? near_side_ : ray.limit);
                });
            };
            return stops_all(false) && (narrow || stops_all(true) || !overlap(wall, body_));
        };
        bool found = narrow && for_all_rays([&](const Sightline& ray) { return meets_ground(ray); });
        each_wall_on(cone[0], [&](u32 index) { return found = found || shades(scene_[index]); });
        if (found || scene_.tiles().size() == 0) return found;
        const std::optional<TargetView<N>> block = block_of_tiles(cone);
        return block && shades(*block);
    }

    /// Whether the terrain or a triangle stops a ray.
    [[nodiscard]] bool meets_ground(const Sightline& ray) const {
        const std::optional<Touch<N>> met = scene_.terrain().touch(shot_to(ray.end));
        bool found = met && met->time < ray.limit;
        if (found || scene_.meshes() == nullptr) return found;
        each_wall_on(ray, [&](u32 index) {
            return found = index >= scene_.first_triangle() && meets_before(shot_to(ray.end), scene_[index], ray.limit);
        });
        return found;
    }

    /// Calls `visit(index)` for the walls near a ray, until it gives true.
    void each_wall_on(const Sightline& ray, auto visit) const {
        bool done = false;
        scene_.walk(shot_to(ray.end), [&](const auto& box, Time end) {
            scene_.each_solid_in(box, layers_,
                                 [&](u32 index) { done = done || (is_solid(scene_[index].role) && visit(index)); });
            return !done && end < ray.limit;
        });
    }

    /// The box around a tile that stops each ray, if whole walls fill it. Else each seam would have to be searched.
    [[nodiscard]] std::optional<TargetView<N>> block_of_tiles(const RayCone& cone) const {
        std::optional<TargetView<N>> block;
        for (const Sightline& ray : cone) {
            std::optional<TargetView<N>> tile;
            each_wall_on(ray, [&](u32 index) {
                if (scene_.cell(index) && scene_[index].surface == nullptr &&
                    meets_before(shot_to(ray.end), scene_[index], ray.limit))
                    tile = scene_[index];
                return tile.has_value();
            });
            if (!tile) return std::nullopt;
            if (block) tile->box = hull(tile->box, block->box);
            block = tile;
        }
        u64 cells = 1;
        for (std::size_t k = 0; k < N; ++k)
            cells *=
                static_cast<u64>((i64{block->box.max[k]} - block->box.min[k]) / scene_.tiles().layout().tile_size[k]);
        scene_.each_solid_in(block->box, layers_, [&](u32 index) {
            const TargetView<N> wall = scene_[index];
            cells -= scene_.cell(index) && is_solid(wall.role) && (wall.layers & layers_) != 0 &&
                     wall.surface == nullptr && wall.box.overlaps(block->box);
        });
        return cells == 0 ? block : std::nullopt;
    }

    /// The end of a cone is round, and stands out from its rays' ends by less than width^2 / (4 * range).
    [[nodiscard]] bool meets_body(const RayCone& cone, i64 width) const noexcept {
        if (std::any_of(cone.begin(), cone.end(), [](const Sightline& ray) { return ray.meets_body; })) return true;
        Fine<N> corners[4];
        for (std::size_t i = 0; i < 4; ++i) corners[i] = widened<i64, N>(i < N ? cone[i].end : center_);
        const i64 half = lesser<i64>(width / 2, range_);
        return overlap_hull(corners, Vec<N>{}, body_, half * half / range_ + 1 + greater(body_.radius, 0));
    }

    const SceneState<N>& scene_;
    TargetView<N> body_;
    Vec<N> center_;
    i32 range_;  ///< The length of a ray.
    u32 layers_;
    i64 size_ = 0;    ///< The body's.
    Time near_side_;  ///< No ray meets the body before this.
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
