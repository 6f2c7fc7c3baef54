# gallery                   draw the pictures of the manual, and copy the recipes and example patterns into it
need_compiler
mkdir -p build
"${CXX:-c++}" -std=c++20 -Iinclude tools/gallery/main.cpp -o build/gallery
build/gallery docs
