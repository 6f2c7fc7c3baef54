#undef SALVO_WITH_JSON
#include <salvo/salvo.hpp>

#include "part.hpp"

#include <salvo/checksum.hpp>
