# cmake -D output=FILE -P cmake/single.cmake   writes the core, snapshots and self_test as one header.
#
# A *.hpp is pasted where it is first included, so one that is included twice must not be first under an #if.
# An *.inl is pasted each time.
cmake_minimum_required(VERSION 3.21...3.31)
include(${CMAKE_CURRENT_LIST_DIR}/version.cmake)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)

# Appends `text` to the output, with each of its quoted includes looked up in `folder`.
function(paste text folder)
    while(text MATCHES "#include \"([^\"]+)\"[^\n]*\n")
        set(name ${CMAKE_MATCH_1})
        string(FIND "${text}" "${CMAKE_MATCH_0}" at)
        string(LENGTH "${CMAKE_MATCH_0}" length)
        math(EXPR after "${at} + ${length}")
        string(SUBSTRING "${text}" 0 ${at} before)
        string(SUBSTRING "${text}" ${after} -1 text)
        set_property(GLOBAL APPEND_STRING PROPERTY pasted "${before}")
        paste_file(${folder}/${name})
    endwhile()
    set_property(GLOBAL APPEND_STRING PROPERTY pasted "${text}")
endfunction()

function(paste_file path)
    cmake_path(NORMAL_PATH path)
    cmake_path(GET path PARENT_PATH folder)
    get_property(seen GLOBAL PROPERTY seen)
    if(path MATCHES "/salvo/json[.]hpp$")
        paste("#error \"The single header has no JSON. Use the folder include/salvo.\"\n" ${folder})
    elseif(path MATCHES "[.]inl$" OR NOT path IN_LIST seen)
        set_property(GLOBAL APPEND PROPERTY seen ${path})
        file(READ ${path} text)
        string(REPLACE "#pragma once\n" "" text "${text}")
        paste("\n${text}" ${folder})
    endif()
endfunction()

foreach(header config.hpp salvo.hpp snapshot.hpp self_test.hpp)
    paste_file(${root}/include/salvo/${header})
endforeach()
get_property(code GLOBAL PROPERTY pasted)
string(REGEX REPLACE "\n\n\n+" "\n\n" code "${code}")
file(READ ${root}/LICENSE licence)
file(WRITE ${output} "/* salvo ${salvo_version} in one file, made by ./dev single.\n\n${licence}*/\n#pragma once\n${code}")
