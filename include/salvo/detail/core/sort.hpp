// Sorting. None of these is stable, so no result may depend on the order of items that tie.
#pragma once

#include "bitset.hpp"

#include <algorithm>
#include <span>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Puts the least `count` items first, in order.
template <class T>
SALVO_NOINLINE void sort_first(std::span<T> all, std::size_t count) {
    std::partial_sort(all.data(), all.data() + count, all.data() + all.size());
}

/// Sorts a list that is nearly always short. `std::sort` would be several times the code.
template <class T>
SALVO_NOINLINE void sort_short(std::span<T> all) {
    if (all.size() > 24) return sort_first(all, all.size());
    for (std::size_t i = 1; i < all.size(); ++i)
        for (std::size_t at = i; at != 0 && all[at] < all[at - 1]; --at) std::swap(all[at], all[at - 1]);
}

/// Sorts a list that may be long. A build for size does without `std::sort`.
template <class T>
SALVO_INLINE void sort_long(std::span<T> all) {
#ifdef __OPTIMIZE_SIZE__
    sort_short(all);
#else
    std::sort(all.data(), all.data() + all.size());
#endif
}

/// Sorts a list in which only the items of each `together(a, b)` run can be out of order. Most runs are short.
template <class T, class Together>
void sort_each_run(std::span<T> all, Together together) {
    constexpr std::size_t far_out = 16;  // past this, insertion would be quadratic
    const auto too_late = [&](std::size_t i) { return i != 0 && together(all[i - 1], all[i]) && all[i] < all[i - 1]; };
    for (std::size_t first = 1; first < all.size(); first += block_size) {
        const std::size_t count = lesser<std::size_t>(all.size() - first, block_size);
        u64 following = 0;
        for (std::size_t i = first + count; i-- != first;) following = 2 * following + together(all[i - 1], all[i]);
        for (const u32 bit : SetBits{following}) {
            // Nothing predicts the order of two, so they are exchanged with no branch.
            std::size_t at = first + bit - 1, end = at + 2;
            const bool late = all[at + 1] < all[at];
            const T earlier = all[at + late], later = all[at + !late];
            all[at] = earlier;
            all[at + 1] = later;
            for (; end - at < far_out && too_late(at); --at) std::swap(all[at], all[at - 1]);
            if (end - at < far_out) continue;
            while (at != 0 && together(all[at - 1], all[at])) --at;
            while (end < all.size() && together(all[end - 1], all[end])) ++end;
            sort_first(all.subspan(at, end - at), end - at);
        }
    }
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
