# The installed package. Apart from the C library, nothing in it depends on the compiler, the options or where it was first put.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR})

install(DIRECTORY include/salvo TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${data}/salvo)
install(TARGETS salvo EXPORT salvo-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT salvo-targets NAMESPACE salvo:: DESTINATION ${data}/cmake/salvo)

write_basic_package_version_file(salvo-config-version.cmake
                                 VERSION ${salvo_version} COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES cmake/salvo-config.cmake cmake/dependencies.cmake ${PROJECT_BINARY_DIR}/salvo-config-version.cmake
        DESTINATION ${data}/cmake/salvo)
install(DIRECTORY cmake/compiled DESTINATION ${data}/cmake/salvo)

cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig
           OUTPUT_VARIABLE pc_to_prefix)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
           OUTPUT_VARIABLE prefix_to_include)
configure_file(cmake/salvo.pc.in salvo.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/salvo.pc DESTINATION ${data}/pkgconfig)

# The single header is made while installing, so that it is never older than the others.
set(single ${PROJECT_BINARY_DIR}/single/salvo.hpp)
install(CODE "execute_process(COMMAND [[${CMAKE_COMMAND}]] -D [[output=${single}]]
                                      -P [[${PROJECT_SOURCE_DIR}/cmake/single.cmake]] COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${single} DESTINATION ${data}/salvo/single)
