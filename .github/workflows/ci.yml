name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    strategy:
      fail-fast: false
      matrix:
        # Together they are `.ci/run all`.
        check:
          - .ci/run
          - ./dev lint && ./dev standalone && ./dev test-package
          - ./dev test-windows
          - ./dev sanitize asan && ./dev sanitize tsan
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
      - run: ${{ matrix.check }}
        shell: bash
      - uses: actions/upload-artifact@v4
        if: matrix.check == '.ci/run'
        with:
          name: butai-dxlib
          path: build/butai-dxlib.zip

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
      GALLIUM_DRIVER: llvmpipe
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: microsoft/vcpkg
          path: vcpkg
          fetch-depth: 0 # It must hold the baseline of vcpkg.json.
      - uses: actions/cache@v4
        with:
          path: vcpkg-cache
          key: vcpkg-${{ matrix.os }}-${{ hashFiles('vcpkg.json') }}
      - uses: ilammy/msvc-dev-cmd@v1
        if: runner.os == 'Windows'
      # These machines have only OpenGL 1.1.
      - uses: ssciwr/setup-mesa-dist-win@v2
        if: runner.os == 'Windows'
      - run: brew install autoconf autoconf-archive automake libtool
        if: runner.os == 'macOS'
      - name: Build and test the rig alone
        run: |
          cmake --preset vcpkg-rig
          cmake --build build-rig --target butai-tests
          ctest --test-dir build-rig --output-on-failure --no-tests=error
      - name: Build and test everything
        run: |
          cmake --preset vcpkg
          cmake --build build --target all butai-tests
          ctest --test-dir build --output-on-failure --no-tests=error --parallel 3
          cmake --install build --prefix "$RUNNER_TEMP/butai"
      - name: Build, test and ship a new game, as its README says
        working-directory: ${{ runner.temp }}
        run: |
          butai/bin/butai new game
          cd game
          cmake -B build
          cmake --build build
          ctest --test-dir build -C Debug --output-on-failure --no-tests=error
          ../butai/bin/butai ship -o ../game.zip
          mkdir ../players
          cd ../players
          cmake -E tar xf ../game.zip
          BUTAI_FRAMES=30 BUTAI_SCREENSHOT=played.png game/game
          test -s played.png

  dxlib-zip:
    needs: linux
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: butai-dxlib
      - uses: microsoft/setup-msbuild@v2
      # No registry has DxLib, so the sample's project is compiled against the stand-in's header, and not linked.
      - name: Compile the zip's sample with Visual Studio
        run: |
          Expand-Archive butai-dxlib.zip zip
          foreach ($configuration in 'Debug', 'Release') {
            msbuild zip/sample/sample.vcxproj -target:ClCompile -property:Platform=x64 `
              "-property:Configuration=$configuration" "-property:DxLibDir=$PWD/tests/dxlib/stand_in"
            if ($LASTEXITCODE) { exit $LASTEXITCODE }
          }
