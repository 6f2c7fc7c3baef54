// The back end for WebAssembly built with -msimd128. scalar.hpp says what each operation means.
#pragma once

#include "one_long.hpp"

#include <wasm_simd128.h>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::wasm {

inline constexpr const char* back_end = "wasm";
inline constexpr u32 lanes = 4, long_lanes = 2;

struct Lanes {
    v128_t bits;
};

SALVO_INLINE Lanes splat(u32 value) { return {wasm_u32x4_splat(value)}; }
SALVO_INLINE Lanes load(const void* from) { return {wasm_v128_load(from)}; }
SALVO_INLINE void store(void* to, Lanes a) { wasm_v128_store(to, a.bits); }
SALVO_INLINE void store_zipped(u32* to, Lanes a, Lanes b) {
    store(to, {wasm_i32x4_shuffle(a.bits, b.bits, 0, 4, 1, 5)});
    store(to + lanes, {wasm_i32x4_shuffle(a.bits, b.bits, 2, 6, 3, 7)});
}
SALVO_INLINE void store_rows(std::byte* const* to, std::size_t offset, Lanes a, Lanes b, Lanes c, Lanes d) {
    const v128_t ab[] = {wasm_i32x4_shuffle(a.bits, b.bits, 0, 4, 1, 5),
                         wasm_i32x4_shuffle(a.bits, b.bits, 2, 6, 3, 7)};
    const v128_t cd[] = {wasm_i32x4_shuffle(c.bits, d.bits, 0, 4, 1, 5),
                         wasm_i32x4_shuffle(c.bits, d.bits, 2, 6, 3, 7)};
    SALVO_UNROLL
    for (std::size_t i = 0; i < 2; ++i) {
        store(to[2 * i] + offset, {wasm_i64x2_shuffle(ab[i], cd[i], 0, 2)});
        store(to[2 * i + 1] + offset, {wasm_i64x2_shuffle(ab[i], cd[i], 1, 3)});
    }
}

SALVO_INLINE Lanes operator+(Lanes a, Lanes b) { return {wasm_i32x4_add(a.bits, b.bits)}; }
SALVO_INLINE Lanes operator-(Lanes a, Lanes b) { return {wasm_i32x4_sub(a.bits, b.bits)}; }
SALVO_INLINE Lanes operator*(Lanes a, Lanes b) { return {wasm_i32x4_mul(a.bits, b.bits)}; }
SALVO_INLINE Lanes operator&(Lanes a, Lanes b) { return {wasm_v128_and(a.bits, b.bits)}; }
SALVO_INLINE Lanes operator|(Lanes a, Lanes b) { return {wasm_v128_or(a.bits, b.bits)}; }
SALVO_INLINE Lanes operator^(Lanes a, Lanes b) { return {wasm_v128_xor(a.bits, b.bits)}; }
SALVO_INLINE Lanes operator<<(Lanes a, u32 count) { return {wasm_i32x4_shl(a.bits, count)}; }
SALVO_INLINE Lanes operator>>(Lanes a, u32 count) { return {wasm_u32x4_shr(a.bits, count)}; }

SALVO_INLINE Lanes equal(Lanes a, Lanes b) { return {wasm_i32x4_eq(a.bits, b.bits)}; }
SALVO_INLINE Lanes less(Lanes a, Lanes b) { return {wasm_i32x4_lt(a.bits, b.bits)}; }
SALVO_INLINE Lanes lower(Lanes a, Lanes b) { return {wasm_i32x4_min(a.bits, b.bits)}; }
SALVO_INLINE Lanes higher(Lanes a, Lanes b) { return {wasm_i32x4_max(a.bits, b.bits)}; }
SALVO_INLINE Lanes product_less(Lanes a, Lanes b, Lanes c, Lanes d) {
    const v128_t low =
        wasm_i64x2_sub(wasm_u64x2_extmul_low_u32x4(a.bits, b.bits), wasm_u64x2_extmul_low_u32x4(c.bits, d.bits));
    const v128_t high =
        wasm_i64x2_sub(wasm_u64x2_extmul_high_u32x4(a.bits, b.bits), wasm_u64x2_extmul_high_u32x4(c.bits, d.bits));
    return {wasm_i32x4_shuffle(low, high, 1, 3, 5, 7)};
}

