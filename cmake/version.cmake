# Sets salvo_version from config.hpp, the one place where it is written.
file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../include/salvo/config.hpp" salvo_version
     REGEX "^#define SALVO_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM salvo_version REPLACE "[^0-9]" "")
list(JOIN salvo_version "." salvo_version)
