// When a moving point comes within a radius of a box.
#pragma once

#include "sweep.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The heading of a vector of integers of any size.
template <class Int, std::size_t N>
[[nodiscard]] constexpr Fine<N> heading_of_wide(const Axes<Int, N>& v) noexcept {
    int bits = 0;
    for (const Int& component : v.on) bits = greater(bits, magnitude(component).bits());
    return heading_of(make_axes<N>([&](std::size_t k) {
        const I128 size(magnitude(v[k]) >> greater(bits - 120, 0));
        return v[k].negative() ? -size : size;
    }));
}

/// The moment at which `a t^2 - 2 b t + c` falls to 0, given `spare = b^2 - a c`, which is positive.
template <class Int>
struct RoundEntry {
    Int when;  ///< The time, multiplied by `a * 2^33`.
    Time time;

    /// It is (b - sqrt(spare)) / a. Rounding the root up at 33 bits makes the nearest Fixed exact.
    constexpr RoundEntry(const Int& a, const Int& b, const Int& spare) noexcept
        : when((b << 33) - (Int(floor_root((spare << 66) - 1)) + 1)),
          time{static_cast<i64>(quotient(greater<Int>(when + a, 0), 2 * a).low()), fine_one} {}
};

/// The squared distance from the point to the core is convex, and a quadratic `a t^2 - 2 b t + c` between any two times
/// at which the point passes a face. This walks those pieces until it falls below the squared radius, or starts to
/// rise.
template <class Int, std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr std::optional<Touch<N>> touch_round(const RelativeSweep<N>& way,
                                                                         i64 radius) noexcept {
    enum Side { before, within, past };
    auto side = make_axes<N>([&](std::size_t k) {
        // Where the core has no width, as a ball's has none, the quadratic is the same on both sides of it.
        return way.first[k] == way.last[k] ? past : way.first[k] > 0 ? before : way.last[k] < 0 ? past : within;
    });
    // How far ahead of the start the nearest point of the core is, on an axis where the point is not within it.
    const auto gap = [&](std::size_t k) {
        return side[k] == before ? way.first[k] : side[k] == past ? way.last[k] : 0;
    };
    const auto closing = [&](std::size_t k) { return side[k] == within ? 0 : way.length[k]; };

    for (bool starting = true;; starting = false) {
        Int a, b, c = -Int(product(radius, radius));
        Time end{1, 1};
        std::size_t next = N;  // the axis on which the point passes a face at `end`
        for (std::size_t k = 0; k < N; ++k) {
            a += Int(product(closing(k), closing(k)));
            b += Int(product(closing(k), gap(k)));

            c += Int(product(gap(k), gap(k)));
            const Time face{side[k] == before ? way.first[k] : way.last[k], way.length[k]};
            if (side[k] != past && face.den != 0 && face < end) {
                end = face;
                next = k;
            }
        }
        if (starting && c.negative()) {
            const Fine<N> away = make_axes<N>([&](std::size_t k) { return -gap(k) * way.sign[k]; });
            return Touch<N>{.normal = is_zero(away) ? way.way_out() : heading_of(away), .inside = true};
        }
        if (b <= 0) return std::nullopt;

        const Int num = end.num, den = end.den, spare = b * b - a * c;
        const bool bottoms_out = b * den <= a * num;
        if (bottoms_out ? spare > 0 : (a * num * num - 2 * b * num * den + c * den * den).negative()) {
            const RoundEntry<Int> entry(a, b, spare);
            const auto away = [&](std::size_t k) {
                return (entry.when * closing(k) - (a << 33) * gap(k)) * way.sign[k];
            };
            return Touch<N>{.time = entry.time, .normal = heading_of_wide(make_axes<N>(away))};
        }
        if (bottoms_out || next == N) return std::nullopt;
        side[next] = side[next] == before ? within : past;
    }
}

/// Whether a ball's step misses another ball, as `touch_round` would find. If not, they meet or are too large to say.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool balls_miss(const SweptShot<N>& shot, const TargetView<N>& target,
                                                     i64 radius) noexcept {
    // Wrapping arithmetic, which is right whenever the sizes prove to be modest.
    u64 a = 0, b = 0, c = 0 - static_cast<u64>(radius) * static_cast<u64>(radius), sizes = static_cast<u64>(radius);
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
        const i64 start = i64{shot.from[k]} + target.moved[k];
        const auto step = static_cast<u64>(shot.to[k] - start), gap = static_cast<u64>(target.box.min[k] - start);
        a += step * step;
        b += step * gap;
        c += gap * gap;
        sizes |= (step + (1U << 28)) | (gap + (1U << 28));
    }
    if (sizes >> 29 != 0 || static_cast<i64>(c) < 0) return false;
    return static_cast<i64>(b) <= 0 || (b <= a ? product(b, b) <= product(a, c) : a + c >= 2 * b);
}

/// The axis of the face that the point meets squarely, clear of its edges, or else N. The step must be below 2^28.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr std::size_t face_met(const RelativeSweep<N>& way, i64 radius) noexcept {
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
        const i64 gap = way.first[k] - radius;
        const auto is_within = [&](std::size_t j) {
            const i64 along = way.length[j] * gap;
            return j == k || (way.first[j] * way.length[k] < along && along < way.last[j] * way.length[k]);
        };
        if (gap >= 0 && gap < way.length[k] && on_all_axes<N>(is_within)) return k;
    }
    return N;
}

/// What `touch_round` gives for that face. There the quadratic is a square, so it needs no root.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr Touch<N> touch_flat(const RelativeSweep<N>& way, i64 radius,
                                                         std::size_t axis) noexcept {
    const i64 length = way.length[axis];
    return {{(((way.first[axis] - radius) << 33) + length) / (2 * length), fine_one},
            make_axes<N>([&](std::size_t k) { return k == axis ? -way.sign[k] * heading_one : 0; })};
}

/// `touch_round`, for the rare pair whose products need more than two words.
template <std::size_t N>
[[nodiscard]] SALVO_COLD std::optional<Touch<N>> touch_huge_round(const RelativeSweep<N>& way, i64 radius) noexcept {
    return touch_round<Wide<4>>(way, radius);
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
