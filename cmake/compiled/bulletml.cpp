#include "part.hpp"

#include <salvo/bulletml.hpp>
