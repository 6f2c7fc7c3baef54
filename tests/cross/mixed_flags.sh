# Part of ./dev cross: one program of two files, one of them built for AVX2, on a CPU that has no AVX.
# The linker keeps the first copy of an inline function that it meets, so the file with flags goes first. Standard
# templates over standard types are beyond salvo's guard, and which of them are inlined is the compiler's choice. So
# that file's copies of them get other names, and salvo's own symbols alone decide whether the program runs.

# mix COMPILER,LEVEL[,FLAG]
mix() {
    program=$out/mixed-$1
    compile="$(echo "$1" | tr , ' ') -std=c++20 -Iinclude -c tests/cross/mixed_flags.cpp"
    $compile -DSALVO_TEST_FUNCTION=with_flags -march=haswell -o "$program.with.o"
    $compile -DSALVO_TEST_FUNCTION=without_flags -o "$program.without.o"
    for side in with without; do
        nm --defined-only --extern-only --format=just-symbols "$program.$side.o" | sort >"$program.$side.symbols"
    done
    shared=$(comm -12 "$program.with.symbols" "$program.without.symbols" | grep -c salvo || true)
    nm --defined-only --format=just-symbols "$program.with.o" | grep ^_Z | grep -v salvo | sort -u |
        sed 's/.*/& &.with_flags/' >"$program.renames"
    objcopy --redefine-syms="$program.renames" "$program.with.o"
    g++ "$program.with.o" "$program.without.o" -o "$program"
    status=0
    prlimit --core=0 timeout 600 qemu-x86_64 -cpu qemu64 "$program" || status=$?
    echo "$shared $status" >"$program.result"
}

need clang++-19:clang-19
control=g++,-O2,-DSALVO_NO_ISA_NAMESPACE
builds="g++,-O0 g++,-O2 clang++-19,-O0 clang++-19,-O2 $control"
# shellcheck disable=SC2086  # one word a build
in_parallel "$out" mix $builds
for build in $builds; do
    read -r shared status <"$out/mixed-$build.result"
    echo "mixed-flags $build: $shared of salvo's symbols shared, exit status $status"
    if [ "$build" = $control ]; then
        [ "$status" -eq 132 ] || fail "without its guard the program should die of an illegal instruction"
    else
        [ "$shared $status" = '0 0' ] || fail "code built for AVX2 leaks into the other file"
    fi
done
