# optimized                 run the pool's tests and the pinned games at -O3, where a compiler takes most liberties
need_cmake
need_test_libraries
build optimized --target test_pool
ctest --preset optimized --tests-regex '^pool$'
