// Compiles salvo's heavy code once, for a program that defines SALVO_SEPARATE_COMPILATION in every file.
//
// Include it in one source file, before any other header of salvo's, and compile that file with optimisation. It covers
// an optional part if SALVO_WITH_JSON or SALVO_WITH_BULLETML is defined. With CMake, link salvo::compiled instead.
#pragma once

#ifdef SALVO_VERSION_MAJOR
#error "salvo: include <salvo/implementation.hpp> before salvo's other headers, and outside any precompiled header."
#endif

#define SALVO_IMPLEMENTATION

#include "bulletml/player.hpp"
#include "checksum.hpp"
#include "salvo.hpp"
#include "script.hpp"
#include "world.hpp"

#ifdef SALVO_WITH_BULLETML
#include "bulletml.hpp"
#endif
