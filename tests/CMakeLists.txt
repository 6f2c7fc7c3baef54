# Every *_test.cpp under this folder is found by its name and joins one of a few executables:
#
#   shots/*, vectors/*     test_scalar, test_sse2, test_avx2   once for each back end that this machine can run
#   *accuracy_test.cpp     test_accuracy                       links MPFR
#   allocation_test.cpp    test_allocation                     replaces the global operator new
#   the rest               test_main                           the back end chosen at run time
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
salvo_claim(per_back_end "^(shots|vectors)/")

salvo_add_test(main SOURCES ${unclaimed})
salvo_add_test(allocation SOURCES ${allocation})

find_path(MPFR_INCLUDE_DIR mpfr.h REQUIRED)
find_library(MPFR_LIBRARY mpfr REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
add_library(salvo_mpfr INTERFACE)
target_include_directories(salvo_mpfr SYSTEM INTERFACE ${MPFR_INCLUDE_DIR})
target_link_libraries(salvo_mpfr INTERFACE ${MPFR_LIBRARY} ${GMP_LIBRARY})
salvo_add_test(accuracy SOURCES ${accuracy} LIBRARIES salvo_mpfr)

salvo_back_ends(back_ends)
foreach(name IN LISTS back_ends)
    # The scalar build also takes the wide arithmetic of compilers that have no __int128.
    salvo_add_test(${name} SOURCES ${per_back_end}
                   DEFINITIONS SALVO_SIMD=${name} $<$<STREQUAL:${name},scalar>:SALVO_PORTABLE>)
endforeach()

# The sanitizers are slow, so by default they take only this suite.
list(GET back_ends -1 widest)
add_custom_target(widest_back_end DEPENDS test_${widest})
set_property(TEST ${widest} PROPERTY LABELS widest_back_end)

include(cmake/headers.cmake)
include(cmake/docs.cmake)
include(cmake/refusals.cmake)
