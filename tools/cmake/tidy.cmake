# The targets `tidy`, which runs clang-tidy on all code, and `commas`, which looks in the same code for statements that
# are joined by a comma. The lint preset includes this file.
include(${CMAKE_CURRENT_LIST_DIR}/bundle.cmake)
find_program(CLANG_TIDY clang-tidy REQUIRED)
find_program(CLANG_QUERY clang-query REQUIRED)

# salvo_tidy(name source [--extra-arg=FLAG...])
function(salvo_tidy name source)
    set(checks "")
    if(name STREQUAL library)
        set(checks --checks=-misc-definitions-in-headers)  # this file is there to hold the headers' definitions
    endif()
    string(MAKE_C_IDENTIFIER "tidy_${name}" target)
    add_custom_target(${target} COMMENT "clang-tidy ${name}" VERBATIM
                      COMMAND ${CLANG_TIDY} --quiet --config-file=${PROJECT_SOURCE_DIR}/.clang-tidy ${checks}
                              -p ${CMAKE_BINARY_DIR} --extra-arg=-fno-caret-diagnostics ${ARGN} ${source})
    add_dependencies(tidy ${target})

    string(MAKE_C_IDENTIFIER "commas_${name}" target)
    add_custom_target(${target} COMMENT "commas in ${name}" VERBATIM
                      COMMAND ${PROJECT_SOURCE_DIR}/tools/lint/commas.sh ${CLANG_QUERY} -p ${CMAKE_BINARY_DIR} ${ARGN} ${source})
    add_dependencies(commas ${target})
endfunction()

# Tidies generated `code`, with the compile command of a test.
function(salvo_tidy_code name code)
    string(MAKE_C_IDENTIFIER ${name} stem)
    set(source ${CMAKE_BINARY_DIR}/tidy/${stem}.cpp)
    salvo_write(${source} "${code}")
    target_sources(salvo_tidy_bundles PRIVATE ${source})
    salvo_tidy(${name} ${source})
endfunction()

# Tidies the files that match `glob` as a bundle.
function(salvo_tidy_bundle name glob preamble)
    file(GLOB_RECURSE files ${PROJECT_SOURCE_DIR}/${glob})
    salvo_bundle(code alone "${preamble}" ${files})
    salvo_tidy_code(${name} "${code}")
    foreach(path IN LISTS alone)
        cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE file)
        salvo_tidy_code(${file} "#include \"${path}\"\n")
    endforeach()
endfunction()

function(salvo_tidy_all)
    add_custom_target(tidy)
    add_custom_target(commas)
    # A file is read once for each of its compile commands, and every suite of benchmarks has its own of support/main.cpp.
    get_directory_property(suites DIRECTORY bench BUILDSYSTEM_TARGETS)
    list(FILTER suites INCLUDE REGEX "^bench_")
    list(REMOVE_ITEM suites bench_check bench_report)
    set_target_properties(${suites} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

    add_library(salvo_tidy_bundles OBJECT EXCLUDE_FROM_ALL)
    target_link_libraries(salvo_tidy_bundles PRIVATE salvo_test_support salvo_mpfr salvo_bench_support)
    salvo_tidy_bundle(all_tests tests/*_test.cpp "")
    salvo_tidy_bundle(all_benchmarks bench/*_bench.cpp "using namespace ::bench;")

    # Every header is read once with all the heavy code, as cmake/compiled has it, and once more in its portable form.
    set(everything "#include \"${CMAKE_BINARY_DIR}/tests/headers/everything.cpp\"\n")
    salvo_tidy_code(library "#include \"support/implementation.cpp\"\n${everything}")
    salvo_tidy_code(portable "#define SALVO_PORTABLE\n#include <salvo/salvo.hpp>\n")

    file(GLOB c_sources ${PROJECT_SOURCE_DIR}/bindings/c/src/*.cpp)
    list(TRANSFORM c_sources REPLACE ".+" "#include \"\\0\"\n")
    string(JOIN "" c_library "#define SALVO_WITH_BULLETML\n" ${c_sources})
    salvo_tidy_code(c_library "${c_library}")
    salvo_tidy_code(js_client "#include \"${PROJECT_SOURCE_DIR}/bindings/js/test/client.cpp\"\n")
    salvo_tidy_code(js_runtime "#pragma clang diagnostic ignored \"-Wunknown-attributes\"  // WebAssembly's
                                #include \"${PROJECT_SOURCE_DIR}/bindings/js/wasm/runtime.cpp\"\n")
    salvo_tidy(examples/c/main.c ${PROJECT_SOURCE_DIR}/examples/c/main.c)

    salvo_tidy_code(workout "#undef SALVO_CATCH_VERSION\n#undef SALVO_TESTS_DIR\n#include \"cross/workout.cpp\"\n")

    file(GLOB_RECURSE programs RELATIVE ${PROJECT_SOURCE_DIR} bench/*.cpp examples/*.cpp tools/*.cpp tests/fuzz/*.cpp)
    list(FILTER programs EXCLUDE REGEX "_bench[.]cpp$|/node_modules/")
    foreach(program IN LISTS programs)  # with separate compilation, so that each does not read the heavy code again
        salvo_tidy(${program} ${PROJECT_SOURCE_DIR}/${program} --extra-arg=-DSALVO_SEPARATE_COMPILATION
                   --extra-arg=-USALVO_TESTS_DIR "--extra-arg=-DSALVO_TESTS_DIR=\"\"")
    endforeach()
endfunction()

cmake_language(DEFER CALL salvo_tidy_all)
