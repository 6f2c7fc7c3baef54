# lint [JOB...]             check all code; JOB is layout, headers, alone, reference, scripts, tidy or commas; by default, all

lint_layout() {
    need clang-format-19:clang-format-19
    cpp_files | xargs clang-format-19 --dry-run --Werror
}

lint_headers() {
    need python3:python3 ctags-universal:universal-ctags
    python3 tools/lint/headers.py include/salvo
    lint_with_clang each_public_header
}

lint_alone() {
    lint_with_clang each_detail_header
}

lint_reference() {
    need python3:python3 doxygen:doxygen
    python3 tools/reference/reference.py check
}

lint_scripts() {
    need shellcheck:shellcheck flake8:flake8 mypy:mypy luacheck:lua-check
    shellcheck --shell=sh --external-sources --check-sourced dev .ci/run tools/lint/*.sh
    shellcheck --shell=sh --external-sources --exclude=SC2154 tools/dev/*.sh tests/*/*.sh  # their variables come from lib/
    find cmake tests tools -name node_modules -prune -o -name '*.py' -print | while read -r script; do
        flake8 --max-line-length=120 "$script"
        # Conan publishes no types.
        mypy --strict --ignore-missing-imports --allow-subclassing-any --cache-dir=build/mypy --no-error-summary "$script"
    done
    luacheck --quiet --std luajit bench/frames/*.lua
    luacheck --quiet --std luajit --globals love -- examples/love tests/c/*.lua
    ! present micromamba || need_from_conda_forge actionlint
    if present actionlint; then
        actionlint .github/workflows/*.yml
    else
        echo "./dev: no actionlint or micromamba, so the workflow is not checked" >&2
    fi
}

# lint_with_clang TARGET   builds a target of the lint preset.
lint_with_clang() {
    need_cmake
    need_test_libraries
    need_bench_libraries
    need clang++:clang clang-tidy:clang-tidy clang-query:clang-tools
    build lint --target "$1" -- -k 0
}

[ $# -gt 0 ] || set -- layout headers alone reference scripts commas tidy
for part in "$@"; do
    case $part in
    layout | headers | alone | reference | scripts) "lint_$part" ;;
    tidy | commas) lint_with_clang "$part" ;;
    *) fail "lint takes layout, headers, alone, reference, scripts, tidy or commas, not '$part'" ;;
    esac
done
