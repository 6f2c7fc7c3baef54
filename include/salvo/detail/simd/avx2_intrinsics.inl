// AVX2's wide type in Intel's intrinsics, for MSVC. scalar.hpp says what each operation means.

struct Lanes {
    __m256i bits;
};

SALVO_INLINE Lanes splat(u32 value) { return {_mm256_set1_epi32(static_cast<int>(value))}; }
SALVO_INLINE Lanes load(const void* from) { return {_mm256_loadu_si256(static_cast<const __m256i*>(from))}; }
SALVO_INLINE void store(void* to, Lanes a) { _mm256_storeu_si256(static_cast<__m256i*>(to), a.bits); }
SALVO_INLINE void store_zipped(u32* to, Lanes a, Lanes b) {
    const __m256i low = _mm256_unpacklo_epi32(a.bits, b.bits), high = _mm256_unpackhi_epi32(a.bits, b.bits);
    store(to, {_mm256_permute2x128_si256(low, high, 0x20)});
    store(to + lanes, {_mm256_permute2x128_si256(low, high, 0x31)});
}

SALVO_INLINE Lanes operator+(Lanes a, Lanes b) { return {_mm256_add_epi32(a.bits, b.bits)}; }
SALVO_INLINE Lanes operator-(Lanes a, Lanes b) { return {_mm256_sub_epi32(a.bits, b.bits)}; }
SALVO_INLINE Lanes operator*(Lanes a, Lanes b) { return {_mm256_mullo_epi32(a.bits, b.bits)}; }
SALVO_INLINE Lanes operator&(Lanes a, Lanes b) { return {_mm256_and_si256(a.bits, b.bits)}; }
SALVO_INLINE Lanes operator|(Lanes a, Lanes b) { return {_mm256_or_si256(a.bits, b.bits)}; }
SALVO_INLINE Lanes operator^(Lanes a, Lanes b) { return {_mm256_xor_si256(a.bits, b.bits)}; }
SALVO_INLINE Lanes operator<<(Lanes a, u32 count) { return {_mm256_slli_epi32(a.bits, static_cast<int>(count))}; }
SALVO_INLINE Lanes operator>>(Lanes a, u32 count) { return {_mm256_srli_epi32(a.bits, static_cast<int>(count))}; }

SALVO_INLINE Lanes equal(Lanes a, Lanes b) { return {_mm256_cmpeq_epi32(a.bits, b.bits)}; }
SALVO_INLINE Lanes less(Lanes a, Lanes b) { return {_mm256_cmpgt_epi32(b.bits, a.bits)}; }
SALVO_INLINE Lanes lower(Lanes a, Lanes b) { return {_mm256_min_epi32(a.bits, b.bits)}; }
SALVO_INLINE Lanes higher(Lanes a, Lanes b) { return {_mm256_max_epi32(a.bits, b.bits)}; }
SALVO_INLINE Lanes absolute(Lanes a) { return {_mm256_abs_epi32(a.bits)}; }

SALVO_INLINE u32 signs(Lanes a) { return static_cast<u32>(_mm256_movemask_ps(_mm256_castsi256_ps(a.bits))); }
SALVO_INLINE Lanes bit_at(const u32* words, Lanes index) {
    const __m256i found = _mm256_i32gather_epi32(reinterpret_cast<const int*>(words), (index >> 5).bits, 4);
    return {_mm256_sllv_epi32(found, _mm256_andnot_si256(index.bits, splat(31).bits))};
}
