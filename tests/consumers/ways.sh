# Part of ./dev package: each way of getting salvo from $checkout, in an empty folder under $away.

consume() {
    mkdir "$away/$1"
    cd "$away/$1" || exit
    set -x
    "by_$1"
}

# prepare CONSUMER FOLDER [CMAKE OPTION...]
prepare() {
    consumer=$1 folder=$2
    shift 2
    cmake -G Ninja -Werror=dev -S "$away/consumers/$consumer" -B "$folder" "-DCHECKOUT=$checkout" "$@"
}

# The same, and then builds and runs its programs.
try() {
    prepare "$@"
    cmake --build "$2" --parallel 1
}

# refuses WORDS COMMAND...
refuses() {
    words=$1
    shift
    ! "$@" >refusal 2>&1 || fail "this should have failed: $*"
    tr -s '\n ' ' ' <refusal | grep -q "$words" || fail "this should have said '$words': $(cat refusal)"
}

# compile_and_run OPTION...
compile_and_run() {
    "${CXX:-c++}" -std=c++20 "$away/consumers/core.cpp" -o core "$@"
    ./core
}

by_subdirectory() {
    prepare subdirectory plain
    cmake --install plain --prefix installed
    [ ! -e installed ] || fail "salvo adds install rules to its parent"

    try subdirectory parts -DPARTS=ON -DOWN_JSON=ON -DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=ON
    refuses 'needs nlohmann/json.*nlohmann-json3-dev' \
        prepare subdirectory no_json -DPARTS=ON -DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=ON
    refuses 'salvo-preview needs giflib.*libgif-dev' \
        prepare subdirectory no_gif -DSALVO_BUILD_PREVIEW=ON -DCMAKE_DISABLE_FIND_PACKAGE_GIF=ON
    refuses 'salvo-shmup needs SDL.*libsdl2-dev' \
        prepare subdirectory no_sdl -DSALVO_BUILD_SHMUP=ON -DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON
}

by_fetch() {
    prepare fetch plain  # by_subdirectory builds this form

    optimized='-O2 .*compiled/step[.]cpp'
    prepare fetch plain -DCOMPILED=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    grep -q -e "$optimized" plain/compile_commands.json || fail "salvo::compiled is not optimised in a debug build"
    try fetch plain -DSALVO_OPTIMIZE_DEBUG=OFF
    ! grep -q -e "$optimized" plain/compile_commands.json || fail "SALVO_OPTIMIZE_DEBUG has no effect"
}

by_install() {
    cmake -G Ninja -S "$checkout" -B salvo -DSALVO_BUILD_EXAMPLES=OFF
    cmake --install salvo --prefix first
    mv first moved
    rm -r salvo
    ! grep -r "$away" moved || fail "the package names a folder that it came from"
    [ -f moved/share/salvo/single/salvo.hpp ] || fail "the single header was not installed"

    export PKG_CONFIG_PATH="$PWD/moved/share/pkgconfig" CMAKE_PREFIX_PATH="$PWD/moved"
    # shellcheck disable=SC2046  # one word a flag
    "${CXX:-c++}" -std=c++20 $(pkg-config --cflags salvo) -M "$away/consumers/core.cpp" | grep -q "$PWD/moved/.*/salvo.hpp"
    try find_package parts -DPARTS=ON -DCOMPILED=ON -DSALVO_OPTIMIZE_DEBUG=OFF -DVERSION="$(pkg-config --modversion salvo)"
    prepare find_package plain -DCMAKE_DISABLE_FIND_PACKAGE_pugixml=ON
    refuses 'needs pugixml.*libpugixml-dev' prepare find_package plain -DPARTS=ON
    prepare find_package first_release -DVERSION=0.1
    refuses 'compatible with requested version' prepare find_package future -DVERSION=0.99
    refuses 'without its C library.*SALVO_BUILD_C' prepare c no_c
}

by_c() {
    for shared in OFF ON; do
        cmake -G Ninja -S "$checkout" -B salvo -DSALVO_BUILD_EXAMPLES=OFF -DSALVO_BUILD_C=ON -DSALVO_WITH_BULLETML=ON \
            -DBUILD_SHARED_LIBS=$shared -DCMAKE_BUILD_TYPE=Debug -DSALVO_OPTIMIZE_DEBUG=OFF
        cmake --build salvo --parallel 1
        cmake --install salvo --prefix first
        mv first shared_$shared
        try c duel_$shared "-DCMAKE_PREFIX_PATH=$PWD/shared_$shared"
    done
    ldd duel_ON/duel | grep -q libsalvo.so.1
}

by_copy() {
    cp -R "$checkout/include" .
    compile_and_run -Iinclude
    echo '#include <salvo/implementation.hpp>' >implementation.cpp
    compile_and_run -Iinclude -DSALVO_SEPARATE_COMPILATION implementation.cpp
}

by_single() {
    cmake -D output=salvo.hpp -P "$checkout/cmake/single.cmake"
    compile_and_run -I. -DSALVO_TEST_SINGLE
    printf '#define SALVO_IMPLEMENTATION\n#include "salvo.hpp"\n' >implementation.cpp
    compile_and_run -I. -DSALVO_TEST_SINGLE -DSALVO_SEPARATE_COMPILATION implementation.cpp
    echo '#include "salvo.hpp"' | "${CXX:-c++}" -std=c++20 -fsyntax-only -DSALVO_SIMD=scalar -x c++ -
}

by_neighbours() {
    try neighbours unity
}

