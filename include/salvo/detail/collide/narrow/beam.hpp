// What a beam lies on, and what it has swept over since the last tick.
#pragma once

#include "../../storage/lasers.hpp"
#include "contact.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Where a beam, as a ray from its origin to its tip, meets a target that stands where it is now.
template <std::size_t N>
[[nodiscard]] std::optional<Touch<N>> lying_on(const SweptShot<N>& ray, TargetView<N> target) noexcept {
    target.moved = {};
    return touch(ray, target);
}

/// Whether a step meets a wall before a time. It is null where there are no walls.
template <std::size_t N>
using WallTest = FunctionRef<bool(const SweptShot<N>&, Time)>;

template <std::size_t N>
class SweptBeam {
public:
    /// `points` has each BeamPoint.
    SweptBeam(const SweptShot<N>& ray, std::span<const Vec<N>> points) noexcept : shot_(ray), points_(points) {}

    /// The time is how far along the beam the contact is, so that a wall shields what is behind it.
    [[nodiscard]] std::optional<Touch<N>> meets(const TargetView<N>& target) const noexcept {
        if (!may_meet(shot_, target)) return std::nullopt;
        if (const std::optional<Touch<N>> met = lying_on(shot_, target)) return met;
        if (is_solid(target.role) || !swept_over(target)) return std::nullopt;
        return beside(middle_of(target.box.min, target.box.max));
    }

    /// Whether it came to a target earlier in this tick, with no wall in its way. The walls that cut it now may be
    /// others.
    [[nodiscard]] bool passed_unblocked(const TargetView<N>& target, WallTest<N> meets_wall) const {
        const Vec<N> middle = middle_of(target.box.min, target.box.max);
        const Time level = beside(middle).time;
        const SweptShot<N> then = passing(middle, level, target.moved);
        const std::optional<Touch<N>> met = lying_on(then, target);
        if (met && then.from == shot_.from && then.to == shot_.to) return false;
        return !meets_wall(then, met ? met->time : level);
    }

private:
    /// Where it was a tick ago, as a target that has moved saw it. Once cut, it sweeps only from its last cut place.
    [[nodiscard]] std::pair<Fine<N>, Fine<N>> last_place(Vec<N> moved) const noexcept {
        const Vec<N> tip = points_[points_[beam_tip] == points_[beam_end] ? last_end : last_tip];
        return {widened<i64, N>(points_[last_origin]) + widened<i64, N>(moved),
                widened<i64, N>(tip) + widened<i64, N>(moved)};
    }

    /// The beam at the moment when its point at `level` came nearest to `point`.
    [[nodiscard]] SweptShot<N> passing(Vec<N> point, Time level, Vec<N> moved) const noexcept {
        const std::pair<Fine<N>, Fine<N>> last = last_place(moved);
        const Fine<N> now = widened<i64, N>(shot_.place_at(level));
        const Fine<N> was =
            make_axes<N>([&](std::size_t k) { return level.nearest(last.first[k], last.second[k] - last.first[k]); });
        const Time ago = fraction_along(was - now, widened<i64, N>(point) - now);
        const auto back = [&](Vec<N> from, const Fine<N>& to) {
            return make_vec<N>([&](std::size_t k) { return saturate(ago.nearest(from[k], to[k] - from[k])); });
        };
        SweptShot<N> then = shot_;
        then.from = back(shot_.from, last.first);
        then.to = back(shot_.to, last.second);
        return then;
    }

    /// How far along `way` its nearest point to `offset` is, rounded down to a Fixed.
    [[nodiscard]] static Time fraction_along(const Fine<N>& way, const Fine<N>& offset) noexcept {
        const I128 whole_way = dot(way, way), so_far = dot(offset, way);
        if (!(so_far > 0)) return {};
        return {static_cast<i64>(quotient(lesser(so_far, whole_way) << 32, whole_way).low()), fine_one};
    }

    /// Whether the target is in the hull of the beam's last and present places, as the target saw them.
    [[nodiscard]] bool swept_over(const TargetView<N>& target) const noexcept {
        const std::pair<Fine<N>, Fine<N>> last = last_place(target.moved);
        const Fine<N> corners[] = {widened<i64, N>(shot_.from), widened<i64, N>(shot_.to), last.first, last.second};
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
            if (!lying_on(wide, target)) return false;
        }
        return overlap_hull(corners, shot_.half, target, radius);
    }

    /// The contact with a point that the beam has swept past: it is on the beam, level with that point.
    [[nodiscard]] Touch<N> beside(Vec<N> point) const noexcept {
        const Fine<N> origin = widened<i64, N>(shot_.from);
        const Time time = fraction_along(widened<i64, N>(shot_.to) - origin, widened<i64, N>(point) - origin);
        const Vec<N> place = shot_.place_at(time);
        const auto away = [&](std::size_t k) { return i64{place[k]} - point[k]; };
        return {.time = time, .normal = heading_of(make_axes<N>(away))};
    }

    SweptShot<N> shot_;
    std::span<const Vec<N>> points_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
