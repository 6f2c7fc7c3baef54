# cliffs [SEED] [NAME]      time ordinary situations in which cost must not blow up; NAME is part of a row's name
need_cmake
need_bench_libraries
build bench --target cliffs
build/bench/bench/cliffs "$@"
