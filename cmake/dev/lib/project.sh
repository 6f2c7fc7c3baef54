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
    need xxhash.h:libxxhash-dev pugixml.hpp:libpugixml-dev sdl2-config:libsdl2-dev
    mkdir -p build
    [ -x build/salvo-shmup ] && [ -z "$(find include examples/shmup -newer build/salvo-shmup)" ] && return
    echo "./dev: building build/salvo-shmup" >&2
    # shellcheck disable=SC2046  # one word a flag
    "${CXX:-c++}" -std=c++20 -O2 -Iinclude examples/shmup/main.cpp -o build/salvo-shmup -lpugixml \
        $(sdl2-config --cflags --libs)
}

# Lists every C++ file of the project.
cpp_files() {
    find include tests examples bench -name '*.[ch]pp' -o -name '*.inl' | sort
}
