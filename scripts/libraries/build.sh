# shellcheck shell=bash disable=SC2191 # Braces expand to several options with one value.
# Builds libraries from Debian's source packages, static and with only what Butai uses. Sourced by install.sh.

: "${root:?the caller sets root to the checkout}"

# The mirror that this machine takes Debian from. Empty until apt has fetched its lists.
debian_mirror() {
  # shellcheck disable=SC2016 # apt expands it.
  apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}

# unpack_debian_source FOLDER PACKAGE unpacks a source package into FOLDER/PACKAGE, with Debian's patches.
# apt checks it against the archive's signature, through lists in FOLDER that leave the system's own alone.
unpack_debian_source() {
  local folder=$1 package=$2 suite=trixie mirror patch
  # Debian 13 has no Jolt or SheenBidi, and its ImGui cannot load letters on demand.
  [[ $package != @(godot|imgui|sheenbidi) ]] || suite=forky
  local state=$folder/apt/$suite downloads=$folder/apt/$package
  local apt=(apt-get -qq -o Dir::Etc::sourcelist="$state/sources.list" -o Dir::Etc::sourceparts="$state/none"
    -o Dir::State::lists="$state/lists" -o Dir::Cache="$state" -o APT::Sandbox::User=root)
  if [ ! -d "$state" ]; then
    install_packages bzip2 xz-utils patch debian-archive-keyring
    [ -n "$(debian_mirror)" ] || as_root apt-get update -qq
    mirror=$(debian_mirror)
    : "${mirror:?apt has no Debian mirror to fetch the source of $package from}"
    mkdir -p "$state"/{lists/partial,none}
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$state/sources.list"
    "${apt[@]}" update --error-on=any >&2
  fi
  mkdir -p "$downloads" "$folder/$package"
  (cd "$downloads" && "${apt[@]}" source --only-source --tar-only --download-only "$package" >&2)
  local parts=()
  [ "$package" != godot ] || parts=(--wildcards '*/thirdparty/jolt_physics')
  tar -xf "$(find "$downloads" -name '*.orig.tar.*' ! -name '*.asc')" --strip-components=1 --no-same-owner \
    -C "$folder/$package" "${parts[@]}"

  # These have patches only for what is not built here, or that ask for Debian's own headers.
  [[ $package != @(assimp|godot|imgui|libepoxy|pcre2|utfcpp) ]] || return 0
  if ! (cd "$downloads" && "${apt[@]}" source --only-source --diff-only --download-only "$package" 2>/dev/null); then
    echo "The mirror lacks Debian's patches to $package, so it is built as its makers released it" >&2
    return 0
  fi
  tar -xf "$downloads"/*.debian.tar.* --no-same-owner -C "$downloads"
  [ -f "$downloads/debian/patches/series" ] || return 0
  while read -r patch _; do
    [[ -n $patch && $patch != \#* ]] || continue
    patch=$downloads/debian/patches/$patch
    # FreeType's manual and demos are archives of their own.
    grep -q '^+++ b/ft2d' "$patch" || patch --silent --force -p1 -d "$folder/$package" <"$patch" >&2
  done <"$downloads/debian/patches/series"
}

# describe_library PACKAGE sets `folder` to its CMake project if it has one that serves, and `options` to what that takes.
# `name` and `licences` say what goes into share/licenses, and `origin` is Debian's source package.
describe_library() {
  folder=$1 origin=$1 options=() name=$1 licences=(COPYING)
  case $1 in
    assimp) folder='' licences=(LICENSE ../utfcpp/LICENSE) ;;
    flac)
      options=(-D{BUILD_CXXLIBS,WITH_ASM,WITH_STACK_PROTECTOR,WITH_FORTIFY_SOURCE,ENABLE_MULTITHREADING}=OFF)
      licences=(COPYING.Xiph)
      ;;
    freetype)
      options=(-DFT_DISABLE_{BROTLI,BZIP2,HARFBUZZ,PNG,ZLIB}=ON -DCMAKE_C_FLAGS_RELEASE='-Os -DNDEBUG')
      licences=(LICENSE.TXT docs/FTL.TXT)
      ;;
    giflib | harfbuzz | lame | libepoxy) folder='' ;;
    godot) folder='' name=jolt-physics licences=(thirdparty/jolt_physics/LICENSE) ;;
    harfbuzz-subset) folder='' origin=harfbuzz name=harfbuzz ;;
    highway) folder='' licences=(LICENSE LICENSE-BSD3) ;;
    imgui) folder='' licences=(LICENSE.txt) ;;
    libjpeg-turbo)
      options=(-DENABLE_SHARED=OFF -DWITH_ARITH_ENC=OFF)
      licences=(LICENSE.md README.ijg)
      ;;
    libogg | libvorbis) ;;
    libpng1.6) options=(-DPNG_{SHARED,TESTS,TOOLS}=OFF) name=libpng licences=(LICENSE) ;;
    libsdl3)
      options=(-DSDL_{SHARED,TEST_LIBRARY,CAMERA,GPU,VULKAN,RENDER_D3D,RENDER_D3D11,RENDER_D3D12}=OFF -DSDL_STATIC=ON)
      name=sdl3 licences=(LICENSE.txt)
      ;;
    libsndfile)
      # For Windows. It is LGPL, so it is the one DLL. Its codecs are inside it.
      options=(-DBUILD_SHARED_LIBS=ON -DENABLE_CPACK=OFF -DCMAKE_C_STANDARD_INCLUDE_DIRECTORIES="$prefix/include"
        -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG -DFLAC__NO_DLL' -DCMAKE_C_STANDARD_LIBRARIES=-lshlwapi)
      ;;
    libunibreak) folder='' licences=(LICENCE) ;;
    libwebp)
      options=(-DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,WEBPMUX,EXTRAS}=OFF
        -DWEBP_USE_THREAD=OFF)
      licences=(COPYING PATENTS)
      ;;
    libzip)
      options=(-DENABLE_{COMMONCRYPTO,GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO,BZIP2,LZMA,ZSTD}=OFF
        -DBUILD_{TOOLS,REGRESS,OSSFUZZ,DOC}=OFF)
      licences=(LICENSE)
      ;;
    libzstd) folder='' name=zstd licences=(LICENSE) ;;
    miniaudio) folder='' licences=(LICENSE) ;;
    mpg123) folder=mpg123/ports/cmake options=(-DBUILD_LIBOUT123=OFF) ;;
    opus) options=(-DOPUS_DISABLE_INTRINSICS=ON -DOPUS_{STACK_PROTECTOR,FORTIFY_SOURCE}=OFF) ;;
    pcre2)
      options=(-DPCRE2_{BUILD_PCRE2GREP,BUILD_TESTS,SHOW_REPORT}=OFF -DPCRE2_STATIC_PIC=ON)
      licences=(LICENCE.md)
      ;;
    pugixml) licences=(LICENSE.md) ;;
    sheenbidi) folder='' licences=(LICENSE) ;;
    zlib) folder='' licences=(LICENSE) ;;
    *)
      echo "There is no recipe for $1" >&2
      return 1
      ;;
  esac
  [[ $toolchain == */web.cmake ]] || return 0
  # Players wait for each byte of these.
  options+=(-DCMAKE_{C,CXX}_FLAGS_RELEASE='-Os -DNDEBUG')
  # With Emscripten their own builds spend minutes on probing the system, and on encoders and tools.
  ! grep -qxF "function($1)" "$root/scripts/libraries/web.cmake" || folder=''
}

