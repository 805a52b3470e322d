# shellcheck shell=bash
# The installation steps of ./dev. Each returns at once when nothing is missing.

: "${root:?the caller sets root to the checkout}"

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
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
  echo "Installing system packages: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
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

install_build_tools() {
  install_packages g++ cmake ninja-build pkg-config libgl1-mesa-dri libegl-mesa0 libglx-mesa0 fonts-ipaexfont-gothic
  install_environment "$root/environment.yml" "$root/.deps"
}

install_test_tools() {
  install_packages python3 xvfb xauth xdotool ffmpeg mold
}

install_lint_tools() {
  install_packages git clang-format-19 clang-22 clang-tidy-22 shellcheck
  install_environment "$root/scripts/lint-environment.yml" "$root/.deps-lint"
}

install_standalone_tools() {
  install_packages git python3 clang-19 libc++-19-dev
}

install_windows_tools() {
  install_build_tools
  install_packages python3 g++-mingw-w64-x86-64-posix clang-19 lld-19 llvm-19 wine wine64 googletest
}

# link_rig_headers FOLDER gathers the five libraries that core and rig need, as headers and nothing else.
link_rig_headers() {
  mkdir -p "$1"
  ln -sf "$root"/.deps/include/{fmt,glm,hwy,rapidjson,tl} "$1"
}
