# sanitize [gcc] [clang]    run the tests under ASan and UBSan: all with each compiler named, or else a share with each
need_cmake
need_test_libraries

# Builds and runs only the suites with the given label, which is also a target.
run_share() {
    build "$1" --target "$2"
    ctest --preset "$1" --label-regex "$2" --parallel "$cores"
}

if [ $# -eq 0 ]; then
    need g++:g++
    need_sanitizing_clang
    run_share sanitize-gcc widest_back_end
    run_share sanitize-clang main_suite
fi
for compiler in "$@"; do
    case $compiler in
    gcc) need g++:g++ ;;
    clang) need_sanitizing_clang ;;
    *) fail "sanitize takes gcc or clang, not '$compiler'" ;;
    esac
    run_tests "sanitize-$compiler"
done
