// The back end that every 64-bit Arm CPU runs. scalar.hpp says what each operation means.
// MSVC's NEON types are not vectors to the compiler, so there are no operators or braces on them here.
#pragma once

#include "one_long.hpp"

#include <arm_neon.h>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::neon {

inline constexpr const char* back_end = "neon";
inline constexpr u32 lanes = 4, long_lanes = 2;

struct Lanes {
    uint32x4_t bits;
};

SALVO_INLINE int32x4_t as_signed(Lanes a) { return vreinterpretq_s32_u32(a.bits); }
SALVO_INLINE Lanes as_lanes(int32x4_t a) { return {vreinterpretq_u32_s32(a)}; }

SALVO_INLINE Lanes splat(u32 value) { return {vdupq_n_u32(value)}; }
SALVO_INLINE Lanes load(const void* from) {
    return {vreinterpretq_u32_u8(vld1q_u8(static_cast<const std::uint8_t*>(from)))};
}
SALVO_INLINE void store(u32* to, Lanes a) { vst1q_u32(to, a.bits); }
SALVO_INLINE void store_zipped(u32* to, Lanes a, Lanes b) {
    store(to, {vzip1q_u32(a.bits, b.bits)});
    store(to + lanes, {vzip2q_u32(a.bits, b.bits)});
}
SALVO_INLINE void store_rows(std::byte* const* to, std::size_t offset, Lanes a, Lanes b, Lanes c, Lanes d) {
    const uint32x4_t ac[] = {vzip1q_u32(a.bits, c.bits), vzip2q_u32(a.bits, c.bits)};
    const uint32x4_t bd[] = {vzip1q_u32(b.bits, d.bits), vzip2q_u32(b.bits, d.bits)};
    SALVO_UNROLL
    for (std::size_t i = 0; i < 2; ++i) {
        vst1q_u8(reinterpret_cast<std::uint8_t*>(to[2 * i] + offset), vreinterpretq_u8_u32(vzip1q_u32(ac[i], bd[i])));
        vst1q_u8(reinterpret_cast<std::uint8_t*>(to[2 * i + 1] + offset),
                 vreinterpretq_u8_u32(vzip2q_u32(ac[i], bd[i])));
    }
}

SALVO_INLINE Lanes operator+(Lanes a, Lanes b) { return {vaddq_u32(a.bits, b.bits)}; }
SALVO_INLINE Lanes operator-(Lanes a, Lanes b) { return {vsubq_u32(a.bits, b.bits)}; }
SALVO_INLINE Lanes operator*(Lanes a, Lanes b) { return {vmulq_u32(a.bits, b.bits)}; }
SALVO_INLINE Lanes operator&(Lanes a, Lanes b) { return {vandq_u32(a.bits, b.bits)}; }
SALVO_INLINE Lanes operator|(Lanes a, Lanes b) { return {vorrq_u32(a.bits, b.bits)}; }
SALVO_INLINE Lanes operator^(Lanes a, Lanes b) { return {veorq_u32(a.bits, b.bits)}; }
// NEON has one shift, which goes right for a negative count.
SALVO_INLINE Lanes operator<<(Lanes a, u32 count) { return {vshlq_u32(a.bits, as_signed(splat(count)))}; }
SALVO_INLINE Lanes operator>>(Lanes a, u32 count) { return a << (0 - count); }

SALVO_INLINE Lanes equal(Lanes a, Lanes b) { return {vceqq_u32(a.bits, b.bits)}; }
SALVO_INLINE Lanes less(Lanes a, Lanes b) { return {vcltq_s32(as_signed(a), as_signed(b))}; }
SALVO_INLINE Lanes lower(Lanes a, Lanes b) { return as_lanes(vminq_s32(as_signed(a), as_signed(b))); }
SALVO_INLINE Lanes higher(Lanes a, Lanes b) { return as_lanes(vmaxq_s32(as_signed(a), as_signed(b))); }
SALVO_INLINE Lanes product_less(Lanes a, Lanes b, Lanes c, Lanes d) {
    const uint64x2_t low =
        vmlsl_u32(vmull_u32(vget_low_u32(a.bits), vget_low_u32(b.bits)), vget_low_u32(c.bits), vget_low_u32(d.bits));
    const uint64x2_t high = vmlsl_high_u32(vmull_high_u32(a.bits, b.bits), c.bits, d.bits);
    return {vuzp2q_u32(vreinterpretq_u32_u64(low), vreinterpretq_u32_u64(high))};
}

