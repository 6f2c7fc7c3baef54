// Asks an x86 CPU, once, what it can run.
#pragma once

#include "../../config.hpp"

#if defined(_MSC_VER) && !defined(__clang__)
#include <immintrin.h>
extern "C" void __cpuidex(int[4], int, int);  // from <intrin.h>, which is slow to compile
#pragma intrinsic(__cpuidex)
#endif

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

struct CpuLeaf {
    int eax, ebx, ecx, edx;
};

// Neither clang-cl nor Zig links the runtime behind __builtin_cpu_supports.
#if defined(__GNUC__) || defined(__clang__)
inline CpuLeaf cpu_leaf(int number) noexcept {
    CpuLeaf leaf{};
    __asm__("cpuid" : "=a"(leaf.eax), "=b"(leaf.ebx), "=c"(leaf.ecx), "=d"(leaf.edx) : "a"(number), "c"(0));
    return leaf;
}
inline u32 state_saved_by_os() noexcept {
    u32 state = 0;
    __asm__ volatile("xgetbv" : "=a"(state) : "c"(0) : "edx");
    return state;
}
#else
inline CpuLeaf cpu_leaf(int number) noexcept {
    int leaf[4];
    __cpuidex(leaf, number, 0);
    return {leaf[0], leaf[1], leaf[2], leaf[3]};
}
inline u32 state_saved_by_os() noexcept { return static_cast<u32>(_xgetbv(0)); }
#endif

SALVO_NOINLINE inline bool ask_cpu_for_avx2() noexcept {
    constexpr int xgetbv_and_avx = (1 << 27) | (1 << 28), avx2 = 1 << 5;
    constexpr u32 xmm_and_ymm = 6;
    return cpu_leaf(0).eax >= 7 && (cpu_leaf(1).ecx & xgetbv_and_avx) == xgetbv_and_avx &&
           (state_saved_by_os() & xmm_and_ymm) == xmm_and_ymm && (cpu_leaf(7).ebx & avx2) != 0;
}

inline bool cpu_has_avx2() noexcept {
    static const bool answer = ask_cpu_for_avx2();
    return answer;
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo
