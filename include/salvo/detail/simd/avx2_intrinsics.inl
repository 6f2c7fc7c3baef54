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
SALVO_INLINE void store_rows(std::byte* const* to, std::size_t offset, Lanes a, Lanes b, Lanes c, Lanes d) {
    const __m256i ab[] = {_mm256_unpacklo_epi32(a.bits, b.bits), _mm256_unpackhi_epi32(a.bits, b.bits)};
    const __m256i cd[] = {_mm256_unpacklo_epi32(c.bits, d.bits), _mm256_unpackhi_epi32(c.bits, d.bits)};
    SALVO_UNROLL
    for (std::size_t i = 0; i < 4; ++i) {
        const __m256i two =
            i % 2 == 0 ? _mm256_unpacklo_epi64(ab[i / 2], cd[i / 2]) : _mm256_unpackhi_epi64(ab[i / 2], cd[i / 2]);
        _mm_storeu_si128(reinterpret_cast<__m128i*>(to[i] + offset), _mm256_castsi256_si128(two));
        _mm_storeu_si128(reinterpret_cast<__m128i*>(to[i + 4] + offset), _mm256_extracti128_si256(two, 1));
    }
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
SALVO_INLINE __m256i odd_lanes(Lanes a) { return _mm256_srli_epi64(a.bits, 32); }
SALVO_INLINE Lanes product_less(Lanes a, Lanes b, Lanes c, Lanes d) {
    const __m256i even = _mm256_sub_epi64(_mm256_mul_epu32(a.bits, b.bits), _mm256_mul_epu32(c.bits, d.bits));
    const __m256i odd =
        _mm256_sub_epi64(_mm256_mul_epu32(odd_lanes(a), odd_lanes(b)), _mm256_mul_epu32(odd_lanes(c), odd_lanes(d)));
    return {_mm256_blend_epi32(odd_lanes({even}), odd, 0xaa)};
}

SALVO_INLINE u32 signs(Lanes a) { return static_cast<u32>(_mm256_movemask_ps(_mm256_castsi256_ps(a.bits))); }
SALVO_INLINE Lanes bit_at(const u32* words, Lanes index) {
    const __m256i found = _mm256_i32gather_epi32(reinterpret_cast<const int*>(words), (index >> 5).bits, 4);
    return {_mm256_sllv_epi32(found, _mm256_andnot_si256(index.bits, splat(31).bits))};
}
SALVO_INLINE u32 matches(const u16* from, u16 value) {
    const __m256i wanted = _mm256_set1_epi16(static_cast<short>(value));
    const __m256i low = _mm256_cmpeq_epi16(load(from).bits, wanted),
                  high = _mm256_cmpeq_epi16(load(from + 16).bits, wanted);
    return static_cast<u32>(_mm256_movemask_epi8(_mm256_permute4x64_epi64(_mm256_packs_epi16(low, high), 0xd8)));
}

SALVO_INLINE __m256 as_floats(Lanes a) { return _mm256_castsi256_ps(a.bits); }
SALVO_INLINE Lanes to_float(Lanes a) { return {_mm256_castps_si256(_mm256_cvtepi32_ps(a.bits))}; }
SALVO_INLINE Lanes float_sum(Lanes a, Lanes b) {
    return {_mm256_castps_si256(_mm256_add_ps(as_floats(a), as_floats(b)))};
}
SALVO_INLINE Lanes float_product(Lanes a, Lanes b) {
    return {_mm256_castps_si256(_mm256_mul_ps(as_floats(a), as_floats(b)))};
}
SALVO_INLINE Lanes inverse_float_root(Lanes a) {
    return {_mm256_castps_si256(_mm256_div_ps(_mm256_set1_ps(1), _mm256_sqrt_ps(as_floats(a))))};
}

template <int Places>
SALVO_INLINE Lanes words_of(const i64* from) {
    const __m256 mixed = _mm256_shuffle_ps(as_floats(load(from)), as_floats(load(from + 4)), Places);
    return {_mm256_permute4x64_epi64(_mm256_castps_si256(mixed), 0xd8)};
}
SALVO_INLINE Lanes high_words(const i64* from) { return words_of<0xdd>(from); }
SALVO_INLINE Lanes low_words(const i64* from) { return words_of<0x88>(from); }

struct Longs {
    __m256i bits;

    SALVO_INLINE static Longs splat(i64 value) { return {_mm256_set1_epi64x(value)}; }
};

SALVO_INLINE Longs load_longs(const i64* from) { return {load(from).bits}; }
SALVO_INLINE void store_longs(i64* to, Longs a) { store(to, {a.bits}); }
SALVO_INLINE Longs operator+(Longs a, Longs b) { return {_mm256_add_epi64(a.bits, b.bits)}; }
SALVO_INLINE Longs operator-(Longs a, Longs b) { return {_mm256_sub_epi64(a.bits, b.bits)}; }
SALVO_INLINE Longs operator&(Longs a, Longs b) { return {_mm256_and_si256(a.bits, b.bits)}; }
SALVO_INLINE Longs operator>>(Longs a, u32 count) { return {_mm256_srli_epi64(a.bits, static_cast<int>(count))}; }
SALVO_INLINE Longs lower(Longs a, Longs b) {
    return {_mm256_blendv_epi8(a.bits, b.bits, _mm256_cmpgt_epi64(a.bits, b.bits))};
}
SALVO_INLINE Longs higher(Longs a, Longs b) {
    return {_mm256_blendv_epi8(b.bits, a.bits, _mm256_cmpgt_epi64(a.bits, b.bits))};
}
SALVO_INLINE Longs low_product(Longs a, Longs b) { return {_mm256_mul_epi32(a.bits, b.bits)}; }
