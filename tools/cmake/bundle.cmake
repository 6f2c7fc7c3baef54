# Most of the time to compile or tidy a test goes to the libraries that it includes and the templates that it shares with
# the others. So tests and benchmarks are read in bundles: first everything that they include, then each file in a
# namespace of its own.
include_guard()

# salvo_bundle(code alone preamble FILE...) sets `code` to a bundle of the files, with `preamble` ahead of each, and
# `alone` to those that need the global namespace and were left out. Paths are absolute.
function(salvo_bundle code alone preamble)
    set(head "")
    set(body "")
    set(left_out "")
    foreach(path IN LISTS ARGN)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
        file(STRINGS ${path} global REGEX "^#define SALVO_(ASSERT|WITH)|allocations[.]hpp|^(struct|namespace) (Catch|std|salvo|test)[: ]")
        if(global)
            list(APPEND left_out ${path})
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
        cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
        string(MAKE_C_IDENTIFIER ${name} space)
        string(APPEND body "namespace ${space} {\n${preamble}\n#include \"${path}\"\n}\n")
    endforeach()
    set(${code} "${head}${body}" PARENT_SCOPE)
    set(${alone} ${left_out} PARENT_SCOPE)
endfunction()
