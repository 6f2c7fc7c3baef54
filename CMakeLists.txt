cmake_minimum_required(VERSION 3.21...3.31)

include(cmake/version.cmake)
project(salvo VERSION ${salvo_version} LANGUAGES CXX
        DESCRIPTION "Projectiles, emitters and followers that give the same bits on every platform")

add_library(salvo INTERFACE)
add_library(salvo::salvo ALIAS salvo)
target_include_directories(salvo INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(salvo INTERFACE cxx_std_20)

# A parent project gets no cache entries from us; it can still ask for a part by setting the variable.
if(PROJECT_IS_TOP_LEVEL)
    option(SALVO_WITH_JSON "Add the target salvo::json (it needs nlohmann/json)" OFF)
    option(SALVO_WITH_XXHASH "Add the target salvo::xxhash, for checksums (it needs xxHash)" OFF)
    option(SALVO_BUILD_EXAMPLES "Build the examples (they need only a compiler)" ON)
    option(SALVO_BUILD_TESTS "Build the tests (they need Catch2, nlohmann/json, xxHash and MPFR)" OFF)
    option(SALVO_BUILD_BENCH "Build the benchmarks (they need Google Benchmark, Box2D, nlohmann/json and xxHash)" OFF)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
endif()

include(cmake/parts.cmake)

if(SALVO_BUILD_EXAMPLES OR SALVO_BUILD_TESTS OR SALVO_BUILD_BENCH)
    include(cmake/development.cmake)
endif()
if(SALVO_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(SALVO_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()
if(SALVO_BUILD_BENCH)
    add_subdirectory(bench)
endif()