// There is no instruction that gathers a bit from each lane, so each lane keeps its own bit, and they are summed.
SALVO_INLINE u32 signs(Lanes a) {
    static constexpr u32 places[] = {1, 2, 4, 8};
    return vaddvq_u32((less(a, splat(0)) & load(places)).bits);
}
SALVO_INLINE Lanes bit_at(const u32* words, Lanes index) {
    const uint32x4_t at = (index >> 5).bits;
    uint32x4_t found = vld1q_dup_u32(words + vgetq_lane_u32(at, 0));
    found = vld1q_lane_u32(words + vgetq_lane_u32(at, 1), found, 1);
    found = vld1q_lane_u32(words + vgetq_lane_u32(at, 2), found, 2);
    found = vld1q_lane_u32(words + vgetq_lane_u32(at, 3), found, 3);
    return {vshlq_u32(found, as_signed({vbicq_u32(splat(31).bits, index.bits)}))};
}
SALVO_INLINE u32 matches(const u16* from, u16 value) {
    static constexpr u16 places[] = {1, 2, 4, 8, 16, 32, 64, 128};
    const uint16x8_t wanted = vdupq_n_u16(value), own = vld1q_u16(places);
    const uint16x8_t low = vandq_u16(vceqq_u16(vld1q_u16(from), wanted), own);
    const uint16x8_t high = vandq_u16(vceqq_u16(vld1q_u16(from + 8), wanted), own);
    return vaddvq_u16(vsliq_n_u16(low, high, 8));
}

SALVO_INLINE float32x4_t as_floats(Lanes a) { return vreinterpretq_f32_u32(a.bits); }
SALVO_INLINE Lanes to_float(Lanes a) { return {vreinterpretq_u32_f32(vcvtq_f32_s32(as_signed(a)))}; }
SALVO_INLINE Lanes float_sum(Lanes a, Lanes b) {
    return {vreinterpretq_u32_f32(vaddq_f32(as_floats(a), as_floats(b)))};
}
SALVO_INLINE Lanes float_product(Lanes a, Lanes b) {
    return {vreinterpretq_u32_f32(vmulq_f32(as_floats(a), as_floats(b)))};
}
SALVO_INLINE Lanes inverse_float_root(Lanes a) {
    return {vreinterpretq_u32_f32(vdivq_f32(vdupq_n_f32(1), vsqrtq_f32(as_floats(a))))};
}

SALVO_INLINE Lanes high_words(const i64* from) { return {vuzp2q_u32(load(from).bits, load(from + 2).bits)}; }
SALVO_INLINE Lanes low_words(const i64* from) { return {vuzp1q_u32(load(from).bits, load(from + 2).bits)}; }

struct Longs {
    uint64x2_t bits;

    SALVO_INLINE static Longs splat(i64 value) { return {vdupq_n_u64(static_cast<u64>(value))}; }
};

SALVO_INLINE int64x2_t as_signed(Longs a) { return vreinterpretq_s64_u64(a.bits); }
SALVO_INLINE Longs load_longs(const i64* from) { return {vreinterpretq_u64_s64(vld1q_s64(from))}; }
SALVO_INLINE void store_longs(i64* to, Longs a) { vst1q_s64(to, as_signed(a)); }
SALVO_INLINE Longs operator+(Longs a, Longs b) { return {vaddq_u64(a.bits, b.bits)}; }
SALVO_INLINE Longs operator-(Longs a, Longs b) { return {vsubq_u64(a.bits, b.bits)}; }
SALVO_INLINE Longs operator&(Longs a, Longs b) { return {vandq_u64(a.bits, b.bits)}; }
SALVO_INLINE Longs operator>>(Longs a, u32 count) { return {vshlq_u64(a.bits, vdupq_n_s64(-i64{count}))}; }
SALVO_INLINE Longs lower(Longs a, Longs b) {
    return {vbslq_u64(vcltq_s64(as_signed(a), as_signed(b)), a.bits, b.bits)};
}
SALVO_INLINE Longs higher(Longs a, Longs b) {
    return {vbslq_u64(vcltq_s64(as_signed(a), as_signed(b)), b.bits, a.bits)};
}
SALVO_INLINE Longs low_product(Longs a, Longs b) {
    return {vreinterpretq_u64_s64(vmull_s32(vmovn_s64(as_signed(a)), vmovn_s64(as_signed(b))))};
}

}  // namespace detail::neon
}  // namespace SALVO_ABI
}  // namespace salvo
