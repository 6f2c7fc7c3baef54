#include <salvo/checksum.hpp>
#include <salvo/salvo.hpp>
#include <salvo/script.hpp>

#include "part.hpp"

#include <salvo/world.hpp>
