// Has `clang++ -fms-extensions` take the branches that salvo keeps for clang-cl or, with -DSALVO_TEST_AS_CL, for MSVC.
// That tests our side of those branches, and nothing of Microsoft's compiler or library.
#pragma once
#pragma clang system_header

#include "libraries.hpp"

#ifdef SALVO_TEST_AS_CL
#include <immintrin.h>
#undef __clang__
#undef __SSE2__
#undef __SIZEOF_INT128__
#else
#include <emmintrin.h>
#endif

#undef __GNUC__
#define _MSC_VER 1930
#define _MSVC_LANG 202002L
#define _M_X64 100
