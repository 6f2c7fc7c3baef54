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
    return touch_face(ray, target);
}

/// Whether a step meets a wall before a time, with the walls where they were a share of the tick ago. It is null where
/// there are no walls.
template <std::size_t N>
using WallTest = FunctionRef<bool(const SweptShot<N>&, Time limit, Time ago)>;

/// Through a tick, a beam's origin moves in a straight line, and it turns the short way at a steady rate. To find
/// whether that took it over a target, the tick is halved again and again. A part is dropped once the beam at its
/// middle misses the target, though widened by all that it moves in that part.
template <std::size_t N>
class SweptBeam {
public:
    /// `points` has each BeamPoint.
    SweptBeam(const SweptShot<N>& ray, std::span<const Vec<N>> points) noexcept : shot_(ray), points_(points) {}

    /// Whether it came to a target during the tick, at a moment when no wall was in its way. If neither has moved, it
    /// only lies on the target.
    [[nodiscard]] bool passed(const TargetView<N>& target, WallTest<N> meets_wall) const {
        if (!may_meet(shot_, target) || !has_core(target, 1)) return false;
        const Pose before = first_pose(), now = last_pose();
        const i64 drift = drift_of(seen_by(target, before), now);
        if (drift == 0 || !comes_near(now, drift, target)) return false;
        return passed_between(before, now, target, meets_wall);
    }

    /// A cone about its present line, which holds all that `passed` can find.
    struct Cone {
        Fine<N> arm;    ///< From its present origin.
        Fine<N> width;  ///< What it adds to the beam's own, at the origin.
        i64 spread;     ///< What it adds to that by the end of the arm.
        bool is_still;
    };

    [[nodiscard]] Cone cone() const noexcept {
        const Pose before = first_pose(), now = last_pose();
        const bool is_still = drift_of(before, now) == 0;
        // Each halving of the tick rounds a pose to whole units.
        const Fine<N> width = make_axes<N>([&](std::size_t k) {
            return static_cast<i64>(magnitude(before.origin[k] - now.origin[k])) + (is_still ? 2 : 32);
        });
        if (is_still || size_of(before.arm) == 0) return {now.arm, width, 0, is_still};
        if (size_of(now.arm) == 0) return {before.arm, width, 0, false};
        const i64 length = greater(length_of(before.arm), length_of(now.arm)).raw() + 2;
        const Fine<N> arm = along(heading_of(now.arm), length);
        return {arm, width, size_of(arm - along(heading_of(before.arm), length)), false};
    }

    /// The contact with a target that the beam has swept past: it is on the beam, level with the target's middle.
    [[nodiscard]] Touch<N> beside(const TargetView<N>& target) const noexcept {
        const Fine<N> middle = wide(middle_of(target.box.min, target.box.max)), way = wide(shot_.to) - wide(shot_.from);
        const I128 whole_way = dot(way, way), so_far = dot(middle - wide(shot_.from), way);
        const Time time{so_far > 0 ? static_cast<i64>(quotient(lesser(so_far, whole_way) << 32, whole_way).low()) : 0,
                        fine_one};
        return {.time = time, .normal = heading_of(wide(shot_.place_at(time)) - middle)};
    }

private:
    /// This bounds the work. A part's arc is then within a millionth of the beam's length of its chord.
    static constexpr i64 most_parts = 1 << 10;

    /// The beam at one moment, in whole units.
    struct Pose {
        Fine<N> origin, arm;
        i64 ago;  ///< In 2^-32 of the tick.
    };

    [[nodiscard]] static Fine<N> wide(Vec<N> v) noexcept { return widened<i64, N>(v); }

    /// Once cut, it sweeps only from its last cut place.
    [[nodiscard]] Pose first_pose() const noexcept {
        const Vec<N> last = points_[points_[beam_tip] == points_[beam_end] ? last_end : last_tip];
        return {wide(points_[last_origin]), wide(last) - wide(points_[last_origin]), fine_one};
    }
    [[nodiscard]] Pose last_pose() const noexcept { return {wide(shot_.from), wide(shot_.to) - wide(shot_.from), 0}; }

    /// At least a vector's length.
    [[nodiscard]] static i64 size_of(const Fine<N>& v) noexcept {
        i64 sum = 0;
        for (std::size_t k = 0; k < N; ++k) sum += static_cast<i64>(magnitude(v[k]));
        return sum;
    }

    /// A pose as it lay relative to a target, which is taken to stand where it is now.
    [[nodiscard]] static Pose seen_by(const TargetView<N>& target, Pose pose) noexcept {
        for (std::size_t k = 0; k < N; ++k) pose.origin[k] += Time{pose.ago, fine_one}.nearest(0, target.moved[k]);
        return pose;
    }

