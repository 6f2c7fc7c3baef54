// The 64-bit lanes of a back end that has only one, and the definition of what each of their operations means. One
// scalar product of 128 bits is quicker than SSE2's four of 64.
#pragma once

#include "../math/fine.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::one_long {

/// 64-bit lanes. Arithmetic wraps, and order is signed.
struct Longs {
    i64 bits;
};

SALVO_INLINE Longs load_longs(const i64* from) { return {*from}; }
SALVO_INLINE void store_longs(i64* to, Longs a) { *to = a.bits; }
SALVO_INLINE Longs operator+(Longs a, Longs b) {
    return {static_cast<i64>(static_cast<u64>(a.bits) + static_cast<u64>(b.bits))};
}
SALVO_INLINE Longs operator-(Longs a, Longs b) {
    return {static_cast<i64>(static_cast<u64>(a.bits) - static_cast<u64>(b.bits))};
}
SALVO_INLINE Longs operator&(Longs a, Longs b) { return {a.bits & b.bits}; }
SALVO_INLINE Longs lower(Longs a, Longs b) { return {lesser(a.bits, b.bits)}; }
SALVO_INLINE Longs higher(Longs a, Longs b) { return {greater(a.bits, b.bits)}; }

/// A sum of up to three products. Their factors are below 2^61, and about 2^60 at most if there are several.
///
/// A back end with more lanes makes this in lane_helpers.inl, from `Longs::splat`, `>>` (which shifts zeros in)
/// and `low_product`, the signed product of each lane's low 32 bits.
struct Products {
    I128 sum;

    SALVO_INLINE void add(Longs a, Longs b) { sum += product(a.bits, b.bits); }
    /// The sum over 2^60 to the nearest, halves up.
    [[nodiscard]] SALVO_INLINE Longs rescaled() const { return {static_cast<i64>(detail::rescaled(sum).low())}; }
};

}  // namespace detail::one_long
}  // namespace SALVO_ABI
}  // namespace salvo
