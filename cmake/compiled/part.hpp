// Has the headers that follow define their heavy code, and leaves the core's to core.cpp.
#pragma once

#include <salvo/bulletml/player.hpp>
#include <salvo/checksum.hpp>

#define SALVO_DEFINITIONS
#undef SALVO_INSTANTIATE
#define SALVO_INSTANTIATE
