// Whether, when and where one shot's step meets one target, by the test that suits the two shapes. Exact over all of
// i32.
#pragma once

#include "convex.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// With no `sweep`, the two are taken to meet wherever they are.
template <std::size_t N>
[[nodiscard]] constexpr std::optional<Touch<N>> touch_boxes(const RelativeSweep<N>& way,
                                                            std::optional<Sweep> sweep) noexcept {
    if (sweep && !on_all_axes<N>([&](std::size_t k) { return way.first[k] < way.length[k] && way.last[k] > 0; }))
        return std::nullopt;
    if (on_all_axes<N>([&](std::size_t k) { return way.first[k] < 0 && way.last[k] > 0; }))
        return Touch<N>{.normal = way.way_out(), .inside = true};

    const auto reaching = [&](i64 face, std::size_t k) {
        return Time{clamped<i64>(face, 0, way.length[k]), greater<i64>(way.length[k], 1)};
    };
    Time entry, exit{1, 1};
    for (std::size_t k = 0; k < N; ++k) {
        entry = greater(entry, reaching(way.first[k], k));
        if (way.length[k] != 0) exit = lesser(exit, reaching(way.last[k], k));
    }
    if (sweep == Sweep::path && !(entry < exit)) return std::nullopt;

    int faces = 0;
    const Fine<N> normal = make_axes<N>([&](std::size_t k) {
        const bool last_in = way.first[k] >= 0 && !(reaching(way.first[k], k) < entry);
        faces += last_in;
        return last_in ? -way.sign[k] * heading_one : 0;
    });
    return Touch<N>{.time = entry, .normal = faces > 1 ? heading_of(normal) : normal, .corner = faces > 1};
}

/// `sweep` matters only between two plain boxes.
template <std::size_t N>
[[nodiscard]] std::optional<Touch<N>> touch(const SweptShot<N>& shot, const TargetView<N>& target,
                                            std::optional<Sweep> sweep = Sweep::path) noexcept {
    if (!may_meet(shot, target)) return std::nullopt;
    const i64 radius = i64{shot.radius} + greater(target.radius, 0);
    if (target.shape != nullptr || shot.is_long()) return touch_convex(shot, target, radius);
    if (radius > 0 && target.box.min == target.box.max && shot.half == Vec<N>{} && balls_miss(shot, target, radius))
        return std::nullopt;
    const RelativeSweep<N> way(shot, target, radius > 0);
    if (radius == 0) return sweep && target.box.empty() ? std::nullopt : touch_boxes(way, sweep);

    const auto in_reach = [&](std::size_t k) {
        return target.box.min[k] <= target.box.max[k] && way.first[k] - radius < way.length[k] &&
               way.last[k] + radius > 0;
    };
    if (!on_all_axes<N>(in_reach)) return std::nullopt;
    // In reach, no gap is more than a step and a radius. Nearly always two words then hold every product.
    const auto modest = [&](std::size_t k) {
        return way.length[k] + radius < 1 << 28 && way.length[k] * radius < 1 << 29;
    };
    if (!on_all_axes<N>(modest)) return touch_huge_round(way, radius);
    if (const std::size_t axis = face_met(way, radius); axis != N) return touch_flat(way, radius, axis);
    return touch_round<I128>(way, radius);
}

template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool is_one_way(const TargetView<N>& target) noexcept {
    return target.surface != nullptr && target.surface->one_way != Vec<N>{};
}

/// `touch`, for a target that may let a shot through from one side.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE std::optional<Touch<N>> touch_face(const SweptShot<N>& shot, const TargetView<N>& target,
                                                              std::optional<Sweep> sweep = Sweep::path) noexcept {
    std::optional<Touch<N>> met = touch(shot, target, sweep);
    if (met && is_one_way(target) && (met->inside || !(dot(met->normal, widened<i64, N>(target.surface->one_way)) > 0)))
        [[unlikely]]
        met.reset();
    return met;
}

/// Whether `touch` would find a shot that stands at `shot.to` in an area that is still.
template <std::size_t N>
[[nodiscard]] bool overlap(const SweptShot<N>& shot, const TargetView<N>& area) noexcept {
    const i64 radius = i64{shot.radius} + greater(area.radius, 0);
    if ((shot.layers & area.layers) == 0) return false;
    if (area.shape != nullptr || shot.is_long()) {
        SweptShot<N> standing = shot;
        TargetView<N> still = area;
        standing.from = shot.to;
        still.moved = {};
        return touch_convex(standing, still, radius).has_value();
    }
    if (radius == 0) return Span<N>::around(shot.to, shot.half).overlaps(area.box);
    const Fine<N> gap = make_axes<N>([&](std::size_t k) {
        const i64 low = i64{area.box.min[k]} - shot.to[k] - greater(shot.half[k], 0);
        const i64 high = i64{area.box.max[k]} - shot.to[k] + shot.half[k];
        return clamped<i64>(0, lesser(low, high), greater(low, high));
    });
    return dot(gap, gap) < product(radius, radius) && has_core(area, radius);
}

/// Whether two targets share a layer, and overlap where they are now.
template <std::size_t N>
[[nodiscard]] bool overlap(const TargetView<N>& a, const TargetView<N>& b) noexcept {
    const i64 radius = i64{greater(a.radius, 0)} + greater(b.radius, 0);
    if ((a.layers & b.layers) == 0 || !has_core(a, radius) || !has_core(b, radius)) return false;
    if (a.shape != nullptr || b.shape != nullptr) return overlap_convex(a, b, radius);
    if (radius == 0) return a.box.overlaps(b.box);
    const Fine<N> gap = make_axes<N>([&](std::size_t k) {
        return clamped<i64>(0, i64{b.box.min[k]} - a.box.max[k], i64{b.box.max[k]} - a.box.min[k]);
    });
    return dot(gap, gap) < product(radius, radius);
}

/// A box that every shot which can meet `target` overlaps with its swept box, once that allows for saturation.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr Span<N> reach_of(const TargetView<N>& target) noexcept {
    if (!has_core(target, 1) || target.layers == 0) return {};
    const i64 radius = greater(target.radius, 0);
    const auto bounds = bounds_of(target.shape);
    Fine<N> low, high;
    u64 offsets = 0;  // from INT32_MIN; one that does not fit in 32 bits has to saturate
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
        low[k] = target.box.min[k] + bounds.first[k] - radius - greater(target.moved[k], 0);
        high[k] = target.box.max[k] + bounds.second[k] + radius - lesser(target.moved[k], 0) + 1;
        offsets |= static_cast<u64>(low[k] - INT32_MIN) | static_cast<u64>(high[k] - INT32_MIN);
    }
    if (offsets > UINT32_MAX) [[unlikely]]
        return {make_vec<N>([&](std::size_t k) { return lesser(saturate(low[k]), INT32_MAX - 1); }),
                make_vec<N>([&](std::size_t k) { return saturate(high[k]); })};
    return {make_vec<N>([&](std::size_t k) { return static_cast<i32>(low[k]); }),
            make_vec<N>([&](std::size_t k) { return static_cast<i32>(high[k]); })};
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
