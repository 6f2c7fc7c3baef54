// Up to 64 boxes in columns, which is how the broad phase asks about shots.
#pragma once

#include "../../../shot.hpp"
#include "../../core/bitset.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// Whether two boxes overlap or touch. Saturating both cannot make this false, so it is safe at the ends of i32.
template <std::size_t N>
[[nodiscard]] SALVO_INLINE constexpr bool touches(const Span<N>& a, const Span<N>& b) noexcept {
    return on_all_axes<N>([&](std::size_t k) {
        bool both = a.min[k] <= b.max[k];  // with no branch, which would be hard to predict
        both &= b.min[k] <= a.max[k];
        return both;
    });
}

/// Every number has a value, but only those of `members` mean anything.
template <std::size_t N>
struct BoxBatch {
    u32 low[N][block_size]{}, high[N][block_size]{};
    u32 layers[block_size]{};  ///< Only if it is `layered`.
    u32 names[block_size]{};   ///< A slot, or an index in a list. They ascend.
    u64 members = 0;
    bool layered = false;

    [[nodiscard]] SALVO_INLINE Span<N> box(u32 i) const noexcept {
        return {make_vec<N>([&](std::size_t k) { return static_cast<i32>(low[k][i]); }),
                make_vec<N>([&](std::size_t k) { return static_cast<i32>(high[k][i]); })};
    }
    SALVO_INLINE void set(u32 i, const Span<N>& box) noexcept {
        SALVO_UNROLL
        for (std::size_t k = 0; k < N; ++k) {
            low[k][i] = static_cast<u32>(box.min[k]);
            high[k][i] = static_cast<u32>(box.max[k]);
        }
    }
};

/// The pairs of batches, in order of name. A search adds those of one batch in any order, and `finish` sorts them in.
class PairList {
public:
    Scratch<Hit> fresh;   ///< Here `a` is a member of the batch.
    Scratch<Hit> sorted;  ///< Here it is a name.

    void finish(const u32* names) {
        if (fresh.size() == 0) return;
        // A counting sort. Noting each rank as it counts lets the loads of the last loop run ahead of its stores.
        Hit *out = sorted.extend(fresh.size()), *starts[block_size];
        u32* rank = ranks_.remake(fresh.size());
        u64 members = 0;
        for (const Hit pair : fresh.all()) {
            *rank++ = counts_[pair.a]++;
            members |= bit_of(pair.a);
        }
        for (const u32 i : SetBits{members}) {
            starts[i] = out;
            out += std::exchange(counts_[i], 0);
        }
        rank = ranks_.data();
        for (const Hit pair : fresh.all()) starts[pair.a][*rank++] = {names[pair.a], pair.b};
        fresh.clear();
    }

    void clear() noexcept {
        fresh.clear();
        sorted.clear();
    }

private:
    Scratch<u32> ranks_;
    u32 counts_[block_size]{};  ///< All 0 between calls.
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