# from_manual NUMBER   prints that code block of the vcpkg section of docs/install.md.
from_manual() {
    awk -v wanted="$1" '/^## / { here = $0 == "## vcpkg" }
                        here && /^```/ { inside = !inside; count += inside; next }
                        inside && count == wanted' "$checkout/docs/install.md" | grep .
}

# Writes the registries' forms into `forms`, and puts the archive where they look for it.
publish() {
    python3 "$checkout/tools/registries/registries.py" "file://$PWD/site" forms
    version=$(basename forms/salvo-*.tar.gz .tar.gz)
    version=${version#salvo-}
    mkdir -p "site/releases/download/v$version"
    mv forms/salvo-*.tar.gz "site/releases/download/v$version"
}

# Makes a game's folder, with the checkout and the CMake that the manual gives, and goes into it.
enter_game() {
    mkdir "$1"
    cd "$1" || exit
    ln -s "$checkout" salvo
    cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.21)
project(my_game CXX)
add_executable(my_game "$away/consumers/core.cpp")
END
    from_manual 3 >>CMakeLists.txt
}

by_vcpkg() {
    # A vcpkg root of our own, since vcpkg writes to it.
    program=$(command -v vcpkg)
    original=${VCPKG_ROOT:-${program%/bin/vcpkg}/share/vcpkg}
    export VCPKG_ROOT="$PWD/root" VCPKG_DOWNLOADS="$PWD/root/downloads"
    mkdir -p root/ports root/downloads
    touch root/.vcpkg-root
    ln -s "$program" root/vcpkg
    cp -R "$original/scripts" "$original/triplets" "$original/LICENSE.txt" root
    cp -R "$original/ports/vcpkg-cmake" "$original/ports/vcpkg-cmake-config" root/ports
    # Empty ports stand for the system's libraries, so that nothing is downloaded.
    for port in nlohmann-json pugixml; do
        mkdir root/ports/$port
        echo "{ \"name\": \"$port\", \"version-string\": \"system\" }" >root/ports/$port/vcpkg.json
        echo 'set(VCPKG_POLICY_EMPTY_PACKAGE enabled)' >root/ports/$port/portfile.cmake
    done
    export VCPKG_FORCE_SYSTEM_BINARIES=1 VCPKG_DISABLE_METRICS=1 VCPKG_BINARY_SOURCES=clear CMAKE_GENERATOR=Ninja
    configure_and_build=$(from_manual 4)
    classic_install=$(from_manual 5)

    (
        enter_game manifest
        from_manual 1 >vcpkg.json
        from_manual 2 >vcpkg-configuration.json
        sh -ec "$configure_and_build"
        grep "^salvo_DIR.*/build/vcpkg_installed/" build/CMakeCache.txt
        build/my_game
    )
    (
        enter_game classic
        sh -ec "$classic_install"
        sh -ec "$configure_and_build"
        grep "^salvo_DIR.*/root/installed/" build/CMakeCache.txt
        build/my_game
    )

    # The rest uses the registry's form. Each feature brings in its library, and none is on by default.
    publish
    cp forms/vcpkg/ports/salvo/vcpkg.json formatted.json
    vcpkg format-manifest formatted.json
    diff forms/vcpkg/ports/salvo/vcpkg.json formatted.json
    set -- "--x-manifest-root=$away/consumers/find_package" --x-install-root=installed --enforce-port-checks \
        "--overlay-ports=$PWD/forms/vcpkg/ports"
    vcpkg install "$@" | tee said
    [ -f "root/downloads/salvo-$version.tar.gz" ] || fail "the registry's port did not fetch the archive"
    grep -q 'salvo provides CMake targets' said
    ! grep pugixml said || fail "a feature is on by default"
    vcpkg install "$@" --x-feature=parts | tee said
    for port in nlohmann-json pugixml; do grep -q "Installing.* $port:" said; done
    try find_package parts -DPARTS=ON -DCOMPILED=ON -DVCPKG_MANIFEST_MODE=OFF "-DVCPKG_INSTALLED_DIR=$PWD/installed" \
        "-DCMAKE_TOOLCHAIN_FILE=$VCPKG_ROOT/scripts/buildsystems/vcpkg.cmake"

    vcpkg install "$@" --x-feature=c
    try c duel -DVCPKG_MANIFEST_MODE=OFF "-DVCPKG_INSTALLED_DIR=$PWD/installed" \
        "-DCMAKE_TOOLCHAIN_FILE=$VCPKG_ROOT/scripts/buildsystems/vcpkg.cmake"
}

by_conan() {
    export CONAN_HOME="$PWD/home"
    conan profile detect
    set -- --no-remote -s compiler.cppstd=20 -s build_type=Debug -c tools.cmake.cmaketoolchain:generator=Ninja \
        -c tools.build:jobs=1 -c "tools.cmake.cmake_layout:test_folder=$PWD/test"
    conan create "$checkout/cmake/conan" "$@"
    for package in nlohmann_json/3.11 pugixml/1.11; do
        conan create "$away/consumers/system" --name "${package%/*}" --version "${package#*/}" "$@"
    done
    conan create "$checkout/cmake/conan" "$@" -o '&:json=True' -o '&:bulletml=True' -o '&:compiled=True' \
        --test-folder "$away/consumers/find_package"
    find test -name parts -type f | grep -q .

    # The rest uses the registry's form.
    conan remove --confirm 'salvo/*'
    publish
    set -- "$@" -o 'salvo/*:c=True' -o 'salvo/*:bulletml=True' -o 'salvo/*:fPIC=False'
    conan create forms/conan/recipes/salvo/all --version "$version" "$@"
    rules=$(find home -name build.ninja -exec grep -l salvo_c_objects {} +)
    ! grep -e -fPIC "$rules" || fail "fPIC=False has no effect"
    conan install --requires "salvo/$version" "$@" -g CMakeDeps -of for_c
    try c duel "-DCMAKE_PREFIX_PATH=$PWD/for_c" -DCMAKE_BUILD_TYPE=Debug
}
