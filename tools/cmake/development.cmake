# What the tests, examples and benchmarks share. None of it reaches a program that links salvo::salvo.
include(CheckCXXSourceRuns)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# The library with strict warnings. They are errors only in a build of the tests or benchmarks, so that a newer
# compiler cannot keep a first-time user from the examples.
add_library(salvo_warnings INTERFACE)
add_library(salvo_strict INTERFACE)
target_link_libraries(salvo_strict INTERFACE salvo::salvo salvo_warnings)
set(salvo_fatal "$<OR:$<BOOL:${SALVO_BUILD_TESTS}>,$<BOOL:${SALVO_BUILD_BENCH}>>")
if(MSVC)
    target_compile_options(salvo_warnings INTERFACE /W4 /permissive- /utf-8 $<${salvo_fatal}:/WX>)
    target_compile_definitions(salvo_warnings INTERFACE _CRT_SECURE_NO_WARNINGS)  # for std::getenv
else()
    target_compile_options(salvo_warnings INTERFACE
                           -Wall -Wextra -Wpedantic -Wconversion -Wshadow $<${salvo_fatal}:-Werror>)
endif()

# The same for a program that would compile most of the library again. The tests build it once and share it.
add_library(salvo_program INTERFACE)
target_link_libraries(salvo_program INTERFACE salvo_strict $<$<BOOL:${SALVO_BUILD_TESTS}>:salvo::compiled>)
target_link_libraries(salvo_compiled PRIVATE salvo_strict)

# Sets `out` to the values of SALVO_SIMD that this machine can run, the widest last.
function(salvo_back_ends out)
    set(found scalar)
    foreach(name sse2 avx2)
        string(TOUPPER ${name} upper)
        check_cxx_source_runs("
            #ifdef _MSC_VER
            #include <windows.h>
            #define PF_SSE2_INSTRUCTIONS_AVAILABLE PF_XMMI64_INSTRUCTIONS_AVAILABLE
            int main() { return !IsProcessorFeaturePresent(PF_${upper}_INSTRUCTIONS_AVAILABLE); }
            #else
            int main() { return !__builtin_cpu_supports(\"${name}\"); }
            #endif" salvo_runs_${name})
        if(salvo_runs_${name})
            list(APPEND found ${name})
        endif()
    endforeach()
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
        list(APPEND found neon)
    endif()
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        list(REMOVE_ITEM found avx2)  # see dispatch.hpp
    endif()
    set(${out} ${found} PARENT_SCOPE)
endfunction()

# Writes a generated source, and leaves its time stamp alone if nothing changed.
function(salvo_write path text)
    file(WRITE "${path}.new" "${text}")
    file(COPY_FILE "${path}.new" "${path}" ONLY_IF_DIFFERENT)
    file(REMOVE "${path}.new")
endfunction()

# Stops configuring, and says which package `program` lacks and how to get it.
function(salvo_missing program package debian vcpkg)
    message(FATAL_ERROR "${program} needs ${package}, which was not found. Install it (apt: ${debian}; vcpkg: ${vcpkg}), "
                        "add it to your project before salvo, or point CMAKE_PREFIX_PATH at it.")
endfunction()
