// Plays BulletML files on a pool of shots. It needs pugixml; bulletml/player.hpp alone does not.
#pragma once

#include "bulletml/player.hpp"
#include "bulletml/read.hpp"
