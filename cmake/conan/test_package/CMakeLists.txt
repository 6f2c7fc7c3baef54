cmake_minimum_required(VERSION 3.21)
project(test_package CXX)

find_package(salvo CONFIG REQUIRED)
add_executable(test_package test_package.cpp)
target_link_libraries(test_package PRIVATE salvo::salvo)
target_compile_features(test_package PRIVATE cxx_std_20)
