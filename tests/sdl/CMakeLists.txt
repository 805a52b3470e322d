find_package(SDL3 CONFIG REQUIRED)

butai_add_test(sdl
  SOURCES renderer_test.cpp
  LIBRARIES butai::sdl butai::image SDL3::SDL3
  DEPENDS example-own-renderer sdl-render)

# `butai render` for scenarios, through the adapter.
add_executable(sdl-render render_main.cpp "${PROJECT_SOURCE_DIR}/tools/common/scenario.cpp")
set_target_properties(sdl-render PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
target_include_directories(sdl-render PRIVATE "${PROJECT_SOURCE_DIR}/tools")
target_link_libraries(sdl-render PRIVATE butai::sdl butai::json SDL3::SDL3)
butai_compile_options(sdl-render)
if(NOT MSVC)
  target_compile_options(sdl-render PRIVATE -O0)
endif()
