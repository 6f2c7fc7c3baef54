#include <salvo/checksum.hpp>

#include "part.hpp"

#include <salvo/json.hpp>
