# preview [FILE OPTION...]  build salvo-preview, and draw a pattern file, BulletML or a Fire as an animated GIF; try --help
[ $# -gt 0 ] || set -- "$PWD/examples/patterns/lotus.xml" --out "$PWD/build/preview.gif"
need_compiler
need_optional_parts
need gif_lib.h:libgif-dev
mkdir -p build
if [ ! -x build/salvo-preview ] || [ -n "$(find include tools/preview -newer build/salvo-preview)" ]; then
    "${CXX:-c++}" -std=c++20 -O1 -Iinclude tools/preview/main.cpp -o build/salvo-preview -lpugixml -lgif
fi
program=$PWD/build/salvo-preview
cd "$called_from" && "$program" "$@"
