if(SALVO_BUILD_PREVIEW)
    add_subdirectory(preview)
endif()

if(SALVO_BUILD_TESTS)
    add_executable(gallery gallery/main.cpp)
    target_link_libraries(gallery PRIVATE salvo_program)
    add_test(NAME gallery COMMAND gallery ${PROJECT_SOURCE_DIR}/docs --check)

    # `./dev playground` builds this with Emscripten. The target gives clang-tidy and editors its compile command.
    add_library(playground_weapon OBJECT EXCLUDE_FROM_ALL playground/wasm/weapon.cpp)
    target_link_libraries(playground_weapon PRIVATE salvo_strict salvo::json)
    target_include_directories(playground_weapon PRIVATE ${PROJECT_SOURCE_DIR}/bindings/c/include)
endif()
