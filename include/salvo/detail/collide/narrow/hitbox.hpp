// All of a pooled shot that can strike in this tick: the shot itself, with its trail, or else its beam.
#pragma once

#include "../../step/pool_state.hpp"
#include "contact.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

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
        if (extra.length != 0 || extra.laser) read_rare_parts(pool, slot);
    }

    /// The shot's own step, or for a beam the ray from its origin to its tip.
    [[nodiscard]] const SweptShot<N>& swept() const noexcept { return shot_; }
    [[nodiscard]] bool is_laser() const noexcept { return laser_ != nullptr; }
    [[nodiscard]] bool is_beam() const noexcept { return laser_ != nullptr && laser_->beam; }
    void meet_all_layers() noexcept { shot_.layers = all_layers; }

    /// Its first contact with the target of this index, if they meet.
    [[nodiscard]] SALVO_INLINE std::optional<Contact<N>> contact(u32 index, const TargetView<N>& target,
                                                                 std::optional<Sweep> sweep) const noexcept {
        if (laser_ == nullptr) return contact_between(id_, shot_, index, target, sweep);
        return laser_->beam ? beam_contact(index, target) : trail_contact(index, target, sweep);
    }

    /// Its first contact with an item of a source of targets, which may be the terrain.
    template <class Targets>
    [[nodiscard]] SALVO_INLINE std::optional<Contact<N>> contact(u32 index, const Targets& targets,
                                                                 std::optional<Sweep> sweep) const {
        if constexpr (HasTerrain<Targets>) {
            if (index == targets.terrain_index()) {
                const std::optional<Touch<N>> met = meets_walls() ? targets.terrain().touch(shot_) : std::nullopt;
                if (!met) return std::nullopt;
                return Contact<N>{id_, index, Role::wall, {}, *met, shot_, part()};
            }
        }
        return contact(index, targets[index], sweep);
    }

    /// Whether any of it is in an area now.
    [[nodiscard]] bool overlaps(TargetView<N> area) const noexcept {
        area.moved = {};
        if (is_beam()) return lying_on(area).has_value();
        bool found = overlap(shot_, area);
        for (std::size_t i = 0; !found && i < points_.size(); ++i) found = overlap(trail_segment(i), area);
        return found;
    }

    /// A beam that slants along a wall sweeps over things that are beyond the cut and yet in the open, and others that
    /// are short of the cut and yet behind the wall. This moves each to its own side of the wall, in `own`, which are
    /// the beam's contacts in order.
    template <class Targets>
    SALVO_NOINLINE void sort_out_swept(std::span<Contact<N>> own, const Targets& targets) const {
        const auto is_wall = [](const Contact<N>& contact) { return contact.role == Role::wall; };
        if (std::none_of(own.begin(), own.end(), is_wall)) return;
        for (Contact<N>& swept : own) {
            if (is_wall(swept)) continue;
            const TargetView<N> target = targets[swept.target];
            if (lying_on(target)) continue;
            const Vec<N> middle = middle_of(target.box.min, target.box.max);
            Hitbox sight = ending_at(shot_.from + (middle - shot_.from));
            sight.shot_.half = {};
            sight.shot_.radius = 1;
            const bool hidden = std::any_of(own.begin(), own.end(), [&](const Contact<N>& wall) {
                return is_wall(wall) && sight.contact(wall.target, targets, Sweep::path);
            });
            for (const Contact<N>& wall : own) {
                const bool beyond = wall.touch.time < swept.touch.time;
                if (!is_wall(wall) || (beyond && hidden)) continue;
                const i64 cut = wall.touch.time.nearest(0, fine_one);
                if (cut != 0 && ending_at(wall.place()).swept_over(target)) {
                    if (!(swept.touch.time < wall.touch.time)) swept.touch = facing(middle, {cut - 1, fine_one});
                    break;
                }
                if (!beyond) swept.touch = facing(middle, {lesser(cut + 1, fine_one), fine_one});
            }
        }
        std::sort(own.begin(), own.end());
    }

