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

/// One of the five stores of `store_fives`. Column `c` has its row `i` in lane `(5 * i + c) % 8`.
template <u32 Store>
SALVO_INLINE Lanes mixed_fives(const Lanes (&columns)[5]) {
    constexpr u32 every_fifth = 0x8421, first = 8 * Store % 5 + 5;
    Lanes all = blended<(every_fifth << 6 >> first & 0xff)>(columns[0], columns[1]);
    all = blended<(every_fifth << 7 >> first & 0xff)>(all, columns[2]);
    all = blended<(every_fifth << 8 >> first & 0xff)>(all, columns[3]);
    return blended<(every_fifth << 9 >> first & 0xff)>(all, columns[4]);
}

/// Lays eight rows of five columns end to end. Each four bits of `order`, from the lowest, name the lane of a row.
SALVO_INLINE void store_fives(void* to, u32 order, Lanes (&columns)[5]) {
    // Five and eight share no factor, so one shuffle of a column puts each number in the lane that its store needs.
    static constexpr u32 shifts[] = {16, 4, 24, 12, 0, 20, 8, 28, 16, 4, 24, 12};
    SALVO_UNROLL
    for (u32 c = 0; c < 5; ++c) columns[c] = permuted(columns[c], order, load(shifts + 4 - c));
    auto* const out = static_cast<std::byte*>(to);
    store(out, mixed_fives<0>(columns));
    store(out + 32, mixed_fives<1>(columns));
    store(out + 64, mixed_fives<2>(columns));
    store(out + 96, mixed_fives<3>(columns));
    store(out + 128, mixed_fives<4>(columns));
}

}  // namespace detail::avx2
}  // namespace SALVO_ABI
}  // namespace salvo
SALVO_END_AVX2
