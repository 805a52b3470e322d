# What was written against a release, and what was stored with it. Nothing under data/ is ever edited or reformatted.
if(NOT (UNIX AND BUTAI_BUILD_TOOLS))
  return()
endif()
find_package(SDL3 CONFIG REQUIRED)
set(release "${CMAKE_CURRENT_SOURCE_DIR}/data/1")

add_test(NAME compatibility.1.IsUnedited
  COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${release}" -P "${CMAKE_CURRENT_SOURCE_DIR}/check_sums.cmake")

# Builds a frozen program as a game would: with the public headers, and none of the project's warnings.
function(add_frozen_program name source)
  add_executable(frozen-${name} "${release}/programs/${source}.cpp")
  target_link_libraries(frozen-${name} PRIVATE ${ARGN})
  target_compile_options(frozen-${name} PRIVATE -O0)
  add_dependencies(butai-tests frozen-${name})
endfunction()

# The same, and a test that runs it for a few frames.
function(add_frozen_game name source)
  add_frozen_program(${name} ${source} butai::butai ${ARGN})
  butai_precompile(frozen-${name} frozen HEADERS <butai/butai.hpp> LIBRARIES butai::butai)
  add_test(NAME compatibility.1.${name} COMMAND frozen-${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(compatibility.1.${name} PROPERTIES
    ENVIRONMENT BUTAI_FRAMES=2 FAIL_REGULAR_EXPRESSION "butai: " TIMEOUT 300)
endfunction()

foreach(name actions crowd flipbook hello loading map model model-effect particles readme screen shop sound text)
  add_frozen_game(${name} ${name})
endforeach()
target_include_directories(frozen-shop PRIVATE "${release}/stored")
if(BUTAI_PHYSICS)
  add_frozen_game(physics physics butai::physics)
endif()
add_frozen_program(own-renderer own-renderer butai::rig SDL3::SDL3)

add_library(frozen-dxlib OBJECT "${release}/programs/dxlib-viewer.cpp")
target_link_libraries(frozen-dxlib PRIVATE butai::dxlib)
target_include_directories(frozen-dxlib PRIVATE ../dxlib/stand_in)
target_compile_options(frozen-dxlib PRIVATE -O0)
add_dependencies(butai-tests frozen-dxlib)

add_library(released-idioms OBJECT released_idioms.cpp)
target_link_libraries(released-idioms PRIVATE butai::butai)
butai_compile_options(released-idioms)
add_dependencies(butai-tests released-idioms)

# The same program again, once today's generator has been over copies of its headers.
set(copies "${CMAKE_CURRENT_BINARY_DIR}/generated/stored")
file(COPY "${release}/stored/" DESTINATION "${copies}")
add_frozen_game(shop-regenerated shop)
butai_add_layout(frozen-shop-regenerated "${copies}/shop.tmx" OUTPUT "${copies}/shop.hpp")
butai_add_layout(frozen-shop-regenerated "${copies}/shop.tmx" OUTPUT "${copies}/plain_shop.hpp")
file(REMOVE "${copies}/slider.hpp")
butai_add_layout(frozen-shop-regenerated "${copies}/slider.tmx" TEMPLATE "${copies}/slider.template")

butai_add_test(stored SOURCES stored_test.cpp LIBRARIES butai::butai butai::json DEPENDS butai)
