# sanitize [gcc] [clang]    run the tests under ASan and UBSan, by default with both compilers
[ $# -gt 0 ] || set -- gcc clang
need_cmake
need_test_libraries
for compiler in "$@"; do
    case $compiler in
    gcc) need g++:g++ ;;
    clang) need_sanitizing_clang ;;
    *) fail "sanitize takes gcc or clang, not '$compiler'" ;;
    esac
    run_tests "sanitize-$compiler"
done
