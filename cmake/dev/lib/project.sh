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

# Lists every C++ file of the project.
cpp_files() {
    find include tests examples bench -name '*.[ch]pp' -o -name '*.inl' | sort
}
