# The C++ libraries that ./dev installs into .deps/. THIRD_PARTY.md gives their licences.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - assimp=6.0.5
  - cli11=2.7.2
  - cpp-expected=1.3.1
  - epoxy=1.5.10
  - fmt=12.2.0
  - freetype=2.14.3
  - giflib=6.1.3
  - glm=1.0.3
  - gmock=1.17.0
  - gtest=1.17.0
  - harfbuzz=14.6.0
  - imgui=1.92.8
  - inja=3.5.0
  - jolt-physics=5.5.0
  - libhwy=1.4.0
  - libjpeg-turbo=3.2.0
  - libpng=1.6.59
  - libsndfile=1.2.2
  - libwebp-base=1.6.0
  - pcre2=10.47
  - pugixml=1.15
  - rapidjson=1.1.0.post20250205
  - sdl3=3.4.18
  - zlib=1.3.2
  - zstd=1.5.7