private:
    SALVO_NOINLINE void read_rare_parts(const PoolState<N>& pool, u32 slot) noexcept {
        const ShotColumns<N>& columns = pool.columns();
        if (columns.extras[slot].laser) {
            laser_ = &columns.lasers[slot];
            points_ = columns.lasers.points(slot);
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

    [[nodiscard]] bool meets_walls() const noexcept {
        return !is_beam() || (laser_->beam->stops_at_walls && !points_.empty());
    }
    [[nodiscard]] Part part() const noexcept {
        return !is_beam() ? Part::shot : laser_->warns() ? Part::warning_beam : Part::beam;
    }

    /// The piece of the trail that leads up to one of its points, as a long shot that stands still.
    [[nodiscard]] SweptShot<N> trail_segment(std::size_t i) const noexcept {
        const Vec<N> newer = i == 0 ? shot_.to : points_[i - 1], middle = middle_of(newer, points_[i]);
        return {middle, middle, shot_.half, shot_.radius, shot_.layers, points_[i] - middle, newer - middle};
    }

    /// Only the head meets walls. The piece behind the head is where the head has been, so it gives way to the head.
    [[nodiscard]] SALVO_NOINLINE std::optional<Contact<N>> trail_contact(u32 index, const TargetView<N>& target,
                                                                         std::optional<Sweep> sweep) const noexcept {
        std::optional<Contact<N>> first = contact_between(id_, shot_, index, target, sweep);
        for (std::size_t i = first ? 1 : 0; target.role != Role::wall && i < points_.size(); ++i) {
            if (first && first->touch.inside) break;
            const std::optional<Contact<N>> next = contact_between(id_, trail_segment(i), index, target);
            if (next && (!first || next->touch.time < first->touch.time)) first = next;
        }
        return first;
    }

    /// A beam's time is how far along it the contact is, so that a wall shields what is behind it.
    [[nodiscard]] SALVO_NOINLINE std::optional<Contact<N>> beam_contact(u32 index,
                                                                        const TargetView<N>& target) const noexcept {
        const bool wall = target.role == Role::wall;
        if (points_.empty() || (shot_.layers & target.layers) == 0) return std::nullopt;
        if (wall ? !meets_walls() : laser_->warns()) return std::nullopt;

        std::optional<Touch<N>> met = lying_on(target);
        if (!met && !wall && swept_over(target)) met = beside(middle_of(target.box.min, target.box.max));
        if (!met) return std::nullopt;
        return Contact<N>{id_, index, target.role, key_of(target.key, index), *met, shot_, part()};
    }

    /// Where the beam, as it is now, meets a target.
    [[nodiscard]] std::optional<Touch<N>> lying_on(TargetView<N> target) const noexcept {
        target.moved = {};
        return touch(shot_, target);
    }

    /// The same beam, with another tip in this tick.
    [[nodiscard]] Hitbox ending_at(Vec<N> tip) const noexcept {
        Hitbox other = *this;
        other.shot_.to = tip;
        return other;
    }

    /// Whether the target is in the hull of the beam's last and present places, as the target saw them.
    [[nodiscard]] bool swept_over(const TargetView<N>& target) const noexcept {
        const Fine<N> moved = widened<i64, N>(target.moved);
        const Fine<N> corners[] = {widened<i64, N>(shot_.from), widened<i64, N>(shot_.to),
                                   widened<i64, N>(points_[last_origin]) + moved,
                                   widened<i64, N>(points_[last_tip]) + moved};
        const i64 radius = i64{shot_.radius} + greater(target.radius, 0);
        // The hull is within `drift` of the present beam, which rules out most targets at far less cost.
        i64 drift = 0;
        for (std::size_t k = 0; k < N; ++k)
            drift += static_cast<i64>(
                greater(magnitude(corners[2][k] - corners[0][k]), magnitude(corners[3][k] - corners[1][k])));
        if (drift == 0 || !has_core(target, radius)) return false;
        if (drift + shot_.radius <= INT32_MAX) {
            SweptShot<N> wide = shot_;
            wide.radius += static_cast<i32>(drift);
            TargetView<N> still = target;
            still.moved = {};
            if (!touch(wide, still)) return false;
        }
        return overlap_hull(corners, shot_.half, target, radius);
    }

    /// The contact with a point that the beam has swept past: it is on the beam, level with that point.
    [[nodiscard]] Touch<N> beside(Vec<N> point) const noexcept {
        const Fine<N> origin = widened<i64, N>(shot_.from), along = widened<i64, N>(shot_.to) - origin;
        const I128 whole_way = dot(along, along), so_far = dot(widened<i64, N>(point) - origin, along);
        Time time;
        if (so_far > 0) time = {static_cast<i64>(quotient(lesser(so_far, whole_way) << 32, whole_way).low()), fine_one};
        return facing(point, time);
    }

    /// A contact at a time along the beam, whose normal points there from `point`.
    [[nodiscard]] Touch<N> facing(Vec<N> point, Time time) const noexcept {
        const Vec<N> place = shot_.place_at(time);
        const auto away = [&](std::size_t k) { return i64{place[k]} - point[k]; };
        return {.time = time, .normal = heading_of(make_axes<N>(away))};
    }

    ShotId id_;
    SweptShot<N> shot_;
    const Laser* laser_ = nullptr;
    std::span<const Vec<N>> points_;
};

/// Puts one shot's contacts in the order in which they are offered.
template <std::size_t N>
void order_contacts(std::span<Contact<N>> own) {
    if (own.size() <= 1) return;
    std::sort(own.begin(), own.end());
    smooth_seams(own);
}

/// Replaces `out` with the contacts among pairs of a slot and a target, in the order in which they are offered.
/// Each slot's pairs are together.
template <std::size_t N, class Targets>
void find_contacts(const PoolState<N>& pool, std::span<const Hit> pairs, const Targets& targets,
                   std::optional<Sweep> sweep, Scratch<Contact<N>>& out) {
    out.clear();
    for (std::size_t i = 0; i < pairs.size();) {
        const u32 slot = pairs[i].a;
        pool.columns().fetch(pairs[lesser(i + 4, pairs.size() - 1)].a);
        const bool harmless = pool.harmless(slot);
        const Hitbox<N> hitbox(pool, slot);
        const std::size_t first = out.size();
        for (; i < pairs.size() && pairs[i].a == slot; ++i) {
            if (harmless) continue;
            if (const auto contact = hitbox.contact(pairs[i].b, targets, sweep)) out.push(*contact);
        }
        order_contacts(out.all().subspan(first));
        if (hitbox.is_beam()) hitbox.sort_out_swept(out.all().subspan(first), targets);
    }
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