SALVO_INLINE u32 signs(Lanes a) { return wasm_i32x4_bitmask(a.bits); }
SALVO_INLINE Lanes bit_at(const u32* words, Lanes index) {
    u32 at[lanes];
    store(at, index);
    const auto bit = [&](u32 i) { return words[at[i] / 32] << (~at[i] % 32); };
    return {wasm_u32x4_make(bit(0), bit(1), bit(2), bit(3))};
}
SALVO_INLINE u32 matches(const u16* from, u16 value) {
    const v128_t wanted = wasm_u16x8_splat(value);
    const v128_t low = wasm_i16x8_eq(load(from).bits, wanted), high = wasm_i16x8_eq(load(from + 8).bits, wanted);
    return wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(low, high));
}

SALVO_INLINE Lanes to_float(Lanes a) { return {wasm_f32x4_convert_i32x4(a.bits)}; }
SALVO_INLINE Lanes float_sum(Lanes a, Lanes b) { return {wasm_f32x4_add(a.bits, b.bits)}; }
SALVO_INLINE Lanes float_product(Lanes a, Lanes b) { return {wasm_f32x4_mul(a.bits, b.bits)}; }
SALVO_INLINE Lanes inverse_float_root(Lanes a) {
    return {wasm_f32x4_div(wasm_f32x4_splat(1), wasm_f32x4_sqrt(a.bits))};
}

SALVO_INLINE Lanes high_words(const i64* from) {
    return {wasm_i32x4_shuffle(load(from).bits, load(from + 2).bits, 1, 3, 5, 7)};
}
SALVO_INLINE Lanes low_words(const i64* from) {
    return {wasm_i32x4_shuffle(load(from).bits, load(from + 2).bits, 0, 2, 4, 6)};
}

struct Longs {
    v128_t bits;

    SALVO_INLINE static Longs splat(i64 value) { return {wasm_i64x2_splat(value)}; }
};

SALVO_INLINE Longs load_longs(const i64* from) { return {wasm_v128_load(from)}; }
SALVO_INLINE void store_longs(i64* to, Longs a) { wasm_v128_store(to, a.bits); }
SALVO_INLINE Longs operator+(Longs a, Longs b) { return {wasm_i64x2_add(a.bits, b.bits)}; }
SALVO_INLINE Longs operator-(Longs a, Longs b) { return {wasm_i64x2_sub(a.bits, b.bits)}; }
SALVO_INLINE Longs operator&(Longs a, Longs b) { return {wasm_v128_and(a.bits, b.bits)}; }
SALVO_INLINE Longs operator>>(Longs a, u32 count) { return {wasm_u64x2_shr(a.bits, count)}; }
SALVO_INLINE Longs lower(Longs a, Longs b) {
    return {wasm_v128_bitselect(a.bits, b.bits, wasm_i64x2_lt(a.bits, b.bits))};
}
SALVO_INLINE Longs higher(Longs a, Longs b) {
    return {wasm_v128_bitselect(b.bits, a.bits, wasm_i64x2_lt(a.bits, b.bits))};
}
SALVO_INLINE Longs low_product(Longs a, Longs b) {
    return {wasm_i64x2_extmul_low_i32x4(wasm_i32x4_shuffle(a.bits, a.bits, 0, 2, 0, 2),
                                        wasm_i32x4_shuffle(b.bits, b.bits, 0, 2, 0, 2))};
}

}  // namespace detail::wasm
}  // namespace SALVO_ABI
}  // namespace salvo
