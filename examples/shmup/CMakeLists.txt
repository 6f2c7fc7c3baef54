if(NOT TARGET SDL2::SDL2)
    find_package(SDL2 2.0.18 CONFIG QUIET)
endif()
if(NOT TARGET SDL2::SDL2)
    salvo_missing(salvo-shmup "SDL 2.0.18 or a later SDL2" libsdl2-dev sdl2)
endif()
add_executable(salvo-shmup main.cpp)
target_link_libraries(salvo-shmup PRIVATE salvo_program salvo::bulletml
                                          $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
target_compile_definitions(salvo-shmup PRIVATE SALVO_SHMUP_PATTERNS="${CMAKE_CURRENT_SOURCE_DIR}/patterns")

if(SALVO_BUILD_TESTS)
    add_test(NAME shmup COMMAND ${CMAKE_COMMAND} -Dprogram=$<TARGET_FILE:salvo-shmup>
                                -P ${PROJECT_SOURCE_DIR}/tests/cmake/shmup.cmake)
    set_tests_properties(shmup PROPERTIES ENVIRONMENT SDL_VIDEODRIVER=dummy)
endif()
