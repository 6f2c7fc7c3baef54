# Steps that several commands take.

cores=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

# configure PRESET
configure() {
    cmake --preset "$1" --log-level=WARNING >/dev/null
}

# build PRESET [OPTION...]
build() {
    configure "$1"
    cmake --build --parallel "$cores" --preset "$@"
}

# run_tests PRESET [CTEST OPTION...]
run_tests() {
    build "$1"
    ctest --preset "$@" --parallel "$cores"
}

# Makes build/salvo-shmup, if it is missing or out of date.
build_shmup() {
    need_compiler
    need pugixml.hpp:libpugixml-dev sdl2-config:libsdl2-dev
    mkdir -p build
    # The program holds the path of its pattern files, and reads them as it runs.
    patterns=$PWD/examples/shmup/patterns
    grep -qsF "$patterns" build/salvo-shmup &&
        [ -z "$(find cmake include examples/shmup/*pp -newer build/salvo-shmup)" ] && return
    echo "./dev: building build/salvo-shmup" >&2
    # shellcheck disable=SC2046  # one word a flag
    "${CXX:-c++}" -std=c++20 -O2 -Iinclude -DSALVO_SHMUP_PATTERNS="\"$patterns\"" examples/shmup/main.cpp \
        -o build/salvo-shmup -lpugixml $(sdl2-config --cflags --libs)
}

# Lists every C and C++ file of the project.
cpp_files() {
    find include bindings tests examples bench tools -name node_modules -prune -o \
        \( -name '*.[ch]pp' -o -name '*.[ch]' -o -name '*.inl' \) -print | sort
}

# in_parallel FOLDER STEP NAME...   runs `STEP NAME` for each name, one to a core, and shows the logs of those that fail.
in_parallel() {
    logs=$1/$2.logs step=$2
    shift 2
    mkdir "$logs"
    for _ in $(seq "$cores"); do
        for name in "$@"; do
            mkdir "$logs/$name" 2>/dev/null || continue  # another core has taken it
            echo "$step $name" >&2
            # In the background, since `set -e` would not hold in a subshell whose status is tested.
            ("$step" "$name" >"$logs/$name/log" 2>&1) &
            wait $! && touch "$logs/$name/passed"
        done &
    done
    wait
    failed=
    for name in "$@"; do
        [ -f "$logs/$name/passed" ] || { failed="$failed $name" && tail -n 40 "$logs/$name/log" >&2; }
    done
    [ -z "$failed" ] || fail "$step failed for$failed: see $logs"
}

salvo_version() {
    sed -n 's/^#define SALVO_VERSION_[A-Z]* //p' include/salvo/config.hpp | paste -s -d . -
}
