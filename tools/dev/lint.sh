# lint                      run clang-format, clang-tidy, shellcheck, flake8, mypy and actionlint on all code
need_cmake
need_test_libraries
need_bench_libraries
need clang++:clang clang-format-19:clang-format-19 clang-tidy:clang-tidy shellcheck:shellcheck flake8:flake8 mypy:mypy

cpp_files | xargs clang-format-19 --dry-run --Werror
shellcheck --shell=sh --external-sources --check-sourced dev .ci/run
shellcheck --shell=sh --external-sources --exclude=SC2154 tools/dev/*.sh tests/*/*.sh  # their variables come from lib/
find cmake tests -name conanfile.py | while read -r recipe; do
    flake8 --max-line-length=120 "$recipe"
    # Conan publishes no types.
    mypy --strict --ignore-missing-imports --allow-subclassing-any --cache-dir=build/mypy --no-error-summary "$recipe"
done
! present micromamba || need_from_conda_forge actionlint
if present actionlint; then
    actionlint .github/workflows/*.yml
else
    echo "./dev: no actionlint or micromamba, so the workflow is not checked" >&2
fi
build lint -- -k 0
