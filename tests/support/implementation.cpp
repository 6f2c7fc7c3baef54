// The library in one file, for a build with other flags. It is linked ahead of the tests, so it must have their assert.
#include "asserts.hpp"

#include <salvo/implementation.hpp>
