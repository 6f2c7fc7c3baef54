# bench [FILTER | check]    race salvo against its baselines; FILTER is a regular expression over work/size/
need_cmake
need_bench_libraries

filter=${1:-.}
runs=5
suites='build/bench/bench/suites/bench_*'
if [ "$filter" = check ]; then
    # No time is judged: only that the benchmarks build, and that the small ones agree with their baselines.
    build bench --target bench_main bench_report
    filter='/(1000|2000)/' runs=1 suites=build/bench/bench/suites/bench_main
else
    build bench
fi

results=build/bench/results
rm -rf "$results"
mkdir "$results"
for suite in $suites; do
    name=${suite##*/bench_}
    echo "running $name" >&2
    # The report reads bench_main's file first, so its name sorts first.
    [ "$name" != main ] || name=0_main
    "$suite" --benchmark_filter="$filter" --benchmark_repetitions=$runs --benchmark_enable_random_interleaving=true \
        --benchmark_out="$results/$name.json" >"$results/$name.log" 2>&1 || fail "$suite failed: see $results/$name.log"
done
build/bench/bench/bench_report "$results/medians.tsv" "$results"/*.json
