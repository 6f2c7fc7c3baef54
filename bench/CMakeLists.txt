# Every *_bench.cpp under this folder joins bench_main, which chooses its back end at run time as a game does.
# Those in shots/ are also built once for each back end that this machine can run. See README.md.
find_package(benchmark REQUIRED)
find_package(box2d REQUIRED)
find_package(Bullet REQUIRED)
find_library(EMBREE_LIBRARY embree3 REQUIRED)
find_path(BULLETML_INCLUDE_DIR bulletml/bulletmlrunner.h REQUIRED)
find_library(BULLETML_LIBRARY bulletml REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(LUAJIT_INCLUDE_DIR luajit.h PATH_SUFFIXES luajit-2.1 REQUIRED)
find_library(LUAJIT_LIBRARY luajit-5.1 REQUIRED)

get_target_property(json_include nlohmann_json::nlohmann_json INTERFACE_INCLUDE_DIRECTORIES)
list(GET json_include 0 json_include)

add_library(salvo_bench_support INTERFACE)
target_link_libraries(salvo_bench_support INTERFACE salvo_strict salvo::json salvo::bulletml
                                                    benchmark::benchmark box2d::box2d ${BULLETML_LIBRARY} ${LUAJIT_LIBRARY}
                                                    ${BULLET_LIBRARIES} ${EMBREE_LIBRARY})
target_include_directories(salvo_bench_support SYSTEM INTERFACE ${BULLETML_INCLUDE_DIR} ${LUAJIT_INCLUDE_DIR}
                                                                ${XXHASH_INCLUDE_DIR} ${BULLET_INCLUDE_DIRS})
target_compile_definitions(salvo_bench_support INTERFACE SALVO_COMPILER="${CMAKE_CXX_COMPILER}"
                           SALVO_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SALVO_JSON_INCLUDE_DIR="${json_include}")

function(salvo_add_bench name)
    add_executable(bench_${name} support/main.cpp ${ARGN})
    target_link_libraries(bench_${name} PRIVATE salvo_bench_support)
    set_target_properties(bench_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/suites)
endfunction()

file(GLOB_RECURSE all CONFIGURE_DEPENDS *_bench.cpp)
salvo_add_bench(main ${all})
set_source_files_properties(frames/frames_bench.cpp frames/scripted_bench.cpp
                            PROPERTIES COMPILE_OPTIONS -fno-math-errno)  # as games are built

# The same rows for ./dev bench check, which judges no time and so can share one compiled copy of the library.
salvo_add_bench(check ${all})
target_link_libraries(bench_check PRIVATE salvo::compiled)
set_target_properties(bench_check PROPERTIES EXCLUDE_FROM_ALL ON)

salvo_add_bench(debug frames/debug_build.cpp)
target_link_libraries(bench_debug PRIVATE salvo::compiled)
target_compile_options(bench_debug PRIVATE -O0 -UNDEBUG)

file(GLOB per_back_end CONFIGURE_DEPENDS shots/*_bench.cpp)
salvo_back_ends(back_ends)
foreach(name IN LISTS back_ends)
    salvo_add_bench(${name} ${per_back_end})
    target_compile_definitions(bench_${name} PRIVATE SALVO_SIMD=${name} SALVO_BENCH_FORCED)
endforeach()

add_executable(bench_report report.cpp)
target_link_libraries(bench_report PRIVATE salvo_strict nlohmann_json::nlohmann_json)

add_executable(bulletml_proof bulletml_proof.cpp)
target_link_libraries(bulletml_proof PRIVATE salvo_bench_support salvo::compiled)

add_executable(jam_game EXCLUDE_FROM_ALL compile/jam_game.cpp)
target_link_libraries(jam_game PRIVATE salvo_strict)

add_executable(cliffs EXCLUDE_FROM_ALL cliffs/main.cpp cliffs/pools.cpp cliffs/scenes.cpp cliffs/patterns.cpp
                                       cliffs/servers.cpp)
target_link_libraries(cliffs PRIVATE salvo_strict salvo::bulletml salvo::compiled)
