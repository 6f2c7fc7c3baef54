# The target `tidy`, which runs clang-tidy on all code. The lint preset includes this file.
find_program(CLANG_TIDY clang-tidy REQUIRED)

# salvo_tidy(name source [CLANG-TIDY OPTION...])
function(salvo_tidy name source)
    string(MAKE_C_IDENTIFIER "tidy_${name}" target)
    add_custom_target(${target} COMMENT "clang-tidy ${name}" VERBATIM
                      COMMAND ${CLANG_TIDY} --quiet --config-file=${PROJECT_SOURCE_DIR}/.clang-tidy
                              -p ${CMAKE_BINARY_DIR} --extra-arg=-fno-caret-diagnostics ${ARGN} ${source})
    add_dependencies(tidy ${target})
endfunction()

# Tidies `code` as a file that is compiled like a test.
function(salvo_tidy_as_test name code)
    string(MAKE_C_IDENTIFIER ${name} stem)
    set(source ${CMAKE_BINARY_DIR}/tidy/${stem}.cpp)
    salvo_write(${source} "${code}")
    target_sources(salvo_tidy_bundles PRIVATE ${source})
    salvo_tidy(${name} ${source})
endfunction()

# Most of clang-tidy's time on a test goes to Catch2 and the standard library, so tests are read in two bundles: first
# all that they include, then each test in a namespace of its own. One that needs the global namespace goes alone.
function(salvo_tidy_tests)
    add_library(salvo_tidy_bundles OBJECT EXCLUDE_FROM_ALL)
    target_link_libraries(salvo_tidy_bundles PRIVATE salvo_test_support salvo_mpfr)

    file(GLOB_RECURSE tests RELATIVE ${PROJECT_SOURCE_DIR} tests/*_test.cpp)
    set(count 0)
    foreach(test IN LISTS tests)
        set(path ${PROJECT_SOURCE_DIR}/${test})
        file(STRINGS ${path} global REGEX "^#(define|if)|operator new|^struct (Catch|std|salvo)::|^namespace (Catch|std|salvo|test)")
        if(global)
            salvo_tidy_as_test(${test} "#include \"${path}\"\n")
            continue()
        endif()
        math(EXPR bundle "${count} % 2")
        math(EXPR count "${count} + 1")
        cmake_path(GET path PARENT_PATH folder)
        file(STRINGS ${path} includes REGEX "^#include ")
        foreach(line IN LISTS includes)
            if(line MATCHES "\"(.*)\"" AND EXISTS ${folder}/${CMAKE_MATCH_1})
                set(line "#include \"${folder}/${CMAKE_MATCH_1}\"")
            endif()
            string(APPEND head_${bundle} "${line}  // NOLINT\n")
        endforeach()
        string(APPEND body_${bundle} "namespace file_${count} {\n#include \"${path}\"\n}\n")
    endforeach()
    foreach(bundle 0 1)
        salvo_tidy_as_test(tests/bundle_${bundle} "${head_${bundle}}${body_${bundle}}")
    endforeach()
endfunction()

function(salvo_tidy_all)
    add_custom_target(tidy)
    salvo_tidy_tests()

    set(everything ${CMAKE_BINARY_DIR}/tests/headers/everything.cpp)
    salvo_tidy(include ${everything})
    salvo_tidy(include/portable ${everything} --extra-arg=-DSALVO_PORTABLE --extra-arg=-DSALVO_SIMD=scalar)

    file(GLOB_RECURSE programs RELATIVE ${PROJECT_SOURCE_DIR} bench/*.cpp examples/*.cpp)
    foreach(program IN LISTS programs)
        salvo_tidy(${program} ${PROJECT_SOURCE_DIR}/${program})
    endforeach()
endfunction()

cmake_language(DEFER CALL salvo_tidy_all)
