# test_headers builds only if files that include every header link together, without exceptions or RTTI. The targets
# each_public_header and each_detail_header, which ./dev lint builds, compile each alone. A fragment that only another
# header includes is *.inl.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    return()  # nothing here runs
endif()

set(include_dir ${PROJECT_SOURCE_DIR}/include)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/headers)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${include_dir} ${include_dir}/*.hpp)
list(REMOVE_ITEM headers salvo/implementation.hpp)
foreach(name sse2 avx2 neon wasm)  # another CPU's back end is left to ./dev cross
    if(NOT name IN_LIST back_ends)
        list(REMOVE_ITEM headers salvo/detail/simd/${name}.hpp)
    endif()
endforeach()
if(NOT sse2 IN_LIST back_ends)
    list(REMOVE_ITEM headers salvo/detail/simd/cpu.hpp)
endif()

set(everything "")
foreach(header IN LISTS headers)
    salvo_write(${generated}/${header}.cpp "#include <${header}>\n")
    if(header MATCHES "^salvo/detail/")
        list(APPEND alone_detail ${generated}/${header}.cpp)
    else()
        list(APPEND alone_public ${generated}/${header}.cpp)
    endif()
    string(APPEND everything "#include <${header}>\n")
endforeach()
salvo_write(${generated}/everything.cpp "${everything}\nint main() {}\n")

foreach(kind public detail)
    add_library(each_${kind}_header OBJECT EXCLUDE_FROM_ALL ${alone_${kind}})
    target_link_libraries(each_${kind}_header PRIVATE salvo_strict salvo::json salvo::bulletml)
endforeach()

add_executable(test_headers ${generated}/everything.cpp)
target_link_libraries(test_headers PRIVATE salvo_strict salvo::json salvo::bulletml)
if(MSVC)
    target_compile_options(test_headers PRIVATE /EHs-c- /GR- /D_HAS_EXCEPTIONS=0)
else()
    target_compile_options(test_headers PRIVATE -fno-exceptions -fno-rtti)
endif()

# They must also compile after every macro that a game may have, with and without compiler extensions.
set(hostile "#include \"${CMAKE_CURRENT_SOURCE_DIR}/guest/hostile_macros.hpp\"\n${everything}")
salvo_write(${generated}/hostile.cpp "${hostile}")
salvo_write(${generated}/hostile_portable.cpp "#define SALVO_PORTABLE\n${hostile}")
target_sources(test_headers PRIVATE ${generated}/hostile.cpp ${generated}/hostile_portable.cpp)

# A header that spelled out the inline namespace would compile here, and not with -march=native. See detail/core/abi.hpp.
foreach(header IN LISTS headers)
    file(STRINGS ${include_dir}/${header} spelled_out REGEX "inline namespace v1")
    if(spelled_out)
        message(SEND_ERROR "${header} must name its inline namespace SALVO_ABI, not v1")
    endif()
endforeach()
