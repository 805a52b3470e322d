# shellcheck shell=bash
# The installation steps of ./dev. Each returns at once when nothing is missing.

: "${root:?the caller sets root to the checkout}"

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

# The mirror that this machine takes Debian from. Empty until apt has fetched its lists.
debian_mirror() {
  # shellcheck disable=SC2016 # apt expands it.
  apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}

# unpack_debian_sources FOLDER PACKAGE... unpacks the upstream source of each package of Debian 13 into FOLDER/PACKAGE.
# apt checks it against the archive's signature, through lists in FOLDER that leave the system's own alone.
unpack_debian_sources() {
  local folder=$1 mirror package
  shift
  install_packages bzip2 xz-utils debian-archive-keyring
  [ -n "$(debian_mirror)" ] || as_root apt-get update -qq
  mirror=$(debian_mirror)
  : "${mirror:?apt has no Debian mirror to fetch the source of $* from}"
  mkdir -p "$folder"/apt/{lists/partial,none}
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$folder/apt/sources.list"
  local apt=(apt-get -qq -o Dir::Etc::sourcelist="$folder/apt/sources.list" -o Dir::Etc::sourceparts="$folder/apt/none"
    -o Dir::State::lists="$folder/apt/lists" -o Dir::Cache="$folder/apt")
  "${apt[@]}" update --error-on=any >&2
  for package in "$@"; do
    mkdir -p "$folder/$package"
    (cd "$folder/apt" && "${apt[@]}" source --only-source --tar-only --download-only "$package" >&2)
    tar -xf "$(find "$folder/apt" -maxdepth 1 -name "${package}_*.orig.tar.*" ! -name '*.asc')" \
      --strip-components=1 --no-same-owner -C "$folder/$package"
  done
}

# conda-forge has no libunibreak, and Debian 12's is too old for strict Japanese line breaks.
install_libunibreak() {
  local prefix=$root/.deps
  if [ -f "$prefix/lib/libunibreak.a" ] || pkg-config --atleast-version=5.1 libunibreak 2>/dev/null; then
    return 0
  fi
  if ! grep -qsx ID=debian /etc/os-release; then
    install_packages libunibreak-dev
    pkg-config --atleast-version=5.1 libunibreak 2>/dev/null && return 0
    cat >&2 <<TEXT
Butai needs libunibreak 5.1 or later, which ./dev can build only on Debian. Install it and pkg-config, and run this again.
The package is libunibreak-devel on Fedora, and libunibreak on Arch and in Homebrew.
TEXT
    exit 1
  fi
  echo "Building libunibreak into .deps" >&2
  (
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    unpack_debian_sources "$work" libunibreak
    cd "$work/libunibreak/src" || exit
    "${CC:-cc}" -O2 -DNDEBUG -fPIC -c unibreak{base,def}.c linebreak{,data,def}.c eastasianwidthdef.c
    ar rcs libunibreak.a ./*.o
    install -m 644 -D -t "$prefix/include" linebreak.h unibreakbase.h
    install -m 644 -D -t "$prefix/share/licenses/libunibreak" ../LICENCE
    install -m 644 -D -t "$prefix/lib" libunibreak.a # Last, as it records a finished installation.
  )
}

install_build_tools() {
  install_packages g++ cmake ninja-build pkg-config libgl1-mesa-dri libegl-mesa0 libglx-mesa0 fonts-ipaexfont-gothic
  install_environment "$root/environment.yml" "$root/.deps"
  install_libunibreak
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
