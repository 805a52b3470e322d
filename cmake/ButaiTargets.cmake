# The three kinds of target in this project: modules, programs and tests.

find_package(Threads REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(glm CONFIG REQUIRED)
find_package(tl-expected CONFIG REQUIRED)

# Applies the project's language level and warnings. Floating-point contraction is off so that results do not depend
# on what the optimiser chose to fuse.
function(butai_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PUBLIC /utf-8 PRIVATE /W4 /permissive- $<$<BOOL:${BUTAI_WARNINGS_AS_ERRORS}>:/WX>)
  else()
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffp-contract=off
      $<$<BOOL:${BUTAI_WARNINGS_AS_ERRORS}>:-Werror>)
    if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
      # GCC takes a source that a unity build includes for a header.
      target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
    endif()
  endif()
endfunction()

# butai_add_module(NAME SOURCES ... [PUBLIC libraries...] [PRIVATE libraries...]) defines butai::NAME.
function(butai_add_module name)
  cmake_parse_arguments(ARG "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  add_library(butai_${name} STATIC ${ARG_SOURCES})
  add_library(butai::${name} ALIAS butai_${name})
  set_target_properties(butai_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_include_directories(butai_${name}
    PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(butai_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE} fmt::fmt)
  butai_compile_options(butai_${name})
endfunction()

# butai_add_program(NAME SOURCES ... LIBRARIES ...) builds bin/NAME, which sees only the public headers.
function(butai_add_program name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES})
  butai_compile_options(${name})
endfunction()

# butai_add_test(NAME SOURCES ... LIBRARIES ... [SANITIZE asan tsan] [DEPENDS programs...]) defines the GoogleTest
# program NAME-tests. SANITIZE names the sanitizer builds that run it too.
function(butai_add_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES;SANITIZE;DEPENDS" ${ARGN})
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
  if(ARG_DEPENDS)
    add_dependencies(${target} ${ARG_DEPENDS})
  endif()
  add_dependencies(butai-tests ${target})
  foreach(sanitizer IN LISTS ARG_SANITIZE)
    add_dependencies(butai-tests-${sanitizer} ${target})
  endforeach()
  list(JOIN ARG_SANITIZE "-" sanitizers)
  gtest_discover_tests(${target} TEST_PREFIX "${name}." DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES LABELS "${name}-${sanitizers}" TIMEOUT 300)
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
