# test [CTEST OPTION...]    build and run the tests
need_cmake
need_test_libraries
run_tests test "$@"
