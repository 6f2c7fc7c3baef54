# Adds salvo::compiled to a project that has found an installed salvo.
if(NOT TARGET salvo::compiled)
    add_subdirectory(${CMAKE_CURRENT_LIST_DIR} ${CMAKE_BINARY_DIR}/salvo-compiled EXCLUDE_FROM_ALL)
endif()
