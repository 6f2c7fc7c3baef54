// All of a pooled shot that can strike in this tick: the shot itself, with its trail, or else its beam.
#pragma once

#include "../../core/sort.hpp"
#include "../../step/pool_state.hpp"
#include "beam.hpp"
#include "course.hpp"

#include <algorithm>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A target to test a laser against, among the walls that may stop it.
template <std::size_t N>
struct LaserTest {
    u32 index;
    const TargetView<N>& target;
    std::optional<Sweep> sweep;
    WallTest<N> meets_wall{};
};

/// It points into the pool, so it must not outlive a change to that.
template <std::size_t N>
class Hitbox {
public:
    SALVO_INLINE Hitbox(const PoolState<N>& pool, u32 slot) noexcept : id_(pool.ids().id(slot)) {
        const ShotColumns<N>& columns = pool.columns();
        shot_.from = columns.prev(slot);
        shot_.to = columns.pos(slot);
        if (!columns.records[slot].has_extra) {
            shot_.half = columns.half(slot);
            return;
        }
        const Extra<N>& extra = columns.extras[slot];
        shot_.half = extra.half;
        shot_.radius = extra.radius;
        shot_.layers = extra.layers;
        if (extra.length != 0 || extra.laser || extra.rare) read_rare_parts(pool, slot);
    }

    [[nodiscard]] ShotId id() const noexcept { return id_; }
    /// The shot's own step, or for a beam the ray from its origin to its tip.
    [[nodiscard]] const SweptShot<N>& swept() const noexcept { return shot_; }
    [[nodiscard]] bool is_laser() const noexcept { return laser_ != nullptr; }
    [[nodiscard]] bool is_beam() const noexcept { return laser_ != nullptr && laser_->beam; }
    void meet_all_layers() noexcept { shot_.layers = all_layers; }

    /// Has it outlive changes to the pool, by copying what it points to. Both lists must have room already.
    void detach(Scratch<Laser<N>>& lasers, Scratch<Vec<N>>& points) {
        if (laser_ == nullptr) return;
        lasers.push(*laser_);
        laser_ = &lasers.all().back();
        Vec<N>* const first = points.extend(points_.size());
        points_ = {first, std::copy(points_.begin(), points_.end(), first)};
    }

    /// Its first contact with the target of this index, if they meet.
    [[nodiscard]] SALVO_INLINE std::optional<Contact<N>> contact(u32 index, const TargetView<N>& target,
                                                                 std::optional<Sweep> sweep) const noexcept {
        if (laser_ == nullptr) return contact_between(id_, shot_, index, target, sweep);
        return code_->laser_contact(*this, {index, target, sweep});
    }

    /// Adds its first contact with an item of a source of targets, which may be the terrain, if they meet.
    template <class Targets>
    SALVO_INLINE void add_contact(u32 index, const TargetView<N>& target, const Targets& targets,
                                  std::optional<Sweep> sweep, Scratch<Contact<N>>& out) const {
        if constexpr (HasTerrain<Targets>) {
            if (index == targets.terrain_index()) {
                if (const std::optional<Touch<N>> met = meets_walls() ? targets.terrain().touch(shot_) : std::nullopt)
                    out.push({id_, index, Role::wall, {}, *met, shot_, part()});
                return;
            }
        }
        if (laser_ == nullptr) return add_contact_between(id_, shot_, index, target, sweep, out);
        std::optional<u32> likely;
        const auto meets_wall = [&](const SweptShot<N>& ray, Time limit, Time ago) {
            return meets_wall_before(targets, ray, limit, ago, likely);
        };
        LaserTest<N> test{index, target, sweep};
        if constexpr (!PlainBoxes<Targets, N>)
            if (is_beam()) test.meets_wall = WallTest<N>(&meets_wall);
        if (const std::optional<Contact<N>> met = code_->laser_contact(*this, test)) out.push(*met);
    }

    /// Whether any of it is in an area now.
    [[nodiscard]] bool overlaps(TargetView<N> area) const noexcept {
        area.moved = {};
        area.key = {};
        if (is_beam()) return lying_on(shot_, area).has_value();
        return overlap(shot_, area) || any_segment_near(area, 0, points_.size(),
                                                        [&](std::size_t i) { return overlap(trail_segment(i), area); });
    }

    /// A beam's BeamPoints, or the ends of a trail's segments.
    [[nodiscard]] std::span<const Vec<N>> points() const noexcept { return points_; }
    [[nodiscard]] bool meets_walls() const noexcept { return !is_beam() || (stops_at_walls_ && !points_.empty()); }

    /// The box around the line of a trail's segment.
    [[nodiscard]] SALVO_INLINE Span<N> segment_box(std::size_t i) const noexcept {
        const auto [newer, older] = segment_ends(i);
        return hull(Span<N>{newer, newer}, {older, older});
    }
    /// Grows a box by the width of a trail, and a little for rounding.
    [[nodiscard]] Span<N> widened_by_trail(const Span<N>& box) const noexcept {
        return box.grown(shot_.half).grown(shot_.radius).grown(3);
    }

