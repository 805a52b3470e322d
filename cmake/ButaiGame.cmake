# butai_install_game(TARGET [ASSETS FOLDER...])
#
# Makes `cmake --install` give a folder that players can run: the program, each folder of assets beside it, the shared
# libraries that it needs, and their licences.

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
  set(marker "${CMAKE_CURRENT_BINARY_DIR}/${target}.butai-shipped")
  file(WRITE "${marker}" "This game is installed: it prefers its own assets, and does not watch them for changes.\n")
  install(FILES "${marker}" DESTINATION . RENAME .butai-shipped)
  foreach(folder IN LISTS ARG_ASSETS)
    string(REGEX REPLACE "/+$" "" folder "${folder}")
    install(DIRECTORY "${folder}" DESTINATION .)
  endforeach()

  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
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
