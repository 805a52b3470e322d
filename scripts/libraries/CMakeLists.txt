# Builds and installs one library whose own build is not CMake's, or makes far more than Butai uses. For build.sh.
cmake_minimum_required(VERSION 3.22)
project(Library LANGUAGES C CXX)

set(LIBRARY "" CACHE STRING "The function of this file to run")
set(SOURCES "" CACHE PATH "Holds a folder of source for each package")
set(CMAKE_CXX_STANDARD 17)
# Release is -O3 where the libraries' own builds take -O2.
foreach(language C CXX)
  string(REPLACE -O3 -O2 CMAKE_${language}_FLAGS_RELEASE "${CMAKE_${language}_FLAGS_RELEASE}")
endforeach()

# library(NAME FOLDER [SOURCES patterns...] [HEADERS patterns... [UNDER FOLDER]] [PACKAGE PACKAGE::TARGET])
function(library name folder)
  cmake_parse_arguments(ARG "" "UNDER;PACKAGE" "SOURCES;HEADERS" ${ARGN})
  foreach(kind SOURCES HEADERS)
    list(TRANSFORM ARG_${kind} PREPEND "${folder}/")
    file(GLOB ARG_${kind} ${ARG_${kind}})
  endforeach()
  add_library(${name} STATIC ${ARG_SOURCES})
  target_include_directories(${name} PRIVATE "${folder}")
  install(FILES ${ARG_HEADERS} DESTINATION "include/${ARG_UNDER}")
  install(TARGETS ${name} EXPORT ${name} INCLUDES DESTINATION include)
  if(ARG_PACKAGE MATCHES "(.+)::(.+)")
    set_target_properties(${name} PROPERTIES EXPORT_NAME ${CMAKE_MATCH_2})
    install(EXPORT ${name} NAMESPACE ${CMAKE_MATCH_1}:: DESTINATION lib/cmake/${CMAKE_MATCH_1}
      FILE ${CMAKE_MATCH_1}Config.cmake)
  endif()
endfunction()

# Sets OUT to the ASSIMP_BUILD_NO_ macros that FILE asks about, but for those that match KEPT.
function(assimp_switches out file kept)
  file(READ "${file}" text)
  string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Z0-9_]+" switches "${text}")
  list(FILTER switches EXCLUDE REGEX "${kept}")
  set(${out} ${switches} PARENT_SCOPE)
endfunction()

