// Asks an x86 CPU, once, what it can run.
#pragma once

#ifdef _MSC_VER
#include <intrin.h>
#endif

namespace salvo::inline v1::detail {

#if defined(_MSC_VER) && defined(__clang__)
[[gnu::target("xsave")]]
#endif
inline bool
ask_cpu_for_avx2() noexcept {
#ifdef _MSC_VER
    constexpr int os_saves_state_and_avx = (1 << 27) | (1 << 28), xmm_and_ymm = 6, avx2 = 1 << 5;
    int leaf[4];
    __cpuid(leaf, 0);
    if (leaf[0] < 7) return false;
    __cpuid(leaf, 1);
    if ((leaf[2] & os_saves_state_and_avx) != os_saves_state_and_avx) return false;
    if ((_xgetbv(0) & xmm_and_ymm) != xmm_and_ymm) return false;
    __cpuidex(leaf, 7, 0);
    return (leaf[1] & avx2) != 0;
#else
    __builtin_cpu_init();  // in case a static constructor gets here before the runtime's own
    return static_cast<bool>(__builtin_cpu_supports("avx2"));
#endif
}

inline bool cpu_has_avx2() noexcept {
    static const bool answer = ask_cpu_for_avx2();
    return answer;
}

}  // namespace salvo::inline v1::detail