# recipe_checksum PACKAGE TOOLCHAIN, after describe_library.
recipe_checksum() {
  {
    echo "$folder ${options[*]} ${licences[*]}"
    [ -n "$folder" ] || sed -n "/^function($1)/,/^endfunction/p" "$root"/scripts/libraries/{CMakeLists.txt,web.cmake}
    cat "${2:-/dev/null}"
  } | cksum
}

# build_libraries PREFIX TOOLCHAIN PACKAGE... installs, in order, those that PREFIX lacks or has from another recipe.
# TOOLCHAIN may be empty.
build_libraries() (
  prefix=$1 toolchain=$2
  shift 2
  mkdir -p "$prefix/built"
  search=$prefix
  [ -n "$toolchain" ] || search+=";$root/.deps"
  relocatable=ON
  if [[ $toolchain == */web.cmake ]]; then
    relocatable=OFF
    # For their checks and tools. Lower, Emscripten builds a second C library, and higher it runs a slow optimiser.
    export LDFLAGS=-O1
  fi
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  for package in "$@"; do
    describe_library "$package"
    recipe=$(recipe_checksum "$package" "$toolchain")
    [ "$(cat "$prefix/built/$package" 2>/dev/null)" != "$recipe" ] || continue
    echo "Building $package into ${prefix#"$root"/}" >&2
    install_packages nasm python3
    [ -d "$work/$origin" ] || unpack_debian_source "$work" "$origin"
    [ "$package" != assimp ] || unpack_debian_source "$work" utfcpp
    project=$work/$folder
    if [ -z "$folder" ]; then
      project=$root/scripts/libraries
      options=(-DLIBRARY="$package" -DSOURCES="$work")
    fi
    # With a section for each function, a game keeps only what it calls.
    export {C,CXX}FLAGS='-w -ffunction-sections -fdata-sections'
    if ! {
      cmake -S "$project" -B "$work/build/$package" -G Ninja ${toolchain:+--toolchain "$toolchain"} \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG' -DCMAKE_POSITION_INDEPENDENT_CODE="$relocatable" \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR:STRING=lib -DCMAKE_PREFIX_PATH="$search" \
        -D{BUILD_{SHARED_LIBS,TESTING,PROGRAMS,EXAMPLES,DOCS},INSTALL_{DOCS,MANPAGES}}=OFF "${options[@]}" &&
        cmake --build "$work/build/$package" --parallel "${jobs:-2}" --target install
    } >"$work/log" 2>&1; then
      tail -n 60 "$work/log" >&2
      exit 1
    fi
    mkdir -p "$prefix/share/licenses/$name"
    for licence in "${licences[@]}"; do
      # One from another package keeps that package's name.
      cp "$work/$origin/$licence" "$prefix/share/licenses/$name/$(sed -E 's|^\.\./([^/]+)/|\1-|; s|.*/||' <<<"$licence")"
    done
    echo "$recipe" >"$prefix/built/$package"
  done
)
