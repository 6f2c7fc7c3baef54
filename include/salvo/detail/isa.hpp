// SALVO_ABI, the inline namespace that holds all of salvo. It is plain `v1`, unless a file's flags allow more
// instructions than its CPU family always has.
//
// The linker keeps one copy of each inline function. Were that the copy from a file built with -mavx2, every other file
// would run AVX2 code too. So each extension that compilers use unasked adds a level: `salvo::with_avx2::v1::Shots`.
#pragma once

#if defined(__AVX512VBMI2__)
#define SALVO_ABI_VECTORS with_avx512vbmi2::inline
#elif defined(__AVX512VL__)
#define SALVO_ABI_VECTORS with_avx512vl::inline
#elif defined(__AVX512F__)
#define SALVO_ABI_VECTORS with_avx512f::inline
#elif defined(__AVX2__)
#define SALVO_ABI_VECTORS with_avx2::inline
#elif defined(__AVX__)
#define SALVO_ABI_VECTORS with_avx::inline
#elif defined(__SSE4_2__)
#define SALVO_ABI_VECTORS with_sse42::inline
#elif defined(__SSE4_1__)
#define SALVO_ABI_VECTORS with_sse41::inline
#elif defined(__SSSE3__)
#define SALVO_ABI_VECTORS with_ssse3::inline
#elif defined(__SSE3__)
#define SALVO_ABI_VECTORS with_sse3::inline
#elif defined(__SSE2__) && defined(__i386__)
#define SALVO_ABI_VECTORS with_sse2::inline
#elif defined(__ARM_FEATURE_SVE2)
#define SALVO_ABI_VECTORS with_sve2::inline
#elif defined(__ARM_FEATURE_SVE)
#define SALVO_ABI_VECTORS with_sve::inline
#elif defined(__ARM_NEON) && defined(__arm__)
#define SALVO_ABI_VECTORS with_neon::inline
#else
#define SALVO_ABI_VECTORS
#endif

#ifdef __FMA__
#define SALVO_ABI_FMA with_fma::inline
#else
#define SALVO_ABI_FMA
#endif

#ifdef __BMI__
#define SALVO_ABI_BMI with_bmi::inline
#else
#define SALVO_ABI_BMI
#endif

#ifdef __BMI2__
#define SALVO_ABI_BMI2 with_bmi2::inline
#else
#define SALVO_ABI_BMI2
#endif

#ifdef __LZCNT__
#define SALVO_ABI_LZCNT with_lzcnt::inline
#else
#define SALVO_ABI_LZCNT
#endif

#ifdef __MOVBE__
#define SALVO_ABI_MOVBE with_movbe::inline
#else
#define SALVO_ABI_MOVBE
#endif

#ifdef __POPCNT__
#define SALVO_ABI_POPCNT with_popcnt::inline
#else
#define SALVO_ABI_POPCNT
#endif

#ifdef SALVO_NO_ISA_NAMESPACE
#define SALVO_ABI v1
#else
#define SALVO_ABI                                                                                                      \
    SALVO_ABI_VECTORS SALVO_ABI_FMA SALVO_ABI_BMI SALVO_ABI_BMI2 SALVO_ABI_LZCNT SALVO_ABI_MOVBE SALVO_ABI_POPCNT v1
#endif
