# Builds the Godot addon, the C libraries and the npm package, and attaches them to a release when it is published.
name: release
on:
  release:
    types: [published]
  workflow_dispatch:
permissions:
  contents: read

jobs:
  # Debian has Godot, which writes the header of its interface, and the tools of the npm package.
  debian:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - uses: actions/checkout@v7
      - run: ./dev godot interface
      # The studio is made of the package's scripts, so the package is packed again to hold it.
      - run: ./dev playground && ./dev js
      - uses: actions/upload-artifact@v7
        with: { name: interface, path: build/godot/api/gdextension_interface.h }
      - uses: actions/upload-artifact@v7
        with: { name: release-npm, path: build/salvo-*.tgz }

  phones:
    needs: debian
    strategy:
      matrix:
        include:
          - { platform: android.arm64, os: ubuntu-24.04 }
          - { platform: ios.arm64, os: macos-26 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with: { name: interface, path: build/godot/api }
      - run: ./dev godot ${{ matrix.platform }}
      - uses: actions/upload-artifact@v7
        with: { name: "phone-${{ matrix.platform }}", path: build/godot/bin }

  addon:
    needs: phones
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/download-artifact@v8
        with: { name: interface, path: build/godot/api }
      - uses: actions/download-artifact@v8
        with: { pattern: phone-*, merge-multiple: true, path: build/godot/bin }
      - run: ./dev godot all
      - uses: actions/upload-artifact@v7
        with: { name: release-addon, path: build/salvo-godot-*.zip }

  c:
    strategy:
      matrix:
        include:
          - { name: linux-x86_64, os: ubuntu-22.04, options: -DCMAKE_CXX_COMPILER=g++-12 }
          - { name: linux-arm64, os: ubuntu-24.04-arm }
          - { name: macos, os: macos-26, options: "'-DCMAKE_OSX_ARCHITECTURES=arm64;x86_64'" }
          - { name: windows-x86_64, os: windows-2022 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - run: |
          cmake -B build/c -DSALVO_BUILD_C=ON -DSALVO_BUILD_EXAMPLES=OFF -DBUILD_SHARED_LIBS=ON \
            -DCMAKE_BUILD_TYPE=Release ${{ matrix.options }}
          cmake --build build/c --config Release --parallel 3
          cmake --install build/c --config Release --component c --prefix build/salvo-c
          cp LICENSE build/salvo-c
          tar -czf build/salvo-c-${{ matrix.name }}.tar.gz -C build salvo-c
      - uses: actions/upload-artifact@v7
        with: { name: "release-c-${{ matrix.name }}", path: build/salvo-c-*.tar.gz }

  attach:
    if: github.event_name == 'release'
    needs: [debian, addon, c]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with: { pattern: release-*, merge-multiple: true, path: files }
      - run: gh release upload "$GITHUB_REF_NAME" files/* --repo "$GITHUB_REPOSITORY" --clobber
        env:
          GH_TOKEN: ${{ github.token }}
