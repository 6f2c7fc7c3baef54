# fuzz [SECONDS] [SEED]     fuzz restore and read_json under ASan and UBSan, from each saved file; 60 s each by default
need_sanitizing_clang
need_optional_parts
mkdir -p build/fuzz
clang++ -std=c++20 -O1 -g1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS \
    -Iinclude tests/fuzz/saves.cpp -o build/fuzz/saves

for file in tests/saves/*; do
    corpus=build/fuzz/${file##*/}.corpus
    mkdir -p "$corpus"
    cp "$file" "$corpus"
    build/fuzz/saves -max_total_time="${1:-60}" -seed="${2:-0}" -timeout=20 -artifact_prefix=build/fuzz/ "$corpus" \
        2>build/fuzz/log || { tail -n 40 build/fuzz/log >&2 && fail "a fault was found; run build/fuzz/saves on that input"; }
    echo "$file: $(tail -n 1 build/fuzz/log)"
done
