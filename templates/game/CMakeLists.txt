cmake_minimum_required(VERSION 3.22)
include(local.cmake OPTIONAL)
project(Game LANGUAGES C CXX)

# Debug compiles quickly, and follows each save of a layout. `butai ship` builds Release.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Debug CACHE STRING "Debug or Release" FORCE)
endif()
# build/game with every generator: the expression stops Visual Studio from adding a folder.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")

find_package(Butai 0.1 REQUIRED COMPONENTS butai)

# All but `main`, so that the test plays the real game.
add_library(stages STATIC src/meadow.cpp)
target_include_directories(stages PUBLIC src)
target_link_libraries(stages PUBLIC butai::butai)
target_precompile_headers(stages PRIVATE <butai/butai.hpp>)
butai_add_layout(stages assets/menu.tmx)

add_executable(game src/main.cpp)
target_link_libraries(game PRIVATE stages)
target_precompile_headers(game REUSE_FROM stages)
butai_copy_assets(game assets)
butai_install_game(game ASSETS assets PACK NO_CONSOLE ICON assets/icon.png LICENSES licenses TITLE "My game")

if(EMSCRIPTEN)
  return()
endif()
enable_testing()
add_executable(game-test tests/meadow_test.cpp)
target_link_libraries(game-test PRIVATE stages)
target_precompile_headers(game-test REUSE_FROM stages)
add_test(NAME meadow COMMAND game-test WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
