#include <salvo/bulletml/player.hpp>

#include "part.hpp"

#include <salvo/bulletml.hpp>
