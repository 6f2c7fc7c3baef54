// What a renderer needs beyond sprites: each shot's size and age, and the lines of beams and trails.
#pragma once

#include "../../sprite.hpp"
#include "../step/pool_state.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

template <std::size_t N>
[[nodiscard]] SALVO_INLINE SpriteDetail<N> detail_of(const PoolState<N>& pool, u32 slot, const View<N>& view) noexcept {
    const ShotColumns<N>& columns = pool.columns();
    const auto scaled_size = [&](i32 size) { return static_cast<float>(size) * view.scale; };
    const Extra<N>* const extra = columns.records[slot].has_extra ? &columns.extras[slot] : nullptr;
    const Vec<N> half = extra ? extra->half : columns.half(slot);
    SpriteDetail<N> detail{{},
                           extra ? scaled_size(extra->radius) : 0,
                           extra ? scaled_size(extra->length) : 0,
                           columns.age(slot),
                           pool.ids().id(slot)};
    for (std::size_t k = 0; k < N; ++k) detail.half[k] = scaled_size(half[k]);
    return detail;
}

template <std::size_t N>
[[nodiscard]] Style style_of(const ShotColumns<N>& columns, u32 slot, float alpha) noexcept {
    if (!columns.rare(slot).has_styling) return {};
    const float rewind = alpha < 1 ? lesser(1 - alpha, 1.0F) : 0;
    return columns.extras.styling(slot).drawn(Fixed{columns.age(slot)} -
                                              Fixed::from_raw(static_cast<i64>(rewind * 0x1p32F)));
}

/// `out` has room for every shot.
template <std::size_t N>
void write_details(const PoolState<N>& pool, const View<N>& view, SpriteDetail<N>* out) noexcept {
    pool.ids().live().each([&](u32 slot) { *out++ = detail_of(pool, slot, view); });
}

/// The segments that `write_lasers` writes.
template <std::size_t N>
[[nodiscard]] std::size_t count_segments(const Lasers<N>& lasers) noexcept {
    std::size_t count = 0;
    lasers.members().each([&](u32 slot) {
        const u32 points = lasers[slot].count;
        count += lasers[slot].beam && points != 0 ? 1 + points - beam_points : points;
    });
    return count;
}

template <std::size_t N>
void write_lasers(const PoolState<N>& pool, const View<N>& view, LaserSegment<N>* out) noexcept {
    const ShotColumns<N>& columns = pool.columns();
    const auto drawn = [&](Vec<N> before, Vec<N> now) {
        std::array<float, N> at;
        for (std::size_t k = 0; k < N; ++k) {
            const float rewind = static_cast<float>(i64{now[k]} - before[k]) * (view.alpha - 1);
            at[k] = (static_cast<float>(i64{now[k]} - view.origin[k]) + rewind) * view.scale;
        }
        return at;
    };
    columns.lasers.members().each([&](u32 slot) {
        const Laser<N>& laser = columns.lasers[slot];
        const std::span<const Vec<N>> points = columns.lasers.points(slot);
        if (points.empty()) return;
        i32 radius = columns.extras[slot].radius;
        if (laser.beam) radius = laser.warns() ? 0 : laser.beam_radius(radius, columns.life(slot));
        LaserSegment<N> segment{
            .radius = static_cast<float>(radius) * view.scale, .tag = columns.tags[slot], .id = pool.ids().id(slot)};
        if (laser.beam) {
            segment.from = drawn(points[last_origin], points[beam_origin]);
            segment.to = drawn(points[laser.steps == 1 ? beam_tip : last_tip], points[beam_tip]);
            *out++ = segment;
            for (const Vec<N> end : points.subspan(beam_points)) {
                segment.from = std::exchange(segment.to, drawn(end, end));
                *out++ = segment;
            }
            return;
        }
        segment.end = 0;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Vec<N> newer = i == 0 ? columns.pos(slot) : points[i - 1], older = laser.line_start(newer, points, i);
            segment.from = drawn(i == 0 ? columns.prev(slot) : newer, newer);
            segment.to = drawn(older, older);
            segment.start = std::exchange(segment.end, static_cast<float>(i + 1) / static_cast<float>(points.size()));
            *out++ = segment;
        }
    });
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template void write_details(const PoolState<2>&, const View<2>&, SpriteDetail<2>*) noexcept;
SALVO_INSTANTIATE template void write_details(const PoolState<3>&, const View<3>&, SpriteDetail<3>*) noexcept;
SALVO_INSTANTIATE template void write_lasers(const PoolState<2>&, const View<2>&, LaserSegment<2>*) noexcept;
SALVO_INSTANTIATE template void write_lasers(const PoolState<3>&, const View<3>&, LaserSegment<3>*) noexcept;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
