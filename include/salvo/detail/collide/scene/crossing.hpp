// What a shot would pass through if it flew straight on from a strike, and where it would come out.
//
// The way is *blocked* for as long as the shot touches something, or its centre is between the faces of a mesh. Walls
// with no room for it between them are crossed as one. Thickness is measured along the line of its centre.
#pragma once

#include "../../core/sort.hpp"
#include "../narrow/shapes.hpp"
#include "scene_state.hpp"

#include <algorithm>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// It holds only working memory.
template <std::size_t N>
class Crossing {
public:
    /// A part of the way, as raw Fixed fractions of the ray.
    struct Interval {
        i64 in, out;
        u8 material = 0;
        Fixed sheet{};  ///< For a sheet, which has no length along the ray, the thickness that it is crossed by.

        friend bool operator<(const Interval& a, const Interval& b) noexcept { return a.in < b.in; }
    };

    /// `shot` stands at `shot.from`, against the target `struck`, and flies along the heading `way`. Everything counts
    /// as still. It gives the first free place beyond, or nothing if there is none. `sheet_of(material)` is as in
    /// MaterialRules.
    std::optional<Vec<N>> find(const SceneState<N>& scene, SweptShot<N> shot, u32 struck, const Fine<N>& way,
                               FunctionRef<i32(u8)> sheet_of) {
        // With this much to spare, rounding cannot put the real shot back in.
        if (shot.radius != 0) shot.radius = saturate(i64{shot.radius} + 2);
        for (std::size_t k = 0; shot.radius == 0 && k < N; ++k) shot.half[k] = saturate(i64{shot.half[k]} + 2);
        for (int bits = 10; bits <= 30; bits += 4) {
            length_ = i32{1} << bits;
            shot.to = shot.from + whole_along(way, length_);
            gather(scene, shot, struck, way, sheet_of);
            end_ = 0;
            for (const Interval& blocked : blocked_.all())
                if (blocked.in <= end_) end_ = greater(end_, blocked.out);
            if (end_ < fine_one) return shot.place_at({end_, fine_one});
        }
        return std::nullopt;
    }

    /// How much solid the last `find` crossed, of the materials that `counts(material)` passes. Solids that overlap
    /// count once.
    [[nodiscard]] Fixed thickness(auto counts) const {
        Fixed sum;
        i64 covered = 0;
        for (const Interval& solid : solids_.all()) {
            if (solid.in > end_ || !counts(solid.material)) continue;
            const i64 in = greater(solid.in, covered);
            covered = greater(lesser(solid.out, end_), in);
            sum += Fixed::from_raw((covered - in) * length_) + solid.sheet;
        }
        return sum;
    }

    /// Calls `visit(material)` for each piece of that.
    void each_material(auto visit) const {
        for (const Interval& solid : solids_.all())
            if (solid.in <= end_) visit(solid.material);
    }

private:
    /// Where the centre passes through a triangle.
    struct Face {
        i64 time;
        u32 index;
        bool is_front;
        u8 material;
        bool is_double = false;  ///< Whether another lies back to back with it.

        friend bool operator<(const Face& a, const Face& b) noexcept {
            return a.time != b.time ? a.time < b.time : a.index < b.index;
        }
    };

    void gather(const SceneState<N>& scene, const SweptShot<N>& shot, u32 struck, const Fine<N>& way,
                [[maybe_unused]] FunctionRef<i32(u8)> sheet_of) {
        const TargetView<N> first = scene[struck];
        found_.clear();
        scene.walk(shot, [&](const StepPart<N>& part, Time /*end*/) {
            scene.each_in(part, shot.layers, [&](u32 index) { found_.push(index); });
            return true;
        });
        sort_short(found_.all());
        found_.end_at(std::unique(found_.data(), found_.data() + found_.size()));

        blocked_.clear();
        solids_.clear();
        faces_.clear();
        const SweptShot<N> centre{.from = shot.from, .to = shot.to};
        for (const u32 index : found_.all()) {
            TargetView<N> target = scene[index];
            target.moved = {};
            const bool is_alike = is_solid(first.role) ? is_solid(target.role)
                                                       : target.role == first.role && target.key == first.key &&
                                                             (first.key || index >= scene.listed() || index == struck);
            if (!is_alike || !may_meet(shot, target)) continue;
            if (index != struck && is_one_way(target) && !touch_face(shot, target)) continue;
            std::optional<Interval> blocked = interval_in(shot, target, nullptr);
            if (!blocked) continue;
            if (index == struck) blocked->in = 0;
            blocked_.push(*blocked);
            if constexpr (N == 3) {
                if (is_triangle(target)) {
                    add_triangle(centre, target, index, way, sheet_of(material_of(target)));
                    continue;
                }
            }
            if (const std::optional<Interval> solid = interval_in(centre, target, &way)) solids_.push(*solid);
        }
        pair_faces();
        sort_short(blocked_.all());
        sort_short(solids_.all());
    }

