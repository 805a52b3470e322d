# Ways to find a library that may lack a CMake package. The build and the installed package both use them.

# Defines TARGET from PACKAGE, or else from nothing but the folder that holds HEADER, with the definitions that follow.
function(butai_find_headers target package header)
  if(NOT TARGET ${target})
    find_package(${package} CONFIG QUIET)
  endif()
  if(TARGET ${target})
    return()
  endif()
  string(MAKE_C_IDENTIFIER "BUTAI_${package}_INCLUDE_DIR" folder)
  string(TOUPPER "${folder}" folder)
  find_path(${folder} ${header})
  if(NOT ${folder})
    message(FATAL_ERROR "Butai needs ${package}. Install it, or set ${folder} to the folder that holds ${header}.")
  endif()
  add_library(${target} INTERFACE IMPORTED)
  set_target_properties(${target} PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${${folder}}" INTERFACE_COMPILE_DEFINITIONS "${ARGN}")
endfunction()

function(butai_find_threads)
  if(NOT EMSCRIPTEN)
    find_package(Threads QUIET REQUIRED)
  elseif(NOT TARGET Threads::Threads)
    # A browser's threads need headers that a static host does not send, so Butai starts none there.
    add_library(Threads::Threads INTERFACE IMPORTED)
  endif()
endfunction()

# The two libraries that Butai's public headers include.
function(butai_find_public_headers)
  butai_find_headers(glm::glm-header-only glm glm/glm.hpp)
  butai_find_headers(tl::expected tl-expected tl/expected.hpp)
endfunction()
