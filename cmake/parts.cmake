# The optional parts. Each is there only if its variable is set, and uses the parent project's package if it has one.

function(salvo_add_part name)
    add_library(salvo_${name} INTERFACE)
    add_library(salvo::${name} ALIAS salvo_${name})
    target_link_libraries(salvo_${name} INTERFACE salvo::salvo ${ARGN})
endfunction()

function(salvo_missing part package debian vcpkg)
    message(FATAL_ERROR "${part} needs ${package}, which was not found. Install it (apt: ${debian}; vcpkg: ${vcpkg}), "
                        "add it to your project before salvo, or point CMAKE_PREFIX_PATH at it.")
endfunction()

if(SALVO_WITH_JSON OR SALVO_BUILD_TESTS OR SALVO_BUILD_BENCH)
    if(NOT TARGET nlohmann_json::nlohmann_json)
        find_package(nlohmann_json 3.11 QUIET)
    endif()
    if(NOT TARGET nlohmann_json::nlohmann_json)
        salvo_missing(salvo::json "nlohmann/json 3.11 or later" nlohmann-json3-dev nlohmann-json)
    endif()
    salvo_add_part(json nlohmann_json::nlohmann_json)
endif()

if(SALVO_WITH_XXHASH OR SALVO_BUILD_TESTS OR SALVO_BUILD_BENCH)
    if(NOT TARGET xxHash::xxhash)
        find_package(xxHash CONFIG QUIET)
    endif()
    if(TARGET xxHash::xxhash)
        salvo_add_part(xxhash xxHash::xxhash)
    else()
        # Debian ships no CMake package, and the header is all that we use.
        find_path(salvo_xxhash_dir xxhash.h NO_CACHE)
        if(NOT salvo_xxhash_dir)
            salvo_missing(salvo::xxhash "xxHash 0.8 or later" libxxhash-dev xxhash)
        endif()
        salvo_add_part(xxhash)
        target_include_directories(salvo_xxhash SYSTEM INTERFACE $<BUILD_INTERFACE:${salvo_xxhash_dir}>)
    endif()
endif()
