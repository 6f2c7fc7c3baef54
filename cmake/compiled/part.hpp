// Has the headers that follow define their heavy code. Those that came before it leave theirs to another file.
//
// That splits <salvo/implementation.hpp> into files that build side by side: step, scene, collide, saves, script, world, and
// then the optional parts. Each first includes what the ones before it define.
#pragma once

#include <salvo/config.hpp>

#undef SALVO_WITH_JSON
#define SALVO_DEFINITIONS
#undef SALVO_INSTANTIATE
#define SALVO_INSTANTIATE
