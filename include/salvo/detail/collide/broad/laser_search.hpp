// Finds the targets along a beam or a trail, so that a laser costs what it passes and not what its box holds.
#pragma once

#include "../narrow/hitbox.hpp"
#include "box_batch.hpp"
#include "walk.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Any source of targets, as one laser sees it.
template <std::size_t N>
struct LaserSearch {
    using Wants = FunctionRef<bool(const TargetView<N>&)>;

    FunctionRef<bool(const Span<N>&, i64 length)> prefers_halves{};  ///< See BoxIndex.
    /// Pairs the laser with each target in a box that it wants. A target may be paired more than once.
    FunctionRef<void(const Span<N>&, Wants)> pair_in{};
    Span<N> box;               ///< The laser's own.
    bool can_pass_walls{};     ///< Whether a callback may let it through one.
    Among among = Among::all;  ///< The laser narrows this as it goes, and both functions heed it.
};

/// Whether a box comes within `margin` of the endless line from `origin` along `arm`. In 3D it may say so wrongly.
template <std::size_t N>
[[nodiscard]] bool is_near_line(const Span<N>& box, Vec<N> origin, const Fine<N>& arm, const Fine<N>& margin) noexcept {
    // These are doubled, so that they are whole.
    const auto offset = [&](std::size_t k) { return i64{box.min[k]} + box.max[k] - 2 * i64{origin[k]}; };
    const auto half = [&](std::size_t k) { return i64{box.max[k]} - box.min[k] + 2 * margin[k]; };
    const auto size = [&](std::size_t k) { return static_cast<i64>(magnitude(arm[k])); };
    for (std::size_t i = 0; i < (N == 2 ? 1 : N); ++i) {
        const std::size_t j = (i + 1) % N;
        const I128 one = product(arm[i], offset(j)), other = product(arm[j], offset(i));
        const I128 reach = product(size(i), half(j)) + product(size(j), half(i));
        if (one + reach < other || other + reach < one) return false;
    }
    return true;
}

/// Whether a wall meets a ray before the time `end`, judging by the part from `start`. It may miss one that only
/// grazes. A short part needs no wide arithmetic, but its ends are rounded, so it is made thinner.
template <std::size_t N>
[[nodiscard]] bool surely_cuts(const TargetView<N>& wall, const SweptShot<N>& ray, Time start, Time end) noexcept {
    if (!(end < Time{1, 1})) return false;
    SweptShot<N> part = ray;
    if (ray.radius > 3 && !is_one_way(wall)) {
        part.from = ray.place_at(start);
        part.to = ray.place_at(end);
        part.radius -= 3;
        end = after_step;
    }
    const std::optional<Touch<N>> met = lying_on(part, wall);
    return met && met->time < end;
}

