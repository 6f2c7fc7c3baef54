# format [FILE...]          lay out the C++ files, by default all of them
need clang-format:clang-format
if [ $# -gt 0 ]; then clang-format -i "$@"; else cpp_files | xargs clang-format -i; fi
