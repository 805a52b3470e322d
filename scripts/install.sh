# shellcheck shell=bash
# The installation steps of ./dev. Each returns at once when nothing is missing.

: "${root:?the caller sets root to the checkout}"
# shellcheck source=scripts/libraries/build.sh
source "$root/scripts/libraries/build.sh"

# as_root COMMAND...
as_root() {
  local runner=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" = 0 ] || runner=(sudo "${runner[@]}")
  "${runner[@]}" "$@" >&2
}

install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    return 0 # Not a Debian system: CMake names whatever it cannot find.
  fi
  local missing=() package
  for package in "$@"; do
    [ "$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing system packages: ${missing[*]}" >&2
  as_root apt-get update -qq
  as_root apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# install_environment FILE PREFIX. A copy of FILE in PREFIX records a finished installation.
install_environment() {
  local file=$1 prefix=$2 tool
  cmp -s "$file" "$prefix/installed.yml" && return 0
  for tool in micromamba mamba conda; do
    command -v "$tool" >/dev/null || continue
    echo "Installing ${file#"$root"/} into ${prefix#"$root"/} with $tool" >&2
    rm -rf "$prefix"
    if [ "$tool" = micromamba ]; then
      micromamba create --yes --quiet --prefix "$prefix" --file "$file" >&2
    else
      CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$tool" env create --quiet --prefix "$prefix" --file "$file" >&2
    fi
    cp "$file" "$prefix/installed.yml"
    return 0
  done
  cat >&2 <<TEXT
./dev installs Butai's libraries with micromamba, mamba or conda, and none of them is on PATH.
Install one (micromamba is a single file: https://mamba.readthedocs.io) and run this again.
Or install the libraries of environment.yml another way and run: cmake --preset system && cmake --build build
TEXT
  exit 1
}

# On Debian, the libraries that would make most of a game's size are built small. Elsewhere conda-forge's serve, but it
# has no libunibreak or SheenBidi.
install_small_libraries() {
  if grep -qsx ID=debian /etc/os-release; then
    build_libraries "$root/.deps/lib/small" '' freetype harfbuzz libepoxy libjpeg-turbo libunibreak libwebp libzip \
      libzstd sheenbidi harfbuzz-subset
    return
  fi
  install_packages libunibreak-dev
  pkg-config --atleast-version=5.1 libunibreak 2>/dev/null && return 0
  cat >&2 <<TEXT
Butai needs libunibreak 5.1 or later, which ./dev can build only on Debian. Install it and pkg-config, and run this again.
The package is libunibreak-devel on Fedora, and libunibreak on Arch and in Homebrew.
TEXT
  exit 1
}

install_build_tools() {
  install_packages g++ cmake ninja-build pkg-config libgl1-mesa-dri libegl-mesa0 libglx-mesa0 fonts-ipaexfont-gothic
  install_environment "$root/environment.yml" "$root/.deps"
  install_small_libraries
}

install_test_tools() {
  install_packages python3 xvfb xauth xdotool ffmpeg fonts-dejavu-core fonts-noto-color-emoji \
    uim-xim uim-anthy uim-gtk3 libcjson-dev love
  # For testing the browser's sound decoders against libsndfile. The others come with that.
  if grep -qsx ID=debian /etc/os-release; then build_libraries "$root/.deps/lib/tests" '' miniaudio; fi
}

install_sanitize_tools() {
  install_packages clang-19 libclang-rt-19-dev llvm-19 mold
}

install_lint_tools() {
  install_packages git clang-format-19 clang-22 clang-tidy-22 shellcheck lua-check libcjson-dev
  install_environment "$root/scripts/lint-environment.yml" "$root/.deps-lint"
  install_node_tools
}

install_standalone_tools() {
  install_packages git python3 clang-19 libc++-19-dev
}

install_arm_tools() {
  install_packages python3 clang-19 lld-19 llvm-19 libstdc++-12-dev-arm64-cross qemu-user googletest
}

install_mingw_tools() {
  install_packages python3 g++-mingw-w64-x86-64-posix clang-19 lld-19 llvm-19 googletest
}

install_wine_tools() {
  install_packages wine wine64 xvfb xauth unzip
}

install_package_tools() {
  install_packages git make clang-19 xvfb xauth xdotool x11-utils unzip python3-pil
}

install_windows_tools() {
  install_build_tools
  install_mingw_tools
  local prefix=$root/.deps-windows
  build_libraries "$prefix" "$root/cmake/mingw.cmake" highway zlib libsdl3 libepoxy freetype harfbuzz libunibreak giflib \
    libjpeg-turbo libpng1.6 libwebp libzip libzstd pcre2 pugixml libogg flac lame libvorbis mpg123 opus libsndfile \
    assimp godot imgui sheenbidi harfbuzz-subset
  copy_header_libraries "$prefix"
}

# copy_header_libraries PREFIX. Libraries that are headers alone suit every system.
copy_header_libraries() {
  [ -f "$1/built/headers" ] && return 0
  cp -r "$root"/.deps/include/{CLI,fmt,glm,inja,nlohmann,rapidjson,tl} "$1/include"
  cp -r "$root"/.deps/{lib/cmake/inja,share/cmake/{CLI11,nlohmann_json}} "$1/lib/cmake"
  cmake "-DFROM=$root/.deps" "-DTO=$1/share/licenses" -P "$root/cmake/ButaiLicences.cmake"
  touch "$1/built/headers"
}

# Also puts Node.js, which comes with Emscripten, on PATH.
install_emscripten_tools() {
  local folder=$root/.deps-web
  install_packages python3
  install_environment "$root/scripts/emscripten-environment.yml" "$folder/emscripten"
  install_environment "$root/scripts/binaryen-environment.yml" "$folder/binaryen"
  local settings=("$folder"/emscripten/lib/emscripten-*/.emscripten) line="BINARYEN_ROOT = LLVM_ROOT + '/../../binaryen'"
  grep -qxF "$line" "${settings[0]}" || echo "$line" >>"${settings[0]}"
  mkdir -p "$folder/bin"
  ln -sf ../emscripten/bin/{node,npm} "$folder/bin"
  PATH=$folder/bin:$PATH
}

install_node_tools() {
  install_emscripten_tools
  cmp -s "$root/package-lock.json" "$root/node_modules/installed.json" && return 0
  echo "Installing package-lock.json into node_modules" >&2
  npm ci --prefix "$root" --ignore-scripts --no-audit --no-fund --loglevel=error >&2
  cp "$root/package-lock.json" "$root/node_modules/installed.json"
}

install_web_tools() {
  install_build_tools
  install_node_tools
  install_packages fonts-noto-color-emoji
  local prefix=$root/.deps-web/libraries
  build_libraries "$prefix" "$root/cmake/web.cmake" highway zlib freetype harfbuzz libunibreak giflib libjpeg-turbo \
    libpng1.6 libwebp libzip libzstd pcre2 pugixml sheenbidi assimp godot libogg libvorbis opus miniaudio
  copy_header_libraries "$prefix"
}

install_docs_tools() {
  install_packages git
  install_environment "$root/scripts/docs-environment.yml" "$root/.deps-docs"
  install_node_tools
}

install_browser_tools() {
  install_packages chromium libegl1 libgles2 python3 unzip
}

# link_rig_headers FOLDER gathers the five libraries that core and rig need, as headers and nothing else.
link_rig_headers() {
  mkdir -p "$1"
  ln -sf "$root"/.deps/include/{fmt,glm,hwy,rapidjson,tl} "$1"
}
