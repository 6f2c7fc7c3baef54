# single [FILE]             write the core and snapshots as one header, by default build/single/salvo.hpp
need cmake:cmake
cmake -D "output=${1:-build/single/salvo.hpp}" -P cmake/single.cmake
echo "${1:-build/single/salvo.hpp}"
