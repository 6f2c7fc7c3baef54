# sanitize [gcc] [clang]    run all the tests under ASan and UBSan with each compiler named, or else just the pool's
need_cmake
need_test_libraries

if [ $# -eq 0 ]; then
    need g++:g++
    build sanitize-gcc --target widest_back_end
    ctest --preset sanitize-gcc --label-regex widest_back_end
fi
for compiler in "$@"; do
    case $compiler in
    gcc) need g++:g++ ;;
    clang) need_sanitizing_clang ;;
    *) fail "sanitize takes gcc or clang, not '$compiler'" ;;
    esac
    run_tests "sanitize-$compiler"
done
