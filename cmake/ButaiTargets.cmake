# The kinds of target in this project: modules, programs, tests and fuzzers.

include(ButaiFind)
include(ButaiPrecompile)

butai_find_threads()
butai_find_headers(fmt::fmt fmt fmt/format.h FMT_HEADER_ONLY)
if(EMSCRIPTEN)
  # Otherwise each program carries the C++ library's locales, and the formatters of types that it never prints.
  # Arguments then have no names, and a width or precision that is an argument must be an int.
  set_property(TARGET fmt::fmt APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS FMT_OPTIMIZE_SIZE=2 FMT_BUILTIN_TYPES=0)
endif()
butai_find_public_headers()

# For scripts/check_includes.py.
set(BUTAI_MODULE_TABLE "${PROJECT_BINARY_DIR}/modules.txt")
file(WRITE "${BUTAI_MODULE_TABLE}" "")

# Applies the project's language level and warnings. Floating-point contraction is off so that results do not depend
# on what the optimiser chose to fuse.
function(butai_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE
      /utf-8 /W4 /wd4324 /permissive- /bigobj /Zc:__cplusplus $<$<BOOL:${BUTAI_WARNINGS_AS_ERRORS}>:/WX>)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS NOMINMAX)
  else()
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffp-contract=off
      $<$<BOOL:${BUTAI_WARNINGS_AS_ERRORS}>:-Werror>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
      # It takes libstdc++ 12's own stable_sort for a use of something deprecated. GCC reports real ones.
      target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
    elseif(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
      # GCC takes a source that a unity build includes for a header.
      target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
    endif()
  endif()
endfunction()

# Sets OUT to the files and system libraries that the static LIBRARY needs in turn.
function(_butai_further_links out library)
  set(links "")
  get_property(entries TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
  list(TRANSFORM entries REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1")
  list(FILTER entries EXCLUDE REGEX "^Threads::|\\$<")
  foreach(entry IN LISTS entries)
    if(NOT TARGET "${entry}")
      list(APPEND links "${entry}")
      continue()
    endif()
    get_target_property(type ${entry} TYPE)
    if(NOT type STREQUAL "INTERFACE_LIBRARY")
      get_target_property(file ${entry} LOCATION)
      list(APPEND links "${file}")
    endif()
    _butai_further_links(further ${entry})
    list(APPEND links ${further})
  endforeach()
  set(${out} "${links}" PARENT_SCOPE)
endfunction()

# Tells ButaiInstall.cmake the file of each imported library: such a target is seen only in the folder that found it.
function(_butai_note_library_files)
  foreach(library IN LISTS ARGN)
    if(TARGET ${library} AND NOT library MATCHES "^butai::")
      get_target_property(type ${library} TYPE)
      get_target_property(imported ${library} IMPORTED)
      if(NOT imported)
        set(file BUILT)
      elseif(type STREQUAL "INTERFACE_LIBRARY")
        # Some packages wrap their real target in one of these.
        get_property(links TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
        set(file HEADERS)
        if(links AND NOT BUTAI_LIBRARY_DIR)
          set(file WRAPPED)
        elseif(TARGET "${links}")
          get_target_property(type ${links} TYPE)
          if(NOT type STREQUAL "INTERFACE_LIBRARY")
            get_target_property(file ${links} LOCATION)
          endif()
        endif()
      else()
        get_target_property(file ${library} LOCATION)
      endif()
      set_property(GLOBAL PROPERTY "BUTAI_FILE_OF_${library}" "${file}")
      if(file MATCHES "\\.a$")
        _butai_further_links(further ${library})
        list(REMOVE_ITEM further "${file}")
        set_property(GLOBAL PROPERTY "BUTAI_FURTHER_LINKS_OF_${library}" "${further}")
      endif()
    endif()
  endforeach()
endfunction()

# A program's link names the libraries of every module that it could use. It is to load only those whose code it calls,
# as Windows' linkers see to by themselves.
function(_butai_link_only_what_is_used target)
  if(APPLE)
    target_link_options(${target} INTERFACE LINKER:-dead_strip_dylibs)
  elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    target_link_options(${target} INTERFACE LINKER:--as-needed)
  endif()
endfunction()

# butai_add_module(NAME SOURCES ... [HEADERS ...] [PUBLIC libraries...] [PRIVATE libraries...] [WITH_LIBRARY sources...])
#
# Defines butai::NAME. It owns the headers in include/butai/NAME, and the HEADERS, which are named from include/butai.
# WITH_JPEG and its like name the sources that call one of the libraries of ButaiOptional.cmake.
function(butai_add_module name)
  list(TRANSFORM butai_optional_libraries PREPEND WITH_ OUTPUT_VARIABLE keywords)
  cmake_parse_arguments(ARG "" "" "SOURCES;HEADERS;PUBLIC;PRIVATE;${keywords}" ${ARGN})
  add_library(butai_${name} STATIC ${ARG_SOURCES})
  add_library(butai::${name} ALIAS butai_${name})
  set_target_properties(butai_${name} PROPERTIES EXPORT_NAME ${name})
  if(NOT EMSCRIPTEN)
    set_target_properties(butai_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  target_include_directories(butai_${name}
    PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(butai_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE} fmt::fmt)
  butai_compile_options(butai_${name})
  # In position-independent code, GCC would otherwise inline no function that another library could replace.
  target_compile_options(butai_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  foreach(library IN LISTS butai_optional_libraries)
    if(ARG_WITH_${library})
      butai_use_optional(butai_${name} ${library} SOURCES ${ARG_WITH_${library}})
      list(APPEND ARG_SOURCES ${ARG_WITH_${library}})
    endif()
  endforeach()
  if(MSVC)
    set_target_properties(butai_${name} PROPERTIES DEBUG_POSTFIX d)
  else()
    # So that a shipped game can drop the functions that it never calls.
    target_compile_options(butai_${name} PRIVATE -ffunction-sections -fdata-sections)
  endif()
  set(group module)
  if(name IN_LIST butai_small_modules AND NOT MSVC)
    set(group small_module)
    target_compile_options(butai_${name} PRIVATE $<$<CONFIG:Release>:$<IF:$<PLATFORM_ID:Emscripten>,-Oz,-Os>>)
  endif()
  butai_precompile(butai_${name} ${group}
    HEADERS ${butai_standard_headers} <fmt/format.h> LIBRARIES fmt::fmt glm::glm-header-only tl::expected)
  # A game that embeds only rigs keeps its own way of linking.
  if(NOT name MATCHES "^(core|json|rig|rig_c_static)$")
    _butai_link_only_what_is_used(butai_${name})
  endif()
  set_property(GLOBAL APPEND PROPERTY BUTAI_MODULES ${name})
  _butai_note_library_files(${ARG_PUBLIC} ${ARG_PRIVATE} fmt::fmt)
  list(TRANSFORM ARG_SOURCES PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" REGEX "^[^/]")
  file(APPEND "${BUTAI_MODULE_TABLE}" "${name}|${ARG_SOURCES}|${ARG_HEADERS}|${ARG_PUBLIC};${ARG_PRIVATE}\n")
endfunction()

# Highway's library only asks the processor what it can do. With its headers alone, TARGET's kernels are compiled for the
# instruction set that the compiler targets.
function(butai_use_highway target)
  find_package(hwy CONFIG QUIET)
  if(TARGET hwy::hwy AND NOT BUTAI_STATIC_DISPATCH)
    target_link_libraries(${target} PRIVATE hwy::hwy)
    _butai_note_library_files(hwy::hwy)
  else()
    find_path(BUTAI_HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
    target_include_directories(${target} SYSTEM PRIVATE "${BUTAI_HIGHWAY_INCLUDE_DIR}")
    target_compile_definitions(${target} PRIVATE HWY_COMPILE_ONLY_STATIC HWY_HEADER_ONLY)
  endif()
endfunction()

# A linker takes a joined unit whole or not at all. Where TARGET's sources are joined, this makes one unit of those
# that match PATTERN and one of the rest, so that a program which calls only the rest links none of the first.
function(butai_join_apart target pattern)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP rest)
  list(FILTER sources INCLUDE REGEX "${pattern}")
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP apart)
endfunction()

# conda-forge's assimp exports its own copy of pugixml, so a linker that met it first would make any program that reads
# XML load assimp. This sets BUTAI_BEFORE_ASSIMP to the real one: as a file, since CMake would move its target down the link.
function(butai_find_before_assimp)
  if(BUTAI_WITH_ASSIMP AND EXISTS "${assimp_DIR}/../../../conda-meta")
    find_library(BUTAI_PUGIXML_LIBRARY pugixml REQUIRED)
    set(BUTAI_BEFORE_ASSIMP "${BUTAI_PUGIXML_LIBRARY}" PARENT_SCOPE)
  endif()
endfunction()

# butai_add_interface(NAME [HEADERS FOLDER] LIBRARIES ...) defines butai::NAME, a module with nothing to compile.
function(butai_add_interface name)
  cmake_parse_arguments(ARG "" "HEADERS" "LIBRARIES" ${ARGN})
  add_library(butai_${name} INTERFACE)
  add_library(butai::${name} ALIAS butai_${name})
  set_target_properties(butai_${name} PROPERTIES EXPORT_NAME ${name})
  target_link_libraries(butai_${name} INTERFACE ${ARG_LIBRARIES})
  if(ARG_HEADERS)
    target_include_directories(butai_${name} INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${ARG_HEADERS}>")
  endif()
  set_property(GLOBAL APPEND PROPERTY BUTAI_MODULES ${name})
endfunction()

# butai_add_program(NAME SOURCES ... LIBRARIES ...) builds bin/NAME, which sees only the public headers.
function(butai_add_program name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES})
  butai_compile_options(${name})
endfunction()

# butai_add_test(NAME SOURCES ... LIBRARIES ... [SANITIZE asan tsan] [DEPENDS programs...] [ENVIRONMENT NAME=VALUE])
# defines the GoogleTest program NAME-tests. SANITIZE names the sanitizer builds that run it too.
function(butai_add_test name)
  cmake_parse_arguments(ARG "" "ENVIRONMENT" "SOURCES;LIBRARIES;SANITIZE;DEPENDS" ${ARGN})
  set(target ${name}-tests)
  add_executable(${target} ${ARG_SOURCES})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(${target} PRIVATE ${ARG_LIBRARIES} butai_test_support GTest::gmock_main)
  butai_compile_options(${target})
  if(NOT MSVC)
    # Test bodies take longer to optimise than to run.
    target_compile_options(${target} PRIVATE -O0)
  endif()
  if(butai::butai IN_LIST ARG_LIBRARIES)
    butai_precompile(${target} game_test
      HEADERS <gmock/gmock.h> <butai/butai.hpp> LIBRARIES butai::butai butai_test_support GTest::gmock_main)
  else()
    butai_precompile(${target} test
      HEADERS <gmock/gmock.h> ${butai_standard_headers} LIBRARIES butai_test_support GTest::gmock_main)
  endif()
  if(ARG_DEPENDS)
    add_dependencies(${target} ${ARG_DEPENDS})
  endif()
  add_dependencies(butai-tests ${target})
  foreach(sanitizer IN LISTS ARG_SANITIZE)
    add_dependencies(butai-tests-${sanitizer} ${target})
  endforeach()
  list(JOIN ARG_SANITIZE "-" sanitizers)
  set(properties LABELS "${name}-${sanitizers}")
  if(ARG_ENVIRONMENT)
    list(APPEND properties ENVIRONMENT "${ARG_ENVIRONMENT}")
  endif()
  if(CMAKE_CROSSCOMPILING OR CMAKE_BUILD_TYPE STREQUAL Sanitize)
    # Under an emulator or a sanitizer, a program is too slow to start once for each test.
    add_test(NAME ${name} COMMAND ${target} --gtest_brief=1)
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 ${properties})
  else()
    gtest_discover_tests(${target} TEST_PREFIX "${name}." DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
      PROPERTIES TIMEOUT 300 ${properties})
  endif()
endfunction()

# Generated sources depend on this target, so that linting can ask for them without building everything.
add_custom_target(butai-generated)

# butai_add_fuzzer(NAME SOURCES ... LIBRARIES ...) defines fuzz-NAME: a libFuzzer program in the `fuzz` preset, and
# elsewhere an object library, which keeps it compiled and linted.
function(butai_add_fuzzer name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  set(target fuzz-${name})
  if(BUTAI_FUZZ)
    add_executable(${target} ${ARG_SOURCES})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${target} OBJECT ${ARG_SOURCES})
  endif()
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(${target} PRIVATE ${ARG_LIBRARIES})
  butai_compile_options(${target})
endfunction()
