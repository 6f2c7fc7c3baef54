// Whether, when and where one shot's step meets one target. Exact over all of i32.
#pragma once

#include "round.hpp"
#include "sweep.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// With no `sweep`, the two are taken to meet wherever they are.
template <std::size_t N>
[[nodiscard]] constexpr std::optional<Touch<N>> touch_boxes(const Approach<N>& way,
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

/// `sweep` matters only if neither has a radius.
template <std::size_t N>
[[nodiscard]] constexpr std::optional<Touch<N>> touch(const Body<N>& body, const Target<N>& target,
                                                      std::optional<Sweep> sweep = Sweep::path) noexcept {
    if ((body.layers & target.layers) == 0) return std::nullopt;
    const i64 radius = i64{body.radius} + greater(target.radius, 0);
    const Approach<N> way(body, target, radius > 0);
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
    return on_all_axes<N>(modest) ? touch_round<I128>(way, radius) : touch_round<Wide<4>>(way, radius);
}

/// Fills in the members of a strike that say when and where it was.
template <std::size_t N>
constexpr void describe(Strike<N>& strike, const Body<N>& body, const Touch<N>& met, Vec<N> vel) noexcept {
    strike.time = Fixed::from_raw(met.time.nearest(0, fine_one));
    strike.vel = vel;
    for (std::size_t k = 0; k < N; ++k) {
        strike.contact[k] = static_cast<i32>(met.time.nearest(body.from[k], i64{body.to[k]} - body.from[k]));
        strike.normal[k] = Fixed::from_raw(round_shift(met.normal[k], heading_bits - 32));
    }
}

/// A Span as a Target. An empty one must not become a point, which a round shot could strike.
template <std::size_t N>
[[nodiscard]] constexpr Target<N> as_target(const Span<N>& box) noexcept {
    return {box.empty() ? nowhere<N> : box};
}
template <std::size_t N>
[[nodiscard]] constexpr const Target<N>& as_target(const Target<N>& target) noexcept {
    return target;
}

/// A box that every shot which can meet `target` overlaps with its swept box, after `Sieve::make_safe`.
template <std::size_t N>
[[nodiscard]] constexpr Span<N> reach_of(const Target<N>& target) noexcept {
    if (!on_all_axes<N>([&](std::size_t k) { return target.box.min[k] <= target.box.max[k]; }) || target.layers == 0)
        return {};
    const i64 radius = greater(target.radius, 0);
    return {make_vec<N>([&](std::size_t k) {
                return lesser(saturate(target.box.min[k] - radius - greater(target.moved[k], 0)), INT32_MAX - 1);
            }),
            make_vec<N>(
                [&](std::size_t k) { return saturate(target.box.max[k] + radius - lesser(target.moved[k], 0) + 1); })};
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
