#include "part.hpp"

#include <salvo/json.hpp>
