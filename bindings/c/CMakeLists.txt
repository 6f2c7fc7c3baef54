# salvo::c, the library behind <salvo/salvo.h>. It is shared if BUILD_SHARED_LIBS is set, and reads BulletML if the
# project has salvo::bulletml.
add_library(salvo_c_objects OBJECT
            src/call.cpp src/defaults.cpp src/draw.cpp src/emitter.cpp src/objects.cpp src/player.cpp src/pool.cpp
            src/program.cpp src/saves.cpp src/scene.cpp src/self_test.cpp src/values.cpp src/world.cpp
            src/world_patterns.cpp)
target_include_directories(salvo_c_objects PRIVATE include)
target_link_libraries(salvo_c_objects PRIVATE salvo::compiled $<TARGET_NAME_IF_EXISTS:salvo::bulletml>
                                              $<TARGET_NAME_IF_EXISTS:salvo_strict>)
target_compile_definitions(salvo_c_objects PRIVATE $<$<TARGET_EXISTS:salvo::bulletml>:SALVO_WITH_BULLETML>)
set_target_properties(salvo_c_objects PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET default
                                                 UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(src/self_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The linker is told which names to export, so that the header needs no macro and an FFI can read it.
set(header ${CMAKE_CURRENT_SOURCE_DIR}/include/salvo/salvo.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX MATCHALL "\n[a-z][a-z_ *]* salvo_[a-z_]+\\(" functions "${declarations}")
list(TRANSFORM functions REPLACE "^[^(]* (salvo_[a-z_]+)\\(" "\\1")
list(JOIN functions "\n" functions)
file(CONFIGURE OUTPUT salvo.def CONTENT "EXPORTS\n${functions}\n")
file(CONFIGURE OUTPUT salvo.map CONTENT "{ global: salvo_*; local: *; };\n")

# salvo_add_c_library(name [STATIC|SHARED])
function(salvo_add_c_library name)
    set(exports ${salvo_BINARY_DIR}/bindings/c/salvo)
    add_library(${name} ${ARGN} $<TARGET_OBJECTS:salvo_c_objects>
                "$<FILTER:$<TARGET_OBJECTS:salvo_compiled>,EXCLUDE,json[.]cpp[.][a-z]+$>")
    add_dependencies(${name} salvo_compiled)
    target_include_directories(${name} INTERFACE $<BUILD_INTERFACE:${salvo_SOURCE_DIR}/bindings/c/include>)
    set_target_properties(${name} PROPERTIES OUTPUT_NAME salvo LINKER_LANGUAGE CXX)
    if(TARGET salvo::bulletml)
        get_target_property(pugixml salvo_bulletml INTERFACE_LINK_LIBRARIES)
        list(REMOVE_ITEM pugixml salvo::salvo)
        target_link_libraries(${name} PRIVATE ${pugixml})
    endif()

    get_target_property(type ${name} TYPE)
    if(type STREQUAL STATIC_LIBRARY)
        target_link_libraries(${name} INTERFACE ${salvo_c_runtime})
    elseif(WIN32)
        target_sources(${name} PRIVATE ${exports}.def)
    elseif(APPLE)
        target_link_options(${name} PRIVATE "LINKER:-exported_symbol,_salvo_*")
    else()
        target_link_options(${name} PRIVATE "LINKER:--version-script=${exports}.map")
    endif()
endfunction()

# A project that has only C enabled would not link these by itself.
set(salvo_c_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER salvo_c_runtime INCLUDE REGEX "^((std)?c[+][+]|m)$")

salvo_add_c_library(salvo_c)
add_library(salvo::c ALIAS salvo_c)
set_target_properties(salvo_c PROPERTIES EXPORT_NAME c SOVERSION 1)

if(SALVO_INSTALL)
    set(needs_pugixml FALSE)
    if(TARGET salvo::bulletml AND NOT BUILD_SHARED_LIBS)
        set(needs_pugixml TRUE)
    endif()
    configure_file(salvo-c.cmake.in salvo-c.cmake @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/salvo-c.cmake DESTINATION ${CMAKE_INSTALL_DATADIR}/cmake/salvo)
    install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/salvo COMPONENT c)
    install(TARGETS salvo_c EXPORT salvo-c-targets COMPONENT c INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT salvo-c-targets NAMESPACE salvo:: DESTINATION ${CMAKE_INSTALL_DATADIR}/cmake/salvo)
endif()
