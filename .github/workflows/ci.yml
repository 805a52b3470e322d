name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: .ci/run
        shell: bash

  # The other tests need a POSIX shell, X11 or Mesa.
  vcpkg:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      VCPKG_ROOT: ${{ github.workspace }}/vcpkg
      VCPKG_BINARY_SOURCES: clear;files,${{ github.workspace }}/vcpkg-cache,readwrite
      CXX: ${{ matrix.os == 'windows-latest' && 'cl' || 'clang++' }}
      CC: ${{ matrix.os == 'windows-latest' && 'cl' || 'clang' }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: microsoft/vcpkg
          path: vcpkg
      - uses: actions/cache@v4
        with:
          path: vcpkg-cache
          key: vcpkg-${{ matrix.os }}-${{ hashFiles('vcpkg.json') }}
      - uses: ilammy/msvc-dev-cmd@v1
        if: runner.os == 'Windows'
      - run: brew install autoconf autoconf-archive automake libtool
        if: runner.os == 'macOS'
      - name: Test core, rig and the DxLib adapter
        run: |
          cmake --preset vcpkg-rig
          cmake --build build-rig --target butai-tests
          ctest --test-dir build-rig --output-on-failure
      - name: Build everything
        run: |
          cmake --preset vcpkg
          cmake --build build
          cmake --install build --prefix "$RUNNER_TEMP/butai"
      - name: Build and test a new game
        run: |
          "$RUNNER_TEMP/butai/bin/butai" new "$RUNNER_TEMP/game"
          cmake -S "$RUNNER_TEMP/game" -B build-game -G Ninja -DCMAKE_BUILD_TYPE=Release \
            --toolchain "$VCPKG_ROOT/scripts/buildsystems/vcpkg.cmake" \
            -DVCPKG_INSTALLED_DIR="$GITHUB_WORKSPACE/build/vcpkg_installed"
          cmake --build build-game
          ctest --test-dir build-game --output-on-failure
