# lint                      run clang-format, shellcheck and clang-tidy on all code
need_cmake
need_test_libraries
need_bench_libraries
need clang++:clang clang-format:clang-format clang-tidy:clang-tidy shellcheck:shellcheck

cpp_files | xargs clang-format --dry-run --Werror
shellcheck --shell=sh --external-sources --check-sourced dev .ci/run
shellcheck --shell=sh --exclude=SC2154 cmake/dev/*.sh  # their variables come from lib/
build lint -- -k 0
