# Runs while installing: gives installed programs the shared libraries that a user's system will not have.

cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

# Copies the licences of the packages of the conda environment ENVIRONMENT that hold one of the FILES that follow.
function(_butai_install_conda_licences environment destination)
  file(GLOB records "${environment}/conda-meta/*.json")
  foreach(record IN LISTS records)
    file(READ "${record}" json)
    foreach(file IN LISTS ARGN)
      cmake_path(GET file FILENAME name)
      string(FIND "${json}" "\"lib/${name}\"" at)
      if(at EQUAL -1)
        continue()
      endif()
      string(JSON package GET "${json}" name)
      string(JSON unpacked ERROR_VARIABLE ignored GET "${json}" extracted_package_dir)
      foreach(texts "${unpacked}/info/licenses" "${environment}/share/licenses/${package}")
        if(IS_DIRECTORY "${texts}")
          file(INSTALL "${texts}/" DESTINATION "${destination}/${package}" MESSAGE_NEVER)
        endif()
      endforeach()
      break()
    endforeach()
  endforeach()
endfunction()

# butai_install_runtime(DESTINATION FOLDER LICENCES FOLDER [EXECUTABLES ...] [LIBRARIES ...] [DIRECTORIES ...])
#
# Copies LIBRARIES, and all that they and EXECUTABLES need. Both folders are within the prefix. DIRECTORIES are where
# Windows looks for DLLs.
function(butai_install_runtime)
  cmake_parse_arguments(PARSE_ARGV 0 ARG "" "DESTINATION;LICENCES" "EXECUTABLES;LIBRARIES;DIRECTORIES")
  if(NOT ARG_EXECUTABLES AND NOT ARG_LIBRARIES)
    return()
  endif()
  file(GET_RUNTIME_DEPENDENCIES
    EXECUTABLES ${ARG_EXECUTABLES}
    LIBRARIES ${ARG_LIBRARIES}
    DIRECTORIES ${ARG_DIRECTORIES}
    RESOLVED_DEPENDENCIES_VAR needed
    UNRESOLVED_DEPENDENCIES_VAR missing
    CONFLICTING_DEPENDENCIES_PREFIX twice
    PRE_EXCLUDE_REGEXES "^(api|ext)-ms-" "^(ld-linux.*|lib(c|m|dl|rt|pthread))\\.so"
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

  set(environments "")
  foreach(library IN LISTS needed ARG_LIBRARIES)
    # One plain file under the name that programs ask for: links do not survive every archive.
    cmake_path(GET library FILENAME name)
    file(REAL_PATH "${library}" real)
    file(INSTALL "${real}" DESTINATION "${CMAKE_INSTALL_PREFIX}/${ARG_DESTINATION}" TYPE PROGRAM RENAME "${name}")
    cmake_path(GET real PARENT_PATH folder)
    list(APPEND environments "${folder}")
  endforeach()
  list(REMOVE_DUPLICATES environments)
  foreach(folder IN LISTS environments)
    _butai_install_conda_licences("${folder}/.." "${CMAKE_INSTALL_PREFIX}/${ARG_LICENCES}" ${needed} ${ARG_LIBRARIES})
  endforeach()
  set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)
endfunction()

cmake_policy(POP)
