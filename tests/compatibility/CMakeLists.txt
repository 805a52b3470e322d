# What was written against a release, and what was stored with it. Nothing under data/ is ever edited or reformatted.
if(NOT (UNIX AND BUTAI_BUILD_TOOLS))
  return()
endif()
find_package(SDL3 CONFIG REQUIRED)
set(data "${CMAKE_CURRENT_SOURCE_DIR}/data")

foreach(release 1 2)
  add_test(NAME compatibility.${release}.IsUnedited
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${data}/${release}" -P "${CMAKE_CURRENT_SOURCE_DIR}/check_sums.cmake")
endforeach()

# Builds frozen sources as a game would: each alone, with the public headers, and none of the project's warnings.
function(build_as_frozen target)
  target_link_libraries(${target} PRIVATE ${ARGN})
  target_compile_options(${target} PRIVATE -O0)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  add_dependencies(butai-tests ${target})
endfunction()

# Links some games into one program, whose argument says which `main` to call, and runs each for a few frames.
function(add_frozen_games target test_prefix)
  add_executable(${target})
  build_as_frozen(${target} butai::butai)
  butai_precompile(${target} frozen HEADERS <butai/butai.hpp> LIBRARIES butai::butai)
  set(calls "")
  foreach(name IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER "main_of_${name}" main)
    file(CONFIGURE OUTPUT ${target}-${name}.cpp CONTENT "#define main @main@\n#include \"@data@/1/programs/@name@.cpp\"\n")
    target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${target}-${name}.cpp")
    string(APPEND calls "  extern int ${main}();\n  if (name == \"${name}\") return ${main}();\n")
    add_test(NAME ${test_prefix}${name} COMMAND ${target} ${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties(${test_prefix}${name} PROPERTIES
      ENVIRONMENT BUTAI_FRAMES=2 FAIL_REGULAR_EXPRESSION "butai: " TIMEOUT 300)
  endforeach()
  file(CONFIGURE OUTPUT ${target}.cpp CONTENT
    "#include <string_view>\nint main(int, char** words) {\n  const std::string_view name = words[1];\n@calls@  return 2;\n}\n")
  target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp")
endfunction()

set(games actions crowd flipbook hello loading map model model-effect particles screen shop sound text)
if(BUTAI_PHYSICS)
  list(APPEND games physics)
endif()
add_frozen_games(frozen-games compatibility.1. ${games})
target_include_directories(frozen-games PRIVATE "${data}/1/stored")
target_sources(frozen-games PRIVATE released_idioms.cpp)
if(BUTAI_PHYSICS)
  target_link_libraries(frozen-games PRIVATE butai::physics)
endif()

# One of them again, once today's generator has been over copies of its headers.
set(copies "${CMAKE_CURRENT_BINARY_DIR}/generated/stored")
file(COPY "${data}/1/stored/" DESTINATION "${copies}")
add_frozen_games(frozen-regenerated compatibility.1.regenerated- shop)
butai_add_layout(frozen-regenerated "${copies}/shop.tmx" OUTPUT "${copies}/shop.hpp")
butai_add_layout(frozen-regenerated "${copies}/shop.tmx" OUTPUT "${copies}/plain_shop.hpp")
file(REMOVE "${copies}/slider.hpp")
butai_add_layout(frozen-regenerated "${copies}/slider.tmx" TEMPLATE "${copies}/slider.template")

add_executable(frozen-own-renderer "${data}/1/programs/own-renderer.cpp")
build_as_frozen(frozen-own-renderer butai::rig SDL3::SDL3)

add_library(frozen-dxlib OBJECT "${data}/1/programs/dxlib-viewer.cpp")
build_as_frozen(frozen-dxlib butai::dxlib)
target_include_directories(frozen-dxlib PRIVATE ../dxlib/stand_in)

butai_add_test(stored
  SOURCES archives_test.cpp effects_test.cpp headers_test.cpp saves_test.cpp scenario_test.cpp strings_test.cpp
  LIBRARIES butai::butai butai::json
  DEPENDS butai)
target_include_directories(stored-tests SYSTEM PRIVATE "${data}/2/layouts")
