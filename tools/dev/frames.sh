# frames [BUILD...] [NAME]  race whole frames as sse2, scalar, wasm-simd or wasm; NAME is part of a row's name
all_builds='sse2 scalar wasm-simd wasm'
builds=
filter=
for word in "$@"; do
    case " $all_builds " in
    *" $word "*) builds="$builds $word" ;;
    *)
        [ -z "$filter" ] || fail "frames takes one NAME, not '$filter' and '$word'. The builds are: $all_builds"
        filter=$word
        ;;
    esac
done

out=build/frames
mkdir -p $out
for name in ${builds:-$all_builds}; do
    # One set of flags builds salvo and its baselines, so they have the same instructions.
    set -- -O2 -DNDEBUG -fno-math-errno -Iinclude bench/frames/back_ends.cpp
    case $name in
    sse2) set -- "$@" -DSALVO_SIMD=sse2 ;;
    scalar) set -- "$@" -DSALVO_SIMD=scalar -fno-tree-vectorize -fno-tree-slp-vectorize ;;  # as a CPU without vectors
    wasm-simd) set -- "$@" -msimd128 ;;
    esac
    printf '\n%s: salvo is this many times as fast as each baseline\n' "$name"
    case $name in
    wasm*)
        need_emscripten
        emscripten "$@" -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH -o "$out/$name.js"
        set -- node --no-liftoff "$out/$name.js"  # or the first rounds may run before Node has optimised them
        ;;
    *)
        need_compiler
        "${CXX:-c++}" -std=c++20 "$@" -o "$out/$name"
        set -- "$out/$name"
        ;;
    esac
    "$@" "${SALVO_BENCH_SEED:-1}" "$filter"
done
