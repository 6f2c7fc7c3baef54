// Forces inlining in the kernels that visit every shot, and nowhere else. Both modules begin with this file.
//
// Forcing all that salvo asks for makes a module far larger, and forcing none makes curving shots far slower. So what a
// kernel's header needs is included first, with nothing forced, and then that header.
#pragma once

// clang-format off
#include <salvo/config.hpp>
#undef SALVO_COLD
#define SALVO_COLD [[gnu::noinline, clang::minsize]]
#undef SALVO_INLINE
#define SALVO_INLINE SALVO_FORCED inline

#define SALVO_FORCED
#include "../../c/src/call.hpp"
#include <salvo/detail/core/bitset.hpp>
#include <salvo/span.hpp>
#undef SALVO_FORCED

#define SALVO_FORCED [[gnu::always_inline]]
#include <salvo/detail/storage/tracks.hpp>
#undef SALVO_FORCED

#define SALVO_FORCED
#include <salvo/detail/motion/rules.hpp>
#include <salvo/detail/storage/table.hpp>
#undef SALVO_FORCED

#define SALVO_FORCED [[gnu::always_inline]]
#include <salvo/detail/motion/lanes.hpp>
#undef SALVO_FORCED

#define SALVO_FORCED
#include <salvo/detail/collide/broad/box_batch.hpp>
#include <salvo/detail/collide/broad/occupancy_grid.hpp>
#include <salvo/detail/step/pool_state.hpp>
#include <salvo/detail/storage/slot_order.hpp>
#include <salvo/sprite.hpp>
#undef SALVO_FORCED

#define SALVO_FORCED [[gnu::always_inline]]
#include <salvo/detail/collide/broad/shot_culler.hpp>
#include <salvo/detail/draw/sprites.hpp>
#undef SALVO_FORCED

#define SALVO_FORCED
// clang-format on
