// Catch2 v2 builds its runner here; v3 ships one as a library.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
