# butai::rig_c: the objects of the static libraries, linked into one that exports the names of rig.h and nothing else.

add_library(butai_rig_c SHARED $<TARGET_OBJECTS:butai_rig_c_static>)
add_library(butai::rig_c ALIAS butai_rig_c)
target_include_directories(butai_rig_c INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(butai_rig_c PRIVATE butai::rig)
butai_compile_options(butai_rig_c)
set_target_properties(butai_rig_c PROPERTIES
  EXPORT_NAME rig_c LINKER_LANGUAGE CXX SOVERSION 1 UNITY_BUILD OFF
  INTERFACE_COMPILE_FEATURES "" # Its users need no C++.
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib" RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set_property(GLOBAL APPEND PROPERTY BUTAI_MODULES rig_c)

# The linker is told what to export. So the header needs no macro, and the same objects serve both libraries.
set(header "${PROJECT_SOURCE_DIR}/include/butai/rig.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
file(READ "${header}" text)
string(REGEX MATCHALL "\n[A-Za-z][A-Za-z0-9_* ]* butai_[a-z_]+\\(" names "${text}")
list(TRANSFORM names REPLACE ".* (butai_[a-z_]+)\\($" "\\1")

if(WIN32)
  list(JOIN names "\n  " lines)
  file(CONFIGURE OUTPUT exports.def CONTENT "EXPORTS\n  ${lines}\n")
  target_sources(butai_rig_c PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/exports.def")
  set_target_properties(butai_rig_c PROPERTIES PREFIX "")
elseif(APPLE)
  target_link_options(butai_rig_c PRIVATE "LINKER:-exported_symbol,_butai_*" LINKER:-dead_strip)
else()
  list(JOIN names ";\n    " lines)
  file(CONFIGURE OUTPUT exports.map CONTENT "{\n  global:\n    ${lines};\n  local: *;\n};\n")
  set(script "${CMAKE_CURRENT_BINARY_DIR}/exports.map")
  set_target_properties(butai_rig_c PROPERTIES LINK_DEPENDS "${script}")
  target_link_options(butai_rig_c PRIVATE "LINKER:--version-script=${script}" LINKER:--no-undefined,--as-needed,--gc-sections)
  if(BUTAI_LIBRARY_DIR)
    # The environment's libraries will not be on the machines that it runs on.
    target_sources(butai_rig_c PRIVATE standalone.cpp)
    butai_use_highway(butai_rig_c)
    target_link_libraries(butai_rig_c PRIVATE fmt::fmt)
    target_link_options(butai_rig_c PRIVATE -static-libstdc++ -static-libgcc)
    set_target_properties(butai_rig_c PROPERTIES SKIP_BUILD_RPATH ON)
  endif()
endif()