# Only its reader of DirectX X files.
function(assimp)
  set(top "${SOURCES}/assimp")
  set(common AssertHandler BaseImporter BaseProcess Compression DefaultIOStream DefaultIOSystem DefaultLogger Exceptional
    IOSystem Importer ImporterRegistry PostStepRegistry SceneCombiner ScenePreprocessor SpatialSort Version material scene)
  list(TRANSFORM common REPLACE ".+" "Common/\\0.cpp")
  set(steps ConvertToLHProcess JoinVerticesProcess LimitBoneWeightsProcess ProcessHelper TriangulateProcess
    ValidateDataStructure)
  list(TRANSFORM steps REPLACE ".+" "PostProcessing/\\0.cpp")
  library(assimp "${top}/code" PACKAGE assimp::assimp
    SOURCES ${common} ${steps} AssetLib/X/XFileImporter.cpp AssetLib/X/XFileParser.cpp Material/*.cpp)
  assimp_switches(readers "${top}/code/Common/ImporterRegistry.cpp" "_X_IMPORTER")
  assimp_switches(steps "${top}/code/Common/PostStepRegistry.cpp"
    "_(FLIP.*|JOINVERTICES|LIMITBONEWEIGHTS|MAKELEFTHANDED|TRIANGULATE|VALIDATEDS)_")
  target_compile_definitions(assimp PRIVATE ${readers} ${steps} ASSIMP_BUILD_NO_EXPORT ASSIMP_BUILD_NO_OWN_ZLIB)
  set(GIT_COMMIT_HASH 0)
  foreach(part ASSIMP_VERSION_MAJOR ASSIMP_VERSION_MINOR ASSIMP_VERSION_PATCH ASSIMP_PACKAGE_VERSION)
    set(${part} 0)
  endforeach()
  foreach(header config.h revision.h)
    configure_file("${top}/include/assimp/${header}.in" "${top}/include/assimp/${header}")
  endforeach()
  target_include_directories(assimp PRIVATE "${top}/include" "${SOURCES}/utfcpp/source" "${CMAKE_INSTALL_PREFIX}/include")
  set_target_properties(assimp PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  file(GLOB with_windows_macros "${top}/code/Common/Default*.cpp")
  set_source_files_properties(${with_windows_macros} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(assimp INTERFACE "$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/lib/libz.a>")
  install(DIRECTORY "${top}/include/assimp" DESTINATION include)
endfunction()

function(giflib)
  library(gif "${SOURCES}/giflib" HEADERS gif_lib.h
    SOURCES dgif_lib.c egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c)
endfunction()

# Debian has Jolt only inside this package. It is built for any x86-64.
function(godot)
  set(top "${SOURCES}/godot/thirdparty/jolt_physics")
  file(GLOB_RECURSE sources RELATIVE "${top}" "${top}/Jolt/*.cpp")
  library(Jolt "${top}" SOURCES ${sources} PACKAGE Jolt::Jolt)
  target_compile_definitions(Jolt PUBLIC JPH_NO_DEBUG JPH_CROSS_PLATFORM_DETERMINISTIC)
  target_compile_options(Jolt PRIVATE -ffp-contract=off)
  if(EMSCRIPTEN)
    target_compile_options(Jolt PUBLIC -msse4.2) # Its way to WebAssembly's SIMD.
  endif()
  set_target_properties(Jolt PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 70)
  install(DIRECTORY "${top}/Jolt" DESTINATION include FILES_MATCHING PATTERN *.h PATTERN *.inl)
endfunction()

function(harfbuzz)
  library(harfbuzz "${SOURCES}/harfbuzz/src" SOURCES harfbuzz.cc HEADERS hb*.h UNDER harfbuzz PACKAGE harfbuzz::harfbuzz)
  target_include_directories(harfbuzz INTERFACE $<INSTALL_INTERFACE:include/harfbuzz>)
  target_compile_options(harfbuzz PRIVATE -Os -fno-exceptions -fno-rtti -fno-threadsafe-statics)
  if(EMSCRIPTEN)
    target_compile_options(harfbuzz PRIVATE -sSUPPORT_LONGJMP=0) # Which would need exceptions.
  endif()
endfunction()

# For the butai command alone. It calls into the library above, whose private functions a static link can reach.
function(harfbuzz-subset)
  library(harfbuzz-subset "${SOURCES}/harfbuzz/src" SOURCES hb-subset*.cc graph/gsubgpos-context.cc)
  target_compile_options(harfbuzz-subset PRIVATE -O1 -fno-exceptions -fno-rtti -fno-threadsafe-statics)
  set_target_properties(harfbuzz-subset PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

function(highway)
  library(hwy "${SOURCES}/highway" SOURCES hwy/abort.cc hwy/per_target.cc hwy/targets.cc PACKAGE hwy::hwy)
  target_compile_definitions(hwy PUBLIC HWY_STATIC_DEFINE)
  install(DIRECTORY "${SOURCES}/highway/hwy" DESTINATION include FILES_MATCHING PATTERN *.h PATTERN tests EXCLUDE)
endfunction()

function(imgui)
  library(imgui "${SOURCES}/imgui" SOURCES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp HEADERS im*.h)
  target_compile_options(imgui PRIVATE -O1)
endfunction()

# libsndfile reads MP3 only if it can write it too.
function(lame)
  library(mp3lame "${SOURCES}/lame" SOURCES libmp3lame/*.c HEADERS include/lame.h UNDER lame)
  target_include_directories(mp3lame PRIVATE "${SOURCES}/lame/include")
  target_compile_definitions(mp3lame PRIVATE STDC_HEADERS HAVE_STDINT_H HAVE_LIMITS_H ieee754_float32_t=float)
endfunction()

function(libepoxy)
  set(top "${SOURCES}/libepoxy")
  if(WIN32)
    set(interfaces gl wgl)
    set(dispatchers src/dispatch_wgl.c)
    set(on_unix 0)
  else()
    set(interfaces gl glx egl)
    set(dispatchers src/dispatch_glx.c src/dispatch_egl.c)
    set(on_unix 1)
    find_path(PLATFORM_HEADERS EGL/eglplatform.h REQUIRED)
  endif()
  list(TRANSFORM interfaces REPLACE ".+" "${top}/registry/\\0.xml")
  execute_process(COMMAND python3 "${top}/src/gen_dispatch.py" "--outputdir=${top}/include/epoxy" --source --header
    ${interfaces} COMMAND_ERROR_IS_FATAL ANY)
  file(WRITE "${top}/config.h" "#define ENABLE_GLX ${on_unix}\n#define ENABLE_EGL ${on_unix}\n#define ENABLE_X11 ${on_unix}\n")
  # Its header would ask for the symbols of a DLL.
  file(READ "${top}/include/epoxy/common.h" text)
  file(WRITE "${top}/include/epoxy/common.h" "#define EPOXY_PUBLIC extern\n${text}")
  library(epoxy "${top}" SOURCES include/epoxy/*.c src/dispatch_common.c ${dispatchers} HEADERS include/epoxy/*.h UNDER epoxy)
  target_include_directories(epoxy PRIVATE "${top}/include" "${top}/src" ${PLATFORM_HEADERS})
  target_compile_options(epoxy PRIVATE -O1)
endfunction()

function(libunibreak)
  library(unibreak "${SOURCES}/libunibreak/src" HEADERS linebreak.h graphemebreak.h unibreakbase.h
    SOURCES unibreakbase.c unibreakdef.c linebreak.c linebreakdata.c linebreakdef.c eastasianwidthdef.c graphemebreak.c
      emojidef.c)
endfunction()

# Only its decoder.
function(libzstd)
  library(zstd "${SOURCES}/libzstd/lib" SOURCES common/*.c decompress/*.c HEADERS zstd.h zstd_errors.h
    PACKAGE zstd::libzstd_static)
  target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM ZSTD_NO_INLINE)
endfunction()

# Only the dr_wav, dr_flac and dr_mp3 within it, which Debian has nowhere else. Their declarations become a header.
function(miniaudio)
  set(top "${SOURCES}/miniaudio")
  file(READ "${top}/miniaudio.h" text)
  string(FIND "${text}" "/* dr_wav_h begin */" first)
  string(FIND "${text}" "/* dr_mp3_h end */" last)
  math(EXPR length "${last} - ${first}")
  string(SUBSTRING "${text}" ${first} ${length} declarations)
  set(switches MA_NO_DEVICE_IO MA_NO_ENCODING MA_NO_ENGINE MA_NO_GENERATION MA_NO_NODE_GRAPH MA_NO_RESOURCE_MANAGER
    MA_NO_THREADING MA_DR_FLAC_NO_OGG MA_DR_MP3_FLOAT_OUTPUT MA_DR_MP3_ONLY_MP3 MA_DR_WAV_LIBSNDFILE_COMPAT
    "MA_DR_WAV_MAX_SAMPLE_RATE 768000")
  list(TRANSFORM switches REPLACE ".+" "#define \\0\n")
  string(JOIN "" settings ${switches})
  file(WRITE "${top}/miniaudio_decoders.h" "#pragma once\n${settings}#include <miniaudio.h>\n#if 1\n${declarations}#endif\n")
  file(WRITE "${top}/decoders.c" "${settings}#include \"miniaudio.c\"\n")
  library(miniaudio "${top}" SOURCES decoders.c HEADERS miniaudio*.h)
  target_compile_options(miniaudio PRIVATE -Os)
endfunction()

function(sheenbidi)
  library(SheenBidi "${SOURCES}/sheenbidi" SOURCES Source/SheenBidi.c HEADERS Headers/SheenBidi/*.h UNDER SheenBidi)
  target_include_directories(SheenBidi PRIVATE "${SOURCES}/sheenbidi/Headers" "${SOURCES}/sheenbidi/Source")
  # Its scratch memory is kept for each thread, which would need a thread library.
  target_compile_definitions(SheenBidi PRIVATE SB_CONFIG_UNITY SB_CONFIG_DISABLE_SCRATCH_MEMORY)
  target_compile_options(SheenBidi PRIVATE -Os)
endfunction()

function(zlib)
  library(z "${SOURCES}/zlib" HEADERS zconf.h zlib.h
    SOURCES adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c)
endfunction()

if(EMSCRIPTEN)
  include(web.cmake)
endif()
cmake_language(CALL ${LIBRARY})
