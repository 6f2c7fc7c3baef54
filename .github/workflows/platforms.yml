# The platforms that ./dev cross cannot emulate, and that command itself.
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
          - { name: macos, os: macos-14 }
          - { name: msvc, os: windows-2022 }
          - { name: msvc-x86, os: windows-2022, options: -A Win32 }
          - { name: clang-cl, os: windows-2022, options: -T ClangCL }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with: { repository: nlohmann/json, ref: v3.11.3, path: build/json }
      - uses: actions/checkout@v4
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
      - uses: actions/upload-artifact@v4
        with: { name: "${{ matrix.name }}", path: build/results }

  same-bits:
    needs: native
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
      - run: for row in */; do diff -r linux "$row"; done

  debian:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
