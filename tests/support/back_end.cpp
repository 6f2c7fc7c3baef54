// The core, for a back end that the build forces. It is linked ahead of the tests, so it must have their assert.
#include "asserts.hpp"

#include <salvo/implementation.hpp>
