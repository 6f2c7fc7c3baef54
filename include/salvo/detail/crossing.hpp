// When, within its step, a moving box enters a still one and leaves it. Exact over all of i32.
#pragma once

#include "tracks.hpp"

namespace salvo::inline v1::detail {

/// A fraction of the step, from 0 to 1.
struct Instant {
    u32 num, den;

    friend constexpr bool operator<(Instant a, Instant b) noexcept { return u64{a.num} * b.den < u64{b.num} * a.den; }
};

struct Crossing {
    Instant entry, exit;

    /// For boxes that overlap along every axis at some time in the step: whether they do along all at once.
    [[nodiscard]] constexpr bool meets() const noexcept { return entry < exit; }
};

template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr Crossing crossing(const Path<N>& path, const Span<N>& box) noexcept {
    Crossing all{};
    SALVO_UNROLL
    for (std::size_t k = 0; k < N; ++k) {
        const i64 moved = i64{path.to[k]} - path.from[k];
        const i64 below = i64{box.min[k]} - greater(path.half[k], 1) - path.from[k];
        const i64 above = i64{box.max[k]} + path.half[k] - path.from[k];
        const i64 length = moved < 0 ? -moved : moved, den = greater<i64>(length, 1);
        const i64 in = moved < 0 ? -above : below, out = moved < 0 ? -below : above;
        const Instant entry{static_cast<u32>(clamped<i64>(in, 0, length)), static_cast<u32>(den)};
        const Instant exit{static_cast<u32>(clamped<i64>(out, 0, den)), static_cast<u32>(den)};
        all = k == 0 ? Crossing{entry, exit} : Crossing{greater(all.entry, entry), lesser(all.exit, exit)};
    }
    return all;
}

}  // namespace salvo::inline v1::detail
