# Puts what `butai new` copies in bin/templates/game: templates/game, a font if one is at hand, and how Butai was built.

set(starter "${PROJECT_BINARY_DIR}/bin/templates/game")

_butai_copy_debian_font("${starter}/assets/fonts" "${starter}/licenses")

# `butai new` begins this file with where Butai is.
set(settings "")
if(VCPKG_TOOLCHAIN)
  string(APPEND settings "# Its libraries are vcpkg's.\n")
  foreach(name CMAKE_TOOLCHAIN_FILE VCPKG_INSTALLED_DIR VCPKG_TARGET_TRIPLET)
    string(APPEND settings "set(${name} [==[${${name}}]==] CACHE STRING \"\")\n")
  endforeach()
endif()
if(MSVC AND NOT CMAKE_CONFIGURATION_TYPES AND NOT CMAKE_BUILD_TYPE STREQUAL Debug)
  set(runtime MultiThreadedDLL)
  if(CMAKE_MSVC_RUNTIME_LIBRARY AND NOT CMAKE_MSVC_RUNTIME_LIBRARY MATCHES "DLL")
    set(runtime MultiThreaded)
  endif()
  string(APPEND settings "# Visual C++'s debug runtime cannot be mixed with the one that they use.\n"
    "set(CMAKE_MSVC_RUNTIME_LIBRARY ${runtime})\n"
    "set(CMAKE_MAP_IMPORTED_CONFIG_DEBUG ${CMAKE_BUILD_TYPE} Release \"\")\n")
endif()
file(WRITE "${starter}/local.cmake" "${settings}")
