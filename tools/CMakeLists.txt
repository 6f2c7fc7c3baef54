if(SALVO_BUILD_PREVIEW)
    add_subdirectory(preview)
endif()

if(SALVO_BUILD_TESTS)
    add_executable(gallery gallery/main.cpp)
    target_link_libraries(gallery PRIVATE salvo_program)
    add_test(NAME gallery COMMAND gallery ${PROJECT_SOURCE_DIR}/docs --check)

    # `./dev playground` builds this with Emscripten. The target gives clang-tidy and editors its compile command.
    add_library(playground_engine OBJECT EXCLUDE_FROM_ALL playground/engine/exports.cpp)
    target_link_libraries(playground_engine PRIVATE salvo_strict salvo::bulletml salvo::json)
endif()
