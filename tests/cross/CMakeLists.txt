# The workout as a project of its own, for compilers that ./dev cross cannot call.
# LIBRARIES lists the folders that hold nlohmann/json.hpp and xxhash.h, if the compiler does not know them.
cmake_minimum_required(VERSION 3.21...3.31)
project(workout CXX)

add_subdirectory(../.. salvo)
include(../../tools/cmake/development.cmake)
include(../../cmake/compiled/big_objects.cmake)

add_executable(workout workout.cpp)
target_include_directories(workout PRIVATE ..)
target_include_directories(workout SYSTEM PRIVATE ${LIBRARIES})
target_link_libraries(workout PRIVATE salvo_strict)
set_target_properties(workout PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}>)  # in every configuration
