# A project that has only C, and runs the C example on an installed salvo.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

find_package(salvo CONFIG REQUIRED COMPONENTS c)
add_executable(duel ${CHECKOUT}/examples/c/main.c)
target_link_libraries(duel PRIVATE salvo::c)
add_custom_command(TARGET duel POST_BUILD COMMAND duel)