    /// Whether `test(i)` holds for any of a run of a trail's segments. It asks in order, of those near the target.
    bool any_segment_near(const TargetView<N>& target, std::size_t first, std::size_t end, auto test) const {
        if (first >= end) return false;
        const Span<N> reach = widened_by_trail(target.turning != nullptr ? target.turning->reach : reach_of(target));
        for (std::size_t i = first; i < end; ++i) {
            const Span<N> box = segment_box(i);
            const bool is_near =
                on_all_axes<N>([&](std::size_t k) { return box.min[k] <= reach.max[k] && box.max[k] >= reach.min[k]; });
            if (is_near && test(i)) return true;
        }
        return false;
    }

    /// For a laser.
    [[nodiscard]] std::optional<Contact<N>> contact(const LaserTest<N>& test) const {
        return is_beam() ? beam_contact(test) : trail_contact(test.index, test.target, test.sweep);
    }

private:
    SALVO_NOINLINE void read_rare_parts(const PoolState<N>& pool, u32 slot) noexcept {
        const ShotColumns<N>& columns = pool.columns();
        shot_.spared = columns.extras.rare(slot).spared();
        if (columns.extras[slot].laser) {
            code_ = &pool.code();
            laser_ = &columns.lasers[slot];
            points_ = columns.lasers.points(slot);
            stops_at_walls_ =
                laser_->beam && (laser_->beam->stops_at_walls || (code_->in_world && pool.bounces(slot) != 0));
        }
        if (!is_beam()) {
            if (const i32 length = columns.extras[slot].length) shot_.lengthen(pool.heading(slot), length);
        } else {
            // Until a step has placed it, it is only its origin.
            shot_.from = points_.empty() ? shot_.to : points_[beam_origin];
            if (!points_.empty()) shot_.to = points_[beam_tip];
            shot_.radius = laser_->beam_radius(shot_.radius, columns.life(slot));
        }
    }

    [[nodiscard]] Part part() const noexcept {
        return !is_beam() ? Part::shot : laser_->warns() ? Part::warning_beam : Part::beam;
    }

    [[nodiscard]] SALVO_INLINE std::pair<Vec<N>, Vec<N>> segment_ends(std::size_t i) const noexcept {
        const Vec<N> newer = i == 0 ? shot_.to : points_[i - 1];
        return {newer, laser_->line_start(newer, points_, i)};
    }

    /// The piece of the trail that leads up to one of its points, as a long shot that stands still.
    [[nodiscard]] SweptShot<N> trail_segment(std::size_t i) const noexcept {
        const auto [newer, older] = segment_ends(i);
        const Vec<N> middle = middle_of(newer, older);
        return {middle, middle, shot_.half, shot_.radius, shot_.layers, older - middle, newer - middle, shot_.spared};
    }

    /// Only the head meets walls. The piece behind the head is where the head has been, so it gives way to the head.
    [[nodiscard]] std::optional<Contact<N>> trail_contact(u32 index, const TargetView<N>& target,
                                                          std::optional<Sweep> sweep) const noexcept {
        std::optional<Contact<N>> first = contact_between(id_, shot_, index, target, sweep);
        const auto is_settled = [&] { return first && first->touch.inside; };
        if (is_solid(target.role) || is_settled()) return first;
        any_segment_near(target, first ? 1 : 0, points_.size(), [&](std::size_t i) {
            const std::optional<Contact<N>> next = contact_between(id_, trail_segment(i), index, target);
            if (next && (!first || next->touch.time < first->touch.time)) first = next;
            return is_settled();
        });
        return first;
    }

    [[nodiscard]] std::optional<Contact<N>> beam_contact(const LaserTest<N>& test) const {
        const TargetView<N>& target = test.target;
        if (points_.empty() || (is_solid(target.role) ? !meets_walls() : laser_->warns())) return std::nullopt;
        const SweptBeam<N> beam(shot_, points_);
        const std::optional<Touch<N>> lying = lying_on(shot_, target);
        const bool has_cover = test.meets_wall && stops_at_walls_;
        const bool passed = !is_solid(target.role) && (has_cover || !lying) &&
                            beam.passed(target, has_cover ? test.meets_wall : WallTest<N>{});
        if (!lying && !passed) return std::nullopt;
        return Contact<N>{id_,
                          test.index,
                          target.role,
                          key_of(target.key, test.index),
                          lying ? *lying : beam.beside(target),
                          shot_,
                          has_cover && passed ? Part::passing_beam : part()};
    }

    ShotId id_;
    SweptShot<N> shot_;
    // Only for a laser.
    const OptionalCode<N>* code_ = nullptr;
    const Laser<N>* laser_ = nullptr;
    std::span<const Vec<N>> points_;
    bool stops_at_walls_ = false;
};

/// See OptionalCode.
template <std::size_t N>
std::optional<Contact<N>> laser_contact(const Hitbox<N>& laser, const LaserTest<N>& test) {
    return laser.contact(test);
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template std::optional<Contact<2>> laser_contact(const Hitbox<2>&, const LaserTest<2>&);
SALVO_INSTANTIATE template std::optional<Contact<3>> laser_contact(const Hitbox<3>&, const LaserTest<3>&);
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
