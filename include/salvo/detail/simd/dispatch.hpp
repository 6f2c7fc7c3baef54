// Chooses a back end: the one that SALVO_SIMD names, or else the best that this CPU runs.
#pragma once

#include "../../config.hpp"
#include "one_long.hpp"  // ahead of any #if, for the single header

// NOLINTBEGIN(modernize-macro-to-enum, readability-identifier-naming): SALVO_SIMD is pasted onto these.
#define SALVO_BACK_END_scalar 1
#define SALVO_BACK_END_sse2 2
#define SALVO_BACK_END_avx2 3
#define SALVO_BACK_END_neon 4
#define SALVO_BACK_END_wasm 5
// NOLINTEND(modernize-macro-to-enum, readability-identifier-naming)
#define SALVO_BACK_END_PASTE(name) SALVO_BACK_END_##name
#define SALVO_BACK_END_NAMED(name) SALVO_BACK_END_PASTE(name)

#if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC)) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define SALVO_X86
#elif (defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)) || defined(_M_ARM64)
#define SALVO_ARM64
#endif

#if defined(SALVO_SIMD)
#define SALVO_BACK_END SALVO_BACK_END_NAMED(SALVO_SIMD)
#elif defined(SALVO_X86)
#define SALVO_BACK_END SALVO_BACK_END_sse2
// MinGW's GCC aligns the stack to 16 bytes, and then moves 32-byte vectors to it as if they were aligned.
#if !defined(_WIN32) || !defined(__GNUC__) || defined(__clang__)
#define SALVO_TRY_AVX2
#endif
#elif defined(SALVO_ARM64)
#define SALVO_BACK_END SALVO_BACK_END_neon
#elif defined(__wasm_simd128__)
#define SALVO_BACK_END SALVO_BACK_END_wasm
#else
#define SALVO_BACK_END SALVO_BACK_END_scalar
#endif

#if SALVO_BACK_END == SALVO_BACK_END_scalar || defined(SALVO_TEST_BACK_ENDS)
#include "scalar.hpp"
#endif

#if SALVO_BACK_END == SALVO_BACK_END_scalar
#define SALVO_BASE scalar
#elif SALVO_BACK_END == SALVO_BACK_END_sse2 && defined(SALVO_X86)
#include "sse2.hpp"
#define SALVO_BASE sse2
#elif SALVO_BACK_END == SALVO_BACK_END_avx2 && defined(SALVO_X86)
#define SALVO_BASE avx2
#elif SALVO_BACK_END == SALVO_BACK_END_neon && defined(SALVO_ARM64)
#include "neon.hpp"
#define SALVO_BASE neon
#elif SALVO_BACK_END == SALVO_BACK_END_wasm && defined(__wasm_simd128__)
#include "wasm.hpp"
#define SALVO_BASE wasm
#else
#error "SALVO_SIMD must be scalar, sse2 or avx2 (x86), neon (64-bit Arm) or wasm (-msimd128), or else left undefined."
#endif

// AVX2 is included in one place, since the single header has only one copy of it.
#if (SALVO_BACK_END == SALVO_BACK_END_avx2 && defined(SALVO_X86)) || defined(SALVO_TRY_AVX2)
#include "avx2.hpp"
#endif

#ifdef SALVO_TRY_AVX2
#include "cpu.hpp"
#define SALVO_DISPATCH_BEST(...) (detail::cpu_has_avx2() ? detail::avx2::__VA_ARGS__ : detail::SALVO_BASE::__VA_ARGS__)
#else
#define SALVO_DISPATCH_BEST(...) detail::SALVO_BASE::__VA_ARGS__
#endif

/// `SALVO_DISPATCH(kernel(arguments))` calls a kernel of the back end in use. See each_back_end.inl.
///
/// The tests build the engine once, with the kernels of every back end, and set `forced_back_end` for each run.
#ifdef SALVO_TEST_BACK_ENDS
#define SALVO_DISPATCH(...)                                                                                            \
    (detail::forced_back_end == detail::BackEnd::scalar ? detail::scalar::__VA_ARGS__                                  \
     : detail::forced_back_end == detail::BackEnd::base ? detail::SALVO_BASE::__VA_ARGS__                              \
                                                        : SALVO_DISPATCH_BEST(__VA_ARGS__))
#else
#define SALVO_DISPATCH SALVO_DISPATCH_BEST
#endif

namespace salvo {
inline namespace SALVO_ABI {

#ifdef SALVO_TEST_BACK_ENDS
namespace detail {
enum class BackEnd { best, base, scalar };
inline BackEnd forced_back_end = BackEnd::best;
}  // namespace detail
#endif

/// The back end in use: "scalar", "sse2", "avx2", "neon" or "wasm". All give the same bits.
[[nodiscard]] SALVO_COMPILED const char* simd_name() noexcept;

#ifdef SALVO_DEFINITIONS
SALVO_COMPILED const char* simd_name() noexcept { return SALVO_DISPATCH(back_end); }
#endif

}  // namespace SALVO_ABI
}  // namespace salvo

#define SALVO_KERNELS "../simd/lane_helpers.inl"
#include "each_back_end.inl"
