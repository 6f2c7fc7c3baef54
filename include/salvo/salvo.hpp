// All of salvo's core. It needs only the standard library, unless SALVO_WITH_JSON asks for json.hpp too.
#pragma once

#include "cast.hpp"
#include "config.hpp"
#include "convert.hpp"
#include "emitter.hpp"
#include "facing.hpp"
#include "flight.hpp"
#include "lob.hpp"
#include "member.hpp"
#include "mover.hpp"
#include "overlaps.hpp"
#include "pool.hpp"
#include "scene.hpp"
#include "shots.hpp"
#include "sim/fixed.hpp"
#include "sim/math.hpp"
#include "sim/rng.hpp"
#include "sim/vec.hpp"
#include "span.hpp"

#ifdef SALVO_WITH_JSON
#include "json.hpp"
#endif
