# The target `tidy`, which runs clang-tidy on all code. The lint preset includes this file.
#
# Nearly all of clang-tidy's time on a file goes to the libraries that it includes. So tests and benchmarks are read in
# bundles: first everything that they include, then each file in a namespace of its own.
find_program(CLANG_TIDY clang-tidy REQUIRED)

# salvo_tidy(name source [CLANG-TIDY OPTION...])
function(salvo_tidy name source)
    string(MAKE_C_IDENTIFIER "tidy_${name}" target)
    add_custom_target(${target} COMMENT "clang-tidy ${name}" VERBATIM
                      COMMAND ${CLANG_TIDY} --quiet --config-file=${PROJECT_SOURCE_DIR}/.clang-tidy
                              -p ${CMAKE_BINARY_DIR} --extra-arg=-fno-caret-diagnostics ${ARGN} ${source})
    add_dependencies(tidy ${target})
endfunction()

# Tidies generated `code`, with the compile command of a test.
function(salvo_tidy_code name code)
    string(MAKE_C_IDENTIFIER ${name} stem)
    set(source ${CMAKE_BINARY_DIR}/tidy/${stem}.cpp)
    salvo_write(${source} "${code}")
    target_sources(salvo_tidy_bundles PRIVATE ${source})
    salvo_tidy(${name} ${source})
endfunction()

# Bundles the files that match `glob`, with `preamble` ahead of each. One that needs the global namespace goes alone.
function(salvo_tidy_bundle name glob preamble)
    file(GLOB_RECURSE files RELATIVE ${PROJECT_SOURCE_DIR} ${glob})
    foreach(file IN LISTS files)
        set(path ${PROJECT_SOURCE_DIR}/${file})
        file(STRINGS ${path} global REGEX "^#define|operator new|^(struct|namespace) (Catch|std|salvo|test)[: ]")
        if(global)
            salvo_tidy_code(${file} "#include \"${path}\"\n")
            continue()
        endif()
        cmake_path(GET path PARENT_PATH folder)
        file(STRINGS ${path} directives REGEX "^#(include|if|el|endif)")
        foreach(line IN LISTS directives)
            string(REGEX MATCH "\"(.*)\"" quoted "${line}")
            if(quoted AND EXISTS ${folder}/${CMAKE_MATCH_1})
                set(line "#include \"${folder}/${CMAKE_MATCH_1}\"")
            endif()
            string(APPEND head "${line}  // NOLINT\n")
        endforeach()
        string(MAKE_C_IDENTIFIER ${file} space)
        string(APPEND body "namespace ${space} {\n${preamble}\n#include \"${path}\"\n}\n")
    endforeach()
    salvo_tidy_code(${name} "${head}${body}")
endfunction()

function(salvo_tidy_all)
    add_custom_target(tidy)
    add_library(salvo_tidy_bundles OBJECT EXCLUDE_FROM_ALL)
    target_link_libraries(salvo_tidy_bundles PRIVATE salvo_test_support salvo_mpfr salvo_bench_support)
    salvo_tidy_bundle(all_tests tests/*_test.cpp "")
    salvo_tidy_bundle(all_benchmarks bench/*_bench.cpp "using namespace ::bench;")

    set(everything ${CMAKE_BINARY_DIR}/tests/headers/everything.cpp)
    salvo_tidy(include ${everything})
    salvo_tidy(include/portable ${everything} --extra-arg=-DSALVO_PORTABLE --extra-arg=-DSALVO_SIMD=scalar)

    file(GLOB_RECURSE programs RELATIVE ${PROJECT_SOURCE_DIR} bench/*.cpp examples/*.cpp tests/fuzz/*.cpp)
    list(FILTER programs EXCLUDE REGEX "_bench[.]cpp$")
    foreach(program IN LISTS programs)
        salvo_tidy(${program} ${PROJECT_SOURCE_DIR}/${program})
    endforeach()
endfunction()

cmake_language(DEFER CALL salvo_tidy_all)
