// The back end that every x86-64 CPU runs. scalar.hpp says what each operation means.
#pragma once

#include "one_long.hpp"

#include <emmintrin.h>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::sse2 {

inline constexpr const char* back_end = "sse2";
inline constexpr u32 lanes = 4, long_lanes = 1;
using one_long::Longs, one_long::load_longs;

struct Lanes {
    __m128i bits;
};

SALVO_INLINE Lanes splat(u32 value) { return {_mm_set1_epi32(static_cast<int>(value))}; }
SALVO_INLINE Lanes load(const void* from) { return {_mm_loadu_si128(static_cast<const __m128i*>(from))}; }
SALVO_INLINE void store(void* to, Lanes a) { _mm_storeu_si128(static_cast<__m128i*>(to), a.bits); }
SALVO_INLINE void store_zipped(u32* to, Lanes a, Lanes b) {
    store(to, {_mm_unpacklo_epi32(a.bits, b.bits)});
    store(to + lanes, {_mm_unpackhi_epi32(a.bits, b.bits)});
}
SALVO_INLINE void store_rows(std::byte* const* to, std::size_t offset, Lanes a, Lanes b, Lanes c, Lanes d) {
    const __m128i ab[] = {_mm_unpacklo_epi32(a.bits, b.bits), _mm_unpackhi_epi32(a.bits, b.bits)};
    const __m128i cd[] = {_mm_unpacklo_epi32(c.bits, d.bits), _mm_unpackhi_epi32(c.bits, d.bits)};
    SALVO_UNROLL
    for (std::size_t i = 0; i < 2; ++i) {
        store(to[2 * i] + offset, {_mm_unpacklo_epi64(ab[i], cd[i])});
        store(to[2 * i + 1] + offset, {_mm_unpackhi_epi64(ab[i], cd[i])});
    }
}

SALVO_INLINE Lanes operator+(Lanes a, Lanes b) { return {_mm_add_epi32(a.bits, b.bits)}; }
SALVO_INLINE Lanes operator-(Lanes a, Lanes b) { return {_mm_sub_epi32(a.bits, b.bits)}; }
SALVO_INLINE Lanes operator*(Lanes a, Lanes b) {
    const __m128i even = _mm_mul_epu32(a.bits, b.bits);
    const __m128i odd = _mm_mul_epu32(_mm_srli_epi64(a.bits, 32), _mm_srli_epi64(b.bits, 32));
    return {_mm_unpacklo_epi32(_mm_shuffle_epi32(even, 0b1000), _mm_shuffle_epi32(odd, 0b1000))};
}
SALVO_INLINE Lanes operator&(Lanes a, Lanes b) { return {_mm_and_si128(a.bits, b.bits)}; }
SALVO_INLINE Lanes operator|(Lanes a, Lanes b) { return {_mm_or_si128(a.bits, b.bits)}; }
SALVO_INLINE Lanes operator^(Lanes a, Lanes b) { return {_mm_xor_si128(a.bits, b.bits)}; }
SALVO_INLINE Lanes operator<<(Lanes a, u32 count) { return {_mm_slli_epi32(a.bits, static_cast<int>(count))}; }
SALVO_INLINE Lanes operator>>(Lanes a, u32 count) { return {_mm_srli_epi32(a.bits, static_cast<int>(count))}; }

SALVO_INLINE Lanes equal(Lanes a, Lanes b) { return {_mm_cmpeq_epi32(a.bits, b.bits)}; }
SALVO_INLINE Lanes less(Lanes a, Lanes b) { return {_mm_cmplt_epi32(a.bits, b.bits)}; }
SALVO_INLINE Lanes lower(Lanes a, Lanes b) { return b ^ ((a ^ b) & less(a, b)); }
SALVO_INLINE Lanes higher(Lanes a, Lanes b) { return a ^ ((a ^ b) & less(a, b)); }
SALVO_INLINE Lanes product_less(Lanes a, Lanes b, Lanes c, Lanes d) {
    const auto down = [](Lanes v) { return _mm_srli_epi64(v.bits, 32); };
    const __m128i even = _mm_sub_epi64(_mm_mul_epu32(a.bits, b.bits), _mm_mul_epu32(c.bits, d.bits));
    const __m128i odd = _mm_sub_epi64(_mm_mul_epu32(down(a), down(b)), _mm_mul_epu32(down(c), down(d)));
    return {_mm_unpacklo_epi32(_mm_shuffle_epi32(even, 0b1101), _mm_shuffle_epi32(odd, 0b1101))};
}

SALVO_INLINE u32 signs(Lanes a) { return static_cast<u32>(_mm_movemask_ps(_mm_castsi128_ps(a.bits))); }
SALVO_INLINE Lanes bit_at(const u32* words, Lanes index) {
    u32 at[lanes];
    store(at, index);
    const auto bit = [&](u32 i) { return static_cast<int>(words[at[i] / 32] << (~at[i] % 32)); };
    return {_mm_setr_epi32(bit(0), bit(1), bit(2), bit(3))};
}
SALVO_INLINE u32 matches(const u16* from, u16 value) {
    const __m128i wanted = _mm_set1_epi16(static_cast<short>(value));
    const __m128i low = _mm_cmpeq_epi16(load(from).bits, wanted), high = _mm_cmpeq_epi16(load(from + 8).bits, wanted);
    return static_cast<u32>(_mm_movemask_epi8(_mm_packs_epi16(low, high)));
}

SALVO_INLINE __m128 as_floats(Lanes a) { return _mm_castsi128_ps(a.bits); }
SALVO_INLINE Lanes high_words(const i64* from) {
    return {_mm_castps_si128(_mm_shuffle_ps(as_floats(load(from)), as_floats(load(from + 2)), 0xdd))};
}
SALVO_INLINE Lanes low_words(const i64* from) {
    return {_mm_castps_si128(_mm_shuffle_ps(as_floats(load(from)), as_floats(load(from + 2)), 0x88))};
}
SALVO_INLINE Lanes to_float(Lanes a) { return {_mm_castps_si128(_mm_cvtepi32_ps(a.bits))}; }
SALVO_INLINE Lanes float_sum(Lanes a, Lanes b) { return {_mm_castps_si128(_mm_add_ps(as_floats(a), as_floats(b)))}; }
SALVO_INLINE Lanes float_product(Lanes a, Lanes b) {
    return {_mm_castps_si128(_mm_mul_ps(as_floats(a), as_floats(b)))};
}
SALVO_INLINE Lanes inverse_float_root(Lanes a) {
    return {_mm_castps_si128(_mm_div_ps(_mm_set1_ps(1), _mm_sqrt_ps(as_floats(a))))};
}

}  // namespace detail::sse2
}  // namespace SALVO_ABI
}  // namespace salvo
