# rollback [--desync]       play two peers over a bad link; with --desync, plant a fault and find it
need_compiler
mkdir -p build
"${CXX:-c++}" -std=c++20 -O2 -Iinclude examples/rollback/main.cpp -o build/rollback
build/rollback "$@"
