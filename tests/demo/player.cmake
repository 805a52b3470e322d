# What plays the demo, and demo-story, which plays it to the end. The web build has these too.
add_library(demo_player STATIC "${CMAKE_CURRENT_LIST_DIR}/player.cpp" "${CMAKE_CURRENT_LIST_DIR}/story.cpp")
target_link_libraries(demo_player PUBLIC demo_game)
butai_compile_options(demo_player)
butai_add_program(demo-story SOURCES "${CMAKE_CURRENT_LIST_DIR}/story_main.cpp" LIBRARIES demo_player)
if(NOT MSVC)
  target_compile_options(demo_player PRIVATE -O0)
  target_compile_options(demo-story PRIVATE -O0)
endif()
