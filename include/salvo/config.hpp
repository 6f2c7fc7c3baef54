// The version, the integer names and the switches. Define a switch the same way in every file of a program.
#pragma once

#if (defined(_MSVC_LANG) ? _MSVC_LANG : __cplusplus) < 202002L || (defined(__clang__) && __clang_major__ < 14) ||      \
    (!defined(__clang__) && defined(_MSC_VER) && _MSC_VER < 1930)
#error "salvo needs C++20 (-std=c++20 or /std:c++20), from GCC 11, Clang 14, Visual Studio 2022 or later."
#include <salvo stops here, to spare you the errors that would follow>
#endif

#include "detail/core/abi.hpp"

#include <cstddef>
#include <cstdint>

/// @def SALVO_VERSION_MAJOR
/// The first number of the library's version. Test it with `#if`.

/// @def SALVO_VERSION_MINOR
/// The second number of the version.

/// @def SALVO_VERSION_PATCH
/// The third number of the version.

// NOLINTBEGIN(modernize-macro-to-enum): programs test these with #if, and CMake reads them.
#define SALVO_VERSION_MAJOR 0
#define SALVO_VERSION_MINOR 2
#define SALVO_VERSION_PATCH 0
// NOLINTEND(modernize-macro-to-enum)

/// @def SALVO_ASSERT(condition, message)
/// Reports a programming error, which `message` names in a string literal. It is `assert` unless you define it before
/// including salvo. If it returns, or `NDEBUG` turns it off, the call carries on in the way that its comment states.
#ifndef SALVO_ASSERT
#include <cassert>
#define SALVO_ASSERT(condition, message) assert((condition) && (message))
#endif

// The switches that a program may define. None changes a result.

/// @def SALVO_SIMD
/// Define it as `scalar`, `sse2`, `avx2`, `neon` or `wasm` to force that back end. Otherwise salvo picks the best that
/// the CPU has, and `simd_name` says which.

/// @def SALVO_PORTABLE
/// Define it to do wide arithmetic in plain C++, without `__int128` or compiler intrinsics.

/// @def SALVO_NO_ISA_NAMESPACE
/// Define it to let files that are built with different `-m` flags pass salvo's types to each other. They then share
/// inline code too, so the program may run only on CPUs that have every one of those instruction sets.

/// @def SALVO_SEPARATE_COMPILATION
/// Define it in every file to leave salvo's heavy code to one file, which includes `<salvo/implementation.hpp>`. The
/// CMake target `salvo::compiled` does both for you.

/// @def SALVO_IMPLEMENTATION
/// Marks the one file that holds the heavy code. `<salvo/implementation.hpp>` defines it, so define it yourself only
/// with the single header, before including that.

/// @def SALVO_WITH_JSON
/// Define it to have `<salvo/salvo.hpp>` include `<salvo/json.hpp>`, and `<salvo/implementation.hpp>` compile it.

/// @def SALVO_WITH_BULLETML
/// Define it to have `<salvo/implementation.hpp>` compile BulletML too, which needs pugixml.

// Separate compilation. SALVO_IMPLEMENTATION marks the one file that holds the heavy code.
#if defined(SALVO_IMPLEMENTATION) && !defined(SALVO_SEPARATE_COMPILATION)
#define SALVO_SEPARATE_COMPILATION
#endif

// A heavy function is declared SALVO_COMPILED, and defined under `#ifdef SALVO_DEFINITIONS`. A heavy template is
// defined outside its class, and listed with SALVO_INSTANTIATE under `#ifdef SALVO_SEPARATE_COMPILATION`.
#if !defined(SALVO_SEPARATE_COMPILATION)
#define SALVO_COMPILED inline
#define SALVO_DEFINITIONS
#elif defined(SALVO_IMPLEMENTATION)
#define SALVO_COMPILED
#define SALVO_DEFINITIONS
#define SALVO_INSTANTIATE
#else
#define SALVO_COMPILED
#define SALVO_INSTANTIATE extern
#endif

// Hints for the library's own hot paths; not part of the interface.
#if defined(__GNUC__) || defined(__clang__)
#ifdef __OPTIMIZE__
#define SALVO_INLINE [[gnu::always_inline]] inline
#else
#define SALVO_INLINE inline
#endif
#define SALVO_NOINLINE [[gnu::noinline]]
#define SALVO_FLATTEN [[gnu::flatten]]
#define SALVO_UNROLL _Pragma("GCC unroll 8")  // -O2 would keep a loop over two or three axes
#elif defined(_MSC_VER)
#define SALVO_INLINE __forceinline
#define SALVO_NOINLINE __declspec(noinline)
#define SALVO_FLATTEN
#define SALVO_UNROLL
#else
#define SALVO_INLINE inline
#define SALVO_NOINLINE
#define SALVO_FLATTEN
#define SALVO_UNROLL
#endif

// Code that seldom runs is compiled for size, which is also quicker to build. This is not `[[gnu::cold]]`, since GCC
// would then count all that follows a call as cold too, such as the game's whole loop after it has made a pool.
#if defined(__clang__) && defined(__OPTIMIZE__)
#define SALVO_COLD [[gnu::noinline, clang::minsize]]
#elif defined(__GNUC__) && defined(__OPTIMIZE__)
#define SALVO_COLD [[gnu::noinline, gnu::optimize("Os")]]
#else
#define SALVO_COLD SALVO_NOINLINE
#endif

namespace salvo {
inline namespace SALVO_ABI {

using i32 = std::int32_t;   ///< A signed 32-bit integer: the type of positions, sizes and speeds.
using i64 = std::int64_t;   ///< A signed 64-bit integer.
using u32 = std::uint32_t;  ///< An unsigned 32-bit integer: the type of counts, ticks and tags.
using u64 = std::uint64_t;  ///< An unsigned 64-bit integer: the type of seeds and checksums.

namespace detail {

/// The friend of each class whose private state is saved. The code that saves it defines this.
struct Access;

}  // namespace detail

}  // namespace SALVO_ABI
}  // namespace salvo
