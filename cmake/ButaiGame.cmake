# butai_install_game(TARGET [ASSETS FOLDER...])
#
# Makes `cmake --install` give a folder that players can run: the program, each folder of assets beside it, the shared
# libraries that it needs, and their licences.
#
# butai_copy_assets(TARGET FOLDER...)
#
# Copies each folder beside the program in every build, so that it runs from any working directory.
#
# Both take along a Tiled project that lies above a folder.

cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

# Has the installed TARGET look for shared libraries in FOLDER, which is relative to its own.
function(_butai_look_beside target folder)
  if(APPLE)
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "@executable_path/${folder}")
  else()
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${folder}")
  endif()
endfunction()

function(butai_copy_assets target)
  set(commands "")
  foreach(folder IN LISTS ARGN)
    string(REGEX REPLACE "/+$" "" folder "${folder}")
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    cmake_path(GET folder FILENAME name)
    set(copy "$<TARGET_FILE_DIR:${target}>/${name}")
    list(APPEND commands
      COMMAND "${CMAKE_COMMAND}" -E copy_directory "${folder}" "${copy}"
      COMMAND "${CMAKE_COMMAND}" "-DASSETS=${folder}" "-DTO=${copy}"
        -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ButaiTiledProjects.cmake")
  endforeach()
  add_custom_target(${target}-assets ${commands} VERBATIM)
  add_dependencies(${target} ${target}-assets)
endfunction()

function(butai_install_game target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "ASSETS")
  if(ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "butai_install_game: unknown arguments: ${ARG_UNPARSED_ARGUMENTS}")
  endif()
  set(libraries lib)
  if(WIN32)
    set(libraries .)
  endif()
  _butai_look_beside(${target} lib)
  install(TARGETS ${target} RUNTIME DESTINATION .)
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  set(projects "${CMAKE_CURRENT_BINARY_DIR}/generated/${target}/tiled-projects")
  set(marker "${CMAKE_CURRENT_BINARY_DIR}/${target}.butai-shipped")
  file(WRITE "${marker}" "This game is installed: it prefers its own assets, and does not watch them for changes.\n")
  install(FILES "${marker}" DESTINATION . RENAME .butai-shipped)
  foreach(folder IN LISTS ARG_ASSETS)
    string(REGEX REPLACE "/+$" "" folder "${folder}")
    install(DIRECTORY "${folder}" DESTINATION .)
    if(folder MATCHES "\\$<")
      continue() # Only the build knows where that is.
    endif()
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    cmake_path(GET folder FILENAME name)
    install(CODE "
      include([==[${here}/ButaiTiledProjects.cmake]==])
      file(REMOVE_RECURSE [==[${projects}]==])
      file(MAKE_DIRECTORY [==[${projects}]==])
      _butai_copy_tiled_projects([==[${folder}]==] [==[${projects}]==])")
    install(DIRECTORY "${projects}/" DESTINATION "./${name}")
  endforeach()

  if(IS_DIRECTORY "${BUTAI_LICENCE_DIR}")
    install(DIRECTORY "${BUTAI_LICENCE_DIR}/" DESTINATION licenses)
  else()
    install(FILES "${here}/../LICENSE" "${here}/../THIRD_PARTY.md" DESTINATION licenses/butai)
  endif()
  list(TRANSFORM CMAKE_PREFIX_PATH APPEND /bin OUTPUT_VARIABLE folders)
  install(CODE "
    include([==[${here}/ButaiRuntime.cmake]==])
    set(folders [==[${folders};${BUTAI_PROGRAM_DIR}]==])
    butai_install_runtime(DESTINATION ${libraries} LICENCES licenses EXECUTABLES [==[$<TARGET_FILE:${target}>]==]
      DIRECTORIES \${folders})")
endfunction()

cmake_policy(POP)
