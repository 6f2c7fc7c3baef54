# salvo after the real headers of Qt, X11 and GLM, with both files in one unity build.
cmake_minimum_required(VERSION 3.21)
project(consumer CXX)
set(CMAKE_UNITY_BUILD ON)

set(SALVO_WITH_JSON ON)
set(SALVO_WITH_BULLETML ON)
add_subdirectory(${CHECKOUT} salvo)
find_package(Qt5 REQUIRED COMPONENTS Core)

file(GLOB headers ${CHECKOUT}/include/salvo/*.hpp)
list(PREPEND headers ${CHECKOUT}/include/salvo/implementation.hpp)  # It must come first.
list(TRANSFORM headers REPLACE ".*/(.*)" "#include <salvo/\\1>\n")
file(WRITE ${PROJECT_BINARY_DIR}/every_header.hpp ${headers})

add_executable(neighbours neighbours.cpp ../core.cpp)
target_include_directories(neighbours PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(neighbours PRIVATE Qt5::Core salvo::json salvo::bulletml)
add_custom_command(TARGET neighbours POST_BUILD COMMAND neighbours)
