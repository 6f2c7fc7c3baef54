find_package(GIF 5.1 QUIET)
if(NOT TARGET GIF::GIF)
    salvo_missing(salvo-preview "giflib 5.1 or later" libgif-dev giflib)
endif()
add_executable(salvo-preview main.cpp)
target_link_libraries(salvo-preview PRIVATE salvo_program salvo::bulletml salvo::json GIF::GIF)

if(SALVO_BUILD_TESTS)
    file(GLOB_RECURSE patterns ${PROJECT_SOURCE_DIR}/examples/patterns/*)
    add_test(NAME preview_check COMMAND salvo-preview --check ${patterns})
    add_test(NAME preview_refusal COMMAND ${CMAKE_COMMAND} -Dprogram=$<TARGET_FILE:salvo-preview>
                                          -P ${PROJECT_SOURCE_DIR}/tests/cmake/preview.cmake)

    # Ten shots on each of ticks 0, 7... 56; and six on each of ticks 3, 7... 59.
    set(patterns ${PROJECT_SOURCE_DIR}/examples/patterns)
    add_test(NAME preview_bulletml COMMAND salvo-preview ${patterns}/loom.xml --rank 0 --ticks 60 --out loom.gif)
    add_test(NAME preview_fire COMMAND salvo-preview ${patterns}/spiral.json --ticks=60 --out spiral.gif)
    # Ten shots on each of ticks 0, 4... 32.
    add_test(NAME preview_script COMMAND salvo-preview ${patterns}/spirals.salvo --ticks 36 --out spirals.gif)
    set_tests_properties(preview_script preview_bulletml preview_fire PROPERTIES
                         PASS_REGULAR_EXPRESSION "shots fired +90\npeak alive +90\nchecksum +[0-9a-f]+\n")
endif()
