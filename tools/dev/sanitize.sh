# sanitize [gcc] [clang]    run every suite under ASan and UBSan; by default with gcc. clang adds the narrower back ends
need_cmake
need_test_libraries

[ $# -gt 0 ] || set -- gcc
for compiler in "$@"; do
    case $compiler in
    gcc) need g++:g++ ;;
    clang) need_sanitizing_clang ;;
    *) fail "sanitize takes gcc or clang, not '$compiler'" ;;
    esac
    run_tests "sanitize-$compiler"
done
