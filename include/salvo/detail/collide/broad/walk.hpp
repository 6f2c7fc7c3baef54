// Cuts a long step into parts, so that a search costs what the step passes and not what its box holds.
#pragma once

#include "../narrow/sweep.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The targets that a search must find. Solids are walls and shields.
enum class Among { all, solids, non_solids };

/// How far a shot reaches from its centre. The 3 covers a box's least width, and the rounding of places and of times.
template <std::size_t N>
[[nodiscard]] Fine<N> margin_of(const SweptShot<N>& shot) noexcept {
    return make_axes<N>(
        [&](std::size_t k) { return static_cast<i64>(magnitude(shot.front[k])) + shot.half[k] + shot.radius + 3; });
}

/// Calls `visit(box, end)` for each part in order, until that gives false. Every contact before the time `end` is with
/// a target in a box visited so far. `index.prefers_halves` says how short the parts should be.
/// A beam that has turned grows wider along its length, in all by `spread`.
template <std::size_t N, class Index>
void walk_step(const SweptShot<N>& shot, const Index& index, FunctionRef<bool(const Span<N>&, Time)> visit,
               i64 spread = 0) {
    const Fine<N> step = widened<i64, N>(shot.to) - widened<i64, N>(shot.from);
    const Fine<N> margin = margin_of(shot);
    i64 length = 0, widest = 0;
    for (std::size_t k = 0; k < N; ++k) {
        length = greater(length, static_cast<i64>(magnitude(step[k])));
        widest = greater(widest, margin[k]);
    }
    const auto part_of = [](i64 distance, i64 time) { return static_cast<i64>((product(distance, time) >> 32).low()); };
    const auto box_of = [&](i64 start, i64 end) {
        const i64 wider = part_of(spread, end);
        Span<N> box;
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            const i64 a = shot.from[k] + part_of(step[k], start), b = shot.from[k] + part_of(step[k], end);
            box.min[k] = saturate(lesser(a, b) - margin[k] - wider);
            box.max[k] = saturate(greater(a, b) + margin[k] + wider);
        }
        return box;
    };
    const auto too_long = [&](const Span<N>& box, i64 start, i64 size) {
        return part_of(length, size) > 2 * (widest + part_of(spread, start)) &&
               index.prefers_halves(box, part_of(length, size));
    };
    // Halving finds the parts that matter in a few tries, even where a ray is far longer than the level.
    for (i64 start = 0, size = fine_one; start < fine_one;) {
        Span<N> box = box_of(start, start + size);
        while (too_long(box, start, size)) {
            size /= 2;
            box = box_of(start, start + size);
        }
        start += size;
        if (!visit(box, start == fine_one ? after_step : Time{start, fine_one})) return;
        if ((start & size) == 0 && !too_long(box, start, 2 * size)) size *= 2;
    }
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
