# salvo::compiled, which builds the heavy code once, with the compiler and flags of the project that uses it.
# It is a folder of its own so that the flags changed here reach nothing else.
include(${CMAKE_CURRENT_LIST_DIR}/big_objects.cmake)
if(NOT DEFINED SALVO_OPTIMIZE_DEBUG)
    set(SALVO_OPTIMIZE_DEBUG ON)
endif()

add_library(salvo_compiled STATIC EXCLUDE_FROM_ALL collide.cpp script.cpp saves.cpp world.cpp step.cpp scene.cpp)
add_library(salvo::compiled ALIAS salvo_compiled)
target_link_libraries(salvo_compiled PUBLIC salvo::salvo)
target_compile_definitions(salvo_compiled PUBLIC SALVO_SEPARATE_COMPILATION)
target_compile_features(salvo_compiled PUBLIC cxx_std_20)
set_target_properties(salvo_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON)

# It covers the optional parts that the project has by the end of its configuration.
foreach(part json bulletml)
    target_sources(salvo_compiled PRIVATE $<$<TARGET_EXISTS:salvo::${part}>:${CMAKE_CURRENT_SOURCE_DIR}/${part}.cpp>)
    target_link_libraries(salvo_compiled PRIVATE $<TARGET_NAME_IF_EXISTS:salvo::${part}>)
endforeach()

set(unoptimized "$<OR:$<CONFIG:Debug>,$<CONFIG:>>")
if(SALVO_OPTIMIZE_DEBUG AND MSVC)
    string(REGEX REPLACE "[/-](RTC[1csu]+|Od|Ob0)" "" CMAKE_CXX_FLAGS_DEBUG "${CMAKE_CXX_FLAGS_DEBUG}")  # these forbid /O2
    set_target_properties(salvo_compiled PROPERTIES MSVC_RUNTIME_CHECKS "")
    target_compile_options(salvo_compiled PRIVATE $<${unoptimized}:/O2>)
elseif(SALVO_OPTIMIZE_DEBUG)
    target_compile_options(salvo_compiled PRIVATE $<${unoptimized}:-O2>)
endif()
