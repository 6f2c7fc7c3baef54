# optimized                 run the pool's tests and the pinned games on a core built at -O3, where a compiler takes most liberties
need_cmake
need_test_libraries
build test --target test_optimized
build/test/tests/test_optimized
