# Every *_test.cpp under this folder is found by its name and joins one of a few executables:
#
#   shots/*, vectors/*, pinned/*   test_pool                              runs on each back end that this machine has
#   *accuracy_test.cpp             test_accuracy                          links MPFR
#   allocation_test.cpp            test_allocation                        replaces the global operator new
#   the rest                       test_main
#
# All use separate compilation. The header-only form is played by ./dev cross, ./dev package and the benchmarks.
include(cmake/catch.cmake)

file(GLOB_RECURSE unclaimed CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)

# Moves the unclaimed tests whose path matches `pattern` into `out`.
macro(salvo_claim out pattern)
    set(${out} ${unclaimed})
    list(FILTER ${out} INCLUDE REGEX "${pattern}")
    list(FILTER unclaimed EXCLUDE REGEX "${pattern}")
endmacro()

salvo_claim(accuracy "accuracy_test[.]cpp$")
salvo_claim(allocation "^allocation_test[.]cpp$")
salvo_claim(per_back_end "^(shots|vectors|pinned)/")

salvo_add_suite(main ${unclaimed})
find_package(Threads REQUIRED)
target_link_libraries(suite_main PUBLIC Threads::Threads)
salvo_add_test(main suite_main salvo::c)
salvo_add_suite(allocation ${allocation})
salvo_add_test(allocation suite_allocation salvo::c)

find_path(MPFR_INCLUDE_DIR mpfr.h REQUIRED)
find_library(MPFR_LIBRARY mpfr REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
add_library(salvo_mpfr INTERFACE)
target_include_directories(salvo_mpfr SYSTEM INTERFACE ${MPFR_INCLUDE_DIR})
target_link_libraries(salvo_mpfr INTERFACE ${MPFR_LIBRARY} ${GMP_LIBRARY})
salvo_add_suite(accuracy ${accuracy})
target_link_libraries(suite_accuracy PUBLIC salvo_mpfr)
salvo_add_test(accuracy suite_accuracy)

# The engine is built once, with the kernels of every back end. test_pool runs once for each that this machine has.
target_compile_definitions(salvo_compiled PUBLIC SALVO_TEST_BACK_ENDS)
salvo_add_suite(pool ${per_back_end})
salvo_add_test(pool suite_pool)
salvo_back_ends(back_ends)
set(narrower ${back_ends})
list(POP_BACK narrower widest)
set_property(TEST pool PROPERTY ENVIRONMENT SALVO_TEST_BACK_END=${widest})
foreach(name IN LISTS narrower)
    add_test(NAME ${name} COMMAND test_pool)
    set_property(TEST ${name} PROPERTY ENVIRONMENT SALVO_TEST_BACK_END=${name})
endforeach()

# For ./dev optimized: the pool's tests once more, on a core that is built at -O3.
add_executable(test_optimized EXCLUDE_FROM_ALL support/implementation.cpp)
target_link_libraries(test_optimized PRIVATE suite_pool salvo_test_runner)
target_compile_options(test_optimized PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O3>)
set_target_properties(test_optimized PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

if(NOT WIN32 AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    add_test(NAME dependencies COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/guest/dependencies.sh ${CMAKE_CXX_COMPILER})
    add_test(NAME features COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/guest/features.sh ${CMAKE_CXX_COMPILER} ${CMAKE_NM})
endif()

include(cmake/headers.cmake)
include(cmake/docs.cmake)
include(cmake/c.cmake)
include(cmake/refusals.cmake)
