# `butai trace` without the rest of that command, so that it also builds with sanitizers and for the rig module alone.
set(tools "${PROJECT_SOURCE_DIR}/tools")
add_executable(rig-trace
  "${CMAKE_CURRENT_LIST_DIR}/trace_main.cpp"
  "${tools}/common/scenario.cpp" "${tools}/trace/trace_lines.cpp" "${tools}/trace/tracer.cpp")
set_target_properties(rig-trace PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin" UNITY_BUILD ON)
target_include_directories(rig-trace PRIVATE "${tools}")
target_link_libraries(rig-trace PRIVATE butai::rig butai::json)
butai_compile_options(rig-trace)
if(NOT MSVC)
  target_compile_options(rig-trace PRIVATE -O0)
endif()
if(EMSCRIPTEN)
  # For Node, with the files of the machine.
  set_target_properties(rig-trace PROPERTIES SUFFIX .cjs)
  target_link_options(rig-trace PRIVATE -O1 -sENVIRONMENT=node -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sEXIT_RUNTIME)
endif()
