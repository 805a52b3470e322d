# Precompiled headers, for the unity builds of ./dev. Most units would otherwise read the same ones.

set(butai_standard_headers
  <algorithm> <array> <chrono> <cmath> <filesystem> <functional> <map> <memory> <mutex> <optional> <set> <span> <string>
  <unordered_map> <vector> "${PROJECT_SOURCE_DIR}/include/butai/core/error.hpp"
  "${PROJECT_SOURCE_DIR}/include/butai/core/math.hpp")

# butai_precompile(TARGET GROUP HEADERS ... LIBRARIES ...) gives TARGET the headers that its GROUP shares. They are
# compiled once, as the group's first target is so far, so one that goes on to another level of optimisation must set
# DISABLE_PRECOMPILE_HEADERS.
function(butai_precompile target group)
  if(NOT CMAKE_UNITY_BUILD OR MSVC)
    return()
  endif()
  set(holder butai_${group}_headers)
  if(NOT TARGET ${holder})
    cmake_parse_arguments(ARG "" "" "HEADERS;LIBRARIES" ${ARGN})
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/empty.cpp" CONTENT "")
    add_library(${holder} OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/empty.cpp")
    target_precompile_headers(${holder} PRIVATE ${ARG_HEADERS})
    target_include_directories(${holder} PRIVATE "${PROJECT_SOURCE_DIR}/include")
    target_link_libraries(${holder} PRIVATE ${ARG_LIBRARIES})
    foreach(property COMPILE_FEATURES COMPILE_OPTIONS CXX_EXTENSIONS POSITION_INDEPENDENT_CODE)
      get_property(value TARGET ${target} PROPERTY ${property})
      set_property(TARGET ${holder} PROPERTY ${property} ${value})
    endforeach()
  endif()
  target_precompile_headers(${target} REUSE_FROM ${holder})
endfunction()
