# gallery                   draw the pictures of docs/patterns.md and docs/recipes.md
need_compiler
mkdir -p build
"${CXX:-c++}" -std=c++20 -Iinclude tools/gallery/main.cpp -o build/gallery
build/gallery docs
