cmake_minimum_required(VERSION 3.22)
project(Game LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, or Debug to follow each save of a layout" FORCE)
endif()

include(local.cmake OPTIONAL)
find_package(Butai 0.1 REQUIRED COMPONENTS butai)

# All but `main`, so that the test plays the real game.
add_library(stages STATIC src/meadow.cpp)
target_include_directories(stages PUBLIC src)
target_link_libraries(stages PUBLIC butai::butai)
butai_add_layout(stages assets/menu.tmx)

add_executable(game src/main.cpp)
target_link_libraries(game PRIVATE stages)
butai_install_game(game ASSETS assets)
butai_copy_assets(game assets)

enable_testing()
add_executable(game-test tests/meadow_test.cpp)
target_link_libraries(game-test PRIVATE stages)
add_test(NAME meadow COMMAND game-test WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
