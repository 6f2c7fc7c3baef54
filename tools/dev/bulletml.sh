# bulletml [FILE...]        hold the BulletML player against libbulletml, by default on the patterns of three games
need_cmake
need_bench_libraries
build bench --target bulletml_proof
program=$PWD/build/bench/bench/bulletml_proof
[ $# -gt 0 ] || "$program" tests/bulletml/*.xml examples/patterns/*.xml
[ $# -eq 0 ] || cd "$called_from" || exit
"$program" "$@"
