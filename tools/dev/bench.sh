# bench [FILTER | check]    race salvo against its baselines; FILTER is a regular expression over work/size/
need_cmake
need_bench_libraries

filter=${1:-.}
runs=5
suites=build/bench/bench/suites
if [ "$filter" = check ]; then
    # No time is judged: only that the benchmarks build, and that the small ones agree with their baselines.
    build bench --target bench_check bench_debug bench_report
    filter='/(300|500|1000|2000)/|-O0/' runs=1 first=check others=debug
else
    build bench
    first=main others=$(find $suites -name 'bench_*' ! -name bench_main ! -name bench_check | sed 's/.*bench_//')
fi

results=build/bench/results
rm -rf "$results"
mkdir "$results"
set --
for name in $first $others; do  # the report takes its order of rows from the first
    echo "running $name" >&2
    "$suites/bench_$name" --benchmark_filter="$filter" --benchmark_repetitions=$runs \
        --benchmark_enable_random_interleaving=true --benchmark_out="$results/$name.json" >"$results/$name.log" 2>&1 ||
        fail "bench_$name failed: see $results/$name.log"
    set -- "$@" "$results/$name.json"
done
build/bench/bench/bench_report "$results/medians.tsv" "$@"
