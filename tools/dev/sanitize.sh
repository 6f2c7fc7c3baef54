# sanitize [gcc] [clang] [pool]   run every suite under ASan and UBSan; by default with gcc. clang takes SALVO_PORTABLE
need_cmake
need_test_libraries

[ $# -gt 0 ] || set -- gcc
for choice in "$@"; do
    case $choice in
    gcc)
        need g++:g++
        run_tests sanitize-gcc
        ;;
    clang)
        need_sanitizing_clang
        run_tests sanitize-clang
        ;;
    pool)  # only the pool's suite without its longest tests, which is what CI has time for
        need g++:g++
        build sanitize-gcc --target test_pool
        (cd build/sanitize-gcc/tests && ./test_pool '~[long]')
        ;;
    *) fail "sanitize takes gcc, clang or pool, not '$choice'" ;;
    esac
done
