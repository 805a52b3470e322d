# A toolchain for browsers, over the Emscripten that `./dev web` installs.
include("${CMAKE_CURRENT_LIST_DIR}/../.deps-web/emscripten/lib/emscripten-4.0.9/cmake/Modules/Platform/Emscripten.cmake")

# All of a program must agree on exceptions, C included: its longjmp is built on them.
foreach(language C CXX)
  set(CMAKE_${language}_FLAGS_INIT "-fwasm-exceptions -msimd128")
endforeach()

# Libraries are found through CMAKE_PREFIX_PATH, and the host's are of no use.
foreach(kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} BOTH)
endforeach()
set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)
set(CMAKE_FIND_USE_PACKAGE_REGISTRY OFF)
set(CMAKE_IGNORE_PREFIX_PATH / /usr /usr/local)
