# The C library as C programs see it: the example with the shared form, and the manual with the static one.
enable_language(C)
salvo_add_c_library(salvo_c_shared SHARED)

function(salvo_add_c_test name source library)
    add_executable(test_${name} ${source})
    target_link_libraries(test_${name} PRIVATE ${library} salvo_warnings)
    set_target_properties(test_${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
    add_test(NAME ${name} COMMAND test_${name})
endfunction()

salvo_add_c_test(c_example ${PROJECT_SOURCE_DIR}/examples/c/main.c salvo_c_shared)

set(page ${PROJECT_SOURCE_DIR}/docs/c.md)
file(READ ${page} text)
set(line 1)
salvo_cut_at("```c\n" prose)
set(origin "#line ${line} \"${page}\"\n")
salvo_cut_at("```" code)
salvo_write(${CMAKE_CURRENT_BINARY_DIR}/docs/c.c "#undef NDEBUG\n${origin}${code}")
salvo_add_c_test(docs_c ${CMAKE_CURRENT_BINARY_DIR}/docs/c.c salvo::c)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_test(NAME c_exports COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/c/exports.sh ${CMAKE_NM} $<TARGET_FILE:salvo_c_shared>
                                    ${PROJECT_BINARY_DIR}/bindings/c/salvo.def)
endif()
