# Include this before adding salvo, and call expect_good_guest() afterwards.
get_directory_property(cache_before CACHE_VARIABLES)

function(expect what actual expected)
    if(NOT actual STREQUAL expected)
        message(SEND_ERROR "salvo adds ${what} to its parent: ${actual}")
    endif()
endfunction()

function(expect_good_guest)
    get_directory_property(cache CACHE_VARIABLES)
    list(REMOVE_ITEM cache ${cache_before})
    list(FILTER cache EXCLUDE REGEX "^salvo_(BINARY_DIR|SOURCE_DIR|IS_TOP_LEVEL)$|^FETCHCONTENT_|^GIT_")  # CMake's own
    expect("cache entries" "${cache}" "")
    expect("a build type" "${CMAKE_BUILD_TYPE}" "")

    foreach(property BUILDSYSTEM_TARGETS SUBDIRECTORIES TESTS)
        get_directory_property(${property} DIRECTORY ${salvo_SOURCE_DIR} ${property})
    endforeach()
    expect(targets "${BUILDSYSTEM_TARGETS}" salvo)
    expect("folders or tests" "${SUBDIRECTORIES}${TESTS}" "${salvo_SOURCE_DIR}/cmake/compiled")
    get_property(only_if_linked TARGET salvo_compiled PROPERTY EXCLUDE_FROM_ALL)
    expect("a library to build" "${only_if_linked}" TRUE)

    foreach(kind COMPILE_DEFINITIONS COMPILE_OPTIONS LINK_LIBRARIES LINK_OPTIONS COMPILE_FEATURES)
        get_property(value TARGET salvo PROPERTY INTERFACE_${kind})
        list(APPEND flags ${value})
    endforeach()
    expect(flags "${flags}" cxx_std_20)
endfunction()
