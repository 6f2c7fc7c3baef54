// Names that games have as macros or globals before they include salvo. Here any use of one is an error, even a use
// that the real macro would swallow in silence. Only `min` and `max` may be used, where no parenthesis follows.
#pragma once

#include "libraries.hpp"

#if defined(_MSC_VER) && defined(__clang__)
#include <emmintrin.h>
#elif defined(__x86_64__) || defined(_M_X64)
#include <immintrin.h>
#endif

// clang-format off
// Qt
#define emit @
#define slots @
#define signals @
#define foreach @
#define forever @
// Windows
#define min(...) @
#define max(...) @
#define near @
#define far @
#define small @
#define hyper @
#define interface @
#define IN @
#define OUT @
#define OPTIONAL @
// X11
#define None @
#define Status @
#define Bool @
#define Always @
#define Success @
#define True @
#define False @
// raylib
#define PI @
#define EPSILON @
#define Ray @
#define Transform @
#define Rectangle @
#define Vector2 @
#define Color @
#define Wave @
#define BoundingBox @
// Unreal
#define check @
#define verify @
#define ensure @
// POSIX
#undef linux
#undef unix
#define B0 @
#define I @
#define major @
#define minor @
#define linux @
#define unix @
// clang-format on