    /// When a shot is in a convex target. If it is given the `way` of a shot of no size, it is when the middle of that
    /// is.
    [[nodiscard]] std::optional<Interval> interval_in(SweptShot<N> shot, const TargetView<N>& target,
                                                      const Fine<N>* way) const noexcept {
        const auto time_of = [&](const Touch<N>& met) {
            const i64 time = met.time.nearest(0, fine_one);
            if (way == nullptr || met.inside || target.radius > 0) return time;
            // It fills a unit on each axis, so its corner arrives before its middle.
            Fixed lead;
            for (std::size_t k = 0; k < N; ++k)
                lead += Fixed::from_raw(static_cast<i64>(magnitude(met.normal[k]) >> 29));
            const Fixed approach = Fixed::from_raw(-component(*way, met.normal).raw() >> 28);
            return lesser(time + lesser((lead / greater(approach, Fixed::from_raw(1)) / length_).raw(), fine_one),
                          fine_one);
        };
        const std::optional<Touch<N>> entry = touch(shot, target);
        if (!entry) return std::nullopt;
        const i64 in = time_of(*entry);
        std::swap(shot.from, shot.to);
        const Fine<N> back = way != nullptr ? Fine<N>{} - *way : Fine<N>{};
        if (way != nullptr) way = &back;
        const std::optional<Touch<N>> exit = touch(shot, target);
        return Interval{in, greater(exit ? fine_one - time_of(*exit) : in, in), material_of(target)};
    }

    void add_triangle(const SweptShot<3>& centre, const TargetView<3>& target, u32 index, const Fine<3>& way,
                      i32 sheet) {
        const PlacedTriangle triangle(target, widened<i64, 3>(centre.from));
        const Fine<3> step = widened<i64, 3>(centre.to) - widened<i64, 3>(centre.from), normal = triangle.normal();
        const I128 climb = dot(normal, step);
        if (climb == 0 || !triangle.is_pierced({}, step, true)) return;
        const I128 height = dot(normal, triangle.corners[0]);
        const I128 num = climb.negative() ? -height : height, den(magnitude(climb));
        if (num.negative() || den < num) return;
        const i64 time = nearest_time(num, den).num;
        if (sheet <= 0) return faces_.push({time, index, climb.negative(), material_of(target)});
        const auto square = static_cast<i64>(magnitude(component(way, heading_of(normal)).raw()) >> 28);
        solids_.push({time, time, material_of(target), Fixed{sheet} / Fixed::from_raw(greater<i64>(square, 1))});
    }

    /// The first face leads in, whichever way round its mesh is wound, and so do all that are turned the same way.
    void pair_faces() {
        sort_short(faces_.all());
        const auto add = [&](const Face& entry, i64 out) {
            blocked_.push({entry.time, out});
            solids_.push({entry.time, out, entry.material});
        };
        open_.clear();
        for (std::size_t i = 0; i < faces_.size(); ++i) {
            Face face = faces_[i];
            // Outside a solid, two faces that lie back to back are one that has been given two sides.
            const bool has_pair =
                i + 1 < faces_.size() && faces_[i + 1].time == face.time && faces_[i + 1].is_front != face.is_front;
            if (has_pair && (open_.size() == 0 || open_[0].is_double)) {
                face.is_double = true;
                face.is_front = open_.size() == 0 || !open_[0].is_front;
                ++i;
            }
            if (open_.size() == 0 || face.is_front == open_[0].is_front) {
                open_.push(face);
                continue;
            }
            // Solids may overlap, so it leaves the last that it entered of the same material, if there is one.
            Face* const last = &open_.all().back();
            Face* entry = last;
            while (entry != open_.data() && entry->material != face.material) --entry;
            if (entry->material != face.material) entry = last;
            add(*entry, face.time);
            open_.end_at(std::copy(entry + 1, last + 1, entry));
        }
        for (const Face& entry : open_.all()) add(entry, fine_one);
    }

    Scratch<u32> found_;
    Scratch<Interval> blocked_, solids_;
    Scratch<Face> faces_, open_;
    i32 length_ = 0;
    i64 end_ = 0;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
