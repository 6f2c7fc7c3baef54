// The baselines' geometry. It is plain 32-bit arithmetic with no saturation, since no scene overflows it.
#pragma once

#include <salvo/span.hpp>

namespace baseline {

using namespace salvo;

/// Calls `visit(axis)` with the loop written out. -O2 would keep it, and the baselines would look worse than they are.
template <std::size_t N>
SALVO_INLINE void for_axes(auto visit) {
    visit(std::size_t{0});
    visit(std::size_t{1});
    if constexpr (N == 3) visit(std::size_t{2});
}

template <std::size_t N>
SALVO_INLINE bool overlap(const Span<N>& a, const Span<N>& b) {
    bool all = true;  // no early exit: each comparison alone is unpredictable
    for_axes<N>([&](std::size_t k) {
        all &= a.min[k] < b.max[k];
        all &= b.min[k] < a.max[k];
    });
    return all;
}

}  // namespace baseline
