# The platforms that ./dev cross cannot emulate, and then .ci/run.
name: platforms
on: [push, pull_request]
permissions:
  contents: read

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux, os: ubuntu-24.04 }
          - { name: macos, os: macos-26 }
          - { name: msvc, os: windows-2022 }
          - { name: msvc-x86, os: windows-2022, options: -A Win32 }
          - { name: clang-cl, os: windows-2022, options: -T ClangCL }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/checkout@v7
        with: { repository: nlohmann/json, ref: v3.11.3, path: build/json }
      - uses: actions/checkout@v7
        with: { repository: Cyan4973/xxHash, ref: v0.8.2, path: build/xxhash }
      - name: Build the workout
        run: |
          cmake -S tests/cross -B build/workout -DCMAKE_BUILD_TYPE=Release ${{ matrix.options }} \
            "-DLIBRARIES=../../build/json/single_include;../../build/xxhash"
          cmake --build build/workout --config Release
      - name: Play, save and resume
        run: |
          mkdir build/results
          build/workout/workout play build/results/snapshot | tr -d '\r' | cut -d ' ' -f 2- | tee build/results/played
          build/workout/workout resume build/results/snapshot | tr -d '\r' | grep -f - build/results/played
      - name: Install, and build a consumer
        run: |
          cmake -B build/salvo -DSALVO_BUILD_EXAMPLES=OFF
          cmake --install build/salvo --prefix build/prefix
          cmake -S tests/consumers/find_package -B build/consumer "-DCMAKE_PREFIX_PATH=$PWD/build/prefix" ${{ matrix.options }}
          cmake --build build/consumer
      - uses: actions/upload-artifact@v7
        with: { name: "${{ matrix.name }}", path: build/results }

  same-bits:
    needs: native
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v8
      - run: for row in */; do diff -r linux "$row"; done

  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-26, windows-2022, windows-2025]  # Apple's Clang, and Visual Studio 2022 and 2026
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false  # the tests read the manual and the pattern files
      - uses: actions/checkout@v7
      - name: Get the libraries with Homebrew
        if: runner.os == 'macOS'
        run: |
          brew install catch2 mpfr nlohmann-json pugixml xxhash
          prefix=$(brew --prefix)
          printf '%s\n' "CPLUS_INCLUDE_PATH=$prefix/include" "LIBRARY_PATH=$prefix/lib" >>"$GITHUB_ENV"
      - name: Get the libraries with vcpkg
        if: runner.os == 'Windows'
        run: |
          vcpkg install --triplet x64-windows catch2 mpfr nlohmann-json pugixml xxhash
          echo "CMAKE_TOOLCHAIN_FILE=$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake" >>"$GITHUB_ENV"
      - name: Install the C library unoptimised, and run the C example on it
        run: |
          cmake -B build/c -DSALVO_BUILD_C=ON -DSALVO_WITH_BULLETML=ON -DSALVO_BUILD_EXAMPLES=OFF \
            -DCMAKE_BUILD_TYPE=Debug -DSALVO_OPTIMIZE_DEBUG=OFF
          cmake --build build/c --config Debug --parallel 3
          cmake --install build/c --config Debug --prefix build/prefix
          cmake -S tests/consumers/c -B build/duel "-DCMAKE_PREFIX_PATH=$PWD/build/prefix" "-DCHECKOUT=$PWD"
          cmake --build build/duel --config Debug
      - name: Build and run the tests
        run: |
          cmake -B build/tests -DSALVO_BUILD_TESTS=ON
          cmake --build build/tests --config Release --parallel 3
          ctest --test-dir build/tests -C Release --parallel 3 --output-on-failure

  debian:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - uses: actions/checkout@v7
      - run: .ci/run
