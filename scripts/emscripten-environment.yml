# What ./dev web installs into .deps-web/emscripten/. It brings Node.js too.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
