# These link the static library, since they count its allocations and compare it with the C++ API.
butai_add_test(rig-c
  SOURCES crowds_test.cpp errors_test.cpp loading_test.cpp parts_test.cpp snapshots_test.cpp tracks_test.cpp
  LIBRARIES butai::rig_c_static butai::rig
  SANITIZE asan tsan)

if(NOT TARGET butai::rig_c)
  return()
endif()

# add_c_program(NAME SOURCES...) builds C99 against the shared library, in the folder where Windows finds that.
function(add_c_program name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/$<IF:$<PLATFORM_ID:Windows>,bin,tests/bin>"
    C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF)
  target_link_libraries(${name} PRIVATE butai::rig_c)
  butai_compile_options(${name})
  add_dependencies(rig-c-tests ${name})
endfunction()

add_c_program(rig-c-walk ../package/walk.c)
add_test(NAME rig-c.Shared.Walks COMMAND rig-c-walk assets/fox/fox.json WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")

# Writes the manual's first block in LANGUAGE to FILE.
function(extract_sample language file)
  set(page "${PROJECT_SOURCE_DIR}/docs/c-api.md")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${page}")
  file(READ "${page}" text)
  string(REGEX MATCH "```${language}\n([^`]*)```" block "${text}")
  file(CONFIGURE OUTPUT ${file} CONTENT "@CMAKE_MATCH_1@" @ONLY)
endfunction()

extract_sample(c sample.c)
add_c_program(rig-c-sample "${CMAKE_CURRENT_BINARY_DIR}/sample.c")

if(CMAKE_CROSSCOMPILING OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR NOT Python3_FOUND)
  return()
endif()

extract_sample(python sample.py)
add_test(NAME rig-c.Manual.InC COMMAND rig-c-sample WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
add_test(NAME rig-c.Manual.InPython COMMAND Python3::Interpreter "${CMAKE_CURRENT_BINARY_DIR}/sample.py"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
set_tests_properties(rig-c.Manual.InC PROPERTIES PASS_REGULAR_EXPRESSION "^footstep\nfootstep\nfootstep\n[0-9]+ triangles\n$")
set_tests_properties(rig-c.Manual.InPython PROPERTIES
  PASS_REGULAR_EXPRESSION "^3[0-9][0-9] units tall\n$" ENVIRONMENT "LD_LIBRARY_PATH=${PROJECT_BINARY_DIR}/lib")

add_test(NAME rig-c.Shared.StandsAlone COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/check_library.py"
  $<TARGET_FILE:butai_rig_c> $<$<NOT:$<BOOL:${BUTAI_LIBRARY_DIR}>>:--any-needs> COMMAND_EXPAND_LISTS)

find_path(BUTAI_CJSON_INCLUDE_DIR cjson/cJSON.h)
find_library(BUTAI_CJSON_LIBRARY cjson)
if(BUTAI_CJSON_INCLUDE_DIR AND BUTAI_CJSON_LIBRARY)
  add_c_program(rig-c-trace trace/lines.c trace/main.c trace/steps.c)
  target_include_directories(rig-c-trace SYSTEM PRIVATE "${BUTAI_CJSON_INCLUDE_DIR}")
  target_link_libraries(rig-c-trace PRIVATE "${BUTAI_CJSON_LIBRARY}" m)
  add_test(NAME rig-c.Conformance
    COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/tests/rig/data/check" -j1 -- $<TARGET_FILE:rig-c-trace>)
else()
  message(STATUS "With no cJSON, the tests leave out the conformance scenarios through the C API")
endif()

if(TARGET example-from-c)
  butai_add_test(rig-c-examples
    SOURCES examples_test.cpp
    LIBRARIES butai::image
    DEPENDS example-from-c example-love example-own-renderer)
endif()
