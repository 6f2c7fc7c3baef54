# test_headers builds only if each header compiles alone, without exceptions or RTTI, and if two files that include
# every header link together. A fragment that is meant to be included by one other header is named *.inl.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    return()  # nothing here runs
endif()

set(include_dir ${PROJECT_SOURCE_DIR}/include)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/headers)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${include_dir} ${include_dir}/*.hpp)

set(sources ${generated}/everything.cpp ${generated}/everything_again.cpp)
set(everything "")
foreach(header IN LISTS headers)
    salvo_write(${generated}/${header}.cpp "#include <${header}>\n")
    list(APPEND sources ${generated}/${header}.cpp)
    string(APPEND everything "#include <${header}>\n")
endforeach()
salvo_write(${generated}/everything.cpp "${everything}")
salvo_write(${generated}/everything_again.cpp "${everything}\nint main() {}\n")

add_executable(test_headers ${sources})
target_link_libraries(test_headers PRIVATE salvo_strict salvo::json salvo::xxhash salvo::bulletml)
if(MSVC)
    target_compile_options(test_headers PRIVATE /EHs-c- /GR- /D_HAS_EXCEPTIONS=0)
else()
    target_compile_options(test_headers PRIVATE -fno-exceptions -fno-rtti)
endif()
