# demo [PICTURE.svg]        play a short boss fight and draw it; the README's is docs/images/demo.svg
need_compiler
mkdir -p build
"${CXX:-c++}" -std=c++20 -O2 -Iinclude examples/demo/main.cpp -o build/demo
build/demo "${1:-build/demo.svg}"
