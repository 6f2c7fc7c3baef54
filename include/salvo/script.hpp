// Reads and plays pattern files. It needs only the standard library.
#pragma once

#include "detail/script/hosted.hpp"
#include "script/player.hpp"
#include "script/program.hpp"
#include "script/settings.hpp"
