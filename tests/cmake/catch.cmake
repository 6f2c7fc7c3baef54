# Catch2, v2 or v3, behind one function.
include(${PROJECT_SOURCE_DIR}/tools/cmake/bundle.cmake)
find_package(Catch2 REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)  # the reference for salvo's own hash

add_library(salvo_test_support INTERFACE)
target_include_directories(salvo_test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/bindings/c/include)
target_include_directories(salvo_test_support SYSTEM INTERFACE ${XXHASH_INCLUDE_DIR})
target_link_libraries(salvo_test_support INTERFACE salvo_program salvo::json salvo::bulletml Catch2::Catch2)
target_compile_definitions(salvo_test_support INTERFACE SALVO_CATCH_VERSION=${Catch2_VERSION_MAJOR}
                                                        SALVO_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")

if(Catch2_VERSION_MAJOR GREATER_EQUAL 3)
    set(catch_headers <catch2/catch_all.hpp>)
    add_library(salvo_test_runner INTERFACE)
    target_link_libraries(salvo_test_runner INTERFACE Catch2::Catch2WithMain)
else()
    set(catch_headers <catch2/catch.hpp>)
    add_library(salvo_test_runner STATIC support/main.cpp)
    target_link_libraries(salvo_test_runner PRIVATE salvo::salvo Catch2::Catch2)
    # The runner is the largest file of the build, and none of it is ours.
    target_compile_options(salvo_test_runner PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0 -g0 -fno-sanitize=all>)
endif()

# One precompiled header serves every executable. salvo stays out of it, so that a change to salvo does not rebuild it.
salvo_write(${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp "")
add_library(salvo_test_precompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(salvo_test_precompiled PRIVATE salvo_test_support)
target_precompile_headers(salvo_test_precompiled PRIVATE ${catch_headers} <nlohmann/json.hpp> <fstream> <random>)

# salvo_add_suite(name FILE...) compiles the tests in those files, as the object library suite_<name>.
function(salvo_add_suite name)
    set(files ${ARGN})
    list(TRANSFORM files PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
    salvo_bundle(code alone "" ${files})
    salvo_write(${CMAKE_CURRENT_BINARY_DIR}/bundles/${name}.cpp "${code}")
    add_library(suite_${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/bundles/${name}.cpp ${alone})
    target_link_libraries(suite_${name} PUBLIC salvo_test_support)
    target_precompile_headers(suite_${name} REUSE_FROM salvo_test_precompiled)
endfunction()

# salvo_add_test(name LIBRARY...) links the executable test_<name>, and adds it as a test.
function(salvo_add_test name)
    add_executable(test_${name} ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
    target_link_libraries(test_${name} PRIVATE ${ARGN} salvo_test_runner)
    add_test(NAME ${name} COMMAND test_${name})
endfunction()
