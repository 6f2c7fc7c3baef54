// The AVX2 back end. It is compiled for AVX2 whatever the build's flags, and entered only if the CPU has it.
#pragma once

#include "one_long.hpp"

// <immintrin.h> would double the time to compile salvo, so it is left to compilers that have no vector types.
// Under clang-cl it would not even declare AVX2, unless the whole file were built for it.
#if defined(_MSC_VER) ? !defined(__clang__) : defined(SALVO_PORTABLE)
#define SALVO_AVX2_INTRINSICS
#include <immintrin.h>
#endif

// Functions between these two are compiled for AVX2. Anything that is shared with other code must be included before.
#if defined(__clang__)
#define SALVO_BEGIN_AVX2 _Pragma("clang attribute push(__attribute__((target(\"avx2\"))), apply_to = function)")
#define SALVO_END_AVX2 _Pragma("clang attribute pop")
#elif defined(__GNUC__)
#define SALVO_BEGIN_AVX2 _Pragma("GCC push_options") _Pragma("GCC target(\"avx2\")")
#define SALVO_END_AVX2 _Pragma("GCC pop_options")
#else
#define SALVO_BEGIN_AVX2
#define SALVO_END_AVX2
#endif

SALVO_BEGIN_AVX2
namespace salvo {
inline namespace SALVO_ABI {
namespace detail::avx2 {

inline constexpr const char* back_end = "avx2";
inline constexpr u32 lanes = 8, long_lanes = 4;

#ifdef SALVO_AVX2_INTRINSICS
#include "avx2_intrinsics.inl"
#else
#include "avx2_vectors.inl"
#endif

}  // namespace detail::avx2
}  // namespace SALVO_ABI
}  // namespace salvo
SALVO_END_AVX2
