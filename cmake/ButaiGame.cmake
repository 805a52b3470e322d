# butai_install_game(TARGET [ASSETS FOLDER...] [PACK] [NO_CONSOLE] [ICON IMAGE] [LICENSES FOLDER]
#                    [TITLE TEXT] [FALLBACK_FONTS FILE...] [PACK_OPTIONS OPTION...])
#
# Makes `cmake --install` give a folder that players can run: the program, each folder of assets beside it, the shared
# libraries that it needs, all stripped, and their licences with those in LICENSES. PACK turns the folder named `assets`
# into assets.pak. On Windows, NO_CONSOLE leaves only a Debug build its console, and the program has the ICON.
# For browsers the folder is a site, whose page has the TITLE, and FALLBACK_FONTS stand for the system's. PACK_OPTIONS go
# to `butai pack`.
#
# butai_copy_assets(TARGET FOLDER...)
#
# Copies each folder beside the program in every build, so that it runs from any working directory.
#
# Both take along a Tiled project that lies above a folder.

cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

include("${CMAKE_CURRENT_LIST_DIR}/ButaiLayout.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/ButaiWeb.cmake")

# Has the installed TARGET look for shared libraries in FOLDER, which is relative to its own.
function(_butai_look_beside target folder)
  if(APPLE)
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "@executable_path/${folder}")
  else()
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${folder}")
  endif()
endfunction()

# Sets OUT to the start of an install script that calls butai_install_runtime.
function(_butai_runtime_settings out)
  list(TRANSFORM CMAKE_PREFIX_PATH APPEND /bin OUTPUT_VARIABLE folders)
  set(system_runtime "")
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libstdc++.so
      OUTPUT_VARIABLE system_runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
  endif()
  set(settings "
    include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ButaiRuntime.cmake]==])
    set(BUTAI_DLL_FOLDERS [==[${folders};${BUTAI_PROGRAM_DIR}]==])
    set(BUTAI_STRIP [==[${CMAKE_STRIP}]==])
    set(BUTAI_SYSTEM_RUNTIME [==[${system_runtime}]==])
    set(CMAKE_OBJDUMP [==[${CMAKE_OBJDUMP}]==])")
  if(MINGW)
    # It would otherwise expect the programs of the system that it runs on.
    string(APPEND settings "
      set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM windows+pe)
      set(CMAKE_GET_RUNTIME_DEPENDENCIES_TOOL objdump)")
  endif()
  set(${out} "${settings}" PARENT_SCOPE)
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

function(_butai_add_icon target image)
  _butai_find_command(tool ICON)
  cmake_path(ABSOLUTE_PATH image NORMALIZE)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/generated/${target}")
  file(CONFIGURE OUTPUT "${folder}/icon.rc" CONTENT "1 ICON \"icon.ico\"\n")
  add_custom_command(OUTPUT "${folder}/icon.ico"
    COMMAND "${tool}" icon "${image}" -o "${folder}/icon.ico"
    DEPENDS "${image}"
    VERBATIM)
  if(MINGW)
    # windres passes its flags through a shell, so it gets no path at all.
    set(object "${folder}/icon.obj")
    add_custom_command(OUTPUT "${object}"
      COMMAND "${CMAKE_RC_COMPILER}" --preprocessor=cat -O coff icon.rc icon.obj
      DEPENDS "${folder}/icon.ico"
      WORKING_DIRECTORY "${folder}"
      VERBATIM)
    target_sources(${target} PRIVATE "${object}")
  else()
    set_source_files_properties("${folder}/icon.rc" PROPERTIES OBJECT_DEPENDS "${folder}/icon.ico")
    target_sources(${target} PRIVATE "${folder}/icon.rc" "${folder}/icon.ico")
  endif()
endfunction()

# Further arguments go to `butai pack`.
function(_butai_install_assets target folder packs)
  if(folder MATCHES "\\$<")
    install(DIRECTORY "${folder}" DESTINATION .) # Only the build knows where that is.
    return()
  endif()
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  cmake_path(GET folder FILENAME name)
  set(staged "${CMAKE_CURRENT_BINARY_DIR}/generated/${target}/staged")
  install(CODE "
    include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ButaiTiledProjects.cmake]==])
    file(REMOVE_RECURSE [==[${staged}]==])
    file(MAKE_DIRECTORY [==[${staged}]==])
    _butai_copy_tiled_projects([==[${folder}]==] [==[${staged}]==])")
  if(NOT packs OR NOT name STREQUAL assets)
    install(DIRECTORY "${folder}/" "${staged}/" DESTINATION "./${name}")
    return()
  endif()
  _butai_find_command(tool PACK)
  install(CODE "
    execute_process(COMMAND [==[${CMAKE_COMMAND}]==] -E copy_directory [==[${folder}]==] [==[${staged}]==]
      COMMAND_ERROR_IS_FATAL ANY)
    set(options [==[${ARGN}]==])
    execute_process(COMMAND [==[${tool}]==] pack [==[${staged}]==] -o [==[${staged}.pak]==] \${options}
      COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES "${staged}.pak" DESTINATION . RENAME assets.pak)
endfunction()

function(butai_install_game target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "PACK;NO_CONSOLE" "ICON;LICENSES;TITLE" "ASSETS;FALLBACK_FONTS;PACK_OPTIONS")
  if(ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "butai_install_game: unknown arguments: ${ARG_UNPARSED_ARGUMENTS}")
  endif()
  foreach(folder IN LISTS BUTAI_LICENCE_DIR ARG_LICENSES)
    install(DIRECTORY "${folder}/" DESTINATION licenses MESSAGE_NEVER)
  endforeach()
  if(EMSCRIPTEN)
    _butai_install_web_game(${target})
    return()
  endif()
  set(libraries lib)
  if(WIN32)
    set(libraries .)
    if(ARG_ICON)
      _butai_add_icon(${target} "${ARG_ICON}")
    endif()
    if(ARG_NO_CONSOLE)
      set_target_properties(${target} PROPERTIES WIN32_EXECUTABLE $<NOT:$<CONFIG:Debug>>)
      target_link_options(${target} PRIVATE $<$<BOOL:${MSVC}>:/ENTRY:mainCRTStartup>)
    endif()
  endif()
  if(MSVC)
    set(CMAKE_INSTALL_SYSTEM_RUNTIME_DESTINATION .)
    include(InstallRequiredSystemLibraries)
  elseif(APPLE)
    target_link_options(${target} PRIVATE LINKER:-dead_strip)
  else()
    target_link_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:LINKER:--gc-sections>)
  endif()
  _butai_look_beside(${target} lib)
  install(TARGETS ${target} RUNTIME DESTINATION .)
  set(marker "${CMAKE_CURRENT_BINARY_DIR}/${target}.butai-shipped")
  file(WRITE "${marker}" "This game is installed: it prefers its own assets, and does not watch them for changes.\n")
  install(FILES "${marker}" DESTINATION . RENAME .butai-shipped)
  foreach(folder IN LISTS ARG_ASSETS)
    string(REGEX REPLACE "/+$" "" folder "${folder}")
    _butai_install_assets(${target} "${folder}" ${ARG_PACK} ${ARG_PACK_OPTIONS})
  endforeach()

  _butai_runtime_settings(settings)
  install(CODE "${settings}
    set(name [==[$<TARGET_FILE_NAME:${target}>]==])
    _butai_strip(\"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/\${name}\")
    butai_install_runtime(FOR_PLAYERS DESTINATION ${libraries} LICENCES licenses
      EXECUTABLES [==[$<TARGET_FILE:${target}>]==])")
endfunction()

cmake_policy(POP)
