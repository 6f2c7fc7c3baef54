# bench [FILTER]            race salvo against its baselines; FILTER is a regular expression over work/size/
need_cmake
need_bench_libraries
build bench

results=build/bench/results
rm -rf "$results"
mkdir "$results"
for suite in build/bench/bench/suites/bench_*; do
    name=${suite##*/bench_}
    echo "running $name" >&2
    # bench_main's file is named apart, because the report reads it first.
    [ "$name" = main ] || name=forced_$name
    "$suite" --benchmark_filter="${1:-.}" --benchmark_repetitions=5 --benchmark_enable_random_interleaving=true \
        --benchmark_out="$results/$name.json" >"$results/$name.log" 2>&1 || fail "$suite failed: see $results/$name.log"
done
build/bench/bench/bench_report "$results/medians.tsv" "$results/main.json" "$results"/forced_*.json
