#include <salvo/checksum.hpp>

#include "part.hpp"

#include <salvo/bulletml/player.hpp>
#include <salvo/script.hpp>
