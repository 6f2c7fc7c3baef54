# format [FILE...]          lay out the C++ files, by default all of them
need clang-format-19:clang-format-19
if [ $# -gt 0 ]; then clang-format-19 -i "$@"; else cpp_files | xargs clang-format-19 -i; fi
