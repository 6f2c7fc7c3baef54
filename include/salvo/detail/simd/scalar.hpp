// The back end for any CPU, and the definition of what each wide operation means.
#pragma once

#include "one_long.hpp"

#include <cstring>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::scalar {

inline constexpr const char* back_end = "scalar";
inline constexpr u32 lanes = 1, long_lanes = 1;
using one_long::Longs, one_long::load_longs;

/// 32-bit lanes. Arithmetic wraps, order is signed, and a comparison gives all ones or all zeros.
struct Lanes {
    u32 bits;
};

SALVO_INLINE Lanes splat(u32 value) { return {value}; }
SALVO_INLINE Lanes load(const void* from) {
    Lanes a;
    std::memcpy(&a, from, sizeof a);
    return a;
}
SALVO_INLINE void store(u32* to, Lanes a) { *to = a.bits; }
/// Stores `a[0], b[0], a[1], b[1]`...
SALVO_INLINE void store_zipped(u32* to, Lanes a, Lanes b) {
    to[0] = a.bits;
    to[1] = b.bits;
}

/// The upper and the lower 32 bits of each of `lanes` numbers.
SALVO_INLINE Lanes high_words(const i64* from) { return {static_cast<u32>(*from >> 32)}; }
SALVO_INLINE Lanes low_words(const i64* from) { return {static_cast<u32>(*from)}; }
/// Stores each lane's four numbers side by side, `offset` bytes after its own place.
SALVO_INLINE void store_rows(std::byte* const* to, std::size_t offset, Lanes a, Lanes b, Lanes c, Lanes d) {
    const u32 row[] = {a.bits, b.bits, c.bits, d.bits};
    std::memcpy(to[0] + offset, row, sizeof row);
}

SALVO_INLINE Lanes operator+(Lanes a, Lanes b) { return {a.bits + b.bits}; }
SALVO_INLINE Lanes operator-(Lanes a, Lanes b) { return {a.bits - b.bits}; }
SALVO_INLINE Lanes operator*(Lanes a, Lanes b) { return {a.bits * b.bits}; }
SALVO_INLINE Lanes operator&(Lanes a, Lanes b) { return {a.bits & b.bits}; }
SALVO_INLINE Lanes operator|(Lanes a, Lanes b) { return {a.bits | b.bits}; }
SALVO_INLINE Lanes operator^(Lanes a, Lanes b) { return {a.bits ^ b.bits}; }
SALVO_INLINE Lanes operator<<(Lanes a, u32 count) { return {a.bits << count}; }
/// Shifts zeros in.
SALVO_INLINE Lanes operator>>(Lanes a, u32 count) { return {a.bits >> count}; }

SALVO_INLINE Lanes equal(Lanes a, Lanes b) { return {0 - static_cast<u32>(a.bits == b.bits)}; }
SALVO_INLINE Lanes less(Lanes a, Lanes b) {
    return {0 - static_cast<u32>(static_cast<i32>(a.bits) < static_cast<i32>(b.bits))};
}
SALVO_INLINE Lanes lower(Lanes a, Lanes b) { return static_cast<i32>(a.bits) < static_cast<i32>(b.bits) ? a : b; }
SALVO_INLINE Lanes higher(Lanes a, Lanes b) { return static_cast<i32>(a.bits) < static_cast<i32>(b.bits) ? b : a; }
/// The high half of `a * b - c * d`, unsigned. For numbers up to 2^31, its top bit is set where `a * b < c * d`.
SALVO_INLINE Lanes product_less(Lanes a, Lanes b, Lanes c, Lanes d) {
    return {static_cast<u32>((u64{a.bits} * b.bits - u64{c.bits} * d.bits) >> 32)};
}

/// The top bit of each lane, the first lane's lowest.
SALVO_INLINE u32 signs(Lanes a) { return a.bits >> 31; }
/// Puts bit `index` of an array of words in the top bit of each lane.
SALVO_INLINE Lanes bit_at(const u32* words, Lanes index) { return {words[index.bits / 32] << (~index.bits % 32)}; }
/// A bit for each of `4 * lanes` 16-bit numbers, set if it is `value`.
SALVO_INLINE u32 matches(const u16* from, u16 value) {
    return u32{from[0] == value} | u32{from[1] == value} << 1 | u32{from[2] == value} << 2 | u32{from[3] == value} << 3;
}

/// These take and give the bits of floats, so they are only for drawing and for culling.
SALVO_INLINE float as_float(Lanes a) { return bit_cast<float>(a.bits); }
SALVO_INLINE Lanes to_float(Lanes a) { return {bit_cast<u32>(static_cast<float>(static_cast<i32>(a.bits)))}; }
SALVO_INLINE Lanes float_sum(Lanes a, Lanes b) { return {bit_cast<u32>(as_float(a) + as_float(b))}; }
SALVO_INLINE Lanes float_product(Lanes a, Lanes b) { return {bit_cast<u32>(as_float(a) * as_float(b))}; }
/// 1/sqrt(a), for a positive `a`, with no call to libm. Halving the exponent is within 4%; Newton's method does the
/// rest.
SALVO_INLINE Lanes inverse_float_root(Lanes a) {
    float y = as_float({0x5f37'5a86 - (a.bits >> 1)});
    SALVO_UNROLL
    for (int step = 0; step < 3; ++step) y *= 1.5F - 0.5F * as_float(a) * y * y;
    return {bit_cast<u32>(y)};
}

}  // namespace detail::scalar
}  // namespace SALVO_ABI
}  // namespace salvo
