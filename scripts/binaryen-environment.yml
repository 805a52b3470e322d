# What ./dev web installs into .deps-web/binaryen/. Emscripten brings version 117, which lacks options that it passes.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - binaryen=121
