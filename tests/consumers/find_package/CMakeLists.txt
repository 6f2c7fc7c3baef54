# The consumer of an installed package, whether CMake, vcpkg or Conan put it there.
cmake_minimum_required(VERSION 3.21)
project(consumer CXX)

if(PARTS)
    set(components json bulletml)
endif()
if(COMPILED)
    list(PREPEND components compiled)
endif()
find_package(salvo ${VERSION} CONFIG REQUIRED ${components})
include(../programs.cmake)
