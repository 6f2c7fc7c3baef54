// Compiles a file of kernels once for each back end that this build can choose, in that back end's namespace.
// Define SALVO_KERNELS as its quoted path from this folder, and then include this file.
//
// A kernel is written over the wide types that scalar.hpp defines, and is called through SALVO_DISPATCH. Its file
// includes nothing, and has no lambdas, because compilers disagree on whether one inherits the instruction set.

#if defined(SALVO_TEST_BACK_ENDS) && SALVO_BACK_END != SALVO_BACK_END_scalar
namespace salvo {
inline namespace SALVO_ABI {
namespace detail::scalar {
#include SALVO_KERNELS
}  // namespace detail::scalar
}  // namespace SALVO_ABI
}  // namespace salvo
#endif

#if SALVO_BACK_END != SALVO_BACK_END_avx2
namespace salvo {
inline namespace SALVO_ABI {
namespace detail::SALVO_BASE {
#include SALVO_KERNELS  // NOLINT(readability-duplicate-include)
}  // namespace detail::SALVO_BASE
}  // namespace SALVO_ABI
}  // namespace salvo
#endif

#if SALVO_BACK_END == SALVO_BACK_END_avx2 || defined(SALVO_TRY_AVX2)
SALVO_BEGIN_AVX2
namespace salvo {
inline namespace SALVO_ABI {
namespace detail::avx2 {
#include SALVO_KERNELS  // NOLINT(readability-duplicate-include)
}  // namespace detail::avx2
}  // namespace SALVO_ABI
}  // namespace salvo
SALVO_END_AVX2
#endif

#undef SALVO_KERNELS
