# From the checkout. ./dev registries puts the release's archive in place of this.
get_filename_component(SOURCE_PATH "${CURRENT_PORT_DIR}/../../.." ABSOLUTE)
# End of the checkout.

# Only the feature c builds anything; the others just bring in a library.
if("c" IN_LIST FEATURES)
    vcpkg_check_features(OUT_FEATURE_OPTIONS c_options FEATURES c SALVO_BUILD_C bulletml SALVO_WITH_BULLETML)
else()
    set(VCPKG_BUILD_TYPE release)  # header-only
endif()

vcpkg_cmake_configure(SOURCE_PATH "${SOURCE_PATH}" OPTIONS -DSALVO_BUILD_EXAMPLES=OFF ${c_options})
vcpkg_cmake_install()
vcpkg_copy_pdbs()
vcpkg_cmake_config_fixup(CONFIG_PATH share/cmake/salvo)
vcpkg_fixup_pkgconfig()
file(REMOVE_RECURSE "${CURRENT_PACKAGES_DIR}/debug/include" "${CURRENT_PACKAGES_DIR}/debug/share")

file(INSTALL "${CURRENT_PORT_DIR}/usage" DESTINATION "${CURRENT_PACKAGES_DIR}/share/${PORT}")
vcpkg_install_copyright(FILE_LIST "${SOURCE_PATH}/LICENSE")
