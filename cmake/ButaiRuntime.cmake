# Runs while installing: gives installed programs the shared libraries that a user's system will not have.
# _butai_runtime_settings of ButaiGame.cmake sets the variables that it reads.

cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

include("${CMAKE_CURRENT_LIST_DIR}/ButaiLicences.cmake")

# Removes the symbols from an installed FILE.
function(_butai_strip file)
  if(BUTAI_STRIP AND NOT APPLE)
    execute_process(COMMAND "${BUTAI_STRIP}" --strip-all "${file}" COMMAND_ERROR_IS_FATAL ANY)
  endif()
endfunction()

# Sets OUT to whether the compiler's own C++ runtime has every version of a symbol that the files which follow ask for.
function(_butai_system_runtime_serves out)
  set(${out} FALSE PARENT_SCOPE)
  if(NOT EXISTS "${BUTAI_SYSTEM_RUNTIME}")
    return()
  endif()
  execute_process(COMMAND "${CMAKE_OBJDUMP}" -p "${BUTAI_SYSTEM_RUNTIME}" OUTPUT_VARIABLE offered)
  execute_process(COMMAND "${CMAKE_OBJDUMP}" -p ${ARGN} OUTPUT_VARIABLE asked)
  foreach(list offered asked)
    string(REGEX MATCHALL "(GLIBCXX|CXXABI)_[0-9.]+" ${list} "${${list}}")
  endforeach()
  list(REMOVE_ITEM asked ${offered} "")
  if(NOT asked)
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()

# butai_install_runtime(DESTINATION FOLDER LICENCES FOLDER [FOR_PLAYERS] [EXECUTABLES ...] [LIBRARIES ...])
#
# Copies LIBRARIES, and all that they and EXECUTABLES need. Both folders are within the prefix. FOR_PLAYERS strips them.
function(butai_install_runtime)
  cmake_parse_arguments(PARSE_ARGV 0 ARG "FOR_PLAYERS" "DESTINATION;LICENCES" "EXECUTABLES;LIBRARIES")
  if(NOT ARG_EXECUTABLES AND NOT ARG_LIBRARIES)
    return()
  endif()
  file(GET_RUNTIME_DEPENDENCIES
    EXECUTABLES ${ARG_EXECUTABLES}
    LIBRARIES ${ARG_LIBRARIES}
    DIRECTORIES ${BUTAI_DLL_FOLDERS}
    RESOLVED_DEPENDENCIES_VAR needed
    UNRESOLVED_DEPENDENCIES_VAR missing
    CONFLICTING_DEPENDENCIES_PREFIX twice
    PRE_EXCLUDE_REGEXES "^(api|ext)-ms-" "^(ld-linux.*|lib(c|m|dl|rt|pthread))\\.so"
      "^((advapi|gdi|imm|kernel|ole|oleaut|opengl|shell|user)32|msvcrt|setupapi|shlwapi|version|winmm)\\.dll$"
    POST_EXCLUDE_REGEXES
      "^(/usr)?/lib(32|64)?/([a-z0-9_]+-linux-[a-z]+/)?[^/]+$" "^/usr/lib/system/" "^/System/"
      "[/\\\\][Ww][Ii][Nn][Dd][Oo][Ww][Ss][/\\\\][Ss][Yy][Ss]")
  foreach(name IN LISTS twice_FILENAMES)
    list(GET twice_${name} 0 first)
    list(APPEND needed "${first}")
  endforeach()
  if(missing)
    message(WARNING "Not found, and so left for the user's system to provide: ${missing}")
  endif()
  if(ARG_FOR_PLAYERS)
    # A C++ runtime beside the game would also be forced on the graphics driver, which may need a newer one.
    set(others ${needed})
    list(FILTER others EXCLUDE REGEX "/lib(stdc\\+\\+|gcc_s)\\.so[.0-9]*$")
    _butai_system_runtime_serves(serves ${ARG_EXECUTABLES} ${others})
    if(serves)
      set(needed ${others})
    endif()
  endif()

  foreach(library IN LISTS needed ARG_LIBRARIES)
    # One plain file under the name that programs ask for: links do not survive every archive.
    cmake_path(GET library FILENAME name)
    file(REAL_PATH "${library}" real)
    file(INSTALL "${real}" DESTINATION "${CMAKE_INSTALL_PREFIX}/${ARG_DESTINATION}" TYPE PROGRAM RENAME "${name}")
    if(ARG_FOR_PLAYERS)
      _butai_strip("$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/${ARG_DESTINATION}/${name}")
    endif()
    _butai_copy_licence_of("${library}" "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/${ARG_LICENCES}")
  endforeach()
  set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)
endfunction()

cmake_policy(POP)
