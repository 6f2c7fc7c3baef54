# fuzz [SECONDS] [SEED]     fuzz restore, read_json, unpack, BulletML and pattern files under ASan and UBSan; 60 s a run by default
need_sanitizing_clang
need_optional_parts
seconds=${1:-60}
seed=${2:-0}
mkdir -p build/fuzz
for fuzzer in saves packed bulletml script; do
    clang++ -std=c++20 -O1 -g1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS \
        -Iinclude -DSALVO_TESTS_DIR="\"$PWD/tests\"" "tests/fuzz/$fuzzer.cpp" -o "build/fuzz/$fuzzer" -lpugixml
done

# fuzz_from FUZZER FILE...
fuzz_from() {
    program=build/fuzz/$1
    shift
    corpus=build/fuzz/${1##*/}.corpus
    mkdir -p "$corpus"
    cp "$@" "$corpus"
    "$program" -max_total_time="$seconds" -seed="$seed" -timeout=20 -artifact_prefix=build/fuzz/ "$corpus" \
        2>build/fuzz/log || { tail -n 40 build/fuzz/log >&2 && fail "a fault was found; run $program on that input"; }
    echo "$1: $(tail -n 1 build/fuzz/log)"
}

fuzz_from saves tests/saves/game.bin
fuzz_from saves tests/saves/game.json
fuzz_from saves tests/saves/world_2d.bin
fuzz_from saves tests/saves/world_2d.json
fuzz_from saves tests/saves/skirmish.bin
fuzz_from packed tests/saves/packed_shot.bin
fuzz_from bulletml tests/bulletml/*.xml examples/patterns/*.xml
fuzz_from bulletml tests/saves/bulletml.bin
fuzz_from script tests/script/everything.salvo examples/patterns/*.salvo
fuzz_from script tests/script/whole_game.salvo
fuzz_from script tests/saves/script.bin
fuzz_from script tests/saves/script_4.bin