    [[nodiscard]] SweptShot<N> ray_of(const Pose& pose, i64 wider = 0) const noexcept {
        SweptShot<N> ray = shot_;
        ray.from = make_vec<N>([&](std::size_t k) { return saturate(pose.origin[k]); });
        ray.to = ray.from + make_vec<N>([&](std::size_t k) { return saturate(pose.arm[k]); });
        ray.radius = saturate(ray.radius + wider);
        return ray;
    }

    [[nodiscard]] static Fine<N> mean(const Fine<N>& a, const Fine<N>& b) noexcept {
        return make_axes<N>([&](std::size_t k) { return (a[k] + b[k]) / 2; });
    }

    [[nodiscard]] static Pose halfway(const Pose& a, const Pose& b) noexcept {
        Pose middle{mean(a.origin, b.origin), mean(a.arm, b.arm), (a.ago + b.ago) / 2};
        const auto in_line = [&](std::size_t i) {
            return product(a.arm[i], b.arm[(i + 1) % N]) == product(a.arm[(i + 1) % N], b.arm[i]);
        };
        if (on_all_axes<N>(in_line)) return middle;
        const Fine<N> first = heading_of(a.arm), second = heading_of(b.arm);
        const i64 length = (component(a.arm, first).raw() + component(b.arm, second).raw()) / 2;
        middle.arm = along(heading_of(first + second), length);
        return middle;
    }

    /// No point of the beam moves farther than this between two poses.
    [[nodiscard]] static i64 drift_of(const Pose& a, const Pose& b) noexcept {
        return size_of(a.origin - b.origin) + size_of(a.arm - b.arm);
    }

    [[nodiscard]] bool comes_near(const Pose& pose, i64 within, const TargetView<N>& target) const noexcept {
        return within + shot_.radius > INT32_MAX || lying_on(ray_of(pose, within), target);
    }

    [[nodiscard]] bool passed_between(const Pose& a, const Pose& b, const TargetView<N>& target,
                                      WallTest<N> meets_wall) const {
        const Pose middle = halfway(a, b), seen = seen_by(target, middle);
        const Pose first = seen_by(target, a), last = seen_by(target, b);
        const auto is_clear = [&](const Pose& pose, const Touch<N>& met) {
            return !meets_wall || !meets_wall(ray_of(pose), met.time, {pose.ago, fine_one});
        };
        const auto is_in_hull = [&] {
            const Fine<N> corners[] = {first.origin, first.origin + first.arm, last.origin, last.origin + last.arm};
            return overlap_hull(corners, shot_.half, target, i64{shot_.radius} + greater(target.radius, 0));
        };
        const std::optional<Touch<N>> met = lying_on(ray_of(seen), target);
        if (met && is_clear(middle, *met)) return true;
        if (!met && !comes_near(seen, greater(drift_of(first, seen), drift_of(seen, last)) + 1, target)) return false;

        const bool can_halve = a.ago - b.ago > fine_one / most_parts;
        const bool is_straight = size_of(middle.arm - mean(a.arm, b.arm)) <= i64{N};  // as far as rounding shows
        if (!meets_wall && (is_straight || !can_halve)) return is_in_hull();
        if (meets_wall) {
            if (is_straight && !met && !is_in_hull()) return false;
            TargetView<N> still = target;
            still.moved = {};
            const Span<N> box = reach_of(still);
            const i64 size = size_of(wide(box.max) - wide(box.min));
            const i64 farthest = size + size_of(wide(box.min) - last.origin);
            const Fine<N> way = heading_of(middle.arm);
            const Time level{farthest, greater(farthest, size_of(middle.arm) / i64{N})};
            const i64 sideways =
                size_of(without(last.origin - first.origin, way)) + level.part(size_of(without(b.arm - a.arm, way)));
            const bool is_last = sideways <= 2 * i64{N} || !can_halve;
            if (is_last || sideways <= size / 16) {
                // The beam hardly moves across the target, so one long ray stands for all of its places.
                const Pose longer{middle.origin, along(way, lesser<i64>(farthest, INT32_MAX)), middle.ago};
                const std::optional<Touch<N>> reached =
                    met ? std::nullopt : lying_on(ray_of(seen_by(target, longer), sideways), target);
                if (!reached || !is_clear(longer, *reached)) return false;
                if (is_last) return is_in_hull();
            }
        }
        return passed_between(a, middle, target, meets_wall) || passed_between(middle, b, target, meets_wall);
    }

    SweptShot<N> shot_;
    std::span<const Vec<N>> points_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
