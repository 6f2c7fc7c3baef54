// SALVO_ABI, the inline namespace that holds all of salvo. It is plain `v1`, unless a file's flags allow more
// instructions than its CPU family always has.
//
// The linker keeps one copy of each inline function. Were that the copy from a file built with -mavx2, every other file
// would run AVX2 code too. So each extension that compilers use unasked adds to the name: `salvo::v1_avx2::Shots`.
#pragma once

#if defined(__AVX512VBMI2__)
#define SALVO_ABI_VECTORS _avx512vbmi2
#elif defined(__AVX512VL__)
#define SALVO_ABI_VECTORS _avx512vl
#elif defined(__AVX512F__)
#define SALVO_ABI_VECTORS _avx512f
#elif defined(__AVX2__)
#define SALVO_ABI_VECTORS _avx2
#elif defined(__AVX__)
#define SALVO_ABI_VECTORS _avx
#elif defined(__SSE4_2__)
#define SALVO_ABI_VECTORS _sse42
#elif defined(__SSE4_1__)
#define SALVO_ABI_VECTORS _sse41
#elif defined(__SSSE3__)
#define SALVO_ABI_VECTORS _ssse3
#elif defined(__SSE3__)
#define SALVO_ABI_VECTORS _sse3
#elif defined(__SSE2__) && defined(__i386__)
#define SALVO_ABI_VECTORS _sse2
#elif defined(__ARM_FEATURE_SVE2)
#define SALVO_ABI_VECTORS _sve2
#elif defined(__ARM_FEATURE_SVE)
#define SALVO_ABI_VECTORS _sve
#elif defined(__ARM_NEON) && defined(__arm__)
#define SALVO_ABI_VECTORS _neon
#else
#define SALVO_ABI_VECTORS
#endif

#ifdef __FMA__
#define SALVO_ABI_FMA _fma
#else
#define SALVO_ABI_FMA
#endif

#ifdef __BMI__
#define SALVO_ABI_BMI _bmi
#else
#define SALVO_ABI_BMI
#endif

#ifdef __BMI2__
#define SALVO_ABI_BMI2 _bmi2
#else
#define SALVO_ABI_BMI2
#endif

#ifdef __LZCNT__
#define SALVO_ABI_LZCNT _lzcnt
#else
#define SALVO_ABI_LZCNT
#endif

#ifdef __MOVBE__
#define SALVO_ABI_MOVBE _movbe
#else
#define SALVO_ABI_MOVBE
#endif

#ifdef __POPCNT__
#define SALVO_ABI_POPCNT _popcnt
#else
#define SALVO_ABI_POPCNT
#endif

#define SALVO_ABI_PASTE(a, b, c, d, e, f, g) v1##a##b##c##d##e##f##g
#define SALVO_ABI_NAMED(a, b, c, d, e, f, g) SALVO_ABI_PASTE(a, b, c, d, e, f, g)

// A library that is compiled once has one namespace, whatever the flags of the files that call it.
#if defined(SALVO_NO_ISA_NAMESPACE) || defined(SALVO_SEPARATE_COMPILATION)
#define SALVO_ABI v1
#else
#define SALVO_ABI                                                                                                      \
    SALVO_ABI_NAMED(SALVO_ABI_VECTORS, SALVO_ABI_FMA, SALVO_ABI_BMI, SALVO_ABI_BMI2, SALVO_ABI_LZCNT, SALVO_ABI_MOVBE, \
                    SALVO_ABI_POPCNT)
#endif
