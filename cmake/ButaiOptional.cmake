# The libraries that a build can leave out, each with the option BUTAI_WITH_NAME. One that is off is not looked for.
# A file that needs it is still recognised, and refused: see butai/core/internal/optional_library.hpp.

include_guard(GLOBAL)

option(BUTAI_WITH_ASSIMP "Read DirectX X models, which needs assimp" ON)
option(BUTAI_WITH_GIF "Read and export GIF images, which needs giflib" ON)
option(BUTAI_WITH_JPEG "Read JPEG images, which needs libjpeg-turbo" ON)
option(BUTAI_WITH_PCRE2 "Read the patterns of Tiled worlds, which needs PCRE2" ON)
option(BUTAI_WITH_PNG "Read and write PNG images, which needs libpng" ON)
string(COMPARE NOTEQUAL "${CMAKE_SYSTEM_NAME}" Emscripten can_link_shared)
option(BUTAI_WITH_SNDFILE "Read WAV, Ogg, FLAC and MP3 sounds, which needs libsndfile" ${can_link_shared})
option(BUTAI_WITH_WEBP "Read and export WebP images, which needs libwebp" ON)
option(BUTAI_WITH_ZSTD "Read Tiled maps that are compressed with Zstandard, which needs zstd" ON)
set(butai_optional_libraries ASSIMP GIF JPEG PCRE2 PNG SHEENBIDI SNDFILE WEBP ZSTD)
if(NOT can_link_shared)
  option(BUTAI_WITH_CODECS "Read WAV, Ogg, FLAC and MP3 sounds, which needs libvorbis, libopus and miniaudio" ON)
  list(APPEND butai_optional_libraries CODECS)
endif()

# butai_use_optional(TARGET NAME [SOURCES ...] [LIBRARIES ...]) defines BUTAI_WITH_NAME as 1 or 0 in TARGET. If the
# option is on, it also adds the SOURCES, and links the library NAME and any further LIBRARIES of its package.
function(butai_use_optional target name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  target_compile_definitions(${target} PRIVATE BUTAI_WITH_${name}=$<BOOL:${BUTAI_WITH_${name}}>)
  if(BUTAI_WITH_${name})
    target_sources(${target} PRIVATE ${ARG_SOURCES})
    target_include_directories(${target} SYSTEM PRIVATE ${BUTAI_${name}_INCLUDE_DIR})
    target_link_libraries(${target} PRIVATE ${ARG_LIBRARIES} ${BUTAI_${name}_LIBRARY})
    _butai_note_library_files(${ARG_LIBRARIES} ${BUTAI_${name}_LIBRARY})
  endif()
endfunction()

if(BUTAI_RIG_ONLY)
  return()
endif()

if(BUTAI_WITH_ASSIMP)
  find_package(assimp CONFIG REQUIRED)
  set(BUTAI_ASSIMP_LIBRARY assimp::assimp)
endif()

if(BUTAI_WITH_CODECS AND NOT can_link_shared)
  find_path(BUTAI_CODECS_INCLUDE_DIR miniaudio_decoders.h REQUIRED)
  set(BUTAI_CODECS_LIBRARY "")
  foreach(name miniaudio opus vorbisfile ogg)
    find_library(BUTAI_${name}_LIBRARY ${name} REQUIRED)
    list(APPEND BUTAI_CODECS_LIBRARY "${BUTAI_${name}_LIBRARY}")
  endforeach()
endif()

if(BUTAI_WITH_GIF)
  find_package(GIF REQUIRED)
  set(BUTAI_GIF_LIBRARY GIF::GIF)
endif()

if(BUTAI_WITH_JPEG)
  find_package(libjpeg-turbo CONFIG REQUIRED)
  set(BUTAI_JPEG_LIBRARY libjpeg-turbo::turbojpeg)
  if(NOT TARGET ${BUTAI_JPEG_LIBRARY})
    set(BUTAI_JPEG_LIBRARY libjpeg-turbo::turbojpeg-static)
  endif()
endif()

if(BUTAI_WITH_PCRE2)
  # The bare library: only some packagers ship its CMake package.
  find_path(BUTAI_PCRE2_INCLUDE_DIR pcre2.h REQUIRED)
  find_library(BUTAI_PCRE2_LIBRARY NAMES pcre2-8 pcre2-8-static REQUIRED)
endif()

if(BUTAI_WITH_PNG)
  find_package(PNG REQUIRED)
  set(BUTAI_PNG_LIBRARY PNG::PNG)
endif()

# Few systems package it yet, so its option is on by default only where it is found.
if(NOT DEFINED BUTAI_WITH_SHEENBIDI OR BUTAI_WITH_SHEENBIDI)
  find_path(BUTAI_SHEENBIDI_INCLUDE_DIR SheenBidi/SheenBidi.h)
  find_library(BUTAI_SHEENBIDI_LIBRARY NAMES SheenBidi sheenbidi)
  set(has_sheenbidi OFF)
  if(BUTAI_SHEENBIDI_INCLUDE_DIR AND BUTAI_SHEENBIDI_LIBRARY)
    set(has_sheenbidi ON)
  elseif(BUTAI_WITH_SHEENBIDI)
    message(FATAL_ERROR "BUTAI_WITH_SHEENBIDI needs SheenBidi 2.9 or later. Install it, or turn the option off.")
  else()
    message(WARNING "SheenBidi 2.9 or later was not found, so Arabic and Hebrew will not run from right to left. "
      "For them, install it (libsheenbidi-dev, or sheenbidi in Homebrew and vcpkg) and set BUTAI_WITH_SHEENBIDI=ON.")
  endif()
endif()
option(BUTAI_WITH_SHEENBIDI "Set text from right to left, which needs SheenBidi" ${has_sheenbidi})

if(BUTAI_WITH_SNDFILE AND NOT can_link_shared)
  message(FATAL_ERROR "libsndfile is LGPL, and a game for browsers could only link it statically. "
    "Set BUTAI_WITH_SNDFILE=OFF: BUTAI_WITH_CODECS reads the same formats there.")
elseif(BUTAI_WITH_SNDFILE)
  # It is LGPL, so it should be a shared library. A static one needs its codecs, which only its package names.
  if(NOT BUTAI_LIBRARY_DIR)
    find_package(SndFile CONFIG QUIET)
  endif()
  if(TARGET SndFile::sndfile)
    set(BUTAI_SNDFILE_LIBRARY SndFile::sndfile)
  else()
    # conda-forge's and Debian's have no package.
    find_path(BUTAI_SNDFILE_INCLUDE_DIR sndfile.h REQUIRED)
    find_library(BUTAI_SNDFILE_LIBRARY sndfile REQUIRED)
  endif()
endif()

if(BUTAI_WITH_WEBP)
  find_package(WebP CONFIG REQUIRED)
  set(BUTAI_WEBP_LIBRARY WebP::webpdemux WebP::webp)
endif()

if(BUTAI_WITH_ZSTD)
  find_package(zstd CONFIG REQUIRED)
  set(BUTAI_ZSTD_LIBRARY zstd::libzstd_shared)
  if(NOT TARGET ${BUTAI_ZSTD_LIBRARY})
    set(BUTAI_ZSTD_LIBRARY zstd::libzstd_static)
  endif()
endif()