template <std::size_t N>
void search_beam(const Hitbox<N>& beam, LaserSearch<N>& search) {
    using Wants = typename LaserSearch<N>::Wants;
    if (beam.points().empty()) return;
    const SweptShot<N>& ray = beam.swept();
    const auto cone = SweptBeam<N>(ray, beam.points()).cone();
    const Fine<N> margin = margin_of(ray) + cone.width;

    // Near the ends of i32 its poses saturate, which bends them out of the cone.
    const bool may_saturate = !on_all_axes<N>([&](std::size_t k) {
        const u64 farthest = greater(magnitude(i64{ray.from[k]}), magnitude(ray.from[k] + cone.arm[k]));
        return static_cast<i64>(farthest) + margin[k] + cone.spread < INT32_MAX - INT32_MAX / 16;
    });
    if (may_saturate) {
        const auto any = [](const TargetView<N>& /*target*/) { return true; };
        return search.pair_in(search.box, Wants(&any));
    }

    SweptShot<N> axis = ray;
    axis.to = make_vec<N>([&](std::size_t k) { return static_cast<i32>(ray.from[k] + cone.arm[k]); });
    axis.half = make_vec<N>([&](std::size_t k) { return static_cast<i32>(ray.half[k] + cone.width[k]); });
    i64 length = 0;
    for (std::size_t k = 0; k < N; ++k) length = greater(length, static_cast<i64>(magnitude(cone.arm[k])));
    bool is_cut = false;
    Time start;
    if (!beam.meets_walls()) search.among = Among::non_solids;
    const Span<N> tip = axis.box_at_end({}).grown(static_cast<i32>(cone.spread + 3));
    const auto search_part = [&](Span<N> box, Time end) {
        // Once it has left the level, the rest is one part.
        if (!search.prefers_halves(hull(box, tip), length)) {
            box = hull(box, tip);
            end = after_step;
        }
        const i64 wider = 1 + (end < Time{1, 1} ? end.part(cone.spread) : cone.spread);
        const Fine<N> width = make_axes<N>([&](std::size_t k) { return margin[k] + wider; });
        const bool was_cut = is_cut;
        const auto wants = [&](const TargetView<N>& target) {
            const bool solid = is_solid(target.role);
            if (solid && search.among == Among::non_solids) return false;
            // Beyond a cut it strikes only what it passed earlier in the tick, so one of them must have moved.
            if (was_cut && cone.is_still && target.moved == Vec<N>{}) return false;
            const Span<N> reach = reach_of(target);
            if (!touches(reach, search.box) || !is_near_line(reach, ray.from, cone.arm, width)) return false;
            if (solid && !is_cut && !search.can_pass_walls) is_cut = surely_cuts(target, ray, start, end);
            return true;
        };
        search.pair_in(box, Wants(&wants));
        if (is_cut) search.among = Among::non_solids;
        start = end;
        return end < after_step;
    };
    walk_step(axis, search, FunctionRef<bool(const Span<N>&, Time)>(&search_part), cone.spread);
}

/// Searches around the segments of a trail from `first` up to `end`.
template <std::size_t N>
void search_segments(const Hitbox<N>& trail, const LaserSearch<N>& search, std::size_t first, std::size_t end) {
    Span<N> box = trail.segment_box(first);
    for (std::size_t i = first + 1; i < end; ++i) box = hull(box, trail.segment_box(i));
    i64 length = 0;
    for (std::size_t k = 0; k < N; ++k) length = greater(length, i64{box.max[k]} - box.min[k]);
    box = trail.widened_by_trail(box);
    if (end - first > 1 && search.prefers_halves(box, length / 2)) {
        search_segments(trail, search, first, (first + end) / 2);
        return search_segments(trail, search, (first + end) / 2, end);
    }
    const auto wants = [&](const TargetView<N>& target) {
        return !is_solid(target.role) && trail.any_segment_near(target, first, end, [](std::size_t) { return true; });
    };
    search.pair_in(box, typename LaserSearch<N>::Wants(&wants));
}

template <std::size_t N>
void search_trail(const Hitbox<N>& trail, LaserSearch<N>& search) {
    constexpr std::size_t run = 32;  // each target that is found is tried against this many segments
    const SweptShot<N>& head = trail.swept();
    SweptShot<N> start = head;
    start.to = head.from;
    const auto any = [](const TargetView<N>& /*target*/) { return true; };
    search.pair_in(hull(start.box_at_end({}), head.box_at_end({})).grown(3), typename LaserSearch<N>::Wants(&any));
    search.among = Among::non_solids;  // only the head meets walls
    for (std::size_t first = 0; first < trail.points().size(); first += run)
        search_segments(trail, search, first, lesser(first + run, trail.points().size()));
}

/// See OptionalCode.
template <std::size_t N>
void search_laser(const Hitbox<N>& laser, LaserSearch<N>& search) {
    laser.is_beam() ? search_beam(laser, search) : search_trail(laser, search);
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template void search_laser(const Hitbox<2>&, LaserSearch<2>&);
SALVO_INSTANTIATE template void search_laser(const Hitbox<3>&, LaserSearch<3>&);
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
