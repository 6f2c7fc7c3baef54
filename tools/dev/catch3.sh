# catch3 [SUITE...]         build and run suites of tests with Catch2 v3, where Debian has v2; by default main
[ $# -gt 0 ] || set -- main
need_cmake
need_test_libraries
[ -d build/tools/catch2/include/catch2 ] || install_from_conda_forge catch2

# That Catch2 brings a newer libstdc++ than the linker sees, so the preset leaves its symbols to be found at run time.
configure catch3
grep -q SALVO_CATCH_VERSION=3 build/catch3/compile_commands.json || fail "CMake found another Catch2 than v3"
for suite in "$@"; do
    build catch3 --target "test_$suite"
    ctest --test-dir build/catch3 --output-on-failure --no-tests=error --tests-regex "^$suite\$"
done
